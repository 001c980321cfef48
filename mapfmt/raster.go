package mapfmt

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// Cells are sampled this far (in cells) off their centres. A centre that lies
// exactly on an edge then belongs to one side only, so polygons that share the
// edge leave no gap even where their vertices differ.
const nudgeX, nudgeY = 1.3e-7, 0.7e-7

// Grid returns the map's cells. Each takes the penalty of the last polygon that
// holds its centre, else the base grid's, else 0. m must pass [Map.Check].
func (m *Map) Grid() *Grid {
	g := NewGrid(m.Cells())
	g.Origin, g.CellSize = m.Bounds.Min, m.CellSize
	if m.Base != nil {
		g.sample(m.Base)
	}
	// Going backwards and skipping settled cells writes each cell once, however
	// deep the polygons are stacked.
	words := (g.Width + 63) / 64
	settled, open := make([]uint64, words*g.Height), slices.Repeat([]int{g.Width}, g.Height)
	var scan scanner
	for _, polygon := range slices.Backward(m.Polygons) {
		scan.load(g, polygon.Points, false)
		for y, end := scan.rows(g.Height); y < end; y++ {
			if open[y] > 0 {
				from, to := cellRange(scan.span(y))
				open[y] -= settle(g.row(y), settled[y*words:], max(from, 0), min(to, g.Width), uint8(polygon.Penalty))
			}
		}
	}
	return g
}

// settle gives the unsettled cells from..to a penalty, and counts them.
func settle(row []uint8, settled []uint64, from, to int, penalty uint8) (count int) {
	for from < to {
		word, end := from/64, min(to, from|63+1)
		fresh := (1<<(end-from) - 1) << (from % 64) &^ settled[word]
		settled[word] |= fresh
		count += bits.OnesCount64(fresh)
		for ; fresh != 0; fresh &= fresh - 1 {
			row[word*64+bits.TrailingZeros64(fresh)] = penalty
		}
		from = end
	}
	return count
}

func (g *Grid) sample(base *Grid) {
	if g.Origin == base.Origin && g.CellSize == base.CellSize {
		for y := range min(g.Height, base.Height) {
			copy(g.row(y), base.row(y))
		}
		return
	}
	source := func(i int, origin, baseOrigin float64) int {
		return wholeCells(math.Floor((origin + float64((float64(i)+0.5+nudgeX)*g.CellSize) - baseOrigin) / base.CellSize))
	}
	columns := make([]int, g.Width)
	for x := range columns {
		columns[x] = source(x, g.Origin.X, base.Origin.X)
	}
	for y := range g.Height {
		if from := source(y, g.Origin.Y, base.Origin.Y); from >= 0 && from < base.Height {
			for x, column := range columns {
				if column >= 0 && column < base.Width {
					g.row(y)[x] = base.row(from)[column]
				}
			}
		}
	}
}

// wholeCells converts a cell coordinate that may lie far outside any grid.
func wholeCells(v float64) int { return int(min(max(v, -2), MaxCells+2)) }

func cellRange(low, high float64) (from, to int) {
	return wholeCells(math.Ceil(low)), wholeCells(math.Ceil(high))
}

// A scanner cuts a convex polygon into rows, from the bottom up. Its
// coordinates put each cell's sample point on whole numbers.
type scanner struct {
	points      []Point
	bottom, top int    // vertex numbers
	chain       [2]int // the current vertex up each side
}

func (s *scanner) load(g *Grid, outline []Point, transposed bool) {
	s.points, s.bottom, s.top = s.points[:0], 0, 0
	for i, p := range outline {
		p = geom.Pt((p.X-g.Origin.X)/g.CellSize-0.5-nudgeX, (p.Y-g.Origin.Y)/g.CellSize-0.5-nudgeY)
		if transposed {
			p.X, p.Y = p.Y, p.X
		}
		s.points = append(s.points, p)
		if p.Y < s.points[s.bottom].Y {
			s.bottom = i
		}
		if p.Y > s.points[s.top].Y {
			s.top = i
		}
	}
	s.chain = [2]int{s.bottom, s.bottom}
}

func (s *scanner) rows(height int) (first, end int) {
	first, end = cellRange(s.points[s.bottom].Y, s.points[s.top].Y)
	return max(first, 0), min(end, height)
}

// span returns where the polygon meets a row. Rows must come in rising order.
func (s *scanner) span(row int) (low, high float64) {
	var x [2]float64
	y, n := float64(row), len(s.points)
	for side, step := range [2]int{1, n - 1} {
		for s.points[(s.chain[side]+step)%n].Y <= y {
			s.chain[side] = (s.chain[side] + step) % n
		}
		a, b := s.points[s.chain[side]], s.points[(s.chain[side]+step)%n]
		x[side] = a.X + float64((b.X-a.X)*((y-a.Y)/(b.Y-a.Y)))
	}
	return min(x[0], x[1]), max(x[0], x[1])
}

// ThinWalls lists the walls that agents can walk through on g, the map's grid,
// because they pass between cell centres.
func (m *Map) ThinWalls(g *Grid) (polygons []int) {
	var scan scanner
	for i, polygon := range m.Polygons {
		if polygon.Penalty == Wall && geom.Width(polygon.Points) < g.CellSize && scan.leaks(g, polygon.Points) {
			polygons = append(polygons, i)
		}
	}
	return polygons
}

func (s *scanner) leaks(g *Grid, outline []Point) bool {
	met := false
	for _, transposed := range []bool{false, true} {
		across, along, stride, step := g.Width, g.Height, g.Width, 1
		if transposed {
			across, along, stride, step = g.Height, g.Width, 1, g.Width
		}
		s.load(g, outline, transposed)
		for line, end := s.rows(along); line < end; line++ {
			met = true
			from, to := cellRange(s.span(line))
			if c := line*stride + from*step; from == to && from > 0 && from < across && !g.Blocked(Cell(c)) && !g.Blocked(Cell(c-step)) {
				return true
			}
		}
	}
	c, inside := g.CellAt(geom.Bounds(outline...).Center())
	return !met && inside && !g.Blocked(c)
}

func (m *Map) thinWallWarnings() (warnings []string) {
	if !slices.ContainsFunc(m.Polygons, func(p Polygon) bool { return p.Penalty == Wall && geom.Width(p.Points) < m.CellSize }) {
		return nil
	}
	const few = 5
	thin, more := m.ThinWalls(m.Grid()), ""
	if len(thin) > few {
		thin, more = thin[:1], andOthers(len(thin))
	}
	for _, i := range thin {
		warnings = append(warnings, fmt.Sprintf("%s%s is too thin to cover cell centres, so agents walk through it; thicken it or use smaller cells", m.describe(i), more))
	}
	return warnings
}
