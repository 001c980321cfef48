package examples_test

import (
	"os"
	"regexp"
	"strconv"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/sim"
)

func TestTheExportedDriverLapsInGodotsOwnCar(t *testing.T) {
	t.Parallel()
	plan, _, err := lab.Open(worlds.All(), "godot-race/race.xml")
	must.Do(err)
	tuned := sim.Agent{Builtin: "tuned"}
	fresh := must.Get(must.Get(plan.Scenario.Task(plan.Scenario.Maps[0])).(sim.Exporter).Export(tuned, "gdscript", ""))
	lastDigits := regexp.MustCompile(`(\.\d\d)\d+`) // which differ between processors
	if lastDigits.ReplaceAllString(string(fresh), "$1") != lastDigits.ReplaceAllString(string(must.Get(os.ReadFile("godot-race/driver.gd"))), "$1") {
		t.Error("driver.gd is stale; export it again as godot-race/README.md says")
	}

	godot, folder := testenv.Godot(t), t.TempDir()
	must.Do(os.CopyFS(folder, os.DirFS("godot-race")))
	out := run(t, folder, "env", "HOME="+folder, godot, "--headless", "--no-header", "--fixed-fps", "60", "--quit-after", "6000")
	laps := regexp.MustCompile(`(?m)^(red|yellow): lap \d in (\S+) s, 0\.0 s off the road$`).FindAllStringSubmatch(out, -1)
	if len(laps) != 4 || laps[0][1] != "red" {
		t.Fatalf("red is to overtake, and both to drive two clean laps:\n%s", out)
	}
	sandbox := must.Get(lab.ScoreTeam(t.Context(), plan, []sim.Agent{tuned}, 1)).Measures["best_lap"]
	if flying := must.Get(strconv.ParseFloat(laps[2][2], 64)); flying < 0.95*sandbox || flying > 1.1*sandbox {
		t.Errorf("a lap takes %g s in Godot, and %g s in the sandbox", flying, sandbox)
	}
}
