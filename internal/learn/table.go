package learn

import (
	"math/bits"
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// A set has a bit for each place of a table.
type set []uint64

func (s set) add(place int) { s[place/64] |= 1 << (place % 64) }

func (s set) and(other set) set {
	both := make(set, len(s))
	for i := range s {
		both[i] = s[i] & other[i]
	}
	return both
}

func (s set) without(other set) set {
	rest := make(set, len(s))
	for i := range s {
		rest[i] = s[i] &^ other[i]
	}
	return rest
}

func (s set) count() (places int) {
	for _, word := range s {
		places += bits.OnesCount64(word)
	}
	return places
}

// An option is a test, and where in a table it holds.
type option struct {
	fsm.Test
	holds set
	price cost
}

// An exit is a state to which some visits lead.
type exit struct {
	to      int
	due     fsm.Guard
	allowed set // the places that meet it
	taken   set // by visit
}

// A table has the ticks of one state's visits, laid out so that a word judges 64 visits at once. For each 64 visits
// that end, there is a word for their last ticks, one for the ticks before those, and so on to depth. All other ticks follow.
type table struct {
	ended, depth int
	all          set
	families     [][]option // a condition's test alone, or a sensor's or the timer's in one direction, by threshold
	exits        []exit
}

// A cell is a tick in a table.
type cell struct{ place, tick, updates int }

func (l *learner) newTable(g labelling, visits []visit) *table {
	t, longest := &table{}, 0
	for _, v := range visits {
		longest = max(longest, v.left-v.entered)
		if v.next != nowhere {
			t.ended++
		}
	}
	t.depth = min(l.late+1, longest)
	cells, ended, far := make([]cell, 0, 4*len(visits)), 0, 64*t.groups()*t.depth
	for _, v := range visits {
		for tick := v.entered + 1; tick <= v.left; tick++ {
			place := far
			if back := v.left - tick; v.next != nowhere && back < t.depth {
				place = 64*(ended/64*t.depth+back) + ended%64
			} else {
				far++
			}
			cells = append(cells, cell{place, tick, tick - v.entered - 1})
		}
		if v.next != nowhere {
			t.exitTo(v.next).taken.add(ended)
			ended++
		}
	}
	where := func(guard fsm.Guard) set {
		holds := make(set, (far+63)/64)
		for _, c := range cells {
			if l.ticks[c.tick].Sensed.Meets(guard, c.updates) {
				holds.add(c.place)
			}
		}
		return holds
	}
	t.all = where(nil)
	for i := range t.exits {
		e := &t.exits[i]
		e.due, e.allowed = l.due(l.series[g.does[visits[0].state]], l.series[g.does[e.to]]), t.all
		if e.due != nil {
			e.allowed = where(e.due)
		}
	}
	for i := range l.spec.Conditions {
		test := fsm.Test{Op: fsm.Is, Input: i + 1}
		if holds := where(fsm.Guard{test}); holds.count() > 0 && !slices.Equal(holds, t.all) {
			t.addBothWays([]option{{test, holds, conditionPrice}})
		}
	}
	for i, s := range l.scales {
		t.addBothWays(l.ladder(t, cells, fsm.Test{Op: fsm.AtLeast, Input: i + 1}, s.cuts, func(c cell) int { return int(s.levels[c.tick]) }))
	}
	if !l.spec.NoTimers {
		cuts := timerCuts(longest)
		t.families = append(t.families, l.ladder(t, cells, fsm.Timer(0), cuts, func(c cell) int { return level(cuts, float64(c.updates)) }))
	}
	l.work += 2 * len(cells) * len(t.families)
	return t
}

// groups counts the words that the visits which end take.
func (t *table) groups() int { return (t.ended + 63) / 64 }

func (t *table) exitTo(state int) *exit {
	i := slices.IndexFunc(t.exits, func(e exit) bool { return e.to == state })
	if i < 0 {
		i, t.exits = len(t.exits), append(t.exits, exit{to: state, taken: make(set, t.groups())})
	}
	return &t.exits[i]
}

func (t *table) addBothWays(family []option) {
	negated := make([]option, len(family))
	for i, o := range family {
		negated[i] = option{o.Negated(), t.all.without(o.holds), o.price}
	}
	t.families = append(t.families, family, negated)
}

// ladder returns the test with each threshold that parts the cells in its own way. Of thresholds
// that part them alike, it takes the middle one of the cheapest.
func (l *learner) ladder(t *table, cells []cell, test fsm.Test, cuts []float64, levelOf func(cell) int) (options []option) {
	at := make([]set, len(cuts)+1)
	for _, c := range cells {
		level := levelOf(c)
		if at[level] == nil {
			at[level] = make(set, len(t.all))
		}
		at[level].add(c.place)
	}
	holds, below := t.all, nowhere
	for level := range at {
		if at[level] == nil {
			continue
		}
		if below != nowhere {
			holds = holds.without(at[below])
			var cheapest []option
			for _, test.Threshold = range cuts[below:level] {
				if o := (option{test, holds, l.price(test)}); cheapest == nil || o.price < cheapest[0].price {
					cheapest = []option{o}
				} else if o.price == cheapest[0].price {
					cheapest = append(cheapest, o)
				}
			}
			options = append(options, cheapest[len(cheapest)/2])
		}
		below = level
	}
	return options
}
