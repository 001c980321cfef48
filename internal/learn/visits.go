package learn

import "slices"

const (
	mostStates = 40 // which leaves room for those that polish adds
	nowhere    = -1
)

// A visit is a stay in one state. Its transitions are tried in the ticks after entered, up to left.
type visit struct {
	state, next   int // next is nowhere if the episode ends
	entered, left int // an episode's first visit is entered in the tick before it
	opens         bool
}

// A labelling is a guess at the player's state in each tick.
type labelling struct {
	does   []int   // by state, in the learner's series
	visits []visit // in order
}

func (g labelling) start() int { return g.visits[0].state }

// linked sets each visit's next, and joins those that follow one another in the same state.
func (g labelling) linked() labelling {
	var visits []visit
	for _, v := range g.visits {
		v.next = nowhere
		if last := len(visits) - 1; v.opens {
			visits = append(visits, v)
		} else if visits[last].state == v.state {
			visits[last].left = v.left
		} else {
			visits[last].next, visits = v.state, append(visits, v)
		}
	}
	return labelling{g.does, visits}
}

// byStates returns the visits to each state.
func (g labelling) byStates() [][]visit {
	lists := make([][]visit, len(g.does))
	for _, v := range g.visits {
		lists[v.state] = append(lists[v.state], v)
	}
	return lists
}

// label makes the visits from the state in each tick. The start is the commonest first state that the rules allow, or else an idle one.
func (l *learner) label(does, states []int) labelling {
	firsts, first := make([]int, len(does)), 0
	for _, end := range l.ends {
		if l.mayStartWith(l.series[does[states[first]]]) {
			firsts[states[first]]++
		}
		first = end
	}
	start := slices.Index(firsts, slices.Max(firsts))
	if firsts[start] == 0 {
		start, does = len(does), append(does, l.series.index(nil))
	}
	g := labelling{does: does}
	first = 0
	for _, end := range l.ends {
		current := visit{state: start, entered: first - 1, opens: true}
		for t := first; t < end; t++ {
			current.left = t
			if states[t] != current.state {
				g.visits, current = append(g.visits, current), visit{state: states[t], entered: t, left: t}
			}
		}
		g.visits, first = append(g.visits, current), end
	}
	return g.linked()
}

func (l *learner) byAction() labelling {
	does := make([]int, len(l.series))
	for i := range does {
		does[i] = i
	}
	return l.label(does, l.did)
}

// byState goes by the states that the play names, if they tell more than its actions.
func (l *learner) byState() (labelling, bool) {
	type named struct {
		state string
		does  int
	}
	var does []int
	known, states := map[named]int{}, make([]int, len(l.ticks))
	for t, tick := range l.ticks {
		key := named{tick.State, l.did[t]}
		if _, ok := known[key]; !ok {
			known[key], does = len(does), append(does, key.does)
		}
		states[t] = known[key]
	}
	if len(does) >= mostStates || slices.Equal(states, l.did) {
		return labelling{}, false
	}
	return l.label(does, states), true
}
