package dialect

import (
	"context"
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/starbox"
	"github.com/mooreland/mooreland/sim"
)

// A tick may have thousands of calls, each within its own limit.
const (
	mostStepsInATick = 2 * starbox.MaxSteps
	itemsToAStep     = 25
)

// A Caller calls a script's functions for one scene.
type Caller struct {
	runner *starbox.Runner
	steps  uint64 // in this tick
}

// NewCaller returns one whose calls end soon after the context does. What they print goes to its [sim.Log].
func NewCaller(ctx context.Context) *Caller {
	log := sim.Log(ctx)
	if log == nil {
		log = func(string) {}
	}
	c := &Caller{runner: starbox.NewRunner(starbox.HeapCeiling(), log)}
	c.runner.StopWith(ctx)
	return c
}

// NewTick renews the limit that a tick's calls share.
func (c *Caller) NewTick() { c.steps = 0 }

// Call's error starts with the file and the line, or is the context's.
func (c *Caller) Call(function *starlark.Function, args ...starlark.Value) (starlark.Value, error) {
	value, err := c.runner.Call(function, args)
	c.steps += c.runner.Steps + uint64(c.runner.Work())/itemsToAStep
	if _, placed := errors.AsType[starbox.PlacedError](err); err != nil && !placed && c.runner.Halted() == nil {
		err = fmt.Errorf("%s: %w", function.Position(), err)
	} else if err == nil && c.steps > mostStepsInATick {
		err = fmt.Errorf("%s: stopped after %d steps in one tick, over all its calls; work out once, at the top of the script, what does not change",
			function.Position(), mostStepsInATick)
	}
	return value, err
}

// Brief shows a value in a message, however large it is.
func Brief(value starlark.Value) string { return suggest.Shorten(starbox.Brief(value)) }
