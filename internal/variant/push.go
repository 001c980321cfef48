package variant

import (
	"context"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/trial"
)

const (
	pushedTo = 0.42 // the distance from which a search is charged nothing
	pushing  = 1.0  // of the champion's gain: the charge for acting just as another does
)

// A Push is a search that is charged for acting like the machines that there are.
type Push struct {
	Seed     uint64
	Episodes int
	Starts   []genome.Phenotype // to begin with, beside random ones

	actions int
	stake   float64
	from    []keepOut
}

// A keepOut is a machine's shares, and the distances from them at which one episode is just like it, and unlike it.
type keepOut struct {
	shares
	like, unlike float64
}

// nearness is 1 for each machine that the shares are just like, and 0 for each that they are far from.
func (p *Push) nearness(s shares, oneEpisode bool) (sum float64) {
	for _, k := range p.from {
		if !oneEpisode {
			k.like, k.unlike = 0, pushedTo
		}
		sum += max(0, k.unlike-s.distance(k.shares)) / (k.unlike - k.like)
	}
	return float64(pushing * sum)
}

// Charge returns the fitness that an episode loses. If its tape, which may be nil, lacks some ticks, it is played again.
func (p *Push) Charge(ctx context.Context, player *trial.Player, cast trial.Cast, e trial.Episode, tape *fsm.Tape) (_ float64, err error) {
	if tape == nil || !tape.Whole() {
		_, tape, err = player.Follow(ctx, cast, e)
	}
	if tape == nil {
		return 0, err
	}
	return float64(p.stake * p.nearness(sharesOf(conductOf(cast[0].Machine, p.actions, tape).spent), true)), nil
}
