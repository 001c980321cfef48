package script

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim/nav"
)

// A stepTable has room for the first step between any two cells of a small map.
// All of a task's scorers fill it together: whoever finds a step finds the same.
type stepTable struct {
	offsets  []mapfmt.Cell   // of the steps, and of staying
	codes    []atomic.Uint32 // by goal and start, four bits each: 0 if unknown, or 1 + an index of offsets
	searches []atomic.Int32  // by goal
	links    [][]link        // by cell
}

// A link is a step to a neighbour.
type link struct {
	to          mapfmt.Cell
	there, back nav.Cost
}

const (
	mostTabledCells = 80 * 80 // which take 20 MB
	searchesAFlood  = 8       // that cost about as much as one flood
)

// newStepTable returns nil if the map is too large.
func newStepTable(graph *nav.Graph) *stepTable {
	grid, cells := graph.Grid(), len(graph.Grid().Penalty)
	if cells > mostTabledCells {
		return nil
	}
	t := &stepTable{codes: make([]atomic.Uint32, cells*cells/8+1), searches: make([]atomic.Int32, cells), links: make([][]link, cells)}
	open := func(x, y int) bool {
		return x >= 0 && y >= 0 && x < grid.Width && y < grid.Height && !grid.Blocked(grid.Cell(x, y))
	}
	for direction := range 9 {
		dx, dy := direction%3-1, direction/3-1
		offset := grid.Cell(dx, dy)
		t.offsets = append(t.offsets, offset)
		for from := range mapfmt.Cell(cells) {
			x, y := grid.XY(from)
			if to := from + offset; to != from && open(x, y) && open(x+dx, y) && open(x, y+dy) && open(x+dx, y+dy) {
				t.links[from] = append(t.links[from], link{to, graph.Step(from, to), graph.Step(to, from)})
			}
		}
	}
	return t
}

func (t *stepTable) place(start, goal mapfmt.Cell) (word *atomic.Uint32, shift uint) {
	pair := uint(goal)*uint(len(t.links)) + uint(start)
	return &t.codes[pair/8], pair % 8 * 4
}

func (t *stepTable) get(start, goal mapfmt.Cell) (next mapfmt.Cell, known bool) {
	word, shift := t.place(start, goal)
	if code := word.Load() >> shift & 15; code != 0 {
		return start + t.offsets[code-1], true
	}
	return start, false
}

func (t *stepTable) set(start, goal, next mapfmt.Cell) {
	word, shift := t.place(start, goal)
	word.Or(uint32(1+slices.Index(t.offsets, next-start)) << shift)
}

// add keeps what a search found.
func (t *stepTable) add(start, goal, next mapfmt.Cell) {
	t.set(start, goal, next)
	if t.searches[goal].Add(1) == searchesAFlood {
		t.addForced(goal)
	}
}

// addForced adds the steps that all cheapest routes to a goal agree on. Where
// two tie, only a search can say which it takes.
func (t *stepTable) addForced(goal mapfmt.Cell) {
	costs := t.costsTo(goal)
	for start, links := range t.links {
		next, cheapest := goal, 0
		for _, l := range links {
			if costs[start]-l.there == costs[l.to] {
				next, cheapest = l.to, cheapest+1
			}
		}
		if cheapest == 1 {
			t.set(mapfmt.Cell(start), goal, next)
		}
	}
}

// costsTo floods the map in plain order, and again from any cell that gets cheaper. On a small map that beats a heap.
func (t *stepTable) costsTo(goal mapfmt.Cell) []nav.Cost {
	costs, waiting := slices.Repeat([]nav.Cost{math.MaxInt64}, len(t.links)), make([]bool, len(t.links))
	costs[goal] = 0
	for queue := append(make([]mapfmt.Cell, 0, len(t.links)), goal); len(queue) > 0; queue = queue[1:] {
		cell := queue[0]
		waiting[cell] = false
		for _, l := range t.links[cell] {
			if cost := costs[cell] + l.back; cost < costs[l.to] {
				costs[l.to] = cost
				if !waiting[l.to] {
					waiting[l.to], queue = true, append(queue, l.to)
				}
			}
		}
	}
	return costs
}
