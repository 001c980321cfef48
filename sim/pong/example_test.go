package pong_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mooreland/mooreland/evolve/experiment"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/pong"
)

// A search finds a paddle that returns every ball.
func Example() {
	plan, err := experiment.Open([]sim.World{pong.World{}}, "pong")
	if err != nil {
		log.Fatal(err)
	}
	result, err := plan.Evolve(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("solved:", result.Solved)
	// Output: solved: true
}
