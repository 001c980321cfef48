package script_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/evolve/experiment"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/script"
	"github.com/mooreland/mooreland/sim/simtest"
)

func parse(path, text string) (setup.Scenario, error) {
	return setup.NewWorlds(script.Language()).ParseScenario(path, []byte(text))
}

func look(scene sim.Scene) (out sim.Outcome) {
	picture := paint.NewPicture(16, 16)
	scene.Draw(paint.Fit(mapfmt.New(50, 50).Bounds, picture.Box(), 0).Canvas(picture), sim.View{})
	scene.Inspect(1)
	scene.Outcome(&out)
	return out
}

// play runs the first action for some ticks, on the script's own map if ground is nil.
func play(text string, ground *mapfmt.Map, ticks int) (sim.Scene, error) {
	scenario, err := parse("test.star", text)
	if err != nil {
		return nil, err
	}
	if ground != nil {
		scenario.Maps[0].Map = ground
	}
	task, err := scenario.Task(scenario.Maps[0])
	if err != nil {
		return nil, err
	}
	scene, err := task.NewScene(1, []sim.Agent{{Machine: &fsm.Machine{States: []fsm.State{{Actions: []int{1}}}}}})
	if err != nil {
		return nil, err
	}
	for range ticks {
		scene.Tick()
	}
	return scene, look(scene).Err
}

const least = "action('A')\ncondition('C', lambda me: True)\nmeasure('m', lambda me: 1, goal = True)\n"

func TestFaultsNameTheFileTheLineAndTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{"def f(:", ":4:", "want ')'"},
		{"x = wlak", ":4:5", `did you mean "walk"?`},
		{"load('/etc/passwd', 'x')", ":4:", "only files in its own folder or below"},
		{"open('x')", ":4:1", "undefined: open"},
		{"action('a')", ":4:", `"a" is declared twice`},
		{"action('B', updat = len)", ":4:", "did you mean update?"},
		{"action('B', requires = ['Neer'])\ncondition('Near', len)", ":4:", `unknown condition "Neer"; did you mean "Near"?`},
		{"action('B', requires = 'C')", ":4:", "got string, want a list"},
		{"action('B', requires = [len])", ":4:", "names in quotes"},
		{"action('B', min_ticks = -1)", ":4:", "min_ticks must be a whole number"},
		{"action('B', min_ticks = 1.5)", ":4:", "min_ticks must be a whole number"},
		{"action('B', min_ticks = 2000000)", ":4:", "min_ticks must be a whole number"},
		{"param('Speed', 1)", ":4:", "lower-case"},
		{"param('n', 5, max = 3)", ":4:", "from -1000000000 to 3"},
		{"sensor('S', len, min = 2, max = 1)", ":4:", "max must be above min"},
		{"\nworld(map = 'hous')", ":5", `did you mean "house"?`},
		{"random()", ":4:", "no episode yet"},
		{"# a\x00", ":4:", "NUL byte"},
		{"setup = 3", ":", "setup must be a function"},
		{"def setup():\n  pass", ":4:", "accepts no arguments"},
		{"def tick(me):\n  while True:\n    pass", ":", "is this loop endless?"},
		{"def tick(me):\n  tick(me)", ":", "recursively"},
		{"def tick(me):\n  s = 'xx'\n  while True:\n    s += s", ":", "s has grown past"},
		{"def tick(me):\n  n = 3\n  while True:\n    n *= n", ":", "n has grown past"},
		{"def tick(me):\n  x = [0] * 1000000000", ":5:", "more repeats"},
		{"grid = [[0] * 50000 for row in range(50000)]", ":4:", "is this loop endless?"},
		{"x = list(range(1000000000))", ":4:", "longer than the limit"},
		{"def setup(me):\n  me.s = 'xx'\ndef tick(me):\n  me.s += me.s", ":7:", "me.s has grown past"},
		{"def setup(me):\n  me.a = []\n  me.a.append(1)", ":6:", "assign a new value"},
		{"def setup(me):\n  me.a = [me]", ":5:", "cannot hold me"},
		{"def setup(me):\n  me.speed = 1\n  me.x = me.sped", ":6:", "did you mean .speed?"},
		{"def setup(me):\n  me.ticks = 1", ":5:", "is a parameter"},
		{"def solved(me):\n  me.x = 1", ":5:", "cannot be set here"},
		{"condition('D', lambda me: random() < 1)", ":4:", "may use chance"},
		{"measure('n', lambda me: float('nan'))", ":4:", "no usable number"},
		{"sensor('S', lambda me: None, min = 0, max = 1)", ":4:", `"S" gave None`},
		{"def inspect(me):\n  return ['a']", ":4:", `inspect gave ["a"], which is no dict`},
		{"def draw(me, pen):\n  return vec(1, 1)", ":4:", "draw gave vec(1, 1)"},
		{"def tick(me):\n  walk(1, 2, 3)", ":5:", "got int, want a vec"},
		{"def draw(me, pen):\n  pen.circle(vec(1, 1), 1, 'greeen')", ":5:", `did you mean "green"?`},
	} {
		if _, err := play(least+c[0], nil, 30); err == nil || !strings.HasPrefix(err.Error(), "test.star"+c[1]) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: %v", c[0], err)
		}
	}
}

func TestActionRulesReachTheSpec(t *testing.T) {
	scenario := must.Get(parse("test.star", least+"action('B', requires = ['Later', 'C', 'C'])\naction('D', min_ticks = 2 / 0.5)\naction('E', requires = [])\ncondition('Later', len)"))
	want := []sim.ActionRule{{Action: "B", Requires: []string{"Later", "C"}}, {Action: "D", MinTicks: 4}}
	if got := scenario.World.Spec().Rules; !reflect.DeepEqual(got, want) {
		t.Errorf("%+v", got)
	}
}

func TestHelpersGiveTheValuesWorkedOut(t *testing.T) {
	// A wall from (4, 0) to (5, 8), and one cell of half-speed ground.
	ground := mapfmt.FromGrid(mapfmt.NewGrid(10, 10))
	for i := range 8 {
		ground.Base.Penalty[ground.Base.Cell(4, i)] = mapfmt.Wall
	}
	ground.Base.Penalty[ground.Base.Cell(8, 0)], ground.Objects = 50, []mapfmt.Object{{Kind: "door", At: sim.Point{X: 7, Y: 2}}}
	const declared = least + "map_object('door')\ndef run(b, force):\n  for _ in range(300):\n    b = b.move(force(b))\n  return b\n"
	for expression, want := range map[string]float64{
		"ray(vec(1.5, 1.5), 0, 9)": 2.5, "ray(vec(1.5, 1.5), math.pi, 9)": 1.5, "ray(vec(1, 1.5), math.pi / 4, 9)": 3 * math.Sqrt2, "ray(vec(1, 1), 0, 2)": 2,
		"sees(vec(1, 1), vec(8, 1))": 0, "sees(vec(1, 9), vec(8, 9))": 1, "ground(vec(8.5, 0.5))": 50, "ground(vec(-1, 0))": 100,
		"len(route(vec(3.5, 7.5), vec(5.5, 7.5)))": 5, "len(route(vec(3.5, 7.5), vec(4.5, 7.5)))": 0,
		"walk(vec(3.5, 7.5), vec(5.5, 7.5), 1.5).x": 4, "walk(vec(3.5, 7.5), vec(5.2, 7.5), 99).x": 5.2, "walk(vec(7.5, 0.5), vec(8.5, 0.5), 1).x": 8,
		"walk(vec(0.5, 2.5), vec(4.5, 2.5), 99).x": 3.5, "walk(vec(8.5, 2.5), vec(4.5, 2.5), 99).x": 5.5, "walk(vec(0.5, 2.5), vec(4.9, 2.5), 99).x": 5.5,
		"walk(vec(6.5, 2.5), vec(50, 2.5), 2).x": 8.5, "walk(vec(3.9, 2.5), vec(4.2, 2.5), 1).x": 3.9, "walk(vec(4.5, 2.5), vec(1, 1), 1).x": 4.5,
		"objects('door')[0].x": 7, "bounds()[1].y": 10, "(2 * vec(3, 4) - vec(3, 4)).length": 5, "(-vec(0, 2) / 2).y": -1, "polar(2, math.pi / 2).y": 2,
		"run(body(vec(1, 1)), lambda b: b.arrive(vec(2, 6), 3)).pos.y":                6,
		"run(body(vec(1, 1)), lambda b: b.seek(vec(8, 1))).pos.x < 4":                 1,
		"body(vec(1, 1)).flee(vec(2, 1)).x":                                           -0.1,
		"body(vec(1, 1)).cohere([body(vec(1, 3))]).y":                                 0.1,
		"body(vec(3, 4), velocity = vec(1, 0)).avoid().length > 0":                    1,
		"run(body(vec(1, 1)), lambda b: b.follow([vec(1, 1), vec(1, 7)], 0.5)).pos.y": 7,
	} {
		scene, err := play(declared+"measure('got', lambda me: "+expression+")", ground, 0)
		if err != nil || math.Abs(look(scene).Measures[1]-want) > 1e-6 {
			t.Errorf("%s: %v, %v", expression, look(scene).Measures, err)
		}
	}
}

func TestScoringWatchingAndSnapshotsAgree(t *testing.T) {
	r, progress := rand.New(rand.NewPCG(1, 2)), 0.0
	for _, path := range []string{"starter.star", "../../examples/scripts/guard.star", "../../examples/scripts/robot.star"} {
		scenario := must.Get(parse(path, string(must.Get(os.ReadFile(path)))))
		scenario.Params = must.Get(scenario.Params.With("ticks", "60"))
		// What is played is the scenario saved and read again, which needs no other file.
		saved := must.Get(parse("elsewhere/saved.xml", string(must.Get(scenario.Encode()))))
		task, scorer := must.Get(saved.Task(saved.Maps[0])), must.Get(sim.NewScorer(must.Get(scenario.Task(scenario.Maps[0])), sim.Agent{}))
		for range 40 {
			m, layout, want := fsmtest.Machine(r, scenario.World.Spec().Vocabulary(), 4), r.Uint64(), sim.Outcome{}
			must.Do(scorer.Score(m, layout, &want))
			scene := must.Get(task.NewScene(layout, []sim.Agent{{Machine: m}}))
			for !scene.Over() {
				scene.Tick()
				if r.IntN(15) == 0 {
					old := scene
					scene = old.(sim.Snapshotter).Snapshot()
					old.Tick()
					look(scene)
				}
			}
			if got := look(scene); !reflect.DeepEqual(got.Measures, want.Measures) || got.Solved != want.Solved {
				t.Fatalf("%s: watched %+v, scored %+v", path, got, want)
			}
			progress += want.Measures[0]
		}
	}
	if progress < 20 {
		t.Errorf("the machines did next to nothing: %v", progress)
	}
}

func TestScriptsKeepAWorldsPromises(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, path := range must.Get(filepath.Glob("../../examples/s*/*.star")) {
		scenario := must.Get(parse(path, string(must.Get(os.ReadFile(path)))))
		scenario.Params = must.Get(scenario.Params.With("ticks", "8"))
		spec := scenario.World.Spec()
		if _, err := simtest.NewChecker(spec, must.Get(scenario.Task(scenario.Maps[0]))).Check(r.Uint64(), sim.Agent{Machine: simtest.Machine(r, spec, 4)}); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestAMissingColonIsPlacedOnItsOwnLine(t *testing.T) {
	_, err := setup.NewWorlds(script.Language()).ParseScenario("a.star", []byte("x = 1\ndef setup(me)\n    pass\n"))
	if err == nil || !strings.HasPrefix(err.Error(), "a.star:2: ") {
		t.Error(err)
	}
}

func FuzzScript(f *testing.F) {
	f.Add(setup.NewWorlds(script.Language()).Languages()[0].Starter(`a "b"`))
	f.Add(least + "def tick(me):\n  me.b = body(random_place()).move(vec(1, 2))\n  me.r = route(me.b.pos, vec(3, 3)) * 2\ndef draw(me, pen):\n  pen.polygon(me.r, '#11223344')")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := play(text, nil, 2); err != nil && !strings.Contains(err.Error(), "test.star") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

func ExampleLanguage() {
	plan, err := experiment.Open([]sim.World{script.Language()}, "../../examples/scripts/guard.star")
	if err != nil {
		log.Fatal(err)
	}
	machine, err := plan.LoadMachine("../../examples/scripts/guard.json")
	if err != nil {
		log.Fatal(err)
	}
	report, err := plan.Score(context.Background(), machine, 3)
	fmt.Println(report.Solved, err)
	// Output: 1 <nil>
}
