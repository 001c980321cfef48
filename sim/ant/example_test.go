package ant_test

import (
	"fmt"
	"log"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/ant"
)

// An ant that only walks ahead eats the straight part of a trail.
func Example() {
	var world ant.World
	trail, err := world.ReadMap("trail.txt", []byte(".###.\n...#.\n...#.\n"))
	if err != nil {
		log.Fatal(err)
	}
	task, err := world.NewTask(trail.Map, sim.Defaults(world.Spec().Params))
	if err != nil {
		log.Fatal(err)
	}
	const move = 1
	walker := &fsm.Machine{Kind: fsm.Moore, States: []fsm.State{{Actions: []int{move}}}}
	var outcome sim.Outcome
	if err := sim.Stepwise(task, sim.Agent{}).Score(walker, 0, &outcome); err != nil {
		log.Fatal(err)
	}
	fmt.Println(world.Spec().Measures[0].Name, outcome.Measures[0], "solved", outcome.Solved)
	// Output: food 3 solved false
}
