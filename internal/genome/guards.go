package genome

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// A stay is the moments that a machine spent in one state or action, in order.
type stay []fsm.Moment

// replay returns the moments in which the machine was as wanted. A tape that is not
// whole cannot tell, and gives them all.
func replay(m *fsm.Machine, tape *fsm.Tape, wanted func(state int, actions []int) bool) stay {
	if tape == nil {
		return nil
	}
	moments, w := make(stay, 0, tape.Len()), walk(m)
	for tick := range tape.Len() {
		at := tape.At(tick)
		if !tape.Whole() || wanted(w.State, w.actions) {
			moments = append(moments, at)
		}
		w.step(at)
	}
	return moments
}

// A walker follows a machine and its actions along a tape.
type walker struct {
	fsm.Cursor
	m       *fsm.Machine
	actions []int
}

func walk(m *fsm.Machine) walker {
	return walker{fsm.Cursor{State: m.Start}, m, m.States[m.Start].Actions}
}

func (w *walker) step(at fsm.Moment) {
	from := w.State
	index := w.Step(w.m, at)
	if index >= 0 && w.m.Kind == fsm.Moore {
		w.actions = w.m.States[w.State].Actions
	} else if index >= 0 {
		w.actions = w.m.States[from].Transitions[index].Actions
	}
}

// dividing draws a test that holds at some of the moments, and not at all of them.
func (e *RulesSpace) dividing(moments stay, r *rand.Rand) (test fsm.Test, ok bool) {
	conditions := len(e.spec.Conditions)
	for try := 0; try < 6 && len(moments) > 0 && !ok; try++ {
		if pick := r.IntN(conditions + len(e.spec.Sensors)); pick < conditions {
			test, ok = onCondition(pick+1, moments, r)
		} else if conditions == 0 || r.Float64() >= shunSensors {
			test, ok = e.onSensor(pick-conditions+1, moments, r)
		}
	}
	return test, ok
}

// onCondition is mostly the plain test, and less so the more often that holds.
func onCondition(number int, moments stay, r *rand.Rand) (fsm.Test, bool) {
	test, held := fsm.Test{Input: number}, 0
	for _, at := range moments {
		if at.Condition(number) {
			held++
		}
	}
	if r.Float64() < negated+negatedIfUsual*float64(held)/float64(len(moments)) {
		test.Op = fsm.Not
	}
	return test, held > 0 && held < len(moments)
}

// onSensor has a threshold among the values that were seen.
func (e *RulesSpace) onSensor(number int, moments stay, r *rand.Rand) (fsm.Test, bool) {
	sensor, low, high := e.spec.Sensors[number-1], math.Inf(1), math.Inf(-1)
	for _, at := range moments {
		low, high = min(low, at.Sensor(number)), max(high, at.Sensor(number))
	}
	first, last := math.Floor(max(low, sensor.Min)/sensor.Step)+1, math.Floor(min(high, sensor.Max)/sensor.Step)
	if !(first <= last) {
		return fsm.Test{}, false
	}
	test := e.withThreshold(fsm.Test{Op: fsm.Below, Input: number}, (first+math.Floor(r.Float64()*(last-first+1)))*sensor.Step)
	// A way out that is open on arrival leaves the state no time to act.
	if test.Holds(moments[0], 0) == (r.Float64() < awaited) {
		test = test.Negated()
	}
	return test, true
}

// testIn draws a test that tells some of the moments from the others, if there is one.
func (e *RulesSpace) testIn(moments stay, r *rand.Rand) fsm.Test {
	if test, ok := e.dividing(moments, r); ok {
		return test
	}
	return e.test(r)
}

// narrowed adds a test that divides the moments at which the guard holds.
func (e *RulesSpace) narrowed(guard fsm.Guard, moments stay, r *rand.Rand) fsm.Guard {
	moments = slices.DeleteFunc(slices.Clone(moments), func(at fsm.Moment) bool { return !at.Meets(guard, fsm.MaxTimer) })
	test := e.testIn(moments, r)
	if r.IntN(2) == 0 && test.Numeric() {
		test = test.Negated()
	}
	return append(slices.Clip(guard), test)
}

// nudged moves a threshold by a few steps.
func (e *RulesSpace) nudged(test fsm.Test, r *rand.Rand) fsm.Test {
	if test.Timed() {
		return nudgedTimer(test, r)
	}
	steps := float64([]int{-4, -2, -1, -1, 1, 1, 2, 4}[r.IntN(8)])
	return e.withThreshold(test, test.Threshold+float64(steps*e.spec.Sensors[test.Input-1].Step))
}

// opposite undoes a test. For a sensor it may leave a gap, so that the two do not chatter.
func (e *RulesSpace) opposite(test fsm.Test, r *rand.Rand) fsm.Test {
	if test.Timed() {
		return test
	}
	back := test.Negated()
	if !test.Numeric() || r.IntN(4) == 0 {
		return back
	}
	sensor := e.spec.Sensors[test.Input-1]
	end := sensor.Max
	if back.Op == fsm.Below {
		end = sensor.Min + sensor.Step
	}
	return e.withThreshold(back, test.Threshold+float64(r.Float64()*(end-test.Threshold)))
}

func (s *rulesStep) momentsIn(state int) stay {
	return replay(s.parent, s.Tape, func(at int, _ []int) bool { return at == state })
}

// borrowedGuard is one that the parent or the mate has.
func (s *rulesStep) borrowedGuard() (fsm.Guard, bool) {
	m := s.parent
	if s.r.IntN(3) == 0 {
		m = s.mate.Machine
	}
	if list := m.States[s.r.IntN(len(m.States))].Transitions; len(list) > 0 {
		return list[s.r.IntN(len(list))].Guard, true
	}
	return nil, false
}

// guardIn draws a guard that would fire now and then in the state.
func (s *rulesStep) guardIn(state int) fsm.Guard {
	if s.warning != nil {
		return s.warning.guard
	} else if s.purpose != nil {
		return s.purpose.guard
	}
	if s.r.Float64() < leaveFinished {
		if test, ok := s.finished(s.actionsIn(state)); ok {
			return fsm.Guard{test}
		}
	}
	if s.times(leaveTimed) {
		return fsm.Guard{s.timerIn(state)}
	}
	if p := s.r.Float64(); p < noGuard {
		return nil
	} else if p < noGuard+borrowGuard {
		if guard, ok := s.borrowedGuard(); ok {
			return guard
		}
	}
	moments := s.momentsIn(state)
	guard := fsm.Guard{s.testIn(moments, s.r)}
	if s.r.Float64() < twoTests {
		guard = s.narrowed(guard, moments, s.r)
	}
	return guard
}

// exit draws a guard for leaving an action that was taken up on another.
func (s *rulesStep) exit(actions []int, entry fsm.Guard) fsm.Guard {
	if s.purpose != nil && len(entry) > 0 && s.r.Float64() < exitUndone {
		return fsm.Guard{s.opposite(entry[0], s.r)}
	}
	if s.r.Float64() < exitFinished {
		if test, ok := s.finished(actions); ok {
			return fsm.Guard{test}
		}
	}
	if s.times(exitTimed) {
		return fsm.Guard{s.newTimer()}
	}
	switch p := s.r.Float64(); {
	case p < exitAtOnce:
		return nil
	case p < exitAtOnce+exitOpposite && len(entry) > 0:
		return fsm.Guard{s.opposite(entry[s.r.IntN(len(entry))], s.r)}
	case p < exitAtOnce+exitOpposite+exitAsSeen:
		for _, example := range []Example{s.mate, {s.parent, s.Tape}} {
			moments := replay(example.Machine, example.Tape, func(_ int, doing []int) bool { return slices.Equal(doing, actions) })
			if test, ok := s.dividing(moments, s.r); ok {
				return fsm.Guard{test}
			}
		}
	default:
		if guard, ok := s.borrowedGuard(); ok {
			return guard
		}
	}
	return fsm.Guard{s.test(s.r)}
}
