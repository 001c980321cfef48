// Package safefile is the one place that reads and writes users' files.
package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// MaxSize is the size of the largest file that Read accepts.
const MaxSize = 256 << 20

// ReadFile is Read for a file that is already open.
func ReadFile(name string, file fs.File) ([]byte, error) {
	tooLarge := fmt.Errorf("%s: the file is over the limit of %d MiB", name, MaxSize>>20)
	if info, err := file.Stat(); err == nil {
		if info.IsDir() {
			return nil, fmt.Errorf("%s: this is a folder, not a file", name)
		}
		if info.Size() > MaxSize {
			return nil, tooLarge
		}
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, cause(err))
	}
	if len(data) > MaxSize {
		return nil, tooLarge
	}
	return data, nil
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
