package mind

import (
	"math"
	"slices"

	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/odds"
)

// An Errand is a thing to do that may take many moves. A machine's actions are
// these, in this order.
type Errand uint8

const (
	Idle    Errand = iota
	Explore        // the nearest unvisited cell that is safe
	Gamble         // the least perilous that is not
	Hunt           // shoot into a suspected cell
	Fetch          // take a treasure that it has seen
	Leave          // go to the exit
)

const (
	// arrowWorth is the least risk that bayes spends an arrow to be rid of.
	arrowWorth = 0.02
	// mostDodges bounds the sidesteps between discoveries, since a carcass stinks for ever.
	mostDodges = 12
	// alike is how near two perils are to count as equal.
	alike = 1e-9
)

// An Agent is knowledge, and the will to act on it.
type Agent struct {
	Knowledge
	Style

	plan   plan
	swerve swerve
	lot    uint64
	dodges int
	dodged int // Lessons, when it last did

	survey     survey
	candidates []grid.Cell
	shortlist  []bool
}

// A plan is an errand under way.
type plan struct {
	errand Errand
	goal   grid.Cell   // Nowhere if the errand cannot be done
	route  []grid.Cell // the last step first; for a hunt, that one is the shot
	news   int         // when it was made

	peril, nextBest float64
	options, ties   int
	begun           bool // a step of it has been made
}

// A swerve is how this turn departs from the plan, for a wumpus that moves.
type swerve uint8

const (
	straightOn swerve = iota
	firing
	dodging
	braving
)

// Begin starts a game. The seed is for drawing lots.
func (a *Agent) Begin(rules Rules, p Percept, style Style, seed uint64) {
	a.Knowledge.Begin(rules, p)
	a.Style, a.lot, a.dodges, a.dodged = style, seed, 0, 0
	a.DropPlan()
}

// Clone returns an agent that goes on independently.
func (a *Agent) Clone() Agent {
	c := *a
	c.Knowledge, c.plan.route = a.Knowledge.Clone(), slices.Clone(a.plan.route)
	c.survey, c.candidates, c.shortlist = survey{}, nil, nil
	return c
}

// DropPlan leaves the agent idle.
func (a *Agent) DropPlan() { a.start(Idle) }

func (a *Agent) start(errand Errand) {
	a.plan, a.swerve = plan{errand: errand, goal: grid.Nowhere, route: a.plan.route[:0], news: a.news}, straightOn
}

// Errand returns what it is about.
func (a *Agent) Errand() Errand { return a.plan.errand }

// Route returns the cells that it means to enter or shoot into, the last first.
func (a *Agent) Route() []grid.Cell { return a.plan.route }

// resume reports whether the plan still holds, and strikes off the step just made.
func (a *Agent) resume() bool {
	p := &a.plan
	if p.news != a.news || a.swerve == dodging {
		return false
	}
	if last := len(p.route) - 1; last >= 0 && p.route[last] == a.At {
		p.route, p.begun = p.route[:last], true
	}
	return p.goal == grid.Nowhere || len(p.route) > 0
}

// Choose is a built-in agent's turn.
func (a *Agent) Choose() Move {
	if a.plan.errand != Idle && a.resume() {
		return a.follow(true)
	}
	if a.Carrying && a.prepare(Leave) || a.playSafe() || a.dare() {
		return a.follow(true)
	}
	a.DropPlan()
	return Move{Act: GiveUp}
}

// Do is a turn of an errand that a machine chose. It passes if there is no way to.
func (a *Agent) Do(errand Errand) Move {
	if errand != a.plan.errand || !a.resume() {
		a.prepare(errand)
	}
	if a.plan.goal == grid.Nowhere {
		return Move{}
	}
	return a.follow(false)
}

// prepare plans an errand, and reports whether it can be done.
func (a *Agent) prepare(errand Errand) bool {
	a.start(errand)
	switch {
	case errand == Explore && a.CanExplore():
		a.head(a.inviting)
	case errand == Gamble:
		a.weighFrontier(func(c grid.Cell) (float64, bool) {
			walking, _ := a.peril(c)
			return walking, !a.inviting(c)
		})
	case errand == Hunt && a.CanHunt():
		a.hunt()
	case errand == Fetch && !a.Carrying && a.Treasure != grid.Nowhere:
		a.headFor(a.Treasure)
	case errand == Leave && a.Exit != grid.Nowhere && a.Exit != a.At:
		a.headFor(a.Exit)
	}
	return a.plan.goal != grid.Nowhere
}

// CanExplore reports whether an unvisited cell is safe, but for wumpuses that move.
func (k *Knowledge) CanExplore() bool { return slices.ContainsFunc(k.Frontier, k.inviting) }

// CanHunt reports an arrow, and a cell within reach that may hold a live wumpus.
func (k *Knowledge) CanHunt() bool {
	return k.Quiver > 0 && slices.ContainsFunc(k.huntingGround(), k.quarry)
}

func (k *Knowledge) huntingGround() []grid.Cell {
	if k.Rules.Roaming {
		return k.Rules.Grid.Beside(k.At)
	}
	return k.Frontier
}

func (k *Knowledge) quarry(c grid.Cell) bool {
	return k.wumpuses.verdict(c) != odds.Absent && (k.Rules.Roaming || k.pits.Facts[c] != odds.Present)
}

// LeastRisk returns that of the unvisited cells within reach, or 1 if there is none.
func (k *Knowledge) LeastRisk() float64 {
	least := 1.0
	for _, c := range k.Frontier {
		least = min(least, k.Risk(c))
	}
	return least
}

// hunt aims at the likeliest wumpus.
func (a *Agent) hunt() {
	likeliest := -1.0
	for _, c := range a.huntingGround() {
		if _, live := a.Chances(c); a.quarry(c) && live > likeliest+alike {
			a.plan.goal, likeliest = c, live
		}
	}
	if a.Rules.Roaming {
		a.plan.route = append(a.plan.route, a.plan.goal)
	} else {
		a.aim()
	}
}

// dare plans for when nothing is safe: a step into peril, or a shot that lessens it.
func (a *Agent) dare() bool {
	if a.byValue() {
		return a.dareByValue()
	}
	worthAnArrow := func(c grid.Cell) bool {
		walking, afterShot := a.peril(c)
		return a.Quiver > 0 && (walking > afterShot+arrowWorth || a.lair(c) == odds.Present)
	}
	a.start(Gamble)
	a.weighFrontier(func(c grid.Cell) (float64, bool) {
		walking, afterShot := a.peril(c)
		switch {
		case worthAnArrow(c):
			return afterShot + arrowWorth, true
		case a.lair(c) == odds.Present: // dying is the one way to get arrows back
			return math.MaxFloat32, a.mayRestock()
		}
		return walking, true
	})
	if a.plan.goal != grid.Nowhere && worthAnArrow(a.plan.goal) {
		a.plan.errand = Hunt
		a.aim()
	}
	return a.plan.goal != grid.Nowhere
}

// weighFrontier heads for the cell of least peril that is allowed and no proved pit.
func (a *Agent) weighFrontier(weigh func(grid.Cell) (peril float64, allowed bool)) {
	p, best := &a.plan, a.candidates[:0]
	p.peril, p.nextBest = math.Inf(1), math.Inf(1)
	for _, c := range a.Frontier {
		if a.pits.Facts[c] == odds.Present {
			continue
		}
		peril, allowed := weigh(c)
		if !allowed {
			continue
		}
		p.options++
		switch {
		case peril < p.peril-alike:
			best, p.peril, p.nextBest = append(best[:0], c), peril, p.peril
		case peril <= p.peril+alike:
			best = append(best, c)
		default:
			p.nextBest = min(p.nextBest, peril)
		}
	}
	a.candidates = best
	if len(best) == 0 {
		return
	}
	if a.Classic {
		a.headFor(a.draw(best))
	} else {
		most := 0
		a.shortlist = grid.Filled(a.Rules.Grid, a.shortlist, false)
		for _, c := range best {
			a.shortlist[c], most = true, max(most, a.prospect(c))
		}
		a.head(func(c grid.Cell) bool { return a.shortlist[c] && a.prospect(c) == most })
	}
	p.ties = len(best)
}

// draw picks by lot for the classic agent, and the first for any other.
func (a *Agent) draw(cells []grid.Cell) grid.Cell {
	if !a.Classic || len(cells) == 1 {
		return cells[0]
	}
	a.lot = kit.DeriveSeed(a.lot)
	return cells[a.lot%uint64(len(cells))]
}

// head plans the route to the nearest wanted cell. Visited cells are connected,
// so there is one to any of them and to all of the frontier.
func (a *Agent) head(wanted func(grid.Cell) bool) {
	nearest := a.survey.find(&a.Knowledge, a.toll, wanted)
	a.plan.goal, a.plan.ties = a.draw(nearest), len(nearest)
	a.plan.route = a.survey.trace(a.plan.route[:0], a.plan.goal)
}

func (a *Agent) headFor(goal grid.Cell) { a.head(func(c grid.Cell) bool { return c == goal }) }

// aim makes the route end in the shot into the goal that is likeliest to hit.
func (a *Agent) aim() {
	if a.Classic {
		return
	}
	g, goal, likeliest := a.Rules.Grid, a.plan.goal, 0.0
	stands := func(c grid.Cell) bool {
		return slices.Contains(g.Beside(goal), c) && a.Notes[c].Visits > 0 && a.hitChance(c, g.Towards(c, goal)) > likeliest-alike
	}
	for _, c := range g.Beside(goal) {
		if stands(c) {
			likeliest = a.hitChance(c, g.Towards(c, goal))
		}
	}
	stand := a.survey.find(&a.Knowledge, a.toll, stands)[0]
	a.plan.route = a.survey.trace(append(a.plan.route[:0], goal), stand)
}

// follow returns the plan's next move.
func (a *Agent) follow(mayFire bool) Move {
	route := a.plan.route
	a.swerve = straightOn
	if len(route) == 0 {
		return Move{Act: Take}
	}
	next := route[len(route)-1]
	move := Move{Step, a.Rules.Grid.Towards(a.At, next)}
	switch {
	case a.plan.errand == Hunt && len(route) == 1:
		move.Act = Shoot
	case a.Rules.Roaming && a.wumpuses.verdict(next) != odds.Absent:
		return a.evade(move, next, mayFire && a.Quiver > 0)
	}
	return move
}

// evade deals with a wumpus that may have moved into the next cell.
func (a *Agent) evade(step Move, next grid.Cell, armed bool) Move {
	const worthAShot = 0.3
	live := 1.0
	if !a.Classic {
		_, live = a.Chances(next)
	}
	if a.dodged != a.Lessons {
		a.dodged, a.dodges = a.Lessons, 0
	}
	if armed && live > worthAShot {
		a.swerve = firing
		return Move{Shoot, step.Way}
	}
	for _, c := range a.Rules.Grid.Beside(a.At) {
		if a.Safe(c) && live > arrowWorth && a.dodges < mostDodges {
			a.swerve, a.dodges = dodging, a.dodges+1
			return Move{Step, a.Rules.Grid.Towards(a.At, c)}
		}
	}
	a.swerve = braving
	return step
}
