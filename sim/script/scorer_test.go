package script

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

func openTask(path, text string) (*task, error) {
	scenario, err := setup.NewWorlds(Language()).ParseScenario(path, []byte(text))
	if err != nil {
		return nil, err
	}
	made, err := scenario.Task(scenario.Maps[0])
	if err != nil {
		return nil, err
	}
	return made.(*task), nil
}

func readTask(path string) *task {
	return must.Get(openTask(path, string(must.Get(os.ReadFile(path)))))
}

func readMachine(t *task, path string) *fsm.Machine {
	file := must.Get(fsm.ParseFile(path, must.Get(os.ReadFile(path))))
	return must.Get(setup.Adopt(t.spec, path, file)).Machine
}

func newScorer(t *task) *scorer { return must.Get(t.NewScorer(sim.Agent{})).(*scorer) }

func newTape(t *task) *fsm.Tape { return fsm.NewTape(len(t.spec.Conditions), len(t.spec.Sensors)) }

func exampleScripts() []string {
	return must.Get(filepath.Glob(filepath.Join(testenv.Root(), "examples", "scripts", "*.star")))
}

func sharedScripts(t testing.TB) []string {
	return must.Get(filepath.Glob(testenv.Data(t, "tasks/*.star")))
}

// described prints all of an outcome, with the sign of a zero.
func described(out sim.Outcome) string { return fmt.Sprintf("%+v", out) }

func TestScorerAndSceneAgree(t *testing.T) {
	agree := func(t *testing.T, paths []string) {
		r := rand.New(rand.NewPCG(3, 4))
		for _, path := range paths {
			task := readTask(path)
			fast, reference := newScorer(task), task.blankScene(&router{task: task})
			for i := range 24 {
				task.byLine = i%3 == 0
				var gotTape, wantTape *fsm.Tape
				if i%4 > 0 {
					gotTape, wantTape = newTape(task), newTape(task)
				}
				fast.Record(gotTape)
				reference.runner.Record(wantTape)
				m, layout := fsmtest.Machine(r, task.spec.Vocabulary(), 5), r.Uint64()
				var got, want sim.Outcome
				fast.Score(m, layout, &got)
				reference.play(m, layout, &want, nil)
				if described(got) != described(want) || !reflect.DeepEqual(gotTape, wantTape) {
					t.Fatalf("%s: scored %+v and played %+v, or the tapes differ", path, got, want)
				} else if fast.pause > 0 {
					t.Fatalf("%s: the compiled script gave up", path)
				}
			}
		}
	}
	t.Run("examples", func(t *testing.T) { agree(t, append(exampleScripts(), "starter.star")) })
	t.Run("shared", func(t *testing.T) { agree(t, sharedScripts(t)) })
}

func TestAllOfTheExamplesIsCompiled(t *testing.T) {
	for _, path := range append(exampleScripts(), "starter.star") {
		s := newScorer(readTask(path))
		s.Record(newTape(s.scene.task))
		s.scene.thread.SetMaxExecutionSteps(1)
		s.scene.thread.OnMaxSteps = func(thread *starlark.Thread) {
			t.Fatalf("%s: %s is interpreted", path, thread.CallFrame(0).Name)
		}
		r := rand.New(rand.NewPCG(1, 2))
		for range 10 {
			must.Do(s.Score(fsmtest.Machine(r, s.scene.spec.Vocabulary(), 5), r.Uint64(), &sim.Outcome{}))
		}
	}
}

// BenchmarkCompiled plays the same episodes both ways in turn, onto a tape, with the routes known.
func BenchmarkCompiled(b *testing.B) {
	measure := func(b *testing.B, paths []string, machineSuffix string) {
		for _, path := range paths {
			b.Run(filepath.Base(path), func(b *testing.B) {
				task := readTask(path)
				m, s := readMachine(task, strings.TrimSuffix(path, ".star")+machineSuffix), newScorer(task)
				s.Record(newTape(task))
				const layouts = 10
				var out sim.Outcome
				var compiled, interpreted time.Duration
				ticks := 0
				for layout := range uint64(layouts) {
					must.Do(s.Score(m, layout, &out))
				}
				for b.Loop() {
					start := time.Now()
					for layout := range uint64(layouts) {
						must.Do(s.Score(m, layout, &out))
						ticks += s.scene.tick
					}
					middle := time.Now()
					for layout := range uint64(layouts) {
						s.scene.play(m, layout, &out, nil)
					}
					compiled, interpreted = compiled+middle.Sub(start), interpreted+time.Since(middle)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(compiled)/float64(ticks), "ns/tick")
				b.ReportMetric(float64(interpreted)/float64(compiled), "times-faster")
			})
		}
	}
	b.Run("examples", func(b *testing.B) {
		measure(b, []string{"../../examples/scripts/guard.star", "../../examples/scripts/robot.star"}, ".json")
	})
	b.Run("shared", func(b *testing.B) { measure(b, sharedScripts(b), ".reference.json") })
}
