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

func ExamplePlan_Explain() {
	ctx := context.Background()
	plan, err := experiment.Open([]sim.World{firefighter.World{}}, "fire-moore")
	if err != nil {
		log.Fatal(err)
	}
	machine, err := plan.LoadMachine("02000,00300,02000,00000,00000")
	if err != nil {
		log.Fatal(err)
	}
	explanation, err := plan.Explain(ctx, machine, 5)
	if err != nil {
		log.Fatal(err)
	}
	shoot := explanation.Transitions[1]
	fmt.Println(shoot.Sentence, *shoot.Fired)

	var trace bytes.Buffer
	if err := plan.WriteTrace(ctx, machine, 1, &trace); err != nil {
		log.Fatal(err)
	}
	comparison, err := plan.Check(ctx, machine, 5, trace.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(comparison.Agrees)
	// Output:
	// From GoToFlame, when NearFlame is true, it goes to Shoot. 50
	// true
}
