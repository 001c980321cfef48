package session_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
)

func TestARunIsWhatTheLabGivesAndReopens(t *testing.T) {
	d := newDesk(t)
	d.turnTo("fire-timed")
	run := d.evolve()
	if direct := must.Get(lab.Evolve(t.Context(), run.Plan)); !bytes.Equal(must.Get(lab.EncodeRun(run.Plan, direct)), fileOf(run)) {
		t.Errorf("the lab gives %v, and the session %v", direct.Best, run.Best)
	}
	if again := d.evolve(); again.Plan.Seed != run.Plan.Seed+1 || !again.Champion().Is(d.Stage.Driver.Agent) {
		t.Errorf("the next run is %s, and %s is on show", again.Label(), d.Stage.Driver.Name)
	}
	must.Do(d.SaveRun(d.path("run.json"), run))
	d.turnTo("ant")
	must.Do(d.Open(d.examine("run.json")))
	if len(d.Runs) != 3 || d.Unsaved().Runs != 1 || !slices.Equal(d.Run.Best, run.Best) || !slices.Equal(d.Recent, []string{d.path("run.json")}) {
		t.Errorf("%d runs, %+v unsaved, recent %v", len(d.Runs), d.Unsaved(), d.Recent)
	}
}

func TestASearchStepsAndAStoppedOneYieldsAChampion(t *testing.T) {
	d := newDesk(t)
	d.turnTo("fire-moore", "generations=500")
	for made := 1; made <= 3; made++ {
		d.StepGeneration()
		d.await("a generation", func() bool { return len(d.Run.Best) == made })
	}
	d.Run.Stop()
	d.await("the end", func() bool { return !d.Run.Active() })
	if result := d.Run.Result; result.Stopped != "user" || len(result.Best) != 3 || len(d.Run.Diversity) != 3 {
		t.Errorf("stopped by %s after %d generations", result.Stopped, len(result.Best))
	}
}

func TestAnEditedMapStaysWithinItsWorldAndNoticesAnotherWriter(t *testing.T) {
	d := newDesk(t)
	d.editMap()
	edited := d.Editor.Map()
	if d.turnTo("fire-timed"); d.Editor.Map() != edited || !strings.Contains(d.EditedPlan().Command(), "--map UNSAVED-MAP.mp") {
		t.Errorf("Evolve would do %s", d.EditedPlan().Command())
	}
	if must.Do(d.SaveMap(d.path("picture.png"))); !d.Editor.Dirty() {
		t.Error("a picture passes for the polygons")
	}
	if must.Do(d.SaveMap(d.path("mine.mp"))); d.Editor.Dirty() || d.ChangedOnDisk() {
		t.Error("the map is not saved")
	}
	if must.Do(os.WriteFile(d.path("mine.mp"), []byte("<World/>"), 0o644)); !d.ChangedOnDisk() {
		t.Error("the other writer went unnoticed")
	}
}

func TestABadSettingOrFileChangesNothing(t *testing.T) {
	d := newDesk(t)
	before := d.Plan.Command()
	if err := d.Set("population", "many"); err == nil || !strings.Contains(err.Error(), "population") {
		t.Errorf("got %v", err)
	}
	for name, text := range map[string]string{"cut.json": `{"format":"mooreland-run","version":2`, "empty.mp": "", "bad.star": "action("} {
		if _, err := d.Examine(name, []byte(text)); err == nil || !strings.HasPrefix(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if d.Plan.Command() != before || d.Recent != nil {
		t.Errorf("now %s, with recent files %v", d.Plan.Command(), d.Recent)
	}
}
