package genome

import (
	"math"
	"math/rand/v2"

	"github.com/mooreland/mooreland/fsm"
)

// A warning is a guard that held in some state shortly before a setback, and seldom otherwise.
type warning struct {
	state int
	guard fsm.Guard
}

// avert reacts to a warning in some new way.
func (s *rulesStep) avert() bool {
	if s.Tape == nil || !s.Tape.Whole() || len(s.Setbacks) == 0 {
		return false
	}
	lead := s.r.IntN(warningTicks)
	tick := max(0, s.Setbacks[s.r.IntN(len(s.Setbacks))]-1-lead)
	cursor := fsm.Cursor{State: s.parent.Start}
	for t := range tick {
		cursor.Step(s.parent, s.Tape.At(t))
	}
	w := &warning{state: cursor.State}
	w.guard = s.sharpened(nil, s.Tape.At(tick))
	if s.r.Float64() < twoTests {
		w.guard = s.sharpened(w.guard, s.Tape.At(tick))
	}
	s.warning = w
	defer func() { s.warning = nil }()
	if delay := lead - 1 - s.r.IntN(2); delay >= 0 && s.times(anticipating) {
		return s.anticipate(delay)
	}
	return []func(*rulesStep) bool{(*rulesStep).link, (*rulesStep).detour, (*rulesStep).alarm}[s.r.IntN(3)](s)
}

// anticipate heeds the warning only after a delay, in which it mostly goes on as it was.
func (s *rulesStep) anticipate(delay int) bool {
	from, known := s.warning.state, s.visited
	meanwhile, response, due := s.actionsIn(from), s.newAction(), fsm.Guard(nil)
	if meanwhile == nil || s.r.IntN(2) == 0 {
		meanwhile = s.actions[s.r.IntN(len(s.actions))]
	}
	if delay > 0 {
		due = fsm.Guard{fsm.Timer(delay)}
	}
	waiting, ok := s.spare()
	if !ok {
		return false
	}
	heed := fsm.Transition{Guard: s.warning.guard, To: waiting}
	if s.kind == fsm.Mealy {
		heed.Actions, s.m.States[waiting] = meanwhile, fsm.State{Transitions: []fsm.Transition{{Guard: due, To: from, Actions: response}}}
	} else {
		responding := s.anyState()
		if responding == waiting || s.r.IntN(2) == 0 {
			if fresh, ok := s.spare(); ok {
				responding, s.m.States[fresh] = fresh, fsm.State{Actions: response, Transitions: []fsm.Transition{{Guard: s.exit(response, nil), To: from}}}
			}
		}
		s.m.States[waiting] = fsm.State{Actions: meanwhile, Transitions: []fsm.Transition{{Guard: due, To: responding}}}
	}
	if s.r.IntN(3) == 0 {
		return s.everywhere(known, heed)
	}
	return s.add(from, heed)
}

// sharpened adds the best of a few tests that hold at the moment.
func (s *rulesStep) sharpened(guard fsm.Guard, at fsm.Moment) (best fsm.Guard) {
	top := math.Inf(-1)
	for range warningDraws {
		longer := append(guard[:len(guard):len(guard)], s.testAt(at, s.r))
		if sharpness := s.sharpness(longer); sharpness > top {
			best, top = longer, sharpness
		}
	}
	return best
}

// sharpness is the share of the setbacks that a guard warns of, less the share of all the time that it would.
func (s *rulesStep) sharpness(guard fsm.Guard) float64 {
	warned, alarmed, next, held := 0, 0, 0, math.MinInt/2
	for tick := range s.Tape.Len() {
		if s.Tape.At(tick).Meets(guard, 0) {
			held = tick
		}
		on := tick-held < warningTicks
		if on {
			alarmed++
		}
		if next < len(s.Setbacks) && s.Setbacks[next] == tick+1 {
			next++
			if on {
				warned++
			}
		}
	}
	return float64(warned)/float64(len(s.Setbacks)) - float64(alarmed)/float64(s.Tape.Len())
}

// testAt draws a test that holds at the moment, and only just if it reads a sensor.
func (e *RulesSpace) testAt(at fsm.Moment, r *rand.Rand) fsm.Test {
	conditions := len(e.spec.Conditions)
	pick := r.IntN(conditions + len(e.spec.Sensors))
	if pick < conditions && at.Condition(pick+1) {
		return fsm.Test{Op: fsm.Is, Input: pick + 1}
	} else if pick < conditions {
		return fsm.Test{Op: fsm.Not, Input: pick + 1}
	}
	test, step := fsm.Test{Op: fsm.AtLeast, Input: pick - conditions + 1}, e.spec.Sensors[pick-conditions].Step
	steps := math.Floor(at.Sensor(test.Input) / step)
	if math.IsNaN(steps) {
		return e.test(r)
	}
	if r.IntN(2) == 0 {
		test.Op, steps = fsm.Below, steps+1
	}
	return e.withThreshold(test, steps*step)
}
