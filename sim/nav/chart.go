package nav

import (
	"math/bits"
	"sync/atomic"

	"github.com/mooreland/mooreland/mapfmt"
)

// maxCharted is the most cells that get an atlas, which may grow to their square in bytes.
const maxCharted = 64 * 64

// A chart holds every cheapest route from one cell. By cell, it has a bit for
// each direction in which such a route enters.
type chart []uint8

// An atlas holds the charts of a graph by their first cell, each made when it is first needed.
type atlas []atomic.Pointer[chart]

// NewChartingFinder returns a finder for thousands of searches. Its routes are
// the same, but on a grid of up to 4,096 cells with slow ground it reads most of
// them from charts that the graph keeps, which take up to 16 MiB.
func (g *Graph) NewChartingFinder() *Finder {
	g.lending.Lock()
	defer g.lending.Unlock()
	if g.atlas == nil && !g.uniform && len(g.moves) <= maxCharted {
		g.atlas = make(atlas, len(g.moves))
	}
	f := g.NewFinder()
	if g.atlas != nil {
		f.reader = &chartReader{graph: g, costs: make([]Cost, len(g.moves)), marks: make([]uint64, len(g.moves))}
	}
	return f
}

// chartFrom returns the chart of a cell. Goroutines that race to make one make the same.
func (r *chartReader) chartFrom(from mapfmt.Cell) chart {
	kept := &r.graph.atlas[from]
	if known := kept.Load(); known != nil {
		return *known
	}
	made := r.survey(from)
	kept.Store(&made)
	return made
}

// survey is Dijkstra's search with buckets for a queue. No step is cheaper than
// a bucket is wide, so the order within one does not matter.
func (r *chartReader) survey(from mapfmt.Cell) chart {
	const unreached = Cost(1) << 62
	g, costs := r.graph, r.costs
	ways, penalties := make(chart, len(costs)), g.grid.Penalty
	for i := range costs {
		costs[i] = unreached
	}
	costs[from], r.buckets[0] = 0, append(r.buckets[0], from)
	for units, waiting := Cost(0), 1; waiting > 0; units++ {
		bucket := &r.buckets[uint8(units)]
		for _, cell := range *bucket {
			cost := costs[cell]
			if cost/Unit != units {
				continue // it has since been reached more cheaply
			}
			var cheaper uint8
			for moves := g.moves[cell]; moves != 0; moves &= moves - 1 {
				d := bits.TrailingZeros8(moves) & 7
				next := cell + g.offset[d]
				total, known := cost+g.step[penalties[next]][d>>2], costs[next]
				cheaper |= less(total, known) << d
				ways[next] |= less(total, known+1) << d
			}
			for ; cheaper != 0; cheaper &= cheaper - 1 {
				d := bits.TrailingZeros8(cheaper) & 7
				next := cell + g.offset[d]
				total := cost + g.step[penalties[next]][d>>2]
				if total/Unit != costs[next]/Unit {
					later := &r.buckets[uint8(total/Unit)]
					*later = append(*later, next)
					waiting++
				}
				costs[next], ways[next] = total, 1<<d
			}
		}
		waiting -= len(*bucket)
		*bucket = (*bucket)[:0]
	}
	return ways
}

// less is 1 if a < b and otherwise 0, without a branch to mispredict.
func less(a, b Cost) uint8 { return uint8(uint64(a-b) >> 63) }
