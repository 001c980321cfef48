// Package art is the park's pictures: figures, goal icons and fixtures.
package art

import (
	"image/color"
	"math"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// An Easel is a canvas that is measured in cells.
type Easel struct {
	kit.Moved
	Pixel  float64 // in cells
	canvas sim.Canvas
}

// NewEasel returns the easel for a grid with that corner and size of cell.
func NewEasel(c sim.Canvas, origin sim.Point, cell float64, v sim.View) Easel {
	return Easel{kit.Moved{Pen: c, Scale: cell, Shift: origin}, v.Pixel / cell, c}
}

// Sprite draws a sprite upright.
func (e Easel) Sprite(sprite sim.Sprite, center sim.Point, radius float64) {
	e.canvas.Sprite(sprite, center.Mul(e.Scale).Add(e.Shift), radius*e.Scale, 0)
}

// Ring outlines a circle.
func (e Easel) Ring(center sim.Point, radius, pixels float64, stroke color.NRGBA) {
	outline := oval(center, radius, radius)
	e.Line(append(outline, outline[0]), pixels*e.Pixel, stroke)
}

const speechSize = 11 // pixels

// BubbleBox is where speech goes above a point, if nothing is in the way.
func (e Easel) BubbleBox(tip sim.Point, words string) mapfmt.Rect {
	return kit.Around(tip.Add(kit.Pt(0, 13*e.Pixel)), kit.Pt(kit.TextWidth(words, speechSize)+10, 16).Mul(e.Pixel))
}

// BubbleTail joins a box to a point below it.
func (e Easel) BubbleTail(tip sim.Point, box mapfmt.Rect) {
	root := kit.Pt(tip.X, box.Min.Y+e.Pixel)
	e.Polygon([]sim.Point{tip, root.Add(kit.Pt(-4*e.Pixel, 0)), root.Add(kit.Pt(4*e.Pixel, 0))}, kit.White.Solid())
}

// Bubble writes speech in a box.
func (e Easel) Bubble(box mapfmt.Rect, words string) {
	e.Polygon(kit.RoundedBox(box.Inset(-e.Pixel), 6*e.Pixel), kit.Ink.Alpha(0.55))
	e.Polygon(kit.RoundedBox(box, 5*e.Pixel), kit.White.Solid())
	e.Text(box.Center(), speechSize*e.Pixel, words, kit.Ink.Solid())
}

func oval(center sim.Point, width, height float64) []sim.Point {
	outline := make([]sim.Point, 28)
	for i := range outline {
		p := kit.Polar(1, 2*math.Pi*float64(i)/float64(len(outline)))
		outline[i] = center.Add(kit.Pt(width*p.X, height*p.Y))
	}
	return outline
}

// A brush draws shapes that are given as x and y in turn, and can mirror them.
type brush struct {
	pen      kit.Pen
	at       sim.Point
	size     float64
	mirrored bool
}

func (b brush) point(x, y float64) sim.Point {
	if b.mirrored {
		x = -x
	}
	return b.at.Add(kit.Pt(x, y).Mul(b.size))
}

func (b brush) points(coordinates []float64) (points []sim.Point) {
	for i := 0; i < len(coordinates); i += 2 {
		points = append(points, b.point(coordinates[i], coordinates[i+1]))
	}
	return points
}

func (b brush) shape(c kit.Color, coordinates ...float64) {
	b.pen.Polygon(b.points(coordinates), c.Solid())
}

func (b brush) stroke(c kit.Color, width float64, coordinates ...float64) {
	b.pen.Line(b.points(coordinates), width*b.size, c.Solid())
}

func (b brush) dot(c kit.Color, x, y, radius float64) {
	b.pen.Circle(b.point(x, y), radius*b.size, c.Solid())
}

func (b brush) oval(c kit.Color, x, y, width, height float64) {
	b.pen.Polygon(oval(b.point(x, y), width*b.size, height*b.size), c.Solid())
}

func (b brush) shadow(x, y, width, height float64) {
	b.pen.Polygon(oval(b.point(x, y), width*b.size, height*b.size), kit.Ink.Alpha(0.18))
}

func (b brush) zed(c kit.Color, x, y, half float64) {
	b.stroke(c, 0.55*half, x-half, y+half, x+half, y+half, x-half, y-half, x+half, y-half)
}
