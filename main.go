//go:build !js

// Mooreland is a 2D sandbox in which small state machines evolve.
package main

import (
	"os"

	"github.com/mooreland/mooreland/editor"
	"github.com/mooreland/mooreland/internal/cli"
	"github.com/mooreland/mooreland/internal/worlds"
)

func main() { os.Exit(cli.Main(worlds.All(), editor.Run)) }
