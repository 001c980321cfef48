package lab_test

import (
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
)

func seconds(work func()) float64 {
	began := time.Now()
	work()
	return time.Since(began).Seconds()
}

// BenchmarkFastAgainstStepwise times whole runs on one core, and checks that they agree.
func BenchmarkFastAgainstStepwise(b *testing.B) {
	var fast, stepwise float64
	plan := open(b, "fire-mealy-refill", "search=classic")
	for plan.Workers = 1; b.Loop(); plan.Seed++ {
		var first, second *lab.Result
		plan.Stepwise = false
		fast += seconds(func() { first = must.Get(plan.Evolve(b.Context())) })
		plan.Stepwise = true
		stepwise += seconds(func() { second = must.Get(plan.Evolve(b.Context())) })
		if asJSON(first) != asJSON(second) {
			b.Fatal("the two simulators gave different runs")
		}
	}
	b.ReportMetric(1000*fast/float64(b.N), "ms-fast")
	b.ReportMetric(1000*stepwise/float64(b.N), "ms-stepwise")
	b.ReportMetric(stepwise/fast, "times-faster")
}

func BenchmarkRun(b *testing.B) {
	for _, search := range []string{"classic", "auto"} {
		b.Run(search, func(b *testing.B) {
			plan := open(b, "fire-mealy-refill", "search="+search)
			for plan.Workers = 1; b.Loop(); plan.Seed++ {
				must.Get(plan.Evolve(b.Context()))
			}
		})
	}
}

func BenchmarkStudyOnTwoCores(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var took [3]float64
	for b.Loop() {
		for cores := 1; cores <= 2; cores++ {
			runtime.GOMAXPROCS(cores)
			took[cores] += seconds(func() { study(b, 24, open(b, "fire-mealy-refill", "search=classic")) })
		}
	}
	b.ReportMetric(took[1]/took[2], "times-faster")
}

// BenchmarkLargeMap reports all the memory that the process took from the system.
func BenchmarkLargeMap(b *testing.B) {
	r, grid := rand.New(rand.NewPCG(1, 1)), mapfmt.NewGrid(512, 512)
	for i := range grid.Penalty {
		grid.Penalty[i] = []uint8{0, 0, 0, 0, 0, 0, 0, 30, 70, mapfmt.Wall}[r.IntN(10)]
	}
	plan := open(b, "fire-mealy-refill", "search=classic")
	plan.Scenario.Maps = []setup.NamedMap{{Name: "large", Map: mapfmt.FromGrid(grid)}}
	for b.Loop() {
		must.Get(plan.Evolve(b.Context()))
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}

type solveTimes struct{ first, checked, solved float64 }

func (sum *solveTimes) add(b *testing.B, scenario, search string, seed uint64) {
	plan := open(b, scenario, "search="+search, "until=solved")
	plan.Seed, plan.Workers = seed, 1
	run := must.Get(plan.Start())
	began, first := time.Now(), 0.0
	for run.OnFirstSolve(func() { first = time.Since(began).Seconds() }); !run.Done(); {
		must.Get(run.Step(b.Context()))
	}
	whole := time.Since(began).Seconds()
	if must.Get(run.Finish(b.Context())).Solved {
		sum.solved++
	} else {
		first = whole
	}
	sum.first, sum.checked = sum.first+first, sum.checked+whole
}

// BenchmarkTimeToFirstSolve divides all the time spent, in runs that fail too,
// by the runs that end solved. "first" stops the clock at the first solving
// candidate, and "checked" when the search itself is satisfied, which for auto
// is after it has tried that machine on more layouts.
func BenchmarkTimeToFirstSolve(b *testing.B) {
	const seeds = 100 // with a few, one failed run decides the ratio
	for _, scenario := range []string{"fire-moore-refill", "fire-mealy-refill"} {
		b.Run(scenario, func(b *testing.B) {
			var classic, auto solveTimes
			for b.Loop() {
				for seed := range uint64(seeds) {
					classic.add(b, scenario, "classic", seed+1)
					auto.add(b, scenario, "auto", seed+1)
				}
			}
			b.ReportMetric(1000*classic.first/classic.solved, "ms-classic")
			b.ReportMetric(1000*auto.first/auto.solved, "ms-auto")
			b.ReportMetric(classic.first/classic.solved/(auto.first/auto.solved), "times-sooner-first")
			b.ReportMetric(classic.checked/classic.solved/(auto.checked/auto.solved), "times-sooner-checked")
		})
	}
}
