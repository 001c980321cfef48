//go:build !js

package safefile

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Lock keeps other processes from locking the file at path, by any link, until it is
// unlocked or this process ends. Saving replaces a file, so the lock is on another beside it.
func Lock(path string) (unlock func(), err error) {
	t, err := resolve(path)
	if err != nil {
		return nil, saveError(path, err)
	}
	name := filepath.Join(filepath.Dir(t.path), "."+filepath.Base(t.path)+".lock")
	for !t.stream() {
		lock := flock.New(name, flock.SetPermissions(0o666))
		if locked, err := lock.TryLock(); err != nil {
			_ = os.Remove(name)
			break // some network drives have no locks, and work must go on there
		} else if !locked {
			return nil, saveError(path, errors.New("another mooreland command is writing to it; wait for that to end, or choose another file"))
		}
		held, err := lock.Stat()
		if named, _ := os.Stat(name); err != nil || os.SameFile(held, named) {
			return func() { release(lock) }, nil
		}
		_ = lock.Unlock() // its last holder removed it just now
	}
	return func() {}, nil
}

// release removes the file while it is still locked or, as Windows needs, afterwards. One that stays does no harm.
func release(lock *flock.Flock) {
	err := os.Remove(lock.Path())
	_ = lock.Unlock()
	if err != nil {
		_ = os.Remove(lock.Path())
	}
}
