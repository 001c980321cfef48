// Package genome has the three ways to write a candidate: a [Matrix], [Rules] and
// [Numbers]. Each has a space, which draws, crosses and mutates it for the classic
// search, and takes the small steps of the auto search.
package genome

import (
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/sim"
)

// A Genome is a candidate in any encoding. It never changes. Its JSON has the
// keys of a [Phenotype].
type Genome interface {
	// Driver returns its machine, or its built-in agent's numbers.
	Driver() sim.Agent
	// Key is equal for genomes that act alike.
	Key() string
	// Phenotype returns it as it is shown.
	Phenotype() Phenotype
}

// A Phenotype is what is left of a genome once the search is over.
type Phenotype struct {
	Notation string             `json:"matrix,omitempty"`
	Machine  *fsm.Machine       `json:"machine,omitempty"`
	Design   *fsm.Design        `json:"design,omitempty"` // of the machine, if it has superstates or places
	Numbers  map[string]float64 `json:"numbers,omitempty"`
}

// Driver returns its machine, or its built-in agent's numbers.
func (p Phenotype) Driver() sim.Agent { return sim.Agent{Machine: p.Machine, Own: p.Numbers} }

// Key is equal for those that act alike.
func (p Phenotype) Key() string {
	if p.Machine == nil {
		return Numbers{p.Numbers}.Key()
	}
	return machineKey(p.Machine)
}

func machineKey(m *fsm.Machine) string {
	var room [128]byte
	return string(m.AppendKey(room[:0]))
}

// shape is what both spaces of machines need to know.
type shape struct {
	spec   sim.Spec
	kind   fsm.Kind
	states int
	pe, pm float64
}

func shapeOf(p plan.Plan) shape {
	s := p.Settings
	return shape{spec: p.Spec(), kind: s.Kind, states: s.States, pe: s.Toggle, pm: s.Redraw}
}

// A Past is what a machine did in the episodes that it has played. Steps change
// only what was consulted there, since any other change does nothing.
type Past struct {
	Fired     []fsm.Edge // by first firing
	Ended     int        // the state in which one episode ended
	Tape      *fsm.Tape  // of that episode, if the world keeps one
	Setbacks  []int      // in that episode: the ticks after which fitness had fallen most
	Solved    bool       // in all of them
	Effects   Effects    // as seen in other machines too
	Exploring bool       // the step should make something new happen
}

// An Example is another machine, to borrow from, and what it sensed in an episode.
type Example struct {
	Machine *fsm.Machine
	Tape    *fsm.Tape // may be nil
}

// visited lists the states that the machine was in, by first visit.
func (p Past) visited(m *fsm.Machine, states []int) []int {
	states = append(states, m.Start)
	for _, edge := range p.Fired {
		if to := m.States[edge.State].Transitions[edge.Index].To; !slices.Contains(states, to) {
			states = append(states, to)
		}
	}
	return states
}

// An untried is what a machine made no use of. One that is stuck most likely lacks one of those.
type untried struct{ actions, conditions []int }

func (s shape) untried(m *fsm.Machine, past Past) untried {
	var u untried
	for action := range s.spec.Actions {
		u.actions = append(u.actions, action+1)
	}
	for condition := range s.spec.Conditions {
		u.conditions = append(u.conditions, condition+1)
	}
	for _, edge := range past.Fired {
		t := m.States[edge.State].Transitions[edge.Index]
		u.actions = slices.DeleteFunc(u.actions, func(action int) bool {
			return slices.Contains(t.Actions, action) || slices.Contains(m.States[t.To].Actions, action)
		})
		u.conditions = slices.DeleteFunc(u.conditions, func(condition int) bool { return slices.Contains(t.Guard, fsm.Test{Input: condition}) })
	}
	return u
}

// draw returns a number from 1 to count, more often one of the untried.
func draw(untried []int, count int, r *rand.Rand) int {
	if len(untried) > 0 && r.Float64() < preferUntried {
		return untried[r.IntN(len(untried))]
	}
	return 1 + r.IntN(count)
}
