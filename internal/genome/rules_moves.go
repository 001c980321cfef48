package genome

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// programs reports whether each tick is one move, and there is one question to ask.
// A machine then has a transition for either answer in each state, and its guards
// have nothing to gain until it comes to saving one.
func (e *RulesSpace) programs() bool {
	return e.spec.SingleMoves && len(e.spec.Conditions)+len(e.spec.Sensors) == 1
}

// changeMoves is a step for such a program.
func (s *rulesStep) changeMoves() {
	if s.Solved && len(s.visited) > 1 && s.r.IntN(4) == 0 {
		s.merge()
		return
	}
	for again := true; again; again = s.r.Float64() < anotherChange {
		if len(s.Fired) > 0 && (!s.Solved || s.r.Float64() >= savingGuards) {
			s.redirect()
		} else if s.restructure() {
			break // the list of fired transitions no longer holds
		}
	}
}

func (s *rulesStep) transitionAt(edge fsm.Edge) *fsm.Transition {
	return &s.m.States[edge.State].Transitions[edge.Index]
}

func (s *rulesStep) anyFired() fsm.Edge {
	i := s.r.IntN(len(s.Fired))
	if s.r.Float64() < laterTransition {
		i = max(i, s.r.IntN(len(s.Fired)))
	}
	return s.Fired[i]
}

// peer returns a fired transition with the same guard as t, or t itself.
func (s *rulesStep) peer(t *fsm.Transition) *fsm.Transition {
	for range 4 {
		if other := s.transitionAt(s.Fired[s.r.IntN(len(s.Fired))]); other != t && slices.Equal(other.Guard, t.Guard) {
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
		case pick < actionChange && s.kind == fsm.Moore:
			s.m.States[t.To].Actions = s.action(fsm.Moore, r)
			return
		case pick < actionChange:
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
		from = s.Ended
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

// merge leads all that went to one visited state to another, which may take
// over its transitions too.
func (s *rulesStep) merge() {
	i := s.r.IntN(len(s.visited))
	s.mergeInto(s.visited[i], s.visited[(i+1+s.r.IntN(len(s.visited)-1))%len(s.visited)])
}

func (s *rulesStep) mergeInto(from, into int) {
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
