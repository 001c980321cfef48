package session

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/study"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// An Opening is a file that has been read, and told by its content. Nothing in
// the session has changed yet.
type Opening struct {
	Path    string
	Decoded *mapfmt.Decoded // if it is a map
	Options mapfmt.Options  // with which to read that
	World   sim.World       // that the map is for; nil if that is for the user to say
	Venue   *Venue          // in which a machine is to play; nil for the scenario in hand

	data    []byte
	builtin bool
	kinds   []string // of ground, as first read
	plan    *plan.Plan
	result  *lab.Result
	machine fsm.File
}

// Examine reads a file: a map, a scenario, a saved run or a machine.
func (s *Session) Examine(path string, data []byte) (*Opening, error) {
	o := &Opening{Path: path, data: data}
	_, isScript := s.Worlds.Language(path)
	var err error
	switch format := jsonfile.Format(data); {
	case format == fsm.FileFormat:
		o.machine, err = fsm.ParseFile(path, data)
		if err == nil {
			o.World, _ = s.Worlds.Find(o.machine.World) // nil for a script's machine
		}
	case format == study.Format:
		err = fmt.Errorf("%s: this is a study; 'mooreland report %s --out report.html' shows it", path, filepath.Base(path))
	case format == lab.RunFormat || setup.IsScenario(data) || isScript:
		o.plan = &plan.Plan{}
		*o.plan, o.result, err = lab.Decode(s.Worlds, path, data)
	default:
		o.Decoded, err = setup.DecodeMap(s.Worlds.List, path, data, o.Options)
		if err == nil {
			o.World = s.worldOf(o.Decoded)
			for _, kind := range o.Decoded.Kinds {
				o.kinds = append(o.kinds, kind.Name)
			}
		}
	}
	return o, err
}

// worldOf tells a map's world by its format, which a world's own is named after,
// or by its objects. Any other map suits the first world, and may or may not be
// meant for a later one.
func (s *Session) worldOf(decoded *mapfmt.Decoded) sim.World {
	if world, err := s.Worlds.Find(string(decoded.Format)); err == nil {
		return world
	}
	for i, world := range append([]sim.World{s.Plan.Scenario.World}, s.Worlds.List...) {
		spec := world.Spec()
		objects := setup.NewNamedMap(world, "", decoded, mapfmt.Options{}).Map.Objects
		foreign := slices.DeleteFunc(objects, func(o mapfmt.Object) bool { _, has := spec.ObjectKind(o.Kind); return has })
		// A game's level may well have an exit or a tree, and be meant for none of our worlds.
		if known := len(decoded.Map.Objects) - len(foreign); known > 0 && (i == 0 || !decoded.Format.IsLevel() || len(foreign) == 0 && known > 2) {
			return world
		}
	}
	if s.Spec.Name == s.Worlds.List[0].Spec().Name || s.Spec.OnlyObjects {
		return s.Worlds.List[0]
	}
	return nil
}

// ExamineBuiltin is Examine for a built-in map.
func (s *Session) ExamineBuiltin(name string) (*Opening, error) {
	data, _ := library.Map(name)
	o, err := s.Examine(name, data)
	o.builtin = true
	if o.World == nil && s.Spec.MapNote == "" {
		o.World = s.Plan.Scenario.World
	} else if o.World == nil {
		o.World = s.Worlds.List[0]
	}
	return o, err
}

// ReplacesMap reports whether opening it drops the map in hand.
func (s *Session) ReplacesMap(o *Opening) bool {
	return o.machine.Machine == nil || o.Venue != nil && !o.Venue.keepsMap
}

// Open takes a file into the session.
func (s *Session) Open(o *Opening) error {
	var err error
	switch {
	case o.plan != nil:
		s.Stage.Driver = Driver{}
		err = s.openPlan(*o.plan, o.result)
	case o.Decoded != nil:
		err = s.openMap(o)
	default:
		err = s.openMachine(o)
	}
	if err == nil && !o.builtin {
		s.Recent = s.home.Remember(o.Path)
	}
	return err
}

func (s *Session) openPlan(opened plan.Plan, result *lab.Result) error {
	opened, err := s.rejoinJudge(opened)
	if err != nil {
		return err
	}
	if result != nil {
		s.stopRuns()
	}
	if err = s.adopt(opened, false); err == nil && result != nil {
		s.addSavedRun(s.Plan, result)
	}
	return err
}

// FirstScenario returns a world's default scenario.
func (s *Session) FirstScenario(world sim.World) (setup.Scenario, error) {
	index := slices.IndexFunc(s.Scenarios, func(scenario setup.Scenario) bool { return scenario.World.Spec().Name == world.Spec().Name })
	if index < 0 {
		return setup.Scenario{}, errors.New("the " + world.Spec().Name + " world has no built-in scenario")
	}
	return s.Scenarios[index], nil
}

func (s *Session) turnTo(world sim.World) error {
	if world == nil || world.Spec().Name == s.Spec.Name {
		return nil
	}
	scenario, err := s.FirstScenario(world)
	if err != nil {
		return err
	}
	return s.OpenScenario(scenario)
}

func (s *Session) openMap(o *Opening) error {
	file := MapFile{Name: filepath.Base(o.Path), Chosen: true, words: append([]string{"--map", o.Path}, o.Options.Flags()...)}
	// Saving over any other format would drop what it holds and we do not.
	if !o.builtin && o.Decoded.Format == mapfmt.MP && strings.EqualFold(filepath.Ext(o.Path), ".mp") {
		file.Path, file.stamp = absolute(o.Path), stamp(o.data)
	}
	if !o.builtin {
		file.Folder = filepath.Dir(absolute(o.Path))
	}
	if err := s.turnTo(o.World); err != nil {
		return err
	}
	if s.Judged() {
		return errNoMap
	}
	s.useMap(setup.NewNamedMap(s.Plan.Scenario.World, o.Path, o.Decoded, o.Options), file)
	s.warn(o.Decoded.Warnings)
	s.reviewScript()
	return nil
}

// useMap makes a map the document. Places that the scenario gave were on the old one.
func (s *Session) useMap(named setup.NamedMap, file MapFile) {
	s.setDocument(named, file)
	scenario := &s.Plan.Scenario
	scenario.Objects, scenario.Agents = nil, slices.Clone(scenario.Agents)
	for i := range scenario.Agents {
		scenario.Agents[i].At = nil
	}
	s.resetComparison()
	s.ClearScene()
}

// NewMap starts an empty map.
func (s *Session) NewMap(m *mapfmt.Map) error {
	if s.Judged() {
		return errNoMap
	}
	if err := m.Check(); err != nil {
		return err
	}
	s.useMap(setup.NamedMap{Map: m}, MapFile{Name: "untitled", Chosen: true, Folder: s.File.Folder})
	return nil
}
