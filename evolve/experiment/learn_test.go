package experiment_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/mooreland/mooreland/evolve/experiment"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/firefighter"
)

func ExamplePlan_Learn() {
	ctx := context.Background()
	plan, err := experiment.Open([]sim.World{firefighter.World{}}, "fire-moore")
	if err != nil {
		log.Fatal(err)
	}
	player, err := plan.LoadMachine("02000,00300,02000,00000,00000")
	if err != nil {
		log.Fatal(err)
	}
	var trace bytes.Buffer
	if err := plan.WriteTrace(ctx, player, 5, &trace); err != nil {
		log.Fatal(err)
	}
	learned, err := plan.Learn(ctx, trace.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(learned.Agreement, learned.Transitions)
	// Output: 1 2
}
