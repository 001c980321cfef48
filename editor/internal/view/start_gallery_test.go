package view

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/worlds"
)

func (u *user) awaitReference(title string) {
	u.Helper()
	u.await("the reference of "+title+" to play", func() bool {
		s := u.app.s
		return u.app.screen == watchScreen && s.Spec.Title == title && strings.Contains(s.Stage.Driver.Name, "model-written") && s.Stage.Player.Tick() > 1
	})
}

// The test's folder is empty, so the scripts can only come from the program.
func TestAGalleryScriptPlaysItsReferenceAndEvolvesFromScratch(t *testing.T) {
	u := newUser(t).start("")
	u.expect("the whole gallery to fit the smallest window", func() bool {
		box, found := u.app.u.Targets["Bee"]
		return found && len(u.app.start.gallery) == 6 && u.app.u.Screen.Contains(box.Max) && box.Dy() > 140
	})
	const sky = 0xb5def5
	if u.pixels(u.find("Drone"), sky) < 1000 {
		t.Error("the card has no picture")
	}
	u.click("Drone")
	u.awaitReference("Drone")
	s := u.app.s
	var reference session.Driver
	u.do(func() {
		reference, s.Pace.On = s.Stage.Driver, false
		must.Do(s.Set("population", "4"))
		must.Do(s.Set("generations", "1"))
	})
	u.evolve("Evolve")
	u.expect("a search from scratch", func() bool {
		return s.Run.Plan.Scenario.Trainee().Machine == nil && !s.Stage.Driver.Is(reference.Agent)
	})
	u.expect("the reference to stay at hand", func() bool {
		return slices.ContainsFunc(s.Drivers(), func(d session.Driver) bool { return d.Is(reference.Agent) })
	})
	var command string
	u.do(func() {
		command = s.Run.Plan.Command()
		must.Do(s.SaveRun("run.json", s.Run))
	})
	if _, _, err := lab.Open(worlds.All(), strings.Fields(command)[2]); err != nil {
		t.Errorf("%s: %v", command, err)
	}
	if !strings.Contains(string(must.Get(os.ReadFile("run.json"))), "def draw_parcel") {
		t.Error("the saved run does not hold the script")
	}
}

func TestTheGalleryIsNotMistakenForAScriptOfTheSameName(t *testing.T) {
	u := newUser(t)
	language, _ := worlds.All().Language(".star")
	must.Do(os.WriteFile("bee.star", []byte(language.Starter("Mine")), 0o644))
	u.start("bee.star")
	u.expect("no reference", func() bool { return len(u.app.s.Drivers()) == 0 })
	u.click("Mooreland")
	u.click("Bee")
	u.awaitReference("Bee")
}

func TestAScriptWithRolesOpensWithAReferenceForEach(t *testing.T) {
	u := newUser(t).start("")
	u.click("Heist")
	u.awaitReference("Heist")
	u.expect("three references for the thief, and the first on the stage", func() bool {
		s := u.app.s
		thieves := s.DriversFor(1)
		return len(thieves) == 3 && s.Cast()[3].Machine == thieves[0].Machine && thieves[2].Name == "Reference 3 (model-written)"
	})
}

func TestAScriptsConcaveShapeHasNoSeams(t *testing.T) {
	u := newUser(t)
	must.Do(os.WriteFile("notch.star", []byte(`
action("Wait")
condition("Never", lambda me: False)
measure("nothing", lambda me: 0, weight = 1, goal = True)

def draw(me, pen):
    pen.polygon([vec(0, 0), vec(20, 0), vec(20, 20), vec(11, 17), vec(0, 20)], "#ff00ff")
`), 0o644))
	u.start("notch.star").settle()
	inside := geom.Bounds(u.onMap(2, 2), u.onMap(18, 15))
	if filled, all := u.pixels(inside, 0xff00ff), (int(inside.Max.X)-int(inside.Min.X))*(int(inside.Max.Y)-int(inside.Min.Y)); filled != all || all == 0 {
		t.Errorf("%d of %d pixels have its colour", filled, all)
	}
}
