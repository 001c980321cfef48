package script

import (
	"fmt"
	"slices"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

func taskOn(text string, ground *mapfmt.Map) *task {
	scenario := must.Get(setup.NewWorlds(Language()).ParseScenario("test.star", []byte(text)))
	scenario.Maps[0].Map = ground
	return taskOf(scenario)
}

func TestBodiesFollowPathsThatMeetThemselves(t *testing.T) {
	// Each force is blended, and used a tick late.
	const text = bare + `world(ticks = 900)
PATHS = [[vec(x, y) for x, y in path] for path in (
  [(5, 9), (30, 9), (30, 20), (15, 20), (15, 3)], [(5, 5), (20, 5), (20, 25), (20, 5), (35, 5)], [(5, 5), (25, 5), (5, 5), (25, 5)])]
def setup(me):
  me.bodies = [body(path[0], 0.3, 0.05) for path in PATHS]
  me.passed, me.forces = [1, 1, 1], [vec(0, 0)] * 3
def tick(me):
  me.bodies = [b.move(force) for b, force in zip(me.bodies, me.forces)]
  me.forces = [b.follow(path, 1) * 0.9 for b, path in zip(me.bodies, PATHS)]
  me.passed = [n + 1 if n < len(path) and distance(b.pos, path[n]) < 1 else n for b, path, n in zip(me.bodies, PATHS, me.passed)]
measure('missed', lambda me: max([len(path) - n for path, n in zip(PATHS, me.passed)]))
measure('left', lambda me: max([distance(b.pos, path[-1]) + b.velocity.length for b, path in zip(me.bodies, PATHS)]))`
	task := taskOn(text, mapfmt.New(40, 40))
	var scored, watched sim.Outcome
	must.Do(newScorer(task).Score(idle(), 1, &scored))
	scene := must.Get(task.NewScene(1, []sim.Agent{{Machine: idle()}}))
	for !scene.Over() {
		left := scene
		scene = left.(sim.Snapshotter).Snapshot()
		left.Tick()
		scene.Tick()
	}
	scene.Outcome(&watched)
	if scored.Measures[1] != 0 || scored.Measures[2] > 1e-6 || described(scored) != described(watched) {
		t.Errorf("scored %+v, and watched %+v", scored, watched)
	}
}

func TestObjectsThatCannotBeReachedAreWarnedOf(t *testing.T) {
	ground := mapfmt.FromGrid(mapfmt.NewGrid(9, 1))
	ground.Base.Penalty[3] = mapfmt.Wall
	for _, x := range []float64{0.5, 1.5, 3.5, 8.5, 20} {
		ground.Objects = append(ground.Objects, mapfmt.Object{Kind: "loot", At: geom.Pt(x, 0.5)})
	}
	want := []string{"the loot at 3.5,0.5 is in a wall", "the loot at 8.5,0.5 is cut off from the other objects", "the loot at 20,0.5 is outside the map"}
	scenario := must.Get(setup.NewWorlds(Language()).ParseScenario("test.star", []byte(bare+"map_object('loot')")))
	if got := must.Get(scenario.Review(setup.NamedMap{Map: ground})); !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestAScriptWithNoMapIsFramedByWhatItDraws(t *testing.T) {
	const draw = bare + "def draw(me, pen):\n  pen.line([vec(-200, 0), vec(900 + 10 * me.tick, 0)], 'grey', 2)\n"
	ground := mapfmt.New(50, 50)
	for _, uses := range []string{"world(map = 'house')", "def setup(me):\n  me.pos = random_place()"} {
		if got := taskOn(draw+uses, ground).blankScene(nil).Frame(sim.View{}); got != ground.Bounds {
			t.Errorf("%s: %v", uses, got)
		}
	}
	scene, frames := must.Get(taskOn(draw, ground).NewScene(1, []sim.Agent{{Machine: idle()}})).(*scene), map[string]bool{}
	for ; scene.tick < 100; scene.Tick() {
		var drawn extent
		scene.Draw(&drawn, sim.View{})
		frame, end := scene.Frame(sim.View{}), geom.Pt(900+10*float64(scene.tick), 0)
		if drawn.box != frame || !frame.Contains(end) || !frame.Contains(geom.Pt(-200, 0)) || frame.Dx() > 2*(end.X+200) || frame.Dy() < frame.Dx()/3 {
			t.Fatalf("at tick %d the frame is %v, and the drawing %v", scene.tick, frame, drawn.box)
		}
		frames[fmt.Sprint(frame)] = true
	}
	if len(frames) > 4 {
		t.Errorf("the camera moved %d times", len(frames)-1)
	}
}
