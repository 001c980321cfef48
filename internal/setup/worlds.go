package setup

import (
	"strings"

	"github.com/mooreland/mooreland/internal/suggest"
	"github.com/mooreland/mooreland/sim"
)

// Worlds are the worlds that a program offers.
type Worlds []sim.World

// Find returns the world of that name.
func (worlds Worlds) Find(name string) (sim.World, error) {
	var names []string
	for _, world := range worlds {
		if names = append(names, world.Spec().Name); strings.EqualFold(world.Spec().Name, strings.TrimSpace(name)) {
			return world, nil
		}
	}
	return nil, suggest.Unknown("world", name, names)
}

// Scenarios returns every world's built-in scenarios.
func (worlds Worlds) Scenarios() (scenarios []Scenario, err error) {
	for _, world := range worlds {
		spec := world.Spec()
		for _, text := range spec.Scenarios {
			scenario, err := worlds.ParseScenario("a built-in scenario of "+spec.Name, []byte(text))
			if err != nil {
				return nil, err
			}
			scenarios = append(scenarios, scenario)
		}
	}
	return scenarios, nil
}
