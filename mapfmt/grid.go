package mapfmt

import (
	"math"

	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/internal/base/geom"
)

// A Cell is an index into a grid: y × width + x, with row 0 at the bottom.
type Cell int32

// A Grid is square cells, each with a penalty from 0 to [Wall].
type Grid struct {
	Width, Height int
	Origin        Point // the bottom left corner
	CellSize      float64
	Penalty       []uint8 // by Cell
}

// NewGrid returns a free grid at the origin, with cells of size 1.
func NewGrid(width, height int) *Grid {
	return &Grid{Width: width, Height: height, CellSize: 1, Penalty: make([]uint8, width*height)}
}

// Bounds returns the box that the cells cover.
func (g *Grid) Bounds() Rect {
	return Rect{Min: g.Origin, Max: g.corner(g.Width, g.Height)}
}

func (g *Grid) corner(x, y int) Point {
	return g.Origin.Add(geom.Pt(float64(x), float64(y)).Mul(g.CellSize))
}

// Cell returns the cell in column x and row y.
func (g *Grid) Cell(x, y int) Cell { return Cell(y*g.Width + x) }

// XY returns a cell's column and row.
func (g *Grid) XY(c Cell) (x, y int) {
	row := uint32(c) / uint32(g.Width)
	return int(c) - int(row)*g.Width, int(row)
}

// Center returns the middle of a cell.
func (g *Grid) Center(c Cell) Point {
	x, y := g.XY(c)
	return g.Origin.Add(geom.Pt(float64(x)+0.5, float64(y)+0.5).Mul(g.CellSize))
}

// CellAt returns the cell that holds p, if one does.
func (g *Grid) CellAt(p Point) (Cell, bool) {
	if !g.Bounds().Contains(p) {
		return 0, false
	}
	x, y := int((p.X-g.Origin.X)/g.CellSize), int((p.Y-g.Origin.Y)/g.CellSize)
	return g.Cell(min(x, g.Width-1), min(y, g.Height-1)), true
}

// Blocked reports whether a cell is a wall.
func (g *Grid) Blocked(c Cell) bool { return g.Penalty[c] >= Wall }

// Counts returns how many cells are walls, and how many slow.
func (g *Grid) Counts() (blocked, slow int) {
	for _, penalty := range g.Penalty {
		if penalty == Wall {
			blocked++
		} else if penalty > 0 {
			slow++
		}
	}
	return blocked, slow
}

func (g *Grid) row(y int) []uint8 { return g.Penalty[y*g.Width : (y+1)*g.Width] }

// rowFromTop is a row as pictures and text count them.
func (g *Grid) rowFromTop(y int) []uint8 { return g.row(g.Height - 1 - y) }

// Regions numbers the areas that walls part from each other, from 1; a wall is
// 0. sizes[n-1] counts the cells of region n. A diagonal step needs both cells
// beside it, so it never joins what straight steps do not.
func (g *Grid) Regions() (region []int32, sizes []int) {
	region = make([]int32, len(g.Penalty))
	var pending []Cell
	var worker browser.Worker
	for start := range Cell(len(region)) {
		if region[start] != 0 || g.Blocked(start) {
			continue
		}
		number, size := int32(len(sizes)+1), 0
		visit := func(c Cell, exists bool) {
			if exists && region[c] == 0 && !g.Blocked(c) {
				region[c], pending = number, append(pending, c)
				size++
			}
		}
		visit(start, true)
		for len(pending) > 0 {
			worker.Step()
			c := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			x, y := g.XY(c)
			visit(c+Cell(g.Width), y < g.Height-1)
			visit(c-Cell(g.Width), y > 0)
			visit(c-1, x > 0)
			visit(c+1, x < g.Width-1)
		}
		sizes = append(sizes, size)
	}
	return region, sizes
}

// Polygons covers the cells that are not free with rectangles, each as wide and
// then as tall as equal cells allow. It fails past [maxPolygons].
func (g *Grid) Polygons(place string) ([]Polygon, error) {
	var polygons []Polygon
	left := append([]uint8(nil), g.Penalty...)
	for start, penalty := range left {
		if penalty == 0 {
			continue
		}
		x, y := g.XY(Cell(start))
		// take clears equal cells from x on in a row, if there are at least want.
		take := func(row, want, most int) int {
			cells, width := left[g.Cell(x, row):][:most], 0
			for width < most && cells[width] == penalty {
				width++
			}
			if width >= want {
				clear(cells[:width])
			}
			return width
		}
		width, top := take(y, 1, g.Width-x), y+1
		for top < g.Height && take(top, width, width) == width {
			top++
		}
		box := Rect{Min: tidy(g.corner(x, y)), Max: tidy(g.corner(x+width, top))}
		polygons = append(polygons, Polygon{Place: place, Penalty: int(penalty), Points: box.Corners()})
		if err := checkCounts(len(polygons), 0); err != nil {
			return nil, err
		}
	}
	return polygons, nil
}

// tidy drops the noise of binary fractions, so that 3 × 0.1 is 0.3.
func tidy(p Point) Point { return geom.Pt(math.Round(p.X*1e9)/1e9, math.Round(p.Y*1e9)/1e9) }
