package home

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mooreland/mooreland/internal/base/safefile"
)

const recoveryPrefix, recoverySuffix = "recovery-", ".json"

// A Recovery is one window's copy of its unsaved work: a map, and other pieces, each in a
// file of its own. Its owner holds a lock, which the system drops when the process dies;
// that is how a crash is told from another window that is still open. It is safe for concurrent use.
type Recovery struct {
	folder Folder
	stem   string // of its files' names
	lock   *lock
	busy   sync.Mutex
}

func (f Folder) recovery(stem string) *Recovery {
	return &Recovery{folder: f, stem: stem, lock: newLock(f.path(stem + recoverySuffix + ".lock"))}
}

// NewRecovery returns a place for this window's unsaved work.
func (f Folder) NewRecovery() *Recovery {
	return f.recovery(fmt.Sprint(recoveryPrefix, time.Now().UnixNano(), "-", os.Getpid()))
}

func (r *Recovery) path(piece string) string {
	if piece == MapPiece {
		return r.folder.path(r.stem + recoverySuffix)
	}
	return r.folder.path(r.stem + "." + piece + recoverySuffix)
}

// splitName tells whose piece a file is, if it is one.
func splitName(name string) (stem, piece string, ok bool) {
	name, ok = strings.CutSuffix(name, recoverySuffix)
	stem, piece, _ = strings.Cut(name, ".")
	return stem, piece, ok && strings.HasPrefix(stem, recoveryPrefix)
}

// Pieces names those in the copy, in order.
func (r *Recovery) Pieces() (pieces []string) {
	for _, name := range safefile.List(string(r.folder)) {
		if stem, piece, ok := splitName(name); ok && stem == r.stem {
			pieces = append(pieces, piece)
		}
	}
	return slices.Sorted(slices.Values(pieces))
}

func (r *Recovery) write(piece string, data []byte) error {
	r.busy.Lock()
	defer r.busy.Unlock()
	if err := r.folder.create(); err != nil {
		return err
	}
	r.lock.take()
	return safefile.Write(r.path(piece), data)
}

// Drop deletes some pieces.
func (r *Recovery) Drop(pieces ...string) error {
	r.busy.Lock()
	defer r.busy.Unlock()
	for _, piece := range pieces {
		if err := safefile.Remove(r.path(piece)); err != nil {
			return err
		}
	}
	if r.Pieces() == nil {
		r.Release()
	}
	return nil
}

// Discard deletes the copy.
func (r *Recovery) Discard() error { return r.Drop(r.Pieces()...) }

// Release leaves the copy to be offered at the next start.
func (r *Recovery) Release() { r.lock.release() }

// Abandoned takes over the copies that no running window owns, newest first.
func (f Folder) Abandoned() (copies []*Recovery) {
	var stems []string
	for _, name := range safefile.List(string(f)) {
		if stem, _, ok := splitName(name); ok {
			stems = append(stems, stem)
		}
	}
	for _, stem := range slices.Backward(slices.Compact(slices.Sorted(slices.Values(stems)))) {
		if r := f.recovery(stem); r.lock.take() {
			copies = append(copies, r)
		}
	}
	return copies
}
