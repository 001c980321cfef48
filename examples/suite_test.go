package examples_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/stats"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
)

// heldOut reports whether a task took no part in choosing the search's defaults.
func heldOut(task string) bool {
	return slices.Contains([]string{"gunner", "lumberjack", "sheepdog", "signal", "smith", "soldier"}, filepath.Base(task))
}

// tasksIn lists the scripts that have a reference machine, without their extension.
func tasksIn(folders ...string) (tasks []string) {
	for _, folder := range folders {
		for _, path := range must.Get(filepath.Glob(filepath.Join(folder, "*.reference.json"))) {
			tasks = append(tasks, strings.TrimSuffix(path, ".reference.json"))
		}
	}
	return tasks
}

// A yardstick measures a machine from 0, as good as the idle one, to 1, as good as the reference.
type yardstick struct {
	testing.TB
	plan        plan.Plan
	idle, upper float64
	reference   *fsm.Machine
}

func newYardstick(t testing.TB, task string) yardstick {
	y := yardstick{TB: t, plan: labtest.Open(t, task+".star", "layout_seed=99")}
	y.reference = must.Get(lab.LoadMachine(y.plan, task+".reference.json"))
	y.upper = y.fitness(y.reference)
	if _, err := os.Stat(task + ".idle.json"); err == nil { // without one, idling scores 0
		y.idle = y.fitness(must.Get(lab.LoadMachine(y.plan, task+".idle.json")))
	}
	return y
}

func (y yardstick) fitness(m *fsm.Machine) float64 {
	return must.Get(lab.Score(y.Context(), y.plan, m, 300)).Fitness
}

func (y yardstick) share(m *fsm.Machine) float64 { return (y.fitness(m) - y.idle) / (y.upper - y.idle) }

// BenchmarkSuite runs the default search with five seeds on each task, and lists the shares.
func BenchmarkSuite(b *testing.B) {
	b.Run("own", func(b *testing.B) { measureSuite(b, tasksIn("scripts", "suite")) })
	b.Run("public", func(b *testing.B) { measureSuite(b, tasksIn(testenv.Data(b, "tasks"))) })
}

func measureSuite(b *testing.B, tasks []string) {
	var shares, unseen, sizes, leads []float64
	for b.Loop() {
		for _, task := range tasks {
			y, line := newYardstick(b, task), ""
			for seed := 1; seed <= 5; seed++ {
				result := must.Get(lab.Evolve(b.Context(), labtest.Open(b, task+".star", fmt.Sprint("seed=", seed))))
				share, lead := y.share(result.Machine.Machine), 0.0
				for _, leader := range result.Leaders {
					lead = math.Max(lead, y.share(leader.Machine.Machine)-share)
				}
				shares, sizes, leads = append(shares, share), append(sizes, float64(result.Transitions)/float64(y.reference.Transitions())), append(leads, lead)
				if heldOut(task) {
					unseen = append(unseen, share)
				}
				line += fmt.Sprintf(" %5.2f", share)
			}
			fmt.Printf("%-9s%s\n", filepath.Base(task), line)
		}
	}
	good := slices.DeleteFunc(slices.Clone(shares), func(share float64) bool { return share < 0.75 })
	b.ReportMetric(stats.Quantile(shares, 0.5), "median-share")
	b.ReportMetric(100*float64(len(good))/float64(len(shares)), "%-reach-0.75")
	b.ReportMetric(slices.Min(shares), "least-share")
	b.ReportMetric(stats.Quantile(sizes, 0.5), "median-size")
	b.ReportMetric(slices.Max(leads), "most-lead-of-a-leader")
	if unseen != nil {
		b.ReportMetric(stats.Quantile(unseen, 0.5), "median-share-held-out")
	}
}

func TestEachReferenceIsFarAboveItsIdleMachine(t *testing.T) {
	tasks := tasksIn("scripts", "suite")
	if len(tasks) != 18 {
		t.Errorf("there are %d tasks, and the manual says 18", len(tasks))
	}
	for _, task := range tasks {
		if y := newYardstick(t, task); y.upper < y.idle+60 {
			t.Errorf("%s: the reference has %.1f, and the idle machine %.1f", task, y.upper, y.idle)
		}
	}
}

// The manual's figures take minutes. These tasks stand for chains, waiting, timing and costs.
func TestTheDefaultSearchMatchesReferenceMachines(t *testing.T) {
	for _, task := range []string{"scripts/angler", "suite/baker", testenv.Data(t, "tasks/duelist"), testenv.Data(t, "tasks/farmer")} {
		result := must.Get(lab.Evolve(t.Context(), labtest.Open(t, task+".star")))
		y := newYardstick(t, task)
		if share := y.share(result.Machine.Machine); share < 0.75 || result.Transitions > 2*y.reference.Transitions() {
			t.Errorf("%s: a share of %.2f with %d transitions", task, share, result.Transitions)
		} else if filepath.Base(task) == "duelist" && !result.Solved {
			t.Error("the duelist does not win")
		}
	}
}
