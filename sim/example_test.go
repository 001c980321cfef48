package sim_test

import (
	"fmt"
	"log"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/firefighter"
)

// A scenario is read, laid out, and played tick by tick.
func Example() {
	scenario, err := sim.Worlds{firefighter.World{}}.ParseScenario("shift.xml", []byte(`
		<scenario version="1" world="firefighter">
			<map builtin="house"/>
			<parameters flames="3"/>
			<agent machine="020,300,000/020,300,000"/>
		</scenario>`))
	if err != nil {
		log.Fatal(err)
	}
	task, err := scenario.Task(scenario.Maps[0])
	if err != nil {
		log.Fatal(err)
	}
	scene, err := task.NewScene(1, scenario.Agents)
	if err != nil {
		log.Fatal(err)
	}
	for !scene.Over() {
		scene.Tick()
	}
	var outcome sim.Outcome
	scene.Outcome(&outcome)
	fmt.Println(scenario.World.Spec().Measures[0].Name, outcome.Measures[0])
	// Output: flames_out 3
}
