package trial

import (
	"context"
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// A Player plays episodes for one goroutine.
type Player struct {
	arena   *Arena
	company setup.Company
	scorers []scorer    // by map
	stages  []sim.Stage // by map
	match   match
	outcome sim.Outcome
	tape    *fsm.Tape // nil if the world has too many conditions for one
	ledger  ledger

	mateTapes [mostTaped]*fsm.Tape
	mates     []*fsm.Tape // those in use in the latest episode
	partial   bool        // some of its team have no whole tape

	report func(Cast, *sim.Outcome) // or nil
	worker browser.Worker
	_      [64]byte // keeps players off each other's cache lines
}

// A scorer is a fast simulator, and the body that it was made for.
type scorer struct {
	sim.Scorer
	body sim.Agent
}

func (a *Arena) newPlayer() Player {
	return Player{arena: a, company: a.company, scorers: make([]scorer, len(a.tasks)), stages: make([]sim.Stage, len(a.tasks))}
}

// Play returns an outcome that is valid until the next call.
func (p *Player) Play(ctx context.Context, cast Cast, e Episode) (*sim.Outcome, error) {
	if p.arena.errand != nil {
		_, err := p.anywhere(ctx, order{Cast: cast, Episode: e}, nil)
		return &p.outcome, err
	}
	_, err := p.play(ctx, cast, e, nil, nil)
	return &p.outcome, err
}

// A Watcher is shown an episode after 16, 24, 32, 48, 64 ticks and so on, and says
// whether it is to go on. That may start over. It must keep nothing that it is shown.
type Watcher func(soFar *sim.Outcome, tape *fsm.Tape) bool

// Trace is [Player.Play], and also tells how it went for the first machine. Where
// the world allows that, the watcher may break the episode off. It may be nil.
func (p *Player) Trace(ctx context.Context, cast Cast, e Episode, watch Watcher) (_ *sim.Outcome, trace Trace, err error) {
	if p.arena.errand != nil {
		trace, err = p.anywhere(ctx, order{Traced: true, Cast: cast, Episode: e}, watch)
	} else {
		trace, err = p.trace(ctx, cast, e, watch)
	}
	return &p.outcome, trace, err
}

func (p *Player) trace(ctx context.Context, cast Cast, e Episode, watch Watcher) (Trace, error) {
	// Made by the goroutine that uses it, it shares no cache line with another player's.
	if spec := &p.arena.Spec; p.tape == nil && len(spec.Conditions) <= fsm.MaxTaped {
		p.tape = fsm.NewTape(len(spec.Conditions), len(spec.Sensors))
	}
	p.ledger.reset()
	taped, err := p.play(ctx, cast, e, p.tape, func(soFar *sim.Outcome, tape *fsm.Tape) bool {
		ticks := tape.Ticks()
		p.ledger.note(ticks, p.arena.Weights.Fitness(soFar.Measures, 0))
		return watch == nil || ticks < 16 || ticks>>bits.TrailingZeros(uint(ticks)) > 3 || watch(soFar, tape)
	})
	trace := Trace{Fired: slices.Clone(p.outcome.Fired), Ended: p.outcome.State}
	if taped && p.tape.Len() > 0 && err == nil {
		p.ledger.note(p.tape.Ticks(), p.arena.Weights.Fitness(p.outcome.Measures, 0))
		trace.Tape, trace.Setbacks = p.tape.Clone(), p.ledger.setbacks(p.outcome.Solved)
		trace.partial = p.partial
		for _, mate := range p.mates {
			trace.mates = append(trace.mates, mate.Clone())
		}
	}
	return trace, err
}

func (p *Player) play(ctx context.Context, cast Cast, e Episode, tape *fsm.Tape, watch Watcher) (taped bool, err error) {
	if p.report != nil {
		return p.playAndReport(ctx, cast, e, tape, watch)
	}
	return p.playChecked(ctx, cast, e, tape, watch)
}

func (p *Player) playAndReport(ctx context.Context, cast Cast, e Episode, tape *fsm.Tape, watch Watcher) (taped bool, err error) {
	whole, noting := true, watch
	if watch != nil {
		noting = func(soFar *sim.Outcome, tape *fsm.Tape) bool {
			whole = watch(soFar, tape)
			return whole
		}
	}
	taped, err = p.playChecked(ctx, cast, e, tape, noting)
	if err == nil && whole {
		p.report(cast, &p.outcome)
	}
	return taped, err
}

func (p *Player) playChecked(ctx context.Context, cast Cast, e Episode, tape *fsm.Tape, watch Watcher) (taped bool, err error) {
	taped, err = p.playUnchecked(ctx, cast, e, tape, watch)
	if err == nil {
		err = p.arena.Spec.CheckOutcome(&p.outcome)
	}
	return taped, err
}

func (p *Player) playUnchecked(ctx context.Context, cast Cast, e Episode, tape *fsm.Tape, watch Watcher) (taped bool, err error) {
	p.worker.Yield()
	if err := ctx.Err(); err != nil {
		return false, err
	}
	if cast[0].Machine == nil {
		tape = nil
	}
	p.mates, p.partial = nil, false
	alone := p.lineUp(cast, e)
	if _, fast := p.arena.tasks[e.Map].(sim.FastTask); !fast || !alone {
		return p.tickScene(ctx, cast[0], e, tape, watch)
	}
	fast, err := p.scorer(e.Map, cast[0])
	if err != nil {
		return false, fmt.Errorf("%s: %w", p.arena.maps[e.Map].Name, err)
	}
	if stoppable, ok := fast.(sim.Stoppable); ok {
		stoppable.StopWith(ctx)
	}
	// A scene is given only what the scorer can do, so that both give the same run.
	recorder, records := fast.(sim.Recorder)
	breaker, breaks := fast.(sim.Breaker)
	if !records {
		tape = nil
	}
	if !breaks || tape == nil {
		watch = nil
	}
	if p.arena.stepwise {
		return p.tickScene(ctx, cast[0], e, tape, watch)
	}
	if records {
		recorder.Record(tape)
	}
	if watch != nil {
		return true, breaker.ScoreWhile(cast[0].Machine, e.Layout, &p.outcome, func(int) bool { return watch(&p.outcome, tape) })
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
