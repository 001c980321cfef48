package wumpus_test

import (
	"fmt"
	"log"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/wumpus"
)

// An agent crosses a corridor, and gives its reasons.
func Example() {
	var world wumpus.World
	board, err := world.ReadMap("corridor.txt", []byte("size 3 1\nwumpus 2 1\ngold 3 1"))
	if err != nil {
		log.Fatal(err)
	}
	task, err := world.NewTask(board.Map, sim.Defaults(world.Spec().Params))
	if err != nil {
		log.Fatal(err)
	}
	scene, err := task.NewScene(1, []sim.Agent{{Builtin: "bayes"}})
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		insight, _ := scene.Inspect(scene.Things()[0].ID)
		fmt.Println(insight.Panels[0].Rows[0][0])
		scene.Tick()
	}
	// Output:
	// 0. At (0,0): a stench. No breeze, so no pit at (1,0). Only (1,0) is left to explain the stench at (0,0), so a wumpus is there. Shoots east into (1,0), to kill the wumpus that is proved to be there.
	// 1. A scream: a wumpus is dead. It was the one at (1,0). That proves (1,0) safe. Steps east to (1,0), the nearest unvisited cell that is proved safe.
}
