package wumpus

import (
	"math"
	"math/bits"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/mind"
	"github.com/mooreland/mooreland/sim/wumpus/internal/odds"
)

func textbook(t testing.TB) *mapfmt.Map {
	decoded, err := setup.LoadMap([]sim.World{World{}}, "textbook", mapfmt.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return decoded.Map
}

func TestTheTextbookChances(t *testing.T) {
	s := person(t, drawn(". . . T", ". . . .", ". P . .", "EX . . ."), "", "ewn")
	for cell, want := range map[[2]int]float64{{1, 1}: 25.0 / 29, {0, 2}: 9.0 / 29, {2, 0}: 9.0 / 29, {3, 3}: 0.2} {
		if got, _ := s.agent.Chances(s.board.At(cell[0], cell[1])); math.Abs(got-want) > 1e-12 {
			t.Errorf("a pit at %v has the chance %g, not %g", cell, got, want)
		}
	}
}

func TestBothAgentsWinTheTextbookBoardWithoutDying(t *testing.T) {
	for _, name := range []string{bayes, heuristic} {
		each(newTask(t, textbook(t), ""), sim.Agent{Builtin: name}, 200, func(layout uint64, g *game) {
			if g.ending != won || g.deaths != 0 {
				t.Fatalf("%s, layout %d: ending %d after %d deaths", name, layout, g.ending, g.deaths)
			}
		})
	}
}

func TestTheTextbookReasoning(t *testing.T) {
	s := newTask(t, textbook(t), "").stage(0, sim.Agent{Builtin: bayes}).finish()
	for move, want := range map[int][]string{
		0: {"That proves (1,0) and (0,1) safe.", "Steps east to (1,0), the nearest"},
		1: {"At (1,0): a breeze.", "A pit may be at (2,0) or (1,1).", "Steps west, on the way to (0,1)"},
		3: {"Only (2,0) is left to explain the breeze at (1,0)", "Only (0,2) is left to explain the stench at (0,1)", "That proves (1,1) safe."},
	} {
		turn := s.journal[move]
		for _, phrase := range want {
			if text := sentences(turn.sensed, turn.deduced, turn.chose); !strings.Contains(text, phrase) {
				t.Errorf("after %d moves it says %q, without %q", move, text, phrase)
			}
		}
	}
}

// A pitting is a set of pits on the default board, a bit for each cell, and its chance.
type pitting struct {
	pits   uint16
	chance float64
}

func everyPitting() (all []pitting) {
	for set := range uint16(1 << 15) {
		count := bits.OnesCount16(set)
		all = append(all, pitting{set << 1, odds.Power(0.2, count) * odds.Power(0.8, 15-count)})
	}
	return all
}

func (p pitting) onto(b *board) {
	for c := range b.Cells() {
		b.cells[c] = content(p.pits>>c&1) * pit
	}
	b.entry, b.exit, b.wumpuses = 0, 0, b.wumpuses[:0]
}

func expectPercent(t *testing.T, what string, share, want float64) {
	t.Helper()
	t.Logf("%s: %.4f %%", what, 100*share)
	if math.Abs(100*share-want) > 0.005 {
		t.Errorf("%s is %.4f %%, not %g %%", what, 100*share, want)
	}
}

func TestTheShareOfSolvableBoards(t *testing.T) {
	b, share := newBoard(grid.New(4, 4)), 0.0
	var f flood
	for _, p := range everyPitting() {
		for c := grid.Cell(1); c < 16; c++ {
			p.onto(b)
			b.put(c, treasure)
			if f.solves(b, pit) {
				share += p.chance / 15
			}
		}
	}
	expectPercent(t, "solvable", share, 73.67)
}

// With no treasure on the board the agent goes wherever it ever would, and it
// would have won with the treasure in any of those cells.
func TestNeverRiskingOrShooting(t *testing.T) {
	task := newTask(t, dealt(), "lives=1")
	task.fixed = newBoard(task.rules.Grid)
	cautious, share := sim.Agent{Machine: rules(canExplore, int(mind.Explore))}, 0.0
	g := game{task: task}
	for _, p := range everyPitting() {
		for lair := grid.Cell(1); lair < 16; lair++ {
			p.onto(task.fixed)
			task.fixed.put(lair, monster)
			g.start(cautious, 0)
			for ; g.agent.CanExplore(); g.play() {
				g.choose()
			}
			for _, note := range g.agent.Notes[1:] {
				share += float64(min(note.Visits, 1)) * p.chance / 15 / 15
			}
		}
	}
	expectPercent(t, "never risking or shooting", share, 28.35)
}

// A belief is all that matters to a player with one life on the default board, as sets of cells.
type belief struct {
	visited, breezy uint16
	lairs           uint16 // where the wumpus may be
	arrow, dead     bool
}

// A perfectPlayer tries every way to play, and shares no reasoning with the agents.
type perfectPlayer struct {
	*grid.Grid
	beside [16]uint16
	values map[belief]float64
	fits   map[[2]uint16]pittings // by visited and breezy
}

type pittings struct {
	all    []pitting
	chance float64
}

// fitting returns those that fit a visit to a cell.
func (p *perfectPlayer) fitting(before, after belief, c grid.Cell) pittings {
	key := [2]uint16{after.visited, after.breezy}
	fit, known := p.fits[key]
	if !known {
		for _, one := range p.fits[[2]uint16{before.visited, before.breezy}].all {
			if one.pits>>c&1 == 0 && (one.pits&p.beside[c] != 0) == (after.breezy>>c&1 != 0) {
				fit.all, fit.chance = append(fit.all, one), fit.chance+one.chance
			}
		}
		p.fits[key] = fit
	}
	return fit
}

// enter returns the worth of stepping into a cell: the new cells that are reached
// alive from then on, times the chance of the belief. Each holds the treasure at 1 in 15.
func (p *perfectPlayer) enter(b belief, c grid.Cell) (worth float64) {
	splits := []uint16{b.lairs & p.beside[c], b.lairs &^ p.beside[c] &^ (1 << c)}
	if b.dead {
		splits = []uint16{b.lairs}
	}
	for breeze := range uint16(2) {
		for _, lairs := range splits {
			next := belief{b.visited | 1<<c, b.breezy | breeze<<c, lairs, b.arrow, b.dead}
			if chance := p.fitting(b, next, c).chance * float64(bits.OnesCount16(lairs)) / 15; chance > 0 {
				worth += chance/15 + p.value(next)
			}
		}
	}
	return worth
}

func (p *perfectPlayer) value(b belief) (best float64) {
	if value, known := p.values[b]; known || b.lairs == 0 {
		return value
	}
	defer func() { p.values[b] = best }()
	for c := range p.Cells() {
		if b.visited>>c&1 == 0 && p.beside[c]&b.visited&^b.breezy != 0 && (b.dead || b.lairs>>c&1 == 0) {
			return p.enter(b, c) // a safe step costs nothing
		}
	}
	for c := range p.Cells() {
		if b.visited>>c&1 == 0 && p.beside[c]&b.visited != 0 {
			best = max(best, p.enter(b, c))
		}
		for way := grid.Direction(0); way < grid.Directions && b.arrow && b.visited>>c&1 != 0; way++ {
			var line uint16
			for crossed := range p.Line(c, way) {
				line |= 1 << crossed
			}
			killed := p.value(belief{b.visited, b.breezy, 1, false, true}) * float64(bits.OnesCount16(b.lairs&line))
			best = max(best, killed+p.value(belief{b.visited, b.breezy, b.lairs &^ line, false, false}))
		}
	}
	return best
}

func TestPerfectPlay(t *testing.T) {
	p := perfectPlayer{Grid: grid.New(4, 4), values: map[belief]float64{}, fits: map[[2]uint16]pittings{{}: {everyPitting(), 1}}}
	for c := range p.Cells() {
		for _, next := range p.Beside(c) {
			p.beside[c] |= 1 << next
		}
	}
	const entry = 1.0 / 15 // which is reached for sure, and holds no treasure
	expectPercent(t, "perfect play", p.enter(belief{lairs: 0xfffe, arrow: true}, 0)-entry, 53.65)
}

func TestBayesWithOneLife(t *testing.T) {
	const boards = 100_000
	wins := map[string]int{}
	for _, name := range []string{bayes, heuristic} {
		each(newTask(t, dealt(), "lives=1"), sim.Agent{Builtin: name}, boards, func(_ uint64, g *game) {
			if g.ending == won {
				wins[name]++
			}
		})
	}
	// Clearly beating perfect play would mean that it peeks.
	if share := 100 * float64(wins[bayes]) / boards; share < 52.5 || share > 53.65+0.5 || wins[heuristic] >= wins[bayes] {
		t.Errorf("of %d boards they win %v", boards, wins)
	}
}

func TestWithUnlimitedLivesBothWinEverySolvableBoardAndStopOnTheRest(t *testing.T) {
	for settings, boards := range map[string]int{"": 10_000, "width=10 height=10": 1000, "width=8 height=8 wumpuses=12": 300, "moving=yes wumpuses=2": 2000} {
		for _, name := range []string{bayes, heuristic} {
			endings := map[ending]int{}
			each(newTask(t, dealt(), settings), sim.Agent{Builtin: name}, boards, func(layout uint64, g *game) {
				endings[g.ending]++
				if g.ending != map[bool]ending{true: won, false: hopeless}[g.solvable] {
					t.Fatalf("%s with %q, layout %d: ending %d, and solvable is %v", name, settings, layout, g.ending, g.solvable)
				}
			})
			if share := float64(endings[won]) / float64(boards); share < 0.65 || share > 0.8 {
				t.Errorf("%s with %q: %v", name, settings, endings)
			}
		}
	}
}
