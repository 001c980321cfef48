// Package mind is all that goes on in an adventurer's head: what it knows, what
// it deduces, and how it chooses.
//
// It is handed the [Rules] and, after each [Move], a [Percept]. The true board is
// an unexported type of the package that imports this one, so no code here can
// name it.
package mind

import "github.com/mooreland/mooreland/sim/wumpus/internal/grid"

// Rules are what an adventurer is told before it starts.
type Rules struct {
	Grid    *grid.Grid
	Entry   grid.Cell
	Lives   int // 0 for no limit
	Arrows  int
	Restock bool // a death brings the arrows back
	Roaming bool // wumpuses move

	// How random boards are dealt. On any other board these are only a guess.
	PitChance float64
	Wumpuses  int
	Dealt     bool
}

// An Act is a kind of move.
type Act uint8

const (
	Pass Act = iota // nothing happens
	Step
	Shoot
	Take
	GiveUp
)

// A Move is what an adventurer does in a turn.
type Move struct {
	Act Act
	Way grid.Direction // of a step or a shot
}

// A Killer is what a step ran into.
type Killer uint8

const (
	Nothing Killer = iota
	Pit
	Wumpus
)

// A Percept is what is sensed after a move; after a death, at the entry.
type Percept struct {
	Breeze, Stench, Glitter, Exit, Scream bool
	KilledBy                              Killer
}
