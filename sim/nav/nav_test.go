package nav_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/maptest"
	"github.com/mooreland/mooreland/internal/scen"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim/nav"
)

// stepCost is the rule, written out plainly; +Inf for a step that is not allowed.
func stepCost(g *mapfmt.Grid, from, to mapfmt.Cell) float64 {
	x0, y0 := g.XY(from)
	x1, y1 := g.XY(to)
	if max(x1-x0, x0-x1, y1-y0, y0-y1) != 1 || g.Blocked(to) || g.Blocked(g.Cell(x0, y1)) || g.Blocked(g.Cell(x1, y0)) {
		return math.Inf(1)
	}
	return math.Hypot(float64(x1-x0), float64(y1-y0)) / (1 - float64(g.Penalty[to])/100)
}

func dijkstra(g *mapfmt.Grid, from mapfmt.Cell) []float64 {
	costs, done := slices.Repeat([]float64{math.Inf(1)}, len(g.Penalty)), make([]bool, len(g.Penalty))
	costs[from] = 0
	for {
		next, least := -1, math.Inf(1)
		for c, cost := range costs {
			if !done[c] && cost < least {
				next, least = c, cost
			}
		}
		if next < 0 {
			return costs
		}
		done[next] = true
		for c := max(0, next-g.Width-1); c < min(len(costs), next+g.Width+2); c++ {
			costs[c] = min(costs[c], least+stepCost(g, mapfmt.Cell(next), mapfmt.Cell(c)))
		}
	}
}

func freeCell(r *rand.Rand, g *mapfmt.Grid) mapfmt.Cell {
	for {
		if c := mapfmt.Cell(r.IntN(len(g.Penalty))); !g.Blocked(c) {
			return c
		}
	}
}

func TestRoutesEqualDijkstra(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 600 {
		g := maptest.Grid(r, 24, i%2 == 0)
		graph, from := nav.New(g), freeCell(r, g)
		costs, finder := dijkstra(g, from), graph.NewFinder()
		bound := float64(graph.CostliestBound(from)) / float64(nav.Unit)
		for range 20 {
			to := mapfmt.Cell(r.IntN(len(costs)))
			route, walked := finder.AppendRoute(nil, from, to), 0.0
			if (route == nil) != math.IsInf(costs[to], 1) {
				t.Fatalf("map %d: route %v, but Dijkstra gives %v", i, route, costs[to])
			} else if route == nil {
				continue
			}
			for step := 1; step < len(route); step++ {
				walked += stepCost(g, route[step-1], route[step])
			}
			if route[0] != from || route[len(route)-1] != to || math.Abs(walked-costs[to]) > 1e-5 || math.Abs(graph.Length(route)-walked) > 1e-9 {
				t.Fatalf("map %d: %v costs %v, but Dijkstra gives %v", i, route, walked, costs[to])
			}
			if fresh := graph.NewFinder().AppendRoute(nil, from, to); !slices.Equal(route, fresh) {
				t.Fatalf("map %d: a used finder gave %v, and a new one %v", i, route, fresh)
			}
			if other := graph.Route(to, freeCell(r, g)); graph.Length(other) > bound+1e-5 {
				t.Fatalf("map %d: %v costs more than the bound %v", i, other, bound)
			}
		}
	}
}

func TestNearestIsCheapestToReach(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		g := maptest.Grid(r, 16, true)
		targets, nearest := []mapfmt.Cell{freeCell(r, g), freeCell(r, g), freeCell(r, g)}, make([]uint8, len(g.Penalty))
		nav.New(g).NewFinder().Nearest(nearest, targets)
		from := freeCell(r, g)
		costs := dijkstra(g, from)
		if got, want := costs[targets[nearest[from]]], min(costs[targets[0]], costs[targets[1]], costs[targets[2]]); got > want+1e-5 {
			t.Fatalf("the nearest target costs %v, and another %v", got, want)
		}
	}
}

func TestMovingAI(t *testing.T) {
	for _, name := range []string{"Berlin_0_256", "den312d", "maze512-8-0", "random512-10-0"} {
		path := testenv.Data(t, "movingai/"+name+".map")
		decoded, err := mapfmt.Load(path, mapfmt.Options{})
		if err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(path + ".scen")
		graph := nav.New(decoded.Map.Grid())
		queries, err := scen.Parse(name, data, graph.Grid())
		if err != nil {
			t.Fatal(err)
		}
		for _, q := range queries {
			if got := graph.Length(graph.Route(q.From, q.To)); math.Abs(got-q.Optimal) > 0.01 {
				t.Fatalf("%s: %+v costs %v", name, q, got)
			}
		}
		finder, last := graph.NewFinder(), queries[len(queries)-1]
		if allocations := testing.AllocsPerRun(5, func() { finder.AppendRoute(nil, last.From, last.To) }); allocations > 1 && !testenv.Race {
			t.Errorf("%s: %v allocations for a query, want only the route", name, allocations)
		}
	}
}

func ExampleGraph_Route() {
	decoded, _ := mapfmt.Decode("marsh", []byte("0  0 0\n0 90 0\n"), mapfmt.Options{})
	graph := nav.New(decoded.Map.Grid())
	route := graph.Route(0, 2)
	fmt.Printf("%v costs %.2f\n", route, graph.Length(route))
	// Output: [0 4 2] costs 2.83
}

func TestAFinderTakesOverTheMemoryOfEarlierSearches(t *testing.T) {
	grid := mapfmt.NewGrid(300, 300)
	graph, far := nav.New(grid), grid.Cell(299, 299)
	want := graph.Route(0, far)
	runtime.GC()
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := graph.NewFinder().AppendRoute(nil, 0, far)
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; !slices.Equal(got, want) || taken > 300*300 {
		t.Errorf("a route of %d cells took %d bytes", len(got), taken)
	}
}
