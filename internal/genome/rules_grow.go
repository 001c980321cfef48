package genome

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// The changes that add to a machine. Each reports whether it could be made.

// extend goes on from where the machine got furthest.
func (s *rulesStep) extend() bool {
	from := s.Ended
	if len(s.m.States[from].Transitions) > 0 {
		from = s.anyState()
		if s.r.Float64() < extendLatest {
			from = s.visited[len(s.visited)-1]
		}
	}
	guard := fsm.Guard{s.testIn(s.momentsIn(from), s.r)}
	if s.times(extendTimed) {
		guard[0] = s.timerIn(from)
	} else if s.r.Float64() < extendFinished {
		if test, ok := s.finished(s.actionsIn(from)); ok {
			guard[0] = test
		}
	}
	if len(s.m.States[from].Transitions) == 0 && s.r.Float64() < extendAtOnce {
		guard = nil
	}
	if s.r.Float64() < closeChain {
		to := s.m.Start
		if s.r.IntN(2) == 0 {
			to = s.anyState()
		}
		return s.add(from, s.leadTo(to, guard))
	}
	t, ok := s.through(from, guard, s.leadTo(s.m.Start, nil))
	if ok && s.r.Float64() < leaveOpen {
		s.m.States[s.visited[len(s.visited)-1]].Transitions = nil
	}
	return ok && s.add(from, t)
}

func (s *rulesStep) link() bool {
	from, to := s.source(), s.anyState()
	if from == to && s.kind == fsm.Moore && s.r.IntN(4) > 0 {
		return false
	}
	return s.add(from, s.leadTo(to, s.guardIn(from)))
}

// detour leaves a state for a new one, and comes back there or elsewhere.
func (s *rulesStep) detour() bool {
	from := s.source()
	back := from
	if s.r.IntN(2) == 0 {
		back = s.anyState()
	}
	t, ok := s.through(from, s.guardIn(from), s.leadTo(back, nil))
	return ok && s.add(from, t)
}

// insert puts a new state on the way from one to another.
func (s *rulesStep) insert() bool {
	from, t := s.anyTransition()
	if t == nil {
		return false
	}
	longer, ok := s.through(from, t.Guard, *t)
	if ok {
		*t = longer
	}
	return ok
}

// alarm leads from every state to one, which is mostly new.
func (s *rulesStep) alarm() bool {
	from, known := s.source(), s.visited
	guard := s.guardIn(from)
	if len(guard) == 0 {
		return false
	}
	t, ok := s.leadTo(s.anyState(), guard), true
	if s.r.IntN(3) > 0 {
		t, ok = s.through(from, guard, s.leadTo(from, nil))
	}
	return ok && s.everywhere(known, t)
}

func (s *rulesStep) everywhere(states []int, t fsm.Transition) (added bool) {
	for _, state := range states {
		list := s.m.States[state].Transitions
		if state != t.To && len(list) < mostTransitions && !slices.ContainsFunc(list, func(own fsm.Transition) bool { return own.To == t.To && slices.Equal(own.Guard, t.Guard) }) {
			s.m.States[state].Transitions, added = slices.Insert(list, 0, t), true
		}
	}
	return added
}

// spread gives one state's transition to another, or to all.
func (s *rulesStep) spread() bool {
	_, t := s.anyTransition()
	if t == nil || len(t.Guard) == 0 {
		return false
	}
	if s.r.IntN(3) == 0 {
		return s.everywhere(s.visited, *t)
	}
	return s.everywhere([]int{s.anyState()}, *t)
}

// graft copies a transition of the mate, with the states beyond it that this machine lacks.
func (s *rulesStep) graft() bool {
	mate := s.mate.Machine
	reachable := mate.Reachable()
	source := reachable[s.r.IntN(len(reachable))]
	list := mate.States[source].Transitions
	if len(list) == 0 {
		return false
	}
	known := s.visited
	var placed [fsm.MaxStates]int // from 1
	alike := func(state int) (int, bool) {
		offset := s.r.IntN(len(known))
		for i := range known {
			if own := known[(offset+i)%len(known)]; slices.Equal(s.m.States[own].Actions, mate.States[state].Actions) {
				return own, true
			}
		}
		return known[offset], false
	}
	from, _ := alike(source)
	placed[source] = from + 1
	var place func(state int) int
	place = func(state int) int {
		if placed[state] == 0 {
			own, found := alike(state)
			placed[state] = own + 1
			if found && s.r.IntN(4) > 0 && (s.kind == fsm.Moore || s.r.IntN(3) == 0) {
				return own
			}
			if fresh, ok := s.spare(); ok {
				placed[state] = fresh + 1
				copied := slices.Clone(mate.States[state].Transitions)
				for i := range copied {
					copied[i].To = place(copied[i].To)
				}
				s.m.States[fresh] = fsm.State{Actions: mate.States[state].Actions, Transitions: copied}
			}
		}
		return placed[state] - 1
	}
	t := list[s.r.IntN(len(list))]
	t.To = place(t.To)
	if slices.ContainsFunc(s.m.States[from].Transitions, func(own fsm.Transition) bool {
		return own.To == t.To && slices.Equal(own.Guard, t.Guard) && slices.Equal(own.Actions, t.Actions)
	}) {
		return false
	}
	return s.add(from, t)
}

// branch copies a way out of a state, with the states along it, for another guard and another action.
func (s *rulesStep) branch() bool {
	from, t := s.anyTransition()
	if t == nil || len(t.Guard) == 0 || t.To == from {
		return false
	}
	copied := *t
	copied.Guard = slices.Clone(t.Guard)
	changed := &copied.Guard[s.r.IntN(len(copied.Guard))]
	if changed.Numeric() && s.r.IntN(2) == 0 {
		sensor := s.spec.Sensors[changed.Input-1]
		*changed = s.withThreshold(changed.Negated(), sensor.Min+sensor.Max-changed.Threshold)
	} else {
		*changed = s.testIn(s.momentsIn(from), s.r)
	}
	last, changing := &copied, (*fsm.Transition)(nil)
	for longer := true; longer && last.To != from; longer = s.r.IntN(2) == 0 {
		fresh, ok := s.spare()
		if !ok {
			break
		}
		original := s.m.States[last.To]
		s.m.States[fresh], last.To = fsm.State{Actions: original.Actions, Transitions: slices.Clone(original.Transitions)}, fresh
		changing = last
		if len(original.Transitions) == 0 {
			break
		}
		last = &s.m.States[fresh].Transitions[s.r.IntN(len(original.Transitions))]
	}
	if changing == nil {
		return false
	}
	if s.kind == fsm.Moore {
		s.m.States[changing.To].Actions = s.newAction()
	} else {
		changing.Actions = s.newAction()
	}
	return s.add(from, copied)
}

// twin gives a transition its own copy of its target, which then differs in one way.
func (s *rulesStep) twin() bool {
	_, t := s.anyTransition()
	if t == nil {
		return false
	}
	fresh, ok := s.spare()
	if !ok {
		return false
	}
	old := t.To
	s.m.States[fresh], t.To = fsm.State{Actions: s.m.States[old].Actions, Transitions: slices.Clone(s.m.States[old].Transitions)}, fresh
	list := s.m.States[fresh].Transitions
	switch pick := s.r.IntN(4); {
	case pick == 0 && s.kind == fsm.Moore:
		s.m.States[fresh].Actions = s.newAction()
	case pick == 1 && len(list) > 0:
		changed := &list[s.r.IntN(len(list))]
		*changed = s.leadTo(s.anyState(), changed.Guard)
	case pick == 2 && len(list) > 0:
		list[s.r.IntN(len(list))].Guard = s.guardIn(old)
	default:
		s.add(fresh, s.leadTo(s.anyState(), s.guardIn(old)))
	}
	return true
}

// through returns a transition on the guard to a new state that does something, and then goes on as onward does.
func (s *rulesStep) through(from int, guard fsm.Guard, onward fsm.Transition) (fsm.Transition, bool) {
	fresh, ok := s.spare()
	if !ok {
		return fsm.Transition{}, false
	}
	action, t := s.answer(guard), fsm.Transition{Guard: guard, To: fresh}
	s.m.States[fresh] = fsm.State{}
	if s.kind == fsm.Moore {
		s.m.States[fresh].Actions = action
	} else {
		t.Actions = action
	}
	onward.Guard = s.exit(action, guard)
	if s.r.Float64() < longerChain {
		if longer, ok := s.through(from, onward.Guard, onward); ok {
			onward = longer
		}
	}
	if s.r.Float64() < inheritExits {
		s.m.States[fresh].Transitions = slices.DeleteFunc(slices.Clone(s.m.States[from].Transitions), func(t fsm.Transition) bool { return slices.Equal(t.Guard, guard) })
	}
	s.add(fresh, onward)
	return t, true
}
