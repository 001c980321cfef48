package experiment_test

import (
	"strings"
	"testing"

	"github.com/mooreland/mooreland/evolve/experiment"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/pong"
)

const follower, aimer = "../../examples/teams/pong-duel.right.1.json", "../../examples/teams/pong-duel.right.3.json"

func duel() experiment.Plan {
	return must.Get(must.Get(experiment.Open([]sim.World{pong.Duel{}}, "pong-duel")).With("role", "right"))
}

func TestARoleIsScoredAgainstTheRivalsThatItIsGiven(t *testing.T) {
	wins := func(rival string) float64 {
		plan := must.Get(duel().Against("left", rival))
		return must.Get(plan.Score(t.Context(), must.Get(plan.LoadMachine(follower)), 100)).Solved
	}
	if idle, careful := wins("0"), wins(aimer); idle < 0.9 || careful > 0.6 {
		t.Errorf("it wins %v against an idle paddle, and %v against a careful one", idle, careful)
	}
	if _, err := duel().Against("lfet", aimer); err == nil || !strings.Contains(err.Error(), `"lfet"`) {
		t.Errorf("an unknown role gives %v", err)
	}
}

func TestASearchKeepsTheStructureThatItStartsFrom(t *testing.T) {
	plan := must.Get(must.Get(must.Get(duel().Against("left", aimer)).With("generations", "1")).With("population", "4"))
	start := must.Get(plan.LoadMachine(follower))
	got := must.Get(must.Get(plan.StartingFrom(follower, "structure")).Evolve(t.Context(), nil)).Machine.Machine
	if len(got.States) != len(start.States) || got.Transitions() != start.Transitions() {
		t.Errorf("it has %d states and %d transitions", len(got.States), got.Transitions())
	}
	if _, err := plan.StartingFrom(follower, "shape"); err == nil {
		t.Error("it kept a shape")
	}
}
