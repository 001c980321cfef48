package session

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
)

const reloadEvery = 400 * time.Millisecond

// A watchedSource is the files of a scripted world, as last looked at.
type watchedSource struct {
	stamps map[string]string // by path
	at     time.Time
}

// watchSource starts to follow the world's files, if it has any.
func (s *Session) watchSource() {
	s.watched = watchedSource{stamps: map[string]string{}}
	if sourced, ok := s.Plan.Scenario.World.(setup.Sourced); ok {
		source, _ := sourced.Source()
		for _, path := range source.Files() {
			s.watchFile(path)
		}
	}
}

func (s *Session) watchFile(path string) {
	data, _ := safefile.Read(path) // if it has gone, so be it until it is back
	s.watched.stamps[path] = stamp(data)
}

func (s *Session) reloadIfSaved() {
	w := &s.watched
	if time.Since(w.at) < reloadEvery {
		return
	}
	w.at = time.Now()
	var saved []string
	for _, path := range slices.Sorted(maps.Keys(w.stamps)) {
		// An editor may remove or empty a file for a moment as it saves.
		if data, _ := safefile.Read(path); len(data) > 0 && stamp(data) != w.stamps[path] {
			w.stamps[path], saved = stamp(data), append(saved, filepath.Base(path))
		}
	}
	if saved == nil {
		return
	}
	s.Notices = nil
	if s.Report(s.reload()) {
		s.Tell(Info, "Reloaded "+strings.Join(saved, ", "))
	}
}

// withChanges gives a plan the seed and the role of another, and those of its changes that apply.
func withChanges(fresh, earlier plan.Plan) plan.Plan {
	for _, change := range earlier.Changes() {
		key, value, _ := strings.Cut(change, "=")
		if changed, err := fresh.With(setup.Setting{Key: key, Value: value}); err == nil {
			fresh = changed
		}
	}
	if role, err := fresh.Spec().FindRole(earlier.Spec().RoleName()); err == nil {
		fresh = fresh.SeenBy(role)
		fresh.Settings.OneRole = earlier.Settings.OneRole
	}
	fresh.Seed = earlier.Seed
	return fresh
}

// reload reads the scenario again. It keeps the user's map, the settings that
// still apply, and the machines on show and in the workshop if they still fit.
func (s *Session) reload() error {
	worlds := s.Worlds
	worlds.Reading.Asked = s.watchFile // so that mending a newly loaded file is noticed too
	plan, _, err := lab.Open(worlds, s.origin[0])
	if err != nil {
		return err
	}
	plan = withChanges(plan, s.Plan)
	driver, workshop, spec := s.Stage.Driver, s.Workshop, s.Spec
	shown := setup.MachineFile(spec, driver.Machine)
	shown.Design = s.DesignOf(driver.Machine)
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
	s.Watch(filed(driver.Name, shown))
	if workshop != nil && workshop.Dirty() {
		s.EditMachine(s.Stage.Driver)
		s.Workshop.MarkSaved(nil)
		workshop.MarkSaved(workshop.Design) // it lives on in the new one
	}
	return nil
}
