package nav

import (
	"math"
	"math/bits"
	"slices"

	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/mapfmt"
)

// A Finder is a workspace for one goroutine's searches. Once it has grown to
// fit them, they allocate nothing.
type Finder struct {
	graph *Graph
	nodes []node
	open  queue
	epoch uint32 // marks this search's open nodes; epoch+1 marks its closed ones

	reader *chartReader // nil unless it reads charts
}

type node struct {
	cost   Cost
	parent mapfmt.Cell
	mark   uint32
}

// NewFinder returns a workspace, which takes 16 bytes a cell at its first search.
func (g *Graph) NewFinder() *Finder { return &Finder{graph: g} }

// equip gives a new finder the memory of a spare one, or else its own.
func (f *Finder) equip() {
	g := f.graph
	g.lending.Lock()
	defer g.lending.Unlock()
	if last := len(g.spare) - 1; last >= 0 {
		f.nodes, f.open, f.epoch = g.spare[last].nodes, g.spare[last].open, g.spare[last].epoch
		g.spare = slices.Delete(g.spare, last, last+1)
	} else {
		f.nodes = make([]node, len(g.moves))
	}
}

func (g *Graph) takeBack(f *Finder) {
	g.lending.Lock()
	defer g.lending.Unlock()
	if f.nodes != nil {
		g.spare = append(g.spare, *f)
	}
}

func (f *Finder) begin(starts ...mapfmt.Cell) {
	if f.nodes == nil {
		f.equip()
	}
	if f.epoch > math.MaxUint32-4 {
		clear(f.nodes)
		f.epoch = 0
	}
	f.epoch += 2
	f.open.reset()
	for _, start := range starts {
		f.nodes[start] = node{parent: start, mark: f.epoch}
		f.open.push(0, start)
	}
}

// next closes and returns the most promising open cell.
func (f *Finder) next() (mapfmt.Cell, bool) {
	for {
		cell, ok := f.open.pop()
		if !ok {
			return 0, false
		}
		if n := &f.nodes[cell]; n.mark == f.epoch {
			n.mark++
			return cell, true
		}
	}
}

// improve records a way to a cell if it is the first or the cheapest.
func (f *Finder) improve(cell, parent mapfmt.Cell, cost Cost) bool {
	n := &f.nodes[cell]
	if n.mark >= f.epoch && n.cost <= cost {
		return false
	}
	*n = node{cost, parent, f.epoch}
	return true
}

// estimate is the cost of x by y cells on the map's fastest ground.
func (g *Graph) estimate(x, y int32) Cost {
	x, y = max(x, -x), max(y, -y)
	step := &g.step[g.least]
	return Cost(max(x, y))*step[0] + Cost(min(x, y))*(step[1]-step[0])
}

// AppendRoute appends a cheapest route, with both its ends, to route. If there
// is none it appends nothing.
func (f *Finder) AppendRoute(route []mapfmt.Cell, from, to mapfmt.Cell) []mapfmt.Cell {
	g := f.graph
	if g.grid.Blocked(from) || g.grid.Blocked(to) {
		return route
	}
	known, tail := to, []mapfmt.Cell(nil)
	if f.reader != nil {
		known, tail = f.reader.traceBack(from, to)
	}
	switch {
	case known == from:
		route = append(route, from)
	case f.search(from, to, known):
		route = f.appendSteps(route, from, known)
	}
	for _, cell := range slices.Backward(tail) {
		route = append(route, cell)
	}
	return route
}

// search runs A* towards a goal, and reports whether it came to the stop.
func (f *Finder) search(from, goal, stop mapfmt.Cell) bool {
	g := f.graph
	goalX, goalY := g.XY(goal)
	f.begin(from)
	for {
		cell, ok := f.next()
		if !ok || cell == stop {
			return ok
		}
		x, y := g.XY(cell)
		if left, below := int32(goalX-x), int32(goalY-y); g.uniform {
			f.expandByJumps(cell, goal, left, below)
		} else {
			f.expand(cell, left, below)
		}
	}
}

// expand opens the neighbours of a cell from which the goal is toX, toY away.
func (f *Finder) expand(cell mapfmt.Cell, toX, toY int32) {
	g, cost := f.graph, f.nodes[cell].cost
	moves := g.moves[cell]
	if moves == everyMove { // sifting all eight at once leaves few branches to mispredict
		nodes, penalties, epoch := f.nodes, g.grid.Penalty, Cost(f.epoch)
		improves := func(d int) uint8 {
			next := cell + g.offset[d]
			n := &nodes[next]
			return (less(Cost(n.mark), epoch) | less(cost+g.step[penalties[next]][d>>2], n.cost)) << d
		}
		moves = improves(0) | improves(1) | improves(2) | improves(3) | improves(4) | improves(5) | improves(6) | improves(7)
	}
	for ; moves != 0; moves &= moves - 1 {
		d := bits.TrailingZeros8(moves) & 7
		next := cell + g.offset[d]
		if total := cost + g.step[g.grid.Penalty[next]][d>>2]; f.improve(next, cell, total) {
			f.open.push(total+g.estimate(toX-dx[d], toY-dy[d]), next)
		}
	}
}

// appendSteps follows parents back from to, filling in the cells of any jumps.
func (f *Finder) appendSteps(route []mapfmt.Cell, from, to mapfmt.Cell) []mapfmt.Cell {
	length := 1
	for cell := to; cell != from; cell = f.nodes[cell].parent {
		_, steps := f.graph.heading(f.nodes[cell].parent, cell)
		length += steps
	}
	route = slices.Grow(route, length)[:len(route)+length]
	i := len(route) - 1
	for cell := to; cell != from; {
		d, steps := f.graph.heading(f.nodes[cell].parent, cell)
		for range steps {
			route[i], cell, i = cell, cell-f.graph.offset[d], i-1
		}
	}
	route[i] = from
	return route
}

// heading gives the direction and the steps between two cells on one line.
func (g *Graph) heading(from, to mapfmt.Cell) (direction, steps int) {
	fromX, fromY := g.XY(from)
	x, y := g.XY(to)
	x, y = x-fromX, y-fromY
	return [9]int{6, 3, 7, 2, 0, 0, 5, 1, 4}[3*min(max(y, -1), 1)+min(max(x, -1), 1)+4], max(x, -x, y, -y)
}

// flood is Dijkstra's search from several cells, or towards them. It calls
// visit for each cell after its parent, and returns the greatest cost.
func (f *Finder) flood(starts []mapfmt.Cell, towards bool, visit func(cell, parent mapfmt.Cell)) (greatest Cost) {
	g := f.graph
	f.begin(starts...)
	var worker browser.Worker
	for {
		worker.Step()
		cell, ok := f.next()
		if !ok {
			return greatest
		}
		greatest = f.nodes[cell].cost
		if visit != nil {
			visit(cell, f.nodes[cell].parent)
		}
		for moves := g.moves[cell]; moves != 0; moves &= moves - 1 {
			d := bits.TrailingZeros8(moves) & 7
			next := cell + g.offset[d]
			entered := next
			if towards {
				entered = cell
			}
			if total := greatest + g.step[g.grid.Penalty[entered]][d>>2]; f.improve(next, cell, total) {
				f.open.push(total, next)
			}
		}
	}
}

// Nearest fills nearest, which has an entry for each cell, with the index of
// the target that is cheapest to reach from there, or 0 if none can be reached.
// There may be up to 256 targets.
func (f *Finder) Nearest(nearest []uint8, targets []mapfmt.Cell) {
	clear(nearest)
	for i, target := range targets {
		nearest[target] = uint8(i)
	}
	f.flood(targets, true, func(cell, parent mapfmt.Cell) { nearest[cell] = nearest[parent] })
}
