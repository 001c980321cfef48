//go:build !js

package home

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/mooreland/mooreland/internal/base/safefile"
)

// Default returns $MOORELAND_HOME, or else a folder among the user's settings.
func Default() Folder {
	if folder := os.Getenv("MOORELAND_HOME"); folder != "" {
		return Folder(folder)
	}
	settings, err := os.UserConfigDir()
	if err != nil {
		settings = os.TempDir()
	}
	return Folder(filepath.Join(settings, "mooreland"))
}

func isGone(path string) bool { return !safefile.Exists(path) }

func retain([]string) {}

// Recall makes a recent file ready to be read. Here it always is.
func Recall(string) error { return nil }

// A lock is dropped by the system when its process dies.
type lock struct{ file *flock.Flock }

func newLock(path string) *lock { return &lock{flock.New(path)} }

// take reports false only if another holds the lock; where locks do not work, nobody does.
func (l *lock) take() bool {
	free, err := l.file.TryLock()
	return free || err != nil
}

func (l *lock) release() {
	if l.file.Unlock() == nil {
		_ = os.Remove(l.file.Path()) // a stray lock file does no harm
	}
}
