package genome

import (
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// The steps that go by what actions were seen to do.

// A purpose is a guard, and the action that a step is to answer it with.
type purpose struct {
	from    int
	guard   fsm.Guard
	actions []int
}

// finished draws a test that tells when the actions have had their effect.
func (s *rulesStep) finished(actions []int) (fsm.Test, bool) {
	found, ok := s.Effects.drawEffect(actions, func(e effect) float64 { return e.own + float64(sideEffect*e.follows) }, s.r)
	if !ok || !found.done.Numeric() {
		return found.done, ok
	}
	share := min(1, s.r.Float64()*toTheFull)
	return s.along(found, share), true
}

// along returns the test of a sensor's effect that holds once it has gone a share of the way.
func (s *rulesStep) along(e effect, share float64) fsm.Test {
	step := s.spec.Sensors[e.done.Input-1].Step
	first, last := math.Floor(e.low/step)+1, math.Floor(e.high/step)
	if e.done.Op == fsm.Below {
		share = 1 - share
	}
	return s.withThreshold(e.done, float64(math.Round(first+float64(share*(last-first)))*step))
}

// needed draws a test that tells when the actions have something to change.
func (s *rulesStep) needed(actions []int) (fsm.Test, bool) {
	found, ok := s.Effects.drawEffect(actions, func(e effect) float64 { return e.own }, s.r)
	if !ok || !found.done.Numeric() {
		return found.done.Negated(), ok
	}
	return s.along(found, s.r.Float64()).Negated(), true
}

// actionsIn returns what the machine does in a state. For a Mealy machine that depends on the way in, and one is drawn.
func (s *rulesStep) actionsIn(state int) (actions []int) {
	if s.kind == fsm.Moore {
		return s.m.States[state].Actions
	}
	ways := 0
	for _, from := range s.visited {
		for _, t := range s.m.States[from].Transitions {
			if t.To == state {
				ways++
				if s.r.IntN(ways) == 0 {
					actions = t.Actions
				}
			}
		}
	}
	return actions
}

// answer draws an action to start on a guard.
func (s *rulesStep) answer(guard fsm.Guard) []int {
	if s.purpose != nil && slices.Equal(guard, s.purpose.guard) {
		return s.purpose.actions
	}
	if len(guard) > 0 && s.r.Float64() < remedying {
		if action, ok := s.Effects.remedy(guard[s.r.IntN(len(guard))], s.r); ok {
			return s.actions[action-1]
		}
	}
	return s.newAction()
}

// complete has some states go on until their actions have had their effect.
func (s *rulesStep) complete() (changed bool) {
	one := s.anyState()
	for _, state := range s.visited {
		list := s.m.States[state].Transitions
		if len(list) == 0 || state != one && (s.Effects.controls(list[len(list)-1].Guard) || s.r.IntN(3) == 0) {
			continue
		}
		last := &list[len(list)-1]
		test, ok := s.finished(s.actionsIn(state))
		if !ok && state == one && s.times(completeTimed) {
			test, ok = s.newTimer(), true
		}
		if ok && !slices.Equal(last.Guard, fsm.Guard{test}) {
			last.Guard, changed = fsm.Guard{test}, true
		}
	}
	return changed
}

// wanting draws a moment, more often the last, and an action that had something to change then.
func (s *rulesStep) wanting() (p purpose, ok bool) {
	if s.Tape == nil || !s.Tape.Whole() {
		return p, false
	}
	tick, w := s.Tape.Len()-1, walk(s.parent)
	if s.r.Float64() >= fromEnd {
		tick = s.r.IntN(s.Tape.Len())
	}
	for t := range tick {
		w.step(s.Tape.At(t))
	}
	for range 8 {
		actions := s.newAction()
		if need, ok := s.needed(actions); ok && need.Holds(s.Tape.At(tick), 0) && !slices.Equal(actions, w.actions) {
			return purpose{w.State, fsm.Guard{need}, actions}, true
		}
	}
	return p, false
}

// prepare puts the purpose's action on a way into its state.
func (s *rulesStep) prepare() bool {
	for range 8 {
		if from, t := s.anyTransition(); t != nil && t.To == s.purpose.from {
			old := *t
			longer, ok := s.through(from, s.purpose.guard, old)
			if ok {
				longer.Guard = old.Guard
				*t = longer
			}
			return ok
		}
	}
	return false
}

// employ starts an action when it has something to change.
func (s *rulesStep) employ() bool {
	p, ok := s.wanting()
	if s.r.Float64() >= byMoment {
		actions := s.newAction()
		need, found := s.needed(actions)
		p, ok = purpose{s.source(), fsm.Guard{need}, actions}, found
	}
	if !ok {
		return false
	}
	actions := p.actions
	s.purpose = &p
	defer func() { s.purpose = nil }()
	to := slices.IndexFunc(s.visited, func(state int) bool { return slices.Equal(s.actionsIn(state), actions) })
	if to < 0 || s.r.IntN(4) == 0 {
		return []func(*rulesStep) bool{(*rulesStep).detour, (*rulesStep).detour, (*rulesStep).alarm, (*rulesStep).prepare}[s.r.IntN(4)](s)
	}
	t := fsm.Transition{Guard: s.purpose.guard, To: s.visited[to]}
	if s.kind == fsm.Mealy {
		t.Actions = actions
	}
	from := s.source()
	list := s.m.States[from].Transitions
	if i := slices.IndexFunc(list, func(own fsm.Transition) bool { return own.To == t.To }); i >= 0 {
		changed := !slices.Equal(list[i].Guard, t.Guard)
		list[i] = t
		return changed
	} else if s.r.IntN(4) == 0 {
		return s.everywhere(s.visited, t)
	}
	return from != t.To && s.add(from, t)
}
