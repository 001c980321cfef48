// Package paint shows a world through a camera, on the screen or in a picture.
package paint

import (
	"image/color"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A Camera maps world units, y up, onto a box of pixels, y down.
type Camera struct {
	Screen geom.Rect
	Center geom.Point // the world's point in the middle of the screen
	Scale  float64    // pixels to a unit
}

// Fit returns the camera that shows all of a box, with a margin in pixels.
func Fit(world, screen geom.Rect, margin float64) Camera {
	room := screen.Inset(margin)
	return Camera{screen, world.Center(), min(max(room.Dx(), 1)/world.Dx(), max(room.Dy(), 1)/world.Dy())}
}

// ToScreen returns the pixel at which a point of the world appears.
func (c Camera) ToScreen(p geom.Point) geom.Point {
	return c.Screen.Center().Add(geom.Pt(p.X-c.Center.X, c.Center.Y-p.Y).Mul(c.Scale))
}

// ToWorld is the inverse of ToScreen.
func (c Camera) ToWorld(pixel geom.Point) geom.Point {
	away := pixel.Sub(c.Screen.Center()).Mul(1 / c.Scale)
	return geom.Pt(c.Center.X+away.X, c.Center.Y-away.Y)
}

// Box returns where a box of the world appears.
func (c Camera) Box(world geom.Rect) geom.Rect {
	return geom.Bounds(c.ToScreen(world.Min), c.ToScreen(world.Max))
}

// Visible returns the part of the world that is on the screen.
func (c Camera) Visible() geom.Rect {
	return geom.Bounds(c.ToWorld(c.Screen.Min), c.ToWorld(c.Screen.Max))
}

// A Surface is a pen that can also draw what worlds need, in pixels.
type Surface interface {
	pen.Pen
	Ground(grid *mapfmt.Grid, box geom.Rect)
	// Sprite turns anticlockwise as seen.
	Sprite(sprite sim.Sprite, center geom.Point, radius, radians float64)
}

// Canvas returns a canvas that draws on a surface through the camera.
func (c Camera) Canvas(surface Surface) sim.Canvas { return canvas{c, surface} }

type canvas struct {
	Camera
	on Surface
}

func (c canvas) Ground(grid *mapfmt.Grid) { c.on.Ground(grid, c.Box(grid.Bounds())) }

func (c canvas) Polygon(outline []sim.Point, fill color.NRGBA) {
	c.on.Polygon(pen.Mapped(outline, c.ToScreen), fill)
}

func (c canvas) Circle(center sim.Point, radius float64, fill color.NRGBA) {
	c.on.Circle(c.ToScreen(center), radius*c.Scale, fill)
}

func (c canvas) Line(points []sim.Point, width float64, stroke color.NRGBA) {
	c.on.Line(pen.Mapped(points, c.ToScreen), width*c.Scale, stroke)
}

func (c canvas) Text(center sim.Point, size float64, text string, ink color.NRGBA) {
	c.on.Text(c.ToScreen(center), size*c.Scale, text, ink)
}

func (c canvas) Sprite(sprite sim.Sprite, center sim.Point, radius, radians float64) {
	c.on.Sprite(sprite, c.ToScreen(center), radius*c.Scale, radians)
}
