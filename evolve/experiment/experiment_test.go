package experiment_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/evolve/experiment"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/firefighter"
)

func ExamplePlan_Evolve() {
	plan, err := experiment.Open([]sim.World{firefighter.World{}}, "fire-mealy")
	if err != nil {
		log.Fatal(err)
	}
	var last experiment.Progress
	result, err := plan.Evolve(context.Background(), func(p experiment.Progress) { last = p })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(last.Generation, "generations:", result.Fitness, result.Solved, result.Machine.Machine.Transitions())
	// Output: 80 generations: 1450 true 2
}

func TestScoreRefusesWhatItCannotPlay(t *testing.T) {
	plan, err := experiment.Open([]sim.World{firefighter.World{}}, "fire-moore")
	if err != nil {
		t.Fatal(err)
	}
	still, alien := &fsm.Machine{States: []fsm.State{{}}}, &fsm.Machine{States: []fsm.State{{Actions: []int{9}}}}
	for _, c := range []struct {
		machine  *fsm.Machine
		episodes int
		want     string
	}{{still, 0, "episodes must be"}, {still, -1, "episodes must be"}, {nil, 1, "no machine"}, {alien, 1, "action 9"}} {
		if _, err := plan.Score(t.Context(), c.machine, c.episodes); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
