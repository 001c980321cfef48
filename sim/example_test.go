package sim_test

import (
	"fmt"
	"log"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/firefighter"
)

// A world is bound to a map, laid out, and played tick by tick.
func Example() {
	var world sim.World = firefighter.World{}
	params, err := sim.Defaults(world.Spec().Params).With("flames", "3")
	if err != nil {
		log.Fatal(err)
	}
	task, err := world.NewTask(mapfmt.New(20, 20), params)
	if err != nil {
		log.Fatal(err)
	}
	genome, err := fsm.ParseMatrix("020,300,000/020,300,000")
	if err != nil {
		log.Fatal(err)
	}
	scene, err := task.NewScene(1, []sim.Agent{{Machine: genome.Machine(fsm.Priority, nil)}})
	if err != nil {
		log.Fatal(err)
	}
	for !scene.Over() {
		scene.Tick()
	}
	var outcome sim.Outcome
	scene.Outcome(&outcome)
	fmt.Println(world.Spec().Measures[0].Name, outcome.Measures[0])
	// Output: flames_out 3
}
