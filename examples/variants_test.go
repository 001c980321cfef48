package examples_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/stats"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/variant"
)

// freshLayouts are those of run --seed 99, which neither a choice nor a variant's own report has seen.
const freshLayouts = 1000

// An evolved is a task after the default search.
type evolved struct {
	yardstick
	name   string
	run    *lab.Run
	result *lab.Result
	took   time.Duration
}

func evolveTask(b *testing.B, task string) evolved {
	began, run := time.Now(), must.Get(lab.Start(labtest.Open(b, task+".star")))
	for !run.Done() {
		must.Get(run.Step(b.Context()))
	}
	result := must.Get(run.Finish(b.Context()))
	took := time.Since(began)
	return evolved{newYardstick(b, task), filepath.Base(task), run, result, took}
}

// granted returns the result with its variants.
func (e evolved) granted(wish variant.Wish) lab.Result {
	result := *e.result
	if err := e.run.AddVariants(e.Context(), &result, wish, nil); err != nil {
		e.Fatal(err)
	}
	return result
}

func (e evolved) fresh(v variant.Variant) lab.Report {
	return must.Get(lab.Score(e.Context(), must.Get(v.InForce(e.plan)), v.Machine.Machine, freshLayouts))
}

// BenchmarkVariants evolves each task once, and lists its ladder and its variety.
func BenchmarkVariants(b *testing.B) {
	var tasks []evolved
	for _, task := range tasksIn("scripts", "suite", testenv.Data(b, "tasks")) {
		tasks = append(tasks, evolveTask(b, task))
	}
	b.Run("ladder", func(b *testing.B) { measureLadders(b, tasks) })
	b.Run("variety", func(b *testing.B) { measureVarieties(b, tasks) })
}

// measureLadders aims at solved. In a task with no goal it aims at as much of the way from idle to the champion's fitness.
func measureLadders(b *testing.B, tasks []evolved) {
	misses := map[string][]float64{}
	var stalls, episodes, times []float64
	for b.Loop() {
		for _, e := range tasks {
			best := e.fresh(variant.Variant{Machine: e.result.Machine})
			wish, unit := variant.Wish{Measure: variant.Solved, Values: []float64{0.2, 0.5, 0.8}}, 1.0
			if best.Solved == 0 {
				wish.Measure, unit = variant.Fitness, best.Fitness-e.idle
				for i, share := range wish.Values {
					wish.Values[i] = math.Round(e.idle + share*unit)
				}
			}
			began := time.Now()
			result := e.granted(wish)
			times = append(times, 1+float64(time.Since(began))/float64(e.took))
			episodes = append(episodes, float64(result.EpisodesPlayed)/float64(e.result.EpisodesPlayed))
			line := fmt.Sprintf("%-11s%-8s champion %.2f, off by", e.name, wish.Measure, best.Solved)
			for i, v := range result.Variants {
				report := e.fresh(v)
				reached := report.Solved
				if wish.Measure == variant.Fitness {
					reached = report.Fitness
				} else if wish.Values[i] > best.Solved {
					line += "      -"
					continue
				}
				off := (reached - wish.Values[i]) / unit
				misses[wish.Measure], stalls = append(misses[wish.Measure], math.Abs(off)), append(stalls, *v.Aim.Stalled)
				line += fmt.Sprintf(" %+.3f", off)
			}
			fmt.Printf("%s, cost %.2f\n", line, episodes[len(episodes)-1])
		}
	}
	for measure, all := range misses {
		b.ReportMetric(float64(len(all)), measure+"-aims")
		b.ReportMetric(float64(len(slices.DeleteFunc(slices.Clone(all), func(off float64) bool { return off > 0.07 }))), measure+"-met")
		b.ReportMetric(stats.Quantile(all, 0.5), measure+"-median-miss")
		b.ReportMetric(slices.Max(all), measure+"-worst-miss")
	}
	b.ReportMetric(stats.Quantile(stalls, 0.5), "median-stalled")
	b.ReportMetric(slices.Max(stalls), "most-stalled")
	b.ReportMetric(stats.Quantile(episodes, 0.5), "median-episodes/run")
	b.ReportMetric(slices.Max(episodes), "most-episodes/run")
	b.ReportMetric(stats.Quantile(times, 0.5), "median-time/run")
	b.ReportMetric(slices.Max(times), "most-time/run")
}

func measureVarieties(b *testing.B, tasks []evolved) {
	const wanted = 4
	var gains, distances, costs []float64
	full := 0
	for b.Loop() {
		full = 0
		for _, e := range tasks {
			result, line := e.granted(variant.Wish{Variety: wanted}), ""
			best := e.fresh(result.Variants[0]).Fitness
			for i, v := range result.Variants[1:] {
				gains = append(gains, (e.fresh(v).Fitness-e.idle)/(best-e.idle))
				line += fmt.Sprintf(" %.2f", gains[len(gains)-1])
				for _, other := range result.Variants[:i+1] {
					distance := 0.0
					for _, action := range v.Machine.Vocabulary.Actions {
						distance += math.Abs(v.ActionShares[action] - other.ActionShares[action])
					}
					distances = append(distances, distance)
				}
			}
			if len(result.Variants) == wanted {
				full++
			}
			costs = append(costs, float64(result.EpisodesPlayed)/float64(e.result.EpisodesPlayed))
			fmt.Printf("%-11s%d machines, cost %.2f, gains 1.00%s\n", e.name, len(result.Variants), costs[len(costs)-1], line)
		}
	}
	b.ReportMetric(float64(len(tasks)), "tasks")
	b.ReportMetric(float64(full), "with-four")
	b.ReportMetric(stats.Quantile(gains, 0.5), "median-gain")
	b.ReportMetric(slices.Min(gains), "least-gain")
	b.ReportMetric(slices.Min(distances), "least-distance")
	b.ReportMetric(stats.Quantile(costs, 0.5), "median-episodes/run")
}
