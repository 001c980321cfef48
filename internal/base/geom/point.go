// Package geom is plane geometry for maps: points, boxes and polygons, y up.
//
// Products are wrapped in float64() so that no platform fuses them into the
// following sum, which would change the last bit.
package geom

import "math"

// A Point is a position or a displacement.
type Point struct{ X, Y float64 }

// Pt returns the point (x, y).
func Pt(x, y float64) Point { return Point{x, y} }

// Polar returns the point at a distance from the origin, at an angle in radians.
func Polar(radius, angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{radius * cos, radius * sin}
}

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p − q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{float64(p.X * k), float64(p.Y * k)} }

// Dot returns the dot product.
func (p Point) Dot(q Point) float64 { return float64(p.X*q.X) + float64(p.Y*q.Y) }

// Cross is positive when q points to the left of p.
func (p Point) Cross(q Point) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }

// Len returns the distance from the origin.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Dist returns the distance to q.
func (p Point) Dist(q Point) float64 { return p.Sub(q).Len() }

// Angle returns p's direction in radians, anticlockwise from the x axis.
func (p Point) Angle() float64 { return math.Atan2(p.Y, p.X) }

// Lerp returns the point a share t of the way to q.
func (p Point) Lerp(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// Left returns p turned a quarter anticlockwise.
func (p Point) Left() Point { return Point{-p.Y, p.X} }

// Unit returns p at length 1, or zero for zero.
func (p Point) Unit() Point {
	if length := p.Len(); length > 0 {
		return Point{p.X / length, p.Y / length}
	}
	return Point{}
}

// Rotate turns p anticlockwise about the origin.
func (p Point) Rotate(radians float64) Point {
	turn := Polar(1, radians)
	return p.Mul(turn.X).Add(p.Left().Mul(turn.Y))
}

// RotateDegrees is Rotate, exact for quarter turns.
func RotateDegrees(p Point, degrees float64) Point {
	if math.Mod(degrees, 90) != 0 {
		return p.Rotate(degrees * math.Pi / 180)
	}
	for range (int(math.Mod(degrees/90, 4)) + 4) % 4 {
		p = p.Left()
	}
	return p
}

// NearestOnSegment returns the point of the segment ab that is nearest to p.
func NearestOnSegment(p, a, b Point) Point {
	along := b.Sub(a)
	if along == (Point{}) {
		return a
	}
	return a.Lerp(b, min(1, max(0, p.Sub(a).Dot(along)/along.Dot(along))))
}

// A Rect is an upright box, edges included.
type Rect struct{ Min, Max Point }

// XYWH returns the box with the given least corner and size.
func XYWH(x, y, width, height float64) Rect { return Rect{Point{x, y}, Point{x + width, y + height}} }

// Around returns the box of the given size centred on p.
func Around(p, size Point) Rect { return Rect{p.Sub(size.Mul(0.5)), p.Add(size.Mul(0.5))} }

// Bounds returns the smallest box that holds the points.
func Bounds(points ...Point) Rect {
	if len(points) == 0 {
		return Rect{}
	}
	box := Rect{points[0], points[0]}
	for _, p := range points[1:] {
		box = box.Union(Rect{p, p})
	}
	return box
}

// Dx returns the width.
func (r Rect) Dx() float64 { return r.Max.X - r.Min.X }

// Dy returns the height.
func (r Rect) Dy() float64 { return r.Max.Y - r.Min.Y }

// Size returns the width and height.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Center returns the middle.
func (r Rect) Center() Point { return r.Min.Lerp(r.Max, 0.5) }

// Contains reports whether p is in r or on its edge.
func (r Rect) Contains(p Point) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// Overlaps reports whether the boxes share a point.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Y <= s.Max.Y && s.Min.Y <= r.Max.Y
}

// Union returns the smallest box that holds both.
func (r Rect) Union(s Rect) Rect {
	return Rect{Point{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)}, Point{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)}}
}

// Inset moves each edge inwards by d.
func (r Rect) Inset(d float64) Rect { return Rect{r.Min.Add(Point{d, d}), r.Max.Sub(Point{d, d})} }

// Corners returns the outline, clockwise.
func (r Rect) Corners() []Point {
	return []Point{r.Min, {r.Min.X, r.Max.Y}, r.Max, {r.Max.X, r.Min.Y}}
}
