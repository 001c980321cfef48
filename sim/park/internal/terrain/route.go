package terrain

import (
	"image"
	"math"
	"slices"
)

const (
	straight, diagonal = 100, 141

	// detour is how much further, in cells, one walks rather than ask someone to make way.
	detour = 8

	// These keep a search's cost apart from the size of the map.
	window      = 255
	maxExpanded = 4000
)

// An Aim is where a route may end: within Reach of any of its cells.
type Aim struct {
	Reach int
	count int
	cells [10]struct{ x, y int16 }
}

// Near returns the aim of getting within reach of a cell.
func Near(p Spot, reach int) Aim {
	aim := Aim{Reach: reach}
	aim.Add(p)
	return aim
}

// Add offers one more cell, of ten at most.
func (a *Aim) Add(p Spot) {
	a.cells[a.count].x, a.cells[a.count].y = int16(p.X), int16(p.Y)
	a.count++
}

func (a *Aim) cell(i int) Spot { return Spot{X: int(a.cells[i].x), Y: int(a.cells[i].y)} }

// Met reports whether a route may end at a cell.
func (a *Aim) Met(p Spot) bool {
	for i := range a.count {
		if Apart(a.cell(i), p) <= a.Reach*a.Reach {
			return true
		}
	}
	return false
}

func (a *Aim) estimate(p Spot) int {
	least := math.MaxUint16
	for i := range a.count {
		cell := a.cell(i)
		x, y := max(cell.X-p.X, p.X-cell.X), max(cell.Y-p.Y, p.Y-cell.Y)
		least = min(least, straight*max(x, y)+(diagonal-straight)*min(x, y))
	}
	return max(0, least-a.Reach*109) // eight directions make a line at most 1.09 times as long
}

// A Finder is a workspace for A*.
type Finder struct {
	box    image.Rectangle
	nodes  []node
	open   []uint64 // a heap of total, estimate and index, so that ties go to the nearer
	search uint32
}

type node struct {
	search uint32
	cost   int32
	price  int16 // of entering, in percent of free ground; 0 if it is known to be closed
	toll   int16
	came   uint8
	closed bool
}

func (f *Finder) index(p Spot) int { return (p.Y-f.box.Min.Y)*f.box.Dx() + p.X - f.box.Min.X }

// node returns a cell as the chart has it, or nil if it cannot be entered.
func (f *Finder) node(p Spot, land *Land, chart *Chart) *node {
	if !p.In(f.box) {
		return nil
	}
	n := &f.nodes[f.index(p)]
	if n.search != f.search {
		*n = node{search: f.search, cost: math.MaxInt32, price: 100}
		if chart.Bars(land, p) {
			n.price = 0
		} else if pace := land.Pace(p); pace < 100 && chart.Has(p) {
			n.price = int16(10000 / pace)
		}
	}
	if n.price == 0 {
		return nil
	}
	return n
}

// Route returns the cheapest way to an aim as far as the chart knows, without
// its start. It goes round the cells where others stand, unless that is much longer.
func (f *Finder) Route(land *Land, chart *Chart, from Spot, aim *Aim, standing []Spot) (route []Spot, found bool) {
	// The start is always in the middle of the workspace, which so stays in the cache.
	size := Spot{X: min(window, 2*land.Bounds.Dx()-1), Y: min(window, 2*land.Bounds.Dy()-1)}
	corner := from.Sub(size.Div(2))
	f.box, f.search = (image.Rectangle{Min: corner, Max: corner.Add(size)}), f.search+1
	if len(f.nodes) != size.X*size.Y {
		f.nodes = make([]node, size.X*size.Y)
	}
	for _, p := range standing {
		if n := f.node(p, land, chart); n != nil {
			n.toll = detour * straight
		}
	}
	f.nodes[f.index(from)] = node{search: f.search, price: 100}
	f.open = append(f.open[:0], uint64(f.index(from)))
	for expanded := 0; len(f.open) > 0 && expanded < maxExpanded; {
		index := int(uint16(f.pop()))
		if f.nodes[index].closed {
			continue
		}
		at := corner.Add(Spot{X: index % size.X, Y: index / size.X})
		if aim.Met(at) {
			return f.trace(from, at), true
		}
		f.nodes[index].closed = true
		f.expand(at, f.nodes[index].cost, land, chart, aim)
		expanded++
	}
	return nil, false
}

func (f *Finder) expand(at Spot, cost int32, land *Land, chart *Chart, aim *Aim) {
	var around [8]*node
	for direction := range around {
		around[direction] = f.node(at.Add(Heading(direction)), land, chart)
	}
	for direction, n := range around {
		length := int32(straight)
		if direction&1 == 1 {
			length = diagonal
			if around[direction-1] == nil || around[(direction+1)&7] == nil {
				continue
			}
		}
		if n == nil || n.closed {
			continue
		}
		if total := cost + length*int32(n.price)/100 + int32(n.toll); total < n.cost {
			next := at.Add(Heading(direction))
			left := aim.estimate(next)
			n.cost, n.came = total, uint8(direction)
			f.push(uint64(int(total)+left)<<32 | uint64(left)<<16 | uint64(f.index(next)))
		}
	}
}

func (f *Finder) trace(from, to Spot) []Spot {
	route := make([]Spot, 0, 16)
	for ; to != from; to = to.Sub(Heading(int(f.nodes[f.index(to)].came))) {
		route = append(route, to)
	}
	slices.Reverse(route)
	return route
}

func (f *Finder) push(key uint64) {
	f.open = append(f.open, key)
	f.raise(len(f.open)-1, key)
}

func (f *Finder) raise(hole int, key uint64) {
	for hole > 0 && f.open[(hole-1)/2] > key {
		f.open[hole], hole = f.open[(hole-1)/2], (hole-1)/2
	}
	f.open[hole] = key
}

// pop sinks the hole to a leaf, and raises the last key from there.
func (f *Finder) pop() uint64 {
	top, last, hole := f.open[0], len(f.open)-1, 0
	for child := 1; child < last; child = 2*hole + 1 {
		child += int((f.open[child+1] - f.open[child]) >> 63)
		f.open[hole], hole = f.open[child], child
	}
	f.raise(hole, f.open[last])
	f.open = f.open[:last]
	return top
}
