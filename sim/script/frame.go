package script

import (
	"image/color"
	"slices"
	"unicode/utf8"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

var _ sim.Framed = (*scene)(nil)

// meetsTheMap reports whether a helper of that name tells anything of the map.
func meetsTheMap(name string) bool {
	return slices.Contains([]string{"map_object", "bounds", "ground", "objects", "random_place", "route", "walk", "sees", "ray", "body"}, name)
}

// Frame shows the map or, for a script that has no use for one, all that it has drawn in this episode.
// That grows in large steps, so that the camera seldom moves.
func (s *scene) Frame(sim.View) mapfmt.Rect {
	if s.usesMap {
		return s.ground.Bounds
	}
	var drawn extent
	s.drawOn(&drawn, geom.Around(geom.Point{}, geom.Pt(maxNumber, maxNumber)))
	s.each(func() {
		if at, ok := s.place(); ok && s.hooks[drawHook] == nil {
			drawn.add(geom.Around(at, geom.Pt(20, 20)))
		}
	})
	if shown := s.shown; drawn.some && (!shown.some || shown.box.Union(drawn.box) != shown.box) {
		side := max(drawn.box.Dx(), drawn.box.Dy(), 1e-3)
		margin := side / 12
		if shown.some {
			margin = max(shown.box.Dx(), shown.box.Dy()) / 4
		}
		// At least half as high as it is wide, and the other way round.
		shown.add(drawn.box.Union(geom.Around(drawn.box.Center(), geom.Pt(side, side).Mul(0.5))).Inset(-margin))
	}
	if !s.shown.some {
		return geom.Around(geom.Point{}, geom.Pt(40, 24))
	}
	return s.shown.box
}

// An extent is a canvas that keeps only the box around what is drawn on it.
type extent struct {
	box  geom.Rect
	some bool
}

var _ sim.Canvas = (*extent)(nil)

func (e *extent) add(box geom.Rect) {
	if e.some {
		box = box.Union(e.box)
	}
	e.box, e.some = box, true
}

func (e *extent) Ground(*mapfmt.Grid)                            {}
func (e *extent) Sprite(sim.Sprite, sim.Point, float64, float64) {}
func (e *extent) Polygon(outline []sim.Point, _ color.NRGBA)     { e.add(geom.Bounds(outline...)) }

func (e *extent) Circle(center sim.Point, radius float64, _ color.NRGBA) {
	e.add(geom.Bounds(center).Inset(-radius))
}

func (e *extent) Line(points []sim.Point, width float64, _ color.NRGBA) {
	e.add(geom.Bounds(points...).Inset(-width / 2))
}

func (e *extent) Text(center sim.Point, size float64, text string, _ color.NRGBA) {
	const letterWidth = 0.6
	e.add(geom.Around(center, geom.Pt(letterWidth*size*float64(utf8.RuneCountInString(text)), size)))
}
