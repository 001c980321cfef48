package mapdoc

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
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

// stroke paints the base grid along the pointer's way. passed is told of each stretch, and done of the paint at the end.
func (e *Editor) stroke(p geom.Point, penalty uint8, passed func(from, to geom.Point), done func(base *mapfmt.Grid) error) {
	base, last := paintableBase(e.Map()), p
	e.show(func(t *draft) { t.Base = base })
	e.gesture = &gesture{from: p, moved: true, drag: func(to geom.Point) {
		dabs := min(math.Ceil(2*last.Dist(to)/base.CellSize), 4*mapfmt.MaxCells)
		for i := 0.0; i <= dabs; i++ {
			e.dab(base, last.Lerp(to, i/max(1, dabs)), penalty)
		}
		passed(last, to)
		last = to
	}, drop: func() error { return done(base) }}
	e.gesture.drag(p)
}

func (e *Editor) pressBrush(p geom.Point) {
	hidden := true
	e.stroke(p, uint8(e.Penalty), func(_, to geom.Point) { hidden = hidden && e.ShapeAt(to) >= 0 }, func(base *mapfmt.Grid) error {
		if hidden {
			e.Remark = "Paint lies under the shapes, so it does not show here. Fill (F) changes a shape's penalty."
		}
		return e.always(func(t *draft) { t.withBase(base) })
	})
}

// pressEraser clears the paint under the brush, and removes the objects and the
// topmost shapes that its middle passes over.
func (e *Editor) pressEraser(p geom.Point) {
	m, objects := e.Map(), map[int]bool{}
	e.stroke(p, 0, func(from, to geom.Point) {
		steps := min(math.Ceil(from.Dist(to)/(3*e.Pixel)), 1000)
		for i := 0.0; i <= steps; i++ {
			at := from.Lerp(to, i/max(1, steps))
			if object := slices.IndexFunc(m.Objects, func(o mapfmt.Object) bool { return o.At.Dist(at) < reach*e.Pixel }); object >= 0 {
				objects[object] = true
			} else if shape := e.ShapeAt(at); shape >= 0 && !slices.Contains(e.Erasing, shape) {
				e.Erasing = append(e.Erasing, shape)
			}
		}
	}, func(base *mapfmt.Grid) error {
		err := e.always(func(t *draft) {
			t.withBase(base)
			t.selected, t.Objects = slices.Sorted(slices.Values(e.Erasing)), nil
			t.takeSelected()
			for i, object := range m.Objects {
				if !objects[i] {
					t.Objects = append(t.Objects, object)
				}
			}
		})
		if e.Erasing != nil {
			e.Remark = "Erased " + textfile.Count(len(e.Erasing), "shape") + "; Ctrl+Z undoes it."
		} else if e.Map() == m {
			e.Remark = "There is nothing to erase there."
		}
		return err
	})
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

// fill gives a shape the penalty. Elsewhere it paints the base grid under the area
// of one penalty, as it is seen, so that polygon walls hold the paint in.
func (e *Editor) fill(p geom.Point) error {
	if shape := e.ShapeAt(p); shape >= 0 {
		e.Select(shape)
		return e.Describe(func(polygon *mapfmt.Polygon) { polygon.Penalty = e.Penalty })
	}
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
