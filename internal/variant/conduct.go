package variant

import (
	"math"

	"github.com/mooreland/mooreland/fsm"
)

// A conduct is how a machine spent an episode. Its lists are by action, with doing nothing at 0.
type conduct struct {
	ticks   int       // of one agent
	spent   []float64 // ticks, over all its agents; actions in series share theirs
	longest []int     // ticks in a row
}

// conductOf follows a machine along the tape of each agent that it drove. With no tapes it has no ticks.
func conductOf(m *fsm.Machine, actions int, tapes ...*fsm.Tape) conduct {
	c := conduct{spent: make([]float64, actions+1), longest: make([]int, actions+1)}
	nothing := []int{0}
	for _, tape := range tapes {
		c.ticks = max(c.ticks, tape.Len())
		cursor, doing, last, stretch := fsm.Cursor{State: m.Start}, m.States[m.Start].Actions, 0, 0
		for tick := range tape.Len() {
			from := cursor.State
			if index := cursor.Step(m, tape.At(tick)); index >= 0 && m.Kind == fsm.Moore {
				doing = m.States[cursor.State].Actions
			} else if index >= 0 {
				doing = m.States[from].Transitions[index].Actions
			}
			if len(doing) == 0 {
				doing = nothing
			}
			for _, action := range doing {
				c.spent[action] += 1 / float64(len(doing))
			}
			if doing[0] != last {
				last, stretch = doing[0], 0
			}
			stretch++
			c.longest[last] = max(c.longest[last], stretch)
		}
	}
	return c
}

// shares are of time, by action, with doing nothing at 0.
type shares []float64

// sharesOf returns nil if there were no ticks.
func sharesOf(spent []float64) (s shares) {
	all := 0.0
	for _, ticks := range spent {
		all += ticks
	}
	for i := 0; i < len(spent) && all > 0; i++ {
		s = append(s, spent[i]/all)
	}
	return s
}

// distance sums the differences over the actions.
func (s shares) distance(other shares) (sum float64) {
	for action := 1; action < min(len(s), len(other)); action++ {
		sum += math.Abs(s[action] - other[action])
	}
	return sum
}
