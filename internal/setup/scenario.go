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
	Agents      []sim.Agent // optional; they need not be driven. In a world with roles, only the roles' machines
	Role        int         // the trainee's
	Drawn       *fsm.Design // for [Scenario.TraineeDesign]
	Objects     []mapfmt.Object
	Warnings    []string // from reading it
	Files       []string // that it was read from, besides its own and its maps

	designs []fsm.Design // of the roles' machines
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

// Trainee returns the agent that searches score machines in: the first of its role.
func (s Scenario) Trainee() sim.Agent {
	if i := slices.IndexFunc(s.Agents, func(a sim.Agent) bool { return a.Role == s.Role }); i >= 0 {
		return s.Agents[i]
	}
	return sim.Agent{Role: s.Role}
}

// TraineeDesign returns the trainee's machine with its superstates and places, if it is still the one that was drawn.
func (s Scenario) TraineeDesign() fsm.Design { return s.DesignOf(s.Trainee().Machine) }

// DesignOf is [Scenario.TraineeDesign] for any of its machines.
func (s Scenario) DesignOf(m *fsm.Machine) fsm.Design {
	if s.Drawn != nil {
		s.noteDesign(*s.Drawn)
	}
	for _, design := range s.designs {
		if reflect.DeepEqual(design.Flatten(), m) {
			return design
		}
	}
	return fsm.Design{Machine: m}
}

// Cast returns the agents for a scene. Each that nothing drives is driven as
// driver is. A scenario that lists none has one. In a world with roles, driver
// stands in for the trainee's, and any other role with no machine stands still.
func (s Scenario) Cast(driver sim.Agent) ([]sim.Agent, error) {
	if len(s.World.Spec().Roles) > 0 {
		company, err := s.Company()
		trainee := s.Trainee()
		if !trainee.Driven() {
			trainee = trainee.DrivenAs(driver)
		}
		if err == nil && !trainee.Driven() {
			err = fmt.Errorf("%s: the role %s has no machine", s.Name, s.Spec().RoleName())
		}
		return company.Lineup(nil, []sim.Agent{trainee}, 0), err
	}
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
