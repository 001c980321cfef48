package evolve

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// An archive keeps the best genome for each combination of things that happened,
// so that one which has made a first step survives until the steps pay.
type archive[G, T any] struct {
	Cells  []cell[G, T] `json:"cells"`
	Counts [128]int     `json:"counts"` // of the candidates that showed each event and sight
	Tried  []uint64     `json:"tried"`  // a bit for each genome of late, by its key
}

type cell[G, T any] struct {
	Niche niche         `json:"niche"`
	Elite *Tested[G, T] `json:"elite"`
	Picks int           `json:"picks"`
}

type niche struct {
	Deeds  uint64 `json:"deeds"`
	Events uint64 `json:"events"`
	Size   int    `json:"size"`
	Gain   int    `json:"gain"` // the power of two of its goal
}

// nicheOf keeps small genomes apart from large ones, since they are the better ones to build on.
// It keeps large gains apart from small ones, since at first they may cost more than they bring.
func nicheOf[G, T any](t *Tested[G, T]) niche {
	n := niche{Deeds: t.Marks.Deeds, Events: t.Marks.Events}
	if t.Mean.Goal != 0 {
		n.Size = t.Shape.Parts / sizeBand
		_, n.Gain = math.Frexp(t.Mean.Goal)
	}
	return n
}

func (a *archive[G, T]) clone() archive[G, T] {
	return archive[G, T]{slices.Clone(a.Cells), a.Counts, slices.Clone(a.Tried)}
}

// find returns nil if the niche is empty.
func (a *archive[G, T]) find(n niche) *cell[G, T] {
	for i := range a.Cells {
		if a.Cells[i].Niche == n {
			return &a.Cells[i]
		}
	}
	return nil
}

// kinds counts the combinations of deeds and events.
func (a *archive[G, T]) kinds() int {
	kinds := map[niche]bool{}
	for _, c := range a.Cells {
		c.Niche.Size, c.Niche.Gain = 0, 0
		kinds[c.Niche] = true
	}
	return len(kinds)
}

// update brings an elite's episodes up to date.
func (a *archive[G, T]) update(t *Tested[G, T]) {
	for i := range a.Cells {
		if a.Cells[i].Elite.ID == t.ID {
			a.Cells[i].Elite = t.latest(mostForElite)
		}
	}
}

// counters yields the place in Counts of each event and sight.
func (m Marks) counters(yield func(int) bool) {
	for word, marks := range [2]uint64{m.Events, m.Sights} {
		for ; marks != 0; marks &= marks - 1 {
			if !yield(64*word + bits.TrailingZeros64(marks)) {
				return
			}
		}
	}
}

func (a *archive[G, T]) count(m Marks) {
	for i := range m.counters {
		a.Counts[i]++
	}
}

// promise is high for a small elite that has seen rare things, and has seldom been built on.
func (a *archive[G, T]) promise(c *cell[G, T]) (rarity float64) {
	for i := range c.Elite.Marks.counters {
		rarity += 1 / float64(10+a.Counts[i])
	}
	return rarity / float64((15+c.Picks)*(2+c.Elite.Shape.Parts))
}

// try notes a key, and reports whether it seems to have been noted before.
func (a *archive[G, T]) try(key uint64) (again bool) {
	word, bit := &a.Tried[key/64%uint64(len(a.Tried))], uint64(1)<<(key%64)
	again = *word&bit != 0
	*word |= bit
	return again && key != 0
}

// merge takes in what a job did to its clone of before.
func (a *archive[G, T]) merge(before, after *archive[G, T]) {
	for i := range a.Counts {
		a.Counts[i] += after.Counts[i] - before.Counts[i]
	}
	for i := range a.Tried {
		a.Tried[i] |= after.Tried[i]
	}
	for i, theirs := range after.Cells {
		if i < len(before.Cells) && theirs.Elite == before.Cells[i].Elite && theirs.Picks == before.Cells[i].Picks {
			continue
		}
		held := a.find(theirs.Niche)
		if held == nil {
			a.Cells = append(a.Cells, theirs)
			continue
		}
		var old cell[G, T]
		if i < len(before.Cells) {
			old = before.Cells[i]
		}
		held.Picks += theirs.Picks - old.Picks
		if theirs.Elite != old.Elite && (held.Elite == old.Elite || theirs.Elite.displaces(held.Elite)) {
			held.Elite = theirs.Elite
		}
	}
}

// forget makes room after a round. The best cells stay, and the most promising of the others.
func (a *archive[G, T]) forget(round int) {
	part := len(a.Tried) / remembered
	clear(a.Tried[round%remembered*part:][:part])
	if len(a.Cells) <= mostCells {
		return
	}
	slices.SortStableFunc(a.Cells, func(x, y cell[G, T]) int { return surer(archiveThrift, x.Elite, y.Elite) })
	slices.SortStableFunc(a.Cells[mostCells/4:], func(x, y cell[G, T]) int { return cmp.Compare(a.promise(&y), a.promise(&x)) })
	a.Cells = slices.Delete(a.Cells, mostCells*7/8, len(a.Cells))
}
