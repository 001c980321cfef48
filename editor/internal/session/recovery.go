package session

import (
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
)

const autosaveEvery = 2 * time.Second

// autosave keeps a copy of unsaved work, apart from the user's own file.
type autosave struct {
	copy    *home.Recovery
	kept    *mapfmt.Map // nil when there is no copy
	keptAt  time.Time
	busy    bool
	writing sync.WaitGroup
}

func (s *Session) unsavedMap() *mapfmt.Map {
	if s.Editor.Dirty() {
		return s.Editor.Map()
	}
	return nil
}

// syncCopy returns what brings the copy in line with the map, to run on any goroutine.
func (s *Session) syncCopy(m *mapfmt.Map) func() error {
	work, recovery := home.Work{World: s.Spec.Name, Name: s.File.Name, Path: s.File.Path, Stamp: s.File.stamp, Time: time.Now(), Map: m}, s.autosave.copy
	if m == nil {
		return recovery.Discard
	}
	return func() error {
		if err := recovery.Keep(work); err != nil {
			return fmt.Errorf("unsaved work has no recovery copy: %w", err)
		}
		return nil
	}
}

func (s *Session) keepUnsavedWork() {
	a, m := &s.autosave, s.unsavedMap()
	if a.busy || m == a.kept || m != nil && time.Since(a.keptAt) < autosaveEvery {
		return
	}
	a.busy, a.kept, a.keptAt = true, m, time.Now()
	sync := s.syncCopy(m)
	a.writing.Add(1)
	go func() {
		err := sync()
		a.writing.Done()
		s.Post(func() {
			a.busy = false
			s.Report(err)
		})
	}()
}

// Close ends the session. Unsaved work is kept for the next start, unless the
// user chose to discard it.
func (s *Session) Close(discard bool) error {
	s.autosave.writing.Wait()
	defer s.autosave.copy.Release()
	if discard {
		return s.autosave.copy.Discard()
	}
	return s.syncCopy(s.unsavedMap())()
}

// Abandoned returns the copies that a crash left behind.
func (s *Session) Abandoned() []*home.Recovery { return s.home.Abandoned() }

// Recover takes up abandoned work, as unsaved, and its copy as the session's own.
func (s *Session) Recover(recovery *home.Recovery, work home.Work) error {
	if world, err := s.Worlds.Find(work.World); err == nil {
		if err := s.turnTo(world); err != nil {
			return err
		}
	}
	file := MapFile{Name: work.Name, Path: work.Path, Chosen: true, stamp: work.Stamp}
	if work.Path != "" {
		file.Folder = filepath.Dir(work.Path)
	}
	s.useMap(setup.NamedMap{Map: work.Map}, file)
	s.Editor.MarkSaved(nil)
	s.autosave.writing.Wait()
	err := s.autosave.copy.Discard()
	s.autosave.copy, s.autosave.kept = recovery, work.Map
	return err
}
