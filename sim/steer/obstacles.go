package steer

import (
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/mapfmt"
)

// A Circle is a round obstacle.
type Circle struct {
	Center Point
	Radius float64
}

// A shape is a convex, clockwise outline grown by a radius. A circle has one point.
type shape struct {
	outline []Point
	radius  float64
	box     geom.Rect
}

// Obstacles are what bodies avoid and cannot enter. They never change, and are
// safe for concurrent use. A nil *Obstacles has none.
type Obstacles struct {
	shapes []shape
	bounds geom.Rect
	cells
	lists [][]*shape // by cell
}

// NewObstacles returns a map's walls, all that is beyond its bounds, and some circles.
func NewObstacles(m *mapfmt.Map, circles ...Circle) (*Obstacles, error) {
	outlines, err := walls(m)
	if err != nil {
		return nil, fmt.Errorf("the walls are too ragged to steer round: %w", err)
	}
	o := &Obstacles{bounds: m.Bounds}
	for _, outline := range outlines {
		o.shapes = append(o.shapes, shape{outline: geom.Tidy(outline), box: geom.Bounds(outline...)})
	}
	for _, c := range circles {
		o.shapes = append(o.shapes, shape{[]Point{c.Center}, c.Radius, geom.Bounds(c.Center).Inset(-c.Radius)})
	}
	o.file()
	return o, nil
}

// walls returns wall polygons as they are, and as cells what is painted or may
// have a way cut through it.
func walls(m *mapfmt.Map) (outlines [][]Point, err error) {
	const mostCompared = 2000
	rest, ragged := *m, m.Base != nil
	rest.Polygons = nil
	var above []geom.Rect // ground that is no wall
	for _, polygon := range slices.Backward(m.Polygons) {
		box := geom.Bounds(polygon.Points...)
		switch {
		case polygon.Penalty < mapfmt.Wall:
			above = append(above, box.Inset(m.CellSize/100))
		case len(above) > mostCompared || slices.ContainsFunc(above, box.Overlaps):
			ragged = true
		default:
			outlines = append(outlines, polygon.Points)
			continue
		}
		rest.Polygons = append(rest.Polygons, polygon)
	}
	if !ragged {
		return outlines, nil
	}
	slices.Reverse(rest.Polygons)
	grid := rest.Grid()
	for i := range grid.Penalty {
		grid.Penalty[i] -= grid.Penalty[i] % mapfmt.Wall
	}
	blocks, err := grid.Polygons("")
	for _, block := range blocks {
		outlines = append(outlines, block.Points)
	}
	return outlines, err
}

// file lists the shapes by cell. Cells grow until large shapes do not swell the lists.
func (o *Obstacles) file() {
	for size := cellSize(o.bounds, 4*len(o.shapes)+1); ; size *= 2 {
		o.cells = newCells(o.bounds, size)
		entries := 0
		for _, s := range o.shapes {
			left, bottom := o.cell(s.box.Min)
			right, top := o.cell(s.box.Max)
			entries += (right - left + 1) * (top - bottom + 1)
		}
		if entries <= 16*len(o.shapes) {
			break
		}
	}
	o.lists = make([][]*shape, o.columns*o.rows)
	for i := range o.shapes {
		left, bottom := o.cell(o.shapes[i].box.Min)
		right, top := o.cell(o.shapes[i].box.Max)
		for row := bottom; row <= top; row++ {
			for cell := row*o.columns + left; cell <= row*o.columns+right; cell++ {
				o.lists[cell] = append(o.lists[cell], &o.shapes[i])
			}
		}
	}
}

// within visits each shape that may reach into a box, once.
func (o *Obstacles) within(box geom.Rect, visit func(*shape)) {
	left, bottom := o.cell(box.Min)
	right, top := o.cell(box.Max)
	for row := bottom; row <= top; row++ {
		for column := left; column <= right; column++ {
			for _, s := range o.lists[row*o.columns+column] {
				if !s.box.Overlaps(box) {
					continue
				}
				if x, y := o.cell(s.box.Min); max(x, left) == column && max(y, bottom) == row {
					visit(s)
				}
			}
		}
	}
}

// Touches reports whether a disc reaches into an obstacle.
func (o *Obstacles) Touches(at Point, radius float64) (touches bool) {
	if o == nil {
		return false
	}
	box := geom.Rect{Min: at, Max: at}.Inset(-radius)
	o.within(box, func(s *shape) {
		touches = touches || s.nearest(at).Dist(at) < radius+s.radius || geom.Contains(s.outline, at)
	})
	return touches || !o.bounds.Inset(radius).Contains(at)
}

// nearest returns the point of the outline that is nearest to p.
func (s *shape) nearest(p Point) Point {
	best, before := s.outline[0], s.outline[len(s.outline)-1]
	for _, corner := range s.outline {
		if q := geom.NearestOnSegment(p, before, corner); q.Sub(p).Dot(q.Sub(p)) < best.Sub(p).Dot(best.Sub(p)) {
			best = q
		}
		before = corner
	}
	return best
}

// Hides reports whether an obstacle stands between two points that are outside them all.
func (o *Obstacles) Hides(from, to Point) bool {
	_, found := o.sweep(from, to.Sub(from).Unit(), from.Dist(to), 0)
	return found
}
