// Package setup reads what readies a world to run: scenarios, and the maps,
// machines and scripts that they name.
package setup

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A Scenario is a world with all that is needed to run it. Copy it to vary it;
// its slices are shared, so replace them and do not edit them.
type Scenario struct {
	Name, About string
	World       sim.World
	FirstRules  bool       // the world plays as it did for runs of format version 1
	Maps        []NamedMap // at least one
	Params      sim.Values
	Search      []Setting   // for the search to check and use
	Agents      []sim.Agent // optional; they need not be driven
	Drawn       *fsm.Design // for [Scenario.TraineeDesign]
	Objects     []mapfmt.Object
	Warnings    []string // from reading it
	Files       []string // that it was read from, besides its own and its maps
}

// A NamedMap is a map and the file or built-in name that it came from.
type NamedMap struct {
	Name  string
	Map   *mapfmt.Map
	Level *Level // if it was read from one just now
}

// A Setting is a key and a value as written, and the place where.
type Setting struct{ Key, Value, Where string }

// furnished returns a map with the scenario's objects in place of its own of the same kind.
func (s Scenario) furnished(bare *mapfmt.Map) *mapfmt.Map {
	m := *bare
	kinds := map[string]bool{}
	for _, object := range s.Objects {
		kinds[object.Kind] = true
	}
	m.Objects = append(slices.DeleteFunc(slices.Clone(m.Objects), func(o mapfmt.Object) bool { return kinds[o.Kind] }), s.Objects...)
	return &m
}

// Task binds the world to one map, with the scenario's objects.
func (s Scenario) Task(named NamedMap) (sim.Task, error) {
	task, err := newTask(s.World, s.furnished(named.Map), s.Params)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", named.Name, err)
	}
	return task, nil
}

// Trainee returns the agent that searches score machines in: the first.
func (s Scenario) Trainee() sim.Agent {
	if len(s.Agents) == 0 {
		return sim.Agent{}
	}
	return s.Agents[0]
}

// TraineeDesign returns the first agent's machine with its superstates and places, if it is still the one that was drawn.
func (s Scenario) TraineeDesign() fsm.Design {
	m := s.Trainee().Machine
	if s.Drawn != nil && (s.Drawn.Groups != nil || s.Drawn.Places != nil) && reflect.DeepEqual(s.Drawn.Flatten(), m) {
		return *s.Drawn
	}
	return fsm.Design{Machine: m}
}

// Cast returns the agents for a scene. Each that nothing drives is driven as
// driver is. A scenario that lists none has one.
func (s Scenario) Cast(driver sim.Agent) ([]sim.Agent, error) {
	agents := slices.Clone(s.Agents)
	if len(agents) == 0 {
		agents = []sim.Agent{{}}
	}
	if builtins := s.World.Spec().Builtins; !driver.Driven() && len(builtins) > 0 {
		driver.Builtin = builtins[0].Name
	}
	for i := range agents {
		if !agents[i].Driven() {
			agents[i] = agents[i].DrivenAs(driver)
			if !driver.Driven() {
				return nil, fmt.Errorf("%s: agent %d has no machine", s.Name, i+1)
			}
		}
	}
	return agents, nil
}

// ArrangedAs returns the scenario with a scene's agents and objects as they stand.
func (s Scenario) ArrangedAs(scene sim.Sandbox) Scenario {
	s.Agents, s.Objects, s.Params = scene.Arrangement(s.Params)
	return s
}
