// Package pong is the world of a paddle that must return every ball. Its Moore
// matrix has few enough genomes to try them all.
package pong

import (
	"github.com/mooreland/mooreland/assets"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// Actions and conditions, as the Spec numbers them.
const (
	idle = 1 + iota
	moveUp
	moveDown
)

const (
	atTop = 1 + iota
	atBottom
	ballAbove
)

// unit is the steps of the rules' whole numbers in one world unit.
const unit = 100

// World is Pong. Of its map it uses only the bounds, as the court.
type World struct{}

// Spec implements [sim.World].
func (World) Spec() sim.Spec {
	return sim.Spec{
		Name:     "pong",
		Title:    "Pong",
		Summary:  "Return every ball, then take the other paddle yourself.",
		NoRoutes: true,
		Actions: []sim.Term{
			{Name: "Idle", Help: "Hold still"},
			{Name: "MoveUp", Help: "Move up"},
			{Name: "MoveDown", Help: "Move down"},
		},
		Conditions: []sim.Term{
			{Name: "AtTop", Help: "The paddle touches the top"},
			{Name: "AtBottom", Help: "The paddle touches the bottom"},
			{Name: "BallAbove", Help: "The ball is above the paddle's middle fifth"},
			{Name: "BallBelow", Help: "The ball is below the paddle's middle fifth"},
		},
		Params: []sim.Param{
			{Name: "balls", Help: "Balls to return in an episode", Default: 10, Min: 1, Max: 1000, Whole: true},
			{Name: "serves", Help: "Whether serves vary with the layout, or are the same in every episode", Choices: []string{"varied", "fixed"}},
			{Name: "paddle", Help: "A paddle's length, in units", Default: 6, Min: 0.5, Max: 1000},
			{Name: "paddle_speed", Help: "Units a tick", Default: 1, Min: 0.01, Max: 100},
			{Name: "ball_speed", Help: "Units a tick along the court; across it, up to three quarters of that", Default: 0.8, Min: 0.05, Max: 5},
			sim.WeightParam("k1", "ball returned", 100),
			sim.WeightParam("k2", "transition in the machine", -10),
		},
		Measures: []sim.Measure{
			{Term: sim.Term{Name: "returns", Help: "Balls returned"}, Weight: "k1", Goal: true},
			{Term: sim.Term{Name: "misses", Help: "Balls missed"}},
			{Term: sim.Term{Name: "state_changes", Help: "Transitions fired"}},
			{Term: sim.Term{Name: "ticks", Help: "Ticks until the episode ended"}},
		},
		SizeWeight:  "k2",
		TickSeconds: 0.04,
		Controls:    "Up and Down move your paddle",
		MapNote:     "Pong uses only the bounds, as its court.",
		Scenarios:   assets.Scenarios("pong"),
	}
}

type task struct {
	bounds                 mapfmt.Rect
	length, height         int // between the paddles, and between the sides
	reach                  int // half a paddle
	paddleSpeed, ballSpeed int
	balls                  int
	fixedServes            bool
}

// NewTask implements [sim.World].
func (World) NewTask(m *mapfmt.Map, params sim.Values) (sim.Task, error) {
	t, err := newTable(m, params)
	if err != nil {
		return nil, err
	}
	t.balls, t.fixedServes = params.Int("balls"), params.Text("serves") == "fixed"
	return t, nil
}

var _ sim.FastTask = (*task)(nil)

// NewScorer implements [sim.FastTask]. It saves allocating.
func (t *task) NewScorer(sim.Agent) (sim.Scorer, error) {
	return &game{task: t, runner: &fsm.Runner{}}, nil
}

// NewScene implements [sim.Task].
func (t *task) NewScene(layout uint64, agents []sim.Agent) (sim.Scene, error) {
	s := &scene{game: game{task: t, runner: &fsm.Runner{}}}
	s.start(agents[0].Machine, layout)
	s.before = s.court
	return s, nil
}
