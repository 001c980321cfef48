package nav_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mooreland/mooreland/internal/maptest"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim/nav"
)

func TestRouteNearEndsAtTheNearestCellThatCanBeReached(t *testing.T) {
	r, missed := rand.New(rand.NewPCG(5, 6)), 0
	for i := range 150 {
		g := maptest.Grid(r, 16, i%2 == 0)
		graph, from := nav.New(g), freeCell(r, g)
		costs := dijkstra(g, from)
		for range 20 {
			// Quarters of cells make many ties.
			goal := g.Origin.Add(mapfmt.Point{X: float64(r.IntN(120) - 28), Y: float64(r.IntN(120) - 28)}.Mul(g.CellSize / 4))
			route := graph.RouteNear(from, goal)
			end := route[len(route)-1]
			if route[0] != from || math.Abs(graph.Length(route)/g.CellSize-costs[end]) > 1e-5 {
				t.Fatalf("map %d: %v is no cheapest route from %d", i, route, from)
			}
			if cell, inside := g.CellAt(goal); inside && !math.IsInf(costs[cell], 1) {
				if end != cell {
					t.Fatalf("map %d: the goal is in cell %d, and the route ends in %d", i, cell, end)
				}
				continue
			}
			missed++
			for cell, cost := range costs {
				gain := g.Center(end).Dist(goal) - g.Center(mapfmt.Cell(cell)).Dist(goal)
				if !math.IsInf(cost, 1) && (gain > 1e-9 || gain > -1e-9 && cost < costs[end]-1e-5) {
					t.Fatalf("map %d: for %v, cell %d is better than %d", i, goal, cell, end)
				}
			}
		}
	}
	if missed < 1000 {
		t.Errorf("only %d goals were out of reach", missed)
	}
}

func TestRouteNearWithOddEnds(t *testing.T) {
	g := mapfmt.NewGrid(3, 3)
	g.Penalty[4] = mapfmt.Wall
	graph := nav.New(g)
	if route := graph.RouteNear(4, mapfmt.Point{}); route != nil {
		t.Errorf("from a wall: %v", route)
	}
	for goal, want := range map[mapfmt.Point]mapfmt.Cell{{X: 1e15, Y: 1.5}: 5, {X: math.NaN()}: 0, {Y: math.Inf(1)}: 0} {
		if route := graph.RouteNear(0, goal); route[len(route)-1] != want {
			t.Errorf("to %v: %v", goal, route)
		}
	}
}
