package steer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/internal/geom"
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
	boxes  []geom.Rect // of ever halved runs of the shapes, depth first
	bounds geom.Rect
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
	if len(o.shapes) > 0 {
		o.boxes = make([]geom.Rect, 2*len(o.shapes))
		o.build(0, o.shapes)
	}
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

func (o *Obstacles) build(node int, shapes []shape) {
	box := shapes[0].box
	for _, s := range shapes {
		box = box.Union(s.box)
	}
	if o.boxes[node] = box; len(shapes) == 1 {
		return
	}
	axis := geom.Pt(1, 0)
	if box.Dy() > box.Dx() {
		axis = axis.Left()
	}
	slices.SortStableFunc(shapes, func(a, b shape) int { return cmp.Compare(a.box.Center().Dot(axis), b.box.Center().Dot(axis)) })
	half := len(shapes) / 2
	o.build(node+1, shapes[:half])
	o.build(node+2*half, shapes[half:])
}

// within visits the shapes of a run that may reach into a box.
func (o *Obstacles) within(box *geom.Rect, node int, shapes []shape, visit func(*shape)) {
	for len(shapes) > 0 && o.boxes[node].Overlaps(*box) {
		half := len(shapes) / 2
		if half == 0 {
			visit(&shapes[0])
			return
		}
		o.within(box, node+1, shapes[:half], visit)
		node, shapes = node+2*half, shapes[half:]
	}
}

// Touches reports whether a disc reaches into an obstacle.
func (o *Obstacles) Touches(at Point, radius float64) (touches bool) {
	if o == nil {
		return false
	}
	box := geom.Rect{Min: at, Max: at}.Inset(-radius)
	o.within(&box, 0, o.shapes, func(s *shape) {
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
