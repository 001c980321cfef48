package main

import (
	"testing"

	"github.com/mooreland/mooreland/sim/simtest"
)

func TestTheCrossingKeepsAWorldsPromises(t *testing.T) {
	if err := simtest.CheckWorld(crossing{}, 50); err != nil {
		t.Fatal(err)
	}
}
