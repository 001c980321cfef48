// Package art is the park's pictures: figures, goal icons and fixtures.
package art

import (
	"image/color"
	"math"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/sim"
)

// An Easel is a canvas that is measured in cells.
type Easel struct {
	pen.Moved
	Pixel  float64 // in cells
	canvas sim.Canvas
}

// NewEasel returns the easel for a grid with that corner and size of cell.
func NewEasel(c sim.Canvas, origin sim.Point, cell float64, v sim.View) Easel {
	return Easel{pen.Moved{Pen: c, Scale: cell, Shift: origin}, v.Pixel / cell, c}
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

// Bubble writes speech above a point.
func (e Easel) Bubble(tip sim.Point, words string) {
	const size = 11
	box := geom.Around(tip.Add(geom.Pt(0, 13*e.Pixel)), geom.Pt(pen.TextWidth(words, size)+10, 16).Mul(e.Pixel))
	e.Polygon(pen.Rounded(box.Inset(-e.Pixel), 6*e.Pixel), palette.Ink.Alpha(0.55))
	e.Polygon(pen.Rounded(box, 5*e.Pixel), palette.White.Solid())
	e.Polygon([]sim.Point{tip, tip.Add(geom.Pt(-4, 6).Mul(e.Pixel)), tip.Add(geom.Pt(4, 6).Mul(e.Pixel))}, palette.White.Solid())
	e.Text(box.Center(), size*e.Pixel, words, palette.Ink.Solid())
}

func oval(center sim.Point, width, height float64) []sim.Point {
	outline := make([]sim.Point, 28)
	for i := range outline {
		p := geom.Polar(1, 2*math.Pi*float64(i)/float64(len(outline)))
		outline[i] = center.Add(geom.Pt(width*p.X, height*p.Y))
	}
	return outline
}

// A brush draws shapes that are given as x and y in turn, and can mirror them.
type brush struct {
	pen      pen.Pen
	at       sim.Point
	size     float64
	mirrored bool
}

func (b brush) point(x, y float64) sim.Point {
	if b.mirrored {
		x = -x
	}
	return b.at.Add(geom.Pt(x, y).Mul(b.size))
}

func (b brush) points(coordinates []float64) (points []sim.Point) {
	for i := 0; i < len(coordinates); i += 2 {
		points = append(points, b.point(coordinates[i], coordinates[i+1]))
	}
	return points
}

func (b brush) shape(c palette.Color, coordinates ...float64) {
	b.pen.Polygon(b.points(coordinates), c.Solid())
}

func (b brush) stroke(c palette.Color, width float64, coordinates ...float64) {
	b.pen.Line(b.points(coordinates), width*b.size, c.Solid())
}

func (b brush) dot(c palette.Color, x, y, radius float64) {
	b.pen.Circle(b.point(x, y), radius*b.size, c.Solid())
}

func (b brush) oval(c palette.Color, x, y, width, height float64) {
	b.pen.Polygon(oval(b.point(x, y), width*b.size, height*b.size), c.Solid())
}

func (b brush) shadow(x, y, width, height float64) {
	b.pen.Polygon(oval(b.point(x, y), width*b.size, height*b.size), palette.Ink.Alpha(0.18))
}

func (b brush) zed(c palette.Color, x, y, half float64) {
	b.stroke(c, 0.55*half, x-half, y+half, x+half, y+half, x-half, y-half, x+half, y-half)
}
