package study_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/report"
	"github.com/mooreland/mooreland/internal/study"
	"github.com/mooreland/mooreland/internal/worlds"
)

// varied returns a study of every combination of settings such as "k2=0,-5".
func varied(base plan.Plan, runs int, vary ...string) study.Study {
	s := study.Study{Runs: runs, Command: "mooreland study --vary " + strings.Join(vary, " --vary ")}
	for _, combination := range must.Get(study.Combinations(axes(vary...))) {
		s.Arms = append(s.Arms, must.Get(study.NewArm(base, nil, combination)))
	}
	return s
}

func axes(vary ...string) (all []study.Axis) {
	for _, text := range vary {
		key, values, _ := strings.Cut(text, "=")
		all = append(all, must.Get(study.ParseAxis(key, values)))
	}
	return all
}

func TestRanges(t *testing.T) {
	for text, want := range map[string]string{
		"2:6": "[2 3 4 5 6]", "1, 4:5,9": "[1 4 5 9]", "-0.3:0.1:0.1": "[-0.3 -0.2 -0.1 0 0.1]", "0:-20:10": "[0 -10 -20]", "3:3": "[3]", "0:5:2": "[0 2 4]",
		"moore,a:b": "[moore a:b]", "0.1:0.5": "needs a step", "0:0.1:1": "step comes last", "1:2:0": "above 0", "1:": "FROM:TO", ":3": "FROM:TO",
		"1:2:1:1": "FROM:TO", "1:1e300": "limit of 256", "1:200,1:200": "limit of 256",
	} {
		axis, err := study.ParseAxis("k", text)
		if got := fmt.Sprint(axis.Values); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %s, %v", text, got, err)
		}
	}
}

func FuzzParseAxis(f *testing.F) {
	f.Add("1,2:6,-1:0:0.25")
	f.Fuzz(func(t *testing.T, text string) {
		if axis, err := study.ParseAxis("k", text); err == nil && (len(axis.Values) == 0 || len(axis.Values) > study.MaxArms) {
			t.Errorf("%d values", len(axis.Values))
		}
	})
}

// expectScoredUnder plays each champion again under a plan's weights.
func expectScoredUnder(t *testing.T, own plan.Plan, summary study.Summary) {
	t.Helper()
	changed := false
	for _, arm := range summary.Arms {
		for i, result := range arm.Results {
			want := must.Get(lab.Score(t.Context(), own, result.Machine.Machine, lab.UnseenEpisodes)).Fitness
			if math.Abs(result.Fitness-want) > 1e-7 || slices.ContainsFunc(result.Tests, func(test lab.MapTest) bool { return math.Abs(test.Fitness-want) > 1e-7 }) {
				t.Errorf("%s has %g and the tests %v, not %g", arm.Name, result.Fitness, result.Tests, want)
			}
			changed = changed || math.Abs(arm.Trained[i]-want) > 1
		}
	}
	if !changed || summary.Reweighed() == nil {
		t.Errorf("no run was trained under other weights; the notes are %q", summary.Reweighed())
	}
}

func TestArmsAreScoredUnderTheScenariosOwnWeights(t *testing.T) {
	own := quick(t, "k4=-2") // which all arms share, and so keep
	own.TestMaps = own.Scenario.Maps
	file := must.Get(labtest.Finish(t, varied(own, 2, "k2=30,60", "K1=400")).Encode())
	expectScoredUnder(t, own, must.Get(study.DecodeResults("study", file)).Summary())

	// As version 1 has it, with no formula.
	file = must.Get(labtest.Finish(t, varied(own, 1, "k2=30,60")).Encode())
	file = regexp.MustCompile(`,"varied":.*?"formula":.*?\]\}`).ReplaceAll(file, nil)
	merged, _, _ := study.Merge([]study.Part{{Results: must.Get(study.DecodeResults("study", file))}})
	if bytes.Contains(file, []byte("formula")) || merged.RecallFormulas(worlds.All()) != nil {
		t.Fatal("it has a formula, or cannot recall one")
	}
	expectScoredUnder(t, own, merged.Summary())
}

func TestSavedRunsAndCrewsAreScoredUnderOneSetOfWeights(t *testing.T) {
	var parts []study.Part
	team := func(settings ...string) plan.Plan {
		return labtest.Open(t, "fire-team", append(settings, "search=classic", "population=4", "generations=0", "flames=2", "episodes=1")...)
	}
	for _, p := range []plan.Plan{team("k2=50"), team()} {
		parts = append(parts, study.Part{Results: must.Get(study.DecodeResults("run", must.Get(lab.EncodeRun(p, must.Get(lab.Evolve(t.Context(), p))))))})
	}
	merged, _, _ := study.Merge(parts)
	if warnings := merged.RecallFormulas(worlds.All()); warnings != nil {
		t.Fatal(warnings)
	}
	expectScoredUnder(t, team(), merged.Summary())
}

func TestScenariosThatDifferOnlyInScaleTie(t *testing.T) {
	doubled := quick(t, "k1=300", "k2=-40", "k4=-1")
	doubled.Scenario.Name = "doubled"
	c := labtest.Summary(t, 5, quick(t), doubled).Comparisons[0]
	if c.Effect != 0.5 || !strings.Contains(c.Sentence(), "under the weights of arm 1") || c.Contrast() != "They differ in k1 (150, 300), k2 (-20, -40), k4 (-0.5, -1)." {
		t.Errorf("%+v: %s", c, c.Sentence())
	}
}

func TestTheTableHasSettingsMeasuresAndRepeats(t *testing.T) {
	data := must.Get(report.Encode("t.csv", labtest.Finish(t, varied(quick(t, "generations=0"), 2, "states=2:3", "k2=-5", "energy=900")), nil))
	rows := must.Get(csv.NewReader(bytes.NewReader(data)).ReadAll())
	const want = "repeat trained_fitness set_states k2 energy measure_energy flames_out needless_refills refills state_changes ticks"
	if got := strings.Join(rows[0][8:], " "); got != want || len(rows) != 5 || !report.Recognizes(data) {
		t.Fatalf("%d rows of %s", len(rows), got)
	}
	if last := rows[4]; last[8] != "2" || strings.Join(last[10:13], " ") != "3 -5 900" || last[1] != rows[2][1] {
		t.Error(last)
	}
}

func TestAnArmWithNoRunsHasNoFitness(t *testing.T) {
	summary := must.Get(varied(quick(t), 2, "machine=moore,mealy").Begin()).Summary()
	arm := summary.Arms[0]
	if text := labtest.JSON(arm); !strings.Contains(text, `"mean_fitness":null,"best_fitness":null`) || report.Fitness(arm, arm.MeanFitness, 1)+report.Rate(arm) != "––" {
		t.Error(text)
	}
	if text := summary.Comparisons[0].Sentence(); !strings.Contains(text, "cannot be compared") {
		t.Error(text)
	}
}
