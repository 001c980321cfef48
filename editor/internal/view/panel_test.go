package view

import (
	"testing"

	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/palette"
)

func TestThePanelsListsChooseAndItsControlsHaveCaptions(t *testing.T) {
	u := newUser(t).start("fire-moore")
	for _, control := range []string{"Scenario", "Take (seconds)", "Weights"} {
		box := u.find(control)
		if u.pixels(ui.Pad(box, 22, 0), uint32(palette.Text)) == 0 {
			t.Errorf("%s has no caption", control)
		}
	}
	u.click("Take (seconds)")
	u.evolve("Evolve")
	solved := func() int {
		button := u.find("Evolve")
		button.Min.Y, button.Max.Y = button.Max.Y+4, button.Max.Y+20
		return u.pixels(button, uint32(palette.Accent))
	}
	if solved() == 0 {
		t.Fatal("the run does not show as solved")
	}

	u.choose("Scenario", "fire-mealy-refill") // over the Evolve button, which must not get the click
	u.expect("the other scenario, and no new run", func() bool { return u.app.s.Plan.Scenario.Name == "fire-mealy-refill" && len(u.app.s.Runs) == 1 })
	if solved() > 0 {
		t.Error("the new scenario shows as solved by the old one's run")
	}
	u.click("Search settings")
	u.click("encoding")
	u.press("Escape")
	u.expect("the list to close, unused", func() bool { return !u.app.u.MenuOpen() && u.app.s.Plan.Settings.Encoding == "matrix" })
	u.choose("encoding", "rules")
	u.expect("the other encoding", func() bool { return u.app.s.Plan.Settings.Encoding == "rules" })
}
