package view

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/sim"
)

const roundaboutIconColor, drinkIconColor, benchColor = 0x8a45c0, 0x0b7fd6, 0xb9793a

// parkStory is that of the selected agent, the newest line first.
func (u *user) parkStory() string {
	stage := &u.app.s.Stage
	insight, _ := stage.Player.Scene().Inspect(stage.Selected)
	return fmt.Sprint(insight.Panels[1].Rows)
}

func (u *user) parkTicks(count int) {
	u.do(func() {
		for range count {
			u.app.s.Stage.Player.Step()
		}
	})
	u.settle()
}

func TestAChildInTheParkIsMadeThirsty(t *testing.T) {
	u := newUser(t).start("park-thirst")
	u.press("space", "r")
	u.parkTicks(60)
	var child, above geom.Point
	u.do(func() {
		child = u.app.watch.port.ToScreen(u.app.s.Stage.Player.Scene().Things()[1].At)
		above = child.Sub(geom.Pt(0, 22))
	})
	if u.pixels(geom.Around(above, geom.Pt(40, 40)), roundaboutIconColor) < 10 {
		t.Error("the child has no roundabout icon")
	}
	u.clickAt(child)
	u.expect("the child's reasons", func() bool {
		return u.app.s.Stage.Selected == sim.ID(2) && strings.Contains(u.parkStory(), "Chose Roundabout")
	})
	dial := u.find("dial thirst")
	u.drag(dial.Center(), geom.Pt(dial.Max.X+10, dial.Center().Y))
	u.parkTicks(5)
	u.expect("an interruption", func() bool { return strings.Contains(u.parkStory(), "Put Roundabout on the stack") })
	if u.pixels(geom.Around(above, geom.Pt(70, 70)), drinkIconColor) < 10 {
		t.Error("the child has no drink icon")
	}
}

func TestABenchFromTheEditorIsUsed(t *testing.T) {
	u := newUser(t).start("park-thirst")
	u.click("Edit")
	u.press("o")
	u.click("place bench")
	var pixel geom.Point
	u.do(func() { pixel = u.app.edit.port.ToScreen(geom.Pt(4.5, 8.5)) })
	u.clickAt(pixel)
	if u.pixels(u.find("canvas"), benchColor) < 50 {
		t.Error("no bench is drawn")
	}
	u.click("Watch")
	u.press("space")
	u.expect("someone to rest on it within ten minutes", func() bool {
		stage := &u.app.s.Stage
		for stage.Selected = 1; stage.Player.Tick() < 6000; stage.Player.Step() {
			if stage.Player.Tick()%100 == 0 && strings.Contains(u.parkStory(), "Achieved Rest (Bench 1)") {
				return true
			}
		}
		return false
	})
}

func TestAClickInTheParkInspectsWhatIsThere(t *testing.T) {
	u := newUser(t).start("park-bird")
	u.press("space", "r")
	u.parkTicks(25)
	bird, person, bench := u.things(sim.AgentKind)[0], u.things(sim.AgentKind)[1], u.things("bench")[0]
	for _, c := range []struct {
		thing  sim.Thing
		offset geom.Point
	}{{bench, geom.Pt(0.7, 0)}, {bird, geom.Point{}}, {person, geom.Pt(0, 1.2)}} { // the last is its icon
		at := c.thing.At.Add(c.offset)
		u.clickAt(u.onMap(at.X, at.Y))
		u.expect(c.thing.Label+" in the inspector", func() bool { return u.app.watch.inspected(u.app).ID == c.thing.ID })
	}
}

func TestARestartKeepsChangedTraits(t *testing.T) {
	u := newUser(t).start("park-thirst")
	u.press("space")
	u.parkTicks(20)
	dial := u.find("dial sociability")
	u.drag(dial.Center(), geom.Pt(dial.Max.X+10, dial.Center().Y))
	u.press("r")
	u.expect("the trait to stay", func() bool {
		insight, _ := u.app.s.Stage.Player.Scene().Inspect(1)
		return u.app.s.Stage.Player.Tick() < 20 && insight.Dials[0].Value == 100
	})
}
