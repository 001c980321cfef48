package genome

import (
	"math"
	"math/rand/v2"

	"github.com/mooreland/mooreland/fsm"
)

// timerUpTo draws a timer. Short ones are the more likely, as they differ more from one another.
func timerUpTo(longest int, r *rand.Rand) fsm.Test {
	longest = min(max(longest, 2), fsm.MaxTimer)
	for even := r.IntN(3) == 0; !even && longest > 2 && r.Float64() < shorterTimer; {
		longest = (longest + 1) / 2
	}
	return fsm.Timer(1 + r.IntN(longest))
}

// nudgedTimer moves a timer by a few ticks, or by a share of its length.
func nudgedTimer(test fsm.Test, r *rand.Rand) fsm.Test {
	change := max(float64(1+r.IntN(2)), math.Round(test.Threshold*[]float64{0, 0.1, 0.2, 0.4}[r.IntN(4)]))
	if r.IntN(2) == 0 {
		change = -change
	}
	return fsm.Timer(min(max(int(test.Threshold+change), 1), fsm.MaxTimer))
}

// times reports, with the given chance, that a test is to be a timer.
func (s *rulesStep) times(chance float64) bool {
	return !s.spec.NoTimers && s.r.Float64() < chance
}

// timerIn draws a timer that would have run out in the state.
func (s *rulesStep) timerIn(state int) fsm.Test {
	if s.Tape == nil || !s.Tape.Whole() {
		return s.newTimer()
	}
	longest, w := 0, walk(s.parent)
	for tick := range s.Tape.Len() {
		if w.State == state {
			longest = max(longest, w.Updates)
		}
		w.step(s.Tape.At(tick))
	}
	if longest < 2 {
		return s.newTimer()
	}
	return timerUpTo(min(longest, s.Tape.Ticks()/2), s.r)
}

// newTimer draws a timer for a state that has not been seen at work.
func (s *rulesStep) newTimer() fsm.Test {
	if s.Tape == nil {
		return timerUpTo(blindTimer, s.r)
	}
	return timerUpTo(max(s.Tape.Ticks()/4, blindTimer), s.r)
}
