package pong

import (
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
)

// A court is where things are. The agent's paddle is at x = 0.
type court struct{ x, y, paddle, rival int }

// A game is the rules. The rival returns every ball, at a random angle, unless
// a person takes its paddle.
type game struct {
	task   *task
	runner *fsm.Runner
	court
	dx, dy int
	luck
	push int

	returns, misses, ticks int

	person       bool
	held         sim.Controls
	personMisses int
}

func (g *game) start(m *fsm.Machine, layout uint64) {
	if g.task.fixedServes {
		layout = 0
	}
	*g = game{task: g.task, runner: g.runner, luck: luck{layout: layout}, court: court{paddle: g.task.height / 2, rival: g.task.height / 2}}
	g.serve()
	g.runner.Load(m)
	g.runner.Start(g)
}

func (g *game) serve() {
	g.y = g.draw(g.task.height)
	g.strike()
}

// strike sends the ball from the rival's end.
func (g *game) strike() {
	steepest := g.task.ballSpeed * 3 / 4
	g.x, g.dx, g.dy = g.task.length, -g.task.ballSpeed, g.draw(2*steepest)-steepest
}

func (g *game) meets(paddle int) bool { return max(g.y-paddle, paddle-g.y) <= g.task.reach }

func (g *game) tick() {
	t := g.task
	g.push = 0
	g.runner.Tick(g)
	g.paddle = g.task.onCourt(g.paddle + g.push*t.paddleSpeed)
	g.ticks++

	g.x += g.dx
	g.y, g.dy = t.bounced(g.y+g.dy, g.dy)
	g.moveRival()
	switch {
	case g.x <= 0 && g.meets(g.paddle):
		g.returns++
		g.x, g.dx = 0, t.ballSpeed
	case g.x <= 0:
		g.misses++
		g.serve()
	case g.x >= t.length && (!g.person || g.meets(g.rival)):
		g.strike()
	case g.x >= t.length:
		g.personMisses++
		g.serve()
	}
}

func (g *game) moveRival() {
	switch {
	case !g.person:
		g.rival = g.y
	case g.held == sim.Up:
		g.rival += g.task.paddleSpeed
	case g.held == sim.Down:
		g.rival -= g.task.paddleSpeed
	}
	g.rival = g.task.onCourt(g.rival)
}

// Over implements [sim.Scene]. A game against a person goes on.
func (g *game) Over() bool { return g.returns+g.misses >= g.task.balls && !g.person }

// Outcome implements [sim.Scene].
func (g *game) Outcome(out *sim.Outcome) {
	out.Set(g.misses == 0 && g.returns >= g.task.balls, g.runner, float64(g.returns), float64(g.misses), float64(g.runner.Changes()), float64(g.ticks))
}

var _ sim.Recorder = (*game)(nil)

// Record implements [sim.Recorder].
func (g *game) Record(tape *fsm.Tape) { g.runner.Record(tape) }

// Score implements [sim.Scorer].
func (g *game) Score(m *fsm.Machine, layout uint64, out *sim.Outcome) error {
	g.start(m, layout)
	for !g.Over() {
		g.tick()
	}
	g.Outcome(out)
	return nil
}

// Condition implements [fsm.Senses].
func (g *game) Condition(number int) bool { return g.task.senses(number, g.paddle, g.y) }

// Sensor implements [fsm.Senses]; the paddle has none.
func (g *game) Sensor(int) float64 { return 0 }

// Enter implements [fsm.Agent]. Changing state costs the paddle a tick.
func (g *game) Enter(int) {}

// Update implements [fsm.Agent].
func (g *game) Update(action int) { g.push = pushed(g.push, action) }

// Exit implements [fsm.Agent].
func (g *game) Exit(int) {}
