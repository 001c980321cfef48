package geom

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Area returns an outline's area, positive when it runs clockwise.
func Area(outline []Point) float64 {
	twice := 0.0
	for i := 2; i < len(outline); i++ {
		twice += outline[i].Sub(outline[0]).Cross(outline[i-1].Sub(outline[0]))
	}
	return twice / 2
}

// Contains reports whether p is inside the outline.
func Contains(outline []Point, p Point) bool {
	inside := false
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		if (a.Y > p.Y) != (b.Y > p.Y) && (b.Sub(a).Cross(p.Sub(a)) > 0) == (b.Y > a.Y) {
			inside = !inside
		}
	}
	return inside
}

// side is 1 when c lies left of the line ab, −1 when right, and 0 when on it.
// Decimal coordinates on one line miss it by a rounding error, which counts as on.
func side(a, b, c Point) int {
	ab, ac := b.Sub(a), c.Sub(a)
	size := func(p Point) float64 { return math.Abs(p.X) + math.Abs(p.Y) }
	slack := 1e-15 * float64(max(size(a), size(b), size(c))*(size(ab)+size(ac)))
	switch cross := ab.Cross(ac); {
	case cross > slack:
		return 1
	case cross < -slack:
		return -1
	}
	return 0
}

// doublesBack reports whether the path a, b, c returns along itself.
func doublesBack(a, b, c Point) bool { return side(a, b, c) == 0 && b.Sub(a).Dot(c.Sub(b)) <= 0 }

// Convex reports whether the outline, in either winding, is convex and has an
// area. Points in the middle of a straight edge are allowed.
func Convex(outline []Point) bool {
	n := len(outline)
	winding, reversals, heading := 0, 0, 0.0
	for i, a := range outline {
		b, c := outline[(i+1)%n], outline[(i+2)%n]
		turn := side(a, b, c)
		if turn*winding < 0 || doublesBack(a, b, c) {
			return false
		}
		if turn != 0 {
			winding = turn
		}
		// A star turns one way only too, but changes between east and west more often.
		if dx := b.X - a.X; dx != 0 {
			if heading != 0 && (dx > 0) != (heading > 0) {
				reversals++
			}
			heading = dx
		}
	}
	return winding != 0 && reversals <= 2
}

// Tidy returns the outline clockwise from the same first point, without
// repeated neighbours. It does not change its argument.
func Tidy(outline []Point) []Point {
	tidy := slices.Compact(slices.Clone(outline))
	if n := len(tidy); n > 1 && tidy[0] == tidy[n-1] {
		tidy = tidy[:n-1]
	}
	if Area(tidy) < 0 {
		slices.Reverse(tidy[1:])
	}
	return tidy
}

// ConvexPieces returns convex, clockwise polygons that together cover exactly
// the outline: itself, if it is convex. The error says why it is no polygon.
func ConvexPieces(outline []Point) ([][]Point, error) {
	outline = Tidy(outline)
	if len(outline) < 3 {
		return nil, errors.New("it has fewer than three distinct points")
	}
	if Convex(outline) {
		return [][]Point{outline}, nil
	}
	if !slices.ContainsFunc(outline, func(p Point) bool { return side(outline[0], outline[1], p) != 0 }) {
		return nil, errors.New("its points all lie on one line")
	}
	edges := newEdgeTree(outline)
	if at, crosses := edges.crossing(); crosses {
		if pieces, crosses := Fill(outline); !crosses && pieces != nil { // it only touches itself
			if joinable := splitTouching(outline); joinable != nil {
				return joinable, nil
			}
			return pieces, nil
		}
		return nil, fmt.Errorf("it crosses itself near (%.6g, %.6g)", at.X, at.Y)
	}
	triangles, ok := triangulate(edges)
	if !ok {
		return nil, errors.New("it all but touches itself")
	}
	return mergeTriangles(outline, triangles), nil
}

// Width returns the least distance across a convex, clockwise outline.
func Width(outline []Point) float64 {
	n, least, far := len(outline), math.Inf(1), 0
	for i, a := range outline {
		inward := outline[(i+1)%n].Sub(a).Unit().Left().Mul(-1)
		depth := func(j int) float64 { return outline[j%n].Sub(a).Dot(inward) }
		far = max(far, i+1)
		for far < i+n-1 && (depth(far+1) >= depth(far)-1e-12*math.Abs(depth(far)) || depth(far) < 1e-9) {
			far++
		}
		least = min(least, depth(far))
	}
	return least
}
