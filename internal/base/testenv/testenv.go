// Package testenv finds what some tests need and a clone does not hold.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Missing skips the test with the reason, or fails it in CI.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// started is the tested package's folder, before any test leaves it.
var started, _ = os.Getwd()

// Root returns the top folder of the module.
func Root() string {
	folder := started
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "internal", "base", "testenv")); err == nil {
			break
		}
	}
	return folder
}

// Data returns the path of a public test file. They are other people's work,
// and live in $MOORELAND_DATA or else in ../shared/data.
func Data(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("MOORELAND_DATA")
	if folder == "" {
		folder = filepath.Join(Root(), "..", "shared", "data")
	}
	if _, err := os.Stat(folder); err != nil {
		Missing(t, "the public test data is absent; see docs/development.md")
	}
	return filepath.Join(folder, name)
}

// Program returns the path of an installed program.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" is not installed")
	}
	return path
}

// Godot returns the path of Godot 4: $GODOT, or the one that .ci/run unpacks, or an installed one.
func Godot(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("GODOT"), filepath.Join(Root(), ".ci", "godot", "godot"), "godot4", "godot"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, "Godot 4 is not installed; see docs/development.md")
	return ""
}

// NodeModules returns the folder that holds an npm package: $NODE_PATH, or else the one in .ci.
func NodeModules(t testing.TB, name string) string {
	t.Helper()
	folder := cmp.Or(os.Getenv("NODE_PATH"), filepath.Join(Root(), ".ci", "node_modules"))
	if _, err := os.Stat(filepath.Join(folder, name)); err != nil {
		Missing(t, "the npm package "+name+" is not installed; see docs/development.md")
	}
	return folder
}
