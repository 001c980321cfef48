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
	plan, _, err := experiment.Open(sim.Worlds{firefighter.World{}}, "fire-mealy-refill")
	if err != nil {
		log.Fatal(err)
	}
	if plan, err = plan.With(sim.Setting{Key: "flames", Value: "12"}); err != nil {
		log.Fatal(err)
	}
	result, err := plan.Evolve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("fitness %v, solved %v\n", result.Fitness, result.Solved)
	fmt.Print(result.Machine.Vocabulary.Describe(result.Machine.Machine.Simplify()))
}
