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

// These tests hold the searches to the figures in docs/results.md. To save time,
// auto gets only a part of the budget that it has there.

func hundredRuns(t *testing.T, plan plan.Plan) study.ArmSummary {
	if testing.Short() {
		t.Skip("100 runs take a while")
	}
	return labtest.Summary(t, 100, plan).Arms[0]
}

func TestTheFourFirefighterScenarios(t *testing.T) {
	for _, c := range []struct {
		scenario    string
		roughSolved int
		best        float64
		shorter     string
		short       float64 // of the best, that auto may then fall
	}{
		{"fire-moore", 96, 1430, "generations=15", 0}, {"fire-moore-refill", 86, 1369, "generations=25", 5},
		{"fire-mealy", 79, 1450, "generations=15", 0}, {"fire-mealy-refill", 64, 1409, "generations=25", 5},
	} {
		if arm := hundredRuns(t, labtest.Open(t, c.scenario, "search=classic")); max(arm.Solved-c.roughSolved, c.roughSolved-arm.Solved) > 12 || arm.BestFitness != c.best {
			t.Errorf("classic on %+v: %s", c, labtest.JSON(arm))
		}
		if arm := hundredRuns(t, labtest.Open(t, c.scenario, "search=auto", c.shorter)); arm.Solved < 100 || slices.Min(arm.Fitnesses()) < c.best-c.short {
			t.Errorf("auto on %+v: %s", c, labtest.JSON(arm))
		}
	}
}

func TestAutoOnThePublicAntTrails(t *testing.T) {
	for _, c := range []struct {
		trail, steps, states string
		median               float64
	}{{"santa-fe", "600", "7", 1419.5}, {"john-muir", "200", "13", 10854.5}} {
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
