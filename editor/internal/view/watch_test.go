package view

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/sim"
)

const flameColor = 0xff9420

func (u *user) things(kind string) []sim.Thing {
	return slices.DeleteFunc(u.app.s.Stage.Player.Scene().Things(), func(t sim.Thing) bool { return t.Kind != kind })
}

func (u *user) evolve(button string) {
	u.Helper()
	u.click(button)
	u.await("the search to end", func() bool { return u.app.s.Run != nil && u.app.s.Run.Result != nil })
}

func (u *user) fullSpeed() {
	speed := u.find("Speed")
	u.clickAt(geom.Pt(speed.Max.X-2, speed.Center().Y))
}

func (u *user) awaitFlamesOut() {
	u.Helper()
	u.await("the flames to go out", func() bool { return len(u.things("flame")) == 0 })
}

func (u *user) onMap(x, y float64) (pixel geom.Point) {
	u.do(func() { pixel = u.app.watch.port.ToScreen(geom.Pt(x, y)) })
	return pixel
}

func TestANewcomerEvolvesAndTheFlamesGoOut(t *testing.T) {
	u := newUser(t).start("")
	u.press("Return")
	if u.pixels(u.find("map"), flameColor) < 20 {
		t.Fatal("no flames are on the screen")
	}
	u.evolve("Evolve")
	run, plot := u.app.s.Run, u.find("Plot")
	if len(run.Best) != 51 || run.Best[50] <= run.Best[0] || run.Result.Fitness != 1430 || u.pixels(plot, uint32(palette.Moore)) < 100 {
		t.Fatalf("the plot shows %v, and the champion has %v", run.Best, run.Result.Fitness)
	}
	u.fullSpeed()
	if u.awaitFlamesOut(); u.pixels(u.find("map"), flameColor) > 0 {
		t.Error("flames are still on the screen")
	}
	u.clickAt(geom.Pt(plot.Min.X+4, plot.Center().Y))
	u.expect("generation 0's best to play", func() bool { return strings.Contains(u.app.s.Stage.Driver.Name, "generation 0") })

	// The panel's command repeats the run, and so does the saved run.
	u.click("save run 1")
	u.enter("run")
	plan, saved, err := lab.Open(worlds.All(), "run.json")
	if err != nil || saved.Genome != run.Result.Genome || run.Plan.Command() != "mooreland evolve fire-moore --search classic --seed 1" {
		t.Fatalf("%v; the command is %s", err, run.Plan.Command())
	}
	if again, err := lab.Evolve(t.Context(), plan); err != nil || !slices.Equal(again.Best, run.Best) {
		t.Errorf("the saved run does not repeat (%v)", err)
	}
	u.press("ctrl+o")
	u.enter("run.json")
	u.expect("the run to be reopened", func() bool { return len(u.app.s.Runs) == 2 && slices.Equal(u.app.s.Run.Best, run.Best) })
}

func TestTheWindowAnswersWhileASearchRuns(t *testing.T) {
	u := newUser(t).start("fire-mealy-refill")
	u.fill("states", "four")
	u.expect("an error in the window", func() bool { return strings.Contains(fmt.Sprint(u.app.s.Notices), "states must be a whole number") })
	u.press("Escape")
	u.click("Take (seconds)")
	u.click("Search settings")
	u.fill("generations", "1000000")
	u.expect("typing to have set no shortcut off", func() bool { return u.app.screen == watchScreen && !u.app.s.Pace.On })
	u.click("Evolve")
	generations := func() int { return len(u.app.s.Run.Best) }
	u.await("some generations", func() bool { return generations() > 5 })
	u.click("Edit")
	u.expect("the editor, with the search still running", func() bool { return u.app.screen == editScreen && u.app.s.Run.Active() })
	u.click("Watch")
	u.click("Evolve") // now Pause
	held := -1
	for now := 0; held != now; u.do(func() { now = generations() }) {
		held = now
		time.Sleep(200 * time.Millisecond)
		u.settle()
	}
	u.click("One generation")
	u.await("one more generation", func() bool { return generations() == held+1 })
	u.evolve("Stop")
	u.expect("a result of the generations so far", func() bool { return u.app.s.Run.Result.Stopped == "user" && generations() == held+1 })
}

func TestSelectingDraggingAndScrubbing(t *testing.T) {
	u := newUser(t).start("fire-moore")
	u.click("auto")
	u.evolve("Evolve")
	u.press("space", "r")
	u.click("+ Agent")
	u.clickAt(u.onMap(4.5, 24.5))
	u.press("Escape")
	u.clickAt(u.onMap(4.5, 24.5))
	u.expect("the new agent to be selected", func() bool { return u.app.watch.inspected(u.app).Label == "Agent 2" })

	var flame sim.Thing
	lastFlame := func() sim.Thing { return u.things("flame")[len(u.things("flame"))-1] }
	u.press("period", "period", "period", "period", "period")
	u.do(func() { flame = lastFlame() })
	u.drag(u.onMap(flame.At.X, flame.At.Y), u.onMap(0.5, 0.5))
	u.expect("a wall to be refused", func() bool {
		return lastFlame().At == flame.At && strings.Contains(fmt.Sprint(u.app.s.Notices), "inside a wall")
	})
	u.drag(u.onMap(flame.At.X, flame.At.Y), u.onMap(46.5, 24.5))
	u.expect("the flame to have moved", func() bool { return lastFlame().At == geom.Pt(46.5, 24.5) })

	timeline := u.find("Timeline")
	scene := func() string { return fmt.Sprint(u.app.s.Stage.Player.Tick(), positions(u.app.s.Stage.Player.Scene())) }
	var played string
	u.clickAt(timeline.Min.Lerp(timeline.Max, 0.3))
	u.do(func() { played = scene() })
	u.drag(timeline.Min.Lerp(timeline.Max, 0.45), timeline.Min.Sub(geom.Pt(5, -5)))
	u.expect("the flame to be back at tick 0", func() bool { return u.app.s.Stage.Player.Tick() == 0 && lastFlame().At == flame.At })
	u.clickAt(timeline.Min.Lerp(timeline.Max, 0.3))
	u.expect("the same state as before", func() bool { return scene() == played })
	u.press("n")
	u.expect("the edits to stay on a new layout", func() bool { return len(u.things(sim.AgentKind)) == 2 && lastFlame().At == geom.Pt(46.5, 24.5) })

	u.click("File")
	u.click("menu Save scene as scenario…")
	u.enter("two.xml")
	u.do(func() { played = scene() })
	u.press("ctrl+o")
	u.enter("two.xml")
	u.expect("the scene to open as it was saved", func() bool { return u.app.s.Plan.Scenario.Name == "two" && scene() == played })
	u.press("space")
	u.fullSpeed()
	u.awaitFlamesOut()
	u.click("+ Flame")
	u.clickAt(u.onMap(25, 24))
	u.await("the new flame to be put out", func() bool {
		var outcome sim.Outcome
		u.app.s.Stage.Player.Scene().Outcome(&outcome)
		return outcome.Measures[0] == 11
	})
}

func positions(scene sim.Scene) (at []geom.Point) {
	for _, thing := range scene.Things() {
		at = append(at, thing.At)
	}
	return at
}

func TestComparing(t *testing.T) {
	u := newUser(t).start("fire-moore")
	u.click("Compare")
	u.fill("seeds", "4")
	u.click("Run seeds")
	c := &u.app.s.Comparison
	u.await("the study", func() bool { return c.Done == 8 && !c.Running() })
	u.expect("the best Moore and Mealy on one layout", func() bool {
		return c.Sides[0].Driver.Machine.Kind == fsm.Moore && c.Sides[1].Driver.Machine.Kind == fsm.Mealy && c.Summary.Arms[0].Runs == 4
	})
	u.press("space", "r", "period")
	u.expect("one layout and one clock", func() bool {
		left, right := c.Sides[0].Player, c.Sides[1].Player
		return left.Tick() == 1 && right.Tick() == 1 && slices.Equal(positions(left.Scene())[1:], positions(right.Scene())[1:])
	})
	charts := geom.XYWH(260, 400, 370, 160)
	if u.pixels(charts, uint32(palette.Moore)) < 40 || u.pixels(charts, uint32(palette.Mealy)) < 40 {
		t.Error("the curves are not drawn in both colours")
	}
	u.click("Save report…")
	u.enter("report.html")
	if page, err := os.ReadFile("report.html"); err != nil || !strings.Contains(string(page), "Mann-Whitney") {
		t.Errorf("the report: %v", err)
	}
	u.fill("right generations", "7")
	u.expect("the view to call the comparison unfair", func() bool {
		text, fair := session.Fairness([2]plan.Plan{u.app.s.SidePlan(0), u.app.s.SidePlan(1)})
		return !fair && strings.Contains(text, "generations (50, 7)")
	})
}

func TestPopulation(t *testing.T) {
	u := newUser(t).start("fire-mealy")
	u.click("Population")
	for generation := range 2 {
		u.click("Next generation")
		u.await("a generation", func() bool { return len(u.app.s.Run.Diversity) == generation+1 })
	}
	u.click("Breeding")
	u.click("Child 2")
	u.expect("the child to play", func() bool {
		run := u.app.s.Run
		return u.app.s.Stage.Driver.Machine == run.Breeding.Children[1].Genome.Driver().Machine && run.Paused() && math.Abs(run.Diversity[0]-0.93) < 0.03
	})
}

func TestAPersonPlaysPong(t *testing.T) {
	u := newUser(t).start("")
	u.click("Pong")
	u.click("auto")
	u.evolve("Evolve")
	u.click("Play yourself")
	court := u.find("map")
	corner := geom.XYWH(court.Center().X, court.Min.Y, court.Dx()/2, court.Dy()/5)
	before := u.pixels(corner, uint32(palette.Accent))
	u.xdotool("keydown", "Up")
	u.await("some ticks", func() bool {
		return u.app.s.Stage.Player.Tick() > u.app.s.Stage.Player.EditTicks()[len(u.app.s.Stage.Player.EditTicks())-1]+20
	})
	u.xdotool("keyup", "Up")
	if after := u.pixels(corner, uint32(palette.Accent)); before > 0 || after < 100 {
		t.Errorf("the person's paddle covers %d pixels at the top, and %d before", after, before)
	}
}

func TestThePanelStaysDocked(t *testing.T) {
	u := newUser(t).start("ant")
	u.click("Weights")
	u.resize(1400, 900)
	u.drag(geom.Pt(1250, 2), geom.Pt(600, 400))
	if box := u.find("k1"); box.Min.X < 1400-panelWidth || u.find("Evolve").Min.X < 1400-panelWidth {
		t.Errorf("a field of the panel is at %v", box)
	}
}

func TestALongSessionKeepsLittleOfOldRuns(t *testing.T) {
	u := newUser(t).start("fire-mealy")
	s := u.app.s
	u.do(func() { s.Pace.On = false; must.Do(s.Set("generations", "1")) })
	for range 51 {
		u.do(func() { s.Evolve(false) })
		u.await("a result", func() bool { return !s.Run.Active() })
	}
	u.expect("fifty runs, three populations, and word of the run that went", func() bool {
		return len(s.Runs) == 50 && slices.IndexFunc(s.Runs, func(r *session.Run) bool { return r.Breeding != nil }) == 47 &&
			strings.Contains(fmt.Sprint(s.Notices), "run 1 has left it. This repeats it: mooreland evolve fire-mealy --search classic --seed 1")
	})
}
