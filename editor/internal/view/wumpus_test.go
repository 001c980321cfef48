package view

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/sim"
)

const wumpusColor, breezeColor = 0x8a4fb0, 0x1f78c1

// expectReasoning looks at the newest line of it.
func (u *user) expectReasoning(phrase string) {
	u.Helper()
	var line string
	u.do(func() {
		scene := u.app.s.Stage.Player.Scene()
		insight, _ := scene.Inspect(scene.Things()[0].ID)
		line = insight.Panels[0].Rows[0][0]
	})
	if !strings.Contains(line, phrase) {
		u.Fatalf("the reasoning is %q, without %q", line, phrase)
	}
}

func TestATeacherStepsThroughTheTextbookBoard(t *testing.T) {
	u := newUser(t).start("wumpus-textbook")
	u.press("space", "r", "period", "period", "period")
	u.expectReasoning("Only (0,2) is left to explain the stench")
	u.press("comma", "comma")
	u.expectReasoning("A pit may be at (2,0) or (1,1)")
}

func TestAPersonWinsAWumpusGameWithTheKeys(t *testing.T) {
	u := newUser(t).start("wumpus-textbook")
	u.click("Play yourself")
	u.press("period", "Right", "Right")
	u.expectReasoning("2. Fell into a pit at (2,0)")
	if u.pixels(u.find("map"), wumpusColor) > 0 {
		t.Error("the wumpus is in sight")
	}
	u.press("r", "Up")
	u.xdotool("keydown", "Shift_L")
	u.press("Up")
	u.xdotool("keyup", "Shift_L")
	u.expectReasoning("A scream")
	u.press("Up", "Right", "Return", "Down", "Down", "Left")
	u.expectReasoning("won in 8 moves, without dying")
	u.expect("a tick for each move, and a win", func() bool {
		var outcome sim.Outcome
		u.app.s.Stage.Player.Scene().Outcome(&outcome)
		return outcome.Solved && u.app.s.Stage.Player.Tick() == 8
	})
}

func TestDrawingAWumpusBoard(t *testing.T) {
	u := newUser(t).start("wumpus")
	u.click("Edit")
	u.fill("board height", "1")
	place := func(kind string, x float64) {
		u.click("place " + kind)
		var pixel geom.Point
		u.do(func() { pixel = u.app.edit.port.ToScreen(geom.Pt(x+0.5, 0.5)) })
		u.clickAt(pixel)
	}
	analysis := &u.app.edit.analysis
	place("pit", 2)
	u.await("an error", func() bool { return strings.Contains(fmt.Sprint(analysis.problem), "no entry") })
	if u.pixels(u.find("canvas"), breezeColor) < 100 {
		t.Error("no breeze is drawn")
	}
	place("entry", 0)
	place("exit", 0)
	place("treasure", 3)
	u.await("a warning", func() bool { return strings.Contains(fmt.Sprint(analysis.warnings), "hopeless") })
	u.click("Watch")
	u.await("the game to end", func() bool { return u.app.s.Stage.Player.Ended() })
	u.expectReasoning("Stops: the board is hopeless")
}
