package session

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/report"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A MapFile says where the map in hand came from.
type MapFile struct {
	Name   string
	Path   string // where Save writes; "" if it must ask
	Folder string // where a dialog starts
	Chosen bool   // by the user, and not by the scenario

	stamp  string      // of the content last read from or written to Path
	opened *mapfmt.Map // the map that words name
	words  []string    // on a command line
}

func stamp(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// ChangedOnDisk reports whether something else has written the map's file.
func (s *Session) ChangedOnDisk() bool {
	data, err := safefile.Read(s.File.Path)
	return !errors.Is(err, fs.ErrNotExist) && stamp(data) != s.File.stamp
}

func (s *Session) write(path string, data []byte, err error) error {
	if err == nil {
		err = safefile.Write(path, data)
	}
	if err == nil {
		s.File.Folder = filepath.Dir(absolute(path))
		s.noteMachineFile(path, "")
		s.Tell(Info, "Saved "+path)
	}
	return err
}

func (s *Session) writeAndRemember(path string, data []byte, err error) error {
	if err = s.write(path, data, err); err == nil {
		s.Recent = s.home.Remember(path)
	}
	return err
}

// SaveMap writes the map in the format of the path's extension. If that format
// cannot hold all of it, this is an export, and the map stays unsaved.
func (s *Session) SaveMap(path string) error {
	m := s.Editor.Map()
	data, warnings, err := mapfmt.Encode(path, m)
	if err := s.writeAndRemember(path, data, err); err != nil {
		return err
	}
	s.warn(warnings)
	if warnings == nil {
		s.Editor.MarkSaved(m)
		s.level = watchedLevel{} // the map is now that of another file
		s.File = MapFile{filepath.Base(path), absolute(path), s.File.Folder, true, stamp(data), m, []string{"--map", path}}
	}
	return nil
}

// SaveScene writes the scene as it stands, as a scenario that needs no other file.
func (s *Session) SaveScene(path string) error {
	s.SyncMap()
	plan := s.mapPlan()
	plan.Scenario.Name, plan.Scenario.About = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), ""
	for role, d := range s.Team() {
		if d.Driven() {
			plan.Scenario = plan.Scenario.WithMachines(role, *cmp.Or(d.Design, &fsm.Design{Machine: d.Machine}))
		}
	}
	if s.IsSandbox() && len(s.Spec.Roles) == 0 {
		plan.Scenario = plan.Scenario.ArrangedAs(s.Stage.Player.Scene().(sim.Sandbox))
	} else if len(s.Spec.Roles) == 0 {
		plan.Scenario.Agents = s.Cast()
	}
	plan.Scenario.Drawn = s.DesignOf(plan.Scenario.Trainee().Machine)
	data, err := plan.Encode()
	return s.writeAndRemember(path, data, err)
}

// SaveRun writes a finished run.
func (s *Session) SaveRun(path string, run *Run) error {
	plan := run.Plan
	if strings.Contains(plan.Command(), unsavedMap) || strings.Contains(plan.Command(), unsavedMachine) || strings.Contains(plan.Command(), changedScene) {
		plan.Origin = []string{filepath.Base(path)} // the file itself holds them
		if judge := plan.Evaluator(); judge != "" {
			plan.Origin = append(plan.Origin, "--evaluator", judge)
		}
	}
	data, err := lab.EncodeRun(plan, run.Result)
	err = s.writeAndRemember(path, data, err)
	run.saved = run.saved || err == nil
	return err
}

// SaveMachine writes a machine file, or code or a diagram if the extension asks for it.
func (s *Session) SaveMachine(path string, file fsm.File) error {
	format, err := export.FormatOf(path)
	if err != nil {
		return err
	}
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if strings.EqualFold(name, "machine") { // the name on offer says nothing, so the world's is used
		name = ""
	}
	data, err := export.Encode(format, file, name)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if format == "json" {
		if err = s.writeAndRemember(path, data, nil); err == nil {
			s.noteMachineFile(path, identity(s.Spec, file.Drawn()))
		}
		return err
	}
	return s.write(path, data, nil)
}

// CanExport reports whether an agent is a built-in one that its world can write as code.
func (s *Session) CanExport(agent sim.Agent) bool {
	_, exports := s.Stage.task.(sim.Exporter)
	return exports && agent.Machine == nil && agent.Builtin != ""
}

// ExportAgent writes a built-in agent for the map in hand, in the language of the path's extension.
func (s *Session) ExportAgent(path string, agent sim.Agent) error {
	if s.SyncMap(); !s.CanExport(agent) {
		return cmp.Or(s.Stage.Problem, errors.New("this agent cannot be exported"))
	}
	format, err := export.FormatOf(path)
	if err != nil {
		return err
	}
	name := export.Identifier(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	data, err := s.Stage.task.(sim.Exporter).Export(s.Plan.Scenario.Trainee().DrivenAs(agent), format, name)
	return s.write(path, data, err)
}

// SaveReport writes the study on show as a report, or as a study file if the extension is .json.
func (s *Session) SaveReport(path string) error {
	study := s.Comparison.Study
	if study.Results == nil {
		return errors.New("there is no study to report on")
	}
	encode := func() ([]byte, error) { return report.Encode(path, study.Results, nil) }
	if strings.EqualFold(filepath.Ext(path), ".json") {
		encode = study.Results.Encode
	}
	data, err := encode()
	err = s.write(path, data, err)
	study.saved = study.saved || err == nil && !study.Running()
	return err
}
