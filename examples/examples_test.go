package examples_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/mapfmt"
)

func open(t testing.TB, name string) plan.Plan {
	plan, _, err := lab.Open(worlds.All(), name)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestEvolve(t *testing.T) {
	if out, err := exec.Command("go", "run", "./evolve").CombinedOutput(); err != nil || !strings.HasPrefix(string(out), "fitness 1707, solved true\n") {
		t.Errorf("%v: %s", err, out)
	}
}

func TestFiveFirefighters(t *testing.T) {
	plan := open(t, "scenarios/five-firefighters.xml")
	if report := must.Get(lab.ScoreTeam(t.Context(), plan, plan.Scenario.Agents, 30)); report.Solved != 1 || report.Measures["flames_out"] != 30 {
		t.Errorf("%+v", report)
	}
}

func TestInFireTimedTheMapDecidesWhichMachineWins(t *testing.T) {
	plan := open(t, "fire-timed")
	for name, ranking := range map[string][2]string{"halls": {"top-up-in-passing", "refill-when-empty"}, "field": {"refill-when-empty", "top-up-in-passing"}} {
		plan.Scenario.Maps = []setup.NamedMap{{Name: name, Map: must.Get(setup.LoadMap(nil, name, mapfmt.Options{})).Map}}
		score := func(machine string) lab.Report {
			return must.Get(lab.Score(t.Context(), plan, must.Get(lab.LoadMachine(plan, "fire-timed/"+machine+".json")), 2000))
		}
		winner, loser := score(ranking[0]), score(ranking[1])
		t.Logf("on %s, %s has %.1f and %s %.1f", name, ranking[0], winner.Fitness, ranking[1], loser.Fitness)
		if winner.Fitness < loser.Fitness+5 || winner.Solved != 1 || loser.Solved != 1 {
			t.Errorf("on %s: %+v against %+v", name, winner, loser)
		}
	}
}

func TestEightStatesEatTheJohnMuirTrail(t *testing.T) {
	plan := must.Get(open(t, "ant").With(setup.Setting{Key: "steps", Value: "200"}))
	plan.Scenario.Maps[0].Map = must.Get(setup.LoadMap(worlds.All().List, testenv.Data(t, "ant/john-muir.txt"), mapfmt.Options{})).Map
	m := must.Get(lab.LoadMachine(plan, "ant/john-muir-8-states.json"))
	if report := must.Get(lab.Score(t.Context(), plan, m, 1)); report.Measures["food"] != 89 || len(m.States) != 8 || m.Transitions() != 14 {
		t.Errorf("%+v", report)
	}
}
