package mapdoc

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/mapfmt"
)

// clean drops the noise of binary fractions, so that 0.1 + 0.2 is 0.3.
func clean(p geom.Point) geom.Point { return roundTo(p, 9) }

func roundTo(p geom.Point, decimals int) geom.Point {
	scale := math.Pow10(decimals)
	return geom.Pt(math.Round(p.X*scale)/scale+0, math.Round(p.Y*scale)/scale+0)
}

// decimalsFor returns the decimals that keep a thousandth of a length.
func decimalsFor(length float64) int { return 3 - min(0, int(math.Floor(math.Log10(length)))) }

// add puts polygons on top, and selects them.
func (t *draft) add(polygons ...mapfmt.Polygon) {
	t.selected = nil
	for _, polygon := range polygons {
		t.selected, t.shapes = append(t.selected, len(t.shapes)), append(t.shapes, mapfmt.Shape{Polygon: polygon})
	}
}

// transform maps the selected shapes' points.
func (t *draft) transform(f func(geom.Point) geom.Point) {
	for _, index := range t.selected {
		points, wasConvex := geom.Tidy(pen.Mapped(t.shapes[index].Points, f)), geom.Convex(t.shapes[index].Points)
		// Rounding can dent a straight edge at a vertex in its middle, which must not split the shape.
		for i := 0; wasConvex && i < len(points) && len(points) > 3 && !geom.Convex(points); i++ {
			if n := len(points); points[i].Sub(points[(i+n-1)%n]).Cross(points[(i+1)%n].Sub(points[i])) > 0 {
				points, i = slices.Delete(points, i, i+1), -1
			}
		}
		t.shapes[index].Points = points
	}
}

func (t *draft) move(by geom.Point) {
	t.transform(func(p geom.Point) geom.Point { return clean(p.Add(by)) })
}

func (t *draft) rotate(about geom.Point, degrees float64) {
	t.transform(func(p geom.Point) geom.Point {
		return roundTo(about.Add(geom.RotateDegrees(p.Sub(about), degrees)), decimalsFor(t.CellSize))
	})
}

func (t *draft) scale(about geom.Point, factor float64) {
	t.transform(func(p geom.Point) geom.Point {
		return roundTo(about.Add(p.Sub(about).Mul(factor)), decimalsFor(t.CellSize))
	})
}

// setVertex moves it also where the outline passes it again, as around a hole.
func (t *draft) setVertex(shape, vertex int, to geom.Point) {
	points := t.shapes[shape].Points
	t.shapes[shape].Points = pen.Mapped(points, func(p geom.Point) geom.Point {
		if p == points[vertex] {
			return to
		}
		return p
	})
}

// takeSelected removes the selected shapes, and returns them.
func (t *draft) takeSelected() (taken []mapfmt.Polygon) {
	kept := t.shapes[:0]
	for i, polygon := range t.shapes {
		if len(taken) < len(t.selected) && t.selected[len(taken)] == i {
			taken = append(taken, polygon.Polygon)
		} else {
			kept = append(kept, polygon)
		}
	}
	t.shapes, t.selected = kept, nil
	return taken
}

func (d *Doc) always(change func(*draft)) error {
	return d.edit(func(t *draft) error { change(t); return nil })
}

// SelectionBounds returns the box around the selected shapes as shown.
func (d *Doc) SelectionBounds() (box geom.Rect) {
	for i, index := range d.now.selected {
		if bounds := geom.Bounds(d.ShownShapes()[index].Points...); i == 0 {
			box = bounds
		} else {
			box = box.Union(bounds)
		}
	}
	return box
}

// SelectAll selects every polygon for which keep holds.
func (d *Doc) SelectAll(keep func(mapfmt.Polygon) bool) {
	d.now.selected = nil
	for i, polygon := range d.now.shapes {
		if keep(polygon.Polygon) {
			d.now.selected = append(d.now.selected, i)
		}
	}
}

// Move shifts the selection.
func (d *Doc) Move(by geom.Point) error { return d.always(func(t *draft) { t.move(by) }) }

// Rotate turns the selection anticlockwise about its middle.
func (d *Doc) Rotate(degrees float64) error {
	if math.Mod(degrees, 360) == 0 {
		return nil
	}
	return d.always(func(t *draft) { t.rotate(d.SelectionBounds().Center(), degrees) })
}

// Scale resizes the selection about its middle.
func (d *Doc) Scale(factor float64) error {
	if factor <= 0 {
		return errors.New("the scale must be above 0")
	}
	return d.always(func(t *draft) { t.scale(d.SelectionBounds().Center(), factor) })
}

// Flip mirrors the selection about its middle: left to right, or else top to bottom.
func (d *Doc) Flip(sideways bool) error {
	box := d.SelectionBounds()
	return d.always(func(t *draft) {
		t.transform(func(p geom.Point) geom.Point {
			if sideways {
				return clean(geom.Pt(box.Min.X+box.Max.X-p.X, p.Y))
			}
			return clean(geom.Pt(p.X, box.Min.Y+box.Max.Y-p.Y))
		})
	})
}

// Describe changes the name, place or penalty of each selected shape.
func (d *Doc) Describe(change func(*mapfmt.Polygon)) error {
	return d.always(func(t *draft) {
		for _, index := range t.selected {
			change(&t.shapes[index].Polygon)
		}
	})
}

// Copy returns the selected shapes.
func (d *Doc) Copy() []mapfmt.Polygon { return d.draft().takeSelected() }

// Paste adds polygons, shifted, and selects them.
func (d *Doc) Paste(polygons []mapfmt.Polygon, by geom.Point) error {
	return d.always(func(t *draft) {
		taken, renamed := map[string]bool{}, map[string]string{"": ""}
		for _, polygon := range t.shapes {
			taken[polygon.Name] = true
		}
		t.add(polygons...)
		for _, index := range t.selected {
			name := t.shapes[index].Name
			if _, known := renamed[name]; !known {
				renamed[name] = unusedName(name, taken)
			}
			t.shapes[index].Name = renamed[name]
		}
		t.move(by)
	})
}

// unusedName returns the name, or else one with a higher number at its end, and marks it as taken.
func unusedName(name string, taken map[string]bool) string {
	stem := strings.TrimRight(name, "0123456789")
	number, err := strconv.Atoi(name[len(stem):])
	if err != nil {
		stem, number = name+" ", 1
	}
	for taken[name] {
		number++
		name = stem + strconv.Itoa(number)
	}
	taken[name] = true
	return name
}

// Raise moves each selected shape one place up, or down, the order in which
// they cover each other. With all, it moves them to the very end.
func (d *Doc) Raise(up, all bool) error {
	return d.always(func(t *draft) {
		marked := make([]bool, len(t.shapes))
		for _, index := range t.selected {
			marked[index] = true
		}
		if !up {
			slices.Reverse(marked)
			slices.Reverse(t.shapes)
		}
		if all {
			t.selected = indicesOf(marked)
			t.add(t.takeSelected()...)
			for i := range marked {
				marked[i] = i >= len(marked)-len(t.selected)
			}
		}
		for i := len(marked) - 2; i >= 0; i-- {
			if marked[i] && !marked[i+1] {
				marked[i], marked[i+1] = false, true
				t.shapes[i], t.shapes[i+1] = t.shapes[i+1], t.shapes[i]
			}
		}
		if !up {
			slices.Reverse(marked)
			slices.Reverse(t.shapes)
		}
		t.selected = indicesOf(marked)
	})
}

func indicesOf(marked []bool) (indices []int) {
	for i, is := range marked {
		if is {
			indices = append(indices, i)
		}
	}
	return indices
}

// SetVertex moves a vertex of the first selected shape.
func (d *Doc) SetVertex(vertex int, to geom.Point) error {
	return d.always(func(t *draft) { t.setVertex(t.selected[0], vertex, to) })
}

// Resize sets the bounds and the cell size. What lies outside is kept.
func (d *Doc) Resize(bounds geom.Rect, cellSize float64) error {
	return d.always(func(t *draft) { t.Bounds, t.CellSize = bounds, cellSize })
}

var errNoBase = errors.New("the map has no base grid")

// BaseToPolygons turns the base grid into polygons under the others, and selects them.
func (d *Doc) BaseToPolygons() error {
	return d.edit(func(t *draft) error {
		if t.Base == nil {
			return errNoBase
		}
		polygons, err := t.Base.Polygons("base")
		above := t.shapes
		t.Base, t.shapes = nil, nil
		t.add(polygons...)
		t.shapes = append(t.shapes, above...)
		return err
	})
}

// InvertBase swaps free ground and walls in the base grid.
func (d *Doc) InvertBase() error {
	return d.edit(func(t *draft) error {
		if t.Base == nil {
			return errNoBase
		}
		base := *t.Base
		base.Penalty = make([]uint8, len(base.Penalty))
		for i, penalty := range t.Base.Penalty {
			base.Penalty[i] = mapfmt.Wall - penalty
		}
		t.Base = &base
		return nil
	})
}
