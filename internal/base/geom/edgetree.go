package geom

// An edgeTree holds the bounding box of each run of an outline's edges, halved
// down to single edges, so that long outlines are not searched pair by pair.
type edgeTree struct {
	outline []Point
	boxes   []Rect
}

// A run is the edges from first up to end, whose box is at index node.
type run struct{ node, first, end int }

func (r run) single() bool { return r.end-r.first == 1 }

func (r run) halves() (run, run) {
	middle := (r.first + r.end) / 2
	return run{r.node + 1, r.first, middle}, run{r.node + 2*(middle-r.first), middle, r.end}
}

func newEdgeTree(outline []Point) *edgeTree {
	t := &edgeTree{outline, make([]Rect, 2*len(outline))}
	t.build(t.all())
	return t
}

func (t *edgeTree) all() run { return run{0, 0, len(t.outline)} }

func (t *edgeTree) edge(i int) (Point, Point) { return t.outline[i], t.outline[(i+1)%len(t.outline)] }

func (t *edgeTree) build(r run) Rect {
	if r.single() {
		t.boxes[r.node] = Bounds(t.edge(r.first))
	} else {
		low, high := r.halves()
		t.boxes[r.node] = t.build(low).Union(t.build(high))
	}
	return t.boxes[r.node]
}

// crossing finds a place where the outline crosses or touches itself.
func (t *edgeTree) crossing() (Point, bool) { return t.crossingWithin(t.all()) }

func (t *edgeTree) crossingWithin(r run) (Point, bool) {
	if r.single() {
		return Point{}, false
	}
	low, high := r.halves()
	if at, ok := t.crossingWithin(low); ok {
		return at, true
	}
	if at, ok := t.crossingWithin(high); ok {
		return at, true
	}
	return t.crossingBetween(low, high)
}

func (t *edgeTree) crossingBetween(r, s run) (Point, bool) {
	if !t.boxes[r.node].Overlaps(t.boxes[s.node]) {
		return Point{}, false
	}
	if r.end-r.first < s.end-s.first {
		r, s = s, r
	}
	if r.single() {
		return t.edgesMeet(r.first, s.first)
	}
	low, high := r.halves()
	if at, ok := t.crossingBetween(low, s); ok {
		return at, true
	}
	return t.crossingBetween(high, s)
}

// edgesMeet tests two edges whose boxes overlap.
func (t *edgeTree) edgesMeet(i, j int) (Point, bool) {
	a, b := t.edge(i)
	c, d := t.edge(j)
	switch n := len(t.outline); {
	case (i+1)%n == j:
		return b, doublesBack(a, b, d)
	case (j+1)%n == i:
		return a, doublesBack(c, a, b)
	case side(a, b, c)*side(a, b, d) > 0 || side(c, d, a)*side(c, d, b) > 0:
		return Point{}, false
	}
	if slant := b.Sub(a).Cross(d.Sub(c)); slant != 0 {
		return a.Lerp(b, c.Sub(a).Cross(d.Sub(c))/slant), true
	}
	return NearestOnSegment(c, a, b), true
}

// anyVertexIn reports whether counts holds for a vertex in or on the clockwise
// triangle abc.
func (t *edgeTree) anyVertexIn(r run, a, b, c Point, counts func(int) bool) bool {
	if r.single() {
		p := t.outline[r.first]
		return counts(r.first) && side(a, b, p) <= 0 && side(b, c, p) <= 0 && side(c, a, p) <= 0
	}
	box := t.boxes[r.node]
	if !box.Overlaps(Bounds(a, b, c)) || leftOf(box, a, b) || leftOf(box, b, c) || leftOf(box, c, a) {
		return false
	}
	low, high := r.halves()
	return t.anyVertexIn(low, a, b, c, counts) || t.anyVertexIn(high, a, b, c, counts)
}

// leftOf reports whether all of the box lies left of the line ab.
func leftOf(box Rect, a, b Point) bool {
	corner := box.Min
	if b.Y > a.Y {
		corner.X = box.Max.X
	}
	if b.X < a.X {
		corner.Y = box.Max.Y
	}
	return side(a, b, corner) > 0
}
