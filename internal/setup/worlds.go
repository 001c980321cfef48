package setup

import (
	"strings"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
	"github.com/mooreland/mooreland/sim"
)

// Worlds are the worlds that a program offers, and its sources of more.
type Worlds struct {
	List    []sim.World // the default first
	Readers []WorldReader
	Judge   Judge // that the window opens on, or nil
	Launch  Launch

	Reading    Reading // for each [Source]
	FirstRules bool    // scenarios come from a run of format version 1
}

// Find returns the world of that name. Its error offers all that a scenario may name.
func (worlds Worlds) Find(name string) (sim.World, error) {
	var others []string
	for _, world := range worlds.List {
		known := world.Spec().Name
		if sameName(known, name) {
			return world, nil
		}
		others = append(others, known)
	}
	for _, reader := range worlds.Readers {
		if !sameName(reader.Name(), name) {
			others = append(others, reader.Name())
		}
	}
	return nil, suggest.Unknown("world", name, others)
}

func (worlds Worlds) reader(name string) (WorldReader, bool) {
	for _, reader := range worlds.Readers {
		if sameName(reader.Name(), name) {
			return reader, true
		}
	}
	return nil, false
}

func sameName(known, typed string) bool { return strings.EqualFold(known, strings.TrimSpace(typed)) }

// A builtin is a world's own scenario, with its maps still unread.
type builtin struct{ name, world, text string }

func (worlds Worlds) builtins() (list []builtin) {
	add := func(world string, texts []string) {
		for _, text := range texts {
			b := builtin{world: world, text: text}
			if file, err := xmlfile.Parse("", []byte(text)); err == nil { // reading it reports the fault
				b.name = attr(file.Root(), "name")
			}
			list = append(list, b)
		}
	}
	for _, world := range worlds.List {
		spec := world.Spec()
		add(spec.Name, spec.Scenarios)
	}
	for _, reader := range worlds.Readers {
		if exhibitor, ok := reader.(Exhibitor); ok {
			add(reader.Name(), exhibitor.Scenarios())
		}
	}
	return list
}

func (worlds Worlds) read(b builtin) (Scenario, error) {
	return worlds.ParseScenario("a built-in scenario of "+b.world, []byte(b.text))
}

// Scenarios returns every world's built-in scenarios.
func (worlds Worlds) Scenarios() ([]Scenario, error) {
	var scenarios []Scenario
	for _, b := range worlds.builtins() {
		scenario, err := worlds.read(b)
		if err != nil {
			return nil, err
		}
		scenarios = append(scenarios, scenario)
	}
	return scenarios, nil
}

// Scenario returns the built-in scenario of that name. It reads no other's maps.
func (worlds Worlds) Scenario(name string) (scenario Scenario, found bool, err error) {
	for _, b := range worlds.builtins() {
		if b.name == name {
			scenario, err = worlds.read(b)
			return scenario, true, err
		}
	}
	return Scenario{}, false, nil
}
