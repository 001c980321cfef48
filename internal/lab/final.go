package lab

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/trial"
)

// The final chooses the champion on layouts that neither the search nor the report uses.
const (
	finalShare  = 0.06 // of the auto search's budget
	heatLayouts = 10   // between two cuts of the field
	mostLayouts = 300  // for any one finalist
	// In standard errors of the difference from the leader, layout by layout.
	clearlyBehind, toldApart = 2.2, 0.7
	// Where luck hides even large differences, a smaller machine may cost only this share of the leader's fitness.
	smallLoss = 0.03
)

type finalist struct {
	genome.Phenotype
	fitness []float64 // by layout
	solved  int
	changes int // of state, where the world keeps a tape
}

// lag returns how far it is behind another on average, and the standard error of that.
func (f *finalist) lag(other *finalist) (mean, err float64) {
	n := float64(len(f.fitness))
	for i, own := range f.fitness {
		mean += (other.fitness[i] - own) / n
	}
	for i, own := range f.fitness {
		off := other.fitness[i] - own - mean
		err += float64(off * off)
	}
	return mean, math.Sqrt(err / max(1, n-1) / n)
}

// starts lists what the run started from, if anything.
func (r *Run) starts() (starts []genome.Phenotype) {
	if seed, ok := r.charter.Seed(); ok {
		starts = append(starts, seed.Phenotype())
	}
	if r.past.Heirloom != nil {
		starts = append(starts, *r.past.Heirloom)
	}
	return starts
}

// entrants lists up to ten that act differently, best first as trained.
func (r *Run) entrants(veterans ...genome.Phenotype) (entrants []genome.Phenotype) {
	known, finalists := map[string]bool{}, r.search.finalists()
	// The best that never changes state is always among them, lest the champion do worse.
	if still := slices.IndexFunc(finalists, func(f genome.Phenotype) bool { return f.Driver().Transitions() == 0 }); still > 1 {
		finalists = slices.Insert(finalists, 1, finalists[still])
	}
	for _, found := range slices.Concat([]genome.Phenotype{r.past.Champion.Genome}, r.starts(), veterans, finalists) {
		found = r.charter.Tidied(found)
		if key := found.Key(); !known[key] {
			known[key], entrants = true, append(entrants, found)
		}
		if len(entrants) == leaderCount {
			break
		}
	}
	return entrants
}

// allowance is the episodes that the search has left of its budget. A run that
// ends early spends no more on its final than it did on searching.
func (r *Run) allowance() int {
	if !r.Done() {
		return r.accounts.Played / 16
	}
	return max(0, min(r.plan.Episodes()-r.accounts.Played, r.accounts.Played))
}

// final races the entrants, best first as trained, within so many episodes.
func (r *Run) final(ctx context.Context, entrants []genome.Phenotype, allowance int) (champion genome.Phenotype, played int, err error) {
	var field []*finalist
	for _, entrant := range entrants[:min(len(entrants), max(1, allowance/heatLayouts/4, min(2, allowance/4)))] {
		field = append(field, &finalist{Phenotype: entrant})
	}
	for layouts := 0; len(field) > 1 && layouts < mostLayouts; {
		more := min(heatLayouts, (allowance-played)/len(field))
		if more == 0 {
			break
		}
		if err := r.heat(ctx, field, layouts, more); err != nil {
			return genome.Phenotype{}, 0, err
		}
		layouts, played = layouts+more, played+more*len(field)
		field = narrowed(r.cut(field, clearlyBehind), 2+leaderCount*(allowance-played)/allowance/2)
	}
	// What the run started from gives way only to a sure gain, if there were layouts enough to show one.
	for _, start := range r.starts() {
		key, leader := r.charter.Tidied(start).Key(), field[0]
		if i := slices.IndexFunc(field, func(f *finalist) bool { return f.Key() == key }); i > 0 && !r.plan.Settings.UntilSolved && len(leader.fitness) >= UnseenEpisodes {
			if lag, err := field[i].lag(leader); lag <= clearlyBehind*err && field[i].Driver().Transitions() <= leader.Driver().Transitions() {
				return field[i].Phenotype, played, nil
			}
		}
	}
	field = r.cut(field, toldApart)
	return slices.MinFunc(field, func(a, b *finalist) int {
		return cmp.Or(a.Driver().Transitions()-b.Driver().Transitions(), a.changes-b.changes)
	}).Phenotype, played, nil
}

// heat plays more layouts with all of the field.
func (r *Run) heat(ctx context.Context, field []*finalist, first, count int) error {
	type result struct {
		fitness float64
		solved  bool
		changes int
	}
	results := make([]result, count*len(field))
	err := r.aligned.Each(len(results), func(job int, player *trial.Player) error {
		f, layout := field[job%len(field)], first+job/len(field)
		episode := trial.Episode{Map: layout % r.bench.Maps(), Layout: rng.Derive(r.plan.Seed, plan.FinalStream, uint64(layout))}
		outcome, trace, err := player.Trace(ctx, trial.Cast{r.bench.Trainee(f.Driver())}, episode, nil)
		if err == nil {
			results[job] = result{r.bench.Weights.Fitness(outcome.Measures, f.Driver().Transitions()), outcome.Solved, 0}
		}
		if trace.Tape != nil {
			results[job].changes = trace.Tape.Changes()
		}
		return err
	})
	for job, result := range results {
		f := field[job%len(field)]
		f.fitness, f.changes = append(f.fitness, result.fitness), f.changes+result.changes
		if result.solved {
			f.solved++
		}
	}
	return err
}

// narrowed keeps the first few, so that the layouts go to those that may win. One that has solved them all stays too.
func narrowed(field []*finalist, places int) []*finalist {
	kept := min(len(field), places)
	return append(field[:kept], slices.DeleteFunc(field[kept:], func(f *finalist) bool { return f.solved < len(f.fitness) })...)
}

// cut keeps those within so many standard errors of the leader, who comes first.
func (r *Run) cut(field []*finalist, errors float64) []*finalist {
	// A run that stops when solved is after the surest solver, and only then after fitness.
	surety := func(f *finalist) int {
		if r.plan.Settings.UntilSolved && float64(f.solved) >= solvedShare*float64(len(f.fitness)) {
			return f.solved
		}
		return 0
	}
	slices.SortStableFunc(field, func(a, b *finalist) int {
		lag, _ := a.lag(b)
		return cmp.Or(surety(b)-surety(a), cmp.Compare(lag, 0))
	})
	leader, sum := field[0], 0.0
	for _, fitness := range leader.fitness {
		sum += fitness
	}
	return slices.DeleteFunc(field, func(f *finalist) bool {
		lag, err := f.lag(leader)
		// A lead that never varies says nothing of a rare failure, until many layouts have shown none.
		premature := errors == clearlyBehind && err < 1e-9 && f.solved == len(f.fitness) && len(f.fitness) < UnseenEpisodes
		return lag > float64(errors*err)+1e-9 && !premature || errors == toldApart && (surety(f) < surety(leader) || lag*float64(len(f.fitness)) > smallLoss*math.Abs(sum)+1e-9)
	})
}
