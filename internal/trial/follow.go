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

// Follow is [Player.Play], and also returns all that the first machine sensed, in the
// first agent that it drives. The tape is nil if the world cannot tell that.
func (p *Player) Follow(ctx context.Context, cast Cast, e Episode) (*sim.Outcome, *fsm.Tape, error) {
	outcome, tapes, err := p.FollowTeam(ctx, cast, e)
	return outcome, append(tapes, nil)[0], err
}

// FollowTeam is [Player.Follow], with a tape for each agent that the first machine drives, or with none.
func (p *Player) FollowTeam(ctx context.Context, cast Cast, e Episode) (*sim.Outcome, []*fsm.Tape, error) {
	if len(p.arena.Spec.Conditions) > fsm.MaxTaped {
		outcome, err := p.Play(ctx, cast, e)
		return outcome, nil, err
	}
	tapes, err := p.follow(ctx, cast, e)
	switch {
	case err != nil:
		return nil, nil, err
	case slices.ContainsFunc(tapes, func(t *fsm.Tape) bool { return !t.Whole() }):
		return nil, nil, errors.New("the episode is too long to keep all that was sensed in it; make it shorter")
	}
	for i, tape := range tapes {
		fired := p.outcome.Fired
		if len(p.match.agents) > 1 {
			fired = p.match.runners[i].Fired()
		}
		if tape.Ticks() == 0 || !leadsTo(cast[0].Machine, tape, fired) {
			return &p.outcome, nil, nil
		}
	}
	return &p.outcome, tapes, nil
}

// leadsTo reports whether the machine, along the tape, fires what it did in the episode.
func leadsTo(m *fsm.Machine, tape *fsm.Tape, told []fsm.Edge) bool {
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
	return len(told) == 0 || slices.Equal(fired, told)
}

func (p *Player) follow(ctx context.Context, cast Cast, e Episode) (tapes []*fsm.Tape, err error) {
	blank := func() *fsm.Tape { return fsm.NewLongTape(len(p.arena.Spec.Conditions), len(p.arena.Spec.Sensors)) }
	alone := p.lineUp(cast, e)
	if _, fast := p.arena.tasks[e.Map].(sim.FastTask); fast && alone {
		scorer, err := p.scorer(e.Map, cast[0])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.arena.maps[e.Map].Name, err)
		}
		tape := blank()
		switch scorer := scorer.(type) {
		case follower:
			return []*fsm.Tape{tape}, cmp.Or(ctx.Err(), scorer.Follow(cast[0].Machine, e.Layout, &p.outcome, tape))
		case sim.Recorder:
			taped, err := p.play(ctx, cast, e, tape, nil)
			if taped && tape.Ticks() > 0 {
				tapes = append(tapes, tape)
			}
			return tapes, err
		}
	}
	m, err := p.begin(ctx, cast[0], e)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(m.runners, func(r *fsm.Runner) bool { return r.Changes() > 0 || r.Updates() > 0 }) {
		for i, runner := range m.runners {
			tapes = append(tapes, blank())
			runner.Record(tapes[i])
		}
	}
	sim.TickWhile(m, &p.outcome, nil)
	return tapes, cmp.Or(ctx.Err(), p.outcome.Err)
}
