// Package safefile is the one place that reads and writes users' files.
package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// MaxSize is the size of the largest file that Read accepts.
const MaxSize = 256 << 20

// Within refuses a file of some kind, such as "a script", that is over so many bytes.
// Parsing takes several times a file's size, so readers ask before they start.
func Within(name string, data []byte, kind string, limit int) error {
	if len(data) > limit {
		return fmt.Errorf("%s: the file is over the limit of %d MiB for %s", name, limit>>20, kind)
	}
	return nil
}

// ReadFile is Read for a file that is already open.
func ReadFile(name string, file fs.File) ([]byte, error) {
	tooLarge := fmt.Errorf("%s: the file is over the limit of %d MiB", name, MaxSize>>20)
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		if info.IsDir() {
			return nil, fmt.Errorf("%s: this is a folder, not a file", name)
		}
		if info.Size() > MaxSize {
			return nil, tooLarge
		}
		data.Grow(int(max(0, info.Size())) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(file, MaxSize+1)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, cause(err))
	}
	if data.Len() > MaxSize {
		return nil, tooLarge
	}
	return data.Bytes(), nil
}

func saveError(path string, err error) error {
	return fmt.Errorf("%s: cannot save: %w", path, cause(err))
}

// cause drops the system call and the temporary name from an error.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
