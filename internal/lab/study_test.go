package lab_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/mapfmt"
)

func newStudy(runs int, plans ...lab.Plan) lab.Study {
	s := lab.Study{Runs: runs}
	for i, plan := range plans {
		s.Arms = append(s.Arms, lab.Arm{Name: fmt.Sprint("arm ", i+1), Plan: plan})
	}
	return s
}

func finish(t testing.TB, s lab.Study) *lab.Results {
	results := must.Get(s.Begin())
	if err := s.Run(t.Context(), results, func(lab.Record) error { return nil }); err != nil {
		t.Fatal(err)
	}
	return results
}

func study(t testing.TB, runs int, plans ...lab.Plan) lab.Summary {
	return finish(t, newStudy(runs, plans...)).Summary()
}

func quick(t testing.TB, settings ...string) lab.Plan {
	return open(t, "fire-moore", append([]string{"search=classic", "population=8", "generations=3", "flames=3"}, settings...)...)
}

func TestAPartialStudyIsBalancedAndResumes(t *testing.T) {
	s := newStudy(9, quick(t), quick(t, "machine=mealy"), quick(t, "search=auto"))
	s.Workers = 1
	results := must.Get(s.Begin())
	file := must.Get(results.Encode())
	ctx, cancel := context.WithCancel(t.Context())
	err := s.Run(ctx, results, func(record lab.Record) error {
		if file = append(file, must.Get(record.Encode())...); record.Run == 3 {
			cancel()
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	earlier := must.Get(lab.DecodeResults("study.json", append(file, `{"arm":1,"run":3,"se`...)))
	if arms := earlier.Summary().Arms; arms[0].Runs != 4 || arms[1].Runs != 3 || arms[2].Runs != 3 {
		t.Errorf("runs by arm: %d, %d, %d", arms[0].Runs, arms[1].Runs, arms[2].Runs)
	}
	resumed, redone := must.Get(s.Begin()), 0
	if err := errors.Join(resumed.Continue("study.json", earlier), s.Run(t.Context(), resumed, func(lab.Record) error { redone++; return nil })); err != nil {
		t.Fatal(err)
	}
	if redone != 17 || string(must.Get(resumed.Encode())) != string(must.Get(finish(t, s).Encode())) {
		t.Errorf("after %d more runs the study differs from an unbroken one", redone)
	}
}

func TestMergeNamesWhatIsWrong(t *testing.T) {
	shard := func(index int, settings ...string) lab.Part {
		s := newStudy(6, quick(t, settings...))
		s.Shard = lab.Shard{Index: index, Count: 3}
		return lab.Part{Path: fmt.Sprint("s", index, settings), Results: finish(t, s)}
	}
	for want, parts := range map[string][]lab.Part{
		"missing 1 shard: 2/3":                                                   {shard(1), shard(3)},
		"s2 [] (shard 2/3) is doubled: 2 runs":                                   {shard(1), shard(2), shard(3), shard(2)},
		"mismatched shard: it is not of the same study as s1 [] (pm=0.3)":        {shard(1), shard(2, "pm=0.3")},
		"mismatched shard: it is not of the same study as s1 [] (seed 5, not 1)": {shard(1), shard(2, "seed=5")},
	} {
		_, warnings, err := lab.Merge(parts)
		if got := fmt.Sprint(warnings, err); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSavedRunsMergeIntoArms(t *testing.T) {
	var parts []lab.Part
	for _, plan := range []lab.Plan{quick(t), quick(t, "seed=2"), quick(t, "pm=0.5")} {
		parts = append(parts, lab.Part{Path: "run", Results: must.Get(lab.DecodeResults("run", must.Get(plan.EncodeRun(must.Get(plan.Evolve(t.Context()))))))})
	}
	merged, warnings, err := lab.Merge(parts)
	if err != nil || warnings != nil {
		t.Fatal(warnings, err)
	}
	if arms := merged.Summary().Arms; len(arms) != 2 || arms[0].Name != "fire-moore pm=0.2" || arms[0].Runs != 2 || arms[1].Name != "fire-moore pm=0.5" {
		t.Errorf("got %s", asJSON(arms))
	}
}

// Equal arms differ by chance alone, so one pair in twenty should be called different.
func TestEqualArmsAreSeldomCalledDifferent(t *testing.T) {
	const pairs, runs = 400, 20
	alarms := 0
	for pair := range pairs {
		arm := func(side int) lab.Plan {
			plan := quick(t, "population=6", "generations=1", "flames=2", "episodes=1", fmt.Sprint("seed=", 2*pair+side))
			plan.Scenario.Maps = []setup.NamedMap{{Map: mapfmt.New(6, 6)}}
			return plan
		}
		if study(t, runs, arm(0), arm(1)).Comparisons[0].Different {
			alarms++
		}
	}
	t.Logf("%d of %d pairs were called different", alarms, pairs)
	if alarms < 8 || alarms > 28 { // 20, give or take chance
		t.Errorf("%d of %d pairs were called different", alarms, pairs)
	}
}

func TestVersion1FilesOpen(t *testing.T) {
	plan, result, err := lab.Open(worlds.All(), "testdata/run-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	if report := must.Get(plan.Score(t.Context(), result.Machine.Machine, lab.UnseenEpisodes)); report.Fitness != result.Fitness || !result.Solved {
		t.Errorf("the run replays to %v, not %v", report.Fitness, result.Fitness)
	}
	if again := must.Get(plan.Evolve(t.Context())); !slices.Equal(again.Best, result.Best) || again.Genome != result.Genome {
		t.Errorf("classic no longer repeats the saved run: %v", again.Best)
	}
	resumed := must.Get(plan.Resume("checkpoint", must.Get(os.ReadFile("testdata/checkpoint-v1.json"))))
	for !resumed.Done() {
		must.Get(resumed.Step(t.Context()))
	}
	if got := must.Get(resumed.Finish(t.Context())); got.Genome != result.Genome {
		t.Errorf("the checkpoint leads to %s, not %s", got.Genome, result.Genome)
	}
	if arms := must.Get(lab.DecodeResults("study", must.Get(os.ReadFile("testdata/study-v1.json")))).Summary().Arms; len(arms) != 2 || arms[1].Runs != 2 {
		t.Errorf("got %s", asJSON(arms))
	}
}

func TestVersion1RunsOfAScriptAndOfNumbersReplay(t *testing.T) {
	for _, name := range []string{"testdata/script-run-v1.json", "testdata/numbers-run-v1.json"} {
		plan, result, err := lab.Open(worlds.All(), name)
		if err != nil {
			t.Fatal(err)
		}
		report := must.Get(plan.ScoreTeam(t.Context(), must.Get(plan.Scenario.Cast(result.Agent())), lab.UnseenEpisodes))
		if math.Abs(report.Fitness-result.Fitness) > 0.01 { // these worlds use sines
			t.Errorf("%s replays to %v, not %v", name, report.Fitness, result.Fitness)
		}
	}
}

func FuzzSavedFiles(f *testing.F) {
	for _, name := range []string{"run", "study", "checkpoint"} {
		f.Add(must.Get(os.ReadFile("testdata/" + name + "-v1.json")))
	}
	plan := open(f, "testdata/run-v1.json")
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _, errRun := lab.Decode(worlds.All(), "file", data)
		_, errCheckpoint := plan.Resume("file", data)
		results, errStudy := lab.DecodeResults("file", data)
		for _, err := range []error{errRun, errCheckpoint, errStudy} {
			if err != nil && !strings.HasPrefix(err.Error(), "file") {
				t.Errorf("the error does not name the file: %v", err)
			}
		}
		if errStudy == nil {
			if merged, _, err := lab.Merge([]lab.Part{{Path: "file", Results: results}}); err == nil {
				merged.Summary().Arms[0].Curve()
			}
		}
	})
}
