// Package wumpus is the Wumpus world: an adventurer must find a treasure and the
// exit among pits and wumpuses, knowing only what it has sensed.
//
// This package holds the true board and the rules. Knowledge and choice are in a
// package below it, which is handed percepts and cannot import this one.
package wumpus

import (
	"slices"

	"github.com/mooreland/mooreland/assets"
	"github.com/mooreland/mooreland/sim"
)

// Conditions and sensors, as the Spec numbers them. Its actions are mind's errands.
const (
	feelsBreeze = 1 + iota
	smellsStench
	seesTreasure
	carrying
	canExplore
	canShoot
	knowsExit
)

const leastRisk = 1

// The built-in agents.
const (
	bayes     = "bayes"
	heuristic = "heuristic"
)

const (
	maxSide      = 100
	maxWumpuses  = 100
	defaultSide  = 4
	defaultPits  = 0.2
	maxTreasures = 100
)

// World is the Wumpus world. A map with objects is a fixed board; on one without,
// each layout deals a random board.
type World struct{ firstRules bool }

// Spec implements [sim.World].
func (w World) Spec() sim.Spec {
	spec := sim.Spec{
		Name:    "wumpus",
		Title:   "Wumpus",
		Summary: "Find the treasure in a dark cave, and read the reason for each move.",
		Actions: []sim.Term{
			{Name: "Explore", Help: "Step towards the nearest unvisited cell that is proved safe"},
			{Name: "Risk", Help: "Step towards the least risky cell that is not proved safe"},
			{Name: "Shoot", Help: "Step towards the likeliest wumpus, and from beside it shoot"},
			{Name: "Take", Help: "Take a treasure, or step towards one that it has seen"},
			{Name: "GoToExit", Help: "Step towards the exit, if it has been found"},
		},
		Conditions: []sim.Term{
			{Name: "Breeze", Help: "A pit is beside this cell"},
			{Name: "Stench", Help: "A wumpus, alive or dead, is beside this cell"},
			{Name: "Treasure", Help: "A treasure is in this cell"},
			{Name: "Carrying", Help: "It has taken a treasure"},
			{Name: "SafeCell", Help: "An unvisited cell within reach is proved safe"},
			{Name: "Target", Help: "It has an arrow, and a cell within reach may hold a live wumpus"},
			{Name: "ExitKnown", Help: "It has stood on the exit"},
		},
		Sensors: []sim.Sensor{
			{Term: sim.Term{Name: "LeastRisk", Help: "The chance of death, in percent, in the best unvisited cell within reach"}, Min: 10, Max: 90, Step: 10},
			{Term: sim.Term{Name: "Arrows", Help: "Arrows left"}, Min: 1, Max: 3, Step: 1},
		},
		Params: slices.Concat([]sim.Param{
			{Name: "lives", Help: "The game is lost at this many deaths; 0 for no limit", Max: 100_000, Whole: true},
			{Name: "arrows", Help: "Arrows at the start", Default: 1, Max: 100, Whole: true},
			{Name: "restock", Help: "Whether a death brings the arrows back, which can make it worth dying", Default: 1, Choices: []string{"no", "yes"}},
			{Name: "width", Help: "Of a random board, in cells", Default: defaultSide, Min: 1, Max: maxSide, Whole: true},
			{Name: "height", Help: "Of a random board, in cells", Default: defaultSide, Min: 1, Max: maxSide, Whole: true},
			{Name: "pits", Help: "The chance of a pit in each cell of a random board; on a fixed one, what agents assume", Default: defaultPits, Max: 1},
			{Name: "wumpuses", Help: "How many a random board has; on a fixed one, about how many agents expect", Default: 1, Max: maxWumpuses, Whole: true},
			{Name: "treasures", Help: "How many a random board has; one is enough to win", Default: 1, Min: 1, Max: maxTreasures, Whole: true},
			{Name: "moving", Help: "Whether wumpuses move, so that old stench proves nothing", Choices: []string{"no", "yes"}},
		}, pointParams(), []sim.Param{
			sim.WeightParam("k1", "win", 1000),
			sim.WeightParam("k2", "transition in the machine", -2),
			sim.WeightParam("k3", "game in which a treasure was taken", 200),
			sim.WeightParam("k4", "death", -100),
			sim.WeightParam("k5", "move", -1),
		}),
		Measures: []sim.Measure{
			{Term: sim.Term{Name: "wins", Help: "1 if it reached the exit with a treasure"}, Weight: "k1", Goal: true},
			{Term: sim.Term{Name: "taken", Help: "1 if it ever took a treasure"}, Weight: "k3", Goal: true},
			{Term: sim.Term{Name: "deaths", Help: "Deaths"}, Weight: "k4"},
			{Term: sim.Term{Name: "moves", Help: "Steps, shots and takes"}, Weight: "k5"},
			{Term: sim.Term{Name: "fewest_moves", Help: "The fewest that win, for one who sees the board; 0 if none do"}},
			{Term: sim.Term{Name: "extra_moves", Help: "In a game that is won, the moves beyond the fewest"}},
			{Term: sim.Term{Name: "kills", Help: "Wumpuses shot"}},
			{Term: sim.Term{Name: "solvable", Help: "1 if a pit-free way leads to a treasure and the exit"}},
			{Term: sim.Term{Name: "hopeless", Help: "1 if it stopped, having proved that it cannot win"}},
		},
		SizeWeight: "k2",
		Builtins: []sim.Builtin{
			{Term: sim.Term{Name: bayes, Help: "Works out each cell's chance of death, and takes the least"}},
			{Term: sim.Term{Name: heuristic, Help: "Values a cell as F = g + h, the known cost plus the danger, and takes the least"}, Tuned: sim.Defaults(pointParams()).Names()},
		},
		Objects:     objectKinds(),
		MapTools:    mapTools(),
		MapNote:     "With no objects, boards are random.",
		OnlyObjects: true,
		Board:       true,
		TickSeconds: 0.5,
		SingleMoves: true,
		Controls:    "Arrows move, Shift+arrow shoots, Enter takes",
		Turns:       true,
		Scenarios:   assets.Scenarios("wumpus", "wumpus-textbook"),
	}
	if w.firstRules {
		return asAtFirst(spec)
	}
	return spec
}
