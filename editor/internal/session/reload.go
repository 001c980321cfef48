package session

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

const reloadEvery = 400 * time.Millisecond

// A watchedSource is the file of a scripted world, as last looked at.
type watchedSource struct {
	path, stamp string
	at          time.Time
}

// watchSource starts to follow the world's file, if it has one.
func (s *Session) watchSource() {
	s.watched = watchedSource{}
	if sourced, ok := s.Plan.Scenario.World.(setup.Sourced); ok {
		if source, _ := sourced.Source(); source.OnDisk {
			data, _ := safefile.Read(source.Name) // if it has gone, so be it until it is back
			s.watched = watchedSource{path: source.Name, stamp: stamp(data)}
		}
	}
}

func (s *Session) reloadIfSaved() {
	w := &s.watched
	if w.path == "" || time.Since(w.at) < reloadEvery {
		return
	}
	w.at = time.Now()
	data, err := safefile.Read(w.path)
	// An editor may remove or empty the file for a moment as it saves.
	if errors.Is(err, fs.ErrNotExist) || len(data) == 0 || stamp(data) == w.stamp {
		return
	}
	w.stamp, s.Notices = stamp(data), nil
	if s.Report(s.reload()) {
		s.Tell(Info, "Reloaded "+filepath.Base(w.path))
	}
}

// reload reads the scenario again. It keeps the user's map, the settings that
// still apply, and the machines on show and in the workshop if they still fit.
func (s *Session) reload() error {
	plan, _, err := lab.Open(s.Worlds, s.source)
	if err != nil {
		return err
	}
	for _, change := range s.Plan.Changes() {
		key, value, _ := strings.Cut(change, "=")
		if changed, err := plan.With(setup.Setting{Key: key, Value: value}); err == nil {
			plan = changed
		}
	}
	driver, workshop, spec := s.Stage.Driver, s.Workshop, s.Spec
	shown := setup.MachineFile(spec, driver.Machine)
	shown.Design, plan.Seed = driver.Design, s.Plan.Seed
	if err := s.adopt(plan, s.File.Chosen || s.Editor.CanUndo()); err != nil || worldKey(spec) == worldKey(s.Spec) {
		return err
	}
	if workshop != nil && workshop.Dirty() {
		shown.Machine, shown.Design, driver.Name = workshop.Flat, workshop.Design, "Edited machine"
	}
	if shown.Machine == nil {
		return nil
	}
	shown, err = shown.For(s.Spec.Vocabulary())
	if err != nil {
		s.Tell(Warning, "The machine no longer fits the script: "+err.Error())
		return nil
	}
	s.Watch(Driver{Name: driver.Name, Agent: sim.Agent{Machine: shown.Machine}, Design: shown.Design})
	if workshop != nil && workshop.Dirty() {
		s.EditMachine(s.Stage.Driver)
		s.Workshop.MarkSaved(nil)
		workshop.MarkSaved(workshop.Design) // it lives on in the new one
	}
	return nil
}
