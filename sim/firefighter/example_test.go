package firefighter_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mooreland/mooreland/evolve/experiment"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/firefighter"
)

// A machine that walks to each flame and shoots it.
func Example() {
	plan, err := experiment.Open([]sim.World{firefighter.World{}}, "fire-moore")
	if err != nil {
		log.Fatal(err)
	}
	machine, err := plan.LoadMachine("02000,00300,02000,00000,00000")
	if err != nil {
		log.Fatal(err)
	}
	report, err := plan.Score(context.Background(), machine, 10)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Measures["flames_out"], "flames out, for a fitness of", report.Fitness)
	// Output: 10 flames out, for a fitness of 1430
}
