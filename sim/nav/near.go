package nav

import (
	"math"

	"github.com/mooreland/mooreland/mapfmt"
)

// RouteNear returns a cheapest route to the goal's cell or, if the goal is in a wall,
// cut off or outside the map, to the cell that [Finder.Approach] gives. It is nil only from a wall.
func (g *Graph) RouteNear(from mapfmt.Cell, goal mapfmt.Point) []mapfmt.Cell {
	finder := g.NewFinder()
	defer g.takeBack(finder)
	return finder.AppendRoute(nil, from, finder.Approach(from, goal))
}

// Joined reports whether there is a route between two cells.
func (g *Graph) Joined(a, b mapfmt.Cell) bool {
	regions := g.regions()
	return regions[a] != 0 && regions[a] == regions[b]
}

// Approach returns the goal's cell if that can be reached. Otherwise it returns the reachable cell
// whose middle is nearest to the goal, and of equally near ones the cheapest to reach.
// From a wall it returns that wall.
func (f *Finder) Approach(from mapfmt.Cell, goal mapfmt.Point) mapfmt.Cell {
	g := f.graph
	if cell, inside := g.grid.CellAt(goal); inside && g.Joined(from, cell) {
		return cell
	} else if g.grid.Blocked(from) {
		return from
	}
	nearest := g.nearestJoined(from, goal)
	if len(nearest) == 1 {
		return nearest[0]
	}
	best, least := from, unreached
	for _, cell := range nearest {
		if f.search(from, cell, cell) && f.nodes[cell].cost < least {
			best, least = cell, f.nodes[cell].cost
		}
	}
	return best
}

// nearestJoined looks in ever wider squares around the goal for the nearest cells that can be reached.
func (g *Graph) nearestJoined(from mapfmt.Cell, goal mapfmt.Point) (nearest []mapfmt.Cell) {
	grid, regions := g.grid, g.regions()
	// In cells, from the middle of the first.
	goalX, goalY := (goal.X-grid.Origin.X)/grid.CellSize-0.5, (goal.Y-grid.Origin.Y)/grid.CellSize-0.5
	if math.IsNaN(goalX-goalY) || math.IsInf(goalX-goalY, 0) {
		return nil
	}
	startX, startY := int(min(max(math.Round(goalX), 0), float64(grid.Width-1))), int(min(max(math.Round(goalY), 0), float64(grid.Height-1)))
	// further is how much a row or column adds to the start's squared distance. It stays exact for a far goal.
	further := func(at, start int, goal float64) float64 {
		return float64(float64(at-start) * (float64(at+start) - float64(2*goal)))
	}
	const tie = 1e-9
	least := math.Inf(1)
	try := func(x, y int) {
		if x < 0 || y < 0 || x >= grid.Width || y >= grid.Height || regions[grid.Cell(x, y)] != regions[from] {
			return
		}
		distance := further(x, startX, goalX) + further(y, startY, goalY)
		if distance < least-tie {
			nearest, least = nearest[:0], distance
		}
		if distance <= least+tie {
			nearest = append(nearest, grid.Cell(x, y))
		}
	}
	try(startX, startY)
	for reach := 1; reach < max(grid.Width, grid.Height) && float64(reach*(reach-1)) <= least+tie; reach++ {
		for along := -reach; along < reach; along++ {
			try(startX+along, startY-reach)
			try(startX+reach, startY+along)
			try(startX-along, startY+reach)
			try(startX-reach, startY-along)
		}
	}
	return nearest
}
