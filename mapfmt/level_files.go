package mapfmt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
)

const maxNamedFiles = 10_000

// beside finds a file that another names, with either kind of slash. An address stays as it is.
func beside(namer, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if isAddress(name) {
		return name
	}
	name = filepath.FromSlash(name)
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(namer), name)
}

// isAddress is true of a URL, and of a Windows share, which opening would fetch.
func isAddress(name string) bool {
	return strings.Contains(name, "://") || strings.HasPrefix(name, "//")
}

// namedFiles reads the files that a level names, which share the limits of one.
type namedFiles struct{ count, size int }

// read returns an error that is fs.ErrNotExist for a file that is not on this machine.
func (n *namedFiles) read(path string) ([]byte, error) {
	n.count++
	if n.count > maxNamedFiles {
		return nil, fmt.Errorf("the level is over the limit of %d files", maxNamedFiles)
	}
	if isAddress(path) {
		return nil, fmt.Errorf("%s: %w, since nothing is fetched", suggest.Shorten(path), fs.ErrNotExist)
	}
	// A pipe or a device might never end.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: this is not an ordinary file", path)
	}
	data, err := safefile.Read(path)
	n.size += len(data)
	if n.size > safefile.MaxSize {
		return nil, fmt.Errorf("%s: with this, the files that the level names are over the limit of %d MiB", path, safefile.MaxSize>>20)
	}
	return data, err
}

// readNamed reads a file that the map depends on.
func (r *reading) readNamed(path string) ([]byte, error) {
	if !isAddress(path) {
		r.Files = append(r.Files, path)
	}
	return r.named.read(path)
}

func isMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }
