package session

import (
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// UseMap opens a file or a built-in map as --map names it: for the world in hand if
// that was named too, and otherwise for the map's own. It asks nothing.
func (s *Session) UseMap(name string, options mapfmt.Options, worldNamed bool) error {
	worlds := s.Worlds.List
	if worldNamed {
		worlds = []sim.World{s.Plan.Scenario.World}
	}
	data, builtin, err := setup.ReadMap(name)
	if err != nil {
		return err
	}
	o := &Opening{Path: name, Options: options, data: data, builtin: builtin}
	o.Decoded, err = setup.DecodeMap(worlds, name, data, options)
	if err != nil {
		return err
	}
	if !worldNamed {
		o.World = s.worldOf(o.Decoded)
	}
	return s.Open(o)
}

// SetAll changes parameters together, as --set does.
func (s *Session) SetAll(settings []setup.Setting) error {
	plan, err := s.Plan.With(settings...)
	if err != nil {
		return err
	}
	s.Plan = plan
	s.Restart(false)
	return nil
}

// MapWorlds lists those that a new map can be for, the one in hand among them.
func (s *Session) MapWorlds() (worlds []sim.World) {
	listed := false
	for _, world := range s.Worlds.List {
		if _, err := s.FirstScenario(world); err == nil {
			worlds, listed = append(worlds, world), listed || world.Spec().Name == s.Spec.Name
		}
	}
	if !listed && !s.Judged() {
		worlds = append(worlds, s.Plan.Scenario.World)
	}
	return worlds
}

// BlankMap returns an empty map of a size that suits a world.
func (s *Session) BlankMap(world sim.World) *mapfmt.Map {
	spec, model := world.Spec(), s.Editor.Map()
	if !spec.OnlyObjects {
		return mapfmt.New(50, 40)
	}
	if scenario, err := s.FirstScenario(world); err == nil && spec.Name != s.Spec.Name {
		model = scenario.Maps[0].Map
	}
	m := mapfmt.New(model.Bounds.Dx(), model.Bounds.Dy())
	m.CellSize = model.CellSize
	return m
}

// NewMapFor turns to a world, and starts an empty map in it.
func (s *Session) NewMapFor(world sim.World, m *mapfmt.Map) error {
	if err := m.Check(); err != nil {
		return err
	}
	if err := s.turnTo(world); err != nil {
		return err
	}
	return s.NewMap(m)
}

// NamesAMap reports whether a name on the command line is left for a map to be.
func (s *Session) NamesAMap(name string) bool {
	data, builtin, err := setup.ReadMap(name)
	_, isScript := s.Worlds.Language(name)
	isScenario := setup.IsScenario(data) || builtin && slices.ContainsFunc(s.Scenarios, func(scenario setup.Scenario) bool { return scenario.Name == name })
	return err == nil && !isScript && !isScenario && !strings.HasPrefix(jsonfile.Format(data), "mooreland-")
}
