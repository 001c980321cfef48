package session

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/mapfmt"
)

func sessionForMaps(t *testing.T) *Session {
	ctx, stop := context.WithCancel(context.Background())
	t.Cleanup(stop)
	return must.Get(New(ctx, worlds.All(), home.Folder(t.TempDir())))
}

func fileWith(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	must.Do(os.WriteFile(path, []byte(content), 0o644))
	return path
}

func TestADotInANameIsNoExtension(t *testing.T) {
	for name, want := range map[string]bool{"level 1.5": false, "Mr. Bean": false, "v2.final": false, "a.b/plan": false, "level 1.5.TMX": true, "guard.gd": true} {
		if NamesAFormat(name) != want {
			t.Errorf("%q: not %v", name, want)
		}
	}
}

func TestOnlyFilesThatOpenAreOffered(t *testing.T) {
	s := sessionForMaps(t)
	for _, c := range []struct {
		name, content string
		any, machine  bool
	}{
		{"broken.MP", "<World", true, false},
		{"pet.star", "", true, false},
		{"grid.txt", "0 100\n0 0\n", true, false},
		{"trail.txt", ".###\n....\n", true, false},
		{"scene.xml", `<scenario world="pong"/>`, true, false},
		{"run.json", `{"format": "mooreland-run"}`, true, true},
		{"notes.txt", "Buy milk.\nThen eggs.\n", false, false},
		{"package.json", `{"name": "game"}`, false, false},
		{"pom.xml", "<project/>", false, false},
		{"ci.yml", "on: push\n", false, false},
		{"main.go", "package main", false, false},
	} {
		if path := fileWith(t, c.name, c.content); s.Opens(AnyFile, path) != c.any || s.Opens(MachineFile, path) != c.machine {
			t.Errorf("%+v is not what is offered", c)
		}
	}
}

func TestTheCommandLinesMapAndSettings(t *testing.T) {
	s, grid := sessionForMaps(t), fileWith(t, "grid.txt", strings.Repeat("0 0 0 0 0 0 0 1\n", 8))
	if !s.NamesAMap(grid) || !s.NamesAMap("cave") || s.NamesAMap("fire-moore") || s.NamesAMap(fileWith(t, "s.xml", "<scenario/>")) {
		t.Error("maps are not told from scenarios")
	}
	must.Do(s.UseMap(grid, mapfmt.Options{OneWall: true}, true))
	must.Do(s.SetAll([]setup.Setting{{Key: "flames", Value: "2"}}))
	command := s.EditedPlan().Command()
	if walls, _ := s.Editor.Map().Grid().Counts(); walls != 8 || s.Stage.Player == nil || !strings.Contains(command, "grid.txt --one-is-wall") || !strings.Contains(command, "flames=2") {
		t.Errorf("%d walls, by %s (%v)", walls, command, s.Stage.Problem)
	}
	if must.Do(s.UseMap(fileWith(t, "trail.txt", ".###\n....\n"), mapfmt.Options{}, false)); s.Spec.Name != "ant" {
		t.Errorf("a trail alone opened in %s", s.Spec.Name)
	}
}

func TestANewMapIsForTheWorldThatIsChosen(t *testing.T) {
	s := sessionForMaps(t)
	for _, world := range s.MapWorlds() {
		if err := s.NewMapFor(world, s.BlankMap(world)); err != nil || s.Spec.Name != world.Spec().Name || s.File.Name != "untitled" {
			t.Errorf("%s: %s in %s (%v)", world.Spec().Name, s.File.Name, s.Spec.Name, err)
		}
	}
	if last := s.Spec.Name; s.NewMapFor(s.MapWorlds()[0], mapfmt.New(9000, 1)) == nil || s.Spec.Name != last {
		t.Error("a map that is refused changed the world")
	}
}

func TestALargeMapGetsItsSceneInTheBackground(t *testing.T) {
	s := sessionForMaps(t)
	must.Do(s.NewMap(mapfmt.New(601, 600)))
	if s.StageComparison(false); s.Stage.Player != nil || s.preparing != nil {
		t.Fatal("the task was made before a scene was wanted")
	}
	s.Prepare()
	must.Do(s.Editor.Resize(mapfmt.New(602, 600).Bounds, 1)) // which outdates the work under way
	for _, ready := s.Prepare(); !ready; _, ready = s.Prepare() {
		time.Sleep(time.Millisecond)
		s.Update()
	}
	if s.Stage.Player == nil || s.prepared.ground != s.Editor.Map() || s.Comparison.Problem != nil {
		t.Fatalf("no scene on the map as edited: %v, %v", s.Stage.Problem, s.Comparison.Problem)
	}
	if s.Restart(true); s.Stage.Player == nil {
		t.Error("a restart has to wait again")
	}
}
