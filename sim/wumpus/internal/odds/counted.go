package odds

import (
	"slices"

	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
)

// Counted overwrites chances, for exactly count hazards on distinct cells. The
// weight is the number of placements that fit. If it is 0, or a part is too large
// to be exact, chances mean nothing.
func (s *Solver) Counted(e *Evidence, count int, chances []float64) (weight float64, exact bool) {
	open := 0
	for c, fact := range e.Facts {
		chances[c] = 0
		switch fact {
		case Present:
			chances[c] = 1
			count--
		case Open:
			open++
		}
	}
	if count < 0 || !s.split(e) || len(s.parts) > count {
		return 0, true
	}
	if slices.ContainsFunc(s.parts, func(p part) bool { return len(p.cells) > mostExact }) {
		return 0, false
	}
	free := open - len(s.cells) // beside no clue

	// Row i holds the ways to place 0 to count hazards on parts i and later, and
	// on the free cells. The two rows after those are for the parts before one.
	size := (len(s.parts) + 3) * (count + 1)
	s.sums = slices.Grow(s.sums[:0], size)[:size]
	row := func(i int) []float64 { return s.sums[i*(count+1):][:count+1] }
	onFree := row(len(s.parts))
	onFree[0] = 1
	for n := range count {
		onFree[n+1] = onFree[n] * float64(max(free-n, 0)) / float64(n+1)
	}
	s.tallies = slices.Grow(s.tallies[:0], len(s.parts))[:len(s.parts)]
	for i, p := range slices.Backward(s.parts) {
		s.tallies[i].count(p, count)
		s.tallies[i].combine(row(i), row(i+1))
	}
	weight = row(0)[count]
	if weight == 0 {
		return 0, true
	}

	before, spare := row(len(s.parts)+1), row(len(s.parts)+2)
	clear(before)
	before[0] = 1
	for i, p := range s.parts {
		var room [mostExact + 1]float64
		elsewhere := room[:min(len(p.cells), count)+1] // ways, by the hazards in this part
		for here := range elsewhere {
			for earlier, ways := range before[:count-here+1] {
				elsewhere[here] += float64(ways * row(i + 1)[count-here-earlier])
			}
		}
		for j, c := range p.cells {
			chances[c] = weigh(&s.tallies[i].with[j], elsewhere) / weight
		}
		s.tallies[i].combine(spare, before)
		before, spare = spare, before
	}
	expected := 0.0 // on the free cells
	for earlier, ways := range before {
		expected += float64(ways * onFree[count-earlier] / weight * float64(count-earlier))
	}
	for c := range grid.Cell(len(chances)) {
		if e.Facts[c] == Open && s.place[c] < 0 {
			chances[c] = expected / float64(free)
		}
	}
	return weight, true
}

// combine overwrites both with the ways to share each number of hazards between
// this part and others.
func (t *tally) combine(both, others []float64) {
	for total := range both {
		both[total] = 0
		for here := range min(total, t.size) + 1 {
			both[total] += float64(float64(t.ways[here]) * others[total-here])
		}
	}
}
