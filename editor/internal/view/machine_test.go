package view

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/worlds"
)

func (u *user) choose(control, item string) {
	u.Helper()
	u.click(control)
	u.click("menu " + item)
}

func (u *user) awaitFitness(want float64) {
	u.Helper()
	u.await("the edited machine's fitness", func() bool { w := u.app.s.Workshop; return !w.Scoring && w.Report != nil && w.Report.Fitness == want })
}

func TestDrawAMachineGroupItSaveItAndEvolveFromIt(t *testing.T) {
	u := newUser(t).start("fire-moore")
	u.press("5")
	u.awaitFitness(0)
	u.click("node 1")
	u.choose("action 1", "GoToFlame")
	knob := u.find("knob 1").Center()
	u.drag(knob, knob.Add(geom.Pt(200, 0)))
	u.choose("test 1", "NearFlame")
	u.click("node 2")
	u.choose("action 1", "Shoot")
	u.fill("node name", "Put it out")
	u.drag(u.find("knob 2").Center(), u.find("node 1").Center())
	u.click("remove test 1")
	u.awaitFitness(1450.5)
	u.press("ctrl+z")
	u.expect("undo to bring the test back", func() bool { return len(u.app.s.Workshop.Flat.States[1].Transitions[0].Guard) == 1 })
	u.press("ctrl+y")

	u.click("node 1")
	u.xdotool("keydown", "shift")
	u.click("node 2")
	u.xdotool("keyup", "shift")
	u.click("Group")
	knob = u.find("knob 3").Center()
	u.drag(knob, knob.Add(geom.Pt(0, -90)))
	u.choose("test 1", "FlameDistance")
	u.click("test 1 op")
	u.fill("test 1 threshold", "500")
	u.awaitFitness(1410.5)
	u.press("ctrl+s")
	u.enter("drawn.json")
	file := must.Get(fsm.ParseFile("drawn.json", must.Get(os.ReadFile("drawn.json"))))
	if got := file.Vocabulary.Describe(file.Machine); len(file.Design.Groups) != 1 || !strings.Contains(got, "Put it out\n  FlameDistance >= 500 -> ") {
		t.Errorf("saved:\n%s", got)
	}
	u.click("Save or export…")
	u.click("menu C#")
	u.enter("drawn")
	if code := string(must.Get(os.ReadFile("drawn.cs"))); !strings.Contains(code, "case States.PutItOut:") || !strings.Contains(code, "DrawnMachine") {
		t.Error(code)
	}
	u.do(func() { u.app.s.Pace.On = false })
	u.click("Evolve from this")
	u.await("the search", func() bool { return u.app.s.Run != nil && u.app.s.Run.Result != nil })
	u.expect("it to start from the drawing, and improve on it", func() bool { return u.app.s.Run.Best[0] >= 1410.5 && u.app.s.Run.Result.Fitness > 1410.5 })
}

func TestAScriptReloadsOnSaveAndKeepsItsMachine(t *testing.T) {
	u := newUser(t)
	language, _ := worlds.All().Language(".star")
	save := func(text string) { must.Do(os.WriteFile("npc.star", []byte(text), 0o644)) }
	script := language.Starter("NPC")
	save(script)
	u.start("npc.star")
	u.do(func() {
		must.Do(u.app.s.Set("berries", "1"))
		u.app.s.Watch(session.Machine("mine", &fsm.Machine{States: []fsm.State{{Actions: []int{2}}}}))
	})
	save(script + "action('Broken'")
	u.await("the error", func() bool { n := u.app.s.Notices; return len(n) > 0 && strings.HasPrefix(n[0].Text, "npc.star:") })
	save(strings.NewReplacer(`action("GoToBerry"`, "action('Nap')\naction(\"GoToBerry\"", `"blue"`, `"#ff00ff"`).Replace(script))
	u.await("the new action", func() bool { return len(u.app.s.Spec.Actions) == 5 })
	u.expect("the machine and the setting to stay", func() bool {
		s := u.app.s
		return s.Spec.Vocabulary().Describe(s.Stage.Driver.Machine) == "GoHome (start)\n" && s.Plan.Scenario.Params.Int("berries") == 1
	})
	if u.pixels(u.find("map"), 0xff00ff) == 0 {
		t.Error("the new drawing is not on screen")
	}
}

func TestAVisitToTheMachineTabCostsNothing(t *testing.T) {
	u := newUser(t).start("race")
	u.press("5")
	u.expect("the built-in driver to drive on", func() bool { return u.app.s.Cast()[0].Builtin == "basic" })
	u.click("+ State")
	u.do(func() {
		a := u.app
		race := a.s.Plan.Scenario
		must.Do(a.s.OpenScenario(a.s.Scenarios[0]))
		must.Do(a.s.OpenScenario(race))
		a.goTo(machineScreen)
	})
	u.expect("the edited machine to be there still", func() bool { return len(u.app.s.Workshop.Flat.States) == 2 })
	u.expect("only the published experiments to open on classic", func() bool {
		s, classic := u.app.s, []string{}
		race := s.Plan.Scenario
		for _, scenario := range s.Scenarios[:6] {
			must.Do(s.OpenScenario(scenario))
			if s.Plan.Settings.Search == "classic" {
				classic = append(classic, scenario.Name)
			}
		}
		must.Do(s.OpenScenario(race))
		return slices.Equal(classic, []string{"fire-moore", "fire-moore-refill", "fire-mealy", "fire-mealy-refill"})
	})
	u.expect("a later world to open on auto", func() bool { return u.app.s.Plan.Settings.Search == "auto" })
}

func TestAMenuOfMachinesGoesWithItsWorld(t *testing.T) {
	u := newUser(t).start("flock")
	u.press("5")
	u.click("Start from…")
	u.expect("a menu", u.app.u.MenuOpen)
	u.do(func() { must.Do(u.app.s.OpenScenario(u.app.s.Scenarios[0])) })
	u.settle()
	u.expect("it to have closed", func() bool { return !u.app.u.MenuOpen() })
}
