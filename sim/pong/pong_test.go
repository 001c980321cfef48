package pong_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/pong"
	"github.com/mooreland/mooreland/sim/simtest"
)

var spec = pong.World{}.Spec()

func court() sim.Task {
	return must.Get(pong.World{}.NewTask(mapfmt.New(40, 24), sim.Defaults(spec.Params)))
}

func genome(text string) *fsm.Machine {
	return must.Get(setup.ParseGenome(spec, text, fsm.Priority, nil))
}

const tracker = "034,004,030"

func TestOnlyAPaddleThatWatchesTheBallWins(t *testing.T) {
	scorer := must.Get(sim.NewScorer(court(), sim.Agent{}))
	for text, want := range map[string]int{"000,000,000": 0, "034,001,020": 0, tracker: 500} {
		solved := 0
		for layout := range uint64(500) {
			var out sim.Outcome
			must.Do(scorer.Score(genome(text), layout, &out))
			if out.Solved {
				solved++
			}
		}
		if solved != want {
			t.Errorf("%s returned every ball in %d of 500 episodes", text, solved)
		}
	}
}

func TestFastEqualsStepwise(t *testing.T) {
	r, checker := rand.New(rand.NewPCG(1, 1)), simtest.NewChecker(spec, court())
	for layout := range uint64(300) {
		if _, err := checker.CheckScorer(layout, sim.Agent{Machine: fsmtest.Machine(r, spec.Vocabulary(), 4)}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAPersonWhoHidesInACornerMissesBalls(t *testing.T) {
	missed := func(person bool) float64 {
		scene := must.Get(court().NewScene(1, []sim.Agent{{Machine: genome(tracker)}}))
		if person {
			scene.(sim.Playable).Steer(sim.Up)
		}
		for range 3000 {
			scene.Tick()
		}
		insight, _ := scene.Inspect(scene.Things()[0].ID)
		if scene.Over() == person {
			t.Errorf("with a person: %v, over: %v", person, scene.Over())
		}
		count, _ := strconv.ParseFloat(insight.Fields[len(insight.Fields)-1].Value, 64)
		return count
	}
	if alone, against := missed(false), missed(true); alone != 0 || against < 15 {
		t.Errorf("the rival missed %v balls, and the person %v", alone, against)
	}
}
