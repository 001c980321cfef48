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
