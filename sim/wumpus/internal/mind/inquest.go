package mind

import (
	"slices"

	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/odds"
)

// mostStories bounds the ways of naming the victims that an inquest tries.
const mostStories = 128

// An inquest is room to find the chances of live wumpuses. A scream does not say
// which one died, so it weighs every story that names a victim for each hit.
type inquest struct {
	victims  []grid.Cell
	story    []odds.Fact
	inStory  []float64 // the chances
	weight   float64
	attempts int
}

func (l *lairs) prior() float64 {
	return doubtful(float64(max(l.rules.Wumpuses, 1)) / float64(l.Grid.Cells()))
}

func (l *lairs) chances(solver *odds.Solver, live []float64) (exact bool) {
	if l.rules.Dealt && len(l.hits) == l.rules.Wumpuses {
		return true
	}
	l.victims, l.weight, l.attempts = l.victims[:0], 0, 0
	l.inStory = grid.Filled(l.Grid, l.inStory, 0)
	exact = l.nameVictim(solver, live) && l.weight > 0
	if !exact {
		// The estimate leaves out how many there are, and takes any that may live to.
		solver.Independent(&l.Evidence, l.prior(), live)
		l.weight = 1
	}
	for c := range l.Grid.Cells() {
		live[c] /= l.weight
		if l.verdict(c) == odds.Absent {
			live[c] = 0
		}
	}
	return exact
}

// nameVictim tries each for the next hit, and reports whether all went exactly.
func (l *lairs) nameVictim(solver *odds.Solver, live []float64) bool {
	earlier := len(l.victims)
	if earlier == len(l.hits) {
		return l.weighStory(solver, live)
	}
	l.attempts++
	if l.attempts > mostStories*len(l.hits) {
		return false
	}
	for c := range l.Grid.Line(l.hits[earlier].from, l.hits[earlier].way) {
		if l.Facts[c] == odds.Absent || slices.Contains(l.victims[:earlier], c) {
			continue
		}
		if life := l.lives[c]; int(life.goneBy) > earlier && int(life.aliveAt) <= earlier {
			l.victims = append(l.victims[:earlier], c)
			if !l.nameVictim(solver, live) {
				return false
			}
		}
		if l.Facts[c] == odds.Present {
			break
		}
	}
	return true
}

// tell sets down the facts of the story, and reports whether they agree.
func (l *lairs) tell() bool {
	l.story = append(l.story[:0], l.Facts...)
	for i, hit := range l.hits {
		for c := range l.Grid.Line(hit.from, hit.way) {
			if c == l.victims[i] {
				break
			} else if !slices.Contains(l.victims[:i], c) {
				l.story[c] = odds.Absent
			}
		}
		if l.story[l.victims[i]] == odds.Absent {
			return false
		}
		l.story[l.victims[i]] = odds.Present
	}
	for c := range l.Grid.Cells() {
		if l.lives[c].goneBy != never && l.story[c] != odds.Absent && !slices.Contains(l.victims, c) {
			l.story[c] = odds.Absent
		}
		if l.story[c] == odds.Absent && l.Facts[c] == odds.Present {
			return false
		}
	}
	return true
}

func (l *lairs) weighStory(solver *odds.Solver, live []float64) (exact bool) {
	l.attempts += len(l.hits)
	if l.attempts > 2*mostStories*len(l.hits) {
		return false
	}
	if !l.tell() {
		return true
	}
	var weight float64
	evidence := odds.Evidence{Grid: l.Grid, Facts: l.story, Clues: l.Clues}
	if l.rules.Dealt {
		weight, exact = solver.Counted(&evidence, l.rules.Wumpuses, l.inStory)
	} else {
		weight, exact = solver.Independent(&evidence, l.prior(), l.inStory)
	}
	for _, victim := range l.victims {
		l.inStory[victim] = 0
	}
	for c, chance := range l.inStory {
		live[c] += float64(weight * chance)
	}
	l.weight += weight
	return exact
}
