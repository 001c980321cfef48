package ant

import (
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

type pose struct {
	at      mapfmt.Cell
	heading uint8
}

// An ant is the rules.
type ant struct {
	task   *task
	runner *fsm.Runner
	pose
	cells        []uint8 // the grid's penalties, less the food eaten
	eaten, steps int
	mayAct       bool
}

func (a *ant) reset() {
	g := a.task.grid
	*a = ant{task: a.task, runner: a.runner, pose: pose{at: a.task.start}, cells: append(a.cells[:0], g.Penalty...)}
}

func (a *ant) step() {
	a.mayAct = true
	a.runner.Tick(a)
	a.steps++
}

// Over implements [sim.Scene].
func (a *ant) Over() bool { return a.eaten == a.task.food || a.steps >= a.task.steps }

// Outcome implements [sim.Scene].
func (a *ant) Outcome(out *sim.Outcome) {
	out.Set(a.eaten == a.task.food, a.runner, float64(a.eaten), float64(a.steps))
}

func (a *ant) next() mapfmt.Cell { return a.task.ahead[a.at][a.heading&3] }

// Condition implements [fsm.Senses].
func (a *ant) Condition(int) bool { return a.cells[a.next()] == mapfmt.Wall }

// Sensor implements [fsm.Senses]; the ant has none.
func (a *ant) Sensor(int) float64 { return 0 }

// Enter implements [fsm.Agent]. Only a tick's first action is taken, and none
// before the first tick.
func (a *ant) Enter(action int) {
	if a.mayAct {
		a.mayAct = false
		a.act(action)
	}
}

func (a *ant) act(action int) {
	switch action {
	case move:
		a.at = a.next()
		if a.cells[a.at] == mapfmt.Wall {
			a.cells[a.at] = 0
			a.eaten++
		}
	case left:
		a.heading = (a.heading + 1) & 3
	case right:
		a.heading = (a.heading + 3) & 3
	}
}

// Update implements [fsm.Agent]: an action goes on by being taken again.
func (a *ant) Update(action int) { a.Enter(action) }

// Exit implements [fsm.Agent].
func (a *ant) Exit(int) {}
