package view

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/mapfmt"
)

func (u *user) onCanvas(x, y float64) (pixel geom.Point) {
	u.do(func() { pixel = u.app.edit.port.ToScreen(geom.Pt(x, y)) })
	return pixel
}

func (u *user) clickPoints(coordinates ...float64) {
	for i := 0; i < len(coordinates); i += 2 {
		u.clickAt(u.onCanvas(coordinates[i], coordinates[i+1]))
	}
}

func (u *user) polygons() []mapfmt.Polygon { return u.app.s.Editor.Map().Polygons }

func (u *user) asks(title string) bool {
	return len(u.app.dialogs) > 0 && u.app.dialogs[len(u.app.dialogs)-1].title == title
}

func TestDrawSaveReopenAndEvolve(t *testing.T) {
	u := newUser(t).start("")
	u.click("New map")
	u.xdotool("type", "36")
	u.press("Tab")
	u.enter("30")
	u.click("Polygon")
	u.clickPoints(3, 3, 3, 10, 10, 10, 12, 4, 3, 3)
	u.fill("Penalty", "58")
	u.clickPoints(20, 5, 20, 25, 32, 25, 32, 22, 23, 22, 23, 5, 30, 15)
	u.press("BackSpace", "Return")
	u.expect("a pond, and an L in two pieces", func() bool {
		p := u.polygons()
		return len(p) == 3 && p[0].Penalty == 58 && p[1].Penalty == 100 && geom.Area(p[1].Points)+geom.Area(p[2].Points) == 87 && u.app.title == "untitled * - Mooreland"
	})

	u.press("v")
	u.clickPoints(6, 7)
	u.drag(u.onCanvas(10, 10), u.onCanvas(14, 15))
	u.expect("the vertex to have moved", func() bool { return slices.Contains(u.polygons()[0].Points, geom.Pt(14, 15)) })
	u.press("ctrl+z")
	u.expect("the vertex to be back", func() bool { return slices.Contains(u.polygons()[0].Points, geom.Pt(10, 10)) })
	u.fill("vertex 1 x", "2,25")
	var drawn *mapfmt.Map
	u.do(func() { drawn = u.app.s.Editor.Map() })

	u.press("ctrl+n")
	u.expect("a question", func() bool { return u.asks("Save your changes?") })
	u.click("Save")
	u.enter("no such folder/plan")
	u.expect("an error, and the work still there", func() bool {
		return strings.Contains(fmt.Sprint(u.app.s.Notices), "does not exist") && u.app.s.Editor.Dirty()
	})
	u.enter("plan")
	u.press("Return") // the new map that was asked for
	u.expect("an empty map", func() bool { return len(u.polygons()) == 0 })
	u.click("File")
	u.click("menu plan.mp")
	u.expect("the map as it was drawn", func() bool {
		return reflect.DeepEqual(u.app.s.Editor.Map(), drawn) && drawn.Polygons[0].Points[0].X == 2.25 && drawn.Bounds.Max == geom.Pt(36, 30) && u.app.title == "plan.mp - Mooreland"
	})

	u.evolve("Evolve on this map")
	if run := u.app.s.Run; !run.Result.Solved || !reflect.DeepEqual(run.Plan.Scenario.Maps[0].Map, drawn) || !strings.Contains(run.Plan.Command(), "plan.mp") {
		t.Errorf("solved: %v, by %s", run.Result.Solved, run.Plan.Command())
	}
	u.fullSpeed()
	u.awaitFlamesOut()
}

func TestSavingOverAChangedFileAsksFirst(t *testing.T) {
	u := newUser(t)
	house, _ := library.Map("house")
	if err := os.WriteFile("house.mp", house, 0o644); err != nil {
		t.Fatal(err)
	}
	u.start("house.mp").press("1", "ctrl+a", "Delete")
	theirs := append(house, "<!-- theirs -->"...)
	if err := os.WriteFile("house.mp", theirs, 0o644); err != nil {
		t.Fatal(err)
	}
	u.press("ctrl+s")
	u.expect("a question", func() bool { return u.asks("The file has changed on disk") })
	if now, _ := os.ReadFile("house.mp"); !slices.Equal(now, theirs) {
		t.Fatal("the file was overwritten")
	}
	u.click("Overwrite")
	if saved, err := mapfmt.Load("house.mp", mapfmt.Options{}); err != nil || len(saved.Map.Polygons) != 0 {
		t.Errorf("after overwriting: %v", err)
	}
}

func TestDroppedFilesAreToldByTheirContent(t *testing.T) {
	u := newUser(t).start("")
	drop := func(name string, data []byte) {
		u.do(func() { u.app.openDropped(fstest.MapFS{name: {Data: data}}) })
		u.settle()
	}
	cave, _ := library.Map("cave")
	drop("picture.dat", cave)
	u.expect("the cave", func() bool { return u.app.screen == editScreen && u.app.s.Editor.Map().Base.Width == 96 })
	drop("cut.tga", cave[:100])
	u.expect("an error, and the cave still", func() bool {
		return strings.Contains(fmt.Sprint(u.app.s.Notices), "cut.tga: the TGA is truncated") && u.app.s.File.Name == "picture.dat"
	})
	drop("grid.txt", []byte("0 1 0\n0 0 0\n"))
	u.click("1 is a wall")
	u.expect("a wall, and a map too small", func() bool {
		return u.app.s.Editor.Map().Base.Penalty[4] == mapfmt.Wall && strings.Contains(u.app.s.Stage.Problem.Error(), "too small")
	})
	drop("trail.txt", []byte(".###\n....\n"))
	u.expect("the ant", func() bool { return u.app.s.Spec.Name == "ant" && u.app.s.Stage.Player != nil })
	drop("cave.tga", cave)
	u.click("Firefighter")
	u.expect("the firefighter", func() bool { return u.app.s.Spec.Name == "firefighter" && u.app.s.File.Name == "cave.tga" })
}

// editUntilKilled is a window with one unsaved edit, which says when it has had time to keep it.
func editUntilKilled() {
	s, _ := session.New(context.Background(), worlds.All(), home.Folder(os.Args[1]))
	s.Editor.Select(0)
	s.Report(s.Editor.Describe(func(p *mapfmt.Polygon) { p.Name = "not saved" }))
	for ; ; time.Sleep(10 * time.Millisecond) {
		if s.Update(); len(must.Get(filepath.Glob(filepath.Join(os.Args[1], "recovery-*[0-9].json")))) > 0 {
			fmt.Println("kept")
		}
	}
}

func TestKilledWorkIsOfferedAtTheNextStart(t *testing.T) {
	u := newUser(t)
	victim := exec.Command(must.Get(os.Executable()), string(u.home()))
	victim.Env = append(os.Environ(), roleVariable+"="+victimRole)
	said := bufio.NewReader(must.Get(victim.StdoutPipe()))
	must.Do(victim.Start())
	defer victim.Process.Kill()
	if must.Get(said.ReadString('\n')); len(u.home().Abandoned()) > 0 {
		t.Error("the work of a running window is offered")
	}
	if victim.Process.Kill() != nil || victim.Wait() == nil {
		t.Fatal("the victim was not killed")
	}
	u.start("").click("Recover")
	u.expect("the edit, unsaved", func() bool {
		return u.polygons()[0].Name == "not saved" && u.app.s.Editor.Dirty() && u.app.screen == editScreen
	})
	u.press("ctrl+s")
	u.enter("rescued.mp")
	u.await("the copy to go", func() bool { return len(must.Get(filepath.Glob(filepath.Join(string(u.home()), "recovery-*")))) == 0 })
}
