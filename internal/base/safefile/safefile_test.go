//go:build linux

package safefile

import (
	"bytes"
	"errors"
	"fmt"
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

func TestASaveLandsWhereTheSystemWouldOpenIt(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.MkdirAll("far/inner", 0o755), os.Symlink("far/inner", "d"), os.Symlink("../t", "d/l"), os.WriteFile("t", []byte("unrelated"), 0o644),
		os.Symlink("gone/../loop", "loop"), os.Symlink("round", "round")); err != nil {
		t.Fatal(err)
	}
	if !Same("d/l", "far/t") || Same("d/l", "t") {
		t.Error("Same does not follow the links")
	}
	if err := errors.Join(Write("d/l", []byte("new")), Write("d/../u", []byte("up"))); err != nil {
		t.Fatal(err)
	}
	holds(t, "t", "unrelated")
	holds(t, "far/t", "new")
	holds(t, "far/u", "up")
	fails(t, Write("loop", nil), "gone/.. does not exist")
	fails(t, Write("round", nil), "in a circle")
	fails(t, Write("far/", nil), "this is a folder")
}

func TestAnOpenDescriptorIsAddedTo(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	file, err := os.Create(log)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	path := fmt.Sprint("/dev/fd/", file.Fd())
	if err := errors.Join(Write(path, []byte("one ")), Write(path, []byte("two"))); err != nil || !IsStream(path) || IsStream(log) {
		t.Fatal(err)
	}
	holds(t, log, "one two")
}

func TestASaveHeedsAndKeepsTheOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can make a file of another user's")
	}
	t.Chdir(t.TempDir())
	const owner, other = 4001, 4002
	if err := errors.Join(os.Chmod(".", 0o777), Write("theirs", []byte("old")), os.Chmod("theirs", 0o644), os.Chown("theirs", owner, owner), Write("theirs", []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat("theirs"); info.Sys().(*syscall.Stat_t).Uid != owner {
		t.Error("the file has changed owner")
	}
	if err := syscall.Seteuid(other); err != nil {
		t.Fatal(err)
	}
	err := Write("theirs", []byte("mine"))
	if err := syscall.Seteuid(0); err != nil {
		t.Fatal(err)
	}
	fails(t, err, "theirs: cannot save: permission denied")
	holds(t, "theirs", "new")
}

func TestALockHoldsThroughLinksAndSaves(t *testing.T) {
	t.Chdir(t.TempDir())
	unlock, err := Lock("study")
	if err = errors.Join(err, os.Symlink("study", "link"), Write("study", nil)); err != nil {
		t.Fatal(err)
	}
	_, err = Lock("link")
	fails(t, err, "link: cannot save: another mooreland command is writing to it")
	unlock()
	unlock, err = Lock("link")
	if err != nil {
		t.Fatal(err)
	}
	unlock()
	if left := List("."); len(left) != 2 {
		t.Errorf("the folder holds %v", left)
	}
}
