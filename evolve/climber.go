package evolve

import (
	"math"
	"math/bits"
	"slices"
)

// A climber improves one genome.
type climber[G, T any] struct {
	At     *Tested[G, T] `json:"at"`     // nil before a climb
	Peak   *Tested[G, T] `json:"peak"`   // which is At, where layouts vary
	Age    int           `json:"age"`    // in children tried
	Alone  bool          `json:"alone"`  // it began afresh, and takes over only what is better than all so far
	Streak int           `json:"streak"` // of fresh layouts that At has solved
	Stale  int           `json:"stale"`
}

func climbFrom[G, T any](t *Tested[G, T]) climber[G, T] { return climber[G, T]{At: t, Peak: t} }

func (s *stint[G, T]) climb(c *climber[G, T], thrift float64) {
	if !s.busy() {
		return
	}
	if c.At == nil {
		*c = climbFrom(s.restart())
		c.Alone = true
	}
	if !s.varied && s.affords(1) {
		s.again(c.At, 1) // to see whether they do
	}
	s.meetChallengers(c, thrift)
	spent, challenged := 0.0, map[uint64]bool{}
	for s.busy() {
		depth := s.search.depth()
		if c.Alone && s.proven != nil && s.proven.steady() {
			depth = fewestLayouts // luck plays no part in a solution, and a better one will be proved
		} else if c.Alone { // a new climb has large gains to make first
			depth = min(depth, fewestLayouts+c.Age/childrenALayout)
		}
		switch n := len(c.At.Episodes); {
		case s.worthProving(c.At) && (c.Streak >= s.search.proof() || !s.varied && s.search.Round > 1):
			s.proven, c.Streak = c.At, 0
		case s.varied && n >= min(depth, fewestLayouts) && s.worthProving(c.At):
			s.prove(c)
		case n > depth:
			c.At = c.At.latest(depth)
			c.Peak = c.At
		case s.varied && (n < depth || s.r.Float64() < renewal):
			// Its scores were good enough to be chosen, so they flatter it until they are replaced.
			s.replay(c, depth)
		case !s.affords(n + 1):
			if !s.affords(2) || s.Played > 0 {
				return
			}
			c.At = c.At.latest(int(s.limit) - 1)
		case s.varied && !c.Alone && spent < challenging*s.due:
			before := s.Played
			if !s.challenge(c, thrift, challenged) {
				spent = s.due
			}
			spent += s.Played - before
		default:
			s.step(c, thrift)
		}
	}
}

// restart begins from nothing, or from a few blind steps away from a settled solution.
func (s *stint[G, T]) restart() *Tested[G, T] {
	if !s.search.settled() || s.r.Float64() >= nearRestart {
		return s.start()
	}
	t := s.search.Proven
	for steps := 2 + s.r.IntN(4); steps > 0 && s.affords(1); steps-- {
		t = s.begin(s.problem.Near(t, t, true, s.r))
	}
	return t
}

// worthProving reports whether a genome may be the first true solution, or a better one
// whose scores all agree, and so give no hint of a rare failure.
func (s *stint[G, T]) worthProving(t *Tested[G, T]) bool {
	return t.Solved && (s.proven == nil || t.steady() && t.ID != s.proven.ID && t.worth(1) > s.proven.worth(1)+1e-9)
}

// prove keeps a fresh layout only if it fails, so that those which failed before stay as tests.
func (s *stint[G, T]) prove(c *climber[G, T]) {
	c.Streak++
	if tried := s.again(c.At, all); !tried.Solved {
		c.At, c.Peak, c.Streak = tried, tried, 0
		s.archive.update(tried)
	}
}

func (s *stint[G, T]) replay(c *climber[G, T], keep int) {
	c.At = s.again(c.At, keep)
	c.Peak = c.At
	s.archive.update(c.At)
}

// challenge races the elite that seems best as if it were a child, if it seems better than the climber.
// It was chosen among many for its scores, so only other layouts can tell.
func (s *stint[G, T]) challenge(c *climber[G, T], thrift float64, challenged map[uint64]bool) bool {
	var best *cell[G, T]
	top := c.At.assured(thrift)
	for i := range s.archive.Cells {
		if held := &s.archive.Cells[i]; held.Elite.ID != c.At.ID && !challenged[held.Elite.ID] && held.Elite.assured(thrift) > top {
			best, top = held, held.Elite.assured(thrift)
		}
	}
	if best == nil {
		return false
	}
	elite := best.Elite
	challenged[elite.ID] = true
	rival, finished := s.raceWith(elite.Genome, elite.Shape, c.At, thrift, 0, false)
	if rival == nil {
		return true
	}
	if finished {
		rival = s.judge(c, rival, thrift, 0)
	}
	if rival.Shape.Parts == elite.Shape.Parts {
		for _, e := range rival.Episodes {
			if !slices.ContainsFunc(elite.Episodes, func(own Episode[T]) bool { return own.Layout == e.Layout }) {
				elite = elite.adding(e, max(eliteLayouts, len(elite.Episodes)))
			}
		}
		best.Elite = elite
	}
	return true
}

// step tries one child, and takes it if it is no worse.
func (s *stint[G, T]) step(c *climber[G, T], thrift float64) {
	c.Streak = 0
	c.Age++
	c.Stale++
	loss := 0.0
	if !s.varied && !c.At.Solved {
		// Without luck to do so, this gets it over low ridges. Counting coin flips
		// gives a long tail without a logarithm, whose last bit differs between platforms.
		loss = float64(slack*math.Abs(c.Peak.worth(1))) * (float64(bits.TrailingZeros64(s.r.Uint64())) + s.r.Float64())
	}
	child, finished := s.race(c.At, thrift, loss, false)
	if child == nil {
		return
	}
	if finished {
		child = s.judge(c, child, thrift, loss)
	}
	s.offer(child)
}

// judge puts a child that has finished its race in the climber's place, or not. It
// returns the child, which may have played more.
func (s *stint[G, T]) judge(c *climber[G, T], child *Tested[G, T], thrift, loss float64) *Tested[G, T] {
	gain, luck := gainOver(c.At, child, thrift)
	if gain < float64(margin*luck)-loss || gain == 0 && loss == 0 && child.Shape.Clutter > c.At.Shape.Clutter {
		return child
	}
	// What a smaller child has lost may matter only now and then.
	if s.varied && (gain < beyondDoubt*luck || child.Shape.Parts < c.At.Shape.Parts) {
		var confirmed bool
		child, confirmed = s.confirm(c, child, thrift)
		if !confirmed {
			return child
		}
	}
	if s.varied && (child.Mean.worth(thrift) > c.At.Mean.worth(thrift)+float64(realGain*child.Spread) || child.steady() && gain > 0) ||
		!s.varied && (child.Mean.Fitness > c.Peak.Mean.Fitness || child.Solved && fitter(child, c.Peak) < 0) {
		c.Stale = 0
	}
	c.At = child
	if s.varied || fitter(child, c.Peak) < 0 {
		c.Peak = child
	}
	return child
}

// gainOver returns how much better the child did on the same layouts, and how much luck alone would give.
func gainOver[G, T any](parent, child *Tested[G, T], thrift float64) (gain, luck float64) {
	n := float64(len(child.Episodes))
	for i := range child.Episodes {
		gain += child.Episodes[i].worth(thrift) - parent.Episodes[i].worth(thrift)
	}
	for i := range child.Episodes {
		luck += square(child.Episodes[i].worth(thrift) - parent.Episodes[i].worth(thrift) - gain/n)
	}
	return gain/n + (child.Shape.worth(thrift) - parent.Shape.worth(thrift)), math.Sqrt(luck) / n
}

// confirm has a child and its parent play fresh layouts. Of the many children that
// are tried, some finish their race by luck.
func (s *stint[G, T]) confirm(c *climber[G, T], child *Tested[G, T], thrift float64) (_ *Tested[G, T], confirmed bool) {
	n, lead := len(child.Episodes), 0.0
	for range int(math.Ceil(confirming * float64(n))) {
		if !s.affords(2) {
			break
		}
		child = s.again(child, n)
		ours := child.Episodes[n-1]
		theirs, foreseen := ours, false
		theirs.Trace, foreseen = s.problem.Foresee(child.Genome, ours.Trace, c.At.Genome)
		if !foreseen {
			theirs = s.play(c.At.Genome, ours.Layout)
		}
		c.At = c.At.adding(theirs, n)
		lead += ours.worth(thrift) + child.Shape.worth(thrift) - theirs.worth(thrift) - c.At.Shape.worth(thrift)
		if math.Abs(lead) > decisive*c.At.Spread {
			break
		}
	}
	c.Peak = c.At
	return child, lead >= 0
}

// reseat ends the climbs that have stalled, and moves a climber to what is clearly better.
func (a *Auto[G, T]) reseat() {
	for i := range a.Climbers {
		c := &a.Climbers[i]
		if c.At != nil && a.stalled(i) {
			a.Summits = append(a.Summits, c.Peak)
			slices.SortStableFunc(a.Summits, a.order)
			a.Summits = a.Summits[:min(len(a.Summits), mostSummits)]
			*c = climber[G, T]{}
		}
		if better := a.betterStart(i); better != nil && c.Streak == 0 {
			old := *c
			*c = climbFrom(better)
			if old.At != nil && a.Varied && better.assured(a.thrift(i)) < old.At.worth(a.thrift(i))+float64(realGain*better.Spread) {
				c.Age, c.Stale = old.Age, old.Stale // it is the same climb, for all that luck can tell
			}
		}
	}
}

// stalled is soon so for a solution that only gets cheaper. Where there is no luck it is also soon
// so for one of the climbers, since some problems are solved quickly or never, and others slowly.
func (a *Auto[G, T]) stalled(climber int) bool {
	c, waits := a.Climbers[climber], float64(patience)
	if c.At.Solved && (c.At.steady() || !a.Varied) || climber == 0 && !a.Varied {
		waits = impatience
	}
	allowed := float64(waits * float64(a.problem.Breadth(c.At)))
	if !c.Alone || !a.settled() {
		allowed += float64(perseverance * float64(c.Age-c.Stale)) // a climb that went on gaining for long gets that time again
	}
	return float64(c.Stale) > allowed
}

// betterStart returns nil if the climber should stay where it is.
func (a *Auto[G, T]) betterStart(climber int) (best *Tested[G, T]) {
	own, other, thrift := a.Climbers[climber], a.Climbers[(climber+1)%climbers], a.thrift(climber)
	if a.Archive.kinds() < fewKinds && (own.At == nil || !a.Varied) {
		return nil // little is explored, so it is better that the climbs start afresh and stay apart
	}
	bar := math.Inf(-1)
	if own.At != nil {
		bar = own.Peak.worth(thrift)
	}
	if len(a.Summits) > 0 && (own.At == nil || own.Alone) {
		bar = max(bar, a.Summits[0].worth(thrift))
		if other.At != nil {
			bar = max(bar, other.Peak.worth(thrift))
		}
	}
	// The two keep apart, until one has long been behind.
	apart := other.At != nil && float64(own.Age)*a.age() < independence
	if own.At != nil && a.Varied && !own.Alone {
		bar += float64(leap * own.At.Spread)
	}
	consider := func(t *Tested[G, T]) {
		if t.assured(thrift) > bar {
			best, bar = t, t.assured(thrift)
		}
	}
	for _, c := range a.Archive.Cells {
		if len(c.Elite.Episodes) >= min(a.depth(), eliteLayouts)/2 && !(apart && c.Niche == nicheOf(other.At)) {
			consider(c.Elite)
		}
	}
	if other.At != nil && !apart {
		consider(other.At)
	}
	return best
}
