package geom

import (
	"cmp"
	"slices"
)

// triangulate clips ears off a clockwise outline, which may pass a vertex twice. Triangles are
// clockwise triples of vertex numbers.
func triangulate(edges *edgeTree) ([][3]int, bool) {
	points, n := edges.outline, len(edges.outline)
	next, previous, clipped := make([]int, n), make([]int, n), make([]bool, n)
	for i := range n {
		next[i], previous[i] = (i+1)%n, (i+n-1)%n
	}
	triangles := make([][3]int, 0, n-2)
	for b, left, misses := 0, n, 0; left > 2; {
		a, c := previous[b], next[b]
		other := func(i int) bool {
			return !clipped[i] && points[i] != points[a] && points[i] != points[b] && points[i] != points[c]
		}
		if side(points[a], points[b], points[c]) >= 0 || edges.anyVertexIn(edges.all(), points[a], points[b], points[c], other) {
			misses++
			if misses > left {
				return nil, false
			}
			b = c
			continue
		}
		triangles = append(triangles, [3]int{a, b, c})
		next[a], previous[c], clipped[b] = c, a, true
		// Skipping a vertex gives compact triangles in place of a fan of slivers.
		b, left, misses = next[c], left-1, 0
	}
	return triangles, true
}

// A halfEdge is one side of a piece, linked to its neighbours in that piece.
type halfEdge struct {
	from           int
	next, previous int
	gone           bool
}

// bypass takes one side of a seam out.
func bypass(edges []halfEdge, edge, twin int) {
	before, after := edges[edge].previous, edges[twin].next
	edges[before].next, edges[after].previous, edges[edge].gone = after, before, true
}

// splitTouching splits an outline that touches itself at its own vertices, so that [Join] can undo it.
// It returns nil where that cannot be done, as for two loops that meet in a point.
func splitTouching(outline []Point) [][]Point {
	var points []Point
	for i, a := range outline {
		b, first := outline[(i+1)%len(outline)], len(points)
		points = append(points, a)
		for _, p := range outline {
			if side(a, b, p) == 0 && p.Sub(a).Dot(p.Sub(b)) < 0 {
				points = append(points, p)
			}
		}
		slices.SortFunc(points[first:], func(p, q Point) int { return cmp.Compare(p.Dist(a), q.Dist(a)) })
		if len(points) > 2*len(outline) {
			return nil
		}
	}
	points = slices.Compact(points)
	triangles, ok := triangulate(newEdgeTree(points))
	if !ok {
		return nil
	}
	return mergeTriangles(points, triangles)
}

// mergeTriangles removes each diagonal that convexity does not need, longest
// first (Hertel and Mehlhorn), which leaves at most four times the fewest pieces.
func mergeTriangles(points []Point, triangles [][3]int) [][]Point {
	edges := make([]halfEdge, 0, 3*len(triangles))
	unmatched := map[[2]int]int{}
	var diagonals [][2]int
	for _, triangle := range triangles {
		base := len(edges)
		for k, from := range triangle {
			to := triangle[(k+1)%3]
			edges = append(edges, halfEdge{from: from, next: base + (k+1)%3, previous: base + (k+2)%3})
			if twin, ok := unmatched[[2]int{to, from}]; ok {
				diagonals = append(diagonals, [2]int{base + k, twin})
			} else if to != (from+1)%len(points) {
				unmatched[[2]int{from, to}] = base + k
			}
		}
	}
	start := func(edge int) Point { return points[edges[edge].from] }
	length := func(d [2]int) float64 { return start(d[0]).Dist(start(d[1])) }
	slices.SortStableFunc(diagonals, func(a, b [2]int) int { return cmp.Compare(length(b), length(a)) })

	staysConvex := func(edge, twin int) bool {
		a, b, c := start(edges[edge].previous), start(edge), start(edges[edges[twin].next].next)
		return side(a, b, c) <= 0 && !doublesBack(a, b, c)
	}
	for _, d := range diagonals {
		if staysConvex(d[0], d[1]) && staysConvex(d[1], d[0]) {
			bypass(edges, d[0], d[1])
			bypass(edges, d[1], d[0])
		}
	}

	var pieces [][]Point
	for first := range edges {
		var piece []Point
		for edge := first; !edges[edge].gone; edge = edges[edge].next {
			piece = append(piece, start(edge))
			edges[edge].gone = true
		}
		if piece != nil {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}
