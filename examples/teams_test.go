package examples_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/evaluator"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/simtest"
)

func TestOnlyAPackCatchesDeer(t *testing.T) {
	pack, lone := labtest.Open(t, "pack"), labtest.Open(t, "pack", "count_hunter=1", "w_lost=0", "w_size=0")
	m := must.Get(lab.LoadMachine(pack, "teams/pack.hunter.1.json"))
	if solved := must.Get(lab.Score(t.Context(), pack, m, 10)).Solved; solved < 0.9 {
		t.Errorf("the pack solves %v", solved)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		if fitness := must.Get(lab.Score(t.Context(), lone, m, 2)).Fitness; fitness != 0 {
			t.Fatalf("a lone hunter earns %v with\n%s", fitness, lone.Spec().Vocabulary().Describe(m))
		}
		m = simtest.Machine(r, lone.Spec(), 4)
	}
}

func TestEachReferenceOfAContestWinsAndLoses(t *testing.T) {
	for _, name := range []string{"heist", "football"} {
		c := newContest(t, name)
		for role := range 2 {
			for i, m := range c.references(role) {
				if solved := must.Get(lab.Score(t.Context(), c.against(role, c.references(1-role)...), m, 30)).Solved; solved < 0.1 || solved > 0.9 {
					t.Errorf("%s: machine %d of role %d wins %v", name, i+1, role, solved)
				}
			}
		}
	}
}

func TestTheScriptsWithRolesKeepAWorldsPromises(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"heist", "pack", "football"} {
		scenario := labtest.Open(t, name, "ticks=8").Scenario
		spec := scenario.Spec()
		var drivers []sim.Agent
		for role := range spec.Roles {
			drivers = append(drivers, sim.Agent{Role: role, Machine: simtest.Machine(r, spec.For(role), 4)})
		}
		checker := simtest.NewChecker(spec, must.Get(scenario.Task(scenario.Maps[0])))
		if _, err := checker.Check(r.Uint64(), must.Get(scenario.Company()).Lineup(nil, drivers, 0)...); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAJudgeInPythonTrainsAMouseAgainstCats(t *testing.T) {
	pool := &evaluator.Pool{Command: testenv.Program(t, "python3") + " evaluator/tag.py", Timeout: time.Minute, Log: os.Stderr, Warn: func(text string) { t.Error(text) }}
	defer pool.Close(time.Second)
	p := must.Get(must.Get(plan.New(must.Get(pool.Scenario(nil)))).Only("mouse"))
	p.Scenario = p.Scenario.WithMachines(0, fsm.Design{Machine: &fsm.Machine{States: []fsm.State{{Actions: []int{3}}}}})
	p = must.Get(p.With(setup.Setting{Key: "generations", Value: "1"}, setup.Setting{Key: "population", Value: "10"}))
	if result := must.Get(lab.Evolve(t.Context(), p)); !result.Solved {
		t.Errorf("%+v", result.Candidate)
	}
}

func TestARoleThatSensesNothingChoosesAnAction(t *testing.T) {
	path := filepath.Join(t.TempDir(), "blind.star")
	const text = "def setup(me):\n    me.m = 0\ndef dig(me):\n    me.m = 1\nrole('cat')\nrole('mole')\naction('A')\naction('B', enter = dig)\ncondition('C', lambda me: True, role = 'cat')\nmeasure('m', lambda me: me.m, weight = 9, goal = True)"
	must.Do(os.WriteFile(path, []byte(text), 0o644))
	result := must.Get(lab.Evolve(t.Context(), labtest.Open(t, path, "population=4", "generations=2", "ticks=3")))
	if mole := result.Roles["mole"]; mole.Fitness != 9 || mole.States != 1 {
		t.Errorf("the mole has the fitness %v", mole.Fitness)
	}
}
