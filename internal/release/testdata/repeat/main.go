// Repeat evolves a saved firefighter run again, and prints the result.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim/firefighter"
)

func main() {
	plan, result, err := lab.Open(setup.NewWorlds(firefighter.World{}), os.Args[1])
	if err == nil {
		result, err = lab.Evolve(context.Background(), plan)
	}
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(result)
	}
	if err != nil {
		log.Fatal(err)
	}
}
