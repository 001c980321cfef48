// Package ant is the artificial ant, the standard benchmark for evolved state
// machines: it must eat a trail of food on a torus, seeing only the cell ahead.
package ant

import (
	"errors"
	"fmt"

	"github.com/mooreland/mooreland/assets"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// Actions, as the Spec numbers them.
const (
	move = 1 + iota
	left
	right
)

const (
	maxSide   = 256
	startKind = "ant"
)

// World is the ant. Its map is a grid whose walls are food.
type World struct{}

// Spec implements [sim.World].
func (World) Spec() sim.Spec {
	return sim.Spec{
		Name:    "ant",
		Title:   "Ant",
		Summary: "Follow a broken trail of food, seeing only the cell ahead.",
		Actions: []sim.Term{
			{Name: "Move", Help: "Step forward, and eat any food there"},
			{Name: "Left", Help: "Turn left"},
			{Name: "Right", Help: "Turn right"},
			{Name: "Wait", Help: "Do nothing for a step"},
		},
		Conditions: []sim.Term{{Name: "Food", Help: "There is food in the cell ahead"}},
		Params: []sim.Param{
			{Name: "steps", Help: "Steps in which to eat all the food", Default: 400, Min: 1, Max: 100_000, Whole: true},
			sim.WeightParam("k1", "piece of food", 1),
			sim.WeightParam("k2", "transition in the machine", -0.02),
			sim.WeightParam("k3", "step", -0.0001),
		},
		Measures: []sim.Measure{
			{Term: sim.Term{Name: "food", Help: "Food eaten"}, Weight: "k1", Goal: true},
			{Term: sim.Term{Name: "steps", Help: "Steps until the episode ended"}, Weight: "k3"},
		},
		SizeWeight:  "k2",
		TickSeconds: 0.1,
		SingleMoves: true,
		Objects:     []sim.ObjectKind{{Term: sim.Term{Name: startKind, Help: "Where the ant starts, facing east; else at the top left"}, Single: true}},
		MapNote:     "For the ant, each wall cell is food.",
		Scenarios:   assets.Scenarios("ant"),
	}
}

type task struct {
	grid  *mapfmt.Grid
	ahead [][4]mapfmt.Cell // by cell and heading: east, north, west, south
	start mapfmt.Cell
	food  int
	steps int
}

// NewTask implements [sim.World].
func (World) NewTask(m *mapfmt.Map, params sim.Values) (sim.Task, error) {
	if width, height := m.Cells(); max(width, height) > maxSide {
		return nil, fmt.Errorf("the trail is %d×%d cells, over the ant's limit of %d×%d", width, height, maxSide, maxSide)
	}
	g := m.Grid()
	t := &task{grid: g, start: g.Cell(0, g.Height-1), steps: params.Int("steps")}
	for _, object := range m.Objects {
		if cell, inside := g.CellAt(object.At); inside && object.Kind == startKind {
			t.start = cell
		}
	}
	for c := range mapfmt.Cell(len(g.Penalty)) {
		x, y := g.XY(c)
		t.ahead = append(t.ahead, [4]mapfmt.Cell{
			g.Cell((x+1)%g.Width, y), g.Cell(x, (y+1)%g.Height), g.Cell((x+g.Width-1)%g.Width, y), g.Cell(x, (y+g.Height-1)%g.Height),
		})
		if g.Blocked(c) {
			t.food++
		}
	}
	if t.food == 0 {
		return nil, errors.New("the trail has no food; in a trail file it is #, and in any other map a wall")
	}
	return t, nil
}

// NewScene implements [sim.Task]. Every layout is the same.
func (t *task) NewScene(_ uint64, agents []sim.Agent) (sim.Scene, error) {
	s := &scene{ant: ant{task: t, runner: fsm.NewRunner(agents[0].Machine)}, trodden: make([]bool, len(t.ahead))}
	s.reset()
	s.runner.Start(&s.ant)
	s.before, s.trodden[s.at] = s.pose, true
	return s, nil
}
