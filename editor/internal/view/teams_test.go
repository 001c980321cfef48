package view

import (
	"slices"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/sim"
)

func TestRivalsEvolveMeetAndAreInspected(t *testing.T) {
	u := newUser(t).start("heist")
	u.do(func() {
		u.app.s.Pace.On = false
		_, _ = u.app.s.Set("population", "4"), u.app.s.Set("generations", "2")
	})
	u.evolve("Evolve")
	u.find("Plot guard")
	u.find("Plot thief")
	u.choose("machine of thief", "Reference 2 (model-written)")
	u.press("space")
	var thief geom.Point
	u.do(func() { thief = u.app.watch.port.ToScreen(u.things(sim.AgentKind)[3].At) })
	u.clickAt(thief)
	u.await("the thief's diagram", func() bool {
		key := u.app.watch.diagram.diagram.key
		return key.role == 1 && key.machine == u.app.s.Team()[1].Machine && u.app.s.Team()[0].Machine == u.app.s.Run.Result.Machine.Machine
	})
	u.press("3")
	var heat geom.Rect
	u.do(func() {
		for name, box := range u.app.u.Targets {
			if len(name) > 8 && name[:8] == "heat map" && box.Dy() > heat.Dy() {
				heat = box
			}
		}
	})
	if u.pixels(heat, uint32(palette.Backdrop)) > int(heat.Dx()*heat.Dy()/10) {
		t.Error("the heat map is empty")
	}
	u.clickAt(geom.Pt(heat.Min.X+4, heat.Min.Y+4))
	u.expect("the last guards against the first thief", func() bool {
		team := u.app.s.Team()
		return team[0].Name == "Run 1, champion" && team[1].Name == "Run 1, generation 0"
	})
	u.press("5")
	u.click("role thief")
	u.await("the thief's workshop", func() bool {
		w := u.app.s.Workshop
		return w != nil && w.Flat == u.app.s.Team()[1].Machine && w.Report != nil
	})
	u.press("4")
	u.click("role guard")
	u.await("the guards on Compare", func() bool {
		return u.app.s.Role() == 0 && u.app.s.Comparison.Sides[0].Driver.Machine == u.app.s.Run.Result.Machine.Machine
	})
}

func TestAPersonKeepsAScriptedAgentAndTheKeys(t *testing.T) {
	u := newUser(t).start("miner")
	u.click("Play yourself")
	u.expect("a game that waits", func() bool { return awaitsStart(u.app.s) })
	u.press("3")
	u.expect("the choice to start it", func() bool { return !u.app.s.Stage.Clock.Paused })
	u.press("d", "e", "period", "period")
	doing := func(action int) func() bool {
		return func() bool {
			person, playing := u.app.s.PersonsAgent()
			return playing && slices.Equal(person.Runner.Actions(), []int{action}) && u.app.screen == watchScreen && !u.app.watch.enlarged && u.app.s.Run == nil
		}
	}
	u.expect("the third action, and no shortcut", doing(3))
	u.do(func() {
		for player := u.app.s.Stage.Player; !player.Ended(); {
			player.Step()
		}
	})
	u.press("space")
	u.expect("the next game", func() bool { return !u.app.s.Stage.Player.Ended() && len(u.app.s.Play().Games) == 1 })
	u.click("action 2")
	u.press("period")
	u.expect("the second action after a restart", doing(2))
	u.press("Escape")
	u.expect("the machine back", func() bool { return !u.app.s.Stage.Playing && !u.things(sim.AgentKind)[0].Runner.Commanded() })
}

func TestADriverKeepsTheCarAndTheCamera(t *testing.T) {
	u := newUser(t).start("race-grid")
	u.do(func() { u.app.s.Stage.Selected = u.things(sim.AgentKind)[4].ID })
	u.click("Play yourself")
	driving := func() bool {
		own := u.things(sim.AgentKind)[0]
		return u.app.s.Stage.Playing && u.app.s.Stage.Selected == own.ID && u.app.watch.inspected(u.app).ID == own.ID && !u.app.watch.port.moved && !u.app.watch.enlarged
	}
	u.expect("the camera on the person's car", driving)
	u.xdotool("keydown", "Up")
	u.press("r", "d")
	u.xdotool("keyup", "Up")
	u.expect("the drive to go on after a restart", driving)
	u.do(func() {
		for _, setting := range [][2]string{{"laps", "1"}, {"population", "2"}, {"generations", "0"}, {"agent", "tuned"}, {"search", "random"}} {
			u.app.s.Report(u.app.s.Set(setting[0], setting[1]))
		}
		u.app.s.Evolve(false)
	})
	u.await("a champion", func() bool { return !u.app.s.Run.Active() })
	u.expect("the drive to go on after a search", func() bool { return driving() && u.told("Your game goes on") })
}

func TestALiveSliderShowsWhatIsInForce(t *testing.T) {
	u := newUser(t).start("flock")
	var name string
	u.do(func() {
		name = u.app.s.Spec.Params[slices.IndexFunc(u.app.s.Spec.Params, func(p sim.Param) bool { return p.Live })].Name
	})
	value := func() float64 { return u.app.s.InForce().Float(name) }
	var before float64
	u.do(func() { before = value() })
	u.press("space", "period")
	dial := u.find("dial " + name)
	u.clickAt(geom.Pt(dial.Max.X-2, dial.Center().Y))
	u.expect("the new value", func() bool { return value() > before })
	u.press("comma")
	u.expect("the old value, a tick earlier", func() bool { return value() == before })
	u.press("period")
	u.expect("the new value again", func() bool { return value() > before })
}
