package wumpus

import (
	"fmt"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/mind"
)

type task struct {
	rules    mind.Rules
	fixed    *board // nil if boards are dealt
	recipe   recipe
	warnings []string
	fewest   int // moves, on a fixed board

	points     sim.Values
	pointNames []string
	firstRules bool
}

// NewTask implements [sim.World].
func (w World) NewTask(m *mapfmt.Map, params sim.Values) (sim.Task, error) {
	t := &task{recipe: recipe{params.Float("pits"), params.Int("wumpuses"), params.Int("treasures")}, firstRules: w.firstRules}
	t.points = sim.Defaults(pointParams())
	t.pointNames = t.points.Names()
	if !w.firstRules {
		t.points = params
	}
	t.rules = mind.Rules{
		Lives: params.Int("lives"), Arrows: params.Int("arrows"), Roaming: params.Text("moving") == "yes",
		PitChance: t.recipe.pits, Wumpuses: t.recipe.wumpuses, Dealt: len(m.Objects) == 0,
		Restock: w.firstRules || params.Text("restock") == "yes",
	}
	prepare := t.fix
	if t.rules.Dealt {
		prepare = t.prepareDeals
	}
	if err := prepare(m, params.Int("width"), params.Int("height")); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *task) prepareDeals(m *mapfmt.Map, width, height int) error {
	if room := width*height - 1; max(t.recipe.wumpuses, t.recipe.treasures) > room {
		return fmt.Errorf("a %d×%d board has %s beside the entry, too few for wumpuses=%d and treasures=%d",
			width, height, kit.Count(room, "cell"), t.recipe.wumpuses, t.recipe.treasures)
	}
	t.rules.Grid = grid.New(width, height)
	if w, h := m.Cells(); differs(w, h, width, height) {
		t.warnings = append(t.warnings, fmt.Sprintf("with no objects the map is not used: boards are random, and %d×%d by width and height", width, height))
	}
	return nil
}

// differs reports a size that was chosen, and is not the one in use.
func differs(width, height, usedWidth, usedHeight int) bool {
	return (width != defaultSide || height != defaultSide) && (width != usedWidth || height != usedHeight)
}

func (t *task) fix(m *mapfmt.Map, width, height int) (err error) {
	t.fixed, err = boardOf(m)
	if err != nil {
		return err
	}
	b := t.fixed
	t.rules.Grid, t.rules.Entry = b.Grid, b.entry
	var f flood
	t.fewest = new(seer).fewest(&game{task: t, board: *b, at: b.entry, loot: grid.Nowhere, arrows: t.rules.Arrows})
	switch aTreasure, theExit := f.reaches(b, pit); {
	case !aTreasure:
		t.warnings = append(t.warnings, "the board is hopeless: no pit-free way leads to a treasure")
	case !theExit:
		t.warnings = append(t.warnings, "the board is hopeless: no pit-free way leads to the exit")
	case t.fewest == 0 && t.rules.Arrows == 0:
		t.warnings = append(t.warnings, "the board is hopeless: a wumpus bars the way, and arrows is 0")
	case t.fewest == 0:
		t.warnings = append(t.warnings, "the board is hopeless: more wumpuses bar the way than there are arrows for")
	}
	if differs(width, height, b.Width, b.Height) {
		t.warnings = append(t.warnings, fmt.Sprintf("width and height are for random boards; this one is fixed, and %d×%d", b.Width, b.Height))
	}
	return nil
}

var _ sim.Reviewer = (*task)(nil)

// Warnings implements [sim.Reviewer].
func (t *task) Warnings() []string { return t.warnings }

var _ sim.FastTask = (*task)(nil)

// NewScorer implements [sim.FastTask]. It saves allocating, and putting things in words.
func (t *task) NewScorer(agent sim.Agent) (sim.Scorer, error) {
	return &scorer{game: game{task: t}, driver: agent}, nil
}

// A scorer is no [sim.Recorder]: how long a machine may pass depends on its number of states.
type scorer struct {
	sim.Halt
	game
	driver sim.Agent
}

// Score implements [sim.Scorer].
func (s *scorer) Score(m *fsm.Machine, layout uint64, out *sim.Outcome) error {
	return s.Follow(m, layout, out, nil)
}

// Follow is Score, and fills a tape for a trace. A scene cannot, since its machine has ticked when it is made.
func (s *scorer) Follow(m *fsm.Machine, layout uint64, out *sim.Outcome, tape *fsm.Tape) error {
	s.driver.Machine = m
	s.start(s.driver, layout)
	if m != nil {
		s.runner.Record(tape)
	}
	s.choose()
	for ; !s.Over() && s.Halted() == nil; s.choose() {
		s.play()
	}
	s.Outcome(out)
	return s.Halted()
}

// NewScene implements [sim.Task].
func (t *task) NewScene(layout uint64, agents []sim.Agent) (sim.Scene, error) {
	s := &scene{game: game{task: t}}
	s.start(agents[0], layout)
	s.open()
	return s, nil
}
