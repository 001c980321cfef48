package lab

import (
	"cmp"
	"context"
	"slices"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
)

const leaderCount = 10

// An archive keeps the candidates worth showing, whatever the search keeps.
type archive struct {
	// Leaders are the fittest that act differently, best first.
	Leaders []evolve.Scored[*genome] `json:"leaders"`
	// BySize has, for each number of transitions, the best at the task. Its
	// fitness leaves the size out.
	BySize []evolve.Scored[*genome] `json:"by_size"`
}

func (a *archive) offer(g *genome, score evolve.Score, taskScore float64) {
	if len(a.Leaders) < leaderCount || score.Fitness > a.Leaders[leaderCount-1].Score.Fitness {
		a.lead(evolve.Scored[*genome]{Genome: g, Score: score})
	}
	size := g.transitions()
	for len(a.BySize) <= size {
		a.BySize = append(a.BySize, evolve.Scored[*genome]{})
	}
	if held := &a.BySize[size]; held.Genome == nil || taskScore > held.Score.Fitness {
		held.Genome, held.Score.Fitness = g, taskScore
	}
}

func (a *archive) lead(entrant evolve.Scored[*genome]) {
	twin := slices.IndexFunc(a.Leaders, func(l evolve.Scored[*genome]) bool { return l.Genome.behaviour() == entrant.Genome.behaviour() })
	if twin < 0 {
		a.Leaders = append(a.Leaders, entrant)
	} else if entrant.Score.Fitness > a.Leaders[twin].Score.Fitness {
		a.Leaders[twin] = entrant
	}
	slices.SortStableFunc(a.Leaders, func(x, y evolve.Scored[*genome]) int { return cmp.Compare(y.Score.Fitness, x.Score.Fitness) })
	a.Leaders = a.Leaders[:min(len(a.Leaders), leaderCount)]
}

// leaders scores the champion and the archive's leaders on unseen layouts.
func (r *Run) leaders(ctx context.Context, champion *genome) ([]Candidate, error) {
	genomes := []*genome{champion}
	for _, leader := range r.judge.accounts.Archive.Leaders {
		if leader.Genome.behaviour() != champion.behaviour() && len(genomes) < leaderCount {
			genomes = append(genomes, leader.Genome)
		}
	}
	leaders, err := r.judge.bench.candidates(ctx, r.plan.Seed, genomes)
	slices.SortStableFunc(leaders, func(a, b Candidate) int { return cmp.Compare(b.Fitness, a.Fitness) })
	return leaders, err
}

// front returns the machines that no smaller one matches at the task, smallest
// first. It draws on the archive, and on what is left as the champion loses
// one transition after another.
func (r *Run) front(ctx context.Context, champion *genome) ([]Candidate, error) {
	if champion.machine == nil {
		return nil, nil
	}
	genomes, err := r.whittle(ctx, champion.machine.Simplify())
	if err != nil {
		return nil, err
	}
	var best *evolve.Scored[*genome]
	for _, held := range r.judge.accounts.Archive.BySize {
		if held.Genome != nil && (best == nil || held.Score.Fitness > best.Score.Fitness) {
			best, genomes = &held, append(genomes, &genome{machine: held.Genome.machine.Simplify()})
		}
	}
	candidates, err := r.judge.bench.candidates(ctx, r.plan.Seed, genomes)
	slices.SortStableFunc(candidates, func(a, b Candidate) int {
		return cmp.Or(a.Transitions-b.Transitions, cmp.Compare(b.TaskScore, a.TaskScore))
	})
	var front []Candidate
	for _, candidate := range candidates {
		if front == nil || candidate.TaskScore > front[len(front)-1].TaskScore {
			front = append(front, candidate)
		}
	}
	return front, err
}

// whittle lists m, and then the best machine with one transition less, and so on.
func (r *Run) whittle(ctx context.Context, m *fsm.Machine) ([]*genome, error) {
	const largestWorthWhittling = 64
	genomes := []*genome{{machine: m}}
	for m.Transitions() > 0 && m.Transitions() <= largestWorthWhittling {
		var smaller []*genome
		for from, state := range m.States {
			for index := range state.Transitions {
				cut := m.Clone()
				cut.States[from].Transitions = slices.Delete(cut.States[from].Transitions, index, index+1)
				smaller = append(smaller, &genome{machine: cut})
			}
		}
		totals, err := r.judge.bench.play(ctx, smaller, r.judge.trial(0))
		if err != nil {
			return nil, err
		}
		best := 0
		for i, t := range totals {
			if r.judge.bench.fitness(t, 0) > r.judge.bench.fitness(totals[best], 0) {
				best = i
			}
		}
		m = smaller[best].machine.Simplify()
		genomes = append(genomes, &genome{machine: m})
	}
	return genomes, nil
}
