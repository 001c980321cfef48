//go:build !js

package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A target is what the system would open for a path.
type target struct {
	path       string      // through no link
	info       fs.FileInfo // nil if it is new
	descriptor string      // the number of a file that we were started with, as /dev/stdout names
}

// A stream can be written to, but not replaced or read back.
func (t target) stream() bool {
	return t.descriptor != "" || t.info != nil && !t.info.Mode().IsRegular()
}

// resolve follows links one at a time, since one that dangles still says where the file
// belongs. It never cleans a path: ".." after a link is the parent of where that leads.
func resolve(path string) (target, error) {
	const mostLinks = 40
	for range mostLinks {
		written, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(written + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return target{}, fmt.Errorf("the folder %s does not exist", written[:len(written)-1])
		} else if err != nil {
			return target{}, err
		}
		t := target{path: filepath.Join(folder, name)}
		t.info, err = os.Lstat(t.path)
		switch {
		case holdsDescriptors(folder) && name != "":
			t.descriptor = name
			return t, err
		case errors.Is(err, fs.ErrNotExist):
			return t, nil
		case err != nil:
			return t, err
		case t.info.IsDir():
			return t, errors.New("this is a folder, not a file")
		case t.info.Mode()&fs.ModeSymlink == 0:
			return t, nil
		}
		path, err = os.Readlink(t.path)
		if err != nil {
			return t, err
		}
		if !filepath.IsAbs(path) {
			path = folder + string(filepath.Separator) + path
		}
	}
	return target{}, errors.New("its symbolic links lead in a circle")
}

func holdsDescriptors(folder string) bool {
	folder, _ = filepath.Abs(folder) // without a working folder it is none of these
	return folder == "/dev/fd" || folder == fmt.Sprintf("/proc/%d/fd", os.Getpid())
}

// writable is resolve for a file that we may change. Renaming would get round its permissions.
func writable(path string) (target, error) {
	t, err := resolve(path)
	if err != nil || t.info == nil || t.stream() {
		return t, err
	}
	if t.info.Mode().Perm()&0o222 == 0 {
		return t, errors.New("the file is read-only")
	}
	file, err := os.OpenFile(t.path, os.O_WRONLY, 0)
	if err != nil {
		return t, err
	}
	return t, file.Close()
}

// IsStream reports whether path is a device, a pipe or an open descriptor such as
// /dev/stdout. [Write] adds to those, and what it wrote cannot be read back.
func IsStream(path string) bool {
	t, err := resolve(path)
	return err == nil && t.stream()
}

// Same reports whether two paths lead to one file, which need not exist yet.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	targetA, errA := resolve(a)
	targetB, errB := resolve(b)
	folderA, _ := os.Stat(filepath.Dir(targetA.path)) // nil is the same as no file
	folderB, _ := os.Stat(filepath.Dir(targetB.path))
	return errA == nil && errB == nil && filepath.Base(targetA.path) == filepath.Base(targetB.path) && os.SameFile(folderA, folderB)
}
