package study_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/study"
	"github.com/mooreland/mooreland/mapfmt"
)

func quick(t testing.TB, settings ...string) plan.Plan {
	return labtest.Open(t, "fire-moore", append([]string{"search=classic", "population=8", "generations=3", "flames=3"}, settings...)...)
}

func TestAPartialStudyIsBalancedAndResumes(t *testing.T) {
	s := labtest.Study(9, quick(t), quick(t, "machine=mealy"), quick(t, "search=auto"))
	s.Workers = 1
	results := must.Get(s.Begin())
	file := must.Get(results.Encode())
	ctx, cancel := context.WithCancel(t.Context())
	err := s.Run(ctx, results, func(record study.Record) error {
		file = append(file, must.Get(record.Encode())...)
		if record.Run == 3 {
			cancel()
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	earlier := must.Get(study.DecodeResults("study.json", append(file, `{"arm":1,"run":3,"se`...)))
	if arms := earlier.Summary().Arms; arms[0].Runs != 4 || arms[1].Runs != 3 || arms[2].Runs != 3 {
		t.Errorf("runs by arm: %d, %d, %d", arms[0].Runs, arms[1].Runs, arms[2].Runs)
	}
	resumed, redone := must.Get(s.Begin()), 0
	if err := errors.Join(resumed.Continue("study.json", earlier), s.Run(t.Context(), resumed, func(study.Record) error { redone++; return nil })); err != nil {
		t.Fatal(err)
	}
	if redone != 17 || string(must.Get(resumed.Encode())) != string(must.Get(labtest.Finish(t, s).Encode())) {
		t.Errorf("after %d more runs the study differs from an unbroken one", redone)
	}
}

func TestMergeNamesWhatIsWrong(t *testing.T) {
	shard := func(index int, settings ...string) study.Part {
		s := labtest.Study(6, quick(t, settings...))
		s.Shard = study.Shard{Index: index, Count: 3}
		return study.Part{Path: fmt.Sprint("s", index, settings), Results: labtest.Finish(t, s)}
	}
	for want, parts := range map[string][]study.Part{
		"missing 1 shard: 2/3":                                                   {shard(1), shard(3)},
		"s2 [] (shard 2/3) is doubled: 2 runs":                                   {shard(1), shard(2), shard(3), shard(2)},
		"mismatched shard: it is not of the same study as s1 [] (pm=0.3)":        {shard(1), shard(2, "pm=0.3")},
		"mismatched shard: it is not of the same study as s1 [] (seed 5, not 1)": {shard(1), shard(2, "seed=5")},
	} {
		_, warnings, err := study.Merge(parts)
		if got := fmt.Sprint(warnings, err); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSavedRunsMergeIntoArms(t *testing.T) {
	var parts []study.Part
	for _, plan := range []plan.Plan{quick(t), quick(t, "seed=2"), quick(t, "pm=0.5")} {
		parts = append(parts, study.Part{Path: "run", Results: must.Get(study.DecodeResults("run", must.Get(lab.EncodeRun(plan, must.Get(lab.Evolve(t.Context(), plan))))))})
	}
	merged, warnings, err := study.Merge(parts)
	if err != nil || warnings != nil {
		t.Fatal(warnings, err)
	}
	if arms := merged.Summary().Arms; len(arms) != 2 || arms[0].Name != "fire-moore pm=0.2" || arms[0].Runs != 2 || arms[1].Name != "fire-moore pm=0.5" {
		t.Errorf("got %s", labtest.JSON(arms))
	}
}

// Equal arms differ by chance alone, so one pair in twenty should be called different.
func TestEqualArmsAreSeldomCalledDifferent(t *testing.T) {
	const pairs, runs = 400, 20
	alarms := 0
	for pair := range pairs {
		arm := func(side int) plan.Plan {
			plan := quick(t, "population=6", "generations=1", "flames=2", "episodes=1", fmt.Sprint("seed=", 2*pair+side))
			plan.Scenario.Maps = []setup.NamedMap{{Map: mapfmt.New(6, 6)}}
			return plan
		}
		if labtest.Summary(t, runs, arm(0), arm(1)).Comparisons[0].Different {
			alarms++
		}
	}
	t.Logf("%d of %d pairs were called different", alarms, pairs)
	if alarms < 8 || alarms > 28 { // 20, give or take chance
		t.Errorf("%d of %d pairs were called different", alarms, pairs)
	}
}

func TestAVersion1StudyOpens(t *testing.T) {
	if arms := must.Get(study.DecodeResults("study", must.Get(os.ReadFile("testdata/study-v1.json")))).Summary().Arms; len(arms) != 2 || arms[1].Runs != 2 {
		t.Errorf("got %s", labtest.JSON(arms))
	}
}

func TestRunsOfTheEarlierAutoAreNeverPooled(t *testing.T) {
	read := func(path string) study.Part {
		return study.Part{Path: path, Results: must.Get(study.DecodeResults(path, must.Get(os.ReadFile(path))))}
	}
	earlier, later := read("testdata/auto-study-v1.json"), read("testdata/study-v2.json")
	merged, _, err := study.Merge([]study.Part{earlier, later})
	if err != nil {
		t.Fatal(err)
	}
	if arms := merged.Summary().Arms; len(arms) != 2 || arms[0].Name != "pong (earlier search)" || arms[1].Name != "pong" || arms[1].Runs != 2 {
		t.Errorf("got %s", labtest.JSON(arms))
	}
	again := study.Study{Runs: 3, Arms: []study.Arm{{Name: "pong", Plan: labtest.Open(t, "pong", "population=6", "generations=2")}}}
	if err := must.Get(again.Begin()).Continue(earlier.Path, earlier.Results); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("going on from the earlier one: %v", err)
	}
	if err := must.Get(again.Begin()).Continue(later.Path, later.Results); err != nil {
		t.Error(err)
	}
}
