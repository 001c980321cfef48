package evolve_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/mooreland/mooreland/evolve"
)

// ones is the classic toy problem: set all of 24 bits.
type ones struct{}

const length = 24

func (ones) Genes() int                                   { return length }
func (ones) Random(r *rand.Rand) uint32                   { return r.Uint32N(1 << length) }
func (ones) Mutate(g uint32, r *rand.Rand) uint32         { return g ^ 1<<r.IntN(length) }
func (o ones) Start(r *rand.Rand) uint32                  { return o.Random(r) }
func (o ones) Near(g uint32, _ bool, r *rand.Rand) uint32 { return o.Mutate(g, r) }
func (ones) Breadth(uint32) int                           { return length }

func (ones) Cross(a, b uint32, swap []bool) (uint32, uint32) {
	var mask uint32
	for i, swapped := range swap {
		if swapped {
			mask |= 1 << i
		}
	}
	return a&^mask | b&mask, b&^mask | a&mask
}

func judgeBy(score func(g uint32, trial int) evolve.Score) evolve.Judge[uint32] {
	return func(_ context.Context, trial int, genomes []uint32, scores []evolve.Score) error {
		for i, g := range genomes {
			scores[i] = score(g, trial)
		}
		return nil
	}
}

func countOnes(g uint32, _ int) evolve.Score {
	count := float64(bits.OnesCount32(g))
	return evolve.Score{Fitness: count, Goal: count, Solved: count == length}
}

func steps(t *testing.T, search evolve.Search[uint32], count int) (generations []evolve.Generation[uint32]) {
	t.Helper()
	for range count {
		generation, err := search.Step(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		generations = append(generations, generation)
	}
	return generations
}

func searches(judge evolve.Judge[uint32]) map[string]evolve.Search[uint32] {
	return map[string]evolve.Search[uint32]{
		"classic":    evolve.NewClassic(ones{}, judge, evolve.ClassicOptions{Population: 21, Swap: 0.5}, 1),
		"roulette":   evolve.NewClassic(ones{}, judge, evolve.ClassicOptions{Population: 21, Selection: evolve.Roulette, Crossover: evolve.OnePoint, Retired: 0.8}, 1),
		"tournament": evolve.NewClassic(ones{}, judge, evolve.ClassicOptions{Population: 21, Swap: 0.5, Selection: evolve.Tournament, Retired: 0.9}, 1),
		"auto":       evolve.NewAuto(ones{}, judge, 21, 1),
		"random":     evolve.NewRandom(ones{}, judge, 21, 1),
	}
}

func TestClassicFollowsThePublishedSteps(t *testing.T) {
	const n = 7
	generations := steps(t, evolve.NewClassic(ones{}, judgeBy(countOnes), evolve.ClassicOptions{Population: n, Swap: 0.25}, 1), 200)
	swaps := 0
	for number, generation := range generations[1:] {
		b := generation.Breeding
		var pairs [][2]int
		var all, kept []float64
		for i, child := range b.Children {
			if want, _ := (ones{}).Cross(b.Parents[child.Parent].Genome, b.Parents[child.Mate].Genome, child.Swapped); child.Crossed != want || bits.OnesCount32(child.Genome^want) != 1 {
				t.Fatal("a child is not its parents crossed and then mutated")
			}
			if b.Parents[i].Genome != generations[number].Breeding.Survivors[i].Genome {
				t.Fatal("the parents are not the last survivors")
			}
			pairs, all, kept = append(pairs, [2]int{child.Parent, child.Mate}), append(all, child.Score.Fitness, b.Parents[i].Score.Fitness), append(kept, b.Survivors[n-1-i].Score.Fitness)
			swaps += len(slices.DeleteFunc(slices.Clone(child.Swapped), func(swapped bool) bool { return !swapped }))
		}
		slices.Sort(all)
		if !slices.Equal(pairs, [][2]int{{0, 6}, {6, 0}, {1, 5}, {5, 1}, {2, 4}, {4, 2}, {3, 3}}) || !slices.Equal(kept, all[n:]) {
			t.Fatalf("pairs %v; %v survived of %v", pairs, kept, all)
		}
	}
	if share := float64(swaps) / (199 * n * length); math.Abs(share-0.25) > 0.02 {
		t.Errorf("%.3f of the genes were swapped", share)
	}
}

func TestSearchesKeepTheirBudgetAndAllButRandomSolve(t *testing.T) {
	const budget = 21 + 2*21*100
	evaluations := 0
	for name, search := range searches(judgeBy(func(g uint32, trial int) evolve.Score { evaluations++; return countOnes(g, trial) })) {
		evaluations = 0
		if best := steps(t, search, 101)[100].Best; best.Score.Solved != (name != "random") || evaluations > budget || evaluations < budget-map[string]int{"auto": 21}[name] {
			t.Errorf("%s: %+v after %d evaluations", name, best, evaluations)
		}
	}
}

func TestNaNNeverRanksAsBest(t *testing.T) {
	for name, search := range searches(judgeBy(func(g uint32, trial int) evolve.Score {
		if g%2 == 1 {
			return evolve.Score{Fitness: math.NaN(), Goal: 99, Solved: true}
		}
		return countOnes(g, trial)
	})) {
		for _, generation := range steps(t, search, 30) {
			if generation.Best.Genome%2 == 1 || math.IsNaN(generation.Mean) {
				t.Fatalf("%s: %+v, mean %v", name, generation.Best, generation.Mean)
			}
		}
	}
}

// The low byte must be set on most trials, but on any one trial a single bit of it will do.
func TestAutoIsNotFooledByALuckyTrial(t *testing.T) {
	judge := judgeBy(func(g uint32, trial int) evolve.Score {
		needed := g >> (trial % 8) & 1
		return evolve.Score{Fitness: float64(100*needed) - float64(bits.OnesCount32(g)), Goal: float64(needed), Solved: needed == 1}
	})
	if best := steps(t, evolve.NewAuto(ones{}, judge, 50, 1), 100)[99].Best; !best.Score.Solved || best.Genome&0xff != 0xff {
		t.Errorf("the champion is %b, %+v", best.Genome, best.Score)
	}
}

func TestCancellingStopsASearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for name, search := range searches(judgeBy(countOnes)) {
		if _, err := search.Step(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestStop(t *testing.T) {
	for want, stop := range map[string]evolve.Stop{
		"":            {Generations: 4, Target: new(6.0), Stagnation: 3, Time: time.Hour},
		"generations": {Generations: 3},
		"target":      {Generations: 9, Target: new(4.0)},
		"stagnation":  {Generations: 9, Stagnation: 2},
		"time":        {Generations: 9, Time: time.Second},
		"solved":      {Generations: 9, Solved: true},
	} {
		if got := stop.Reason([]float64{1, 5, 5, 4}, true, time.Minute); got != want {
			t.Errorf("%+v: %q", stop, got)
		}
	}
}

func ExampleNewClassic() {
	search := evolve.NewClassic(ones{}, judgeBy(countOnes), evolve.ClassicOptions{Population: 30, Swap: 0.5}, 1)
	for {
		if generation, _ := search.Step(context.Background()); generation.Best.Score.Solved {
			fmt.Printf("%b\n", generation.Best.Genome)
			return
		}
	}
	// Output: 111111111111111111111111
}
