package nav

import (
	"math/bits"

	"github.com/mooreland/mooreland/mapfmt"
)

// Where all ground is equally fast, most cheapest routes are rearrangements of
// each other. Jump point search (Harabor and Grastien, 2011) looks only at those
// that take diagonals first, and queues only the cells where a wall ends.

// turns returns the further directions that a straight move in direction d must
// consider on entering a cell: to each side that was closed in the cell before.
func turns(d int, before, here uint8) uint8 {
	left, right := (d+1)&3, (d+3)&3
	opened := here &^ before
	return (opened>>left&1)*(1<<left|16<<d) | (opened>>right&1)*(1<<right|16<<right)
}

func (f *Finder) expandByJumps(cell, goal mapfmt.Cell, toX, toY int32) {
	g, n := f.graph, f.nodes[cell]
	moves := g.moves[cell]
	if n.parent != cell {
		if d, _ := g.heading(n.parent, cell); d < 4 {
			moves &= 1<<d | turns(d, g.moves[cell-g.offset[d]], moves)
		} else {
			moves &= 1<<d | 1<<(d&3) | 1<<((d+1)&3)
		}
	}
	for ; moves != 0; moves &= moves - 1 {
		d := bits.TrailingZeros8(moves) & 7
		steps := g.jump(cell, goal, d)
		next := cell + g.offset[d]*mapfmt.Cell(steps)
		if total := n.cost + Cost(steps)*g.step[g.least][d>>2]; steps > 0 && f.improve(next, cell, total) {
			f.open.push(total+g.estimate(toX-dx[d]*steps, toY-dy[d]*steps), next)
		}
	}
}

// jump counts the steps in direction d to the next cell worth queueing, or
// returns 0 if a wall comes first.
func (g *Graph) jump(cell, goal mapfmt.Cell, d int) int32 {
	if d < 4 {
		return g.jumpStraight(cell, goal, d)
	}
	for steps := int32(1); g.moves[cell]>>d&1 != 0; steps++ {
		cell += g.offset[d]
		if cell == goal || g.jumpStraight(cell, goal, d&3) > 0 || g.jumpStraight(cell, goal, (d+1)&3) > 0 {
			return steps
		}
	}
	return 0
}

func (g *Graph) jumpStraight(cell, goal mapfmt.Cell, d int) int32 {
	ahead, sides, offset := uint8(1)<<d, uint8(0b1010)>>(d&1), g.offset[d]
	for steps, before := int32(1), g.moves[cell]; before&ahead != 0; steps++ {
		cell += offset
		here := g.moves[cell]
		if cell == goal || here&^before&sides != 0 {
			return steps
		}
		before = here
	}
	return 0
}
