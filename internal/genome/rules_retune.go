package genome

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// The changes to thresholds and timers alone, which are all that a kept structure allows.

// A dial is one threshold or timer in a draft.
type dial struct {
	of    *fsm.Transition
	index int
}

func (d dial) test() fsm.Test { return d.of.Guard[d.index] }

func (d dial) set(test fsm.Test) {
	d.of.Guard = slices.Clone(d.of.Guard)
	d.of.Guard[d.index] = test
}

// dials lists those that may turn, of the superstates and of the given states.
func (s *rulesStep) dials(states []int) (found []dial) {
	held, _ := s.charter.heldIn(s.draft)
	for holder, list := range lists(s.draft) {
		for i := range *list {
			if _, stays := held[fsm.Edge{State: holder, Index: i}]; stays || holder < len(s.m.States) && !slices.Contains(states, holder) {
				continue
			}
			for index, test := range (*list)[i].Guard {
				if test.Numeric() || test.Timed() {
					found = append(found, dial{&(*list)[i], index})
				}
			}
		}
	}
	return found
}

// redrawn has any threshold in its sensor's range, or any length.
func (s *rulesStep) redrawn(test fsm.Test) fsm.Test {
	if test.Timed() {
		return s.newTimer()
	}
	sensor := s.spec.Sensors[test.Input-1]
	return s.withThreshold(test, sensor.Min+float64(s.r.Float64()*(sensor.Max-sensor.Min)))
}

// turn moves one of the dials, a little or anywhere, and more often than not all that equal it.
func (s *rulesStep) turn(dials []dial) bool {
	if len(dials) == 0 {
		return false
	}
	chosen := dials[s.r.IntN(len(dials))]
	old := chosen.test()
	moved, all := s.nudged(old, s.r), s.r.Float64() < turnAlike
	if s.r.Float64() < turnAnywhere {
		moved = s.redrawn(old)
	}
	for _, d := range dials {
		if d == chosen || all && d.test() == old {
			d.set(moved)
		}
	}
	return moved != old
}

// retune turns one dial or a few, of the states given.
func (s *rulesStep) retune(states []int) {
	dials := s.dials(states)
	for s.turn(dials); s.r.Float64() < anotherChange; {
		s.turn(dials)
	}
}

// regroup changes a superstate's transition, for all its members at once.
func (s *rulesStep) regroup() bool {
	list := &s.draft.Groups[s.r.IntN(len(s.draft.Groups))].Transitions
	if len(*list) == 0 {
		return false
	}
	switch index := s.r.IntN(len(*list)); s.r.IntN(8) {
	case 0:
		*list = slices.Delete(*list, index, index+1)
	case 1, 2:
		(*list)[index].Guard = s.guardIn(s.anyState())
	case 3:
		(*list)[index].Guard = s.variedGuard((*list)[index].Guard, s.r)
	default:
		return s.turn(s.dials(nil))
	}
	return true
}
