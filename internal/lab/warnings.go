package lab

import (
	"context"
	"fmt"

	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/trial"
)

// warnings says what a designer would not like about the champion.
func (r *Run) warnings(ctx context.Context, champion genome.Phenotype) (warnings []string, err error) {
	if company, _ := r.plan.Scenario.Company(); len(r.bench.Spec.Roles) == 0 && company.Crew() < len(r.plan.Scenario.Agents) {
		cause := "agents train together unless they are built in"
		if r.plan.Scenario.FirstRules {
			cause = "a run of format version 1 keeps that rule, and its scenario trains them together"
		}
		warnings = append(warnings, fmt.Sprintf("only the first of the scenario's %d agents took part; %s", len(r.plan.Scenario.Agents), cause))
	}
	if champion.Machine == nil {
		return warnings, nil
	}
	file := r.driver(champion).Machine
	for _, breach := range r.bench.Spec.ActionRules().Breaches(file.Drawn(), file.Vocabulary) {
		warnings = append(warnings, "the champion breaks a rule, as the machine that it came from did: "+breach)
	}
	jitter, err := r.jitter(ctx, champion)
	return append(warnings, jitter...), err
}

// jitter can tell only where the world keeps a tape.
func (r *Run) jitter(ctx context.Context, champion genome.Phenotype) ([]string, error) {
	const layouts = 10
	if r.bench.Spec.SingleMoves {
		return nil, nil
	}
	var changes, ticks [layouts]int
	episodes := r.bench.Episodes(layouts, r.plan.Layout)
	err := r.bench.Each(layouts, func(job int, player *trial.Player) error {
		_, trace, err := player.Trace(ctx, trial.Cast{r.bench.Trainee(champion.Driver())}, episodes[job], nil)
		if trace.Tape != nil {
			changes[job], ticks[job] = trace.Tape.Changes(), trace.Tape.Ticks()
		}
		return err
	})
	changed, played := 0, 0
	for i := range layouts {
		changed, played = changed+changes[i], played+ticks[i]
	}
	if 2*changed <= played {
		return nil, err
	}
	return []string{fmt.Sprintf("the champion changes state in %d %% of its ticks, which will look jittery in a game; give its actions a min_ticks to calm it", 100*changed/played)}, err
}
