package worlds

import (
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
)

const module = "github.com/mooreland/mooreland/"

func isHelper(name string) bool { return strings.HasPrefix(name, "internal/base/") }

func TestDependencyRules(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	isWorld := map[string]bool{"sim/script": true}
	for _, world := range All().List {
		isWorld[strings.TrimPrefix(reflect.TypeOf(world).PkgPath(), module)] = true
	}
	isBase := map[string]bool{"fsm": true, "mapfmt": true, "evolve": true}
	seen := 0
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		name, inside := strings.CutPrefix(fields[0], module)
		if isWorld[name] || isBase[name] {
			seen++
		}
		for _, path := range fields[1:] {
			dependency, ours := strings.CutPrefix(path, module)
			switch graphical := strings.Contains(path, "hajimehoshi/ebiten") || strings.Contains(path, "debugui"); {
			case graphical && inside && name != "editor" && name != "editor/internal/ui" && name != "editor/internal/view" && name != "examples/ownworld":
				t.Errorf("%s needs a display, through %s", name, path)
			case ours && (isBase[name] || isHelper(name)) && !isHelper(dependency):
				t.Errorf("%s may import only helpers, and imports %s", name, dependency)
			case ours && (name == "sim/driver" || name == "sim/track") && dependency != "sim/track" && dependency != "internal/base/geom":
				t.Errorf("%s is for any game, and imports %s", name, dependency)
			case isWorld[dependency] && inside && name != "internal/worlds" && name != "internal/labtest" && !strings.HasPrefix(name, "examples/"):
				t.Errorf("%s knows the world %s", name, dependency)
			}
		}
	}
	if seen != len(isWorld)+len(isBase) {
		t.Errorf("only %d of the packages that the rules name were listed", seen)
	}
}

func TestACopiedWorldFindsItsImportsPublic(t *testing.T) {
	arguments := []string{"list", "-f", `{{.ImportPath}} {{join .Imports " "}}`}
	for _, world := range All().List {
		arguments = append(arguments, reflect.TypeOf(world).PkgPath()+"/...")
	}
	out, err := exec.Command("go", arguments...).Output()
	if err != nil || strings.Count(string(out), "\n") < len(All().List) {
		t.Fatalf("%v\n%s", err, out)
	}
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		for _, path := range fields[1:] {
			if strings.HasPrefix(path, module+"internal/") {
				t.Errorf("%s imports %s; offer what it needs in sim/kit", fields[0], path)
			}
		}
	}
}

func TestBuiltInMapsLoadWithoutAWarning(t *testing.T) {
	pictures := 0
	for _, name := range library.MapNames() {
		decoded, err := setup.LoadMap(All().List, name, mapfmt.Options{})
		if err != nil || decoded.Warnings != nil {
			t.Fatalf("%s: %+v, %v", name, decoded, err)
		}
		if decoded.Format == mapfmt.TGA {
			pictures++
		}
	}
	if pictures != 2 {
		t.Errorf("%d maps are TGA", pictures)
	}
}

func TestThePublicListLosesNoScenario(t *testing.T) {
	own, public := must.Get(All().Scenarios()), must.Get(setup.NewWorlds(All().Public()...).Scenarios())
	if len(public) != len(own) || public[len(public)-1].Name != "football" {
		t.Errorf("the window is handed %d of %d scenarios", len(public), len(own))
	}
}
