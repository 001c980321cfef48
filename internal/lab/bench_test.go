package lab_test

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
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
	plan := labtest.Open(b, "fire-mealy-refill", "search=classic")
	plan.Workers = 1
	for ; b.Loop(); plan.Seed++ {
		var first, second *lab.Result
		plan.Stepwise = false
		fast += seconds(func() { first = must.Get(lab.Evolve(b.Context(), plan)) })
		plan.Stepwise = true
		stepwise += seconds(func() { second = must.Get(lab.Evolve(b.Context(), plan)) })
		if labtest.JSON(first) != labtest.JSON(second) {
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
			plan := labtest.Open(b, "fire-mealy-refill", "search="+search)
			plan.Workers = 1
			for ; b.Loop(); plan.Seed++ {
				must.Get(lab.Evolve(b.Context(), plan))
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
			took[cores] += seconds(func() { labtest.Summary(b, 24, labtest.Open(b, "fire-mealy-refill", "search=classic")) })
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
	plan := labtest.Open(b, "fire-mealy-refill", "search=classic")
	plan.Scenario.Maps = []setup.NamedMap{{Name: "large", Map: mapfmt.FromGrid(grid)}}
	for b.Loop() {
		must.Get(lab.Evolve(b.Context(), plan))
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}

// BenchmarkRunOnTwoCores also does two whole runs side by side, which is the most that this computer's second core gives.
func BenchmarkRunOnTwoCores(b *testing.B) {
	onTwoCores(b, "miner", "angler", "sheepdog", "smith", "drone", "bee")
}

func BenchmarkTeamsOnTwoCores(b *testing.B) { onTwoCores(b, "pack", "heist", "pong-duel") }

func onTwoCores(b *testing.B, scenarios ...string) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var one, two, pair float64
	for b.Loop() {
		for _, script := range scenarios {
			evolve := func(workers int) {
				p := labtest.Open(b, script)
				p.Workers = workers
				must.Get(lab.Evolve(b.Context(), p))
			}
			runtime.GOMAXPROCS(1)
			one += seconds(func() { evolve(1) })
			runtime.GOMAXPROCS(2)
			two += seconds(func() { evolve(2) })
			pair += seconds(func() {
				var other sync.WaitGroup
				other.Go(func() { evolve(1) })
				evolve(1)
				other.Wait()
			})
		}
	}
	b.ReportMetric(one/two, "times-faster")
	b.ReportMetric(2*one/pair, "times-faster-at-most")
}

// BenchmarkTraceMemory compares the heap that a search holds at two lengths of episode.
func BenchmarkTraceMemory(b *testing.B) {
	held := func(ticks string) (most float64) {
		run := must.Get(lab.Start(labtest.Open(b, "miner", "ticks="+ticks, "generations=15")))
		for !run.Done() {
			must.Get(run.Step(b.Context()))
			runtime.GC()
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			most = max(most, float64(memory.HeapAlloc)/1e6)
		}
		return most
	}
	for b.Loop() {
		usual, long := held("300"), held("20000")
		b.ReportMetric(usual, "MB-300-ticks")
		b.ReportMetric(long/usual, "times-as-much-at-20000")
	}
}
