//go:build !js

package safefile

import (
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
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	}
	defer file.Close()
	return ReadFile(path, file)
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
		probe, err = createBeside(target)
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
