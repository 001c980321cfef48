package geom

// A Whole is an outline that a number of pieces in a row make up.
type Whole struct {
	Outline []Point
	Pieces  int
}

// Join undoes [ConvexPieces] for a list of convex, clockwise pieces of any number of outlines.
// Pieces in a row belong together if they hang together by whole edges that convexity needed.
// An outline with a hole gets a slit to it.
func Join(pieces [][]Point) (wholes []Whole) {
	for _, row := range newQuilt(pieces).rows() {
		// A row may have hung together only through a piece outside it.
		if outline := newQuilt(row).outline(); outline != nil {
			wholes = append(wholes, Whole{outline, len(row)})
			continue
		}
		for _, piece := range row {
			wholes = append(wholes, Whole{piece, 1})
		}
	}
	return wholes
}

// A quilt is pieces with their seams taken out.
type quilt struct {
	pieces [][]Point
	points []Point
	edges  []halfEdge
	parent []int // by piece; those with one root are joined
	seams  int
}

func newQuilt(pieces [][]Point) *quilt {
	q := &quilt{pieces: pieces}
	if len(pieces) == 1 {
		return q
	}
	var owner []int
	for i, piece := range pieces {
		first, n := len(q.edges), len(piece)
		for k := range piece {
			q.edges, owner = append(q.edges, halfEdge{from: first + k, next: first + (k+1)%n, previous: first + (k+n-1)%n}), append(owner, i)
		}
		q.points, q.parent = append(q.points, piece...), append(q.parent, i)
	}
	end := func(edge int) Point { return q.points[q.edges[edge].next] }
	dents := func(edge, twin int) bool {
		a, b, c := q.points[q.edges[edge].previous], q.points[edge], end(q.edges[twin].next)
		return side(a, b, c) > 0 || doublesBack(a, b, c)
	}
	var seams [][2]int
	byEnds := make(map[[2]Point]int, len(q.edges))
	for edge, from := range q.points {
		if twin, ok := byEnds[[2]Point{end(edge), from}]; ok && (dents(edge, twin) || dents(twin, edge)) {
			seams = append(seams, [2]int{edge, twin})
		}
		byEnds[[2]Point{from, end(edge)}] = edge
	}
	for _, seam := range seams {
		if a, b := q.root(owner[seam[0]]), q.root(owner[seam[1]]); a != b && !q.edges[seam[1]].gone {
			q.parent[a] = b
			q.seams++
			bypass(q.edges, seam[0], seam[1])
			bypass(q.edges, seam[1], seam[0])
		}
	}
	return q
}

func (q *quilt) root(piece int) int {
	for q.parent[piece] != piece {
		q.parent[piece] = q.parent[q.parent[piece]]
		piece = q.parent[piece]
	}
	return piece
}

// rows cuts the list wherever two neighbours in it are not joined.
func (q *quilt) rows() (rows [][][]Point) {
	for first, end := 0, 1; end <= len(q.pieces); end++ {
		if end == len(q.pieces) || q.root(end) != q.root(first) {
			rows, first = append(rows, q.pieces[first:end]), end
		}
	}
	return rows
}

// outline returns nil unless all the pieces are joined.
func (q *quilt) outline() (outline []Point) {
	if len(q.pieces) == 1 {
		return q.pieces[0]
	}
	if q.seams < len(q.pieces)-1 {
		return nil
	}
	first := 0
	for q.edges[first].gone {
		first++
	}
	for edge := first; outline == nil || edge != first; edge = q.edges[edge].next {
		outline = append(outline, q.points[edge])
	}
	return outline
}
