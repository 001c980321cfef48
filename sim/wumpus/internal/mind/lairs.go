package mind

import (
	"math"
	"slices"

	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/odds"
)

// lairs tracks wumpuses that stay put. Its hazard is about wumpuses dead or
// alive, since both stink.
type lairs struct {
	hazard
	rules Rules
	lives []life // by cell
	hits  []shot

	packed []bool
	inquest
}

const never = math.MaxInt16

// A life is what is known of whether a cell's wumpus, if it has one, still lives.
// Time is counted in screams.
type life struct {
	goneBy  int16 // none lived here from then on
	aliveAt int16 // it ate the adventurer then; −1 if it has not
	inDoubt bool  // an arrow may have killed it
}

type shot struct {
	from grid.Cell
	way  grid.Direction
}

func (l *lairs) reset(rules Rules) {
	l.hazard.reset(rules)
	l.kind, l.rules, l.hits = Wumpus, rules, l.hits[:0]
	l.lives = grid.Filled(rules.Grid, l.lives, life{goneBy: never, aliveAt: -1})
}

func (l *lairs) clone() tracker {
	return &lairs{hazard: l.hazard.clone(), rules: l.rules, lives: slices.Clone(l.lives), hits: slices.Clone(l.hits)}
}

func (l *lairs) verdict(c grid.Cell) odds.Fact {
	switch life := l.lives[c]; {
	case life.goneBy != never:
		return odds.Absent
	case life.inDoubt && l.Facts[c] == odds.Present:
		return odds.Open
	}
	return l.Facts[c]
}

// vacate notes that no wumpus lives in a cell, and reports whether that is news.
func (l *lairs) vacate(c grid.Cell) bool {
	if l.verdict(c) == odds.Absent {
		return false
	}
	l.lives[c].goneBy = int16(len(l.hits))
	if !l.lives[c].inDoubt {
		l.Facts[c] = odds.Absent
	}
	return true
}

func (l *lairs) missed(from grid.Cell, way grid.Direction, f *findings) {
	for c := range l.Grid.Line(from, way) {
		if l.vacate(c) {
			f.add(Wumpus, flewThrough, c)
		}
	}
}

func (l *lairs) hit(from grid.Cell, way grid.Direction, f *findings) {
	l.hits = append(l.hits, shot{from, way})
	first, candidates := grid.Nowhere, 0
	for c := range l.Grid.Line(from, way) {
		verdict := l.verdict(c)
		if verdict == odds.Absent {
			continue
		}
		candidates++
		if candidates == 1 {
			first = c
		}
		l.lives[c].inDoubt = true
		if verdict == odds.Present {
			break
		}
	}
	by := struckFirst
	if candidates == 1 {
		l.Facts[first], by = odds.Present, struck
	}
	l.vacate(first)
	f.add(Wumpus, by, first)
}

func (l *lairs) ate(at grid.Cell, f *findings) {
	if l.verdict(at) != odds.Present {
		f.add(Wumpus, killed, at)
	}
	l.Facts[at], l.lives[at] = odds.Present, life{goneBy: never, aliveAt: int16(len(l.hits))}
}

func (l *lairs) turnPassed(grid.Cell) {}

func (l *lairs) sensed(at grid.Cell, stench, firstVisit bool, f *findings) {
	if firstVisit {
		l.vacate(at)
		l.sense(at, stench, f)
	}
	for again := firstVisit || len(*f) > 0; again; again = l.rules.Dealt && l.count(f) {
		l.deduce(f)
	}
}

// count rules out cells once all the wumpuses are accounted for elsewhere, and
// reports whether it did.
func (l *lairs) count(f *findings) bool {
	before, placed, alive := len(*f), 0, 0
	for c := range l.Grid.Cells() {
		if l.Facts[c] == odds.Present {
			placed++
		}
		if l.verdict(c) == odds.Present {
			alive++
		}
	}
	if alive+len(l.hits) == l.rules.Wumpuses {
		for c := range l.Grid.Cells() {
			if l.verdict(c) == odds.Open && l.vacate(c) {
				f.add(Wumpus, accountedFor, c)
			}
		}
	}
	for first := 0; first < max(len(l.Clues), 1) && placed+len(l.Clues) >= l.rules.Wumpuses && len(*f) == before; first++ {
		if placed+l.pack(first) < l.rules.Wumpuses {
			continue
		}
		for c := range l.Grid.Cells() {
			if !l.packed[c] {
				l.settle(c, odds.Absent, f, accountedFor)
			}
		}
	}
	return len(*f) > before
}

// pack marks the suspects of clues that share none, trying them from one on, and
// counts those clues. Each needs a wumpus of its own.
func (l *lairs) pack(first int) (clues int) {
	l.packed = grid.Filled(l.Grid, l.packed, false)
	var room [4]grid.Cell
	for i := range l.Clues {
		suspects, explained := l.Suspects(room[:0], l.Clues[(first+i)%len(l.Clues)])
		if explained || slices.ContainsFunc(suspects, func(c grid.Cell) bool { return l.packed[c] }) {
			continue
		}
		clues++
		for _, c := range suspects {
			l.packed[c] = true
		}
	}
	return clues
}
