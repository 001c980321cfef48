//go:build !js

package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"syscall"

	"github.com/natefinch/atomic"
)

// Read returns the file's content, or an error that starts with its name.
func Read(path string) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadFile(path, file)
}

// Open is [Read] for a file that is too large to hold.
func Open(path string) (fs.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		file.Close()
		return nil, fmt.Errorf("%s: this is a folder, not a file", path)
	}
	return file, nil
}

// Write replaces the file at path with data, or leaves it as it was. It follows
// symbolic links, and keeps the file's permissions and, where it can, its owner.
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil {
		return saveError(path, err)
	}
	return nil
}

// CheckWritable reports what would stop Write, so that long work can fail
// before it starts.
func CheckWritable(path string) error {
	t, err := writable(path)
	if err == nil && !t.stream() {
		var probe *os.File
		probe, err = createBeside(t.path)
		if err == nil {
			err = errors.Join(probe.Close(), os.Remove(probe.Name()))
		}
	}
	if err != nil {
		return saveError(path, err)
	}
	return nil
}

// Append adds data to the end of an existing file and waits for the disk.
func Append(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		err = fill(file, data)
	}
	if err != nil {
		return saveError(path, err)
	}
	return nil
}

func write(path string, data []byte) error {
	t, err := writable(path)
	if err != nil {
		return err
	}
	if t.stream() {
		return pour(t, data)
	}
	temp, err := createBeside(t.path)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if t.info != nil {
		// Best effort: FAT and some network drives have no permissions to keep.
		keepOwner(temp, t.info)
		_ = temp.Chmod(t.info.Mode().Perm())
	}
	if err := fill(temp, data); err != nil {
		return err
	}
	if err := atomic.ReplaceFile(temp.Name(), t.path); err != nil {
		return err
	}
	syncFolder(filepath.Dir(t.path))
	return nil
}

// pour adds to a stream. Opening stdout again would lose its place among what else is printed.
func pour(t target, data []byte) error {
	if open := map[string]*os.File{"1": os.Stdout, "2": os.Stderr}[t.descriptor]; open != nil {
		_, err := open.Write(data)
		return err
	}
	file, err := os.OpenFile(t.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}

func createBeside(path string) (*os.File, error) {
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".mooreland-%016x.tmp", rand.Uint64()))
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func fill(file *os.File, data []byte) error {
	_, err := file.Write(data)
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// Exists reports whether there is a file at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Remove deletes a file, if it is there.
func Remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return err
	}
	return nil
}

// List names what is in a folder, in order; nothing if it cannot be read.
func List(folder string) (names []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// MakePrivateFolder makes a folder that only the user can read.
func MakePrivateFolder(folder string) error { return os.MkdirAll(folder, 0o700) }
