package lab

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
)

// A search is an [evolve.Search] over any encoding.
type search interface {
	json.Marshaler
	json.Unmarshaler
	step(ctx context.Context) (generation, error)
	// finalists are those that may become the champion, best first. A search may have none but its best.
	finalists() []genome.Phenotype
	// rematch says that the other roles' machines have changed, and offers some that may now do well.
	rematch(ctx context.Context, challengers []genome.Phenotype) error
}

type generation struct {
	number   int
	best     evolve.Scored[genome.Phenotype]
	mean     float64
	breeding func() *evolve.Breeding[genome.Genome] // nil but in a classic search
}

func (r *Run) newSearch() (search, error) {
	switch s := r.plan.Settings; {
	case s.Agent != "":
		return searchOver(r, genome.NewNumbersSpace(r.plan))
	case r.sensesNothing():
		draws := min(s.Population, 2*len(r.bench.Spec.Actions))
		return generational[genome.Rules]{evolve.NewRandom(genome.NewSteadySpace(r.plan), newJudge[genome.Rules](r), draws, rng.Derive(r.plan.Seed, plan.SearchStream))}, nil
	case s.Encoding == plan.Matrix:
		return searchOver(r, genome.NewMatrixSpace(r.plan))
	}
	return searchOver(r, genome.NewRulesSpace(r.plan))
}

func (p Prepared) sensesNothing() bool {
	return len(p.training.Spec.Conditions)+len(p.training.Spec.Sensors) == 0
}

func searchOver[G genome.Genome](r *Run, genomes space[G]) (search, error) {
	s, seed := r.plan.Settings, rng.Derive(r.plan.Seed, plan.SearchStream)
	if !r.plan.Searches() {
		s.Search, s.Population = plan.Random, 1 // which only scores the agent
	}
	switch s.Search {
	case plan.Auto:
		return newAuto(r, genomes, seed)
	case plan.Random:
		return generational[G]{evolve.NewRandom(genomes, newJudge[G](r), s.Population, seed)}, nil
	case plan.Classic:
		options := evolve.ClassicOptions{Population: s.Population, Swap: s.Swap, Selection: s.Selection, Crossover: s.Crossover, Retired: 1 - s.Elitism}
		return generational[G]{evolve.NewClassic(genomes, newJudge[G](r), options, seed)}, nil
	}
	return nil, fmt.Errorf("there is no search %q", s.Search)
}

// A generational is a search whose judge scores whole generations.
type generational[G genome.Genome] struct {
	evolve.Search[G]
}

func (generational[G]) finalists() []genome.Phenotype { return nil }

// rematch has nothing to do, since each generation is scored anew.
func (generational[G]) rematch(context.Context, []genome.Phenotype) error { return nil }

func (s generational[G]) step(ctx context.Context) (generation, error) {
	made, err := s.Step(ctx)
	if err != nil {
		return generation{}, err
	}
	g := generation{number: made.Number, best: evolve.Scored[genome.Phenotype]{Genome: made.Best.Genome.Phenotype(), Score: made.Best.Score}, mean: made.Mean}
	if made.Breeding != nil {
		g.breeding = func() *evolve.Breeding[genome.Genome] {
			return genome.Recast(made.Breeding, func(g G) genome.Genome { return g })
		}
	}
	return g, nil
}
