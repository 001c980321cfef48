package examples_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/base/stats"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/explain"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/learn"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/sim"
)

// cleanPlay returns 30 episodes of the reference, without its states.
func cleanPlay(y yardstick) []tracefile.Episode {
	p, csv := must.Get(y.plan.With()), &bytes.Buffer{}
	p.LayoutSeed = 7
	if err := explain.WriteTrace(y.Context(), p, trial.Cast{p.Scenario.Trainee().DrivenAs(sim.Agent{Machine: y.reference})}, 30, csv); err != nil {
		y.Fatal(err)
	}
	play, _, err := tracefile.ReadPlay(y.Context(), "trace", csv.Bytes(), p.Spec().Vocabulary())
	if err != nil {
		y.Fatal(err)
	}
	for _, episode := range play {
		for i := range episode {
			episode[i].State = ""
		}
	}
	return play
}

// loggedLate shows a tenth of the changes of action one to three ticks late, beside the same senses.
func loggedLate(y yardstick) []tracefile.Episode {
	play, luck := cleanPlay(y), rng.New(1)
	for _, episode := range play {
		timely := slices.Clone(episode)
		for i := 1; i < len(episode); i++ {
			if !slices.Equal(timely[i].Actions, timely[i-1].Actions) && luck.IntN(10) == 0 {
				for j := range min(1+luck.IntN(3), len(episode)-i) {
					episode[i+j].Actions = episode[i-1].Actions
				}
			}
		}
	}
	return play
}

// playedLate makes a tenth of the changes of action so late, and the world goes on from there.
func playedLate(y yardstick) []tracefile.Episode {
	play, _ := labtest.StandIn{Habit: y.reference, Late: 0.1, Least: 1, Most: 3}.Play(y, y.plan, 7, 30)
	return play
}

// BenchmarkLearning learns each task's reference from its play, and lists the share of its gain and the transitions.
func BenchmarkLearning(b *testing.B) {
	own := tasksIn("scripts", "suite")
	unseen := func(task string) bool { return heldOut(task) && filepath.Base(task) != "soldier" } // which led to a change
	for _, group := range []struct {
		name  string
		tasks func(*testing.B) []string
	}{
		{"own", func(*testing.B) []string { return slices.DeleteFunc(slices.Clone(own), unseen) }},
		{"public", func(b *testing.B) []string { return tasksIn(testenv.Data(b, "tasks")) }},
		{"unseen", func(*testing.B) []string {
			return slices.DeleteFunc(slices.Clone(own), func(task string) bool { return !unseen(task) })
		}},
	} {
		b.Run(group.name+"/clean", func(b *testing.B) { measureLearning(b, group.tasks(b), cleanPlay, 0.9) })
		b.Run(group.name+"/logged-late", func(b *testing.B) { measureLearning(b, group.tasks(b), loggedLate, 0.75) })
		b.Run(group.name+"/played-late", func(b *testing.B) { measureLearning(b, group.tasks(b), playedLate, 0.75) })
	}
}

func measureLearning(b *testing.B, tasks []string, record func(yardstick) []tracefile.Episode, target float64) {
	var shares, sizes, seconds []float64
	met := 0
	for b.Loop() {
		for _, task := range tasks {
			y := newYardstick(b, task)
			play, p, began := record(y), labtest.Open(b, task+".star"), time.Now()
			result := must.Get(learn.FromPlay(b.Context(), p, play))
			seconds = append(seconds, time.Since(began).Seconds())
			share, size := y.share(result.Machine.Machine), float64(result.Transitions)/float64(y.reference.Transitions())
			shares, sizes = append(shares, share), append(sizes, size)
			if share >= target && size <= 2 {
				met++
			}
			fmt.Printf("%-10s %5.2f  %2d of %2d transitions  agreement %.3f\n", filepath.Base(task), share, result.Transitions, y.reference.Transitions(), result.Agreement)
		}
	}
	b.ReportMetric(100*float64(met)/float64(len(shares)), "%-on-target")
	b.ReportMetric(stats.Quantile(shares, 0.5), "median-share")
	b.ReportMetric(slices.Min(shares), "least-share")
	b.ReportMetric(stats.Quantile(sizes, 0.5), "median-size")
	b.ReportMetric(slices.Max(sizes), "most-size")
	b.ReportMetric(stats.Quantile(seconds, 0.5), "median-seconds")
}

// The cutler leaves its start in the first tick, and the slayer is a Mealy machine that waits unseen and strikes anew.
func TestLearningMatchesReferenceMachines(t *testing.T) {
	for task, record := range map[string]func(yardstick) []tracefile.Episode{"suite/cutler": loggedLate, "suite/slayer": cleanPlay} {
		y := newYardstick(t, task)
		result := must.Get(learn.FromPlay(t.Context(), labtest.Open(t, task+".star"), record(y)))
		if share := y.share(result.Machine.Machine); share < 0.9 || result.Transitions > 2*y.reference.Transitions() {
			t.Errorf("%s: a share of %.2f with %d transitions", task, share, result.Transitions)
		}
	}
}
