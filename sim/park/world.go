// Package park is a world.
package park

import (
	"errors"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// World implements [sim.World].
type World struct{}

// Spec implements [sim.World].
func (World) Spec() sim.Spec { return sim.Spec{Name: "park"} }

// NewTask implements [sim.World].
func (World) NewTask(*mapfmt.Map, sim.Values) (sim.Task, error) { return nil, errors.ErrUnsupported }
