package wumpus

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/mind"
)

// drawn returns a board from its rows, top first: Pit, Wumpus, Treasure, Entry, eXit.
func drawn(rows ...string) *mapfmt.Map {
	m := mapfmt.New(float64(len(strings.Fields(rows[0]))), float64(len(rows)))
	kinds := map[rune]string{'P': pitKind, 'W': wumpusKind, 'T': treasureKind, 'E': entryKind, 'X': exitKind}
	for i, row := range rows {
		for x, cell := range strings.Fields(row) {
			for _, letter := range strings.Trim(cell, ".") {
				m.Objects = append(m.Objects, objectAt(m, kinds[letter], x, len(rows)-1-i))
			}
		}
	}
	return m
}

func dealt() *mapfmt.Map { return mapfmt.New(defaultSide, defaultSide) }

// values reads settings such as "lives=1 arrows=0".
func values(t testing.TB, settings string) sim.Values {
	t.Helper()
	params := sim.Defaults(World{}.Spec().Params)
	for setting := range strings.FieldsSeq(settings) {
		key, value, _ := strings.Cut(setting, "=")
		var err error
		params, err = params.With(key, value)
		if err != nil {
			t.Fatal(err)
		}
	}
	return params
}

func newTask(t testing.TB, m *mapfmt.Map, settings string) *task {
	t.Helper()
	made, err := World{}.NewTask(m, values(t, settings))
	if err != nil {
		t.Fatal(err)
	}
	return made.(*task)
}

func (t *task) stage(layout uint64, agent sim.Agent) *scene {
	s, _ := t.NewScene(layout, []sim.Agent{agent}) // it cannot fail
	return s.(*scene)
}

func (s *scene) finish() *scene {
	for !s.Over() {
		s.Tick()
	}
	return s
}

func (s *scene) story() string { return fmt.Sprint(s.reasoning().Rows) }

// press plays as a person: nsew step, NSEW shoot, and t takes.
func (s *scene) press(keys string) *scene {
	controls := map[rune]sim.Controls{'n': sim.Up, 's': sim.Down, 'e': sim.Right, 'w': sim.Left, 't': sim.Enter}
	for _, key := range keys {
		s.Steer(controls[key|' '])
		if key < 'a' {
			s.Steer(controls[key|' '] | sim.Shift)
		}
		s.Tick()
	}
	return s
}

func person(t testing.TB, m *mapfmt.Map, settings, keys string) *scene {
	t.Helper()
	return newTask(t, m, settings).stage(0, sim.Agent{Builtin: bayes}).press(keys)
}

// each plays many layouts with the fast scorer.
func each(task *task, agent sim.Agent, layouts int, visit func(layout uint64, g *game)) {
	s := &scorer{game: game{task: task}, driver: agent}
	var out sim.Outcome
	for layout := range uint64(layouts) {
		_ = s.Score(agent.Machine, layout, &out) // it cannot fail
		visit(layout, &s.game)
	}
}

// rules returns a one-state machine from pairs of a condition and an errand.
func rules(pairs ...int) *fsm.Machine {
	var state fsm.State
	for i := 0; i < len(pairs); i += 2 {
		state.Transitions = append(state.Transitions, fsm.Transition{Guard: fsm.Guard{{Input: pairs[i]}}, Actions: []int{pairs[i+1]}})
	}
	return &fsm.Machine{Kind: fsm.Mealy, States: []fsm.State{state}}
}

// blunder makes a random move, which shoots and dies far more often than an agent would.
func (g *game) blunder(r *rand.Rand) {
	g.next = mind.Move{}
	for !g.allows(g.next) {
		g.next = mind.Move{Act: mind.Step, Way: grid.Direction(r.IntN(4))}
		if r.IntN(5) == 0 {
			g.next.Act = mind.Shoot
		}
	}
	g.play()
}

// anyTask varies every rule. Half of its boards are fixed, with the agent misled about them.
func anyTask(t testing.TB, seed uint64) (*task, string) {
	r := rng.New(seed)
	width, height := 1+r.IntN(7), 2+r.IntN(6)
	room := width*height - 1
	settings := fmt.Sprintf("width=%d height=%d pits=%g wumpuses=%d treasures=%d arrows=%d moving=%s", width, height,
		[]float64{0, 0.1, 0.2, 0.4}[r.IntN(4)], r.IntN(min(room, 6)+1), 1+r.IntN(min(room, 2)), r.IntN(4), []string{"no", "no", "yes"}[r.IntN(3)])
	task := newTask(t, dealt(), settings)
	if r.IntN(2) == 0 {
		return task, settings
	}
	b, m := &task.stage(seed, sim.Agent{}).board, mapfmt.New(float64(width), float64(height))
	b.exit = grid.Cell(r.IntN(room + 1))
	if c := grid.Cell(r.IntN(room + 1)); !b.has(c, pit|monster) {
		b.entry = c
	}
	settings += fmt.Sprintf(" wumpuses=%d pits=%d", r.IntN(3), r.IntN(2))
	return newTask(t, withObjects(m, b.objects(m)), settings), settings + " (fixed)"
}
