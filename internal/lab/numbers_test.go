package lab_test

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/report"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/study"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// tuning evolves the tuned driver's numbers, over one lap of a tiny track.
func tuning(t *testing.T, settings ...string) plan.Plan {
	plan := labtest.Open(t, "race", append([]string{"agent=tuned", "laps=1", "population=5", "generations=4"}, settings...)...)
	m := mapfmt.New(50, 50)
	for _, corner := range geom.XYWH(10, 10, 24, 18).Corners() {
		m.Objects = append(m.Objects, mapfmt.Object{Kind: "node", At: corner})
	}
	plan.Scenario.Maps = []setup.NamedMap{{Name: "ring", Map: m}}
	return plan
}

func TestNumbersAreFixedByTheSeedAndSurviveCheckpoints(t *testing.T) {
	for _, search := range []string{"classic", "auto", "random"} {
		plan := tuning(t, "search="+search)
		plan.Workers = 1
		want := must.Get(lab.Evolve(t.Context(), plan))
		plan.Workers = 4
		run := must.Get(lab.Start(plan))
		for !run.Done() {
			must.Get(run.Step(t.Context()))
			run = must.Get(lab.Resume(plan, "checkpoint", must.Get(run.Checkpoint())))
		}
		if labtest.JSON(must.Get(run.Finish(t.Context()))) != labtest.JSON(want) {
			t.Errorf("%s: a resumed run on four workers differs", search)
		}
		if want.Builtin != "tuned" || want.Machine.Machine != nil || want.EpisodesPlayed > plan.Episodes() ||
			!slices.Equal(slices.Sorted(maps.Keys(want.Parameters)), slices.Sorted(slices.Values(plan.Builtin().Tuned))) {
			t.Errorf("%s found %+v", search, want.Candidate)
		}
		for _, leader := range want.Leaders {
			for _, p := range plan.Spec().Params {
				if value, tuned := leader.Parameters[p.Name]; tuned && must.Get(p.Parse(p.Format(value))) != value {
					t.Errorf("%s: %s=%v does not read back", search, p.Name, value)
				}
			}
		}
	}
}

func TestNumbersImproveAndOweNothingToTheDefaults(t *testing.T) {
	for _, search := range []string{"classic", "auto"} {
		found := must.Get(lab.Evolve(t.Context(), tuning(t, "search="+search, "generations=20")))
		if first := must.Get(lab.Evolve(t.Context(), tuning(t, "search="+search, "generations=0"))); found.Fitness < first.Fitness+0.1 {
			t.Errorf("%s went from %g to %g", search, first.Fitness, found.Fitness)
		}
		if other := must.Get(lab.Evolve(t.Context(), tuning(t, "search="+search, "generations=20", "cornering=0.3", "edge_margin=3"))); !maps.Equal(other.Parameters, found.Parameters) {
			t.Errorf("%s found %v, and from other defaults %v", search, found.Parameters, other.Parameters)
		}
	}
}

func TestSavedNumbersReplayAndAreReported(t *testing.T) {
	plan := tuning(t)
	want := must.Get(lab.Evolve(t.Context(), plan))
	saved := must.Get(lab.EncodeRun(plan, want))
	again, got, err := lab.Decode(worlds.All(), "run.json", saved)
	if err != nil || labtest.JSON(got) != labtest.JSON(want) {
		t.Fatalf("the run reads back otherwise (%v)", err)
	}
	score := func(agent sim.Agent) float64 {
		return must.Get(lab.ScoreTeam(t.Context(), again, []sim.Agent{agent}, lab.UnseenEpisodes)).Fitness
	}
	if score(got.Agent()) != want.Fitness || score(sim.Agent{Builtin: "tuned"}) == want.Fitness {
		t.Errorf("the champion scores %v, not %v", score(got.Agent()), want.Fitness)
	}
	spoilt := bytes.Replace(saved, []byte(`"damping": `), []byte(`"damping": -`), 1)
	if _, _, err := lab.Decode(worlds.All(), "run.json", spoilt); err == nil || !strings.Contains(err.Error(), "run.json: damping must be") {
		t.Errorf("a number out of range: %v", err)
	}
	if _, err := lab.DecodeMachine("run.json", saved); err == nil || !strings.Contains(err.Error(), "holds no machine") {
		t.Errorf("as a machine: %v", err)
	}

	results := must.Get(study.DecodeResults("study.json", must.Get(labtest.Finish(t, labtest.Study(2, plan, tuning(t, "agent=basic"))).Encode())))
	arms := results.Summary().Arms
	if len(arms[0].Champion.Parameters) == 0 || len(arms[1].Champion.Parameters) != 6 || arms[1].Champion.Builtin != "basic" {
		t.Errorf("the champions are %+v and %+v", arms[0].Champion, arms[1].Champion)
	}
	for name, text := range map[string]string{"report.html": "damping", "report.csv": "arm 2", "report.svg": "<svg"} {
		if !bytes.Contains(must.Get(report.Encode(name, results, nil)), []byte(text)) {
			t.Errorf("%s lacks %q", name, text)
		}
	}
}

func TestTheBasicDriverIsCalibratedToItsTrack(t *testing.T) {
	t.Parallel()
	const byTrial = 83.7 // its best lap of circuit, with the two curve speeds changed
	found := must.Get(lab.Evolve(t.Context(), labtest.Open(t, "race", "agent=basic", "laps=2", "population=6", "generations=6")))
	if found.Measures["best_lap"] >= byTrial || found.Measures["off_track"] > 0 || !found.Solved {
		t.Errorf("%v gives %v", found.Parameters, found.Measures)
	}
}

func TestTheTunedDriverScoresAsDocumented(t *testing.T) {
	const documented = 1895.58
	score := must.Get(lab.ScoreTeam(t.Context(), labtest.Open(t, "race-tuning"), []sim.Agent{{Builtin: "tuned"}}, lab.UnseenEpisodes))
	if math.Abs(score.Fitness-documented) > 0.01 {
		t.Errorf("tuned scores %g, not %g", score.Fitness, documented)
	}
}

// BenchmarkEvolvingTheTunedDriver compares a fresh search, which owes nothing to the shipped numbers, with them.
func BenchmarkEvolvingTheTunedDriver(b *testing.B) {
	p := labtest.Open(b, "race-tuning", "search=auto")
	shipped := must.Get(lab.ScoreTeam(b.Context(), p, []sim.Agent{{Builtin: "tuned"}}, lab.UnseenEpisodes))
	for b.Loop() {
		found := must.Get(must.Get(lab.Prepare(p)).Record(b.Context(), 1))
		b.ReportMetric(found.Fitness/shipped.Fitness, "of-the-shipped-fitness")
	}
}
