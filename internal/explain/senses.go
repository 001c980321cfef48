package explain

import (
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/tracefile"
)

// A Sense is a condition or a sensor, in the game and here.
type Sense struct {
	Name    string  `json:"name"`
	Kind    string  `json:"kind"` // "condition" or "sensor"
	Game    *Spread `json:"game"` // nil if there is nothing to go by
	Sandbox *Spread `json:"sandbox"`
	Doubt   string  `json:"doubt,omitempty"` // how the two are far apart, if they are
}

// A Spread is a condition's share of ticks in which it is true, or a sensor's range and mean.
type Spread struct {
	Share *float64 `json:"share,omitempty"`
	Min   *float64 `json:"min,omitempty"`
	Max   *float64 `json:"max,omitempty"`
	Mean  *float64 `json:"mean,omitempty"`
}

// String gives "12 %" or "0 to 4.5".
func (s *Spread) String() string {
	switch {
	case s == nil:
		return "-"
	case s.Share != nil:
		return Percent(*s.Share)
	}
	return fmt.Sprintf("%.4g to %.4g", *s.Min, *s.Max)
}

// Percent words a share, and keeps "0 %" and "100 %" for never and always.
func Percent(share float64) string {
	if share > 0 && share < 1 {
		share = min(max(share, 0.001), 0.999)
	}
	return textfile.Rounded(100*share, 1) + " %"
}

// A tally sums up senses: the conditions, then the sensors.
type tally struct {
	conditions, ticks int
	senses            []extent
}

type extent struct {
	low, high, mean float64
	count, held     int // the finite values; the ticks in which a condition is true
	last            bool
	flips           int // from one tick to the next
}

func newTally(v fsm.Vocabulary) *tally {
	return &tally{conditions: len(v.Conditions), senses: make([]extent, len(v.Conditions)+len(v.Sensors))}
}

func (t *tally) add(at fsm.Moment) {
	t.ticks++
	for i := range t.senses {
		e := &t.senses[i]
		if i < t.conditions {
			holds := at.Condition(i + 1)
			if holds {
				e.held++
			}
			if e.count > 0 && holds != e.last {
				e.flips++
			}
			e.count, e.last = e.count+1, holds
		} else if value := at.Sensor(i + 1 - t.conditions); !math.IsNaN(value) && !math.IsInf(value, 0) {
			if e.count == 0 {
				e.low, e.high = value, value
			}
			e.count++
			e.low, e.high, e.mean = min(e.low, value), max(e.high, value), e.mean+(value/float64(e.count)-e.mean/float64(e.count))
		}
	}
}

func (t *tally) spread(sense int) *Spread {
	switch e := t.senses[sense]; {
	case e.count == 0:
		return nil
	case sense < t.conditions:
		return &Spread{Share: new(float64(e.held) / float64(e.count))}
	default:
		return &Spread{Min: &e.low, Max: &e.high, Mean: &e.mean}
	}
}

func compareSenses(v fsm.Vocabulary, log *tracefile.Log, game, sandbox *tally) (senses []Sense) {
	for i, name := range slices.Concat(v.Conditions, v.Sensors) {
		sense := Sense{Name: name, Kind: "condition", Sandbox: sandbox.spread(i)}
		if i >= len(v.Conditions) {
			sense.Kind = "sensor"
		}
		if log.Has(i) {
			sense.Game = game.spread(i)
		}
		switch {
		case !log.Has(i) || sense.Sandbox == nil:
		case game.senses[i].count < game.ticks && sandbox.senses[i].count == sandbox.ticks:
			sense.Doubt = "is at times infinite or no number in the game"
		case i < len(v.Conditions):
			flips := float64(sandbox.senses[i].flips) / float64(sandbox.ticks) * float64(game.ticks)
			sense.Doubt = doubtCondition(*sense.Game.Share, *sense.Sandbox.Share, game.ticks, flips)
		case sense.Game != nil:
			sense.Doubt = doubtSensor(sense.Game, sense.Sandbox, game.ticks)
		}
		senses = append(senses, sense)
	}
	return senses
}

// A short trace says little, so a doubt needs this many ticks.
const enoughTicks = 30

// doubtCondition takes the two shares, and how often the sandbox's condition flips in as many ticks as the game's.
// The flips show up a hook that is still a stub, also for a condition that seldom holds.
func doubtCondition(there, here float64, ticks int, flips float64) string {
	const far, often, manyFlips = 0.4, 0.05, 10
	switch {
	case ticks < enoughTicks:
	case there == 0 && (here > often || flips >= manyFlips):
		return "is never true in the game"
	case there == 1 && (here < 1-often || flips >= manyFlips):
		return "is always true in the game"
	case math.Abs(there-here) > far && math.Abs(1-there-here) < far/2:
		return "may be the wrong way round in the game"
	case there-here > far:
		return "is true far more often in the game"
	case here-there > far:
		return "is true far less often in the game"
	}
	return ""
}

func doubtSensor(game, sandbox *Spread, ticks int) string {
	span := *sandbox.Max - *sandbox.Min
	switch {
	case *game.Max > *sandbox.Max+span || *game.Min < *sandbox.Min-span:
		return "goes far outside the sandbox's range; it may be in other units"
	case ticks < enoughTicks:
	case *game.Min == *game.Max && span > 0:
		return "never changes in the game"
	case *game.Max-*game.Min < span/10:
		return "covers little of the sandbox's range; it may be in other units"
	}
	return ""
}
