package nav_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/maptest"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim/nav"
)

// patchwork returns a grid of a few boxes, where equal routes abound.
func patchwork(r *rand.Rand) *mapfmt.Grid {
	g := mapfmt.NewGrid(1+r.IntN(40), 1+r.IntN(40))
	g.Penalty = slices.Repeat([]uint8{[]uint8{0, 0, 50}[r.IntN(3)]}, len(g.Penalty))
	for range 1 + r.IntN(12) {
		left, bottom, penalty := r.IntN(g.Width), r.IntN(g.Height), []uint8{50, 75, 99, mapfmt.Wall, mapfmt.Wall}[r.IntN(5)]
		right, top := min(g.Width, left+1+r.IntN(12)), min(g.Height, bottom+1+r.IntN(12))
		for y := bottom; y < top; y++ {
			for x := left; x < right; x++ {
				g.Penalty[g.Cell(x, y)] = penalty
			}
		}
	}
	return g
}

func house() *mapfmt.Grid {
	data, _ := library.Map("house")
	return must.Get(mapfmt.Decode("house", data, mapfmt.Options{})).Map.Grid()
}

func compareWithSearch(t *testing.T, graph *nav.Graph, r *rand.Rand, queries int) {
	searching, charting, cells := graph.NewFinder(), graph.NewChartingFinder(), len(graph.Grid().Penalty)
	var from mapfmt.Cell
	for i := range queries {
		if i%25 == 0 { // a cell gets its chart only after a few routes
			from = mapfmt.Cell(r.IntN(cells))
		}
		to, before := mapfmt.Cell(r.IntN(cells)), []mapfmt.Cell{-1}
		if got, want := charting.AppendRoute(before, from, to), searching.AppendRoute(before, from, to); !slices.Equal(got, want) {
			t.Errorf("%+v\ncharted  %v\nsearched %v", graph.Grid(), got, want)
			return
		}
	}
}

func TestChartedRoutesAreTheSearchedOnes(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for i := 0; i < 150 && !t.Failed(); i++ {
		compareWithSearch(t, nav.New(patchwork(r)), r, 200)
		compareWithSearch(t, nav.New(maptest.Grid(r, 24, true)), r, 50)
	}
}

func TestFindersShareCharts(t *testing.T) {
	graph := nav.New(house())
	var group sync.WaitGroup
	for seed := range uint64(3) {
		group.Go(func() { compareWithSearch(t, graph, rand.New(rand.NewPCG(seed, 4)), 3000) })
	}
	group.Wait()
}

func TestXYIsTheGrids(t *testing.T) {
	for _, width := range []int{1, 2, 3, 50, 512, mapfmt.MaxCells - 1} {
		grid := mapfmt.NewGrid(width, 7)
		graph := nav.New(grid)
		for c := range mapfmt.Cell(len(grid.Penalty)) {
			if x, y := graph.XY(c); x != int(c)%width || y != int(c)/width {
				t.Fatalf("cell %d of rows of %d is at %d, %d", c, width, x, y)
			}
		}
	}
}

func BenchmarkRouteInTheHouse(b *testing.B) {
	for name, newFinder := range map[string]func(*nav.Graph) *nav.Finder{"searched": (*nav.Graph).NewFinder, "charted": (*nav.Graph).NewChartingFinder} {
		b.Run(name, func(b *testing.B) {
			r, grid := rand.New(rand.NewPCG(1, 1)), house()
			finder := newFinder(nav.New(grid))
			var route []mapfmt.Cell
			for b.Loop() {
				route = finder.AppendRoute(route[:0], freeCell(r, grid), freeCell(r, grid))
			}
		})
	}
}
