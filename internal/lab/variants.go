package lab

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/shellwords"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/variant"
)

// CheckWish says, before the search, why [Run.AddVariants] would refuse.
func (r *Run) CheckWish(ctx context.Context, wish variant.Wish) error {
	if err := wish.Check(r.plan); err != nil || wish.Variety == 0 {
		return err
	}
	if r.sensesNothing() {
		return errors.New("a variety needs a condition or a sensor, and this agent has none")
	}
	return variant.CheckVariety(ctx, r.plan)
}

// AddVariants follows [Run.Finish]. It changes neither the run nor the champion, and after an
// error the result is as it was. Progress may be nil.
func (r *Run) AddVariants(ctx context.Context, result *Result, wish variant.Wish, progress func(variant.Progress)) (err error) {
	if err := wish.Check(r.plan); err != nil || wish.IsZero() {
		return err
	}
	var set variant.Set
	strong := []fsm.Design{result.Machine.Drawn()}
	if wish.Variety > 0 {
		set, err = variant.Vary(ctx, r.plan, strong[0], wish.Variety, variant.VaryOptions{Finalists: r.held(), Search: r.pushed, Progress: progress})
	} else {
		for _, leader := range result.Leaders {
			strong = append(strong, leader.Machine.Drawn())
		}
		set, err = variant.Aim(ctx, r.plan, strong, wish, variant.AimOptions{Progress: progress})
	}
	if err != nil {
		return err
	}
	result.Wish, result.Variants = wish, set.Variants
	result.EpisodesPlayed += set.Played
	result.Warnings = append(result.Warnings, set.Warnings...)
	return nil
}

// held lists the machines that the search ended with.
func (r *Run) held() []genome.Phenotype {
	held := append([]genome.Phenotype{r.past.Champion.Genome}, r.search.finalists()...)
	for i := 0; r.accounts.Archive != nil && i < len(r.accounts.Archive.Leaders); i++ {
		held = append(held, *r.accounts.Archive.Leaders[i].Found)
	}
	return held
}

// A pushedSpace begins half the time with a machine that has been found.
type pushedSpace struct {
	*genome.RulesSpace
	starts []genome.Phenotype
}

func (s pushedSpace) Start(r *rand.Rand) genome.Rules {
	if len(s.starts) == 0 || r.IntN(2) == 0 {
		return s.RulesSpace.Start(r)
	}
	start := s.starts[r.IntN(len(s.starts))]
	return genome.Rules{Machine: start.Machine, Design: start.Design}
}

// pushed is a [variant.Search]: the auto search under the rules encoding, whichever the run had.
func (r *Run) pushed(ctx context.Context, push variant.Push) (found []genome.Phenotype, played int, err error) {
	const population = 50
	p := problem[genome.Rules]{Run: r, space: pushedSpace{genome.NewRulesSpace(r.plan), push.Starts}, push: &push}
	search := evolve.NewAutoFor(p, evolve.AutoOptions{Population: population, Layouts: max(3, r.bench.Maps()), Seed: push.Seed})
	for generation := 0; population*(2*generation-1)*max(3, r.bench.Maps()) < push.Episodes; generation++ {
		if _, err := search.Step(ctx); err != nil {
			return nil, 0, err
		}
	}
	return autoSearch[genome.Rules]{Auto: search}.finalists(), int(math.Ceil(search.Played)), nil
}

// Command returns the command line that repeats the result, which the plan gave.
func (r *Result) Command(p plan.Plan) string {
	if r.Wish.IsZero() {
		return p.Command()
	}
	return p.Command() + " " + shellwords.Join(r.Wish.Flags())
}

// Variant returns one of the result's, counted from 1.
func (r *Result) Variant(number int) (variant.Variant, error) {
	if len(r.Variants) == 0 {
		return variant.Variant{}, errors.New("this run has no variants; they come from evolve with --aim or --variety")
	} else if number < 1 || number > len(r.Variants) {
		return variant.Variant{}, fmt.Errorf("there is no variant %d: this run has %s, counted from 1", number, textfile.Count(len(r.Variants), "variant"))
	}
	return r.Variants[number-1], nil
}

// Playing returns the result with another machine in its champion's place. The scores stay the champion's.
func (r *Result) Playing(machine fsm.File) *Result {
	changed := *r
	changed.Machine, changed.Genome, changed.Roles = machine, "", maps.Clone(r.Roles)
	if own := r.Roles[machine.Role]; own != nil {
		changed.Roles[machine.Role] = new(*own)
		changed.Roles[machine.Role].Machine = machine
	}
	return &changed
}

func (r *Result) checkVariants() error {
	for i, v := range r.Variants {
		if v.Machine.Machine == nil || (v.Aim == nil) == (v.Gain == nil) || v.Machine.Role != r.Machine.Role || v.Episodes < 1 || v.Episodes > maxEpisodes {
			return fmt.Errorf("a run's variant %d is damaged", i+1)
		}
	}
	return nil
}

// adoptVariants fits saved variants to the plan's world.
func (r *Result) adoptVariants(path string, p plan.Plan) (err error) {
	for i := range r.Variants {
		v := &r.Variants[i]
		v.Machine, err = setup.Adopt(p.Spec(), path, v.Machine)
		if err != nil {
			return err
		}
		if _, err := v.InForce(p); err != nil {
			return fmt.Errorf("%s: variant %d: %w", path, i+1, err)
		}
	}
	return nil
}
