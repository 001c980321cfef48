package park_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/park"
)

// A tired adult finds a bench, and tells why.
func Example() {
	var world park.World
	lawn := mapfmt.New(8, 5)
	lawn.Objects = []mapfmt.Object{{Kind: "bench", At: sim.Point{X: 4.5, Y: 2.5}}}
	params, err := sim.Defaults(world.Spec().Params).With("people", "1")
	if err != nil {
		log.Fatal(err)
	}
	task, err := world.NewTask(lawn, params)
	if err != nil {
		log.Fatal(err)
	}
	scene, err := task.NewScene(1, []sim.Agent{{Builtin: "engine", Own: map[string]float64{"energy": 4}}})
	if err != nil {
		log.Fatal(err)
	}
	for range 500 {
		scene.Tick()
	}
	insight, _ := scene.Inspect(scene.Things()[0].ID)
	for _, line := range slices.Backward(insight.Panels[1].Rows) {
		fmt.Println(line[0])
	}
	// Output:
	// 0:01  Chose Rest (Bench 1): feasibility 100 × desire 95.8 was the most.
	// 0:42  Achieved Rest (Bench 1).
	// 0:44  Chose Stroll: feasibility 100 × desire 75.6 was the most.
}
