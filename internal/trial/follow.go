package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
)

// A follower is a scorer that can fill a tape, though no search may foresee episodes from it.
type follower interface {
	Follow(m *fsm.Machine, layout uint64, out *sim.Outcome, tape *fsm.Tape) error
}

// Follow is [Player.Play], and also returns all that the first machine sensed.
// The tape is nil if the world cannot tell that.
func (p *Player) Follow(ctx context.Context, cast Cast, e Episode) (*sim.Outcome, *fsm.Tape, error) {
	spec, m := &p.arena.Spec, cast[0].Machine
	if len(spec.Conditions) > fsm.MaxTaped {
		outcome, err := p.Play(ctx, cast, e)
		return outcome, nil, err
	}
	tape := fsm.NewLongTape(len(spec.Conditions), len(spec.Sensors))
	whole, err := p.follow(ctx, cast, e, tape)
	switch {
	case err != nil:
		return nil, nil, err
	case !tape.Whole():
		return nil, nil, errors.New("the episode is too long to keep all that was sensed in it; make it shorter")
	case !whole || len(cast) == 1 && !leadsTo(m, tape, &p.outcome):
		tape = nil
	}
	return &p.outcome, tape, nil
}

// leadsTo reports whether the machine, along the tape, fires what it did in the episode.
func leadsTo(m *fsm.Machine, tape *fsm.Tape, outcome *sim.Outcome) bool {
	var fired []fsm.Edge
	cursor := fsm.Cursor{State: m.Start}
	for tick := range tape.Len() {
		edge := fsm.Edge{State: cursor.State}
		edge.Index = cursor.Step(m, tape.At(tick))
		if edge.Index >= 0 && !slices.Contains(fired, edge) {
			fired = append(fired, edge)
		}
	}
	// A world need not say what fired.
	return len(outcome.Fired) == 0 || slices.Equal(fired, outcome.Fired)
}

func (p *Player) follow(ctx context.Context, cast Cast, e Episode, tape *fsm.Tape) (whole bool, err error) {
	task, name := p.arena.tasks[e.Map], p.arena.maps[e.Map].Name
	if _, fast := task.(sim.FastTask); fast && len(cast) == 1 {
		scorer, err := p.scorer(e.Map, cast[0])
		if err != nil {
			return false, fmt.Errorf("%s: %w", name, err)
		}
		switch scorer := scorer.(type) {
		case follower:
			return true, cmp.Or(ctx.Err(), scorer.Follow(cast[0].Machine, e.Layout, &p.outcome, tape))
		case sim.Recorder:
			taped, err := p.play(ctx, cast, e, tape, nil)
			return taped && tape.Ticks() > 0, err
		}
	}
	scene, err := sim.NewScene(ctx, task, e.Layout, cast)
	if err != nil {
		return false, fmt.Errorf("%s: %w", name, err)
	}
	things := scene.Things()
	if first := slices.IndexFunc(things, func(t sim.Thing) bool { return t.Runner != nil && t.Runner.Machine() == cast[0].Machine }); first >= 0 {
		runner := things[first].Runner
		whole = runner.Changes() == 0 && runner.Updates() == 0
		runner.Record(tape)
	}
	sim.TickWhile(&countedScene{Scene: scene, ctx: ctx}, &p.outcome, nil)
	return whole, cmp.Or(ctx.Err(), p.outcome.Err)
}
