// Evolve finds a firefighter's machine from Go, and prints it.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/mooreland/mooreland/evolve/experiment"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/firefighter"
)

func main() {
	plan, err := experiment.Open([]sim.World{firefighter.World{}}, "fire-mealy-refill")
	if err != nil {
		log.Fatal(err)
	}
	if plan, err = plan.With("flames", "12"); err != nil {
		log.Fatal(err)
	}
	result, err := plan.Evolve(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("fitness %v, solved %v\n", result.Fitness, result.Solved)
	fmt.Print(result.Machine.Vocabulary.Describe(result.Machine.Machine.Simplify()))
}
