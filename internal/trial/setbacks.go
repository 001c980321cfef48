package trial

import "slices"

const mostSetbacks = 16

// A ledger follows the fitness of an episode, and notes where it fell most.
type ledger struct {
	fitness float64
	ticks   int
	worst   float64
	falls   []fall
}

type fall struct {
	ticks int
	depth float64
}

func (l *ledger) reset() { *l = ledger{falls: l.falls[:0]} }

func (l *ledger) note(ticks int, fitness float64) {
	if ticks < l.ticks { // the episode has started over
		l.reset()
	}
	depth := l.fitness - fitness
	if l.ticks > 0 && depth > l.worst {
		l.worst = depth
		l.falls = slices.DeleteFunc(l.falls, func(f fall) bool { return f.depth < depth/2 })
	}
	if l.ticks > 0 && depth > 0 && depth >= l.worst/2 && len(l.falls) < mostSetbacks {
		l.falls = append(l.falls, fall{ticks, depth})
	}
	l.ticks, l.fitness = ticks, fitness
}

// setbacks ends with the episode's own end, unless that was a success.
func (l *ledger) setbacks(solved bool) []int {
	ticks := make([]int, 0, len(l.falls)+1)
	for _, f := range l.falls {
		ticks = append(ticks, f.ticks)
	}
	if !solved && !slices.Contains(ticks, l.ticks) {
		ticks = append(ticks, l.ticks)
	}
	return ticks
}
