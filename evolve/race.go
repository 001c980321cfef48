package evolve

import (
	"math"
)

// race makes a child, and plays it on its parent's layouts until it is behind. A
// child that finishes has them in the parent's order. There is none if it was tried
// lately, or if nothing is to be learnt from it.
func (s *stint[G, T]) race(parent *Tested[G, T], thrift, handicap float64, exploring bool) (child *Tested[G, T], finished bool) {
	problem := s.problem
	g := problem.Near(parent, s.mate(parent), exploring, s.r)
	shape := problem.Shape(g)
	s.Candidates++
	if s.varied && s.archive.try(shape.Key) && s.r.Float64() < shunRepeats {
		return nil, false
	}
	return s.raceWith(g, shape, parent, thrift, handicap, exploring)
}

// raceWith is the race for any genome.
func (s *stint[G, T]) raceWith(g G, shape Shape, parent *Tested[G, T], thrift, handicap float64, exploring bool) (child *Tested[G, T], finished bool) {
	problem := s.problem
	// A child must keep a little ahead, so that one which is no better drops out
	// soon. With more layouts, the race looks for smaller gains.
	n := len(parent.Episodes)
	fineness := math.Sqrt(max(1, float64(n)/usualLayouts))
	pace, lead := float64(keepAhead*parent.Spread)/fineness, float64(headStart*parent.Spread*fineness)
	burden := min(0, shape.worth(thrift)-parent.Shape.worth(thrift)) + handicap

	episodes, first, played, differed := make([]Episode[T], 0, min(n, 4)), s.r.IntN(n), 0, false
	for k := range n {
		rival := &parent.Episodes[(first+k)%n]
		e, foreseen := *rival, false
		e.Trace, foreseen = problem.Foresee(parent.Genome, rival.Trace, g)
		if !foreseen {
			var broken bool
			e, broken = s.playAgainst(g, rival, parent.Spread, thrift, exploring)
			if broken {
				return s.salvage(s.tested(g, shape, parent.Spread, append(episodes, e))), false
			}
			played, lead = played+1, lead+burden
			if e.Standing != rival.Standing {
				lead, differed = lead+e.worth(thrift)-rival.worth(thrift)-pace, true
			}
		}
		episodes = append(episodes, e)
		// Where nothing can be foreseen, a child that changes nothing would be the dearest of all.
		pointless := !differed && (played >= alikeLayouts || played*e.Ticks >= alikeTicks) && shape.Parts >= parent.Shape.Parts && shape.Clutter >= parent.Shape.Clutter
		if (lead < 0 || pointless) && k+1 < n {
			child = s.tested(g, shape, parent.Spread, episodes)
			s.note(child)
			return child, false
		}
	}
	g, episodes = problem.Trim(g, append(episodes[n-first:], episodes[:n-first]...))
	child = s.tested(g, problem.Shape(g), parent.Spread, episodes)
	if played > 0 {
		s.note(child)
	} else {
		child.Spread = parent.Spread
	}
	return child, true
}

// playAgainst plays the layout of a rival's episode, and may break off if the genome is stuck or far behind.
func (s *stint[G, T]) playAgainst(g G, rival *Episode[T], spread, thrift float64, exploring bool) (e Episode[T], broken bool) {
	if s.err != nil || len(rival.pace) == 0 || s.r.Float64() >= breakOff {
		return s.play(g, rival.Layout), false
	}
	e, broken, s.err = playWhile(s.ctx, s.player, g, rival.Layout, func(pace []Standing) bool {
		k := len(pace) - 1
		if k >= len(rival.pace) {
			return false
		}
		ours, theirs := pace[k], rival.pace[k]
		if k >= 2 && pace[k-2].Goal >= ours.Goal && pace[k-2].Marks == ours.Marks && ours.Fitness <= theirs.Fitness+spread {
			// It has been idle for half of its time. That is no fault if the rival was too, and gained later.
			waited := theirs.Goal <= rival.pace[k-2].Goal && theirs.Goal < rival.Goal
			if !waited && (exploring || ours.Goal < theirs.Goal) {
				return true
			}
		}
		if exploring && ours.Marks.with(rival.Marks) != rival.Marks {
			return false
		}
		usual := math.Sqrt(float64(ours.Ticks)/float64(rival.Ticks)) * (spread + float64(0.1*math.Abs(rival.Goal)))
		return ours.Goal < theirs.Goal && theirs.worth(thrift)-ours.worth(thrift) > farBehind*usual
	})
	if broken {
		s.Played += float64(e.Ticks) / float64(rival.Ticks)
	} else {
		s.Played++
	}
	return e, broken
}

// salvage plays a broken episode to its end if the archive may want the genome, and else gives nil.
func (s *stint[G, T]) salvage(t *Tested[G, T]) *Tested[G, T] {
	s.archive.count(t.Marks)
	if held := s.archive.find(nicheOf(t)); held != nil && !t.seemsBetter(held.Elite) || !s.affords(1) {
		return nil
	}
	last := len(t.Episodes) - 1
	return t.having(append(t.Episodes[:last], s.play(t.Genome, t.Episodes[last].Layout)))
}
