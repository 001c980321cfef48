package experiment

import (
	"context"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/variant"
)

// A Wish has Measure and Values as for --aim, Tune as for --tune, and Variety as for --variety.
type Wish = variant.Wish

// A Variant has a field for each of its keys in "mooreland evolve --json", such as Machine, Solved and ActionShares.
type Variant = variant.Variant

// EvolveVariants is [Plan.Evolve], and then finds the variants that are wished for.
// The result's warnings tell of any that it could not find.
func (p Plan) EvolveVariants(ctx context.Context, wish Wish, progress func(Progress)) (Result, []Variant, error) {
	run, err := lab.Start(p.plan)
	if err == nil {
		err = run.CheckWish(ctx, wish)
	}
	if err == nil {
		err = search(ctx, run, progress)
	}
	if err != nil {
		return Result{}, nil, err
	}
	result, err := run.Finish(ctx)
	if err == nil {
		err = run.AddVariants(ctx, result, wish, nil)
	}
	if err != nil {
		return Result{}, nil, err
	}
	return resultOf(result), result.Variants, nil
}

// Aim weakens a machine that you have to each of the wish's values, with no search before.
// A variant's Aim.Met says whether its value was within reach.
func (p Plan) Aim(ctx context.Context, strong fsm.File, wish Wish) ([]Variant, error) {
	set, err := variant.Aim(ctx, p.plan, []fsm.Design{strong.Drawn()}, wish, variant.AimOptions{})
	return set.Variants, err
}

// Tuned returns the plan with a variant's parameters in force, on which to score it.
func (p Plan) Tuned(v Variant) (Plan, error) {
	tuned, err := v.InForce(p.plan)
	return Plan{tuned}, err
}
