// Ownworld adds a world written in Go. It needs only Mooreland's public packages,
// so it can be copied into a module of its own.
//
// It evolves a machine and prints it; with -window it opens the app on the world.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/mooreland/mooreland/editor"
	"github.com/mooreland/mooreland/evolve/experiment"
	"github.com/mooreland/mooreland/sim"
)

func main() {
	window := flag.Bool("window", false, "open the window")
	flag.Parse()
	worlds, ctx := []sim.World{crossing{}}, context.Background()
	if *window {
		if err := editor.Run(ctx, worlds, "crossing"); err != nil {
			log.Fatal(err)
		}
		return
	}
	plan, err := experiment.Open(worlds, "crossing")
	if err != nil {
		log.Fatal(err)
	}
	result, err := plan.Evolve(ctx, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("solved %t\n%s", result.Solved, result.Machine.Vocabulary.Describe(result.Machine.Machine))
}
