package lab_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/study"
	"github.com/mooreland/mooreland/internal/worlds"
)

func TestVersion1FilesOpen(t *testing.T) {
	plan, result, err := lab.Open(worlds.All(), "testdata/run-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	if report := must.Get(lab.Score(t.Context(), plan, result.Machine.Machine, lab.UnseenEpisodes)); report.Fitness != result.Fitness || !result.Solved {
		t.Errorf("the run replays to %v, not %v", report.Fitness, result.Fitness)
	}
	if again := must.Get(lab.Evolve(t.Context(), plan)); !slices.Equal(again.Best, result.Best) || again.Genome != result.Genome {
		t.Errorf("classic no longer repeats the saved run: %v", again.Best)
	}
	resumed := must.Get(lab.Resume(plan, "checkpoint", must.Get(os.ReadFile("testdata/checkpoint-v1.json"))))
	for !resumed.Done() {
		must.Get(resumed.Step(t.Context()))
	}
	if got := must.Get(resumed.Finish(t.Context())); got.Genome != result.Genome {
		t.Errorf("the checkpoint leads to %s, not %s", got.Genome, result.Genome)
	}
}

func TestVersion1RunsOfAScriptAndOfNumbersReplay(t *testing.T) {
	for _, name := range []string{"testdata/script-run-v1.json", "testdata/numbers-run-v1.json"} {
		plan, result, err := lab.Open(worlds.All(), name)
		if err != nil {
			t.Fatal(err)
		}
		report := must.Get(lab.ScoreTeam(t.Context(), plan, must.Get(plan.Scenario.Cast(result.Agent())), lab.UnseenEpisodes))
		if math.Abs(report.Fitness-result.Fitness) > 0.01 { // these worlds use sines
			t.Errorf("%s replays to %v, not %v", name, report.Fitness, result.Fitness)
		}
	}
}

func FuzzSavedFiles(f *testing.F) {
	for _, name := range []string{"testdata/run-v1.json", "testdata/checkpoint-v1.json", "testdata/run-v2.json", "../study/testdata/study-v1.json"} {
		f.Add(must.Get(os.ReadFile(name)))
	}
	plan := labtest.Open(f, "testdata/run-v1.json")
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _, errRun := lab.Decode(worlds.All(), "file", data)
		_, errCheckpoint := lab.Resume(plan, "file", data)
		_, errExtend := lab.Extend(plan, "file", data)
		results, errStudy := study.DecodeResults("file", data)
		for _, err := range []error{errRun, errCheckpoint, errExtend, errStudy} {
			if err != nil && !strings.HasPrefix(err.Error(), "file") {
				t.Errorf("the error does not name the file: %v", err)
			}
		}
		if errStudy == nil {
			if merged, _, err := study.Merge([]study.Part{{Path: "file", Results: results}}); err == nil {
				merged.Summary().Arms[0].Curve()
			}
		}
	})
}

func TestARunOfTheEarlierAutoReplaysAndSaysThatTheSearchHasChanged(t *testing.T) {
	p, result, err := lab.Open(worlds.All(), "testdata/auto-run-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	// Saving it again must not pass it off as one of today's.
	again, resaved, err := lab.Decode(worlds.All(), "again.json", must.Get(lab.EncodeRun(p, result)))
	if err != nil || !strings.Contains(result.Unrepeatable(p), "search has changed") || resaved.Unrepeatable(again) == "" {
		t.Errorf("%q, then %q, %v", result.Unrepeatable(p), resaved.Unrepeatable(again), err)
	}
	for _, saved := range []plan.Plan{p, again} {
		if report := must.Get(lab.Score(t.Context(), saved, result.Machine.Machine, lab.UnseenEpisodes)); report.Fitness != result.Fitness {
			t.Errorf("it replays to %v, not %v", report.Fitness, result.Fitness)
		}
	}
	if today := must.Get(lab.Evolve(t.Context(), p)); today.Unrepeatable(p) != "" {
		t.Error(today.Unrepeatable(p))
	}
}

func TestACheckpointOfTheEarlierAutoGoesOnFromItsBest(t *testing.T) {
	p := labtest.Open(t, "pong", "seed=5", "population=400", "generations=0")
	run := must.Get(lab.Resume(p, "checkpoint", must.Get(os.ReadFile("testdata/auto-checkpoint-v1.json"))))
	if !strings.Contains(run.Notice, "search has changed") {
		t.Errorf("the notice is %q", run.Notice)
	}
	first := must.Get(run.Step(t.Context()))
	result := must.Get(must.Get(lab.Resume(p, "checkpoint", must.Get(run.Checkpoint()))).Finish(t.Context()))
	if first.Best < 900 || !result.Solved || result.Unrepeatable(p) == "" {
		t.Errorf("it starts at %v and ends at %v; %q", first.Best, result.Fitness, result.Unrepeatable(p))
	}
}

func TestACheckpointOfALoneAgentGoesOnAsACrew(t *testing.T) {
	p := labtest.Open(t, "testdata/pair.xml", "population=4", "generations=100000")
	run := must.Get(lab.Resume(p, "checkpoint", must.Get(os.ReadFile("testdata/pair-checkpoint-v1.json"))))
	must.Get(run.Step(t.Context()))
	if result := must.Get(run.Finish(t.Context())); !strings.Contains(run.Notice, "search has changed") || result.States != 6 || !result.Solved {
		t.Errorf("it ends with %s, at %v; %q", result.Genome, result.Fitness, run.Notice)
	}
}

func TestACheckpointOutlivesAChangeToItsBuiltInScenario(t *testing.T) {
	p := labtest.Open(t, "fire-mealy", "search=classic", "population=4", "generations=1")
	run := must.Get(lab.Start(p))
	must.Get(run.Step(t.Context()))
	reweighed := strings.Replace(string(must.Get(run.Checkpoint())), `k2=\"-20\"`, `k2=\"-7\"`, 1)
	if _, err := lab.Resume(p, "checkpoint", []byte(reweighed)); err == nil || !strings.Contains(err.Error(), "another run, with k2=-7") {
		t.Errorf("one of today's version gives %v", err)
	}
	old := []byte(strings.Replace(reweighed, `"version": 2`, `"version": 1`, 1))
	if resumed := must.Get(lab.Resume(p, "checkpoint", old)); !strings.Contains(resumed.Notice, "fire-mealy, which had k2=-7, has changed") {
		t.Errorf("the notice is %q", resumed.Notice)
	}
	if _, err := lab.Resume(labtest.Open(t, "fire-mealy", "search=classic", "population=4", "generations=1", "k2=-1"), "checkpoint", old); err == nil {
		t.Error("another command went on from it")
	}
}

func TestVersion2FilesOpenAndGoOn(t *testing.T) {
	p, result, err := lab.Open(worlds.All(), "testdata/run-v2.json")
	if err != nil {
		t.Fatal(err)
	}
	if report := must.Get(lab.Score(t.Context(), p, result.Machine.Machine, lab.UnseenEpisodes)); report.Fitness != result.Fitness || result.EpisodesPlayed == 0 {
		t.Errorf("the run replays to %v, not %v", report.Fitness, result.Fitness)
	}
	resumed := must.Get(lab.Resume(p, "checkpoint", must.Get(os.ReadFile("testdata/checkpoint-v2.json"))))
	ended := must.Get(lab.Extend(p, "run", must.Get(os.ReadFile("testdata/run-v2.json"))))
	for _, run := range []*lab.Run{resumed, ended, must.Get(lab.Start(p))} {
		for !run.Done() {
			must.Get(run.Step(t.Context()))
		}
		if got := must.Get(run.Finish(t.Context())); labtest.JSON(got) != labtest.JSON(result) {
			t.Errorf("it leads to %v, not %v; if the search was meant to change, raise its edition", got.Best, result.Best)
		}
	}
}

func TestARunTooLargeToReadBackIsRefusedBeforeTheWork(t *testing.T) {
	const limit = 16<<20 + 20_000
	p := labtest.Open(t, "pong")
	if err := must.Get(lab.Start(p)).CheckSavableWithin(limit); err != nil {
		t.Error(err)
	}
	p.TestMaps = slices.Repeat(labtest.OnMap(p, "halls").Scenario.Maps, 20)
	if err := must.Get(lab.Start(p)).CheckSavableWithin(limit); err == nil || !strings.Contains(err.Error(), "over the limit of 16 MiB") {
		t.Errorf("with 20 maps: %v", err)
	}
}
