package nav

import (
	"sync/atomic"

	"github.com/mooreland/mooreland/mapfmt"
)

// maxCharted is the most cells that get an atlas, which may grow to their square in bytes.
const maxCharted = 64 * 64

// A chart holds every cheapest route from one cell. By cell, it has a bit for
// each direction in which such a route enters.
type chart []uint8

// An atlas holds the charts of a graph, by their first cell.
type atlas []struct {
	chart atomic.Pointer[chart]
	asked atomic.Int32 // while there is none
}

// worthAChart is the routes from one cell at which it gets a chart. That costs
// about as many searches, so a short job is better off without.
const worthAChart = 5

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
		f.reader = &chartReader{graph: g, marks: make([]uint64, len(g.moves))}
	}
	return f
}

// chartFrom returns the chart of a cell, or nil if there is none yet.
func (r *chartReader) chartFrom(from mapfmt.Cell) chart {
	page := &r.graph.atlas[from]
	if known := page.chart.Load(); known != nil {
		return *known
	}
	if page.asked.Add(1) != worthAChart {
		return nil
	}
	if r.surveyor == nil {
		r.surveyor = newSurveyor(r.graph)
	}
	made := r.surveyor.survey(from)
	page.chart.Store(&made)
	return made
}
