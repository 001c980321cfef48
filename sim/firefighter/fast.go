package firefighter

import (
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// A scorer plays episodes from event to event: it ticks only where a transition
// may fire, and lets the time between pass in one step.
type scorer struct {
	sim.Halt
	site   site
	body   body
	routes routeCache

	start   []cell
	random  *kit.Stream
	layouts [knownLayouts]knownLayout
	oldest  int

	changeLimit, tickLimit int64
	large                  bool // enough for an episode to take long; else looking for a halt costs more than it is worth
}

const knownLayouts = 8 // searches go round a few

type knownLayout struct {
	seed    uint64
	cells   layout
	nearest []uint8
}

var _ sim.FastTask = (*task)(nil)

// NewScorer implements [sim.FastTask].
func (t *task) NewScorer(agent sim.Agent) (sim.Scorer, error) {
	start, err := t.starts(agent)
	if err != nil {
		return nil, err
	}
	s := &scorer{start: start, random: kit.NewStream(0)}
	s.routes = t.newRouteCache()
	s.site = site{task: t, planner: &s.routes}
	s.body = body{site: &s.site, runner: &fsm.Runner{}, traits: t.traitsOf(agent)}
	s.changeLimit, s.tickLimit = t.limits(s.body.stride)
	s.large = s.changeLimit*int64(len(t.region)) > 5_000_000
	return s, nil
}

func (s *scorer) layout(seed uint64) *knownLayout {
	for i := range s.layouts {
		if known := &s.layouts[i]; known.seed == seed && known.cells != nil {
			return known
		}
	}
	t, known := s.site.task, &s.layouts[s.oldest]
	s.oldest = (s.oldest + 1) % len(s.layouts)
	s.random.Reset(seed)
	known.seed, known.cells = seed, t.layOut(known.cells, s.random, s.start)
	if t.chargers > 1 {
		if known.nearest == nil {
			known.nearest = make([]uint8, len(t.region))
		}
		s.routes.finder.Nearest(known.nearest, known.cells[:t.chargers])
	}
	return known
}

// Score implements [sim.Scorer].
func (s *scorer) Score(m *fsm.Machine, seed uint64, out *sim.Outcome) error {
	known := s.layout(seed)
	chargers, flames, agents := s.site.task.split(known.cells)
	s.site.chargers, s.site.nearest, s.site.burning = chargers, known.nearest, len(flames)
	s.site.flames = s.site.flames[:0]
	for _, at := range flames {
		s.site.flames = append(s.site.flames, flame{at: at})
	}

	b := &s.body
	b.runner.Load(m)
	b.start(agents[0])
	loops, timed := loopFinder{patience: 1}, m.Wait() > 0
	for s.site.burning > 0 && b.changes < s.changeLimit && b.ticks < s.tickLimit {
		if s.large && s.Halted() != nil {
			return s.Halted()
		}
		if at, step := b.at, b.step; b.tick() {
			if loops.closes(b) {
				s.repeat(b.plus(loops.then, -1))
			}
		} else {
			quiet := min(s.quietTicks(at, step), s.tickLimit-b.ticks)
			if timed && !b.exhausted() {
				quiet = b.runner.UntilTimer(quiet)
				b.runner.Skip(quiet)
			}
			b.pass(quiet)
		}
	}
	b.report(out, s.site.burning == 0, b.runner)
	return nil
}

// quietTicks counts the further ticks in which only a timer can fire, given that
// nothing did when the agent was at the cell and step where this tick began.
func (s *scorer) quietTicks(at cell, step int) int64 {
	b := &s.body
	if b.exhausted() || !b.urged || step+1 >= len(b.route.cells) {
		return s.tickLimit // a dead stop
	}
	event := len(b.route.cells) - 1
	for _, transition := range b.runner.Machine().States[b.runner.State()].Transitions {
		for _, test := range transition.Guard {
			if changesWithPlace(test) {
				event = step + 1 + b.firstChange(test, at, b.route.cells[step+1:event])
			}
		}
	}
	return max(0, ceilDiv(int64(b.route.costs[event]-b.walked), int64(b.stride)))
}

// firstChange returns the index of the first cell where a test answers otherwise
// than at the given one, or their number if there is none.
func (b *body) firstChange(test fsm.Test, at cell, cells []cell) int {
	switch t := b.site.task; {
	case test.Numeric():
	case test.Input == nearFlame && b.target == noFlame:
		return len(cells)
	case test.Input == nearFlame:
		return t.firstCrossing(b.site.flames[b.target].at, t.shootReach, at, cells)
	case b.site.nearest == nil:
		return t.firstCrossing(b.site.chargers[0], t.refillReach, at, cells)
	}
	answer := func(c cell) bool {
		if test.Numeric() {
			return b.sensorAt(test.Input, c) < test.Threshold
		}
		return b.conditionAt(test.Input, c)
	}
	before := answer(at)
	for i, c := range cells {
		if answer(c) != before {
			return i
		}
	}
	return len(cells)
}

// firstCrossing is firstChange for being within reach of one centre. From far
// off it skips the steps that cannot get there, as each moves by one row and one
// column at most.
func (t *task) firstCrossing(centre cell, r reach, at cell, cells []cell) int {
	centreX, centreY := t.graph.XY(centre)
	within := t.apart(at, centre) <= r.squared
	for i := 0; i < len(cells); {
		x, y := t.graph.XY(cells[i])
		x, y = x-centreX, y-centreY
		if (int64(x*x+y*y) <= r.squared) != within {
			return i
		}
		i += max(1, max(x, -x, y, -y)-r.cells)
	}
	return len(cells)
}

// repeat adds as many laps of a loop as end short of every limit.
func (s *scorer) repeat(lap tally) {
	b := &s.body
	laps := min((s.changeLimit-b.changes-1)/lap.changes, (s.tickLimit-b.ticks-1)/lap.ticks)
	if b.battery > 0 {
		laps = min(laps, (b.battery-b.energy-1)/max(1, lap.energy))
	}
	b.tally = b.plus(lap, max(0, laps))
}

// A situation is all that decides the future just after a transition.
type situation struct {
	fired           fsm.Edge
	at, goal        cell
	target, charges int
}

// A loopFinder notices a situation that comes again (Brent's method).
type loopFinder struct {
	marked           situation
	then             tally
	waited, patience int
	done             bool // less than a lap is left after the first find
}

// closes reports whether the body is back in the marked situation.
func (f *loopFinder) closes(b *body) bool {
	if f.done {
		return false
	}
	// Field by field, since building a situation to compare or copy is slower.
	fired, _ := b.runner.Last()
	m := &f.marked
	f.done = m.fired == fired && m.at == b.at && m.goal == b.goal && m.target == b.target && m.charges == b.charges && f.then.changes > 0
	f.waited++
	if !f.done && f.waited == f.patience {
		m.fired, m.at, m.goal, m.target, m.charges = fired, b.at, b.goal, b.target, b.charges
		f.then, f.waited, f.patience = b.tally, 0, 2*f.patience
	}
	return f.done
}
