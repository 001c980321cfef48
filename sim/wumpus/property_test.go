package wumpus

import (
	"fmt"
	"math"
	"math/bits"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/simtest"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/mind"
	"github.com/mooreland/mooreland/sim/wumpus/internal/odds"
)

func anyAgent(seed uint64) sim.Agent {
	if seed%3 == 2 {
		return sim.Agent{Machine: fsmtest.Machine(rng.New(seed).Rand, World{}.Spec().Vocabulary(), 4)}
	}
	return sim.Agent{Builtin: []string{bayes, heuristic}[seed%3]}
}

// falsehood returns something that the agent holds for certain, and is wrong about.
func (g *game) falsehood() string {
	a := &g.agent
	if a.At != g.at || a.Quiver != g.arrows || a.Carrying != (g.loot != grid.Nowhere) {
		return "its own state"
	}
	for c := range g.board.Cells() {
		pitChance, liveChance := a.Chances(c)
		wrong := func(status mind.Status, chance float64, there bool) bool {
			return status == mind.RuledOut && (there || chance != 0) || status == mind.Proved && (!there || chance < 1-1e-9) ||
				!(chance >= 0 && chance < 1+1e-9) || there && chance == 0
		}
		if wrong(a.Pit(c), pitChance, g.board.has(c, pit)) || wrong(a.Wumpus(c), liveChance, g.board.has(c, monster)) || a.Safe(c) && g.board.has(c, pit|monster) {
			return fmt.Sprintf("%s, which holds %04b: pit %d at %g, wumpus %d at %g", g.board.Name(c), g.board.cells[c], a.Pit(c), pitChance, a.Wumpus(c), liveChance)
		}
	}
	return ""
}

func TestWhatIsProvedIsTrue(t *testing.T) {
	kills := map[bool]int{}
	for seed := range uint64(2500) {
		task, settings := anyTask(t, seed)
		g, r := game{task: task}, rng.New(seed).Rand
		g.start(anyAgent(seed), seed)
		for !g.Over() && g.moves < 80 {
			if seed%2 == 0 {
				g.blunder(r)
			} else {
				g.choose()
				if !g.Over() {
					g.play()
				}
			}
			if wrong := g.falsehood(); wrong != "" {
				t.Fatalf("seed %d, %s: after %d moves it is wrong about %s", seed, settings, g.moves, wrong)
			}
		}
		kills[task.rules.Roaming] += g.kills
	}
	if min(kills[false], kills[true]) < 300 {
		t.Errorf("too few wumpuses died to test much: %v", kills)
	}
}

func TestOnAnyBoardTheAgentsWinOrRightlyGiveUp(t *testing.T) {
	for seed := range uint64(3000) {
		task, settings := anyTask(t, seed)
		if task.rules.Roaming && task.rules.Arrows == 0 {
			continue // in a corridor there may be no way past
		}
		each(task, sim.Agent{Builtin: []string{bayes, heuristic}[seed%2]}, 1, func(_ uint64, g *game) {
			want := hopeless
			if g.solvable && (task.rules.Arrows > 0 || g.flood.solves(&g.board, pit|monster)) || g.ending == won {
				want = won
			}
			if g.ending != want {
				t.Errorf("seed %d, %s: ending %d, not %d", seed, settings, g.ending, want)
			}
		})
	}
}

// A cave is one way that a small board could be, as sets of cells.
type cave struct{ pits, live, dead uint16 }

// caves are those that fit the percepts so far, with their chances. They follow
// the rules by code of their own.
type caves map[cave]float64

func everyCave(rules mind.Rules) caves {
	all, others := caves{}, int(rules.Grid.Cells())-1
	chance := func(set uint16, each float64) float64 {
		return odds.Power(each, bits.OnesCount16(set)) * odds.Power(1-each, others-bits.OnesCount16(set))
	}
	for lairs := range uint16(1 << others) {
		for pits := uint16(0); pits < 1<<others && (!rules.Dealt || bits.OnesCount16(lairs) == rules.Wumpuses); pits++ {
			all[cave{pits << 1, lairs << 1, 0}] = chance(pits, rules.PitChance) * chance(lairs, float64(rules.Wumpuses)/float64(others+1))
		}
	}
	return all
}

func (before caves) after(g *game, from grid.Cell) caves {
	kept, percept, move := caves{}, g.agent.Percept, g.next
	var beside uint16
	for _, c := range g.board.Beside(g.at) {
		beside |= 1 << c
	}
	for one, chance := range before {
		killer, scream := mind.Nothing, false
		if to := g.board.Step(from, move.Way); move.Act == mind.Step && one.pits>>to&1 != 0 {
			killer = mind.Pit
		} else if move.Act == mind.Step && one.live>>to&1 != 0 {
			killer = mind.Wumpus
		}
		for c := range g.board.Line(from, move.Way) {
			if move.Act == mind.Shoot && !scream && one.live>>c&1 != 0 {
				one.live, one.dead, scream = one.live&^(1<<c), one.dead|1<<c, true
			}
		}
		lairs := []uint16{one.live}
		if g.task.rules.Roaming && one.live != 0 && move.Act != mind.Pass {
			for way := range grid.Directions {
				if to := g.board.Step(grid.Cell(bits.TrailingZeros16(one.live)), way); to > 0 && to != g.at {
					lairs = append(lairs, 1<<to)
				} else {
					lairs = append(lairs, one.live)
				}
			}
		}
		for _, live := range lairs {
			if killer == percept.KilledBy && scream == percept.Scream && (one.pits&beside != 0) == percept.Breeze && ((live|one.dead)&beside != 0) == percept.Stench {
				kept[cave{one.pits, live, one.dead}] += chance / float64(len(lairs))
			}
		}
	}
	return kept
}

func TestTheChancesEqualBruteForce(t *testing.T) {
	for _, c := range []struct {
		settings string
		fixed    bool
	}{
		{"width=3 height=3", false}, {"width=5 height=2 wumpuses=2 pits=0.1", false}, {"width=4 height=2 wumpuses=4 arrows=3 pits=0.1", false},
		{"width=3 height=3 moving=yes", false}, {"width=4 height=2 wumpuses=3 arrows=3 pits=0.1", true},
	} {
		task := newTask(t, dealt(), c.settings)
		task.rules.Dealt = !c.fixed
		prior, g, r := everyCave(task.rules), game{task: task}, rng.New(1).Rand
		for layout := range uint64(60) {
			g.start(sim.Agent{}, layout)
			for fitting := prior.after(&g, 0); g.moves < 30; {
				var total float64
				var pits, live [16]float64
				for one, chance := range fitting {
					total += chance
					for cell := range g.board.Cells() {
						pits[cell] += chance * float64(one.pits>>cell&1)
						live[cell] += chance * float64(one.live>>cell&1)
					}
				}
				for cell := range g.board.Cells() {
					if pit, wumpus := g.agent.Chances(cell); !(math.Abs(pit-pits[cell]/total)+math.Abs(wumpus-live[cell]/total) < 1e-9) || g.agent.Estimated() {
						t.Fatalf("%v, layout %d, move %d, %s: %g and %g, not %g and %g", c, layout, g.moves, g.board.Name(cell), pit, wumpus, pits[cell]/total, live[cell]/total)
					}
				}
				from := g.at
				g.blunder(r)
				fitting = fitting.after(&g, from)
			}
		}
	}
}

// The compiler keeps the true board from the mind, as long as that imports nothing
// that could get round it.
func TestTheMindCannotReachTheBoard(t *testing.T) {
	const module = "github.com/mooreland/mooreland/"
	out, err := exec.Command("go", "list", "-f", `{{join .Imports "\n"}}`, "./internal/...").Output()
	if err != nil || !strings.Contains(string(out), "internal/odds") {
		t.Fatal(err, string(out))
	}
	allowed := []string{"fmt", "iter", "math", "math/bits", "slices", "strconv", "strings", "sim/kit", "sim/wumpus/internal/grid", "sim/wumpus/internal/odds"}
	for path := range strings.FieldsSeq(string(out)) {
		if !slices.Contains(allowed, strings.TrimPrefix(path, module)) {
			t.Errorf("the mind imports %s", path)
		}
	}
}

// Whatever a board holds where the agent has not been or sensed, it acts the same.
func TestWhatIsNotSensedChangesNothing(t *testing.T) {
	changed := 0
	for layout := range uint64(300) {
		task, agent := newTask(t, dealt(), "width=6 height=6 lives=1"), anyAgent(layout%2)
		first, other := task.stage(layout, agent).finish(), task.stage(layout, agent)
		for c := range first.board.Cells() {
			if first.agent.Notes[c].Visits == 0 && !slices.Contains(first.agent.Frontier, c) {
				other.board.cells[c] ^= pit | treasure
				changed++
			}
		}
		if other.finish().story() != first.story() {
			t.Fatalf("layout %d:\n%s\n%s", layout, first.story(), other.story())
		}
	}
	if changed < 1000 {
		t.Errorf("only %d cells were changed", changed)
	}
}

func TestFastStepwiseAndSnapshotsAgree(t *testing.T) {
	picture := paint.NewPicture(48, 32)
	for seed := range uint64(450) {
		task, settings := anyTask(t, seed)
		agent := anyAgent(seed)
		checker := simtest.NewChecker(World{}.Spec(), task)
		for _, layout := range []uint64{seed + 1, seed} { // the first leaves things behind
			if _, err := checker.CheckScorer(layout, agent); err != nil {
				t.Fatalf("%s: %v", settings, err)
			}
		}
		s := task.stage(seed, agent)
		for range seed % 11 {
			s.Tick()
		}
		snapshot := s.Snapshot().(*scene)
		if seed%10 == 0 {
			camera := paint.Fit(s.Frame(sim.View{}), geom.XYWH(0, 0, 48, 32), 0)
			s.Draw(camera.Canvas(picture), sim.View{Blend: 0.3, Pixel: 0.01, Routes: true, Ranges: true})
		}
		for ; !s.Over(); s.Tick() {
			s.Inspect(adventurerID)
		}
		if snapshot.finish().story() != s.story() || !reflect.DeepEqual(snapshot.frontier(), s.frontier()) {
			t.Fatalf("seed %d, %s: the snapshot went another way", seed, settings)
		}
		for _, turn := range s.journal {
			if text := sentences(turn.sensed, turn.deduced, turn.chose); turn.chose == "" || strings.Contains(text, "%!") || strings.Contains(text, "(-") {
				t.Fatalf("seed %d, %s: it says %q", seed, settings, text)
			}
		}
	}
}

func TestAMachineThatWaitsOnATimerIsNotStuck(t *testing.T) {
	task, m := newTask(t, dealt(), ""), rules(canExplore, int(mind.Explore))
	moves := 0
	for layout := range uint64(20) {
		prompt, late := task.stage(layout, sim.Agent{Machine: m}).finish(), task.stage(layout, sim.Agent{Machine: fsmtest.Delayed(m, 200)}).finish()
		if moves += late.moves; late.moves != prompt.moves {
			t.Errorf("layout %d: %d moves after waiting, and %d without", layout, late.moves, prompt.moves)
		}
	}
	if moves == 0 {
		t.Error("the machine never moved")
	}
}
