// Package odds finds how likely each cell is to hold a hazard, given the cells
// beside which at least one lies.
//
// Clues that share no undecided cell are independent, so the cells split into
// parts. Each part is enumerated; one of over [mostExact] cells is estimated.
// Only sums, products and quotients are used, so every platform gets the same bits.
package odds

import (
	"math/bits"
	"slices"

	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
)

// mostExact is the size of the largest part that is enumerated.
const mostExact = 16

// A Fact is what is settled about a cell.
type Fact uint8

const (
	Open Fact = iota
	Absent
	Present
)

// Evidence is all that is known of one kind of hazard.
type Evidence struct {
	Grid  *grid.Grid
	Facts []Fact      // by cell
	Clues []grid.Cell // each has the hazard beside it
}

// Suspects appends the open cells beside a clue, unless a hazard there explains it.
func (e *Evidence) Suspects(suspects []grid.Cell, clue grid.Cell) (_ []grid.Cell, explained bool) {
	before := len(suspects)
	for _, c := range e.Grid.Beside(clue) {
		switch e.Facts[c] {
		case Present:
			return suspects[:before], true
		case Open:
			suspects = append(suspects, c)
		}
	}
	return suspects, false
}

// A Solver is room to work in. The zero value is ready.
type Solver struct {
	waiting []bool  // by cell: a clue that no part has yet
	place   []int32 // by cell: its index in its part, or −1
	cells   []grid.Cell
	clues   []clue
	parts   []part
	tallies []tally
	sums    []float64
	support [][4]float64
}

// A clue lists its suspects, by their index in a part.
type clue struct {
	suspects [4]int32
	count    int
}

type part struct {
	cells []grid.Cell
	clues []clue
}

// split finds the parts, and reports whether every clue can be met.
func (s *Solver) split(e *Evidence) bool {
	s.waiting, s.place = grid.Filled(e.Grid, s.waiting, false), grid.Filled(e.Grid, s.place, -1)
	s.cells, s.clues, s.parts = s.cells[:0], s.clues[:0], s.parts[:0]
	var room [4]grid.Cell
	for _, at := range e.Clues {
		suspects, explained := e.Suspects(room[:0], at)
		s.waiting[at] = !explained
		if !explained && len(suspects) == 0 {
			return false
		}
	}
	for _, at := range e.Clues {
		if !s.waiting[at] {
			continue
		}
		firstCell, firstClue := len(s.cells), len(s.clues)
		s.join(e, at, firstCell)
		for i := firstCell; i < len(s.cells); i++ {
			for _, next := range e.Grid.Beside(s.cells[i]) {
				if s.waiting[next] {
					s.join(e, next, firstCell)
				}
			}
		}
		s.parts = append(s.parts, part{s.cells[firstCell:], s.clues[firstClue:]})
	}
	return true
}

// join adds a clue and its suspects to the part that starts at firstCell.
func (s *Solver) join(e *Evidence, at grid.Cell, firstCell int) {
	var joined clue
	for _, c := range e.Grid.Beside(at) {
		if e.Facts[c] != Open {
			continue
		}
		if s.place[c] < 0 {
			s.place[c], s.cells = int32(len(s.cells)-firstCell), append(s.cells, c)
		}
		joined.suspects[joined.count] = s.place[c]
		joined.count++
	}
	s.waiting[at], s.clues = false, append(s.clues, joined)
}

// A tally counts the ways to meet a part's clues, by the number of hazards.
type tally struct {
	ways [mostExact + 1]int32
	with [mostExact][mostExact + 1]int32 // those in which a cell holds one

	size, most int
	closing    [mostExact][4]uint16 // the clues whose last suspect a cell is, as sets
}

// count enumerates the ways with up to most hazards.
func (t *tally) count(p part, most int) {
	*t = tally{size: len(p.cells), most: most}
	for _, c := range p.clues {
		var set uint16
		for _, suspect := range c.suspects[:c.count] {
			set |= 1 << suspect
		}
		closing := t.closing[bits.Len16(set)-1][:]
		closing[slices.Index(closing, 0)] = set
	}
	t.extend(0, 0, 0)
}

func (t *tally) extend(next int, chosen uint16, hazards int) {
	if next == t.size {
		t.ways[hazards]++
		for ; chosen != 0; chosen &= chosen - 1 {
			t.with[bits.TrailingZeros16(chosen)][hazards]++
		}
		return
	}
	if hazards < t.most {
		t.extend(next+1, chosen|1<<next, hazards+1)
	}
	for _, set := range t.closing[next] {
		if set != 0 && set&chosen == 0 {
			return
		}
	}
	t.extend(next+1, chosen, hazards)
}

func weigh(ways *[mostExact + 1]int32, weights []float64) (sum float64) {
	for hazards, weight := range weights {
		sum += float64(float64(ways[hazards]) * weight)
	}
	return sum
}

// Independent overwrites chances, for hazards that lie on each cell with a prior
// chance strictly between 0 and 1. If it is exact, the weight is the prior chance
// of the evidence; it is 0 if the evidence is impossible.
func (s *Solver) Independent(e *Evidence, prior float64, chances []float64) (weight float64, exact bool) {
	weight, exact = 1, true
	for c, fact := range e.Facts {
		chances[c] = [...]float64{Open: prior, Absent: 0, Present: 1}[fact]
		weight *= [...]float64{Open: 1, Absent: 1 - prior, Present: prior}[fact]
	}
	if !s.split(e) {
		return 0, true
	}
	var t tally
	var room [mostExact + 1]float64
	for _, p := range s.parts {
		if len(p.cells) > mostExact {
			s.estimate(p, prior, chances)
			exact = false
			continue
		}
		t.count(p, mostExact)
		weights := room[:len(p.cells)+1]
		weights[0] = Power(1-prior, len(p.cells))
		for hazards := range p.cells {
			weights[hazards+1] = weights[hazards] * prior / (1 - prior)
		}
		total := weigh(&t.ways, weights)
		for i, c := range p.cells {
			chances[c] = weigh(&t.with[i], weights) / total
		}
		weight *= total
	}
	return weight, exact
}

// Power is math.Pow for a small whole exponent.
func Power(base float64, exponent int) float64 {
	power := 1.0
	for range exponent {
		power = float64(power * base)
	}
	return power
}
