package kit

import (
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/mapfmt"
)

// Pt returns the point (x, y).
func Pt(x, y float64) mapfmt.Point { return geom.Pt(x, y) }

// Polar returns the point at a distance from the origin, at an angle in radians.
func Polar(radius, angle float64) mapfmt.Point { return geom.Polar(radius, angle) }

// NearestOnSegment returns the point of the segment ab that is nearest to p.
func NearestOnSegment(p, a, b mapfmt.Point) mapfmt.Point { return geom.NearestOnSegment(p, a, b) }

// XYWH returns the box with the given least corner and size.
func XYWH(x, y, width, height float64) mapfmt.Rect { return geom.XYWH(x, y, width, height) }

// Around returns the box of the given size centred on p.
func Around(p, size mapfmt.Point) mapfmt.Rect { return geom.Around(p, size) }

// Bounds returns the smallest box that holds the points.
func Bounds(points ...mapfmt.Point) mapfmt.Rect { return geom.Bounds(points...) }

// Lerp returns the number a share t of the way from one to another.
func Lerp(from, to, t float64) float64 { return geom.Lerp(from, to, t) }

// Clamp returns the nearest number from low to high.
func Clamp(value, low, high float64) float64 { return geom.Clamp(value, low, high) }

// Wrap brings an index that is less than n out into 0 to n − 1.
func Wrap(i, n int) int { return geom.Wrap(i, n) }

// OtherLeg returns what a circle leaves at right angles to a part of its radius, or 0.
func OtherLeg(radius, leg float64) float64 { return geom.OtherLeg(radius, leg) }
