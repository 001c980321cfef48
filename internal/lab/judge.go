package lab

import (
	"context"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/sim"
)

// accounts are what a run has tried.
type accounts struct {
	Evaluations int      `json:"evaluations"`
	Played      int      `json:"played"`      // episodes
	FirstSolve  int      `json:"first_solve"` // 0 until there is one
	Archive     *archive `json:"archive"`     // nil in a study
}

// training returns the episodes of one evaluation.
func (r *Run) training(number int) []trial.Episode {
	perMap := r.plan.Settings.Episodes
	episodes := make([]trial.Episode, perMap*r.bench.Maps())
	for i := range episodes {
		episodes[i] = trial.Episode{Map: i / perMap, Layout: rng.Derive(r.plan.Seed, plan.TrainingStream, uint64(number), uint64(i))}
	}
	return episodes
}

// A judge scores whole generations, and plays one machine for all the genomes that act alike.
type judge[G genome.Genome] struct {
	*Run
	agents []sim.Agent
	casts  []trial.Cast
	slots  []int // by genome, into casts
	slotOf map[string]int
}

func newJudge[G genome.Genome](r *Run) evolve.Judge[G] {
	return (&judge[G]{Run: r, slotOf: map[string]int{}}).judge
}

func (j *judge[G]) share(genomes []G) {
	j.agents, j.casts, j.slots = j.agents[:0], j.casts[:0], j.slots[:0]
	clear(j.slotOf)
	for _, g := range genomes {
		key := g.Key()
		slot, known := j.slotOf[key]
		if !known || j.plan.Stepwise {
			slot = len(j.agents)
			j.slotOf[key], j.agents = slot, append(j.agents, j.bench.Trainee(g.Driver()))
		}
		j.slots = append(j.slots, slot)
	}
	for i := range j.agents {
		j.casts = append(j.casts, j.agents[i:i+1])
	}
}

func (j *judge[G]) judge(ctx context.Context, number int, genomes []G, scores []evolve.Score) error {
	j.share(genomes)
	episodes := j.training(number)
	j.accounts.Played += len(j.slotOf) * len(episodes)
	totals, err := j.bench.Totals(ctx, j.casts, episodes)
	if err != nil {
		return err
	}
	for i, g := range genomes {
		scores[i] = j.note(g, totals[j.slots[i]])
	}
	return nil
}

func (r *Run) note(g genome.Genome, t trial.Total) evolve.Score {
	score := evolve.Score{Fitness: r.bench.Fitness(t, g.Driver().Transitions()), Solved: t.Solved == t.Episodes}
	r.accounts.Evaluations++
	if score.Solved && r.accounts.FirstSolve == 0 {
		r.accounts.FirstSolve = r.accounts.Evaluations
	}
	if r.accounts.Archive != nil {
		r.accounts.Archive.offer(g, score, r.bench.Fitness(t, 0))
	}
	return score
}
