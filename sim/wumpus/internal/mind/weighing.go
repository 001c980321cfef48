package mind

import (
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/odds"
)

// toll is what a route pays for a cell.
func (a *Agent) toll(c grid.Cell) int {
	if !a.Classic {
		return 1
	}
	return a.Points.Step + a.Points.Visit*int(a.Notes[c].Visits)
}

// lair is the verdict on a wumpus that plans go by. One that moves is dealt with
// when it is met.
func (k *Knowledge) lair(c grid.Cell) odds.Fact {
	if k.Rules.Roaming {
		return odds.Absent
	}
	return k.wumpuses.verdict(c)
}

// inviting reports an unvisited cell that plans may count on.
func (k *Knowledge) inviting(c grid.Cell) bool {
	return k.Notes[c].Visits == 0 && k.pits.Facts[c] == odds.Absent && k.lair(c) == odds.Absent
}

// peril returns how bad a cell is to walk into, and how bad after shooting into it:
// in points for the classic agent, and as a chance for any other.
func (a *Agent) peril(c grid.Cell) (walking, afterShot float64) {
	if a.Classic {
		pit, wumpus := a.warnings(c)
		return float64(pit + wumpus), float64(pit)
	}
	pit, _ := a.Chances(c)
	if a.Rules.Roaming {
		return pit, pit
	}
	return a.Risk(c), pit
}

// prospect counts the cells that entering one would open a way to.
func (k *Knowledge) prospect(c grid.Cell) (cells int) {
	for _, next := range k.Rules.Grid.Beside(c) {
		if k.Notes[next].Visits == 0 && k.pits.Facts[next] != odds.Present {
			cells++
		}
	}
	return cells
}

// hitChance sums the chances of live wumpuses along a shot.
func (k *Knowledge) hitChance(from grid.Cell, way grid.Direction) (sum float64) {
	k.reckon()
	for c := range k.Rules.Grid.Line(from, way) {
		sum += k.live[c]
	}
	return sum
}
