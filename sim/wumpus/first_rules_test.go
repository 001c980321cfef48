package wumpus

import (
	"maps"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/setup"
)

func TestARunOfVersion1ReplaysAsItWasStored(t *testing.T) {
	p, stored, err := lab.Open(setup.NewWorlds(World{}), "testdata/heuristic-run-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	if again := must.Get(lab.Evolve(t.Context(), p)); again.Fitness != stored.Fitness || !maps.Equal(again.Measures, stored.Measures) {
		t.Errorf("it gives %v, and holds %v", again.Measures, stored.Measures)
	}
}
