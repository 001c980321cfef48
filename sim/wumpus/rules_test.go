package wumpus

import (
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/mind"
)

func TestTheRules(t *testing.T) {
	for _, c := range []struct {
		rule, row, settings, keys string
		holds                     func(s *scene) bool
		says                      string
	}{
		{"a treasure must be taken", "E T X", "", "ee", func(s *scene) bool { return !s.Over() }, "the exit"},
		{"the exit wins with one", "E T X", "", "ete", func(s *scene) bool { return s.ending == won }, "won in 3 moves, without dying"},
		{"taking one on the exit wins", "E TX", "", "et", func(s *scene) bool { return s.ending == won }, "won in 2 moves"},
		{"one treasure is enough", "EX T T", "", "etet", func(s *scene) bool { return s.moves == 3 && s.board.has(2, treasure) }, "one is enough"},
		{"a wall takes no turn", "EX T", "", "wnN", func(s *scene) bool { return s.moves == 0 && s.arrows == 1 }, "a wall to the north"},
		{"an arrow kills only the first", "EX . W WT", "", "E", func(s *scene) bool { return s.board.has(2, carcass) && s.board.has(3, monster) }, "A scream"},
		{"an arrow passes pits and carcasses", "EX P W WT", "arrows=2", "EE", func(s *scene) bool { return s.kills == 2 }, "A scream"},
		{"arrows run out", "EX . W WT", "", "EE", func(s *scene) bool { return s.kills == 1 && s.moves == 1 }, "no arrow"},
		{"stench stays", "EX W T", "", "Eee", func(s *scene) bool { return s.agent.Percept.Stench && s.deaths == 0 }, "dead wumpus"},
		{"a death restores the treasure and the arrows", "EX T P", "", "etWe", func(s *scene) bool {
			return s.at == 0 && s.arrows == 1 && s.board.has(1, treasure) && s.agent.Notes[1].Glitter && s.agent.Pit(2) == mind.Proved
		}, "Fell into a pit at (2,0)"},
		{"the dead stay dead", "EX WT P", "", "Eee", func(s *scene) bool { return s.deaths == 1 && s.agent.Safe(1) }, "Back at the entry"},
		{"a pit comes before a wumpus", "EX PW T", "", "e", func(s *scene) bool { return s.agent.Pit(1) == mind.Proved }, "Fell into"},
		{"lives run out", "EX W T", "lives=2", "eee", func(s *scene) bool { return s.ending == lost && s.moves == 2 }, "Eaten by a wumpus at (1,0). That was the last life"},
	} {
		if s := person(t, drawn(c.row), c.settings, c.keys); !c.holds(s) || !strings.Contains(s.story(), c.says) {
			t.Errorf("%s: %s", c.rule, s.story())
		}
	}
}

func TestWhatTheAgentsDoAndSay(t *testing.T) {
	for _, c := range []struct {
		rows     []string
		settings string
		ending   ending
		deaths   int
		says     string
	}{
		{[]string{"EX W T"}, "", won, 0, "Shoots east into (1,0), to kill the wumpus that is proved to be there"},
		{[]string{"EX W . . W T"}, "", won, 1, "only dying brings the arrows back"},
		{[]string{"EX W . . W T"}, "lives=1", hopeless, 0, "a wumpus that it cannot shoot bars the only way on"},
		{[]string{"EX W T"}, "arrows=0", hopeless, 0, "a wumpus that it cannot shoot"},
		{[]string{"EX . P T"}, "", hopeless, 0, "everywhere that pits allow, and has not found a treasure"},
		{[]string{"E T P X"}, "", hopeless, 0, "has not found the exit"},
		{[]string{"X . E . T"}, "", won, 0, "Takes the treasure"},
		{[]string{"W T", "EX ."}, "lives=1", won, 0, "Hit or miss"},
		{[]string{"P T", "EX P"}, "", hopeless, 2, "of 2 equals|by lot among 2 equals"},
	} {
		for _, name := range []string{bayes, heuristic} {
			s := newTask(t, drawn(c.rows...), c.settings).stage(1, sim.Agent{Builtin: name}).finish()
			says := slices.ContainsFunc(strings.Split(c.says, "|"), func(phrase string) bool { return strings.Contains(s.story(), phrase) })
			if s.ending != c.ending || s.deaths != c.deaths || !says {
				t.Errorf("%s on %q: ending %d, %d deaths: %s", name, c.rows, s.ending, s.deaths, s.story())
			}
		}
	}
}

func TestTheClassicPoints(t *testing.T) {
	s := person(t, drawn(". . . .", "W . . .", ". P . .", "EX T W ."), "", "ewn")
	for cell, want := range map[[2]int]int{{1, 1}: 2 * 50, {0, 2}: 50, {0, 0}: 2, {1, 0}: 1 - 100, {3, 3}: 0} {
		if got := s.agent.Danger(s.board.At(cell[0], cell[1])); got != want {
			t.Errorf("%v has the danger %d, not %d", cell, got, want)
		}
	}
	for row, want := range map[string]int{"P EX T": 20, "W EX T": 30} {
		if got := person(t, drawn(row), "", "").agent.Danger(2); got != want {
			t.Errorf("%s: the danger is %d, not %d", row, got, want)
		}
	}
}

func TestTheHeuristicDrawsLotsAndNeverEntersAProvedPit(t *testing.T) {
	ways := map[grid.Direction]int{}
	for layout := range uint64(500) {
		ways[newTask(t, drawn("P T", "EX P"), "").stage(layout, sim.Agent{Builtin: heuristic}).next.Way]++
		for s := newTask(t, dealt(), "").stage(layout, sim.Agent{Builtin: heuristic}); !s.Over(); s.Tick() {
			if s.next.Act == mind.Step && s.agent.Pit(s.board.Step(s.at, s.next.Way)) == mind.Proved {
				t.Fatal(s.story())
			}
		}
	}
	if min(ways[grid.East], ways[grid.North]) < 200 {
		t.Errorf("between two equals it went %v", ways)
	}
}

func TestWumpusesThatMove(t *testing.T) {
	s, lairs, stale := person(t, drawn(". . . T", ". . W .", ". . . .", "EX . . ."), "moving=yes", ""), map[grid.Cell]bool{}, false
	for range 500 {
		s.press("ew")
		lairs[s.board.wumpuses[0]] = true
		stale = stale || s.agent.Notes[1].Stench && !s.agent.Reeks(1)
	}
	if len(lairs) != 15 || lairs[0] || !stale {
		t.Errorf("it has been at %v; an old stench was set aside: %v", lairs, stale)
	}
}

func TestAMachineThatGetsNowhereIsStopped(t *testing.T) {
	pacing := &fsm.Machine{Kind: fsm.Moore, States: []fsm.State{
		{Actions: []int{int(mind.Leave)}, Transitions: []fsm.Transition{{To: 1}}},
		{Actions: []int{int(mind.Explore)}, Transitions: []fsm.Transition{{To: 0}}},
	}}
	for says, m := range map[string]*fsm.Machine{"The machine is stuck": rules(carrying, int(mind.Leave)), "learnt nothing in 20 moves": pacing} {
		if s := newTask(t, drawn("EX . . T"), "").stage(0, sim.Agent{Machine: m}).finish(); s.ending != stalled || !strings.Contains(s.story(), says) {
			t.Error(s.story())
		}
	}
}

// A tally counts the sprites that are drawn, and ignores all else.
type tally struct {
	sim.Canvas
	sprites map[string]int
}

func (t tally) Sprite(sprite sim.Sprite, _ sim.Point, _, _ float64) { t.sprites[sprite.Name]++ }

func spritesOf(draw func(sim.Canvas, sim.View)) map[string]int {
	counted := tally{paint.Fit(geom.XYWH(0, 0, 1, 1), geom.XYWH(0, 0, 1, 1), 0).Canvas(paint.NewPicture(1, 1)), map[string]int{}}
	draw(counted, sim.View{Blend: 1, Pixel: 0.01})
	return counted.sprites
}

func TestAPersonSeesTheTruthOnlyAtTheEnd(t *testing.T) {
	s := person(t, drawn(". P W", ". . .", "EX T ."), "", "et")
	if seen := spritesOf(s.Draw); seen["wumpus/pit"]+seen["wumpus/alive"] > 0 {
		t.Errorf("while playing: %v", seen)
	}
	if seen := spritesOf(s.press("w").Draw); seen["wumpus/pit"] != 1 || seen["wumpus/alive"] != 1 {
		t.Errorf("after winning: %v", seen)
	}
}

func TestBreezeAndStenchFollowInTheEditor(t *testing.T) {
	seen := spritesOf(func(c sim.Canvas, v sim.View) { World{}.DrawMap(c, drawn(". . W", ". P .", ". . ."), v) })
	if seen["wumpus/breeze"] != 4 || seen["wumpus/stench"] != 2 {
		t.Error(seen)
	}
}
