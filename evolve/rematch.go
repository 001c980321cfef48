package evolve

import (
	"cmp"
	"context"
	"slices"
)

// Rematch tells the search that episodes now go otherwise, as when a rival has learnt.
// It keeps its climbers and the best of its archive, and plays them anew. In the next step
// the challengers race the climbers.
func (a *Auto[G, T]) Rematch(ctx context.Context, challengers []G) error {
	a.restored, a.challengers = false, challengers
	cells := a.Archive.Cells
	keep := min(len(cells), rematchCells, 1+a.options.Population*a.options.Layouts/rematchThrift)
	slices.SortStableFunc(cells, func(x, y cell[G, T]) int { return surer(archiveThrift, x.Elite, y.Elite) })
	slices.SortStableFunc(cells[keep/2:], func(x, y cell[G, T]) int { return cmp.Compare(a.Archive.promise(&y), a.Archive.promise(&x)) })

	var records []*Tested[G, T]
	for _, c := range cells[:keep] {
		records = append(records, c.Elite.latest(rematchLayouts))
	}
	for _, summit := range a.Summits {
		records = append(records, summit.latest(rematchLayouts))
	}
	elites := len(records)
	for _, c := range a.Climbers {
		if c.At != nil {
			records = append(records, c.At)
		}
	}
	err := a.problem.Each(len(records), func(job int, play Play[G, T]) (err error) {
		episodes := slices.Clone(records[job].Episodes)
		for i := 0; i < len(episodes) && err == nil; i++ {
			episodes[i], _, err = playWhile(ctx, play, records[job].Genome, episodes[i].Layout, nil)
		}
		records[job] = records[job].having(episodes)
		return err
	})
	if err != nil {
		return err
	}

	// Each layout now draws a rival, so layouts differ even in a world with no luck.
	a.Archive.Cells, a.Summits, a.Proven, a.Varied = nil, nil, nil, true
	clear(a.Archive.Tried)
	for i, t := range records {
		a.Played += float64(len(t.Episodes))
		if held := a.Archive.find(nicheOf(t)); i < elites && held == nil {
			a.Archive.Cells = append(a.Archive.Cells, cell[G, T]{Niche: nicheOf(t), Elite: t})
		} else if i < elites && t.displaces(held.Elite) {
			held.Elite = t
		}
	}
	records = records[elites:]
	for i := range a.Climbers {
		if c := &a.Climbers[i]; c.At != nil {
			c.At, c.Peak, c.Streak, records = records[0], records[0], 0, records[1:]
		}
	}
	return nil
}

// meetChallengers takes one that does better than the climber, as it would a child.
func (s *stint[G, T]) meetChallengers(c *climber[G, T], thrift float64) {
	for _, g := range s.search.challengers {
		shape := s.problem.Shape(g)
		if shape.Key == s.problem.Shape(c.At.Genome).Key || !s.affords(len(c.At.Episodes)+1) {
			continue
		}
		if rival, finished := s.raceWith(g, shape, c.At, thrift, 0, false); rival != nil && finished {
			s.offer(s.judge(c, rival, thrift, 0))
		}
	}
}
