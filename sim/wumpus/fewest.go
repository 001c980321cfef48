package wumpus

import (
	"slices"

	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/mind"
)

const (
	noWay = 1 << 30
	// mostPositions bounds the search for a way past wumpuses, which then gives a lower bound.
	mostPositions = 50_000
)

// A position is all that matters to a player who sees the board.
type position struct {
	at             grid.Cell
	carrying       bool
	arrows, deaths int32 // deaths count only where lives do
	killed         [(maxWumpuses + 63) / 64]uint64
}

// A seer finds the fewest moves that win a board which is in plain sight.
type seer struct {
	board *board
	rules mind.Rules
	loot  grid.Cell // a treasure that a death would put back

	toGo  []int32 // the moves that win from each cell, and then from each with a treasure
	queue []int32
	moves map[position]int
	open  [][]position // by how far the least that they can win in is above that of the start
}

// fewest returns the moves that win a game from where it stands, or 0 if none do.
// Wumpuses that move are taken to keep out of the way.
func (s *seer) fewest(g *game) int {
	s.board, s.rules, s.loot = &g.board, g.task.rules, g.loot
	start := position{at: g.at, carrying: g.loot != grid.Nowhere, arrows: int32(g.arrows), deaths: int32(g.deaths)}
	s.spread(pit | monster)
	around := s.left(start)
	s.spread(pit)
	switch through := s.left(start); {
	case through == noWay:
		return 0
	case s.rules.Roaming:
		return through
	case around <= through+1: // going through takes a shot
		return around
	}
	return s.search(start)
}

func (s *seer) left(p position) int {
	if p.carrying {
		return int(s.toGo[s.board.Cells()+p.at])
	}
	return int(s.toGo[p.at])
}

// spread fills toGo, backwards from the exit.
func (s *seer) spread(barriers content) {
	b, cells := s.board, int32(s.board.Cells())
	s.toGo, s.queue = s.toGo[:0], s.queue[:0]
	for range 2 * cells {
		s.toGo = append(s.toGo, noWay)
	}
	reach := func(layer int32, c grid.Cell, moves int32) {
		if node := layer + int32(c); s.toGo[node] == noWay && !b.has(c, barriers) {
			s.toGo[node], s.queue = moves, append(s.queue, node)
		}
	}
	reach(cells, b.exit, 0)
	for i := 0; i < len(s.queue); i++ {
		c, layer, moves := grid.Cell(s.queue[i]), int32(0), s.toGo[s.queue[i]]+1
		if c >= b.Cells() {
			c, layer = c-b.Cells(), cells
		}
		for _, next := range b.Beside(c) {
			reach(layer, next, moves)
		}
		if layer > 0 && s.holdsTreasure(c) {
			reach(0, c, moves)
		}
	}
}

func (s *seer) holdsTreasure(c grid.Cell) bool { return s.board.has(c, treasure) || c == s.loot }

// estimate is never too high. A death leads to the entry in one move.
func (s *seer) estimate(p position) int { return min(s.left(p), 1+int(s.toGo[s.board.entry])) }

// search is A* over the whole rules.
func (s *seer) search(start position) int {
	if s.moves == nil {
		s.moves = map[position]int{}
	}
	clear(s.moves)
	for i := range s.open {
		s.open[i] = s.open[i][:0]
	}
	least := s.estimate(start)
	reach := func(p position, moves int) {
		if before, known := s.moves[p]; known && before <= moves {
			return
		}
		above := moves + s.estimate(p) - least
		for len(s.open) <= above {
			s.open = append(s.open, nil)
		}
		s.moves[p], s.open[above] = moves, append(s.open[above], p)
	}
	reach(start, 0)
	for above := 0; above < len(s.open); above++ {
		for len(s.open[above]) > 0 {
			last := len(s.open[above]) - 1
			p := s.open[above][last]
			s.open[above] = s.open[above][:last]
			if p.carrying && p.at == s.board.exit || len(s.moves) > mostPositions {
				return least + above
			}
			moves := s.moves[p] + 1
			s.eachNext(p, func(next position) { reach(next, moves) })
		}
	}
	return 0
}

// living returns the place of a cell's live wumpus in killed, or no bit.
func (s *seer) living(p position, c grid.Cell) (word int, bit uint64) {
	if !s.board.has(c, monster) {
		return 0, 0
	}
	index := slices.Index(s.board.wumpuses, c)
	return index / 64, 1 << (index % 64) &^ p.killed[index/64]
}

// eachNext visits where the moves that can be of use lead.
func (s *seer) eachNext(p position, visit func(position)) {
	b := s.board
	if !p.carrying && s.holdsTreasure(p.at) {
		laden := p
		laden.carrying = true
		visit(laden)
	}
	for _, c := range b.Beside(p.at) {
		next := p
		next.at = c
		if _, bit := s.living(p, c); bit == 0 && !b.has(c, pit) {
			visit(next)
		} else if s.rules.Restock && int(p.arrows) < s.rules.Arrows && int(p.deaths)+1 != s.rules.Lives {
			visit(position{at: b.entry, arrows: int32(s.rules.Arrows), deaths: p.deaths + int32(min(s.rules.Lives, 1)), killed: p.killed})
		}
	}
	for way := grid.Direction(0); way < grid.Directions && p.arrows > 0; way++ {
		for c := range b.Line(p.at, way) {
			if word, bit := s.living(p, c); bit != 0 {
				shot := p
				shot.arrows, shot.killed[word] = p.arrows-1, p.killed[word]|bit
				visit(shot)
				break
			}
		}
	}
}
