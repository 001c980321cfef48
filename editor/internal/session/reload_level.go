package session

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// A watchedLevel is the level that the map in hand was read from, and its files as last looked at.
type watchedLevel struct {
	*setup.Level
	read, seen string
	at         time.Time
}

// look goes by sizes and times, since a level may be too large to read every moment.
func (w *watchedLevel) look() string {
	var marks strings.Builder
	for _, path := range w.Files {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprint(&marks, info.Size(), info.ModTime().UnixNano())
		}
		marks.WriteByte(';')
	}
	return marks.String()
}

// useLevel starts to follow the level that the map in hand came from, if any.
func (s *Session) useLevel(level *setup.Level) {
	s.level, s.Art = watchedLevel{Level: level}, nil
	if level != nil {
		s.level.read, s.Art = s.level.look(), level.Art
	}
}

func (s *Session) reloadLevelIfSaved() {
	w := &s.level
	if w.Level == nil || time.Since(w.at) < reloadEvery || s.Editor.Busy() {
		return
	}
	// A save may take a while, and span several files, so they must first stand still.
	now, before := w.look(), w.seen
	w.at, w.seen = time.Now(), now
	if now == w.read || now != before {
		return
	}
	w.read, s.Notices = now, nil
	name := filepath.Base(w.Files[0])
	if s.Editor.Dirty() {
		s.Tell(Warning, name+" has changed, and is not reloaded, since that would lose your edits. Open it again to see it.")
	} else if s.Report(s.reloadLevel()) {
		s.Tell(Info, "Reloaded "+name)
	}
}

func (s *Session) reloadLevel() error {
	path, options, scenario := s.level.Files[0], s.level.Options, &s.Plan.Scenario
	decoded, err := setup.LoadMap([]sim.World{scenario.World}, path, options)
	if err != nil {
		return err
	}
	named := setup.NewNamedMap(scenario.World, path, decoded, options)
	if scenario.Maps[0].Map == s.File.opened {
		scenario.Maps = slices.Concat([]setup.NamedMap{named}, scenario.Maps[1:])
	}
	s.setDocument(named, s.File)
	s.warn(decoded.Warnings)
	return nil
}
