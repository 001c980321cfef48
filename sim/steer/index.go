package steer

import (
	"math"
	"math/bits"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// cells divide a box into squares. Those at its edge reach out for ever.
type cells struct {
	origin        Point
	perUnit       float64
	columns, rows int
}

// cellSize is the least at which a box has at most twice so many cells.
func cellSize(box geom.Rect, most int) float64 {
	return max(math.Sqrt(box.Dx()*box.Dy()/float64(most)), (box.Dx()+box.Dy())/float64(most), 1e-9)
}

func newCells(box geom.Rect, size float64) cells {
	if !(size < math.Inf(1)) {
		return cells{columns: 1, rows: 1}
	}
	return cells{box.Min, 1 / size, int(box.Dx()/size) + 1, int(box.Dy()/size) + 1}
}

func (c *cells) cell(p Point) (column, row int) {
	return min(max(int((p.X-c.origin.X)*c.perUnit), 0), c.columns-1), min(max(int((p.Y-c.origin.Y)*c.perUnit), 0), c.rows-1)
}

// An Index finds the bodies near one, in a time that does not grow with their
// number. Its zero value is empty.
type Index struct {
	cells
	radius  float64
	starts  []int32 // of each cell's bodies
	bodies  []Body  // by cell
	places  []Point // of those bodies, packed for searching
	numbers []int32 // that Build knew them by
}

// Build takes a copy of the bodies, for searches within a radius. It reuses its memory.
func (x *Index) Build(bodies []Body, radius float64) {
	var box geom.Rect
	for i := range bodies {
		if at := bodies[i].At; i == 0 {
			box = geom.Rect{Min: at, Max: at}
		} else if !box.Contains(at) {
			box = box.Union(geom.Rect{Min: at, Max: at})
		}
	}
	// Cells grow past the radius where there would be far more of them than bodies.
	most := 4*len(bodies) + 1
	x.radius, x.cells = radius, newCells(box, max(radius, cellSize(box, most)))
	x.starts = slices.Grow(x.starts[:0], 2*most+4)[:x.columns*x.rows+2]
	x.bodies = slices.Grow(x.bodies[:0], len(bodies))[:len(bodies)]
	x.numbers = slices.Grow(x.numbers[:0], len(bodies))[:len(bodies)]
	x.places = slices.Grow(x.places[:0], len(bodies))[:len(bodies)]
	clear(x.starts)
	for i := range bodies {
		column, row := x.cell(bodies[i].At)
		x.starts[row*x.columns+column+2]++
	}
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	for i := range bodies {
		column, row := x.cell(bodies[i].At)
		next := &x.starts[row*x.columns+column+1]
		x.bodies[*next], x.places[*next], x.numbers[*next] = bodies[i], bodies[i].At, int32(i)
		*next++
	}
}

// Order returns the bodies' numbers so that near ones come together. A large
// crowd is quicker to steer if it is kept in that order. It is valid until the next Build.
func (x *Index) Order() []int32 { return x.numbers }

// Near returns the bodies within the radius of a point, but for the one whose
// number is except. It overwrites room, and stops when that is at its capacity;
// those in the point's own row of cells come first.
func (x *Index) Near(at Point, except int, room []Body) []Body {
	found := room[:0]
	if len(x.bodies) == 0 {
		return found
	}
	column, middle := x.cell(at)
	left, right := max(column-1, 0), min(column+1, x.columns-1)
	for _, row := range [3]int{middle, middle - 1, middle + 1} {
		if row < 0 || row >= x.rows {
			continue
		}
		const batch = 64 // the bits of near, which spare the processor guessing at each body
		for from, end := int(x.starts[row*x.columns+left]), int(x.starts[row*x.columns+right+1]); from < end && len(found) < cap(found); from += batch {
			var near uint64
			for i, p := range x.places[from:min(from+batch, end)] {
				away := p.Sub(at)
				near |= ^math.Float64bits(float64(x.radius*x.radius)-away.Dot(away)) >> 63 << i
			}
			for ; near != 0 && len(found) < cap(found); near &= near - 1 {
				if i := from + bits.TrailingZeros64(near); int(x.numbers[i]) != except {
					found = append(found, x.bodies[i])
				}
			}
		}
	}
	return found
}
