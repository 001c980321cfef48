package race

import (
	"image/color"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A model car on its track is the full-size car on a track enlarged to match. So
// the race is run at full size, and only shown smaller: every driver suits every scale.

func carSizes() []string { return []string{"full", "tenth"} }

// enlargement is the race's metres in one of the map's.
func enlargement(params sim.Values) float64 { return [...]float64{1, 10}[params.Int("car")] }

// onMap returns where a point of the race is on the map.
func (t *task) onMap(p sim.Point) sim.Point { return p.Mul(1 / t.enlarged) }

// A shrunk is a canvas that takes the race's metres.
type shrunk struct {
	onto   sim.Canvas
	by     float64
	points []sim.Point
}

var _ sim.Canvas = (*shrunk)(nil)

func (s *shrunk) all(points []sim.Point) []sim.Point {
	s.points = s.points[:0]
	for _, p := range points {
		s.points = append(s.points, p.Mul(s.by))
	}
	return s.points
}

func (s *shrunk) Ground(grid *mapfmt.Grid) { s.onto.Ground(grid) }

func (s *shrunk) Polygon(outline []sim.Point, fill color.NRGBA) { s.onto.Polygon(s.all(outline), fill) }

func (s *shrunk) Circle(center sim.Point, radius float64, fill color.NRGBA) {
	s.onto.Circle(center.Mul(s.by), radius*s.by, fill)
}

func (s *shrunk) Line(points []sim.Point, width float64, stroke color.NRGBA) {
	s.onto.Line(s.all(points), width*s.by, stroke)
}

func (s *shrunk) Text(center sim.Point, size float64, text string, ink color.NRGBA) {
	s.onto.Text(center.Mul(s.by), size*s.by, text, ink)
}

func (s *shrunk) Sprite(sprite sim.Sprite, center sim.Point, radius, radians float64) {
	s.onto.Sprite(sprite, center.Mul(s.by), radius*s.by, radians)
}
