package worlds

import (
	"testing"

	"github.com/mooreland/mooreland/sim/simtest"
)

func TestEachWorldKeepsItsPromises(t *testing.T) {
	short := map[string][]string{"race": {"laps=1"}, "park": {"ticks=40"}, "flock": {"time_limit=1"}, "firefighter": {"flames=3"}}
	for _, world := range All().List {
		spec := world.Spec()
		t.Run(spec.Name, func(t *testing.T) {
			if err := simtest.CheckWorld(world, len(spec.Builtins)+2, short[spec.Name]...); err != nil {
				t.Error(err)
			}
		})
	}
}
