//go:build linux

package safefile

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := Read(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func fails(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestWriteKeepsPermissionsAndFollowsLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("real", []byte("old"), 0o640), os.Symlink("real", "link"), os.Symlink("unborn", "dangling"),
		Write("link", []byte("new")), Write("dangling", []byte("born"))); err != nil {
		t.Fatal(err)
	}
	holds(t, "real", "new")
	holds(t, "unborn", "born")
	if info, _ := os.Stat("real"); info.Mode().Perm() != 0o640 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestAFailedSaveSaysSoAndLeavesTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "map.mp")
	fails(t, Write(filepath.Join(folder, "gone", "map.mp"), nil), "map.mp: cannot save: the folder "+folder+"/gone does not exist")
	fails(t, Write("/dev/full", []byte("x")), "cannot save: no space left on device")

	// A limit on file size stops the write half way, as a full disk does.
	var limit syscall.Rlimit
	if err := errors.Join(Write(path, []byte("old")), syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit), syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max})); err != nil {
		t.Fatal(err)
	}
	err := Write(path, bytes.Repeat([]byte("new"), 1<<20))
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	fails(t, err, "map.mp: cannot save: file too large")
	holds(t, path, "old")
	if entries, _ := os.ReadDir(folder); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestReadRefusesAnOversizedFileAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge")
	if err := errors.Join(Write(path, nil), os.Truncate(path, MaxSize+1)); err != nil {
		t.Fatal(err)
	}
	_, err := Read(path)
	fails(t, err, "over the limit of 256 MiB")
}
