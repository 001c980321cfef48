package lab_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/mapfmt"
)

// everyKindOfRun calls test with a short plan for each search, encoding and machine, and for a script.
func everyKindOfRun(t *testing.T, test func(*testing.T, plan.Plan)) {
	for _, search := range []string{"classic", "auto", "random"} {
		for _, encoding := range []string{"matrix", "rules"} {
			for _, machine := range []string{"moore", "mealy"} {
				t.Run(search+"-"+encoding+"-"+machine, func(t *testing.T) {
					test(t, labtest.Open(t, "fire-timed", "search="+search, "encoding="+encoding, "machine="+machine, "population=21", "generations=12", "episodes=2"))
				})
			}
		}
		t.Run(search+"-script", func(t *testing.T) {
			test(t, labtest.Open(t, "miner", "search="+search, "ticks=100", "population=21", "generations=12", "episodes=2"))
		})
	}
}

func TestASeedFixesTheResult(t *testing.T) {
	everyKindOfRun(t, func(t *testing.T, plan plan.Plan) {
		plan.Workers = 1
		want := must.Get(lab.Evolve(t.Context(), plan))
		if plan.Episodes() != 2*(21+2*21*12) || want.EpisodesPlayed > plan.Episodes() || want.EpisodesPlayed < plan.Episodes()/3 || len(want.Best) != 13 ||
			plan.Settings.Search != "auto" && want.Evaluations != plan.Budget() {
			t.Errorf("%d evaluations and %d episodes in %d generations", want.Evaluations, want.EpisodesPlayed, len(want.Best))
		}
		for _, plan.Workers = range []int{2, 8} {
			if got := must.Get(lab.Evolve(t.Context(), plan)); labtest.JSON(got) != labtest.JSON(want) {
				t.Errorf("%d workers gave another result", plan.Workers)
			}
		}
		plan.Seed++
		if labtest.JSON(must.Get(lab.Evolve(t.Context(), plan)).Mean) == labtest.JSON(want.Mean) {
			t.Error("another seed gave the same run")
		}
	})
}

func TestStepwiseRunsEqualFastOnes(t *testing.T) {
	for _, c := range [][2]string{{"fire-mealy-refill", "classic"}, {"fire-mealy-refill", "auto"}, {"pong", "auto"}, {"drone", "auto"}} {
		p := labtest.Open(t, c[0], "search="+c[1], "population=20", "generations=4")
		run := func() string { return labtest.JSON(must.Get(must.Get(lab.Prepare(p)).Record(t.Context(), 1))) }
		fast := run()
		p.Stepwise = true
		if run() != fast {
			t.Errorf("%v: the runs differ", c)
		}
	}
}

func TestAResumedRunEqualsAnUnbrokenOne(t *testing.T) {
	everyKindOfRun(t, func(t *testing.T, plan plan.Plan) {
		run := must.Get(lab.Start(plan))
		for !run.Done() {
			must.Get(run.Step(t.Context()))
			run = must.Get(lab.Resume(plan, "checkpoint", must.Get(run.Checkpoint())))
		}
		if labtest.JSON(must.Get(run.Finish(t.Context()))) != labtest.JSON(must.Get(lab.Evolve(t.Context(), plan))) {
			t.Error("the runs differ")
		}
		plan.Seed++
		if _, err := lab.Resume(plan, "checkpoint", must.Get(run.Checkpoint())); err == nil || !strings.Contains(err.Error(), "another run") {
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
	plan := labtest.OnMap(labtest.Open(t, "fire-timed", "generations=8", "seed=77", "speed=13"), path)
	plan.TestMaps = labtest.OnMap(plan, "maze").Scenario.Maps
	want := must.Get(lab.Evolve(t.Context(), plan))
	saved := must.Get(lab.EncodeRun(plan, want))
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	again, got, err := lab.Decode(worlds.All(), "elsewhere/run.json", saved)
	if err != nil || labtest.JSON(got) != labtest.JSON(want) {
		t.Fatalf("the run reads back otherwise (%v)", err)
	}
	if report := must.Get(lab.Score(t.Context(), again, got.Machine.Machine, lab.UnseenEpisodes)); report.Fitness != want.Fitness {
		t.Errorf("the champion scores %v, not %v", report.Fitness, want.Fitness)
	}
	if labtest.JSON(must.Get(lab.Evolve(t.Context(), again))) != labtest.JSON(want) {
		t.Error("evolving the saved plan gave another run")
	}
}

func TestTheFrontTradesSizeForScore(t *testing.T) {
	plan := labtest.Open(t, "fire-mealy-refill")
	result := must.Get(lab.Evolve(t.Context(), plan))
	sizes := map[int]float64{}
	for i, c := range result.Front {
		if i > 0 && (c.Transitions <= result.Front[i-1].Transitions || c.TaskScore <= result.Front[i-1].TaskScore) {
			t.Errorf("entry %d is no trade against the one before", i)
		}
		sizes[c.Transitions] = must.Get(lab.Score(t.Context(), plan, c.Machine.Machine, 20)).Measures["flames_out"]
	}
	if sizes[2] < 3.9 || sizes[4] != 10 || len(result.Leaders) != 10 {
		t.Errorf("flames out by size: %v; %d leaders", sizes, len(result.Leaders))
	}
}

func TestTheCommandNamesWhatWasChanged(t *testing.T) {
	got := labtest.Open(t, "fire-mealy", "machine=moore", "k2=-5", "seed=9", "search=classic").Command()
	if want := "mooreland evolve fire-mealy --search classic --seed 9 --set k2=-5 --set machine=moore --set states=5"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAResultWithoutItsRunnersUpIsWhole(t *testing.T) {
	everyKindOfRun(t, func(t *testing.T, plan plan.Plan) {
		run := must.Get(lab.Start(plan))
		for !run.Done() {
			must.Get(run.Step(t.Context()))
		}
		result := must.Get(run.Champion(t.Context()))
		stopped, stop := context.WithCancel(t.Context())
		stop()
		if err := run.AddRunnersUp(stopped, result); !errors.Is(err, context.Canceled) || len(result.Leaders) != 1 || result.Front != nil {
			t.Fatalf("%d leaders, and %v", len(result.Leaders), err)
		}
		_, again, err := lab.Decode(worlds.All(), "run.json", must.Get(lab.EncodeRun(plan, result)))
		if err != nil || labtest.JSON(again.Candidate) != labtest.JSON(must.Get(lab.Evolve(t.Context(), plan)).Candidate) {
			t.Errorf("it reads back as %+v, %v", again, err)
		}
	})
}

func TestAnExtendedRunEqualsAStraightOne(t *testing.T) {
	everyKindOfRun(t, func(t *testing.T, long plan.Plan) {
		short := must.Get(long.With(setup.Setting{Key: "generations", Value: "5"}))
		saved := must.Get(lab.EncodeRun(short, must.Get(lab.Evolve(t.Context(), short))))
		run, steps := must.Get(lab.Extend(long, "run.json", saved)), 0
		for ; !run.Done(); steps++ {
			must.Get(run.Step(t.Context()))
		}
		extended, straight := must.Get(run.Finish(t.Context())), must.Get(lab.Evolve(t.Context(), long))
		if steps != 7 || string(must.Get(lab.EncodeRun(long, extended))) != string(must.Get(lab.EncodeRun(long, straight))) {
			t.Errorf("after %d more generations the runs differ", steps)
		}
		long.Seed++
		if must.Get(lab.Extend(long, "run.json", saved)) != nil {
			t.Error("the run of another seed was extended")
		}
	})
}

func TestOneMachineHasOneScore(t *testing.T) {
	for _, seed := range []string{"seed=2", "seed=3"} {
		result := must.Get(lab.Evolve(t.Context(), labtest.Open(t, "angler", "generations=2", seed)))
		if report := must.Get(lab.Score(t.Context(), labtest.Open(t, "angler"), result.Machine.Machine, lab.UnseenEpisodes)); report.Fitness != result.Fitness {
			t.Errorf("with %s it has %v, and in its scenario %v", seed, result.Fitness, report.Fitness)
		}
	}
}

func TestTheSmallestBudgetsAreKept(t *testing.T) {
	for _, scenario := range []string{"bee", "ant", "fire-moore"} {
		for population := 2; population < 8; population++ {
			for _, more := range [][]string{{"generations=0", "episodes=1"}, {"generations=3", "episodes=1"}, {"generations=1", "episodes=9"}} {
				p := labtest.Open(t, scenario, append(more, fmt.Sprint("population=", population))...)
				if result := must.Get(must.Get(lab.Prepare(p)).Record(t.Context(), 1)); result.EpisodesPlayed < 1 || result.EpisodesPlayed > p.Episodes() {
					t.Errorf("%s played %d episodes of %d", p.Command(), result.EpisodesPlayed, p.Episodes())
				}
			}
		}
	}
}

// A setting that is said to be ignored must be, and one that is not must matter.
func TestThePlanKnowsWhatEachSearchReads(t *testing.T) {
	for _, search := range plan.Searches() {
		base := labtest.Open(t, "fire-mealy", "search="+string(search.Name), "population=10", "generations=6", "flames=3")
		history := func(p plan.Plan) string { return labtest.JSON(must.Get(lab.Evolve(t.Context(), p)).Mean) }
		usual := history(base)
		for key, value := range map[string]string{"pe": "0.5", "pm": "0.9", "swap": "0.1", "selection": "roulette", "crossover": "one-point", "elitism": "0", "episodes": "2"} {
			if same := history(must.Get(base.With(setup.Setting{Key: key, Value: value}))) == usual; same != base.Ignores(key) {
				t.Errorf("%s with %s: the same run is %v", search.Name, key, same)
			}
		}
	}
}

func TestAStreakOfWinsDoesNotLeadARunWithManyEpisodes(t *testing.T) {
	result := must.Get(lab.Evolve(t.Context(), labtest.Open(t, "wumpus", "lives=1", "episodes=50", "population=10", "generations=15")))
	// A win is worth nearly 1200, and perfect play wins 54 % of the boards.
	if best := result.Best[len(result.Best)-1]; best > 900 {
		t.Errorf("the best in training has %v, and the champion %v", best, result.Fitness)
	}
}
