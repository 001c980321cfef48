package learn

import (
	"math"

	"github.com/mooreland/mooreland/fsm"
)

// A cost is a length of description. It is whole, so that sums and ties are exact.
type cost int

const bit cost = 64

// What the parts of a machine cost.
const (
	statePrice      = 12 * bit
	transitionPrice = 6 * bit
	conditionPrice  = 4 * bit
	timerPrice      = 8 * bit
	declaredPrice   = 7 * bit // a threshold that is one of the sensor's steps
	thresholdPrice  = 10 * bit
)

// surprise is the cost of what happens so many times in all.
func surprise(times, all int) cost {
	return cost(math.Round(float64(bit) * math.Log2(float64(all)/float64(times))))
}

func (l *learner) price(test fsm.Test) cost {
	switch {
	case test.Timed():
		return timerPrice
	case !test.Numeric():
		return conditionPrice
	case isStep(l.spec.Sensors[test.Input-1], test.Threshold):
		return declaredPrice
	}
	return thresholdPrice
}

// A tally counts how well transitions foretell the ends of visits.
type tally struct {
	late    [mostLate + 1]int // ends that were foretold, by the ticks that the player took
	missed  int               // ends that were not
	ignored int               // ticks in which a transition held, and the player did not take it
}

func (t *tally) add(other tally) {
	for delay, count := range other.late {
		t.late[delay] += count
	}
	t.missed, t.ignored = t.missed+other.missed, t.ignored+other.ignored
}

// faults counts roughly the visits that went otherwise than foretold.
func (t *tally) faults() int {
	count := max(t.missed, t.ignored/4)
	for _, late := range t.late[1:] {
		count += late
	}
	return count
}

// isSlow reports whether the player takes over three quarters of a tick, on average, to answer what is sensed.
func (t tally) isSlow() bool {
	excess := 0
	for delay, count := range t.late {
		excess += (4*delay - 3) * count
	}
	return excess > 0
}

// A noise is what each entry of a tally costs. The more often a player errs in some way, the less that tells.
type noise struct {
	late            [mostLate + 1]cost
	missed, ignored cost
}

func firstNoise() noise {
	n := noise{missed: 9 * bit, ignored: 2 * bit}
	for delay := 1; delay <= mostLate; delay++ {
		n.late[delay] = 2*bit + cost(delay)*bit/4
	}
	return n
}

func (l *learner) noiseOf(t tally) noise {
	foretold := 0
	for _, count := range t.late {
		foretold += count
	}
	n := noise{
		missed:  surprise(t.missed+1, len(l.ticks)+1) + 2*bit,
		ignored: max(bit, surprise(t.ignored+1, t.ignored+foretold+2)),
	}
	// Later is never cheaper, or a habit of waiting would pass for noise.
	for delay := 1; delay <= l.late; delay++ {
		n.late[delay] = max(n.late[delay-1]+bit/8, bit, min(surprise(t.late[delay]+1, t.late[0]+2), n.missed-3*bit))
	}
	return n
}

func (n *noise) of(t *tally) cost {
	sum := n.missed*cost(t.missed) + n.ignored*cost(t.ignored)
	for delay, count := range t.late {
		sum += n.late[delay] * cost(count)
	}
	return sum
}
