package genome

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/sim"
)

// Bounds on what evolves; a machine file may hold more.
const (
	mostTests       = 3 // in a guard
	mostTransitions = 8 // in a state
)

// Rules are a machine that is its own genome. For crossing, a gene is a state
// with its transitions.
type Rules struct {
	Machine *fsm.Machine `json:"machine"`
	Design  *fsm.Design  `json:"design,omitempty"` // which flattens to it, if it has superstates or places
}

func rulesOf(d fsm.Design) Rules {
	if d.Groups == nil && d.Places == nil {
		return Rules{Machine: d.Machine}
	}
	return Rules{d.Flatten(), &d}
}

func (g Rules) design() fsm.Design { return *cmp.Or(g.Design, &fsm.Design{Machine: g.Machine}) }

func (g Rules) Driver() sim.Agent { return sim.Agent{Machine: g.Machine} }

func (g Rules) Key() string { return machineKey(g.Machine) }

func (g Rules) Phenotype() Phenotype { return Phenotype{Machine: g.Machine, Design: g.Design} }

// A RulesSpace is all the machines of a plan, with any guards.
type RulesSpace struct {
	shape
	actions [][]int                 // each action alone, to share
	changes []func(*rulesStep) bool // each as often as its weight says
	charter *Charter
}

var _ evolve.Species[Rules] = (*RulesSpace)(nil)

func NewRulesSpace(p plan.Plan) *RulesSpace {
	e := &RulesSpace{shape: shapeOf(p), charter: CharterOf(p)}
	for action := range e.spec.Actions {
		e.actions = append(e.actions, []int{action + 1})
	}
	for _, c := range allChanges() {
		e.changes = append(e.changes, slices.Repeat([]func(*rulesStep) bool{c.apply}, c.weight)...)
	}
	return e
}

// action draws an action for a state (Moore) or a transition (Mealy), or none
// if this kind of machine has none there.
func (e *RulesSpace) action(place fsm.Kind, r *rand.Rand) []int {
	if place != e.kind {
		return nil
	}
	return e.actions[r.IntN(len(e.actions))]
}

func (e *RulesSpace) test(r *rand.Rand) fsm.Test {
	// A condition is a question that the world thought worth asking, so it is
	// drawn more often than a sensor, and more often plain than negated.
	conditions := len(e.spec.Conditions)
	pick := r.IntN(3*conditions + len(e.spec.Sensors))
	if pick < 3*conditions {
		return fsm.Test{Op: []fsm.Op{fsm.Is, fsm.Is, fsm.Not}[pick%3], Input: 1 + pick/3}
	}
	sensor := e.spec.Sensors[pick-3*conditions]
	low := r.Float64() * r.Float64() // near things matter most
	return e.withThreshold(fsm.Test{Op: fsm.Below + fsm.Op(r.IntN(2)), Input: 1 + pick - 3*conditions}, sensor.Min+float64(low*(sensor.Max-sensor.Min)))
}

// withThreshold rounds to the sensor's steps, so that thresholds read well.
func (e *RulesSpace) withThreshold(t fsm.Test, value float64) fsm.Test {
	sensor := e.spec.Sensors[t.Input-1]
	t.Threshold = math.Round(min(max(math.Round(value/sensor.Step)*sensor.Step, sensor.Min), sensor.Max)*1e9) / 1e9
	return t
}

func (e *RulesSpace) guard(r *rand.Rand) fsm.Guard {
	switch r.IntN(10) {
	case 0:
		return nil
	case 1:
		return fsm.Guard{e.test(r), e.test(r)}
	}
	return fsm.Guard{e.test(r)}
}

func (e *RulesSpace) transition(states int, r *rand.Rand) fsm.Transition {
	return fsm.Transition{Guard: e.guard(r), To: r.IntN(states), Actions: e.action(fsm.Mealy, r)}
}

// state draws a state of a machine with so many. Where each tick is one move,
// it decides on one test, and has a transition for either answer.
func (e *RulesSpace) state(states int, r *rand.Rand) fsm.State {
	s := fsm.State{Actions: e.action(fsm.Moore, r), Transitions: []fsm.Transition{e.transition(states, r)}}
	if e.spec.SingleMoves || r.IntN(2) == 0 {
		s.Transitions = append(s.Transitions, e.transition(states, r))
	}
	if e.spec.SingleMoves {
		test := e.test(r)
		test.Op &^= 1 // the plain form first
		s.Transitions[0].Guard, s.Transitions[1].Guard = fsm.Guard{test}, fsm.Guard{test.Negated()}
	}
	return s
}

func (e *RulesSpace) machine(states int, r *rand.Rand) *fsm.Machine {
	m := &fsm.Machine{Kind: e.kind, States: make([]fsm.State, states)}
	for i := range m.States {
		m.States[i] = e.state(states, r)
	}
	return m
}

// mostTries bounds a loop that waits for a draw to be of use. There may be none.
const mostTries = 50

// first draws machines until one is within the rules.
func (e *RulesSpace) first(draw func() *fsm.Machine) Rules {
	for range mostTries {
		if g, ok := e.charter.close(fsm.Design{Machine: draw()}); ok {
			return g
		}
	}
	// A Moore machine may always start by doing nothing.
	return Rules{Machine: &fsm.Machine{Kind: e.kind, States: make([]fsm.State, 1)}}
}

// varied changes drafts of a machine until one keeps what it must. Failing that it gives the machine itself.
func (e *RulesSpace) varied(g Rules, change func(draft fsm.Design)) Rules {
	for range mostTries {
		draft := e.charter.open(g)
		change(draft)
		if child, ok := e.charter.close(draft); ok {
			return child
		}
	}
	return g
}

func (e *RulesSpace) Genes() int { return e.states }

// Random gives the seed itself half the time, if there is one, and else a mutant of it.
func (e *RulesSpace) Random(r *rand.Rand) Rules {
	switch seed, seeded := e.charter.Seed(); {
	case !seeded:
		return e.first(func() *fsm.Machine { return e.machine(1+r.IntN(e.states), r) })
	case r.IntN(2) == 0:
		return seed
	default:
		return e.Mutate(seed, r)
	}
}

func (e *RulesSpace) Cross(a, b Rules, swap []bool) (Rules, Rules) {
	child := func(own, other Rules) Rules {
		draft, theirs := e.charter.open(own), e.charter.open(other).Machine
		m := draft.Machine
		for i := range min(len(m.States), len(theirs.States)) {
			if swap[i] {
				m.States[i] = theirs.States[i]
			}
		}
		cutTo(m, len(m.States))
		if crossed, ok := e.charter.close(draft); ok {
			return crossed
		}
		return own
	}
	return child(a, b), child(b, a)
}

// cutTo cuts m to its first states, and leads what went beyond them round to the start.
func cutTo(m *fsm.Machine, states int) {
	m.States, m.Start = m.States[:states], m.Start%states
	for _, state := range m.States {
		for i := range state.Transitions {
			state.Transitions[i].To %= states
		}
	}
}

// Mutate adds or removes with the chance pe, and redraws with the chance pm, as
// the matrix does.
func (e *RulesSpace) Mutate(g Rules, r *rand.Rand) Rules {
	return e.varied(g, func(draft fsm.Design) {
		if e.charter.start == plan.KeepingStructure {
			s := rulesStep{RulesSpace: e, r: r, draft: draft, m: draft.Machine}
			s.retune(g.Machine.Reachable())
		} else {
			e.mutate(draft.Machine, r)
			e.mutateGroups(draft.Groups, r)
		}
	})
}

func (e *RulesSpace) mutate(m *fsm.Machine, r *rand.Rand) {
	if n := len(m.States); r.Float64() < e.pe && n < e.states {
		m.States = append(m.States, e.state(n+1, r))
	} else if r.Float64() < e.pe && n > 1 {
		cutTo(m, n-1)
	}
	for i := range m.States {
		state := &m.States[i]
		if r.Float64() < e.pm/2 {
			state.Actions = e.action(fsm.Moore, r)
		}
		state.Transitions = slices.DeleteFunc(state.Transitions, func(fsm.Transition) bool { return r.Float64() < e.pe })
		for j := range state.Transitions {
			if t := &state.Transitions[j]; r.Float64() < e.pm {
				switch fresh := e.transition(len(m.States), r); r.IntN(2 + int(e.kind)) {
				case 0:
					t.Guard = e.variedGuard(t.Guard, r)
				case 1:
					t.To = fresh.To
				default:
					t.Actions = fresh.Actions
				}
			}
		}
		if r.Float64() < 2*e.pe && len(state.Transitions) < mostTransitions {
			state.Transitions = slices.Insert(state.Transitions, r.IntN(len(state.Transitions)+1), e.transition(len(m.States), r))
		}
	}
}

func (e *RulesSpace) mutateGroups(groups []fsm.Group, r *rand.Rand) {
	for i := range groups {
		list := slices.DeleteFunc(groups[i].Transitions, func(fsm.Transition) bool { return r.Float64() < e.pe })
		for j := range list {
			if r.Float64() < e.pm {
				list[j].Guard = e.variedGuard(list[j].Guard, r)
			}
		}
		groups[i].Transitions = list
	}
}

// variedGuard returns a new guard, or this one with a test added, dropped,
// negated or given another threshold.
func (e *RulesSpace) variedGuard(guard fsm.Guard, r *rand.Rand) fsm.Guard {
	choice := r.IntN(8)
	if len(guard) == 0 || choice < 3 {
		return e.guard(r)
	}
	guard = slices.Clone(guard)
	switch i := r.IntN(len(guard)); {
	case choice == 3 && len(guard) < mostTests:
		return append(guard, e.test(r))
	case choice == 4:
		return slices.Delete(guard, i, i+1)
	case choice > 5 && guard[i].Numeric():
		steps := float64([]int{-4, -2, -1, 1, 2, 4}[r.IntN(6)])
		guard[i] = e.withThreshold(guard[i], guard[i].Threshold+float64(steps*e.spec.Sensors[guard[i].Input-1].Step))
	case choice > 5 || guard[i].Timed():
		guard[i] = e.test(r)
	default:
		guard[i] = guard[i].Negated()
	}
	return guard
}
