package script

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// openFiles writes files, and opens game/main.star.
func openFiles(t *testing.T, files map[string]string) (setup.Scenario, error) {
	for name, text := range files {
		must.Do(os.MkdirAll(filepath.Dir(name), 0o755))
		must.Do(os.WriteFile(name, []byte(text), 0o644))
	}
	return setup.NewWorlds(Language()).ParseScenario(filepath.Join("game", "main.star"), []byte(files["game/main.star"]))
}

func taskOf(scenario setup.Scenario) *task { return must.Get(scenario.Task(scenario.Maps[0])).(*task) }

func TestLoadedFilesRunOnceAreCompiledAndAreSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	scenario := must.Get(openFiles(t, map[string]string{
		"game/main.star": "load('lib/moves.star', 'tick', twice = 'double')\nload('./common.star', 'setup')\nSTEP = 100\nworld(ticks = 3)\n" + bare +
			"measure('n', lambda me: twice(me.n) + STEP)",
		// Its functions have the places of those in common.star, and its STEP is its own.
		"game/lib/moves.star": "def tick(me):\n  me.n += STEP + ONE\nload('../common.star', 'ONE')\nload('sums.star', 'double')\nSTEP = 2",
		"game/lib/sums.star":  "\uFEFFdef double(n):\r\n  return n + n # <&]]>\r\n",
		"game/common.star":    "def setup(me):\n  me.n = 0\nONE = 1\naction('Shared')",
	}))
	if want := []string{"game/main.star", "game/lib/moves.star", "game/common.star", "game/lib/sums.star"}; filepath.ToSlash(fmt.Sprint(scenario.Files)) != fmt.Sprint(want) {
		t.Errorf("it was read from %v", scenario.Files)
	}
	data := must.Get(scenario.Encode())
	must.Do(os.RemoveAll("game"))
	saved := must.Get(setup.NewWorlds(Language()).ParseScenario("saved.xml", data))
	if !slices.Equal(must.Get(saved.Encode()), data) {
		t.Errorf("it is saved otherwise the second time:\n%s", data)
	}
	for _, task := range []*task{taskOf(scenario), taskOf(saved)} {
		must.Do(playBoth(t, task))
		fast := newScorer(task)
		fast.scene.thread.SetMaxExecutionSteps(1)
		fast.scene.thread.OnMaxSteps = func(thread *starlark.Thread) { t.Fatalf("%s is interpreted", thread.CallFrame(0).Name) }
		var out sim.Outcome
		if must.Do(fast.Score(idle(), 1, &out)); out.Measures[1] != 118 {
			t.Errorf("%+v", out)
		}
	}
}

func TestFaultsOfLoadingNameTheirFileAndLine(t *testing.T) {
	t.Chdir(t.TempDir())
	must.Do(os.Mkdir("game", 0o755))
	linked := os.Symlink("../secret.star", "game/link.star") == nil && os.Symlink("..", "game/up") == nil && os.Symlink("lib.star", "game/near.star") == nil
	for _, c := range [][4]string{
		{"../secret.star", "", "game/main.star:4:", "its own folder or below"},
		{`sub\\..\\..\\secret.star`, "", "game/main.star:4:", "its own folder or below"},
		{must.Get(filepath.Abs("secret.star")), "", "game/main.star:4:", "its own folder or below"},
		{"link.star", "", "game/main.star:4:", "through a link"},
		{"up/secret.star", "", "game/main.star:4:", "through a link"},
		{"near.star", "x = 1 // 0", "game/near.star:1:", "division by zero"},
		{"gone.star", "", "game/main.star:4:", "game/gone.star"},
		{"lib", "", "game/main.star:4:", "did you mean lib.star?"},
		{"lib.star", "y = 1", "game/main.star:4:", "name x not found"},
		{"main.star", "", "game/main.star:4:", "in a circle: main.star, main.star"},
		{"lib.star", "\nload('main.star', 'x')", "game/lib.star:2:", "in a circle: main.star, lib.star, main.star"},
		{"lib.star", "\nload('../secret.star', 'x')", "game/lib.star:2:", "its own folder or below"},
		{"lib.star", "\nx = (", "game/lib.star:2:", "want primary"},
		{"lib.star", "\nx = wlak", "game/lib.star:2:", `did you mean "walk"?`},
		{"lib.star", "x = 1\naction('B', requires = ['Z'])", "game/lib.star:2:", `unknown condition "Z"`},
		{"lib.star", "x = 1\ncondition('D', lambda me: 1 // 0)", "game/lib.star:2:", "division by zero"},
		{"lib.star", "x = 1\ncondition('D', lambda me: None)", "game/lib.star:2:", "gave None"},
		{"lib.star", "x = []\ncondition('D', lambda me: x.append(1))", "game/lib.star:2:", "frozen"},
	} {
		if !linked && slices.Contains([]string{"link.star", "up/secret.star", "near.star"}, c[0]) {
			continue // Windows may not let us make links
		}
		scenario, err := openFiles(t, map[string]string{"game/main.star": bare + "load('" + filepath.ToSlash(c[0]) + "', 'x')", "game/lib.star": c[1], "secret.star": "x = 1"})
		if err == nil {
			err = playBoth(t, taskOf(scenario))
		}
		if message := filepath.ToSlash(fmt.Sprint(err)); !strings.HasPrefix(message, c[2]) || !strings.Contains(message, c[3]) {
			t.Errorf("%s, %q: %v", c[0], c[1], err)
		}
	}
	_, err := setup.NewWorlds(Language()).ParseScenario("game/s.xml", []byte("<scenario world='script'><source>load('lib.star', 'x')</source></scenario>"))
	if err == nil || !strings.Contains(err.Error(), "holds no lib.star") {
		t.Errorf("a script inside a scenario: %v", err)
	}
}

func TestAScriptOfAVersion1RunKeepsItsRules(t *testing.T) {
	const text = bare + "world(map = 'house', ticks = 2)\ncondition('D', lambda me: None)\ndef tick(me):\n  return 1\ndef solved(me):\n  return 'yes'\n" +
		"def setup(me):\n  me.p = random_place()\nmeasure('moved', lambda me: distance(me.p, walk(me.p, vec(-5, -5), 1)))"
	worlds := setup.NewWorlds(Language())
	data := must.Get(must.Get(worlds.ParseScenario("test.star", []byte(text))).Encode())
	worlds.FirstRules = true
	savedAgain := must.Get(must.Get(worlds.ParseScenario("old.xml", data)).Encode())
	task := taskOf(must.Get(setup.NewWorlds(Language()).ParseScenario("new.xml", savedAgain)))
	var out sim.Outcome
	if err := playBoth(t, task); err != nil || newScorer(task).Score(idle(), 1, &out) != nil || !out.Solved || out.Measures[1] != 0 {
		t.Errorf("%+v, %v", out, err)
	}
}
