package examples_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/mooreland/mooreland/internal/lab"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// BenchmarkTick gives the time of a tick in scripted worlds and in a built-in one, tick by tick.
func BenchmarkTick(b *testing.B) {
	for _, c := range [][2]string{
		{"fire-mealy-refill", "fire-timed/refill-when-empty.json"}, {"scripts/guard.star", "scripts/guard.json"}, {"scripts/robot.star", "scripts/robot.json"},
	} {
		b.Run(c[0], func(b *testing.B) {
			plan := open(b, c[0])
			m, task := must.Get(lab.LoadMachine(plan, c[1])), must.Get(plan.Scenario.Task(plan.Scenario.Maps[0]))
			scorer, ticks := must.Get(sim.NewScorer(task, sim.Agent{})), 0.0
			if _, scripted := plan.Scenario.World.(setup.Sourced); !scripted {
				scorer = sim.Stepwise(task, sim.Agent{})
			}
			index := slices.IndexFunc(plan.Spec().Measures, func(m sim.Measure) bool { return m.Name == "ticks" })
			var out sim.Outcome
			for layout := uint64(0); b.Loop(); layout++ {
				must.Do(scorer.Score(m, layout%10, &out))
				ticks += out.Measures[index]
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/ticks, "ns/tick")
		})
	}
}

// The manual's figures are of 20 runs each, which take minutes.
func TestAutoSolvesTheScriptsAndRandomDoesNot(t *testing.T) {
	for _, name := range []string{"scripts/guard.star", "scripts/robot.star"} {
		plan := open(t, name)
		result := must.Get(lab.Evolve(t.Context(), plan))
		// The baseline gets as many evaluations as auto took.
		plan = must.Get(plan.With(setup.Setting{Key: "search", Value: "random"}, setup.Setting{Key: "generations", Value: fmt.Sprint(len(result.Best) - 1)}))
		if baseline := must.Get(lab.Evolve(t.Context(), plan)); !result.Solved || baseline.Solved {
			t.Errorf("%s: auto has %v, and random %v", name, result.Fitness, baseline.Fitness)
		}
	}
}
