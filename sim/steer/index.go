package steer

import (
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/geom"
)

// An Index finds the bodies near one, in a time that does not grow with their
// number. Its zero value is empty.
type Index struct {
	radius, perUnit float64
	origin          Point
	columns, rows   int
	starts          []int32 // of each cell's bodies
	bodies          []Body  // by cell
	numbers         []int32 // that Build knew them by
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
	size := max(radius, math.Sqrt(box.Dx()*box.Dy()/float64(most)), (box.Dx()+box.Dy())/float64(most), 1e-9)
	x.radius, x.perUnit, x.origin, x.columns, x.rows = radius, 1/size, box.Min, 1, 1
	if size < math.Inf(1) { // and so not NaN either
		x.columns, x.rows = int(box.Dx()/size)+1, int(box.Dy()/size)+1
	}
	x.starts = slices.Grow(x.starts[:0], 2*most+4)[:x.columns*x.rows+2]
	x.bodies = slices.Grow(x.bodies[:0], len(bodies))[:len(bodies)]
	x.numbers = slices.Grow(x.numbers[:0], len(bodies))[:len(bodies)]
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
		x.bodies[*next], x.numbers[*next] = bodies[i], int32(i)
		*next++
	}
}

func (x *Index) cell(p Point) (column, row int) {
	return min(max(int((p.X-x.origin.X)*x.perUnit), 0), x.columns-1), min(max(int((p.Y-x.origin.Y)*x.perUnit), 0), x.rows-1)
}

// Near returns the bodies within the radius of a point, but for the one whose
// number is except. It overwrites room, and stops when that is at its capacity;
// those in the point's own cell come first.
func (x *Index) Near(at Point, except int, room []Body) []Body {
	found := room[:0]
	if len(x.bodies) == 0 {
		return found
	}
	scan := func(row, from, to int) {
		from, to = max(from, 0), min(to, x.columns-1)
		if row < 0 || row >= x.rows || from > to {
			return
		}
		for i, end := x.starts[row*x.columns+from], x.starts[row*x.columns+to+1]; i < end && len(found) < cap(found); i++ {
			if away := x.bodies[i].At.Sub(at); away.Dot(away) <= x.radius*x.radius && int(x.numbers[i]) != except {
				found = append(found, x.bodies[i])
			}
		}
	}
	column, row := x.cell(at)
	scan(row, column, column)
	scan(row, column-1, column-1)
	scan(row, column+1, column+1)
	scan(row-1, column-1, column+1)
	scan(row+1, column-1, column+1)
	return found
}
