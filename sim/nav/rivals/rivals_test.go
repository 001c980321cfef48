// Package rivals times our route finder against two other Go libraries. It is a
// module of its own, so that they are no dependency of the product.
package rivals

import (
	"image"
	"iter"
	"math"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	beefsack "github.com/beefsack/go-astar"
	fzipp "github.com/fzipp/astar"

	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/scen"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim/nav"
)

// A tile is a cell for both rivals, with its neighbours worked out beforehand
// and the same octile estimate that ours has.
type tile struct {
	at         image.Point
	neighbours []*tile
	pathers    []beefsack.Pather
}

func octile(a, b *tile) float64 {
	x, y := math.Abs(float64(a.at.X-b.at.X)), math.Abs(float64(a.at.Y-b.at.Y))
	return max(x, y) + (math.Sqrt2-1)*min(x, y)
}

func (t *tile) PathNeighbors() []beefsack.Pather             { return t.pathers }
func (t *tile) PathNeighborCost(to beefsack.Pather) float64  { return octile(t, to.(*tile)) }
func (t *tile) PathEstimatedCost(to beefsack.Pather) float64 { return octile(t, to.(*tile)) }

type tiles []tile

func (tiles) Neighbours(t *tile) iter.Seq[*tile] { return slices.Values(t.neighbours) }

func newTiles(g *mapfmt.Grid) tiles {
	all := make(tiles, len(g.Penalty))
	free := func(x, y int) bool {
		return x >= 0 && y >= 0 && x < g.Width && y < g.Height && !g.Blocked(g.Cell(x, y))
	}
	for c := range all {
		t := &all[c]
		t.at = image.Pt(g.XY(mapfmt.Cell(c)))
		for i := range 9 {
			if x, y := t.at.X+i%3-1, t.at.Y+i/3-1; i != 4 && free(x, y) && free(x, t.at.Y) && free(t.at.X, y) {
				t.neighbours, t.pathers = append(t.neighbours, &all[g.Cell(x, y)]), append(t.pathers, &all[g.Cell(x, y)])
			}
		}
	}
	return all
}

// BenchmarkRivals answers 60 queries, spread evenly over each scenario file,
// with each library, and checks every answer.
func BenchmarkRivals(b *testing.B) {
	for _, name := range []string{"den312d", "Berlin_0_256", "random512-10-0", "maze512-8-0"} {
		b.Run(name, func(b *testing.B) {
			path := testenv.Data(b, "movingai/"+name+".map")
			decoded, err := mapfmt.Load(path, mapfmt.Options{})
			if err != nil {
				b.Fatal(err)
			}
			grid := decoded.Map.Grid()
			data, _ := os.ReadFile(path + ".scen")
			queries, err := scen.Parse(name, data, grid)
			if err != nil {
				b.Fatal(err)
			}
			graph, all := nav.New(grid), newTiles(grid)
			finder := graph.NewFinder()
			libraries := []func(scen.Query) float64{
				func(q scen.Query) float64 { return graph.Length(finder.AppendRoute(nil, q.From, q.To)) },
				func(q scen.Query) float64 { _, cost, _ := beefsack.Path(&all[q.From], &all[q.To]); return cost },
				func(q scen.Query) float64 {
					return fzipp.FindPath(all, &all[q.From], &all[q.To], octile, octile).Cost(octile)
				},
			}
			const sample = 60
			var took [3]float64
			for b.Loop() {
				for i, answer := range libraries {
					runtime.GC()
					began := time.Now()
					// fzipp takes many minutes over the long routes of the maze. Once it has lost
					// to beefsack it is cut short, which only flatters it.
					for n := 0; n < sample && (i < 2 || took[2]+time.Since(began).Seconds() < 2*took[1]); n++ {
						if q := queries[(2*n+1)*len(queries)/(2*sample)]; math.Abs(answer(q)-q.Optimal) > 0.01 {
							b.Fatalf("library %d got %+v wrong", i, q)
						}
					}
					took[i] += time.Since(began).Seconds()
				}
			}
			for i, unit := range []string{"µs-ours", "µs-beefsack", "µs-fzipp-at-least"} {
				b.ReportMetric(1e6*took[i]/float64(sample*b.N), unit)
			}
			b.ReportMetric(min(took[1], took[2])/took[0], "times-faster")
		})
	}
}
