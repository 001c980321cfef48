package wumpus

import (
	"strconv"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
)

// Letters smaller than this, in pixels, are left out, and marks become dots.
const (
	leastLetter = 6.5
	leastMark   = 2.5
)

// A place is where a board is drawn.
type place struct {
	*grid.Grid
	origin sim.Point
	side   float64 // of a cell
}

func (p place) center(c grid.Cell) sim.Point {
	x, y := p.XY(c)
	return p.origin.Add(kit.Pt(float64(x)+0.5, float64(y)+0.5).Mul(p.side))
}

func (p place) box() mapfmt.Rect {
	return kit.XYWH(p.origin.X, p.origin.Y, float64(p.Width)*p.side, float64(p.Height)*p.side)
}

// An easel draws on one board. Offsets and sizes are in cells.
type easel struct {
	place
	canvas sim.Canvas
	pixel  float64
}

func (e easel) tile(c grid.Cell, color kit.Color) {
	side := e.side - max(0.03*e.side, min(e.pixel, 0.12*e.side))
	e.canvas.Polygon(kit.Around(e.center(c), kit.Pt(side, side)).Corners(), color.Solid())
}

func (e easel) mark(sprite sim.Sprite, at sim.Point, dx, dy, radius float64) {
	e.canvas.Sprite(sprite, at.Add(kit.Pt(dx, dy).Mul(e.side)), radius*e.side, 0)
}

func (e easel) write(at sim.Point, size float64, text string, ink kit.Color) {
	if size*e.side >= leastLetter*e.pixel {
		e.canvas.Text(at, size*e.side, text, ink.Solid())
	}
}

// corners marks a cell's warnings at its top, and its doors at its foot.
func (e easel) corners(c grid.Cell, breeze, stench, entry, exit bool) {
	const away, radius = 0.33, 0.125
	at := e.center(c)
	corner := func(sprite sim.Sprite, color kit.Color, x, y float64) {
		if radius*e.side >= leastMark*e.pixel {
			e.mark(sprite, at, x*away, y*away, radius)
		} else {
			e.canvas.Polygon(kit.Around(at.Add(kit.Pt(x, y).Mul(0.3*e.side)), kit.Pt(0.26, 0.26).Mul(e.side)).Corners(), color.Solid())
		}
	}
	if breeze {
		corner(warningSprite(pit), wind, -1, 1)
	}
	if stench {
		corner(warningSprite(monster), reek, 1, 1)
	}
	if entry {
		corner(doorSprite(entryKind), kit.WallColor, -1, -1)
	}
	if exit {
		corner(doorSprite(exitKind), escape, 1, -1)
	}
}

// contents draws a board. The live wumpuses are a share of the way from where they
// were, if that is given.
func (e easel) contents(b *board, were []grid.Cell, share float64) {
	for c := range b.Cells() {
		at := e.center(c)
		if b.has(c, pit) {
			e.mark(pitSprite(), at, 0, 0, 0.41)
		}
		if b.has(c, carcass) {
			e.mark(wumpusSprite(false), at, 0, 0, 0.3)
		}
		sensed := !b.has(c, pit) // nobody ever stands in one
		e.corners(c, sensed && b.near(c, pit), sensed && b.near(c, monster|carcass), c == b.entry, c == b.exit)
	}
	for i, c := range b.wumpuses {
		at := e.center(c)
		if were != nil {
			at = e.center(were[i]).Lerp(at, share)
		}
		e.mark(wumpusSprite(true), at, 0, 0, max(0.33, 4*e.pixel/e.side))
	}
	for c := range b.Cells() {
		if b.has(c, treasure) && b.has(c, monster|carcass) {
			e.mark(treasureSprite(), e.center(c), 0, -0.28, max(0.18, 4*e.pixel/e.side))
		} else if b.has(c, treasure) {
			e.mark(treasureSprite(), e.center(c), 0, 0, max(0.27, 6*e.pixel/e.side))
		}
	}
}

// axes numbers the columns and rows, as densely as letters of a size allow.
func (e easel) axes(size float64) {
	every := 1
	if size > 0.45 {
		every = 5 * int(1+size/2.5)
	}
	for x := 0; x < e.Width; x += every {
		e.write(e.center(e.At(x, 0)).Sub(kit.Pt(0, (0.5+0.9*size)*e.side)), size, strconv.Itoa(x), kit.Muted)
	}
	for y := 0; y < e.Height; y += every {
		e.write(e.center(e.At(0, y)).Sub(kit.Pt((0.5+0.9*size)*e.side, 0)), size, strconv.Itoa(y), kit.Muted)
	}
}

var _ sim.MapArtist = World{}

// DrawMap implements [sim.MapArtist]. Breeze and stench follow from the objects.
func (World) DrawMap(c sim.Canvas, m *mapfmt.Map, v sim.View) {
	g, err := gridOf(m)
	if err != nil {
		return // the editor says why
	}
	e, b := easel{place{g, m.Bounds.Min, m.CellSize}, c, v.Pixel}, newBoard(g)
	c.Polygon(e.box().Corners(), stone.Solid())
	for cell := range g.Cells() {
		e.tile(cell, kit.FloorColor)
	}
	for _, object := range m.Objects {
		if b.place(m, object) != nil {
			c.Circle(object.At, 0.3*m.CellSize, kit.Danger.Solid())
			c.Text(object.At, 0.4*m.CellSize, "!", kit.Ink.Solid())
		}
	}
	e.contents(b, nil, 1)
	if v.Pixel > 0 {
		e.axes(13 * v.Pixel / m.CellSize)
	}
}
