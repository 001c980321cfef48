package wumpus

import (
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
)

// A content is the set of things in a cell.
type content uint8

const (
	pit content = 1 << iota
	treasure
	monster // a live wumpus
	carcass
)

// A board is the truth.
type board struct {
	*grid.Grid
	entry, exit grid.Cell
	cells       []content
	wumpuses    []grid.Cell // the live ones
}

func newBoard(g *grid.Grid) *board {
	return &board{Grid: g, entry: grid.Nowhere, exit: grid.Nowhere, cells: make([]content, g.Cells())}
}

func (b *board) has(c grid.Cell, things content) bool { return b.cells[c]&things != 0 }

func (b *board) near(c grid.Cell, things content) bool {
	return slices.ContainsFunc(b.Beside(c), func(next grid.Cell) bool { return b.has(next, things) })
}

func (b *board) put(c grid.Cell, thing content) {
	b.cells[c] |= thing
	if thing == monster {
		b.wumpuses = append(b.wumpuses, c)
	}
}

// copy overwrites the board, reusing its slices.
func (b *board) copy(from *board) {
	*b = board{from.Grid, from.entry, from.exit, append(b.cells[:0], from.cells...), append(b.wumpuses[:0], from.wumpuses...)}
}

// A recipe says how to deal random boards. Its things fit beside the entry.
type recipe struct {
	pits                float64
	wumpuses, treasures int
}

// deal overwrites the board. The entry and the exit are cell 0.
func (b *board) deal(g *grid.Grid, r recipe, random *rand.Rand) {
	*b = board{Grid: g, cells: grid.Filled(g, b.cells, 0), wumpuses: b.wumpuses[:0]}
	for c := grid.Cell(1); c < g.Cells(); c++ {
		if random.Float64() < r.pits {
			b.put(c, pit)
		}
	}
	scatter := func(thing content, count int) {
		for count > 0 {
			if c := 1 + grid.Cell(random.Int32N(int32(g.Cells()-1))); !b.has(c, thing) {
				b.put(c, thing)
				count--
			}
		}
	}
	scatter(monster, r.wumpuses)
	scatter(treasure, r.treasures)
}

// A flood is room to find what can be reached from the entry.
type flood struct {
	reached []bool
	queue   []grid.Cell
}

func (f *flood) reaches(b *board, barriers content) (aTreasure, theExit bool) {
	f.reached, f.queue = grid.Filled(b.Grid, f.reached, false), append(f.queue[:0], b.entry)
	f.reached[b.entry] = true
	for i := 0; i < len(f.queue); i++ {
		aTreasure = aTreasure || b.has(f.queue[i], treasure)
		for _, c := range b.Beside(f.queue[i]) {
			if !f.reached[c] && !b.has(c, barriers) {
				f.reached[c], f.queue = true, append(f.queue, c)
			}
		}
	}
	return aTreasure, f.reached[b.exit]
}

func (f *flood) solves(b *board, barriers content) bool {
	aTreasure, theExit := f.reaches(b, barriers)
	return aTreasure && theExit
}
