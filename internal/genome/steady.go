package genome

import (
	"math/rand/v2"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/plan"
)

// A SteadySpace is the machines that keep to one action, which is the choice of an agent that senses nothing.
type SteadySpace struct{ *RulesSpace }

// NewSteadySpace returns the plan's. It serves only a random search.
func NewSteadySpace(p plan.Plan) SteadySpace { return SteadySpace{NewRulesSpace(p)} }

// Random returns the machine that the search starts from, if there is one.
func (s SteadySpace) Random(r *rand.Rand) Rules {
	if seed, ok := s.charter.Seed(); ok {
		return seed
	}
	return Rules{Machine: &fsm.Machine{States: []fsm.State{{Actions: []int{1 + r.IntN(len(s.spec.Actions))}}}}}
}
