package mapdoc

import (
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/mapfmt"
)

// Handles returns the places of the knobs that turn and resize the selection.
func (e *Editor) Handles() (rotate, scale geom.Point) {
	box := e.SelectionBounds()
	return geom.Pt(box.Center().X, box.Max.Y+22*e.Pixel), geom.Pt(box.Max.X+14*e.Pixel, box.Min.Y-14*e.Pixel)
}

// ShapeAt returns the topmost shape at or very near a point, or −1.
func (e *Editor) ShapeAt(p geom.Point) int {
	for i, polygon := range slices.Backward(e.Shapes()) {
		if !geom.Bounds(polygon.Points...).Inset(-2 * e.Pixel).Contains(p) {
			continue
		}
		if _, at := nearestEdge(polygon.Points, p); geom.Contains(polygon.Points, p) || at.Dist(p) <= 2*e.Pixel {
			return i
		}
	}
	return -1
}

func nearestEdge(outline []geom.Point, p geom.Point) (edge int, at geom.Point) {
	for i, a := range outline {
		if near := geom.NearestOnSegment(p, a, outline[(i+1)%len(outline)]); i == 0 || near.Dist(p) < at.Dist(p) {
			edge, at = i, near
		}
	}
	return edge, at
}

// nearestVertex finds the nearest vertex of the selected shapes.
func (e *Editor) nearestVertex(p geom.Point) (polygon, vertex int, at geom.Point) {
	least := math.Inf(1)
	for _, index := range e.Selected() {
		for i, point := range e.Shapes()[index].Points {
			if point.Dist(p) < least {
				polygon, vertex, at, least = index, i, point, point.Dist(p)
			}
		}
	}
	return polygon, vertex, at
}

func (e *Editor) reshape(from geom.Point, change func(t *draft, to geom.Point)) {
	e.gesture = &gesture{from: from, lifts: true, drop: e.finish, drag: func(to geom.Point) { e.show(func(t *draft) { change(t, to) }) }}
}

func (e *Editor) pressSelect(p geom.Point, extend bool) {
	e.Vertex = noVertex
	if len(e.Selected()) > 0 && !extend && e.pressHandle(p) {
		return
	}
	switch hit := e.ShapeAt(p); {
	case hit < 0:
		e.pressBox(p, extend)
	case extend:
		e.pressBox(p, true)
		box := e.gesture.drop
		e.gesture.drop = func() error {
			if !e.gesture.moved {
				e.Toggle(hit)
			}
			return box()
		}
	default:
		// A first click takes all the shapes of a name, and a second the one.
		again := e.IsSelected(hit)
		if !again {
			e.Select(e.namesakes(hit)...)
		}
		// The vertex nearest the pointer is the one that snaps.
		_, _, anchor := e.nearestVertex(p)
		e.reshape(p, func(t *draft, to geom.Point) { t.move(e.snap(anchor.Add(to.Sub(p)), true).Sub(anchor)) })
		e.gesture.drop = func() error {
			if !e.gesture.moved && again {
				e.Select(hit)
			}
			return e.finish()
		}
	}
}

// namesakes lists a shape and its neighbours in the list that have its name.
func (e *Editor) namesakes(polygon int) (shapes []int) {
	all := e.Shapes()
	akin := func(i int) bool {
		return i >= 0 && i < len(all) && all[i].Name != "" && all[i].Name == all[polygon].Name && all[i].Place == all[polygon].Place
	}
	shapes = append(shapes, polygon)
	for _, step := range []int{-1, 1} {
		for i := polygon + step; akin(i); i += step {
			shapes = append(shapes, i)
		}
	}
	return shapes
}

// pressHandle takes hold of a vertex or a knob of the selection, if one is near.
func (e *Editor) pressHandle(p geom.Point) bool {
	near, middle := reach*e.Pixel, e.SelectionBounds().Center()
	rotate, scale := e.Handles()
	switch polygon, vertex, at := e.nearestVertex(p); {
	case at.Dist(p) < near:
		e.Select(polygon)
		e.Vertex = vertex
		e.reshape(p, func(t *draft, to geom.Point) { t.setVertex(polygon, vertex, e.snap(to, true)) })
	case rotate.Dist(p) < near:
		e.reshape(p, func(t *draft, to geom.Point) {
			notch := map[bool]float64{true: 15, false: 1}[e.SnapGrid]
			if degrees := math.Round((to.Sub(middle).Angle()-p.Sub(middle).Angle())*180/math.Pi/notch) * notch; degrees != 0 {
				t.rotate(middle, degrees)
			}
		})
	case scale.Dist(p) < near:
		e.reshape(p, func(t *draft, to geom.Point) {
			notches := map[bool]float64{true: 10, false: 100}[e.SnapGrid]
			t.scale(middle, max(1, math.Round(to.Dist(middle)/p.Dist(middle)*notches))/notches)
		})
	default:
		return false
	}
	return true
}

func (e *Editor) pressBox(from geom.Point, extend bool) {
	if !extend {
		e.Select()
	}
	e.gesture = &gesture{from: from, drag: func(to geom.Point) { e.Sketch = geom.Bounds(from, to).Corners() }, drop: func() error {
		selected, box := slices.Clone(e.Selected()), geom.Bounds(e.Sketch...)
		for i, shape := range e.Shapes() {
			if e.Sketch != nil && slices.ContainsFunc(shape.Pieces, func(piece mapfmt.Polygon) bool { return touches(piece.Points, box) }) {
				selected = append(selected, i)
			}
		}
		e.Select(selected...)
		return nil
	}}
}

// touches reports whether a convex, clockwise outline and a box overlap.
func touches(outline []geom.Point, box geom.Rect) bool {
	if !geom.Bounds(outline...).Overlaps(box) {
		return false
	}
	for i, a := range outline {
		edge := outline[(i+1)%len(outline)].Sub(a)
		if !slices.ContainsFunc(box.Corners(), func(corner geom.Point) bool { return edge.Cross(corner.Sub(a)) <= 0 }) {
			return false
		}
	}
	return true
}

// DoubleClick closes the outline, or inserts a vertex in the nearest edge of a
// selected shape.
func (e *Editor) DoubleClick(p geom.Point) error {
	if e.tool == Polygon && len(e.Outline) >= 3 {
		return e.Close()
	}
	for _, index := range e.Selected() {
		points := e.Shapes()[index].Points
		edge, at := nearestEdge(points, p)
		a, b := points[edge], points[(edge+1)%len(points)]
		if near := reach * e.Pixel; e.tool != Select || at.Dist(p) > near || min(a.Dist(p), b.Dist(p)) < near {
			continue
		}
		// The cleanest point that does not dent the edge.
		outward := b.Sub(a).Unit().Left()
		for _, candidate := range []geom.Point{e.snap(at, true), roundTo(at, 2), roundTo(at.Add(outward.Mul(1e-3)), 3), at} {
			longer := slices.Insert(slices.Clone(points), edge+1, candidate)
			if _, err := geom.ConvexPieces(longer); err == nil && candidate.Dist(at) < reach*e.Pixel && geom.Convex([]geom.Point{a, candidate, b, at.Sub(outward.Mul(a.Dist(b)))}) {
				e.abandon()
				e.Vertex = edge + 1
				return e.always(func(t *draft) { t.shapes[index].Points, t.selected = longer, []int{index} })
			}
		}
	}
	return e.Press(p, false)
}
