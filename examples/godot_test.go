package examples_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/evaluator"
	"github.com/mooreland/mooreland/internal/explain"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/worlds"
)

func TestTheGodotProjectHoldsTodaysExport(t *testing.T) {
	file := must.Get(fsm.ParseFile("guard.json", must.Get(os.ReadFile("godot/guard.json"))))
	for _, part := range must.Get(export.Godot(file, "")) {
		held := must.Get(os.ReadFile(filepath.Join("godot", "ai", part.Name)))
		if !part.Once && !bytes.Equal(held, part.Data) || part.Lacks(held) != nil {
			t.Errorf("%s is stale; export it again as godot/README.md says", part.Name)
		}
	}
	if lines := bytes.Count(must.Get(os.ReadFile("godot/judge.gd")), []byte("\n")); lines >= 30 {
		t.Errorf("it takes %d lines to be judged", lines)
	}
}

// godotProject copies the example with one change to a file, and returns the shell's words that run a script of it.
func godotProject(t *testing.T, file, from, to string) (folder, command string) {
	godot, folder := testenv.Godot(t), t.TempDir()
	must.Do(os.CopyFS(folder, os.DirFS("godot")))
	path := filepath.Join(folder, file)
	text := string(must.Get(os.ReadFile(path)))
	if !strings.Contains(text, from) {
		t.Fatalf("%s has no %s", file, from)
	}
	must.Do(os.WriteFile(path, []byte(strings.Replace(text, from, to, 1)), 0o644))
	return folder, "HOME='" + folder + "' '" + godot + "' --headless --path '" + folder + "' -s "
}

func TestTheGodotProjectJudges(t *testing.T) {
	t.Parallel()
	score := func(file, from, to, options string) (lab.Report, error) {
		_, godot := godotProject(t, file, from, to)
		pool := &evaluator.Pool{Command: godot + "judge.gd" + options, Timeout: time.Minute, Log: t.Output()}
		defer pool.Close(time.Second)
		p := must.Get(plan.New(must.Get(pool.Scenario(nil))))
		if spec := p.Spec(); spec.TickSeconds != 0.1 || spec.NoTimers {
			t.Errorf("the judge describes %+v", spec)
		}
		p.Workers = 1
		return lab.Score(t.Context(), p, must.Get(lab.LoadMachine(p, "godot/guard.json")), 5)
	}
	stepped := must.Get(score("judge.gd", "", "", ""))
	if stepped.Fitness < 5 {
		t.Errorf("the guard does poorly: %+v", stepped)
	}
	if awaited := must.Get(score("judge.gd", "step(level)", "await process_frame", " --fixed-fps 10")); awaited.Fitness != stepped.Fitness {
		t.Errorf("it scores %v in the engine's own frames, and %v in the judge's steps", awaited.Fitness, stepped.Fitness)
	}
	if _, err := score("ai/guard_hooks.gd", "read_stamina", "read_breath", ""); err == nil || !strings.Contains(err.Error(), "guard_hooks.gd needs the hooks read_stamina()") {
		t.Errorf("with a hook missing: %v", err)
	}
}

func TestCheckFindsAWrongHookInTheGodotProject(t *testing.T) {
	t.Parallel()
	sandbox, _, err := lab.Open(worlds.All(), "godot/guard.star")
	must.Do(err)
	m := must.Get(lab.LoadMachine(sandbox, "godot/guard.json"))
	for _, c := range []struct {
		name, from, to, doubted string
		agrees                  bool
	}{
		{"right", "", "", "", true},
		{"pixels for tiles", " / Guard.Level.TILE", "", "Distance", true},
		{"upside down", "return guard.can_reach_thief()", "return not guard.can_reach_thief()", "InReach", true},
		{"still a stub", "return guard.can_reach_thief()", "return false", "InReach", true},
		{"reading changes it", "return guard.stamina", "guard.stamina -= 4\n\treturn guard.stamina", "", false},
	} {
		folder, godot := godotProject(t, "ai/guard_hooks.gd", c.from, c.to)
		run(t, folder, "sh", "-c", godot+"record.gd")
		got := must.Get(explain.Check(t.Context(), sandbox, m, "trace.csv", must.Get(os.ReadFile(filepath.Join(folder, "trace.csv"))), 10))
		var doubted []string
		for _, sense := range got.Senses {
			if sense.Doubt != "" {
				doubted = append(doubted, sense.Name)
			}
		}
		if got.Agrees != c.agrees || got.Rows != 4000 || got.Warnings != nil || c.doubted != "" && !slices.Contains(doubted, c.doubted) || c.from == "" && doubted != nil {
			t.Errorf("%s: doubts about %q in %+v", c.name, doubted, got)
		}
	}
}
