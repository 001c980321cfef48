package lab_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/mapfmt"
)

func asJSON[T any](value T) string { return string(must.Get(json.Marshal(value))) }

func open(t testing.TB, scenario string, settings ...string) lab.Plan {
	t.Helper()
	plan, _, err := lab.Open(worlds.All(), scenario)
	if err != nil {
		t.Fatal(err)
	}
	var list []setup.Setting
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		list = append(list, setup.Setting{Key: key, Value: value})
	}
	return must.Get(plan.With(list...))
}

func onMap(plan lab.Plan, name string) lab.Plan {
	plan.Scenario.Maps = []setup.NamedMap{{Name: name, Map: must.Get(setup.LoadMap(worlds.All().List, name, mapfmt.Options{})).Map}}
	return plan
}

// everyKindOfRun calls test with a short plan for each search, encoding and machine.
func everyKindOfRun(t *testing.T, test func(*testing.T, lab.Plan)) {
	for _, search := range []string{"classic", "auto", "random"} {
		for _, encoding := range []string{"matrix", "rules"} {
			for _, machine := range []string{"moore", "mealy"} {
				t.Run(search+"-"+encoding+"-"+machine, func(t *testing.T) {
					test(t, open(t, "fire-timed", "search="+search, "encoding="+encoding, "machine="+machine, "population=21", "generations=12", "episodes=2"))
				})
			}
		}
	}
}

func TestASeedFixesTheResult(t *testing.T) {
	everyKindOfRun(t, func(t *testing.T, plan lab.Plan) {
		plan.Workers = 1
		want := must.Get(plan.Evolve(t.Context()))
		if want.Evaluations != 21+2*21*12 || want.Evaluations != plan.Budget() || len(want.Best) != 13 {
			t.Errorf("%d evaluations in %d generations", want.Evaluations, len(want.Best))
		}
		for _, plan.Workers = range []int{2, 8} {
			if got := must.Get(plan.Evolve(t.Context())); asJSON(got) != asJSON(want) {
				t.Errorf("%d workers gave another result", plan.Workers)
			}
		}
		if plan.Seed++; asJSON(must.Get(plan.Evolve(t.Context())).Mean) == asJSON(want.Mean) {
			t.Error("another seed gave the same run")
		}
	})
}

func TestStepwiseRunsEqualFastOnes(t *testing.T) {
	plan := open(t, "fire-mealy-refill", "search=classic", "population=20", "generations=5")
	fast := must.Get(plan.Evolve(t.Context()))
	if plan.Stepwise = true; asJSON(must.Get(plan.Evolve(t.Context()))) != asJSON(fast) {
		t.Error("the runs differ")
	}
}

func TestAResumedRunEqualsAnUnbrokenOne(t *testing.T) {
	everyKindOfRun(t, func(t *testing.T, plan lab.Plan) {
		run := must.Get(plan.Start())
		for !run.Done() {
			must.Get(run.Step(t.Context()))
			run = must.Get(plan.Resume("checkpoint", must.Get(run.Checkpoint())))
		}
		if asJSON(must.Get(run.Finish(t.Context()))) != asJSON(must.Get(plan.Evolve(t.Context()))) {
			t.Error("the runs differ")
		}
		plan.Seed++
		if _, err := plan.Resume("checkpoint", must.Get(run.Checkpoint())); err == nil || !strings.Contains(err.Error(), "another run") {
			t.Errorf("resuming another seed: %v", err)
		}
	})
}

func TestASavedRunReplaysWithItsMapGone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cave.tga")
	data, _, err := mapfmt.Encode(path, must.Get(setup.LoadMap(nil, "cave", mapfmt.Options{})).Map)
	if err != nil || os.WriteFile(path, data, 0o644) != nil {
		t.Fatal(err)
	}
	plan := onMap(open(t, "fire-timed", "generations=8", "seed=77", "speed=13"), path)
	plan.TestMaps = onMap(plan, "maze").Scenario.Maps
	want := must.Get(plan.Evolve(t.Context()))
	saved := must.Get(plan.EncodeRun(want))
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	again, got, err := lab.Decode(worlds.All(), "elsewhere/run.json", saved)
	if err != nil || asJSON(got) != asJSON(want) {
		t.Fatalf("the run reads back otherwise (%v)", err)
	}
	if report := must.Get(again.Score(t.Context(), got.Machine.Machine, lab.UnseenEpisodes)); report.Fitness != want.Fitness {
		t.Errorf("the champion scores %v, not %v", report.Fitness, want.Fitness)
	}
	if asJSON(must.Get(again.Evolve(t.Context()))) != asJSON(want) {
		t.Error("evolving the saved plan gave another run")
	}
}

func TestTheFrontTradesSizeForScore(t *testing.T) {
	plan := open(t, "fire-mealy-refill")
	result := must.Get(plan.Evolve(t.Context()))
	sizes := map[int]float64{}
	for i, c := range result.Front {
		if i > 0 && (c.Transitions <= result.Front[i-1].Transitions || c.TaskScore <= result.Front[i-1].TaskScore) {
			t.Errorf("entry %d is no trade against the one before", i)
		}
		sizes[c.Transitions] = must.Get(plan.Score(t.Context(), c.Machine.Machine, 20)).Measures["flames_out"]
	}
	if sizes[2] < 3.9 || sizes[4] != 10 || len(result.Leaders) != 10 {
		t.Errorf("flames out by size: %v; %d leaders", sizes, len(result.Leaders))
	}
}

func TestTheCommandNamesWhatWasChanged(t *testing.T) {
	got := open(t, "fire-mealy", "machine=moore", "k2=-5", "seed=9", "search=classic").Command()
	if want := "mooreland evolve fire-mealy --search classic --seed 9 --set k2=-5 --set machine=moore --set states=5"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAResultWithoutItsRunnersUpIsWhole(t *testing.T) {
	everyKindOfRun(t, func(t *testing.T, plan lab.Plan) {
		run := must.Get(plan.Start())
		for !run.Done() {
			must.Get(run.Step(t.Context()))
		}
		result := must.Get(run.Champion(t.Context()))
		stopped, stop := context.WithCancel(t.Context())
		stop()
		if err := run.AddRunnersUp(stopped, result); !errors.Is(err, context.Canceled) || len(result.Leaders) != 1 || result.Front != nil {
			t.Fatalf("%d leaders, and %v", len(result.Leaders), err)
		}
		_, again, err := lab.Decode(worlds.All(), "run.json", must.Get(plan.EncodeRun(result)))
		if err != nil || asJSON(again.Candidate) != asJSON(must.Get(plan.Evolve(t.Context())).Candidate) {
			t.Errorf("it reads back as %+v, %v", again, err)
		}
	})
}
