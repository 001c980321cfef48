package examples_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/evaluator"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
)

func run(t *testing.T, folder string, line ...string) string {
	t.Helper()
	command := exec.Command(line[0], line[1:]...)
	command.Dir = folder
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", line, err, out)
	}
	return string(out)
}

func TestAWorldFromAnotherModuleEvolvesAndShowsInTheWindow(t *testing.T) {
	const module = "github.com/mooreland/mooreland"
	folder := t.TempDir()
	must.Do(os.CopyFS(folder, os.DirFS("ownworld")))
	for _, name := range []string{"go.mod", "go.sum"} {
		must.Do(os.WriteFile(filepath.Join(folder, name), must.Get(os.ReadFile(filepath.Join(testenv.Root(), name))), 0o644))
	}
	run(t, folder, "go", "mod", "edit", "-module", "example.com/mygame", "-require", module+"@v0.0.0", "-replace", module+"="+testenv.Root())
	run(t, folder, "go", "build", "-o", "mygame")
	if out := run(t, folder, "./mygame"); !strings.HasPrefix(out, "solved true\n") || !strings.Contains(out, "Red") {
		t.Error(out)
	}
	testenv.AwaitInWindow(t, 0xfafa00, filepath.Join(folder, "mygame"), "-window")
}

func TestTheLanderJudgesFromPython(t *testing.T) {
	pool := &evaluator.Pool{Command: testenv.Program(t, "python3") + " evaluator/lander.py", Timeout: time.Minute, Log: os.Stderr}
	defer pool.Close(time.Second)
	plan := must.Get(must.Get(plan.New(must.Get(pool.Scenario(nil)))).With(setup.Setting{Key: "until", Value: "solved"}))
	if result := must.Get(lab.Evolve(t.Context(), plan)); !result.Solved {
		t.Errorf("%+v", result.Candidate)
	}
}
