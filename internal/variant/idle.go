package variant

import (
	"context"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/genome"
)

// steady returns a machine that does the same throughout, which may be nothing.
func (c *court) steady(actions ...int) *contender {
	m := &fsm.Machine{States: []fsm.State{{Actions: actions}}}
	if c.plan.Settings.Kind == fsm.Mealy {
		m = &fsm.Machine{Kind: fsm.Mealy, States: []fsm.State{{Transitions: []fsm.Transition{{To: 1, Actions: actions}}}, {}}}
	}
	return &contender{Phenotype: genome.Phenotype{Machine: m}}
}

// idler returns the fittest steady machine that gets no nearer to the goal than doing nothing does.
// Where standing still is punished, merely keeping out of harm's way must not count as a gain.
func (c *court) idler(ctx context.Context) (*contender, error) {
	const layouts = 12
	goal := func(e episode) (sum float64) {
		for i, measure := range c.bench.Spec.Measures {
			if measure.Goal {
				sum += float64(c.bench.Weights.Measures[i] * e.measures[i])
			}
		}
		return sum
	}
	best := c.steady()
	if err := c.play(ctx, best, layouts, c.layouts(0)); err != nil {
		return nil, err
	}
	most := max(0, best.mean(goal))
	for action := range c.bench.Spec.Actions {
		other := c.steady(action + 1)
		if !c.bench.Spec.ActionRules().AllowsStart(&fsm.Machine{States: []fsm.State{{Actions: []int{action + 1}}}}) {
			continue
		} else if err := c.play(ctx, other, layouts, c.layouts(0)); err != nil {
			return nil, err
		}
		if other.mean(goal) <= most && other.mean(fitnessOf) > best.mean(fitnessOf) {
			best = other
		}
	}
	return best, nil
}
