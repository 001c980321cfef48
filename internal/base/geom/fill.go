package geom

import (
	"cmp"
	"math"
	"slices"
)

// Filling takes time with the square of an outline's length.
const mostFillPoints, mostFillCrossings = 1000, 1000

// Fill cuts any outline into clockwise trapezoids and triangles, which cover what
// it encloses an odd number of times. It returns none for a very long or tangled one.
// crosses is false for an outline that only touches itself, as a keyhole does.
func Fill(outline []Point) (pieces [][]Point, crosses bool) {
	if len(outline) > mostFillPoints {
		return nil, true
	}
	var edges []slope
	var levels []float64
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		levels = append(levels, a.Y)
		if a.Y < b.Y {
			edges = append(edges, slope{a, b, 1})
		} else if a.Y > b.Y {
			edges = append(edges, slope{b, a, -1})
		}
	}
	for i, e := range edges {
		for _, f := range edges[:i] {
			if e.low.Y < f.high.Y && f.low.Y < e.high.Y && side(e.low, e.high, f.low)*side(e.low, e.high, f.high) < 0 && side(f.low, f.high, e.low)*side(f.low, f.high, e.high) < 0 {
				along := f.high.Sub(f.low)
				levels, crosses = append(levels, e.low.Lerp(e.high, f.low.Sub(e.low).Cross(along)/e.high.Sub(e.low).Cross(along)).Y), true
			}
		}
		if len(levels) > len(outline)+mostFillCrossings {
			return nil, true
		}
	}
	slices.Sort(levels)
	pieces, wound := sweep(edges, slices.Compact(levels))
	return pieces, crosses || wound
}

// A slope is an edge that is not level.
type slope struct {
	low, high Point
	winding   int
}

func (s slope) at(y float64) Point {
	if y == s.high.Y {
		return s.high
	}
	return Pt(s.low.X+float64((s.high.X-s.low.X)*((y-s.low.Y)/(s.high.Y-s.low.Y))), y)
}

// sweep pairs the edges between each two levels. A piece grows while its pair lasts.
// wound reports ground that is enclosed twice, or in both directions.
func sweep(edges []slope, levels []float64) (pieces [][]Point, wound bool) {
	type band struct {
		left, right slope
		bottom, top float64
	}
	var bands []band
	latest, direction := map[[2]slope]int{}, 0
	for i := 1; i < len(levels); i++ {
		bottom, top := levels[i-1], levels[i]
		middle := (bottom + top) / 2
		active := slices.DeleteFunc(slices.Clone(edges), func(e slope) bool { return e.low.Y > bottom || e.high.Y < top })
		slices.SortStableFunc(active, func(a, b slope) int { return cmp.Compare(a.at(middle).X, b.at(middle).X) })
		winding := 0
		for k := 1; k < len(active); k++ {
			left, right := active[k-1], active[k]
			winding += left.winding
			if x := left.at(middle).X; winding == 0 || right.at(middle).X-x <= 1e-12*max(1, math.Abs(x)) {
				continue
			}
			direction = cmp.Or(direction, winding)
			wound = wound || winding != direction || winding%2 == 0
			if winding%2 == 0 {
				continue
			}
			if index, ok := latest[[2]slope{left, right}]; ok && bands[index].top == bottom {
				bands[index].top = top
			} else {
				latest[[2]slope{left, right}], bands = len(bands), append(bands, band{left, right, bottom, top})
			}
		}
	}
	for _, b := range bands {
		corners := []Point{b.left.at(b.bottom), b.left.at(b.top), b.right.at(b.top), b.right.at(b.bottom)}
		// Rounding may leave the edges just past each other where they meet.
		corners[2].X, corners[3].X = max(corners[2].X, corners[1].X), max(corners[3].X, corners[0].X)
		near := func(a, b Point) bool { return a.Dist(b) <= 1e-12*max(1, a.Len()) }
		if near(corners[0], corners[3]) {
			corners = corners[:3]
		}
		if piece := slices.CompactFunc(corners, near); len(piece) >= 3 && Convex(piece) {
			pieces = append(pieces, piece)
		}
	}
	return pieces, wound
}
