// Package safefile is the one place that reads and writes users' files.
package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// MaxSize is the size of the largest file that Read accepts.
const MaxSize = 256 << 20

// Read returns the file's content, or an error that starts with its name.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	}
	defer file.Close()
	return ReadFile(path, file)
}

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

// Write replaces the file at path with data, or leaves it as it was. It
// follows a symbolic link and keeps the file's permissions.
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil {
		return saveError(path, err)
	}
	return nil
}

// CheckWritable reports what would stop Write, so that long work can fail
// before it starts.
func CheckWritable(path string) error {
	target, info, err := resolve(path)
	if err == nil && (info == nil || info.Mode().IsRegular()) {
		var probe *os.File
		if probe, err = createBeside(target); err == nil {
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
	target, info, err := resolve(path)
	if err != nil {
		return err
	}
	if info != nil && !info.Mode().IsRegular() {
		// Renaming over a device or a pipe would destroy it.
		return os.WriteFile(path, data, 0)
	}
	temp, err := createBeside(target)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if info != nil {
		// Best effort: FAT and some network drives have no permissions to keep.
		_ = temp.Chmod(info.Mode().Perm())
	}
	if err := fill(temp, data); err != nil {
		return err
	}
	return atomic.ReplaceFile(temp.Name(), target)
}

// resolve follows links to the file to replace. Its info is nil if it is new.
func resolve(path string) (string, fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		// A dangling link still says where the file belongs.
		link, err := os.Readlink(path)
		if err != nil {
			return path, nil, nil
		}
		if !filepath.IsAbs(link) {
			link = filepath.Join(filepath.Dir(path), link)
		}
		return resolve(link)
	case err != nil:
		return "", nil, err
	case info.IsDir():
		return "", nil, errors.New("this is a folder, not a file")
	case !info.Mode().IsRegular():
		return path, info, nil
	case info.Mode().Perm()&0o200 == 0:
		return "", nil, errors.New("the file is read-only")
	}
	target, err := filepath.EvalSymlinks(path)
	return target, info, err
}

func createBeside(target string) (*os.File, error) {
	folder := filepath.Dir(target)
	name := filepath.Join(folder, fmt.Sprintf(".mooreland-%016x.tmp", rand.Uint64()))
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the folder %s does not exist", folder)
	}
	return file, err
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
