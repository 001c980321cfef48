package genome

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// The changes to what a machine has. Each reports whether it could be made.

func (s *rulesStep) changeAction() bool {
	actions := &s.m.States[s.anyState()].Actions
	if s.kind == fsm.Mealy {
		_, t := s.anyTransition()
		if t == nil {
			return false
		}
		actions = &t.Actions
	}
	old := *actions
	*actions = s.newAction()
	return !slices.Equal(old, *actions)
}

func (s *rulesStep) retarget() bool {
	_, t := s.anyTransition()
	to := s.anyState()
	if t == nil || t.To == to {
		return false
	}
	if s.r.IntN(2) == 0 {
		t.Actions = s.leadTo(to, nil).Actions
	}
	t.To = to
	return true
}

func (s *rulesStep) drop() bool {
	state := &s.m.States[s.anyState()]
	if len(state.Transitions) < 2 && (len(state.Transitions) == 0 || s.r.IntN(4) > 0) {
		return false
	}
	index := s.r.IntN(len(state.Transitions))
	state.Transitions = slices.Delete(state.Transitions, index, index+1)
	return true
}

func (s *rulesStep) changeGuard() bool {
	from, t := s.anyTransition()
	if t == nil {
		return false
	}
	old := t.Guard
	t.Guard = s.guardIn(from)
	if len(old) > 1 && len(t.Guard) == 1 && s.r.IntN(2) == 0 {
		t.Guard = fsm.Guard{old[s.r.IntN(len(old))], t.Guard[0]}
	}
	return !slices.Equal(old, t.Guard)
}

func (s *rulesStep) narrow() bool {
	from, t := s.anyTransition()
	if t == nil || len(t.Guard) >= mostTests {
		return false
	}
	if t.Guard.After() == 0 && s.times(narrowTimed) {
		t.Guard = append(slices.Clip(t.Guard), timerUpTo(blindTimer/2, s.r))
		return true
	}
	t.Guard = s.narrowed(t.Guard, s.momentsIn(from), s.r)
	return true
}

func (s *rulesStep) widen() bool {
	_, t := s.anyTransition()
	if t == nil || len(t.Guard) < 2 && (len(t.Guard) == 0 || s.r.IntN(3) > 0) {
		return false
	}
	index := s.r.IntN(len(t.Guard))
	t.Guard = slices.Delete(slices.Clone(t.Guard), index, index+1)
	return true
}

func (s *rulesStep) reorder() bool {
	list := s.m.States[s.anyState()].Transitions
	if len(list) < 2 {
		return false
	}
	index := 1 + s.r.IntN(len(list)-1)
	other := s.r.IntN(index)
	list[index], list[other] = list[other], list[index]
	return true
}

// nudge moves a threshold, and half the time all that equal it.
func (s *rulesStep) nudge() bool {
	_, t := s.anyTransition()
	if t == nil || len(t.Guard) == 0 {
		return false
	}
	old := t.Guard[s.r.IntN(len(t.Guard))]
	if !old.Numeric() && !old.Timed() {
		return false
	}
	moved, all := s.nudged(old, s.r), s.r.IntN(2) == 0
	for _, state := range s.m.States {
		for i := range state.Transitions {
			other := &state.Transitions[i]
			if index := slices.Index(other.Guard, old); index >= 0 && (all || other == t) {
				other.Guard = slices.Clone(other.Guard)
				other.Guard[index] = moved
			}
		}
	}
	return moved != old
}

// bypass leads all that went to a state on to where one of its transitions goes.
func (s *rulesStep) bypass() bool {
	from, onward := s.anyTransition()
	if onward == nil || onward.To == from {
		return false
	}
	if s.m.Start == from {
		s.m.Start = onward.To
	}
	for _, state := range s.m.States {
		for i := range state.Transitions {
			if t := &state.Transitions[i]; t.To == from {
				t.To, t.Actions = onward.To, onward.Actions
			}
		}
	}
	return true
}

func (s *rulesStep) restart() bool {
	old := s.m.Start
	s.m.Start = s.anyState()
	return s.m.Start != old
}

// fuse makes one state of two that do the same.
func (s *rulesStep) fuse() bool {
	from := s.anyState()
	for _, into := range s.visited {
		if into != from && slices.Equal(s.m.States[from].Actions, s.m.States[into].Actions) {
			s.mergeInto(from, into)
			return true
		}
	}
	return false
}

// move hands a transition to another state.
func (s *rulesStep) move() bool {
	from, t := s.anyTransition()
	other := s.anyState()
	if t == nil || other == from || len(s.m.States[from].Transitions) < 2 {
		return false
	}
	moved := *t
	s.m.States[from].Transitions = slices.DeleteFunc(s.m.States[from].Transitions, func(own fsm.Transition) bool { return own.To == moved.To && slices.Equal(own.Guard, moved.Guard) })
	if s.r.IntN(2) == 0 {
		// What it led to now returns to its new home.
		for i := range s.m.States[moved.To].Transitions {
			if back := &s.m.States[moved.To].Transitions[i]; back.To == from {
				back.To = other
			}
		}
	}
	return s.add(other, moved)
}

// swap has two states change places, each with its own ways out.
func (s *rulesStep) swap() bool {
	a, b := s.anyState(), s.anyState()
	if a == b {
		return false
	}
	other := func(state *int) {
		if *state == a || *state == b {
			*state = a + b - *state
		}
	}
	other(&s.m.Start)
	first, second := s.m.States[a].Transitions, s.m.States[b].Transitions
	if len(first) > 0 && len(second) > 0 {
		first[len(first)-1].To, second[len(second)-1].To = second[len(second)-1].To, first[len(first)-1].To
	}
	for _, state := range s.m.States {
		for i := range state.Transitions {
			other(&state.Transitions[i].To)
		}
	}
	return true
}
