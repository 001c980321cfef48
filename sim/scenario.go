package sim

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/suggest"
	"github.com/mooreland/mooreland/mapfmt"
)

// A Scenario is a world with all that is needed to run it. Copy it to vary it;
// its slices are shared, so replace them and do not edit them.
type Scenario struct {
	Name, About string
	World       World
	Maps        []NamedMap // at least one
	Params      Values
	Search      []Setting // for the search to check and use
	Agents      []Agent   // optional; they need not be driven
	Objects     []mapfmt.Object
	Warnings    []string // from reading it
}

// A NamedMap is a map and the file or built-in name that it came from.
type NamedMap struct {
	Name string
	Map  *mapfmt.Map
}

// A Setting is a key and a value as written, and the place where.
type Setting struct{ Key, Value, Where string }

// Task binds the world to one map. The scenario's objects take the place of the
// map's own of the same kind.
func (s Scenario) Task(named NamedMap) (Task, error) {
	m := *named.Map
	kinds := map[string]bool{}
	for _, object := range s.Objects {
		kinds[object.Kind] = true
	}
	m.Objects = append(slices.DeleteFunc(slices.Clone(m.Objects), func(o mapfmt.Object) bool { return kinds[o.Kind] }), s.Objects...)
	task, err := s.World.NewTask(&m, s.Params)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", named.Name, err)
	}
	return task, nil
}

// Trainee returns the agent that searches score machines in: the first.
func (s Scenario) Trainee() Agent {
	if len(s.Agents) == 0 {
		return Agent{}
	}
	return s.Agents[0]
}

// Cast returns the agents for a scene. Each that nothing drives is driven as
// driver is. A scenario that lists none has one.
func (s Scenario) Cast(driver Agent) ([]Agent, error) {
	agents := slices.Clone(s.Agents)
	if len(agents) == 0 {
		agents = []Agent{{}}
	}
	if builtins := s.World.Spec().Builtins; !driver.Driven() && len(builtins) > 0 {
		driver.Builtin = builtins[0].Name
	}
	for i := range agents {
		if !agents[i].Driven() {
			if agents[i] = agents[i].DrivenAs(driver); !driver.Driven() {
				return nil, fmt.Errorf("%s: agent %d has no machine", s.Name, i+1)
			}
		}
	}
	return agents, nil
}

// IsGenome tells a genome in matrix notation from the name of a file.
func IsGenome(text string) bool {
	if _, err := os.Stat(text); err == nil || filepath.Ext(text) != "" {
		return false
	}
	return strings.IndexAny(strings.TrimSpace(text), "0123456789") == 0
}

// ParseGenome decodes a genome in matrix notation, and checks that it fits the world.
func (s Spec) ParseGenome(text string, policy fsm.Policy, priorities []int) (*fsm.Machine, error) {
	matrix, err := fsm.ParseMatrix(text)
	if err != nil {
		return nil, err
	}
	m := matrix.Machine(policy, priorities)
	if matrix.Kind == fsm.Moore && matrix.States > len(s.Actions) {
		err = fmt.Errorf("it has %d rows, but a Moore genome has at most one for each of the %d actions", matrix.States, len(s.Actions))
	} else {
		err = m.Check(s.Vocabulary())
	}
	if err != nil {
		return nil, fmt.Errorf("genome %q does not fit the %s world: %w", suggest.Shorten(text), s.Name, err)
	}
	return m, nil
}

// Adopt returns a saved machine in this world's numbering.
func (s Spec) Adopt(name string, file fsm.File) (fsm.File, error) {
	adopted, err := file.For(s.Vocabulary())
	if err != nil && file.World != "" && file.World != s.Name {
		return fsm.File{}, fmt.Errorf("%s: this machine is for the %s world, not %s (%w)", name, file.World, s.Name, err)
	} else if err != nil {
		return fsm.File{}, fmt.Errorf("%s: %w", name, err)
	}
	adopted.World = s.Name
	return adopted, nil
}

// File returns m ready to be saved.
func (s Spec) File(m *fsm.Machine) fsm.File {
	return fsm.File{World: s.Name, Vocabulary: s.Vocabulary(), Machine: m}
}

// Worlds are the worlds that a program offers.
type Worlds []World

// Find returns the world of that name.
func (worlds Worlds) Find(name string) (World, error) {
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
