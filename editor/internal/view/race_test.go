package view

import (
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/sim"
)

func TestDrawATrackAndDriveOnIt(t *testing.T) {
	u := newUser(t).start("race")
	u.click("Edit")
	u.click("Clear the track")
	u.clickPoints(100, 80, 300, 80, 500, 80, 500, 260, 100, 260)
	var handle geom.Point
	u.do(func() { _, handle, _ = u.app.s.Editor.RadiusHandle() })
	u.drag(u.onCanvas(handle.X, handle.Y), u.onCanvas(handle.X+7, handle.Y+7))
	u.click("Mark curves")
	u.expect("five marked nodes, the last one wider", func() bool {
		nodes := u.app.s.Editor.Map().Objects
		values, _ := u.app.s.Spec.Objects[0].Values(nodes[len(nodes)-1])
		return len(nodes) == 5 && values.Float("radius") > 13 && values.Text("curve") != "auto"
	})

	u.click("Watch")
	u.click("Play yourself")
	you := func() sim.Thing { return u.app.s.Stage.Player.Scene().Things()[0] }
	var start sim.Thing
	u.do(func() { start = you() })
	u.xdotool("keydown", "Up")
	u.await("the car to drive off", func() bool { return you().At.Dist(start.At) > 3 })
	u.xdotool("keyup", "Up")
	u.expect("the camera to ride with the person", func() bool {
		return start.Label == "Car 1 you" && u.app.watch.port.Center.Dist(you().At) < 15 && u.app.watch.port.Visible().Dy() < 130
	})
}

func TestARacingDriverSaysWhyAndShowsItsRoute(t *testing.T) {
	const targetColor = 0x56b4e9 // of the node that basic aims at, and in the key
	u := newUser(t).start("race")
	u.moveTo(u.find("map").Center()) // where no tip covers the key
	u.press("space")
	shown := u.pixels(u.find("map"), targetColor)
	u.click("Routes")
	if hidden := u.pixels(u.find("map"), targetColor); shown < 20 || hidden > 0 {
		t.Errorf("the route has %d pixels, and %d with Routes off", shown, hidden)
	}
	u.click("tab Why")
	u.expect("a reason to brake", func() bool {
		scene := u.app.s.Stage.Player.Scene()
		for range 2000 {
			scene.Tick()
			if insight, _ := scene.Inspect(1); strings.Contains(insight.Panels[1].Rows[0][0], "braking to 9 m/s for the sharp curve in") {
				return true
			}
		}
		return false
	})
}

func TestTheFlockShowsForcesAndTakesWeightsLive(t *testing.T) {
	const alignmentColor = 0x0072b2
	u := newUser(t).start("flock")
	u.await("some flying", func() bool { return u.app.s.Stage.Player.Tick() > 10 })
	u.press("space")
	var bird geom.Point
	var tick int
	u.do(func() {
		things := u.app.s.Stage.Player.Scene().Things()
		bird, tick = things[slices.IndexFunc(things, func(t sim.Thing) bool { return t.Kind == "bird" })].At, u.app.s.Stage.Player.Tick()
		bird = u.app.watch.port.ToScreen(bird)
	})
	before := u.pixels(u.find("map"), alignmentColor)
	if u.clickAt(bird); before > 0 || u.pixels(u.find("map"), alignmentColor) < 20 {
		t.Error("the selected bird's forces are not drawn")
	}
	u.click("dial cohesion")
	u.expect("a new weight, and no restart", func() bool {
		return u.app.s.Plan.Scenario.Params.Float("cohesion") > 1 && u.app.s.Stage.Player.Tick() == tick
	})
}

func TestTabsThatDoNotFitBecomeAMenu(t *testing.T) {
	u := newUser(t).start("race")
	u.click("Compare")
	u.expect("one tab", func() bool { _, shown := u.app.u.Targets["tab Total"]; return !shown })
	u.click("tab Race")
	u.click("menu Total")
	u.expect("the last panel", func() bool { return u.app.compare.diagrams[1].tab == "Total" })
}

func TestExportTheDriverOnShow(t *testing.T) {
	u := newUser(t).start("race")
	u.choose("File", "Export the driver…")
	u.enter("rookie.cs")
	u.await("the export", func() bool { return u.told("Saved") })
	if code := read("rookie.cs"); !strings.Contains(code, "class Rookie") {
		t.Errorf("the file begins %.400s", code)
	}
}
