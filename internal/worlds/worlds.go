// Package worlds lists the built-in worlds.
package worlds

import (
	"github.com/mooreland/mooreland/internal/evaluator"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim/ant"
	"github.com/mooreland/mooreland/sim/firefighter"
	"github.com/mooreland/mooreland/sim/flock"
	"github.com/mooreland/mooreland/sim/park"
	"github.com/mooreland/mooreland/sim/pong"
	"github.com/mooreland/mooreland/sim/race"
	"github.com/mooreland/mooreland/sim/script"
	"github.com/mooreland/mooreland/sim/wumpus"
)

// All returns them, the default first.
func All() setup.Worlds {
	all := setup.NewWorlds(
		firefighter.World{},
		pong.World{},
		pong.Duel{},
		ant.World{},
		race.World{},
		flock.World{},
		wumpus.World{},
		park.World{},
		script.Language(),
	)
	all.Readers = []setup.WorldReader{withGallery{all.Languages()[0]}, evaluator.Reader{}}
	return all
}
