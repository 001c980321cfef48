package home

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/mapfmt"
)

// Work is a map with unsaved edits.
type Work struct {
	World string      `json:"world"`
	Name  string      `json:"name"`
	Path  string      `json:"path,omitempty"`  // where it was last saved
	Stamp string      `json:"stamp,omitempty"` // of that file's content then
	Time  time.Time   `json:"time"`
	Map   *mapfmt.Map `json:"-"`
}

type recoveryFile struct {
	jsonfile.Header
	Work
	MP string `json:"mp"`
}

func recoveryHeader() jsonfile.Header {
	return jsonfile.Header{Format: "mooreland-recovery", Version: 1}
}

const recoveryPrefix, recoverySuffix = "recovery-", ".json"

// A Recovery is one copy of unsaved work. Its owner holds a lock, which the
// system drops when the process dies; that is how a crash is told from another
// window that is still open. It is safe for concurrent use.
type Recovery struct {
	folder Folder
	path   string
	lock   *lock
	busy   sync.Mutex
}

func (f Folder) recovery(name string) *Recovery {
	return &Recovery{folder: f, path: f.path(name), lock: newLock(f.path(name + ".lock"))}
}

// NewRecovery returns a place for this window's unsaved work.
func (f Folder) NewRecovery() *Recovery {
	return f.recovery(fmt.Sprint(recoveryPrefix, time.Now().UnixNano(), "-", os.Getpid(), recoverySuffix))
}

// Keep replaces the copy.
func (r *Recovery) Keep(work Work) error {
	r.busy.Lock()
	defer r.busy.Unlock()
	mp, _, err := mapfmt.Encode("recovery.mp", work.Map)
	if err != nil {
		return err
	}
	data, err := jsonfile.Encode(recoveryFile{recoveryHeader(), work, string(mp)})
	if err = errors.Join(err, r.folder.create()); err != nil {
		return err
	}
	r.lock.take()
	return safefile.Write(r.path, data)
}

// Discard deletes the copy.
func (r *Recovery) Discard() error {
	r.busy.Lock()
	defer r.busy.Unlock()
	defer r.Release()
	return safefile.Remove(r.path)
}

// Release leaves the copy to be offered at the next start.
func (r *Recovery) Release() { r.lock.release() }

// Read returns the work in the copy.
func (r *Recovery) Read() (Work, error) {
	data, err := safefile.Read(r.path)
	if err != nil {
		return Work{}, err
	}
	file, err := jsonfile.Decode[recoveryFile](r.path, data, recoveryHeader())
	if err != nil {
		return Work{}, err
	}
	decoded, err := mapfmt.Decode(r.path, []byte(file.MP), mapfmt.Options{})
	if err != nil {
		return Work{}, err
	}
	file.Map = decoded.Map
	return file.Work, nil
}

// Abandoned takes over the copies that no running window owns, newest first.
func (f Folder) Abandoned() (copies []*Recovery) {
	for _, name := range slices.Backward(safefile.List(string(f))) {
		if r := f.recovery(name); strings.HasPrefix(name, recoveryPrefix) && strings.HasSuffix(name, recoverySuffix) && r.lock.take() {
			copies = append(copies, r)
		}
	}
	return copies
}
