package lab_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/study"
	"github.com/mooreland/mooreland/sim"
)

// These tests hold the searches to the figures in docs/results.md.

func hundredRuns(t *testing.T, plan plan.Plan) study.ArmSummary {
	if testing.Short() {
		t.Skip("100 runs take a while")
	}
	return labtest.Summary(t, 100, plan).Arms[0]
}

type experiment struct {
	scenario    string
	roughSolved int
	best        float64
}

func firefighterExperiments() []experiment {
	return []experiment{{"fire-moore", 96, 1430}, {"fire-moore-refill", 86, 1369}, {"fire-mealy", 79, 1450}, {"fire-mealy-refill", 64, 1409}}
}

func (e experiment) requireTheBestOfAuto(t testing.TB, runs int) {
	if arm := labtest.Summary(t, runs, labtest.Open(t, e.scenario, "search=auto")).Arms[0]; arm.Solved < runs || slices.Min(arm.Fitnesses()) < e.best {
		t.Errorf("auto on %+v: %s", e, labtest.JSON(arm))
	}
}

func TestTheFourFirefighterScenarios(t *testing.T) {
	for _, e := range firefighterExperiments() {
		if arm := hundredRuns(t, labtest.Open(t, e.scenario, "search=classic")); max(arm.Solved-e.roughSolved, e.roughSolved-arm.Solved) > 12 || arm.BestFitness != e.best {
			t.Errorf("classic on %+v: %s", e, labtest.JSON(arm))
		}
		e.requireTheBestOfAuto(t, 8)
	}
}

// BenchmarkFirefighter takes minutes, and fails unless every run ends at the best fitness.
func BenchmarkFirefighter(b *testing.B) {
	for b.Loop() {
		for _, e := range firefighterExperiments() {
			e.requireTheBestOfAuto(b, 100)
		}
	}
}

func TestAutoOnThePublicAntTrails(t *testing.T) {
	for _, c := range []struct {
		trail, steps, states string
		median               float64
	}{{"santa-fe", "600", "7", 1580}, {"john-muir", "200", "13", 7405}} {
		plan := labtest.OnMap(labtest.Open(t, "ant", "steps="+c.steps, "states="+c.states, "until=solved"), testenv.Data(t, "ant/"+c.trail+".txt"))
		if arm := hundredRuns(t, plan); arm.Solved < 100 || *arm.MedianEvaluations > c.median {
			t.Errorf("%+v: %s", c, labtest.JSON(arm))
		}
	}
}

func TestAutoReachesTheBestOfAllPongGenomes(t *testing.T) {
	plan := labtest.Open(t, "pong", "serves=fixed", "episodes=1", "generations=20")
	arm := hundredRuns(t, plan)

	scorer, weights := must.Get(sim.NewScorer(must.Get(plan.Scenario.Task(plan.Scenario.Maps[0])), sim.Agent{})), setup.WeightsOf(plan.Spec(), plan.Scenario.Params)
	matrix, measured := fsm.Matrix{States: 3, Genes: make([]fsm.Gene, 9)}, map[string][]float64{}
	optimum, optima, tried := math.Inf(-1), 0, 0
	var key []byte
	for ; tried < 1_953_125; tried++ {
		for i, digits := 0, tried; i < 9; i, digits = i+1, digits/5 {
			matrix.Genes[i].Condition = uint8(digits % 5)
		}
		m := matrix.Machine(fsm.Priority, nil)
		if key = m.AppendKey(key[:0]); measured[string(key)] == nil {
			var out sim.Outcome
			must.Do(scorer.Score(m, 0, &out))
			measured[string(key)] = out.Measures
		}
		if fitness := weights.Fitness(measured[string(key)], m.Transitions()); fitness > optimum {
			optimum, optima = fitness, 1
		} else if fitness == optimum {
			optima++
		}
	}
	reached := 0
	for _, fitness := range arm.Fitnesses() {
		if fitness == optimum {
			reached++
		}
	}
	t.Logf("%d genomes, %d that act differently; %d have the optimum of %v; auto reached it in %d runs", tried, len(measured), optima, optimum, reached)
	if reached < 95 || arm.BestFitness > optimum {
		t.Errorf("auto reached %v in %d runs; its best is %v", optimum, reached, arm.BestFitness)
	}
}
