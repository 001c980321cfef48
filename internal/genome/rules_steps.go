package genome

import (
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/plan"
)

// Start returns the seed, or else a small machine to grow.
func (e *RulesSpace) Start(r *rand.Rand) Rules {
	switch seed, seeded := e.charter.Seed(); {
	case seeded && e.charter.start == plan.KeepingStructure && r.IntN(2) == 0:
		// Several thresholds may be so far off that no one change shows a gain.
		return e.varied(seed, func(draft fsm.Design) {
			s := rulesStep{RulesSpace: e, r: r, draft: draft, m: draft.Machine}
			dials := s.dials(seed.Machine.Reachable())
			for range 2 * len(dials) {
				s.turn(dials)
			}
		})
	case seeded:
		return seed
	case e.programs():
		return e.first(func() *fsm.Machine { return e.machine((e.states+1)/2, r) })
	}
	return e.first(func() *fsm.Machine { return e.ring(r) })
}

// ring goes through different actions in turn.
func (e *RulesSpace) ring(r *rand.Rand) *fsm.Machine {
	m := &fsm.Machine{Kind: e.kind}
	n := 1
	for n < min(e.states, len(e.actions)) && r.Float64() < longerRing {
		n++
	}
	order := r.Perm(len(e.actions))
	for i := range n {
		t := fsm.Transition{Guard: e.guard(r), To: (i + 1) % n}
		if i > 0 && r.IntN(3) == 0 {
			t.Guard = m.States[i-1].Transitions[0].Guard
		}
		state := fsm.State{Transitions: []fsm.Transition{t}}
		if e.kind == fsm.Moore {
			state.Actions = e.actions[order[i]]
		} else {
			state.Transitions[0].Actions = e.actions[order[i]]
		}
		m.States = append(m.States, state)
	}
	if n == 1 && e.kind == fsm.Moore && r.IntN(2) == 0 {
		m.States[0].Transitions = nil // doing one thing for good is the mark to beat
	}
	return m
}

func (e *RulesSpace) Breadth(past Past) int {
	inputs := len(e.spec.Conditions) + len(e.spec.Sensors)
	return max(len(past.Fired), e.states) * (e.states + len(e.spec.Actions) + 4*inputs)
}

// Clutter counts what makes a machine harder to read: the states in use, and the tests.
func (e *RulesSpace) Clutter(g Rules) (count int) {
	var led [fsm.MaxStates]bool
	led[g.Machine.Start] = true
	for _, state := range g.Machine.States {
		for _, t := range state.Transitions {
			count += len(t.Guard)
			if !led[t.To] {
				led[t.To] = true
				count++
			}
		}
	}
	return count
}

// Trimmed spares an unsolved program, whose unused parts are its stock of ideas.
func (e *RulesSpace) Trimmed(g Rules, past Past) (Rules, []fsm.Edge, bool) {
	if e.programs() && !past.Solved {
		return g, nil, false
	}
	trimmed, left := e.charter.without(g, func(edge fsm.Edge) bool { return slices.Contains(past.Fired, edge) })
	return trimmed, left, true
}

// A rulesStep is a machine being changed where its episodes went.
type rulesStep struct {
	*RulesSpace
	Past
	r       *rand.Rand
	parent  *fsm.Machine
	mate    Example
	draft   fsm.Design
	m       *fsm.Machine // the draft's
	visited []int
	warning *warning // that the step is to heed, if any
	purpose *purpose
}

// A change is one kind of step, and how often it is tried.
type change struct {
	weight int
	apply  func(*rulesStep) bool
}

func allChanges() []change {
	type s = rulesStep
	return []change{
		{13, (*s).link}, {15, (*s).detour}, {7, (*s).insert}, {5, (*s).alarm}, {5, (*s).spread}, {9, (*s).graft}, {4, (*s).branch}, {3, (*s).twin},
		{4, (*s).changeAction}, {8, (*s).retarget}, {5, (*s).drop}, {8, (*s).changeGuard}, {6, (*s).narrow}, {5, (*s).widen}, {2, (*s).reorder},
		{12, (*s).nudge}, {4, (*s).bypass}, {2, (*s).restart}, {4, (*s).fuse}, {3, (*s).move}, {2, (*s).swap}, {6, (*s).complete},
	}
}

// Near changes only what was consulted: any other change does nothing.
func (e *RulesSpace) Near(g Rules, past Past, mate Example, r *rand.Rand) Rules {
	return e.varied(g, func(draft fsm.Design) {
		s := rulesStep{RulesSpace: e, Past: past, r: r, parent: g.Machine, mate: mate, draft: draft, m: draft.Machine}
		s.visited = past.visited(g.Machine, make([]int, 0, e.states))
		s.take()
	})
}

func (s *rulesStep) take() {
	switch r := s.r; {
	case s.charter.start == plan.KeepingStructure:
		s.retune(s.visited)
	case s.draft.Groups != nil && r.Float64() < regrouping && s.regroup():
	case s.draft.Groups == nil && s.programs():
		s.changeMoves()
	case s.Exploring && r.Float64() < extending && s.extend():
	case r.Float64() < employing && s.employ():
	case r.Float64() < averting && s.avert():
	default:
		for range mostTries {
			if s.changes[r.IntN(len(s.changes))](s) && r.Float64() >= secondChange {
				break
			}
		}
	}
	if !slices.Contains(s.charter.held, true) {
		s.dropVacuous()
	}
}

// dropVacuous takes out the tests that hold all through a sensor's range, which only puzzle a reader.
func (s *rulesStep) dropVacuous() {
	vacuous := func(t fsm.Test) bool { return t.Op == fsm.AtLeast && t.Threshold <= s.spec.Sensors[t.Input-1].Min }
	for _, state := range s.m.States {
		for i := range state.Transitions {
			if t := &state.Transitions[i]; slices.ContainsFunc(t.Guard, vacuous) {
				t.Guard = slices.DeleteFunc(slices.Clone(t.Guard), vacuous)
			}
		}
	}
}

func (s *rulesStep) anyState() int { return s.visited[s.r.IntN(len(s.visited))] }

// source draws a state to leave. More often it is where the episode ended, since a machine may be stuck there.
func (s *rulesStep) source() int {
	if s.warning != nil {
		return s.warning.state
	} else if s.purpose != nil {
		return s.purpose.from
	}
	if s.r.Float64() < fromEnd || len(s.m.States[s.Ended].Transitions) == 0 && s.r.IntN(3) > 0 {
		return s.Ended
	}
	return s.anyState()
}

// anyTransition returns nil if there is none in use.
func (s *rulesStep) anyTransition() (from int, t *fsm.Transition) {
	count := 0
	for _, state := range s.visited {
		count += len(s.m.States[state].Transitions)
	}
	pick := s.r.IntN(max(1, count))
	for _, state := range s.visited {
		list := s.m.States[state].Transitions
		if pick < len(list) {
			return state, &list[pick]
		}
		pick -= len(list)
	}
	return 0, nil
}

// newAction is more often one that the machine does not use.
func (s *rulesStep) newAction() []int {
	return s.actions[draw(s.untried(s.parent, s.Past).actions, len(s.actions), s.r)-1]
}

// leadTo returns a transition to the state. In a Mealy machine it mostly does what another that leads there does.
func (s *rulesStep) leadTo(to int, guard fsm.Guard) fsm.Transition {
	t := fsm.Transition{Guard: guard, To: to}
	if s.kind == fsm.Mealy {
		t.Actions = s.answer(guard)
		for range 3 {
			if _, other := s.anyTransition(); other != nil && other.To == to && s.r.IntN(2) == 0 {
				t.Actions = other.Actions
			}
		}
	}
	return t
}

// add never puts a transition behind one that always fires.
func (s *rulesStep) add(from int, t fsm.Transition) bool {
	list, place := s.m.States[from].Transitions, 0
	if len(list) >= mostTransitions {
		return false
	}
	if len(t.Guard) == 0 {
		place = len(list)
		if place > 0 && len(list[place-1].Guard) == 0 {
			list[place-1] = t
			return true
		}
	} else if s.r.Float64() >= firstPlace {
		place = s.r.IntN(len(list) + 1)
		if place > 0 && len(list[place-1].Guard) == 0 {
			place--
		}
	}
	s.m.States[from].Transitions = slices.Insert(list, place, t)
	return true
}

// spare returns a state that the machine does not use, if it has or may add one.
func (s *rulesStep) spare() (int, bool) {
	for i := range s.m.States {
		if !slices.Contains(s.visited, i) && !s.charter.reserves(i) {
			s.visited = append(s.visited, i)
			return i, true
		}
	}
	if len(s.m.States) == s.states {
		return 0, false
	}
	s.m.States, s.visited = append(s.m.States, fsm.State{}), append(s.visited, len(s.m.States))
	return len(s.m.States) - 1, true
}
