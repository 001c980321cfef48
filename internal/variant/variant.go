// Package variant makes opponents from what a search has found: machines of a chosen
// difficulty with [Aim], and good machines that act differently with [Vary].
//
// Both choose on layouts of their own, and report on the plan's unseen layouts.
package variant

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/plan"
)

// A Variant is a machine with its means on the first of the plan's unseen layouts.
type Variant struct {
	Machine    fsm.File           `json:"machine"`
	Parameters map[string]float64 `json:"parameters,omitempty"` // of the world: those that were tuned

	Episodes int                `json:"episodes"`
	Fitness  float64            `json:"fitness"`
	Solved   float64            `json:"solved"` // the share of episodes
	Measures map[string]float64 `json:"measures"`
	// ActionShares are of all ticks, those that end in each action. It is empty if the world cannot tell.
	ActionShares map[string]float64 `json:"action_shares"`

	Aim  *Outcome `json:"aim,omitempty"`
	Gain *float64 `json:"gain,omitempty"` // in a variety: over idling, as a share of the champion's
}

// An Outcome is how near a variant came to its aim, and by what means.
type Outcome struct {
	Measure string  `json:"measure"`
	Value   float64 `json:"value"`
	Reached float64 `json:"reached"`
	Met     bool    `json:"met"`
	// Stalled is the share of episodes in which it stayed in one action far longer than the strong machine does.
	Stalled *float64 `json:"stalled,omitempty"`
	Changes []string `json:"changes,omitempty"` // to the strong machine, for people
}

// A Set is all that one wish gave.
type Set struct {
	Variants []Variant
	Played   int      // episodes; as with a champion, those of the report do not count
	Warnings []string // about what was wished for and not found
}

// Progress counts episodes. The work often ends before the most.
type Progress struct{ Played, Most int }

// InForce returns the plan with the variant's parameters.
func (v Variant) InForce(p plan.Plan) (plan.Plan, error) { return tuned(p, v.Parameters) }

func tuned(p plan.Plan, parameters map[string]float64) (_ plan.Plan, err error) {
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		p.Scenario.Params, err = p.Scenario.Params.With(name, textfile.Format(parameters[name]))
		if err != nil {
			break
		}
	}
	return p, err
}

// Tuning words the variant's parameters as --set takes them, or is "".
func (v Variant) Tuning() string {
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(v.Parameters)) {
		settings = append(settings, fmt.Sprint(name, "=", textfile.Format(v.Parameters[name])))
	}
	return strings.Join(settings, ", ")
}
