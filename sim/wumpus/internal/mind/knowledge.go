package mind

import (
	"slices"

	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/odds"
)

// Knowledge is what follows from the percepts so far. Only its methods change it.
type Knowledge struct {
	Rules    Rules
	At       grid.Cell
	Percept  Percept // the latest
	Quiver   int
	Deaths   int
	Carrying bool
	Treasure grid.Cell // the last seen, or Nowhere
	Exit     grid.Cell // or Nowhere
	Notes    []Note    // by cell
	Frontier []grid.Cell
	Lessons  int // grows with each lasting discovery

	pits     hazard
	wumpuses tracker
	findings findings  // of the latest turn
	last     Move      // that led here
	from     grid.Cell // where that was made
	screamed bool      // ever
	news     int       // grows with all that can spoil a plan
	reckoning
}

// A Note is what was sensed in a cell on the last visit.
type Note struct {
	Visits                  int32
	Breeze, Stench, Glitter bool
	onFrontier              bool
}

// A reckoning holds chances, which are worked out only when asked for.
type reckoning struct {
	solver     odds.Solver
	pit, live  []float64
	fresh      bool
	estimation bool
}

// A tracker follows the wumpuses.
type tracker interface {
	reset(rules Rules)
	clone() tracker

	missed(from grid.Cell, way grid.Direction, f *findings)
	hit(from grid.Cell, way grid.Direction, f *findings)
	ate(at grid.Cell, f *findings)
	// turnPassed lets them move, while the adventurer stands at a cell.
	turnPassed(at grid.Cell)
	sensed(at grid.Cell, stench, firstVisit bool, f *findings)

	// verdict is on a live one in a cell now.
	verdict(c grid.Cell) odds.Fact
	chances(solver *odds.Solver, live []float64) (exact bool)
}

// Begin forgets everything, and takes in the first percept.
func (k *Knowledge) Begin(rules Rules, p Percept) {
	if k.wumpuses == nil || rules.Roaming != k.Rules.Roaming {
		k.wumpuses = new(lairs)
		if rules.Roaming {
			k.wumpuses = new(roamers)
		}
	}
	*k = Knowledge{
		Rules: rules, At: rules.Entry, Quiver: rules.Arrows, Treasure: grid.Nowhere, Exit: grid.Nowhere,
		Notes: grid.Filled(rules.Grid, k.Notes, Note{}), Frontier: k.Frontier[:0],
		pits: k.pits, wumpuses: k.wumpuses, findings: k.findings[:0], reckoning: k.reckoning,
	}
	k.fresh = false
	k.pits.reset(rules)
	k.wumpuses.reset(rules)
	k.sense(p, true)
}

// Clone returns knowledge that goes on independently.
func (k *Knowledge) Clone() Knowledge {
	c := *k
	c.Notes, c.Frontier, c.findings = slices.Clone(k.Notes), slices.Clone(k.Frontier), slices.Clone(k.findings)
	c.pits, c.wumpuses, c.reckoning = k.pits.clone(), k.wumpuses.clone(), reckoning{}
	return c
}

// Learn takes in a step, a shot or a take that the rules allowed, and what came of it.
func (k *Knowledge) Learn(move Move, p Percept) {
	k.last, k.from, k.findings = move, k.At, k.findings[:0]
	switch move.Act {
	case Step:
		k.At = k.Rules.Grid.Step(k.At, move.Way)
	case Take:
		k.Carrying = true
	case Shoot:
		k.Quiver--
		if p.Scream {
			k.screamed = true
			k.wumpuses.hit(k.At, move.Way, &k.findings)
		} else {
			k.wumpuses.missed(k.At, move.Way, &k.findings)
		}
	}
	if p.KilledBy != Nothing {
		k.die(p.KilledBy)
	}
	if move.Act != Step || p.KilledBy != Nothing {
		k.news++
	}
	k.wumpuses.turnPassed(k.At)
	k.sense(p, move.Act == Step)
}

func (k *Knowledge) die(killer Killer) {
	if killer == Pit {
		k.pits.settle(k.At, odds.Present, &k.findings, killed)
	} else { // a pit there would have come first
		k.pits.settle(k.At, odds.Absent, &k.findings, killed)
		k.wumpuses.ate(k.At, &k.findings)
	}
	k.At, k.Carrying, k.Deaths = k.Rules.Entry, false, k.Deaths+1
	if k.Rules.Restock {
		k.Quiver = k.Rules.Arrows
	}
}

// mayRestock reports whether it would live on after a death, and have arrows then.
func (k *Knowledge) mayRestock() bool {
	return k.Rules.Restock && k.Rules.Arrows > 0 && k.Deaths+1 != k.Rules.Lives
}

func (k *Knowledge) sense(p Percept, arrived bool) {
	note := &k.Notes[k.At]
	firstVisit := note.Visits == 0
	k.Percept, note.Breeze, note.Stench, note.Glitter = p, p.Breeze, p.Stench, p.Glitter
	if arrived {
		note.Visits++
	}
	if p.Glitter && !k.Carrying {
		k.Treasure = k.At
	}
	if p.KilledBy != Nothing && k.Treasure != grid.Nowhere {
		k.Notes[k.Treasure].Glitter = true
	}
	if p.Exit {
		k.Exit = k.At
	}
	if firstVisit {
		k.widenFrontier()
		k.pits.Facts[k.At] = odds.Absent
		k.pits.sense(k.At, p.Breeze, &k.findings)
	}
	if firstVisit || p.KilledBy != Nothing {
		k.pits.deduce(&k.findings)
	}
	k.wumpuses.sensed(k.At, p.Stench, firstVisit, &k.findings)
	if firstVisit || p.Scream || slices.ContainsFunc(k.findings, k.lasts) {
		k.Lessons, k.news, k.fresh = k.Lessons+1, k.news+1, false
	}
	k.fresh = k.fresh && !k.Rules.Roaming && arrived && p.KilledBy == Nothing
}

func (k *Knowledge) lasts(f finding) bool { return f.about == Pit || !k.Rules.Roaming }

func (k *Knowledge) widenFrontier() {
	if index := slices.Index(k.Frontier, k.At); index >= 0 {
		k.Frontier = slices.Delete(k.Frontier, index, index+1)
	}
	for _, c := range k.Rules.Grid.Beside(k.At) {
		if note := &k.Notes[c]; note.Visits == 0 && !note.onFrontier {
			note.onFrontier, k.Frontier = true, append(k.Frontier, c)
		}
	}
}

// A Status is how far a hazard in a cell is known; the later ones are the worse.
type Status uint8

const (
	Unknown Status = iota
	RuledOut
	Suspected
	Proved
)

// Pit says what is known of a pit in a cell.
func (k *Knowledge) Pit(c grid.Cell) Status {
	return k.status(c, k.pits.Facts[c], func(beside grid.Cell) bool { return k.Notes[beside].Breeze })
}

// Wumpus says what is known of a live wumpus in a cell now.
func (k *Knowledge) Wumpus(c grid.Cell) Status {
	return k.status(c, k.wumpuses.verdict(c), k.Reeks)
}

// Reeks reports a stench that still means something.
func (k *Knowledge) Reeks(c grid.Cell) bool {
	return k.Notes[c].Stench && (!k.Rules.Roaming || c == k.At)
}

func (k *Knowledge) status(c grid.Cell, fact odds.Fact, warns func(grid.Cell) bool) Status {
	switch {
	case fact == odds.Absent:
		return RuledOut
	case fact == odds.Present:
		return Proved
	case slices.ContainsFunc(k.Rules.Grid.Beside(c), warns):
		return Suspected
	}
	return Unknown
}

// Safe reports whether a step onto a cell now is proved harmless.
func (k *Knowledge) Safe(c grid.Cell) bool {
	return k.pits.Facts[c] == odds.Absent && k.wumpuses.verdict(c) == odds.Absent
}

// Chances returns those of a pit and of a live wumpus in a cell.
func (k *Knowledge) Chances(c grid.Cell) (pit, wumpus float64) {
	k.reckon()
	return k.pit[c], k.live[c]
}

// Risk returns the chance that a step onto a cell now kills.
func (k *Knowledge) Risk(c grid.Cell) float64 {
	pit, wumpus := k.Chances(c)
	return pit + float64((1-pit)*wumpus)
}

// Estimated reports whether some chances are not exact.
func (k *Knowledge) Estimated() bool {
	k.reckon()
	return k.estimation
}

func (k *Knowledge) reckon() {
	if k.fresh {
		return
	}
	k.pit, k.live = grid.Filled(k.Rules.Grid, k.pit, 0), grid.Filled(k.Rules.Grid, k.live, 0)
	_, exact := k.solver.Independent(&k.pits.Evidence, doubtful(k.Rules.PitChance), k.pit)
	k.fresh, k.estimation = true, !k.wumpuses.chances(&k.solver, k.live) || !exact
}

// doubtful keeps a prior from certainty, which a drawn board could contradict.
func doubtful(prior float64) float64 { return min(max(prior, 1e-4), 1-1e-4) }
