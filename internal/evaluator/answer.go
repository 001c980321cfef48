package evaluator

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/suggest"
)

// An answer's whole numbers are floats, since some languages can only write 7 as 7.0.
type answer struct {
	Heading
	Score
}

// A Heading starts every answer.
type Heading struct {
	ID    *float64 `json:"id,omitempty"`
	Error *string  `json:"error,omitempty"`
}

// A Score is how an agent, or a role, did in an episode.
type Score struct {
	Fitness *float64     `json:"fitness,omitempty"`
	Solved  bool         `json:"solved,omitempty"`
	Goal    *float64     `json:"goal,omitempty"`
	Fired   [][2]float64 `json:"fired,omitempty"`
	Senses  [][]reading  `json:"senses,omitempty"`
}

func (s *Score) verdict() verdict { return verdict{*s.Fitness, *cmp.Or(s.Goal, s.Fitness), s.Solved} }

// A reading is a sensor's number, or a condition as true, false, 1 or 0.
type reading float64

var errReading = errors.New(`"senses" must be rows of numbers, true and false`)

func (r *reading) UnmarshalJSON(data []byte) (err error) {
	var value float64
	if text := string(data); text == "true" {
		value = 1
	} else if text != "false" {
		value, err = strconv.ParseFloat(text, 64)
	}
	if err != nil {
		return fmt.Errorf("%w, not %s", errReading, suggest.Shorten(string(data)))
	}
	*r = reading(value)
	return nil
}

// readAnswer refuses what cannot be scored, and warns of what is passed over.
func (p *Pool) readAnswer(line []byte, id int64) (*answer, error) {
	got, err := readPart[answer](p, line, line)
	if err == nil {
		err = p.checkHeading(got.Heading, line, id)
	}
	if err != nil {
		return nil, err
	}
	warnOfDoubts[answer](p, line, line)
	return got, p.checkScore(&got.Score, line, line)
}

// An answerPart is read from some text. Its faults quote what is shown.
type answerPart interface{ answer | teamAnswer | Score }

func readPart[T answerPart](p *Pool, text, shown []byte) (*T, error) {
	got, err := jsonfile.Parse[T]("(answer)", string(text))
	if err != nil && (!json.Valid(text) || text[0] != '{') {
		return nil, p.errorf(`answered %s, which is not a JSON object with a numeric "fitness" (JSON has no NaN, and takes double quotes)`, quoted(shown))
	} else if err != nil {
		return nil, p.errorf("answered %s: %s", quoted(shown), strings.TrimPrefix(err.Error(), "(answer): "))
	}
	return got, nil
}

func warnOfDoubts[T answerPart](p *Pool, text, shown []byte) {
	for doubt := range jsonfile.Doubts[T](string(text)) {
		p.warnf(doubt.Text, "answered %s: %s", quoted(shown), doubt.Text)
	}
}

func (p *Pool) checkHeading(got Heading, line []byte, id int64) error {
	if got.Error != nil && *got.Error != "" {
		return p.errorf("reported: %s", *got.Error)
	} else if got.ID == nil || *got.ID != float64(id) {
		return p.errorf(`answered %s to the request with "id" %d`, quoted(line), id)
	}
	return nil
}

func (p *Pool) checkScore(got *Score, text, shown []byte) error {
	if got.Goal == nil && nullGoal.Match(text) {
		p.warnf("goal", `answered %s, whose "goal" is null; its fitness counts in place of that`, quoted(shown))
	}
	switch {
	case got.Fitness == nil || math.Abs(*got.Fitness) > 1e15:
		return p.errorf(`answered %s, which lacks a "fitness" within 1e15 of 0`, quoted(shown))
	case got.Goal != nil && math.Abs(*got.Goal) > 1e15:
		return p.errorf(`answered %s, whose "goal" is not within 1e15 of 0`, quoted(shown))
	case slices.ContainsFunc(got.Fired, func(pair [2]float64) bool { return pair != [2]float64{math.Round(pair[0]), math.Round(pair[1])} }):
		return p.errorf(`answered %s, whose "fired" must be pairs of whole numbers`, quoted(shown))
	}
	return nil
}

var nullGoal = regexp.MustCompile(`"goal"\s*:\s*null`)
