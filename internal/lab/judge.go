package lab

import (
	"context"
	"slices"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/internal/base/rng"
)

// Streams under a run's seed. Training and unseen layouts never share one.
const (
	searchStream = iota
	trainingStream
	unseenStream
	studyStream
)

// A judge scores a run's candidates, and keeps its accounts.
type judge struct {
	bench    *bench
	seed     uint64
	perMap   int
	accounts accounts

	episodes []episode
	distinct []*genome
	slots    []int // by genome, into distinct
	slotOf   map[string]int
}

// accounts are what a judge has seen.
type accounts struct {
	Evaluations int      `json:"evaluations"`
	FirstSolve  int      `json:"first_solve"` // 0 until there is one
	Archive     *archive `json:"archive"`     // nil in a study
}

func (j *judge) trial(number int) []episode {
	j.episodes = j.episodes[:0]
	for task := range j.bench.tasks {
		for range j.perMap {
			j.episodes = append(j.episodes, episode{task, rng.Derive(j.seed, trainingStream, uint64(number), uint64(len(j.episodes)))})
		}
	}
	return j.episodes
}

// share finds the machines to play: one for all genomes that act alike.
func (j *judge) share(genomes []*genome) {
	j.distinct, j.slots = j.distinct[:0], j.slots[:0]
	worthwhile := len(genomes) > 1 && !j.bench.stepwise
	if worthwhile {
		clear(j.slotOf)
	}
	for _, g := range genomes {
		slot, known := len(j.distinct), false
		if worthwhile {
			if slot, known = j.slotOf[g.behaviour()]; !known {
				slot = len(j.distinct)
				j.slotOf[g.behaviour()] = slot
			}
		}
		if j.slots = append(j.slots, slot); !known {
			j.distinct = append(j.distinct, g)
		}
	}
}

func (j *judge) judge(ctx context.Context, trial int, genomes []*genome, scores []evolve.Score) error {
	j.share(genomes)
	j.bench.traces = len(genomes) == 1
	totals, err := j.bench.play(ctx, j.distinct, j.trial(trial))
	j.bench.traces = false
	if err != nil {
		return err
	}
	if len(genomes) == 1 {
		genomes[0].fired, genomes[0].ended = slices.Clone(j.bench.fired), j.bench.lanes[0].outcome.State
	}
	for i, g := range genomes {
		t := totals[j.slots[i]]
		scores[i] = evolve.Score{Fitness: j.bench.fitness(t, g.transitions()), Goal: j.bench.goal(t), Solved: t.solved == t.episodes, Clutter: g.clutter()}
		if j.accounts.Evaluations++; scores[i].Solved && j.accounts.FirstSolve == 0 {
			j.accounts.FirstSolve = j.accounts.Evaluations
		}
		if j.accounts.Archive != nil {
			j.accounts.Archive.offer(g, scores[i], j.bench.fitness(t, 0))
		}
	}
	return nil
}

// goal sums the measures that lead to solving. It leaves the weights out, so
// that they cannot pull a search away from the goal.
func (a *arena) goal(t total) (sum float64) {
	for i, measure := range a.spec.Measures {
		if measure.Goal {
			sum += t.measures[i]
		}
	}
	return sum / float64(t.episodes)
}
