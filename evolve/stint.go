package evolve

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A stint is one job in a round. It reads the search as the round began, and
// changes only what is its own, so the workers make no difference.
type stint[G, T any] struct {
	search  *Auto[G, T]
	problem Problem[G, T]
	ctx     context.Context
	player  Play[G, T]
	r       *rand.Rand

	due, limit float64 // episodes: what it should play, and what it may
	Accounts
	archive archive[G, T]
	varied  bool
	proven  *Tested[G, T]
	tried   average
	err     error // after which episodes are made up, and the round is thrown away
}

// busy also bounds the candidates, since those that are not played cost no episodes.
func (s *stint[G, T]) busy() bool {
	return s.Played < s.due && float64(s.Candidates) < candidatesAnEpisode*s.due && s.affords(1)
}

func (s *stint[G, T]) affords(episodes int) bool {
	return s.err == nil && s.Played+float64(episodes) <= s.limit
}

// lost stands for NaN, which is worst, in sums and in JSON.
const lost = -1e100

// playWhile notes an episode's pace, and breaks it off if hopeless says so. That may be nil.
func playWhile[G, T any](ctx context.Context, play Play[G, T], g G, layout int, hopeless func(pace []Standing) bool) (e Episode[T], broken bool, err error) {
	var pace []Standing
	e, err = play(ctx, g, layout, func(soFar Standing) bool {
		if len(pace) > 0 && soFar.Ticks <= pace[len(pace)-1].Ticks {
			pace = nil // it has started over
		}
		pace = append(pace, soFar)
		broken = hopeless != nil && hopeless(pace)
		return !broken
	})
	e.Layout, e.pace = layout, pace
	for _, standing := range append(slices.Clip(pace), e.Standing) {
		e.Reach += float64(bits.OnesCount64(standing.Marks.Events)) / float64(len(pace)+1)
	}
	if math.IsNaN(e.Fitness) || math.IsNaN(e.Goal) {
		e.Fitness, e.Goal, e.Solved = lost, lost, false
	}
	return e, broken, err
}

func (s *stint[G, T]) play(g G, layout int) (e Episode[T]) {
	if s.err == nil {
		e, _, s.err = playWhile(s.ctx, s.player, g, layout, nil)
	}
	s.Played++
	return e
}

func (s *stint[G, T]) freshLayout() int { return fewestLayouts + s.r.IntN(1<<30) }

// again plays a fresh layout, and keeps so many of the latest.
func (s *stint[G, T]) again(t *Tested[G, T], keep int) *Tested[G, T] {
	layout := len(t.Episodes) // all share the first few, which makes them fair to compare
	if layout >= min(keep, fewestLayouts) || slices.ContainsFunc(t.Episodes, func(e Episode[T]) bool { return e.Layout == layout }) {
		layout = s.freshLayout()
	}
	e := s.play(t.Genome, layout)
	s.varied = s.varied || e.Standing != t.Episodes[0].Standing || e.Print != t.Episodes[0].Print
	return t.adding(e, keep)
}

const all = math.MaxInt

func (s *stint[G, T]) tested(g G, shape Shape, spread float64, episodes []Episode[T]) *Tested[G, T] {
	return Tested[G, T]{Genome: g, Shape: shape, ID: s.r.Uint64(), Spread: spread}.having(episodes)
}

func (s *stint[G, T]) start() *Tested[G, T] { return s.begin(s.problem.Start(s.r)) }

// begin plays a candidate that has no race to run.
func (s *stint[G, T]) begin(g G) *Tested[G, T] {
	s.Candidates++
	t := s.tested(g, s.problem.Shape(g), 0, []Episode[T]{s.play(g, 0)})
	s.note(t)
	return t
}

// note enters a candidate in the accounts.
func (s *stint[G, T]) note(t *Tested[G, T]) {
	if t.Mean.Fitness > lost/1e9 {
		s.tried.add(t.worth(1))
	}
	s.archive.count(t.Marks)
	if s.search.FirstSolve > 0 || s.FirstSolve > 0 {
		return
	}
	for t.Solved && len(t.Episodes) < s.search.options.Layouts && s.affords(1) {
		t = s.again(t, all)
	}
	if t.Solved && len(t.Episodes) >= s.search.options.Layouts {
		s.FirstSolve = s.Candidates
	}
}

// offer puts a genome in the archive, if it is still the best of its niche after a few layouts.
func (s *stint[G, T]) offer(t *Tested[G, T]) {
	for {
		held := s.archive.find(nicheOf(t))
		switch {
		case held == nil:
			s.archive.Cells = append(s.archive.Cells, cell[G, T]{Niche: nicheOf(t), Elite: t.latest(mostForElite)})
		case len(t.Episodes) < min(len(held.Elite.Episodes), fewestLayouts) && t.seemsBetter(held.Elite) && s.affords(1):
			t = s.again(t, all)
			continue
		case t.displaces(held.Elite):
			held.Elite = t.latest(mostForElite)
		}
		return
	}
}

// tournament returns the best of some cells, drawn from about so large a share of them.
func (s *stint[G, T]) tournament(share float64, merit func(*cell[G, T]) float64) *cell[G, T] {
	cells := s.archive.Cells
	best := &cells[s.r.IntN(len(cells))]
	top := merit(best)
	for range s.r.IntN(2 + int(share*float64(len(cells)))) {
		if c := &cells[s.r.IntN(len(cells))]; merit(c) > top {
			best, top = c, merit(c)
		}
	}
	return best
}

// inform shows the problem some of the archive.
func (s *stint[G, T]) inform(r *rand.Rand) {
	examples := make([]*Tested[G, T], min(len(s.archive.Cells), 8+int(s.due/4)))
	for i := range examples {
		examples[i] = s.archive.Cells[r.IntN(len(s.archive.Cells))].Elite
	}
	s.problem = s.search.problem.Informed(examples, r)
}

func (s *stint[G, T]) mate(parent *Tested[G, T]) *Tested[G, T] {
	if c := s.search.Climbers[s.r.IntN(climbers)]; c.At != nil && s.r.Float64() < climberAsMate {
		return c.At
	} else if len(s.archive.Cells) == 0 {
		return parent
	}
	return s.tournament(mateGreed, func(c *cell[G, T]) float64 { return c.Elite.assured(archiveThrift) }).Elite
}

func (s *stint[G, T]) explore() {
	for s.busy() {
		if len(s.archive.Cells) == 0 || s.search.Round == 0 && s.Candidates < firstStarts || s.r.Float64() < freshStart {
			s.offer(s.start())
			continue
		}
		c := s.pick()
		c.Picks++
		if c.Picks > 2 && s.r.Float64() < recheck && (s.varied || s.search.Round < 2) {
			// An elite that is often picked must not owe that to luck.
			if checked := s.again(c.Elite, max(eliteLayouts, len(c.Elite.Episodes))); s.varied {
				c.Elite = checked
			}
		}
		parent := c.Elite.latest(exploringLayouts)
		if !s.affords(len(parent.Episodes) + 1) {
			parent = parent.latest(1)
		}
		if !s.affords(1) {
			return
		}
		if child, _ := s.race(parent, archiveThrift, 0, true); child != nil {
			s.offer(child)
		}
	}
}

// pick chooses an elite to build on: for what is rare in it, for its goal at its size, or for its worth.
func (s *stint[G, T]) pick() *cell[G, T] {
	switch lot := s.r.Float64(); {
	case s.r.Float64() < pickReach:
		return s.tournament(greed, func(c *cell[G, T]) float64 {
			reach, doubt := c.Elite.reach()
			return reach - doubt - float64(pickWear*float64(c.Picks))
		})
	case lot < pickRare || !slices.ContainsFunc(s.archive.Cells, func(c cell[G, T]) bool { return c.Elite.Mean.Goal != 0 }):
		return s.tournament(greed, s.archive.promise)
	case lot < pickRare+pickGoal:
		return s.tournament(greed, func(c *cell[G, T]) float64 {
			return c.Elite.Mean.Goal / float64(3+c.Elite.Shape.Parts)
		})
	}
	return s.tournament(greed, func(c *cell[G, T]) float64 {
		if c.Elite.Mean.Goal == 0 { // it costs little, but may lead nowhere
			return lost / (1 + s.archive.promise(c))
		}
		return c.Elite.assured(archiveThrift)
	})
}
