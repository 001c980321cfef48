package lab

import (
	"cmp"
	"context"
	"slices"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/internal/genome"
)

const leaderCount = 10

// An archive keeps the candidates worth showing, for a search that has no finalists.
type archive struct {
	// Leaders are the fittest that act differently, best first.
	Leaders []entry `json:"leaders"`
	// BySize has, for each number of transitions, the best at the task. Its
	// fitness leaves the size out.
	BySize []entry `json:"by_size"`
}

type entry struct {
	Found *genome.Phenotype `json:"genome"` // nil for a size that was never seen
	Score evolve.Score      `json:"score"`
	key   string
}

func (e *entry) behaviour() string {
	if e.key == "" {
		e.key = e.Found.Key()
	}
	return e.key
}

func (a *archive) offer(g genome.Genome, score evolve.Score, taskScore float64) {
	if len(a.Leaders) < leaderCount || score.Fitness > a.Leaders[leaderCount-1].Score.Fitness {
		a.lead(g, score)
	}
	size := g.Driver().Transitions()
	for len(a.BySize) <= size {
		a.BySize = append(a.BySize, entry{})
	}
	if held := &a.BySize[size]; held.Found == nil || taskScore > held.Score.Fitness {
		held.Found, held.Score.Fitness = new(g.Phenotype()), taskScore
	}
}

func (a *archive) lead(g genome.Genome, score evolve.Score) {
	key, place := g.Key(), 0
	for place < len(a.Leaders) && a.Leaders[place].behaviour() != key {
		place++
	}
	if place == len(a.Leaders) {
		a.Leaders = append(a.Leaders, entry{})
	} else if score.Fitness <= a.Leaders[place].Score.Fitness {
		return
	}
	a.Leaders[place] = entry{new(g.Phenotype()), score, key}
	slices.SortStableFunc(a.Leaders, func(x, y entry) int { return cmp.Compare(y.Score.Fitness, x.Score.Fitness) })
	a.Leaders = a.Leaders[:min(len(a.Leaders), leaderCount)]
}

// leaders scores the champion, the other finalists and the archive's leaders on unseen layouts.
func (r *Run) leaders(ctx context.Context, champion genome.Phenotype) ([]Candidate, error) {
	genomes := []genome.Phenotype{champion}
	others := r.entrants()
	for _, leader := range r.accounts.Archive.Leaders {
		others = append(others, r.charter.Tidied(*leader.Found))
	}
	for _, other := range others {
		if len(genomes) < leaderCount && !slices.ContainsFunc(genomes, func(g genome.Phenotype) bool { return g.Key() == other.Key() }) {
			genomes = append(genomes, other)
		}
	}
	leaders, err := r.candidates(ctx, genomes)
	slices.SortStableFunc(leaders, func(a, b Candidate) int { return cmp.Compare(b.Fitness, a.Fitness) })
	return leaders, err
}

// front returns the machines that no smaller one matches at the task, smallest
// first. It draws on the archive, the finalists, and on what is left as the champion loses
// one transition after another.
func (r *Run) front(ctx context.Context, champion genome.Phenotype) ([]Candidate, error) {
	if champion.Machine == nil {
		return nil, nil
	}
	genomes, err := r.whittle(ctx, r.plain(champion))
	if err != nil {
		return nil, err
	}
	var best *entry
	for _, held := range r.accounts.Archive.BySize {
		if held.Found != nil && (best == nil || held.Score.Fitness > best.Score.Fitness) {
			best, genomes = &held, append(genomes, r.plain(r.charter.Tidied(*held.Found)))
		}
	}
	size := champion.Machine.Transitions()
	for _, finalist := range r.search.finalists() {
		if tidy := r.plain(r.charter.Tidied(finalist)); tidy.Machine.Transitions() < size {
			size, genomes = tidy.Machine.Transitions(), append(genomes, tidy)
		}
	}
	candidates, err := r.candidates(ctx, genomes)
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

// plain frees a tidied machine from the shape of its matrix, if it has one.
func (r *Run) plain(found genome.Phenotype) genome.Phenotype {
	if found.Notation == "" {
		return found
	}
	return r.charter.Tidied(genome.Phenotype{Machine: found.Machine})
}

// whittle lists a machine, and then the best machine with one transition less, and so on.
func (r *Run) whittle(ctx context.Context, last genome.Phenotype) ([]genome.Phenotype, error) {
	const largestWorthWhittling = 64
	genomes := []genome.Phenotype{last}
	for last.Machine.Transitions() <= largestWorthWhittling {
		smaller := r.charter.Smaller(last)
		if smaller == nil {
			break
		}
		totals, err := r.totals(ctx, smaller, r.training(0))
		if err != nil {
			return nil, err
		}
		best := 0
		for i, t := range totals {
			if r.bench.Fitness(t, 0) > r.bench.Fitness(totals[best], 0) {
				best = i
			}
		}
		last = smaller[best]
		genomes = append(genomes, last)
	}
	return genomes, nil
}
