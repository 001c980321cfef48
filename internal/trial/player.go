package trial

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/sim"
)

// A Player plays episodes for one goroutine.
type Player struct {
	arena   *Arena
	scorers []scorer // by map
	outcome sim.Outcome
	tape    *fsm.Tape // nil if the world has too many conditions for one
	worker  browser.Worker
	_       [64]byte // keeps players off each other's cache lines
}

// A scorer is a fast simulator, and the body that it was made for.
type scorer struct {
	sim.Scorer
	body sim.Agent
}

func (a *Arena) newPlayer() Player {
	p := Player{arena: a, scorers: make([]scorer, len(a.tasks))}
	if len(a.Spec.Conditions) <= fsm.MaxTaped {
		p.tape = fsm.NewTape(len(a.Spec.Conditions), len(a.Spec.Sensors))
	}
	return p
}

// Play returns an outcome that is valid until the next call.
func (p *Player) Play(ctx context.Context, cast Cast, e Episode) (*sim.Outcome, error) {
	_, err := p.play(ctx, cast, e, nil)
	return &p.outcome, err
}

// Trace is [Player.Play], and also tells how it went for the first machine.
func (p *Player) Trace(ctx context.Context, cast Cast, e Episode) (*sim.Outcome, Trace, error) {
	taped, err := p.play(ctx, cast, e, p.tape)
	trace := Trace{Fired: slices.Clone(p.outcome.Fired), Ended: p.outcome.State}
	if taped && p.tape.Len() > 0 {
		trace.Tape = p.tape.Clone()
	}
	return &p.outcome, trace, err
}

func (p *Player) play(ctx context.Context, cast Cast, e Episode, tape *fsm.Tape) (taped bool, err error) {
	p.worker.Yield()
	if err := ctx.Err(); err != nil {
		return false, err
	}
	if _, fast := p.arena.tasks[e.Map].(sim.FastTask); !fast || len(cast) > 1 {
		return p.tickScene(ctx, cast, e, tape)
	}
	fast, err := p.scorer(e.Map, cast[0])
	if err != nil {
		return false, fmt.Errorf("%s: %w", p.arena.maps[e.Map].Name, err)
	}
	recorder, records := fast.(sim.Recorder)
	if !records || cast[0].Machine == nil {
		tape = nil // also when stepwise, so that both ways give the same run
	}
	if p.arena.stepwise {
		return p.tickScene(ctx, cast, e, tape)
	}
	if records {
		recorder.Record(tape)
	}
	return tape != nil, fast.Score(cast[0].Machine, e.Layout, &p.outcome)
}

func (p *Player) scorer(index int, agent sim.Agent) (sim.Scorer, error) {
	kept := &p.scorers[index]
	if kept.Scorer == nil || kept.body.Builtin != agent.Builtin || kept.body.At != agent.At || !maps.Equal(kept.body.Own, agent.Own) {
		agent.Machine = nil
		fresh, err := sim.NewScorer(p.arena.tasks[index], agent)
		if err != nil {
			return nil, err
		}
		*kept = scorer{fresh, agent}
	}
	return kept.Scorer, nil
}

func (p *Player) tickScene(ctx context.Context, cast Cast, e Episode, tape *fsm.Tape) (taped bool, err error) {
	scene, err := p.arena.tasks[e.Map].NewScene(e.Layout, cast)
	if err != nil {
		return false, fmt.Errorf("%s: %w", p.arena.maps[e.Map].Name, err)
	}
	if tape != nil {
		if runner := onlyRunner(scene, cast[0].Machine); runner != nil {
			runner.Record(tape)
			taped = true
		}
	}
	ticks := 0
	for ; !scene.Over(); ticks++ {
		scene.Tick()
		p.worker.Yield()
		if err := ctx.Err(); err != nil {
			return false, err
		}
	}
	scene.Outcome(&p.outcome)
	// A world that restarts or holds its machine has more to it than the tape tells.
	return taped && tape.Ticks() == ticks, p.outcome.Err
}

// onlyRunner returns nil unless exactly one thing runs the machine.
func onlyRunner(scene sim.Scene, m *fsm.Machine) (only *fsm.Runner) {
	for _, thing := range scene.Things() {
		if thing.Runner != nil && thing.Runner.Machine() == m {
			if only != nil {
				return nil
			}
			only = thing.Runner
		}
	}
	return only
}
