package wumpus

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/mind"
)

func TestTheHeuristicTakesTheLeastF(t *testing.T) {
	risks, overDanger := 0, 0
	for _, settings := range []string{"", "step_points=9", "visit_points=0 breeze_points=2 stench_points=1"} {
		task := newTask(t, dealt(), "width=6 height=6 arrows=0 "+settings)
		for layout := range uint64(60) {
			for s := task.stage(layout, sim.Agent{Builtin: heuristic}); !s.Over(); s.Tick() {
				a := &s.agent
				if a.Errand() != mind.Gamble {
					continue
				}
				value, goal := a.Values(), a.Route()[0]
				risks++
				for _, c := range a.Frontier {
					if max(a.Pit(c), a.Wumpus(c)) == mind.Proved {
						continue
					}
					if value(c).F() < value(goal).F() || !strings.Contains(s.journal[len(s.journal)-1].chose, value(goal).String()) {
						t.Fatalf("%q, layout %d: %s has %v: %s", settings, layout, s.board.Name(c), value(c), s.story())
					}
					if value(c).H < value(goal).H {
						overDanger++
					}
				}
			}
		}
	}
	if risks < 500 || overDanger < 20 {
		t.Errorf("in %d risks, g outweighed h %d times", risks, overDanger)
	}
}

func TestTheCostOfAWayCountsStepsAndVisits(t *testing.T) {
	s := person(t, drawn("EX . . P T"), "step_points=3 visit_points=5", "eeww")
	s.agent.Classic = true
	value := s.agent.Values()
	for c, want := range []mind.Value{{G: 0, H: 10}, {G: 3, H: 10}, {G: 16, H: 5}, {G: 24, H: 20}} {
		if got := value(grid.Cell(c)); got != want {
			t.Errorf("cell %d has %v, not %v", c, got, want)
		}
	}
}

func TestEachPointChangesTheGames(t *testing.T) {
	moves := func(settings string, own map[string]float64) (all []int) {
		each(newTask(t, dealt(), "width=6 height=6 "+settings), sim.Agent{Builtin: heuristic, Own: own}, 60, func(layout uint64, g *game) {
			if g.ending != map[bool]ending{true: won, false: hopeless}[g.solvable] {
				t.Errorf("%s, layout %d: ending %d", settings, layout, g.ending)
			}
			all = append(all, g.moves)
		})
		return all
	}
	for name, value := range map[string]float64{"step_points": 100, "visit_points": 0, "breeze_points": 0, "stench_points": 0, "treasure_points": 50} {
		set := moves(fmt.Sprint(name, "=", value), nil)
		if slices.Equal(set, moves("", nil)) || !slices.Equal(set, moves("", map[string]float64{name: value})) {
			t.Errorf("%s changes nothing, or something else as the agent's own", name)
		}
	}
}

func TestWithoutRestockNobodyDiesOnPurpose(t *testing.T) {
	task := newTask(t, drawn("EX W . . W T"), "restock=no")
	for _, name := range []string{bayes, heuristic} {
		if s := task.stage(0, sim.Agent{Builtin: name}).finish(); s.ending != hopeless || s.deaths != 0 {
			t.Error(s.story())
		}
	}
	if s := person(t, drawn("T EX P"), "restock=no", "Ee"); s.arrows != 0 || s.agent.Quiver != 0 || !strings.Contains(fmt.Sprint(task.Warnings()), "more wumpuses") {
		t.Errorf("%d arrows after a death; warnings %q", s.arrows, task.Warnings())
	}
}

// fewestByPlaying tries every move under the game's own rules.
func fewestByPlaying(task *task, layout uint64) int {
	var start game
	start.task = task
	start.start(sim.Agent{}, layout)
	seen := map[string]bool{}
	for queue := []game{start}; len(queue) > 0; queue = queue[1:] {
		for i := range 9 {
			move := mind.Move{Act: mind.Step + mind.Act(i/4), Way: grid.Direction(i % 4)}
			if !queue[0].allows(move) {
				continue
			}
			g := queue[0].clone()
			g.next = move
			g.play()
			if g.ending == won {
				return g.moves
			}
			if key := fmt.Sprint(g.at, g.loot, g.arrows, g.board.wumpuses, min(g.deaths, task.rules.Lives)); !g.Over() && !seen[key] {
				seen[key], queue = true, append(queue, g)
			}
		}
	}
	return 0
}

func TestTheFewestMovesEqualBruteForce(t *testing.T) {
	for _, settings := range []string{"width=3 height=3 wumpuses=4", "width=6 height=1 wumpuses=3 pits=0 lives=2", "width=4 height=2 wumpuses=4 arrows=2 restock=no treasures=2", "wumpuses=3 arrows=0"} {
		task := newTask(t, dealt(), settings)
		each(task, sim.Agent{Builtin: bayes}, 40, func(layout uint64, g *game) {
			if want := fewestByPlaying(task, layout); g.fewest != want || g.ending == won && g.moves < want {
				t.Errorf("%s, layout %d: the fewest is %d, not %d; it took %d", settings, layout, want, g.fewest, g.moves)
			}
		})
	}
	for row, want := range map[string]int{"E T . X": 4, "X . E W T": 8, "EX W . . W T": 17, "EX P T": 0} {
		if task := newTask(t, drawn(row), ""); task.fewest != want || fewestByPlaying(task, 0) != want {
			t.Errorf("%s: %d, not %d", row, task.fewest, want)
		}
	}
}

func TestAPersonIsToldOfAHopelessBoard(t *testing.T) {
	for _, c := range []struct{ row, settings, keys, says string }{
		{"EX . . P T", "", "e", "This board is hopeless: pits bar the way"},
		{"EX . . P T", "", "n", "a wall to the north. This board is hopeless"},
		{"EX . W T", "arrows=0", "e", "This board is hopeless: the arrows are too few"},
		{"EX . W T", "lives=1", "eW", "The board is hopeless now"},
		{"EX . W T", "", "eW", "Your move."},
		{"E T W X", "lives=1", "etE", "Your move: take it"},
		{"EX T", "", "ewetw", "The fewest possible is 3."},
	} {
		s := person(t, drawn(c.row), c.settings, c.keys)
		if says := s.journal[len(s.journal)-1].chose; !strings.Contains(says, c.says) {
			t.Errorf("%v: %s", c, says)
		}
	}
}
