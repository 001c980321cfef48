package mind

import (
	"slices"

	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/odds"
)

// An argument is a kind of deduction.
type argument uint8

const (
	unwarned     argument = iota // no warning here, so none beside
	warned                       // a warning that nothing known explains
	lastSuspect                  // of those beside a warning
	killed                       // it died there
	flewThrough                  // an arrow, with no scream
	struck                       // the only cell in which an arrow could have hit
	struckFirst                  // the first cell in which an arrow could have hit
	accountedFor                 // every wumpus is elsewhere, or dead
)

// A finding is one deduction about one cell, kept so that it can be put in words.
type finding struct {
	about    Killer
	by       argument
	cell     grid.Cell
	evidence grid.Cell // the warning, for lastSuspect
}

type findings []finding

func (f *findings) add(about Killer, by argument, c grid.Cell) {
	*f = append(*f, finding{about: about, by: by, cell: c})
}

// A hazard is the logic of things that stay put, and give warning beside them.
type hazard struct {
	odds.Evidence
	kind Killer
}

func (h *hazard) reset(rules Rules) {
	h.Evidence, h.kind = odds.Evidence{Grid: rules.Grid, Facts: grid.Filled(rules.Grid, h.Facts, odds.Open), Clues: h.Clues[:0]}, Pit
}

func (h hazard) clone() hazard {
	h.Facts, h.Clues = slices.Clone(h.Facts), slices.Clone(h.Clues)
	return h
}

func (h *hazard) settle(c grid.Cell, fact odds.Fact, f *findings, by argument) {
	if h.Facts[c] == odds.Open {
		h.Facts[c] = fact
		f.add(h.kind, by, c)
	}
}

// sense takes in the first visit to a cell.
func (h *hazard) sense(at grid.Cell, warning bool, f *findings) {
	if warning {
		h.Clues = append(h.Clues, at)
		f.add(h.kind, warned, at)
		return
	}
	for _, c := range h.Grid.Beside(at) {
		h.settle(c, odds.Absent, f, unwarned)
	}
}

// deduce convicts each clue's last suspect, and drops the clues that are explained.
func (h *hazard) deduce(f *findings) {
	var room [4]grid.Cell
	h.Clues = slices.DeleteFunc(h.Clues, func(clue grid.Cell) bool {
		suspects, explained := h.Suspects(room[:0], clue)
		if len(suspects) == 1 {
			h.Facts[suspects[0]] = odds.Present
			*f = append(*f, finding{h.kind, lastSuspect, suspects[0], clue})
		}
		return explained || len(suspects) == 1
	})
}
