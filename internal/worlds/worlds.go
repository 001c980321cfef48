// Package worlds lists the built-in worlds.
package worlds

import (
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/ant"
	"github.com/mooreland/mooreland/sim/firefighter"
	"github.com/mooreland/mooreland/sim/pong"
)

// All returns them, the default first.
func All() sim.Worlds {
	return sim.Worlds{
		firefighter.World{},
		pong.World{},
		ant.World{},
	}
}
