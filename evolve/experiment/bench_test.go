package experiment_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/mooreland/mooreland/evolve/experiment"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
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
		var first, second *experiment.Result
		plan.Stepwise = false
		fast += seconds(func() { first = must(plan.Evolve(b.Context())) })
		plan.Stepwise = true
		stepwise += seconds(func() { second = must(plan.Evolve(b.Context())) })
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
				must(plan.Evolve(b.Context()))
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
	plan.Scenario.Maps = []sim.NamedMap{{Name: "large", Map: mapfmt.FromGrid(grid)}}
	for b.Loop() {
		must(plan.Evolve(b.Context()))
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}

// BenchmarkTimeToFirstSolve divides all the time spent, in runs that fail too,
// by the runs that found a solving machine.
func BenchmarkTimeToFirstSolve(b *testing.B) {
	for _, scenario := range []string{"fire-moore-refill", "fire-mealy-refill"} {
		b.Run(scenario, func(b *testing.B) {
			spent, solved := map[string]float64{}, map[string]float64{}
			for seed := uint64(1); b.Loop(); seed++ {
				for _, search := range []string{"classic", "auto"} {
					plan := open(b, scenario, "search="+search, "until=solved")
					plan.Seed, plan.Workers = seed, 1
					run := must(plan.Start())
					spent[search] += seconds(func() {
						for !run.Done() {
							must(run.Step(b.Context()))
						}
					})
					if must(run.Finish(b.Context())).Solved {
						solved[search]++
					}
				}
			}
			each := func(search string) float64 { return 1000 * spent[search] / math.Max(solved[search], 1) }
			b.ReportMetric(each("classic"), "ms-classic")
			b.ReportMetric(each("auto"), "ms-auto")
			b.ReportMetric(each("classic")/each("auto"), "times-sooner")
		})
	}
}
