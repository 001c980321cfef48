package sim

import (
	"context"

	"github.com/mooreland/mooreland/internal/base/browser"
)

// A Stoppable is a [Scorer] whose episodes can be long. Embedding a [Halt] makes one.
type Stoppable interface {
	// StopWith has each later episode end soon after the context does, with the context's error.
	StopWith(ctx context.Context)
}

// A Halt tells a scorer that its work has been called off. The zero Halt never does.
type Halt struct {
	ctx    context.Context
	worker browser.Worker
}

var _ Stoppable = (*Halt)(nil)

// StopWith implements [Stoppable].
func (h *Halt) StopWith(ctx context.Context) { h.ctx = ctx }

// Halted returns the context's error. It takes a few nanoseconds, and in a browser lets the page draw now and then.
func (h *Halt) Halted() error {
	if h.ctx == nil {
		return nil
	}
	h.worker.Yield()
	return h.ctx.Err()
}

// A SlowTask is a Task in which laying out a scene, or one tick, can take long.
type SlowTask interface {
	// NewSceneContext returns a scene that is over soon after the context is, with the context's error in its outcome.
	NewSceneContext(ctx context.Context, layout uint64, agents []Agent) (Scene, error)
}

// NewScene lays out an episode, with the context if the task takes one.
func NewScene(ctx context.Context, task Task, layout uint64, agents []Agent) (Scene, error) {
	if slow, ok := task.(SlowTask); ok {
		return slow.NewSceneContext(ctx, layout, agents)
	}
	return task.NewScene(layout, agents)
}
