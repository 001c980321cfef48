package trial

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/remote"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// An errand sends an arena's episodes to a plan's helpers, for as long as most take long enough to be worth the messages.
type errand struct {
	helpers *remote.Staff
	plan    func() (plan.Whole, error)

	mu    sync.Mutex
	lean  int                    // long episodes less short ones, of late
	slots map[*remote.Client]int // where each helper has the arena, from 1
}

const firmLean = 8

// newErrand returns nil if the plan has no helpers.
func newErrand(p plan.Plan, maps []setup.NamedMap) *errand {
	if p.Helpers == nil {
		return nil
	}
	p.Scenario.Maps, p.TestMaps, p.Settings.OneRole = maps, nil, len(p.Spec().Roles) > 0
	return &errand{helpers: p.Helpers, plan: sync.OnceValues(p.Whole), lean: -firmLean, slots: map[*remote.Client]int{}}
}

func (e *errand) pays() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.lean > 0
}

func (e *errand) note(took time.Duration, glances int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if took >= time.Duration(2+glances)*e.helpers.Latency {
		e.lean = min(e.lean+1, firmLean)
	} else {
		e.lean = max(e.lean-1, -firmLean)
	}
}

// An order is an episode for a helper.
type order struct {
	Slot                     int         // 0 for a new arena,
	Plan                     *plan.Whole // which is that of this plan
	Aligned, Traced, Watched bool
	Cast                     Cast
	Episode                  Episode
}

// A dispatch is a glance, which is answered with whether to go on, or the episode's end.
type dispatch struct {
	Outcome sim.Outcome
	Glance  *fsm.Tape

	Slot    int
	Trace   Trace
	Mates   []*fsm.Tape
	Partial bool
	Took    time.Duration
}

// anywhere is [Player.Play] or [Player.Trace], here or by a helper, with the same result.
func (p *Player) anywhere(ctx context.Context, o order, watch Watcher) (trace Trace, err error) {
	e, glances := p.arena.errand, 0
	o.Watched = watch != nil
	if o.Watched {
		own := watch
		watch = func(soFar *sim.Outcome, tape *fsm.Tape) bool {
			glances++
			return own(soFar, tape)
		}
	}
	if e.pays() {
		// After any failure it is played here, which also words a world's own errors as ever.
		if end, err := p.send(ctx, o, watch); err == nil {
			e.note(end.Took, glances)
			p.outcome, end.Trace.mates, end.Trace.partial = end.Outcome, end.Mates, end.Partial
			return end.Trace, nil
		}
	}
	began := time.Now()
	trace, err = p.here(ctx, o, watch)
	e.note(time.Since(began), glances)
	return trace, err
}

func (p *Player) here(ctx context.Context, o order, watch Watcher) (Trace, error) {
	if o.Traced {
		return p.trace(ctx, o.Cast, o.Episode, watch)
	}
	_, err := p.play(ctx, o.Cast, o.Episode, nil, nil)
	return Trace{}, err
}

func (p *Player) send(ctx context.Context, o order, watch Watcher) (d dispatch, err error) {
	e := p.arena.errand
	whole, err := e.plan()
	if err != nil {
		return d, err
	}
	helper, err := e.helpers.Borrow(ctx)
	if err != nil {
		return d, err
	}
	e.mu.Lock()
	o.Slot, o.Aligned, o.Cast = e.slots[helper], p.arena.aligned, p.withRivals(o.Cast, o.Episode)
	e.mu.Unlock()
	if o.Slot == 0 {
		o.Plan = &whole
	}
	d, err = remote.Ask[dispatch](ctx, helper, o)
	for err == nil && d.Glance != nil {
		d, err = remote.Ask[dispatch](ctx, helper, watch(&d.Outcome, d.Glance))
	}
	e.mu.Lock()
	e.slots[helper] = d.Slot
	e.mu.Unlock()
	e.helpers.Return(helper, err)
	return d, err
}

// withRivals adds the machines that the other roles have on a layout, since a helper's arena knows only the scenario's.
func (p *Player) withRivals(cast Cast, e Episode) Cast {
	if len(p.arena.Spec.Roles) == 0 {
		return cast
	}
	for _, agent := range p.company.Lineup(nil, cast, e.Layout) {
		if !slices.ContainsFunc(cast, func(a sim.Agent) bool { return a.Role == agent.Role }) {
			cast = append(slices.Clip(cast), agent)
		}
	}
	return cast
}

// Help plays the episodes that a client sends, until that hangs up.
func Help(worlds setup.Worlds, server *remote.Server) {
	var players [][2]Player // by slot: plain and aligned
	remote.Answer(server, func(ctx context.Context, o order) (dispatch, error) {
		if o.Slot == 0 {
			p, err := o.Plan.Load(worlds, "a helper's plan")
			if err != nil {
				return dispatch{}, err
			}
			arena, err := NewArena(p, p.Scenario.Maps)
			if err != nil {
				return dispatch{}, err
			}
			players = append(players, [2]Player{arena.newPlayer(), arena.Aligned().newPlayer()})
			o.Slot = len(players)
		}
		if o.Aligned {
			return players[o.Slot-1][1].help(ctx, o, server)
		}
		return players[o.Slot-1][0].help(ctx, o, server)
	})
}

func (p *Player) help(ctx context.Context, o order, server *remote.Server) (dispatch, error) {
	if kept, at := p.scorers[o.Episode.Map].body.At, o.Cast[0].At; kept != nil && at != nil && *kept == *at {
		o.Cast[0].At = kept // so that its scorer is used again
	}
	var watch Watcher
	began, waited := time.Now(), time.Duration(0)
	if o.Watched {
		watch = func(soFar *sim.Outcome, tape *fsm.Tape) bool {
			asked := time.Now()
			if remote.Reply(server, dispatch{Outcome: *soFar, Glance: tape}, soFar.Err) != nil {
				return false
			}
			_, goOn, _ := remote.Next[bool](server) // false if the client is gone
			waited += time.Since(asked)
			return goOn
		}
	}
	trace, err := p.here(ctx, o, watch)
	return dispatch{Outcome: p.outcome, Slot: o.Slot, Trace: trace, Mates: trace.mates, Partial: trace.partial, Took: time.Since(began) - waited}, err
}
