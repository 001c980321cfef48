// Package evolve searches over any kind of genome.
//
// A [Species] says how genomes are made and varied, and a [Judge] scores them.
// A [Search] advances a generation at a time: [NewClassic] is the published
// genetic algorithm, [NewAuto] one that usually does better, and [NewRandom] the
// blind baseline. A [Stop] says when to end. [NewAutoFor] gets more out of a
// [Problem] that can tell what happened in an episode.
//
// Each random stream is derived from the seed, the generation and an index, so
// a seed fixes the result however the judge spreads its work.
package evolve

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// A Species makes and varies genomes. It never changes one that it is given.
type Species[G any] interface {
	Random(r *rand.Rand) G
	// Genes counts the places at which two genomes can be crossed.
	Genes() int
	// Cross returns copies of a and b with the marked genes exchanged.
	Cross(a, b G, swap []bool) (G, G)
	Mutate(g G, r *rand.Rand) G
}

// A Score is how well a genome did. Higher is better, and NaN is worst.
type Score struct {
	Fitness float64 `json:"fitness"`
	Goal    float64 `json:"goal"` // progress towards solving, whatever it cost
	Solved  bool    `json:"solved"`
	// Clutter is what fitness does not charge for. Of two solutions that are
	// equally fit, the auto search takes the one with less.
	Clutter int `json:"clutter,omitempty"`
}

// A Judge fills in a score for each genome. All genomes judged under one trial
// number must meet the same conditions. Each counts as one evaluation.
type Judge[G any] func(ctx context.Context, trial int, genomes []G, scores []Score) error

// Scored is a genome with its latest score.
type Scored[G any] struct {
	Genome G     `json:"genome"`
	Score  Score `json:"score"`
}

// A Generation is what one step of a search gave. Number 0 is the first
// population, of n evaluations; each later one takes 2n. The auto search may take
// some of them a generation late.
type Generation[G any] struct {
	Number   int
	Best     Scored[G]
	Mean     float64      // of the population, or of the candidates tried
	Breeding *Breeding[G] // classic only
}

// A Search is a run in progress. Its JSON is a checkpoint: unmarshalled into a
// search made with the same arguments, it goes on exactly as the first would.
type Search[G any] interface {
	// Step makes the next generation. After an error the search cannot go on.
	Step(ctx context.Context) (Generation[G], error)
	MarshalJSON() ([]byte, error)
	UnmarshalJSON([]byte) error
}

// rank sorts best first, and keeps the order of equals.
func rank[G any](population []Scored[G]) {
	slices.SortStableFunc(population, func(a, b Scored[G]) int { return cmp.Compare(b.Score.Fitness, a.Score.Fitness) })
}

func judgeAll[G any](ctx context.Context, judge Judge[G], trial int, genomes []G) ([]Scored[G], error) {
	scores := make([]Score, len(genomes))
	if err := cmp.Or(ctx.Err(), judge(ctx, trial, genomes, scores)); err != nil {
		return nil, err
	}
	scored := make([]Scored[G], len(genomes))
	for i := range scored {
		scored[i] = Scored[G]{genomes[i], scores[i]}
	}
	return scored, nil
}

// An average is a mean that leaves out NaN.
type average struct{ sum, count float64 }

func (a *average) add(value float64) {
	if !math.IsNaN(value) {
		a.sum, a.count = a.sum+value, a.count+1
	}
}

func (a average) mean() float64 { return a.sum / a.count }

func meanFitness[G any](population []Scored[G]) float64 {
	var fitness average
	for _, member := range population {
		fitness.add(member.Score.Fitness)
	}
	return fitness.mean()
}

// evaluationsIn is the budget of one generation.
func evaluationsIn(generation, population int) int { return population * min(generation+1, 2) }

// Stop says when a search ends. Apart from Generations, zero means never.
type Stop struct {
	Generations int
	Target      *float64      // the best fitness has reached this
	Solved      bool          // the best genome is solved
	Stagnation  int           // so many generations have passed with no new best
	Time        time.Duration // the only rule that makes a result depend on the machine
}

// Reason says why a search ends here, or "" if it goes on. best holds the best
// fitness of each generation so far, and solved is about the latest best genome.
func (s Stop) Reason(best []float64, solved bool, elapsed time.Duration) string {
	last := len(best) - 1
	switch {
	case last < 0:
		return ""
	case s.Solved && solved:
		return "solved"
	case s.Target != nil && best[last] >= *s.Target:
		return "target"
	case last >= s.Generations:
		return "generations"
	case s.Stagnation > 0 && last-firstBest(best) >= s.Stagnation:
		return "stagnation"
	case s.Time > 0 && elapsed >= s.Time:
		return "time"
	}
	return ""
}

func firstBest(values []float64) (first int) {
	for i, value := range values {
		if cmp.Less(values[first], value) {
			first = i
		}
	}
	return first
}
