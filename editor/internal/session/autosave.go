package session

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/study"
	"github.com/mooreland/mooreland/mapfmt"
)

// Between two writes there is a rest, which is longer after one that took long.
const (
	leastRest    = 500 * time.Millisecond
	restPerWrite = 10
)

// autosave keeps a copy of unsaved work, apart from the user's own files.
type autosave struct {
	copy      *home.Recovery
	tried     map[string]edition // by piece: what was last written, or failed to be
	failed    map[string]bool    // by piece
	behind    bool               // the copy lacks the latest change
	due       time.Time
	busy      bool
	writing   sync.WaitGroup
	lastPiece int64
}

// An edition is equal for as long as a piece stays the same. No piece has the zero one, which has a recovered piece written anew.
type edition struct {
	ground     *mapfmt.Map
	design     *fsm.Design
	checkpoint *checkpoint
	result     *lab.Result
	results    *study.Results
	rest       string
}

// A piece is one part of the unsaved work.
type piece struct {
	name, title string
	edition     edition
	write       func(*home.Recovery) error // on any goroutine
}

// name gives a piece of some kind a name, if it has none yet. Later ones sort later.
func (a *autosave) name(name *string, kind PieceKind) string {
	if *name == "" {
		a.lastPiece = max(a.lastPiece+1, time.Now().UnixNano())
		*name = fmt.Sprint(kind, "-", a.lastPiece)
	}
	return *name
}

// changes returns what would bring the copy in line with the work.
func (a *autosave) changes(wanted []piece) (write []piece, drop []string) {
	gone := maps.Clone(a.tried)
	for _, p := range wanted {
		delete(gone, p.name)
	}
	for _, p := range wanted {
		// What is dropped may make room for one that failed.
		if tried, known := a.tried[p.name]; !known || tried != p.edition || a.failed[p.name] && len(gone) > 0 {
			write = append(write, p)
		}
	}
	return write, slices.Sorted(maps.Keys(gone))
}

// apply returns the errors by piece.
func apply(to *home.Recovery, write []piece, drop []string) (failures map[string]error, errDrop error) {
	failures, errDrop = map[string]error{}, to.Drop(drop...)
	for _, p := range write {
		if err := p.write(to); err != nil {
			failures[p.name] = err
		}
	}
	return failures, errDrop
}

func (s *Session) keepUnsavedWork() {
	a := &s.autosave
	write, drop := a.changes(s.pieces())
	a.behind = write != nil
	if a.busy || drop == nil && (write == nil || time.Now().Before(a.due)) {
		return
	}
	for _, p := range write {
		a.tried[p.name] = p.edition
	}
	for _, name := range drop {
		delete(a.tried, name)
		delete(a.failed, name)
	}
	a.busy = true
	a.writing.Add(1)
	go func(to *home.Recovery) {
		began := time.Now()
		failures, err := apply(to, write, drop)
		took := time.Since(began)
		a.writing.Done()
		s.Post(func() {
			a.busy, a.due = false, time.Now().Add(max(leastRest, restPerWrite*took))
			s.Report(err)
			s.noteWrites(write, failures)
		})
	}(a.copy)
}

// noteWrites tells of the last piece that has newly failed, which is the work and not what it is done on.
func (s *Session) noteWrites(written []piece, failures map[string]error) {
	var news error
	for _, p := range written {
		if err := failures[p.name]; err == nil {
			delete(s.autosave.failed, p.name)
		} else if !s.autosave.failed[p.name] {
			s.autosave.failed[p.name], news = true, fmt.Errorf("%s has no recovery copy, so save your work soon: %w", p.title, err)
		}
	}
	s.Report(news)
}

// AtRisk reports whether any work would be lost if the window vanished now.
func (s *Session) AtRisk() bool {
	a := &s.autosave
	return a.behind || a.busy || len(a.failed) > 0 || slices.ContainsFunc(s.Runs, (*Run).Active) || slices.ContainsFunc(s.Studies, (*Study).Running)
}

// Close ends the session. Unsaved work is kept for the next start, unless the
// user chose to discard it.
func (s *Session) Close(discard bool) error {
	a := &s.autosave
	a.writing.Wait()
	defer a.copy.Release()
	if discard {
		return a.copy.Drop(slices.Collect(maps.Keys(a.tried))...) // what could not be recovered stays on offer
	}
	write, drop := a.changes(s.pieces())
	failures, err := apply(a.copy, write, drop)
	if failure := cmp.Or(slices.Collect(maps.Values(failures))...); failure != nil {
		return fmt.Errorf("unsaved work has no recovery copy: %w", failure)
	}
	return err
}
