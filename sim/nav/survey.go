package nav

import (
	"math/bits"

	"github.com/mooreland/mooreland/mapfmt"
)

// A surveyor makes charts, by Dijkstra's search with buckets for a queue. No step
// is cheaper than a bucket is wide, so the order within one does not matter.
type surveyor struct {
	graph   *Graph
	plots   []plot             // by cell
	buckets [256][]mapfmt.Cell // a ring, longer than the dearest step is in units
}

type plot struct {
	entry [2]Cost // straight and diagonal
	cost  Cost
	ways  uint8
}

const unreached = Cost(1) << 62

func newSurveyor(g *Graph) *surveyor {
	s := &surveyor{graph: g, plots: make([]plot, len(g.moves))}
	for cell, penalty := range g.grid.Penalty {
		s.plots[cell].entry = g.step[penalty]
	}
	return s
}

func (s *surveyor) survey(from mapfmt.Cell) chart {
	plots := s.plots
	for i := range plots {
		plots[i].cost, plots[i].ways = unreached, 0
	}
	plots[from].cost, s.buckets[0] = 0, append(s.buckets[0], from)
	for units, waiting := Cost(0), 1; waiting > 0; units++ {
		bucket := &s.buckets[uint8(units)]
		for _, cell := range *bucket {
			if plots[cell].cost/Unit == units { // or else it has since been reached more cheaply
				waiting += s.spread(cell)
			}
		}
		waiting -= len(*bucket)
		*bucket = (*bucket)[:0]
	}
	ways := make(chart, len(plots))
	for i := range plots {
		ways[i] = plots[i].ways
	}
	return ways
}

// spread offers a cell's neighbours the way through it, and counts those that it queues.
func (s *surveyor) spread(cell mapfmt.Cell) (queued int) {
	plots, offset, moves := s.plots, &s.graph.offset, s.graph.moves[cell]
	cost := plots[cell].cost
	if moves == everyMove { // sifted at once, as in [Finder.expand]
		worthTrying := func(d int) uint8 {
			p := &plots[cell+offset[d]]
			return less(cost+p.entry[d>>2], p.cost+1) << d
		}
		moves = worthTrying(0) | worthTrying(1) | worthTrying(2) | worthTrying(3) | worthTrying(4) | worthTrying(5) | worthTrying(6) | worthTrying(7)
	}
	for ; moves != 0; moves &= moves - 1 {
		d := bits.TrailingZeros8(moves) & 7
		next := cell + offset[d]
		p := &plots[next]
		switch total := cost + p.entry[d>>2]; {
		case total == p.cost:
			p.ways |= 1 << d
		case total < p.cost:
			if total/Unit != p.cost/Unit {
				bucket := &s.buckets[uint8(total/Unit)]
				*bucket = append(*bucket, next)
				queued++
			}
			p.cost, p.ways = total, 1<<d
		}
	}
	return queued
}
