package mapdoc

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/mapfmt"
)

// paintableBase returns a copy of the base grid to paint on, in the map's cells.
func paintableBase(m *mapfmt.Map) *mapfmt.Grid {
	return (&mapfmt.Map{Bounds: m.Bounds, CellSize: m.CellSize, Base: m.Base}).Grid()
}

// withBase gives the draft a base grid, or none if all of it is free.
func (t *draft) withBase(base *mapfmt.Grid) {
	t.Base = base
	if slices.Max(base.Penalty) == 0 {
		t.Base = nil
	}
}

func (e *Editor) pressBrush(p geom.Point, penalty uint8) {
	base, last := paintableBase(e.Map()), p
	e.show(func(t *draft) { t.Base = base })
	e.gesture = &gesture{from: p, moved: true, drag: func(to geom.Point) {
		dabs := min(math.Ceil(2*last.Dist(to)/base.CellSize), 4*mapfmt.MaxCells)
		for i := 0.0; i <= dabs; i++ {
			e.dab(base, last.Lerp(to, i/max(1, dabs)), penalty)
		}
		last = to
	}, drop: func() error { return e.always(func(t *draft) { t.withBase(base) }) }}
	e.gesture.drag(p)
}

// dab paints the cells of a round brush, whose size is its diameter.
func (e *Editor) dab(base *mapfmt.Grid, p geom.Point, penalty uint8) {
	radius, at := float64(e.BrushSize)/2, p.Sub(base.Origin).Mul(1/base.CellSize)
	corner := image.Pt(int(math.Round(at.X-radius)), int(math.Round(at.Y-radius)))
	box := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(e.BrushSize, e.BrushSize))}.Intersect(image.Rect(0, 0, base.Width, base.Height))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if geom.Pt(float64(x-corner.X)+0.5-radius, float64(y-corner.Y)+0.5-radius).Len() <= radius {
				base.Penalty[base.Cell(x, y)] = penalty
			}
		}
	}
	e.Painted = e.Painted.Union(box)
}

// fill paints the base grid under the area of one penalty, as it is seen, so
// that polygon walls hold the paint in.
func (e *Editor) fill(p geom.Point) error {
	seen := e.Map().Grid()
	start, inside := seen.CellAt(p)
	if !inside {
		return errors.New("that is outside the map")
	}
	penalty := seen.Penalty[start]
	for c := range seen.Penalty {
		if seen.Penalty[c] == penalty {
			seen.Penalty[c] = 0
		} else {
			seen.Penalty[c] = mapfmt.Wall
		}
	}
	region, _ := seen.Regions()
	base := paintableBase(e.Map())
	for c := range region {
		if region[c] == region[start] {
			base.Penalty[c] = uint8(e.Penalty)
		}
	}
	return e.always(func(t *draft) { t.withBase(base) })
}
