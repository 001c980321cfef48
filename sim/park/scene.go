package park

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/dialect"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

type scene struct {
	task *task
	*site
	ctx           context.Context
	err           error     // a script's, or the context's; it ends the episode
	settings      []float64 // replaced and never edited
	layout        uint64
	now           int
	agents        []agent
	people, birds int // admitted so far
	uses          []use
	scratch       scratch
}

// scratch is what a scene can make again from its state, and a snapshot leaves out.
type scratch struct {
	crowd   *crowd
	finder  terrain.Finder
	byX     []id // the people, from west to east
	waiting []id
	pilot   pilot
	caller  *dialect.Caller
	me      me
	fetched int // only keeps those loads from being compiled away
}

func (s *scene) agent(which id) *agent { return &s.agents[which-1] }

// Tick implements [sim.Scene]. The agents' cycles are spread over the ticks.
func (s *scene) Tick() {
	if s.err == nil && s.now%second == 0 {
		s.err = s.ctx.Err()
	}
	if s.err != nil {
		return
	}
	s.renewLimit()
	s.now++
	for first := (s.now - 1) % cycleTicks; first < len(s.agents); first += batch * cycleTicks {
		end := min(first+batch*cycleTicks, len(s.agents))
		for i := first; i < end; i += cycleTicks {
			s.scratch.fetched += s.agents[i].fetch()
		}
		for i := first; i < end; i += cycleTicks {
			if a := &s.agents[i]; !a.gone {
				s.cycle(a)
			}
		}
	}
	s.move()
	s.turnRides()
	s.countOverlaps()
	s.followPlots()
}

// batch is how many minds are fetched at once.
const batch = 6

// fetch reads across a mind. In a big crowd that is out of the cache, and these
// loads wait for it together where the cycle's would wait in turn.
func (m *mind) fetch() int {
	sum := m.glances + m.lookedTo + m.company.count + m.attractions.count + m.cycles + m.aim.Reach + m.places.Fetch() + m.faces.Fetch()
	active := max(m.intent.Active, 0)
	return sum + m.intent.Goals()[active].Chosen + int(m.errands[active].target) + m.errands[active].retry
}

func (s *scene) cycle(a *agent) {
	s.sense(a)
	s.learn(a)
	s.feel(a)
	s.intend(a)
	s.act(a)
}

// Over implements [sim.Scene].
func (s *scene) Over() bool { return s.now >= s.task.ticks || s.err != nil }

// A tally is what an agent's stay has come to.
type tally struct {
	wellbeing         float64 // summed over the cycles
	cycles            int
	achieved, givenUp int
	kinds             uint32 // a bit for each goal achieved
	talking, playing  float64
	flips, overlaps   int
	counts            [maxNewGoals]int32 // how often each of a script's new goals was achieved

	failures [3]failure // the latest goals in a row that were not achieved
}

func (t *tally) add(other *tally) {
	t.wellbeing, t.cycles = t.wellbeing+other.wellbeing, t.cycles+other.cycles
	t.achieved, t.givenUp, t.kinds = t.achieved+other.achieved, t.givenUp+other.givenUp, t.kinds|other.kinds
	t.talking, t.playing = t.talking+other.talking, t.playing+other.playing
	t.flips, t.overlaps = t.flips+other.flips, t.overlaps+other.overlaps
	for i, count := range other.counts {
		t.counts[i] += count
	}
}

func (s *scene) report(t *tally, out *sim.Outcome, runner *fsm.Runner, longestStall int) {
	wellbeing := t.wellbeing / float64(max(1, t.cycles))
	out.Set(s.solved(wellbeing), runner, wellbeing, float64(t.achieved), float64(t.givenUp), float64(bits.OnesCount32(t.kinds)),
		t.talking, t.playing, float64(t.flips), float64(t.overlaps), float64(longestStall)/second)
	for _, count := range t.counts[:len(s.task.newGoals)] {
		out.Measures = append(out.Measures, float64(count))
	}
	out.Err = s.err
}

// Outcome implements [sim.Scene]. A transition has fired if it has for anyone.
func (s *scene) Outcome(out *sim.Outcome) {
	var sum tally
	var first *fsm.Runner
	longestStall := 0
	for i := range s.agents {
		a := &s.agents[i]
		sum.add(&a.tally)
		first, longestStall = cmp.Or(first, a.runner), max(longestStall, a.longestStall)
	}
	s.report(&sum, out, first, longestStall)
	for i := range s.agents {
		if runner := s.agents[i].runner; runner != nil && runner.Machine() == first.Machine() {
			for _, edge := range runner.Fired() {
				if !slices.Contains(out.Fired, edge) {
					out.Fired = append(out.Fired, edge)
				}
			}
		}
	}
}

var _ sim.Snapshotter = (*scene)(nil)

// Snapshot implements [sim.Snapshotter].
func (s *scene) Snapshot() sim.Scene { return s.clone() }

func (s *scene) clone() *scene {
	c := *s
	c.agents, c.uses, c.scratch = slices.Clone(s.agents), slices.Clone(s.uses), scratch{}
	for i := range c.agents {
		c.agents[i] = c.agents[i].clone()
	}
	return &c
}
