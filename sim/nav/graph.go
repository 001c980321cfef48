// Package nav finds cheapest routes on a grid with slow ground.
//
// A step goes to one of eight neighbours; a diagonal is √2 long and needs both
// cells beside it passable. It costs its length divided by the speed in the
// cell entered, which is 1 − penalty/100. Costs are whole numbers, so equal
// routes tie exactly, and a query gives the same route on every platform.
package nav

import (
	"math"
	"math/bits"
	"sync"

	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/mapfmt"
)

// A Cost is a length of free ground, in cells times [Unit].
type Cost int64

// Unit is the cost of a straight step on free ground.
const Unit Cost = 1 << 24

// diagonalUnit is √2 × Unit, rounded.
const diagonalUnit Cost = 23726566

// less is 1 if a < b and otherwise 0, without a branch to mispredict.
func less(a, b Cost) uint8 { return uint8(uint64(a-b) >> 63) }

// everyMove marks a cell in the open.
const everyMove = 0xff

// Directions are numbered straight first, so that bit 2 marks a diagonal.
var dx, dy = [8]int32{1, 0, -1, 0, 1, -1, -1, 1}, [8]int32{0, 1, 0, -1, 1, 1, -1, -1}

// A Graph is a grid prepared for searching. It is safe for concurrent use.
type Graph struct {
	grid    *mapfmt.Grid
	moves   []uint8 // by cell, a bit for each direction that may be taken
	perRow  uint64  // 2⁶³ ÷ the width, rounded up
	offset  [8]mapfmt.Cell
	step    [256][2]Cost   // by penalty, straight and diagonal
	least   uint8          // the lowest penalty
	uniform bool           // all passable cells have it
	regions func() []int32 // made when first needed

	// A sync.Pool would drop and remake workspaces, which on the largest map are 256 MiB each.
	lending sync.Mutex
	spare   []Finder
	atlas   atlas // nil until a finder needs it
}

// New prepares a grid, which must not change afterwards.
func New(grid *mapfmt.Grid) *Graph {
	g := &Graph{grid: grid, moves: make([]uint8, len(grid.Penalty)), least: mapfmt.Wall - 1}
	g.regions = sync.OnceValue(func() []int32 {
		regions, _ := grid.Regions()
		return regions
	})
	g.perRow = math.MaxInt64/uint64(max(1, grid.Width)) + 1
	for d := range g.offset {
		g.offset[d] = grid.Cell(int(dx[d]), int(dy[d]))
	}
	for penalty := range Cost(mapfmt.Wall) {
		g.step[penalty] = [2]Cost{Unit * 100 / (100 - penalty), diagonalUnit * 100 / (100 - penalty)}
	}
	var most uint8
	var worker browser.Worker
	for y := range grid.Height {
		for x := range grid.Width {
			worker.Step()
			if c := grid.Cell(x, y); !grid.Blocked(c) {
				g.moves[c] = g.movesFrom(c, [4]bool{x < grid.Width-1, y < grid.Height-1, x > 0, y > 0})
				g.least, most = min(g.least, grid.Penalty[c]), max(most, grid.Penalty[c])
			}
		}
	}
	g.uniform = g.least == most
	return g
}

func (g *Graph) movesFrom(c mapfmt.Cell, inside [4]bool) (moves uint8) {
	for d := range 4 {
		if inside[d] && !g.grid.Blocked(c+g.offset[d]) {
			moves |= 1 << d
		}
	}
	for d := range 4 {
		if sides := uint8(1<<d | 1<<((d+1)%4)); moves&sides == sides && !g.grid.Blocked(c+g.offset[4+d]) {
			moves |= 16 << d
		}
	}
	return moves
}

// Grid returns the grid that g was made from.
func (g *Graph) Grid() *mapfmt.Grid { return g.grid }

// XY is [mapfmt.Grid.XY] without a division, for inner loops.
func (g *Graph) XY(c mapfmt.Cell) (x, y int) {
	row, _ := bits.Mul64(2*uint64(c), g.perRow)
	return int(c) - int(row)*g.grid.Width, int(row)
}

// Step returns the cost of moving to a neighbouring cell.
func (g *Graph) Step(from, to mapfmt.Cell) Cost {
	return g.step[g.grid.Penalty[to]][g.diagonal(from, to)]
}

func (g *Graph) diagonal(from, to mapfmt.Cell) int {
	x, y := g.XY(from)
	if toX, toY := g.XY(to); x != toX && y != toY {
		return 1
	}
	return 0
}

// Length returns a route's cost in world units, free of the rounding in Cost.
func (g *Graph) Length(route []mapfmt.Cell) float64 {
	total := 0.0
	for i := 1; i < len(route); i++ {
		total += [2]float64{1, math.Sqrt2}[g.diagonal(route[i-1], route[i])] / (1 - float64(g.grid.Penalty[route[i]])/100)
	}
	return total * g.grid.CellSize
}

// Route returns a cheapest route with both its ends, or nil if there is none.
func (g *Graph) Route(from, to mapfmt.Cell) []mapfmt.Cell {
	finder := g.NewFinder()
	defer g.takeBack(finder)
	return finder.AppendRoute(nil, from, to)
}

// CostliestBound returns a cost that no cheapest route within hub's region
// exceeds: the dearest way to the hub plus the dearest way from it.
func (g *Graph) CostliestBound(hub mapfmt.Cell) Cost {
	finder := g.NewFinder()
	defer g.takeBack(finder)
	hubs := []mapfmt.Cell{hub}
	return finder.flood(hubs, true, nil) + finder.flood(hubs, false, nil)
}
