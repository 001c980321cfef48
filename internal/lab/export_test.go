package lab

import (
	"context"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/internal/base/rng"
)

// OnFirstSolve has a run that is yet to step call f, once a candidate has met
// the goal in all its training episodes.
func (r *Run) OnFirstSolve(f func()) {
	r.search = r.plan.newSearch(r.plan.encoding(), func(ctx context.Context, trial int, genomes []*genome, scores []evolve.Score) error {
		before := r.judge.accounts.FirstSolve
		err := r.judge.judge(ctx, trial, genomes, scores)
		if r.judge.accounts.FirstSolve != before {
			f()
		}
		return err
	}, rng.Derive(r.plan.Seed, searchStream))
}
