package genome

import (
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// Start leaves half the states free, to grow into.
func (e *RulesSpace) Start(r *rand.Rand) Rules {
	if e.seed != nil {
		return Rules{e.seed}
	}
	return e.machine((e.states+1)/2, r)
}

func (e *RulesSpace) Breadth(past Past) int {
	inputs := len(e.spec.Conditions) + len(e.spec.Sensors)
	return max(len(past.Fired), e.states) * (e.states + len(e.spec.Actions) + 4*inputs)
}

// A rulesStep is a machine being changed where its last evaluation went.
type rulesStep struct {
	*RulesSpace
	r       *rand.Rand
	m       *fsm.Machine
	fired   []fsm.Edge
	visited []int
	ended   int
}

// Near changes only what was consulted: any other change does nothing.
func (e *RulesSpace) Near(g Rules, past Past, r *rand.Rand) Rules {
	solved := past.Solved
	s := rulesStep{e, r, g.Machine.Clone(), past.Fired, past.visited(g.Machine, make([]int, 0, e.states)), past.Ended}
	switch {
	case !e.spec.SingleMoves && r.Float64() < rulesDetour:
		s.detour(e.untried(g.Machine, past))
		return Rules{s.m}
	case !e.spec.SingleMoves && len(past.Fired) > 0 && r.Float64() < dropFired:
		edge := s.anyFired()
		s.m.States[edge.State].Transitions = slices.Delete(s.m.States[edge.State].Transitions, edge.Index, edge.Index+1)
		return Rules{s.m}
	case len(past.Fired) < g.Machine.Transitions() && (solved && r.IntN(2) == 0 || !e.spec.SingleMoves && r.Float64() < rulesPrune):
		s.prune()
		return Rules{s.m.Simplify()}
	case solved && len(s.visited) < len(g.Machine.States) && r.IntN(4) == 0:
		return Rules{s.m.Simplify()}
	case solved && len(s.visited) > 1 && r.IntN(4) == 0:
		s.merge()
		return Rules{s.m.Simplify()}
	}
	for again := true; again; again = r.Float64() < anotherChange {
		if len(s.fired) > 0 && r.Float64() >= e.restructuring(solved) {
			s.redirect()
		} else if s.restructure() {
			break // the list of fired transitions no longer holds
		}
	}
	return Rules{s.m}
}

// restructuring is the chance that a change is to guards and not to targets and
// actions. Where states have a transition for either answer to the only
// question there is, guards have nothing to gain until it comes to saving one.
func (e *RulesSpace) restructuring(solved bool) float64 {
	switch {
	case !e.spec.SingleMoves:
		return 2.0 / 3
	case len(e.spec.Conditions)+len(e.spec.Sensors) > 1:
		return 1.0 / 3
	case solved:
		return 1.0 / 6
	}
	return 0
}

func (s *rulesStep) transitionAt(edge fsm.Edge) *fsm.Transition {
	return &s.m.States[edge.State].Transitions[edge.Index]
}

func (s *rulesStep) anyFired() fsm.Edge {
	i := s.r.IntN(len(s.fired))
	if s.r.Float64() < laterTransition {
		i = max(i, s.r.IntN(len(s.fired)))
	}
	return s.fired[i]
}

// peer returns a fired transition with the same guard as t, or t itself.
func (s *rulesStep) peer(t *fsm.Transition) *fsm.Transition {
	for range 4 {
		if other := s.transitionAt(s.fired[s.r.IntN(len(s.fired))]); other != t && slices.Equal(other.Guard, t.Guard) {
			return other
		}
	}
	return t
}

func (s *rulesStep) actionFor(t *fsm.Transition) []int {
	if s.r.Float64() < peerAction {
		return s.peer(t).Actions
	}
	return s.action(fsm.Mealy, s.r)
}

// redirect changes where a fired transition leads, or what is done there.
func (s *rulesStep) redirect() {
	r := s.r
	for range 20 {
		edge := s.anyFired()
		t := s.transitionAt(edge)
		to, actions := t.To, t.Actions
		switch pick := r.Float64(); {
		case pick < moveStart:
			s.m.Start = r.IntN(len(s.m.States))
			return
		case pick < changeAction && s.kind == fsm.Moore:
			s.m.States[t.To].Actions = s.action(fsm.Moore, r)
			return
		case pick < changeAction:
			t.Actions = s.actionFor(t)
			if r.Float64() < targetToo {
				t.To = r.IntN(len(s.m.States))
			}
		case r.Float64() < splitState && s.split(edge):
			return
		case r.Float64() < peerTarget:
			t.To = s.peer(t).To
		default:
			t.To = r.IntN(len(s.m.States))
		}
		if t.To != to || !slices.Equal(t.Actions, actions) {
			return
		}
	}
}

// spare returns a state that the machine does not use, if it has or may add one.
func (s *rulesStep) spare() (int, bool) {
	for i := range s.m.States {
		if !slices.Contains(s.visited, i) {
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

// split gives a transition its own copy of its target, a little changed.
func (s *rulesStep) split(edge fsm.Edge) bool {
	twin, ok := s.spare()
	if !ok {
		return false
	}
	t := s.transitionAt(edge)
	old := t.To
	state := fsm.State{Actions: s.m.States[t.To].Actions, Transitions: slices.Clone(s.m.States[t.To].Transitions)}
	s.m.States[twin], t.To = state, twin
	if len(state.Transitions) == 0 || s.kind == fsm.Moore && s.r.IntN(2) == 0 {
		s.m.States[twin].Actions = s.action(fsm.Moore, s.r)
		return true
	}
	changed := &state.Transitions[s.r.IntN(len(state.Transitions))]
	if s.r.Float64() < twinLeadsBack {
		changed.Actions, changed.To = s.actionFor(changed), old
	} else if s.r.Float64() < twinAction {
		changed.Actions = s.actionFor(changed)
	} else {
		changed.To = s.r.IntN(len(s.m.States))
	}
	return true
}

// restructure changes a guard, or adds, drops or reorders a transition. It
// reports whether any has moved in its list.
func (s *rulesStep) restructure() bool {
	r := s.r
	from := s.visited[r.IntN(len(s.visited))]
	if r.Float64() < whereItEnded {
		from = s.ended
	}
	list := s.m.States[from].Transitions
	switch choice := r.IntN(8); {
	case len(list) == 0 || choice < 3 && len(list) < mostTransitions:
		t := s.transition(len(s.m.States), r)
		if r.IntN(3) == 0 {
			if fresh, ok := s.spare(); ok {
				s.m.States[fresh], t.To = s.state(len(s.m.States), r), fresh
			}
		}
		s.m.States[from].Transitions = slices.Insert(list, r.IntN(len(list)+1), t)
	case choice < 6:
		t := &list[r.IntN(len(list))]
		t.Guard = s.variedGuard(t.Guard, r)
		return false
	case choice == 6 && len(list) > 1:
		i := r.IntN(len(list) - 1)
		list[i], list[i+1] = list[i+1], list[i]
	default:
		i := r.IntN(len(list))
		s.m.States[from].Transitions = slices.Delete(list, i, i+1)
	}
	return true
}

// detour leads from a visited state through new ones, each with one way on, and back.
func (s *rulesStep) detour(u untried) {
	r, known := s.r, s.visited
	from := known[r.IntN(len(known))]
	if r.Float64() < whereItEnded {
		from = s.ended
	}
	for first, last := true, false; !last && len(s.m.States[from].Transitions) < mostTransitions; first = false {
		t := fsm.Transition{Guard: fsm.Guard{{Input: draw(u.conditions, max(1, len(s.spec.Conditions)), r)}}, To: known[r.IntN(len(known))]}
		if r.Float64() > plainGuard || len(s.spec.Conditions) == 0 {
			t.Guard = s.guard(r)
		}
		action, fresh, ok := s.actions[draw(u.actions, len(s.actions), r)-1], 0, false
		if r.Float64() < longerDetour || first && s.kind == fsm.Moore {
			fresh, ok = s.spare()
		}
		if last = !ok; ok {
			t.To, s.m.States[fresh] = fresh, fsm.State{}
		}
		if s.kind == fsm.Mealy {
			t.Actions = action
		} else if ok {
			s.m.States[fresh].Actions = action
		}
		s.m.States[from].Transitions, from = slices.Insert(s.m.States[from].Transitions, 0, t), t.To
	}
}

// prune drops every transition that did not fire.
func (s *rulesStep) prune() {
	for from := range s.m.States {
		var kept []fsm.Transition
		for index, t := range s.m.States[from].Transitions {
			if slices.Contains(s.fired, fsm.Edge{State: from, Index: index}) {
				kept = append(kept, t)
			}
		}
		s.m.States[from].Transitions = kept
	}
}

// merge leads all that went to one visited state to another, which may take
// over its transitions too.
func (s *rulesStep) merge() {
	i := s.r.IntN(len(s.visited))
	from, into := s.visited[i], s.visited[(i+1+s.r.IntN(len(s.visited)-1))%len(s.visited)]
	if both := slices.Concat(s.m.States[into].Transitions, s.m.States[from].Transitions); s.r.IntN(2) == 0 && len(both) <= mostTransitions {
		s.m.States[into].Transitions, s.m.States[from].Transitions = both, nil
	}
	if s.m.Start == from {
		s.m.Start = into
	}
	for _, state := range s.m.States {
		for i := range state.Transitions {
			if state.Transitions[i].To == from {
				state.Transitions[i].To = into
			}
		}
	}
}
