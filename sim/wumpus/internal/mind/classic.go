package mind

import (
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/odds"
)

// Points are what the classic agent counts. Only Treasure may be negative.
type Points struct{ Step, Visit, Breeze, Stench, Treasure int }

// A Style is how an agent weighs cells. The zero value goes by chances.
type Style struct {
	Classic bool // it goes by points, and draws lots
	Points  Points
	// DangerOnly is the classic agent of saved runs of format version 1, which took risks by h alone.
	DangerOnly bool
}

// A Value is the classic agent's view of a cell: G is the known cost of the way there, and H its danger.
type Value struct{ G, H int }

// F is what it takes the least of.
func (v Value) F() int { return v.G + v.H }

// Danger returns h. Each warning beside the cell counts, unless that hazard is ruled out.
func (a *Agent) Danger(c grid.Cell) int {
	pit, wumpus := a.warnings(c)
	danger := pit + wumpus + a.Points.Visit*int(a.Notes[c].Visits)
	if a.Notes[c].Glitter && !a.Carrying {
		danger += a.Points.Treasure
	}
	return danger
}

func (a *Agent) warnings(c grid.Cell) (pit, wumpus int) {
	for _, beside := range a.Rules.Grid.Beside(c) {
		if a.Notes[beside].Breeze && a.pits.Facts[c] != odds.Absent {
			pit += a.Points.Breeze
		}
		if a.Reeks(beside) && a.lair(c) != odds.Absent {
			wumpus += a.Points.Stench
		}
	}
	return pit, wumpus
}

// value takes what a route to the cell pays. The cell's own visits belong to h.
func (a *Agent) value(c grid.Cell, tolls int) Value {
	if c != a.At {
		tolls -= a.Points.Visit * int(a.Notes[c].Visits)
	}
	return Value{tolls, a.Danger(c)}
}

func nowhere(grid.Cell) bool { return false }

// Values returns a function that gives the value of any cell which is visited or on the frontier. It changes nothing.
func (a *Agent) Values() func(grid.Cell) Value {
	var all survey
	all.find(&a.Knowledge, a.toll, nowhere)
	return func(c grid.Cell) Value { return a.value(c, all.cost[c]) }
}

// goalValue is that of the plan's goal, from where it stands now.
func (a *Agent) goalValue() Value {
	tolls := 0
	for _, c := range a.plan.route {
		tolls += a.toll(c)
	}
	return a.value(a.plan.goal, tolls)
}

// byValue reports an agent that chooses by F.
func (a *Agent) byValue() bool { return a.Classic && !a.DangerOnly }

// playSafe plans for the treasure or for an unvisited safe cell, whichever has the less F.
func (a *Agent) playSafe() bool {
	if !a.prepare(Fetch) {
		return a.prepare(Explore)
	}
	if !a.byValue() || !a.CanExplore() {
		return true
	}
	// An unvisited safe cell has no danger, so its F is what the route pays.
	treasure, nearest := a.goalValue().F(), a.survey.find(&a.Knowledge, a.toll, a.inviting)
	return treasure <= a.survey.cost[nearest[0]] || a.prepare(Explore)
}

// dareByValue plans for when nothing is safe. First comes a cell that a shot would make safe,
// then any that is not sure to kill, and last a death that brings the arrows back.
func (a *Agent) dareByValue() bool {
	mayShoot := func(c grid.Cell) bool { return a.Quiver > 0 && a.lair(c) != odds.Absent }
	a.survey.find(&a.Knowledge, a.toll, nowhere)
	for _, allowed := range [...]func(grid.Cell) bool{
		func(c grid.Cell) bool { return mayShoot(c) && a.pits.Facts[c] == odds.Absent },
		func(c grid.Cell) bool { return mayShoot(c) || a.lair(c) != odds.Present },
		func(grid.Cell) bool { return a.mayRestock() },
	} {
		a.start(Gamble)
		a.weighFrontier(func(c grid.Cell) (float64, bool) { return float64(a.value(c, a.survey.cost[c]).F()), allowed(c) })
		if a.plan.goal == grid.Nowhere {
			continue
		}
		if mayShoot(a.plan.goal) {
			a.plan.errand = Hunt
		}
		return true
	}
	return false
}
