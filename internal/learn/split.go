package learn

import (
	"cmp"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

const (
	mostWork  = 40_000_000 // on splitting the states of one labelling
	leastGain = 10 * bit   // of a split
)

// A model is a labelling with the transitions of each state.
type model struct {
	labelling
	lists [][]visit // by state
	fits  []fit
	cost  cost
}

func (m model) tally() (all tally) {
	for _, f := range m.fits {
		all.add(f.tally)
	}
	return all
}

// refine fits a labelling, and merges and splits its states while that pays. It returns the model at each step.
func (l *learner) refine(g labelling) (steps []model) {
	l.noise, l.work = firstNoise(), 0
	m, _ := l.model(g, model{}, math.MaxInt)
	m = l.merged(l.refitted(l.refitted(m)))
	steps = []model{m}
	for settled := 0; settled < len(steps) && l.mayGoOn(); {
		settled = len(steps)
		for _, state := range l.troubled(m) {
			if better, ok := l.bestSplit(m, state); ok {
				m = l.merged(better)
				steps = append(steps, m)
			}
		}
		if settled < len(steps) {
			m = l.refitted(m)
			steps[len(steps)-1] = m
		}
	}
	return steps
}

func (l *learner) mayGoOn() bool { return l.work < mostWork && l.ctx.Err() == nil }

// model fits the states whose visits are not those of the earlier model, the last first. It gives up at the limit.
func (l *learner) model(g labelling, earlier model, limit cost) (model, bool) {
	m := model{labelling: g, lists: g.byStates(), fits: make([]fit, len(g.does))}
	var changed []int
	for state, visits := range slices.Backward(m.lists) {
		if state < len(earlier.lists) && slices.Equal(visits, earlier.lists[state]) {
			m.fits[state] = earlier.fits[state]
			m.cost += m.fits[state].cost
		} else {
			changed = append(changed, state)
		}
	}
	// A state whose visits only lead elsewhere is taken to get no cheaper, and is left to the end.
	var assumed cost
	sameStays := func(state int) bool {
		return state < len(earlier.lists) && slices.EqualFunc(m.lists[state], earlier.lists[state], func(a, b visit) bool { return a.entered == b.entered && a.left == b.left })
	}
	var later []int
	if len(g.does) > len(earlier.does) {
		changed = slices.DeleteFunc(changed, func(state int) bool {
			if sameStays(state) {
				later, assumed = append(later, state), assumed+earlier.fits[state].cost
			}
			return sameStays(state)
		})
	}
	for i, state := range slices.Concat(changed, later) {
		if m.cost+assumed >= limit {
			return m, false
		} else if i >= len(changed) {
			assumed -= earlier.fits[state].cost
		}
		m.fits[state] = l.fit(g, m.lists[state])
		m.cost += m.fits[state].cost
	}
	return m, m.cost < limit
}

// refitted measures the player's noise by the model's errors, and fits it again.
func (l *learner) refitted(m model) model {
	l.noise = l.noiseOf(m.tally())
	m, _ = l.model(m.labelling, model{}, math.MaxInt)
	return m
}

// merged joins states of the same action, where one will do.
func (l *learner) merged(m model) model {
	for b := range m.does {
		for a := range b {
			if m.does[a] != m.does[b] || m.lists[a] == nil || m.lists[b] == nil || !l.mayGoOn() {
				continue
			}
			g := labelling{m.does, slices.Clone(m.visits)}
			for i := range g.visits {
				if g.visits[i].state == b {
					g.visits[i].state = a
				}
			}
			if joined, ok := l.model(g.linked(), m, m.cost); ok {
				m = joined
			}
		}
	}
	return m
}

// troubled lists the states that may hide another, with the worst first. One that only has its share of a few slips does not.
func (l *learner) troubled(m model) (states []int) {
	all := m.tally()
	for state, f := range m.fits {
		own, visits := f.tally.faults(), len(m.lists[state])
		standsOut := 3*own > visits || own*(len(m.visits)-visits) > 2*(all.faults()-own)*visits
		if standsOut && l.noise.of(&f.tally) > statePrice+leastGain || len(f.transitions) > 4 {
			states = append(states, state)
		}
	}
	each := func(state int) cost { return m.fits[state].cost / cost(len(m.lists[state])+20) }
	slices.SortStableFunc(states, func(a, b int) int { return cmp.Compare(each(b), each(a)) })
	return states
}

func (l *learner) bestSplit(m model, state int) (best model, found bool) {
	limit := m.cost - leastGain - m.fits[state].cost/10
	var tried [][]visit
	for _, cut := range l.cuts(m, state) {
		if len(m.does) >= mostStates || !l.mayGoOn() {
			break
		}
		g, moved := m.split(state, cut)
		l.work += 4 * len(g.visits)
		if len(moved) == 0 || slices.ContainsFunc(tried, func(other []visit) bool { return slices.Equal(other, moved) }) {
			continue
		}
		tried = append(tried, moved)
		if better, ok := l.model(g, m, limit); ok {
			best, found, limit = better, true, better.cost
		}
	}
	return best, found
}

// A cut says whether a new state has a tick of a visit, which has that index. Already says that it had the tick before.
type cut func(index int, v visit, tick int, already bool) bool

// split gives a new state some of another's ticks, and returns its visits too. It returns none if it would take all.
func (g labelling) split(state int, takes cut) (_ labelling, moved []visit) {
	twin, stays := len(g.does), false
	parted := labelling{append(slices.Clip(g.does), g.does[state]), make([]visit, 0, 2*len(g.visits))}
	for i, v := range g.visits {
		if v.state != state {
			parted.visits = append(parted.visits, v)
			continue
		}
		part := v
		if !v.opens && takes(i, v, v.entered, false) { // there is only one start
			part.state = twin
		}
		end := func(tick int) {
			part.left = tick
			parted.visits, stays = append(parted.visits, part), stays || part.state == state
			if part.state == twin {
				moved = append(moved, part)
			}
		}
		for tick := v.entered + 1; tick < v.left; tick++ {
			if already := part.state == twin; takes(i, v, tick, already) != already {
				end(tick)
				part = visit{state: state + twin - part.state, entered: tick}
			}
		}
		end(v.left)
	}
	if !stays {
		return g, nil
	}
	return parted.linked(), moved
}

// cuts are the ways in which a state may remember something: where it came from, where it is bound, for how
// long something has held, that it has held at all, that it held as the state began, or that the state is about to end.
func (l *learner) cuts(m model, state int) []cut {
	const longestLead = 3
	from := func(index int) int {
		if m.visits[index].opens {
			return nowhere
		}
		return m.visits[index-1].state
	}
	var sources, targets []int
	for i, v := range m.visits {
		if v.state == state && from(i) != nowhere && !slices.Contains(sources, from(i)) {
			sources = append(sources, from(i))
		}
		if v.state == state && v.next != nowhere && !slices.Contains(targets, v.next) {
			targets = append(targets, v.next)
		}
	}
	cuts := []cut{func(_ int, v visit, _ int, _ bool) bool { return !v.opens }}
	for _, source := range sources {
		cuts = append(cuts, func(index int, _ visit, _ int, _ bool) bool { return from(index) == source })
	}
	for _, target := range targets {
		cuts = append(cuts, func(_ int, v visit, _ int, _ bool) bool { return !v.opens && v.next == target })
	}
	for _, test := range l.cues(m, append(sources, state)) {
		guard := fsm.Guard{test}
		holds := func(tick int) bool { return l.ticks[tick].Sensed.Meets(guard, 0) }
		cuts = append(cuts,
			func(_ int, _ visit, tick int, _ bool) bool { return holds(tick) },
			func(_ int, _ visit, tick int, already bool) bool { return already || holds(tick) },
			func(_ int, v visit, _ int, _ bool) bool { return !v.opens && holds(v.entered) })
	}
	for lead := 1; lead <= longestLead; lead++ {
		for _, target := range targets {
			cuts = append(cuts, func(_ int, v visit, tick int, _ bool) bool { return v.next == target && tick >= v.left-lead })
		}
	}
	return cuts
}

// cues lists the conditions either way, and the thresholds that some states test.
func (l *learner) cues(m model, states []int) (tests []fsm.Test) {
	for _, op := range []fsm.Op{fsm.Is, fsm.Not} {
		for i := range l.spec.Conditions {
			tests = append(tests, fsm.Test{Op: op, Input: i + 1})
		}
	}
	for _, state := range states {
		for _, t := range m.fits[state].transitions {
			for _, test := range t.Guard {
				if test.Numeric() && !slices.Contains(tests, test) {
					tests = append(tests, test)
				}
			}
		}
	}
	return tests
}
