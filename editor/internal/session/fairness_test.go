package session

import (
	"strings"
	"testing"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/study"
	"github.com/mooreland/mooreland/internal/worlds"
)

func sessionOn(t *testing.T, p plan.Plan) *Session {
	s := must.Get(New(t.Context(), worlds.All(), home.Folder(t.TempDir())))
	must.Do(s.adopt(p, false))
	return s
}

func TestCompareNamesEveryDifference(t *testing.T) {
	for _, c := range []struct {
		scenario, left, right, want string
		fair                        bool
	}{
		{"fire-moore", "", "machine=mealy states=1", "differ in kind (Moore, Mealy), states (5, 1).", false},
		{"fire-moore", "", "machine=mealy", "differ only in kind (Moore, Mealy). Both use the matrix encoding.", true},
		{"fire-moore", "k2=0", "encoding=rules", "differ in k2 (0, -20), encoding (matrix, rules).", false},
		{"wumpus", "agent=bayes states=2", "agent=heuristic", "(bayes, heuristic). bayes is only scored. heuristic has its numbers tuned.", true},
	} {
		text, fair := Fairness([2]plan.Plan{labtest.Open(t, c.scenario, strings.Fields(c.left)...), labtest.Open(t, c.scenario, strings.Fields(c.right)...)})
		if !strings.Contains(text, c.want) || fair != c.fair {
			t.Errorf("%v: %s", c, text)
		}
	}
	c := Comparison{Study: &Study{
		Studied: [2]plan.Plan{labtest.Open(t, "fire-moore"), labtest.Open(t, "fire-moore", "machine=mealy", "states=1")},
		Summary: &study.Summary{Comparisons: []study.Comparison{{A: "Moore", B: "Mealy", Different: true, Effect: 1}}},
	}}
	if verdict := c.Verdict(); !strings.HasPrefix(verdict, "Moore (states=5) ends fitter than Mealy (states=1)") {
		t.Error(verdict)
	}
}

func TestCompareWeighsChampionsAlike(t *testing.T) {
	s := sessionOn(t, labtest.Open(t, "fire-moore"))
	for i, k1 := range []string{"9000", "200"} {
		result := &lab.Result{Measures: map[string]float64{"flames_out": float64(1 + i)}}
		result.Fitness, result.Machine.Machine = []float64{9000, 400}[i], StillMachine(s.Plan.Settings.Kind)
		s.Runs = append(s.Runs, &Run{Number: i + 1, Plan: labtest.Open(t, "fire-moore", "k1="+k1), Result: result})
	}
	if name := s.Label(s.bestOfKind("Moore")); name != "Run 2, champion (Moore, 300)" {
		t.Error(name)
	}
}

func TestTheFirstWumpusBoardLasts(t *testing.T) {
	player := sessionOn(t, labtest.Open(t, "wumpus")).Stage.Player
	for !player.Ended() {
		player.Step()
	}
	if player.Tick() < 20 {
		t.Errorf("it is over in %d ticks", player.Tick())
	}
}
