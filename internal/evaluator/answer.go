package evaluator

import (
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
	ID      *float64     `json:"id,omitempty"`
	Fitness *float64     `json:"fitness,omitempty"`
	Solved  bool         `json:"solved,omitempty"`
	Goal    *float64     `json:"goal,omitempty"`
	Fired   [][2]float64 `json:"fired,omitempty"`
	Senses  [][]reading  `json:"senses,omitempty"`
	Error   *string      `json:"error,omitempty"`
}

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
	text := string(line)
	got, err := jsonfile.Parse[answer]("(answer)", text)
	switch {
	case err != nil && !json.Valid(line):
		return nil, p.errorf(`answered %s, which is not a JSON object with a numeric "fitness" (JSON has no NaN, and takes double quotes)`, quoted(line))
	case err != nil:
		return nil, p.errorf("answered %s: %s", quoted(line), strings.TrimPrefix(err.Error(), "(answer): "))
	case got.Error != nil && *got.Error != "":
		return nil, p.errorf("reported: %s", *got.Error)
	}
	for doubt := range jsonfile.Doubts[answer](text) {
		p.warnf(doubt.Text, "answered %s: %s", quoted(line), doubt.Text)
	}
	if got.Goal == nil && nullGoal.Match(line) {
		p.warnf("goal", `answered %s, whose "goal" is null; its fitness counts in place of that`, quoted(line))
	}
	switch {
	case got.ID == nil || *got.ID != float64(id):
		return nil, p.errorf(`answered %s to the request with "id" %d`, quoted(line), id)
	case got.Fitness == nil || math.Abs(*got.Fitness) > 1e15:
		return nil, p.errorf(`answered %s, which lacks a "fitness" within 1e15 of 0`, quoted(line))
	case got.Goal != nil && math.Abs(*got.Goal) > 1e15:
		return nil, p.errorf(`answered %s, whose "goal" is not within 1e15 of 0`, quoted(line))
	case slices.ContainsFunc(got.Fired, func(pair [2]float64) bool { return pair != [2]float64{math.Round(pair[0]), math.Round(pair[1])} }):
		return nil, p.errorf(`answered %s, whose "fired" must be pairs of whole numbers`, quoted(line))
	}
	return got, nil
}

var nullGoal = regexp.MustCompile(`"goal"\s*:\s*null`)
