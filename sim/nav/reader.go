package nav

import (
	"math/bits"
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
)

// A chartReader works out which of the cheapest routes A* would choose, without
// searching.
//
// A* gives a cell the first parent that it expands, and it expands cells by
// rising priority. So going back from the goal, the way to take is the one in
// which the priority rose most. Where it rose in none, the cell is on a plateau,
// which A* crosses depth first from where it came in: diagonally if it can.
// Between equal rises, and between the entrances of one plateau, the choice lies
// with the arrangement of the heap, and only a search can tell.
type chartReader struct {
	graph    *Graph
	surveyor *surveyor // nil until a chart is lacking

	ways         chart
	from         mapfmt.Cell
	goalX, goalY int
	tail         []mapfmt.Cell
	plateau      []mapfmt.Cell
	marks        []uint64 // by cell, the latest plateau that it was on
	plateaus     uint64
}

// traceBack follows the route back from its goal for as long as it can tell the
// way. It returns where it stopped, and the cells after that, last first.
func (r *chartReader) traceBack(from, to mapfmt.Cell) (known mapfmt.Cell, tail []mapfmt.Cell) {
	r.ways, r.from, r.tail = r.chartFrom(from), from, r.tail[:0]
	if r.ways == nil {
		return to, nil
	}
	r.goalX, r.goalY = r.graph.XY(to)
	known = to
	for r.ways[known] != 0 {
		ways, rose := r.ways[known], true
		if !single(ways) {
			ways, rose = r.steepest(known)
		}
		if single(ways) {
			r.tail, known = append(r.tail, known), r.graph.before(known, ways)
			continue
		}
		if rose {
			break
		}
		entrance, only := r.explorePlateau(known)
		if !only {
			break
		}
		r.crossPlateau(entrance, known)
		known = entrance
	}
	return known, r.tail
}

func single(ways uint8) bool { return ways&(ways-1) == 0 }

// before returns the cell from which the first of the ways comes.
func (g *Graph) before(cell mapfmt.Cell, ways uint8) mapfmt.Cell {
	return cell - g.offset[bits.TrailingZeros8(ways)&7]
}

// steepest returns the ways into a cell in which the priority rises most, and
// whether it rises at all.
func (r *chartReader) steepest(cell mapfmt.Cell) (best uint8, rose bool) {
	g := r.graph
	x, y := g.XY(cell)
	toX, toY := int32(r.goalX-x), int32(r.goalY-y)
	here, step, most := g.estimate(toX, toY), &g.step[g.grid.Penalty[cell]], Cost(0)
	for ways := r.ways[cell]; ways != 0; ways &= ways - 1 {
		d := bits.TrailingZeros8(ways) & 7
		if rise := step[d>>2] + here - g.estimate(toX+dx[d], toY+dy[d]); rise > most {
			best, most = 1<<d, rise
		} else if rise == most {
			best |= 1 << d
		}
	}
	return best, most > 0
}

// explorePlateau marks the cells that lead to exit with no rise in priority, and
// returns the one at which A* came in, if there is only one where it could.
func (r *chartReader) explorePlateau(exit mapfmt.Cell) (entrance mapfmt.Cell, only bool) {
	r.plateaus++
	r.plateau, r.marks[exit] = append(r.plateau[:0], exit), r.plateaus
	for i := 0; i < len(r.plateau); i++ {
		cell := r.plateau[i]
		ways, rose := r.steepest(cell)
		if rose || cell == r.from {
			if only {
				return 0, false
			}
			entrance, only = cell, true
			continue
		}
		for ; ways != 0; ways &= ways - 1 {
			if parent := r.graph.before(cell, ways); r.marks[parent] != r.plateaus {
				r.plateau, r.marks[parent] = append(r.plateau, parent), r.plateaus
			}
		}
	}
	return entrance, only
}

// crossPlateau adds the way over the marked plateau to the tail.
func (r *chartReader) crossPlateau(entrance, exit mapfmt.Cell) {
	g, first := r.graph, len(r.tail)
	// The priority stays level in two directions at most, and the exit is entered in both.
	straight, diagonal := bits.TrailingZeros8(r.ways[exit]), bits.Len8(r.ways[exit])-1
	for cell := entrance; cell != exit; {
		d, other := diagonal, straight
		if cell == r.from {
			d, other = other, d // its neighbours go through the heap, where the earliest of equals is on top
		}
		if next := cell + g.offset[d]; g.moves[cell]>>d&1 == 0 || r.marks[next] != r.plateaus || r.ways[next]>>d&1 == 0 {
			d = other
		}
		cell += g.offset[d]
		r.tail = append(r.tail, cell)
	}
	slices.Reverse(r.tail[first:])
}
