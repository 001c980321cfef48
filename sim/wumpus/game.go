package wumpus

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/mind"
)

// Streams under a layout.
const (
	dealStream = iota
	wanderStream
	lotStream
)

// An ending is how a game came out.
type ending uint8

const (
	goingOn ending = iota
	won
	lost     // no life is left
	hopeless // the agent has proved it so
	stalled  // it was getting nowhere
)

// A game is the rules. Each turn the adventurer moves, the wumpuses do, and the
// adventurer senses, deduces and chooses its next move.
type game struct {
	task   *task
	layout uint64
	board  board
	at     grid.Cell
	loot   grid.Cell // where the treasure in hand came from, or Nowhere
	arrows int
	ending ending

	agent  mind.Agent
	runner *fsm.Runner // nil for a built-in agent
	next   mind.Move

	moves, deaths, kills int
	fewest               int // moves that would have won, or 0
	solvable, taken      bool
	lessons, learntAt    int // the agent's, and the move of the latest
	passes               int // in a row
	wait                 int // the ticks that the machine's timers may take

	flood  flood
	seer   *seer
	random *kit.Stream
}

func (g *game) start(driver sim.Agent, layout uint64) {
	if g.task.fixed != nil {
		g.board.copy(g.task.fixed)
	} else {
		if g.random == nil {
			g.random = kit.NewStream(0)
		}
		g.random.Reset(layout, dealStream)
		g.board.deal(g.task.rules.Grid, g.task.recipe, g.random.Rand)
	}
	*g = game{
		task: g.task, layout: layout, board: g.board, at: g.board.entry, loot: grid.Nowhere, arrows: g.task.rules.Arrows,
		agent: g.agent, runner: g.runner, flood: g.flood, seer: g.seer, random: g.random,
	}
	g.solvable = g.flood.solves(&g.board, pit)
	g.fewest = g.task.fewest
	if g.task.fixed == nil && g.solvable && !g.task.firstRules {
		g.fewest = g.fewestFromHere()
	}
	g.agent.Begin(g.task.rules, g.sense(), g.task.styleOf(driver), kit.DeriveSeed(layout, lotStream))
	if driver.Machine == nil {
		g.runner = nil
		return
	}
	g.wait = driver.Machine.Wait()
	if g.runner == nil {
		g.runner = fsm.NewRunner(driver.Machine)
	} else {
		g.runner.Load(driver.Machine)
	}
}

func (g *game) fewestFromHere() int {
	if g.seer == nil {
		g.seer = new(seer)
	}
	return g.seer.fewest(g)
}

func (g *game) clone() game {
	c := *g
	c.board, c.agent, c.flood, c.seer, c.random = board{}, g.agent.Clone(), flood{}, nil, nil
	c.board.copy(&g.board)
	if g.runner != nil {
		c.runner = g.runner.Clone()
	}
	return c
}

func (g *game) sense() mind.Percept {
	b := &g.board
	return mind.Percept{Breeze: b.near(g.at, pit), Stench: b.near(g.at, monster|carcass), Glitter: b.has(g.at, treasure), Exit: g.at == b.exit}
}

// patience is the most moves that may pass with nothing learnt. A built-in agent
// needs up to four walks across the board, and more to get round wumpuses that move.
func (g *game) patience() int {
	walks := 5
	if g.task.rules.Roaming {
		walks = 50
	}
	return walks*int(g.board.Cells()) + g.wait
}

// choose asks the agent or its machine for the next move.
func (g *game) choose() {
	g.next = mind.Move{}
	switch {
	case g.Over():
		return
	case g.runner == nil:
		g.next = g.agent.Choose()
	default:
		g.runner.Tick(senses{&g.agent.Knowledge})
		errand := mind.Idle
		if actions := g.runner.Actions(); len(actions) > 0 {
			errand = mind.Errand(actions[0])
		}
		g.next = g.agent.Do(errand)
	}
	if g.agent.Lessons != g.lessons {
		g.lessons, g.learntAt = g.agent.Lessons, g.moves
	}
	g.passes++
	if g.next.Act != mind.Pass {
		g.passes = 0
	}
	// Passing changes nothing, so a machine that has been round all its states and timers never will move.
	if g.next.Act == mind.GiveUp {
		g.ending = hopeless
	} else if g.moves-g.learntAt > g.patience() || g.runner != nil && g.passes > len(g.runner.Machine().States)+1+g.wait {
		g.ending = stalled
	}
}

// allows reports whether a move can be made.
func (g *game) allows(move mind.Move) bool {
	switch move.Act {
	case mind.Step:
		return g.board.Step(g.at, move.Way) != grid.Nowhere
	case mind.Shoot:
		return g.arrows > 0 && g.board.Step(g.at, move.Way) != grid.Nowhere
	case mind.Take:
		return g.loot == grid.Nowhere && g.board.has(g.at, treasure)
	}
	return false
}

// play makes the next move. If there is none to make, no turn passes.
func (g *game) play() {
	if !g.allows(g.next) {
		return
	}
	killer, scream := mind.Nothing, false
	g.moves++
	switch g.next.Act {
	case mind.Step:
		killer = g.step(g.next.Way)
	case mind.Shoot:
		scream = g.shoot(g.next.Way)
	case mind.Take:
		g.loot, g.taken = g.at, true
		g.board.cells[g.at] &^= treasure
	}
	if g.loot != grid.Nowhere && g.at == g.board.exit {
		g.ending = won
	}
	if g.task.rules.Roaming {
		g.wander()
	}
	percept := g.sense()
	percept.KilledBy, percept.Scream = killer, scream
	g.agent.Learn(g.next, percept)
}

func (g *game) step(way grid.Direction) (killer mind.Killer) {
	g.at = g.board.Step(g.at, way)
	switch {
	case g.board.has(g.at, pit):
		killer = mind.Pit
	case g.board.has(g.at, monster):
		killer = mind.Wumpus
	default:
		return mind.Nothing
	}
	if g.loot != grid.Nowhere {
		g.board.put(g.loot, treasure)
	}
	g.at, g.loot = g.board.entry, grid.Nowhere
	if g.task.rules.Restock {
		g.arrows = g.task.rules.Arrows
	}
	g.deaths++
	if g.deaths == g.task.rules.Lives {
		g.ending = lost
	}
	return killer
}

// flight returns where an arrow would stop.
func (g *game) flight(way grid.Direction) (end grid.Cell) {
	for end = range g.board.Line(g.at, way) {
		if g.board.has(end, monster) {
			break
		}
	}
	return end
}

func (g *game) shoot(way grid.Direction) (scream bool) {
	b, end := &g.board, g.flight(way)
	g.arrows--
	if !b.has(end, monster) {
		return false
	}
	b.cells[end] = b.cells[end]&^monster | carcass
	b.wumpuses = slices.DeleteFunc(b.wumpuses, func(c grid.Cell) bool { return c == end })
	g.kills++
	return true
}

// wander gives each wumpus one of five choices: a direction, or to stay. It keeps
// off the adventurer, the entry and other live ones.
func (g *game) wander() {
	b := &g.board
	for i, from := range b.wumpuses {
		way := grid.Direction(kit.DeriveSeed(g.layout, wanderStream, uint64(g.moves), uint64(i)) % 5)
		if way == grid.Directions {
			continue
		}
		if to := b.Step(from, way); to != grid.Nowhere && to != g.at && to != b.entry && !b.has(to, monster) {
			b.cells[from] &^= monster
			b.cells[to] |= monster
			b.wumpuses[i] = to
		}
	}
}

// Over implements [sim.Scene].
func (g *game) Over() bool { return g.ending != goingOn }

// Outcome implements [sim.Scene].
func (g *game) Outcome(out *sim.Outcome) {
	one := func(yes bool) float64 {
		if yes {
			return 1
		}
		return 0
	}
	out.Set(g.ending == won, g.runner, one(g.ending == won), one(g.taken), float64(g.deaths), float64(g.moves))
	if !g.task.firstRules {
		out.Measures = append(out.Measures, float64(g.fewest), one(g.ending == won)*float64(max(0, g.moves-g.fewest)))
	}
	out.Measures = append(out.Measures, float64(g.kills), one(g.solvable), one(g.ending == hopeless))
}

// senses are a machine's view of what the agent knows. The game takes the first
// of its current actions once a tick, so entering and leaving them does nothing.
type senses struct{ known *mind.Knowledge }

func (senses) Enter(int)  {}
func (senses) Update(int) {}
func (senses) Exit(int)   {}

// Condition implements [fsm.Senses].
func (s senses) Condition(number int) bool {
	switch k := s.known; number {
	case feelsBreeze:
		return k.Percept.Breeze
	case smellsStench:
		return k.Percept.Stench
	case seesTreasure:
		return k.Percept.Glitter
	case carrying:
		return k.Carrying
	case canExplore:
		return k.CanExplore()
	case canShoot:
		return k.CanHunt()
	default:
		return number == knowsExit && k.Exit != grid.Nowhere
	}
}

// Sensor implements [fsm.Senses].
func (s senses) Sensor(number int) float64 {
	if number == leastRisk {
		return 100 * s.known.LeastRisk()
	}
	return float64(s.known.Quiver)
}
