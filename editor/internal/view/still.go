package view

import (
	"image/color"
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A still is a scene that was drawn once. Replaying its strokes spares running
// a script in every frame.
type still struct {
	sim.Scene
	strokes recording
}

func newStill(scene sim.Scene) *still {
	s := &still{Scene: scene}
	scene.Draw(&s.strokes, sim.View{Blend: 1})
	return s
}

func (s *still) Draw(c sim.Canvas, _ sim.View) {
	for _, stroke := range s.strokes {
		stroke(c)
	}
}

// A recording is a [sim.Canvas] that keeps what is drawn on it for later.
type recording []func(sim.Canvas)

func (r *recording) Ground(grid *mapfmt.Grid) {
	*r = append(*r, func(c sim.Canvas) { c.Ground(grid) })
}

func (r *recording) Polygon(outline []sim.Point, fill color.NRGBA) {
	outline = slices.Clone(outline)
	*r = append(*r, func(c sim.Canvas) { c.Polygon(outline, fill) })
}

func (r *recording) Circle(center sim.Point, radius float64, fill color.NRGBA) {
	*r = append(*r, func(c sim.Canvas) { c.Circle(center, radius, fill) })
}

func (r *recording) Line(points []sim.Point, width float64, stroke color.NRGBA) {
	points = slices.Clone(points)
	*r = append(*r, func(c sim.Canvas) { c.Line(points, width, stroke) })
}

func (r *recording) Text(center sim.Point, size float64, text string, ink color.NRGBA) {
	*r = append(*r, func(c sim.Canvas) { c.Text(center, size, text, ink) })
}

func (r *recording) Sprite(sprite sim.Sprite, center sim.Point, radius, radians float64) {
	*r = append(*r, func(c sim.Canvas) { c.Sprite(sprite, center, radius, radians) })
}
