package session_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
)

func (d *desk) copies(pattern string) []string {
	return must.Get(filepath.Glob(d.path("home/recovery-" + pattern + ".json")))
}

// crash starts afresh from the files as they stand, with no word to the session.
func (d *desk) crash() *desk {
	folder := d.t.TempDir()
	must.Do(os.Mkdir(filepath.Join(folder, "home"), 0o700))
	for _, path := range d.copies("*") {
		must.Do(os.WriteFile(filepath.Join(folder, "home", filepath.Base(path)), must.Get(os.ReadFile(path)), 0o600))
	}
	return deskIn(d.t, folder)
}

func (d *desk) awaitCopy() { d.t.Helper(); d.await("the copy", func() bool { return !d.AtRisk() }) }

func (d *desk) remnant() *session.Remnant {
	d.t.Helper()
	remnants := d.Abandoned()
	if len(remnants) != 1 {
		d.t.Fatalf("%d copies are on offer", len(remnants))
	}
	return remnants[0]
}

func (d *desk) recovered() *desk {
	d.t.Helper()
	if err := d.Recover(d.remnant()); err != nil {
		d.t.Fatal(err)
	}
	return d
}

func fileOf(run *session.Run) []byte { return must.Get(lab.EncodeRun(run.Plan, run.Result)) }

func TestAllUnsavedWorkSurvivesTwoCrashes(t *testing.T) {
	d := newDesk(t)
	d.turnTo("ant")
	antRun := d.evolve()
	d.turnTo("fire-timed", "k3=7")
	d.editMap()
	run, study := d.evolve(), d.study(2)
	d.draw()
	design, score := d.Workshop.Design, d.score()
	d.awaitCopy()
	if len(d.Abandoned()) > 0 {
		t.Error("the work of a running window is on offer")
	}

	after := d.crash()
	remnant := after.remnant()
	if want := (session.Tally{Runs: 2, Machines: 1, Studies: 1}); remnant.Tally != want || remnant.Map == nil || remnant.Map.Unedited {
		t.Errorf("on offer: %+v", remnant)
	}
	must.Do(after.Recover(remnant))
	after.awaitCopy()
	after = after.crash().recovered()

	if after.Unsaved() != d.Unsaved() || !after.Editor.Dirty() || after.EditedPlan().Command() != d.EditedPlan().Command() {
		t.Errorf("%+v are unsaved, and Evolve would do %s", after.Unsaved(), after.EditedPlan().Command())
	}
	if got := after.Runs[0]; !bytes.Equal(fileOf(got), fileOf(run)) || got.Label() != run.Label() || got.Details() != run.Details() {
		t.Errorf("the run is now %s: %s", got.Label(), got.Plan.Command())
	}
	if d.text(after.Workshop.Design) != d.text(design) || after.score() != score {
		t.Errorf("the machine is now %+v, and scores %g, not %g", after.Workshop.Design, after.score(), score)
	}
	c := &after.Comparison
	if !bytes.Equal(must.Get(c.Results.Encode()), must.Get(study.Results.Encode())) || c.Outdated(after.sides()) != "" {
		t.Errorf("the study is now %s. %s", c.Label(), c.Outdated(after.sides()))
	}
	if next := after.evolve(); next.Plan.Seed != run.Plan.Seed+1 || next.Number != 3 {
		t.Errorf("the next run is %s", next.Label())
	}
	after.turnTo("ant")
	if len(after.Runs) != 1 || !bytes.Equal(fileOf(after.Runs[0]), fileOf(antRun)) {
		t.Errorf("the ant has %d runs, or another", len(after.Runs))
	}
}

func TestASearchUnderWayGoesOnToTheSameEnd(t *testing.T) {
	t.Parallel()
	for _, scenario := range []string{"fire-timed", "pong-duel"} {
		t.Run(scenario, func(t *testing.T) { goesOn(t, scenario) })
	}
}

func goesOn(t *testing.T, scenario string) {
	d := newDesk(t)
	d.turnTo(scenario, "population=2")
	d.StepGeneration()
	d.await("a checkpoint", func() bool { return len(d.copies("*run*")) > 0 })
	after := d.crash().recovered()
	if !after.Run.Paused() || !slices.Equal(after.Run.Best, d.Run.Best) {
		t.Fatalf("the run has %v, and is paused: %v", after.Run.Best, after.Run.Paused())
	}
	after.Run.SetPaused(false) // so that it ends before its window has made a new copy
	for _, one := range []*desk{d, after} {
		one.Run.SetPaused(false)
		one.await("the end", func() bool { return !one.Run.Active() })
	}
	if !bytes.Equal(fileOf(after.Run), fileOf(d.Run)) || !slices.Equal(after.Run.Best, d.Run.Result.Best) {
		t.Errorf("it gave %v, not %v", after.Run.Best, d.Run.Best)
	}
	after.awaitCopy()
	if finished := after.crash().recovered().Run; !bytes.Equal(fileOf(finished), fileOf(d.Run)) {
		t.Errorf("the finished run came back as %s", finished.Plan.Command())
	}
}

func TestAScriptIsFollowedAgainOrElseComesFromTheCopy(t *testing.T) {
	d := newDesk(t)
	d.openScript()
	run := d.evolve()
	d.awaitCopy()
	after := d.crash().recovered()
	d.write("npc.star", starter()+"\n# changed\n")
	after.await("the reload", func() bool { return after.told("Reloaded npc.star") })

	must.Do(os.Remove(d.path("npc.star")))
	after = d.crash().recovered()
	if after.Spec.Name != "npc.star" || !bytes.Equal(fileOf(after.Run), fileOf(run)) || after.Stage.Player == nil {
		t.Errorf("the world is %s: %v", after.Spec.Name, after.Stage.Problem)
	}
}

func TestAMapThatIsInAFileComesBackWithTheWorkOnIt(t *testing.T) {
	d := newDesk(t)
	d.turnTo("fire-moore")
	d.editMap()
	must.Do(d.SaveMap(d.path("mine.mp")))
	d.draw()
	d.awaitCopy()
	after := d.crash().recovered()
	if after.Editor.Dirty() || after.File.Path != d.path("mine.mp") || after.ChangedOnDisk() || after.EditedPlan().Command() != d.EditedPlan().Command() {
		t.Errorf("the map is %+v", after.File)
	}
}

func TestAMachineThatAnotherReplacedIsStillUnsaved(t *testing.T) {
	d := newDesk(t)
	d.draw()
	drawn := d.Workshop.Design
	d.EditMachine(session.Machine("", session.StillMachine(fsm.Mealy)))
	d.awaitCopy()
	if after := d.crash().recovered(); d.Unsaved().Machines != 1 || d.text(after.Workshop.Design) != d.text(drawn) {
		t.Errorf("%+v are unsaved, and the copy has %+v", d.Unsaved(), after.Workshop.Design)
	}
	d.Workshop.Undo()
	d.Workshop.MarkSaved(drawn)
	d.Workshop.Redo()
	if slices.Contains(d.Workshop.Unsaved(), drawn) {
		t.Error("it counts as unsaved after a save")
	}
}

func TestTheCopyGoesAsTheWorkIsSaved(t *testing.T) {
	d := newDesk(t)
	d.turnTo("fire-moore")
	run := d.evolve()
	d.study(2)
	d.awaitCopy()
	must.Do(d.SaveRun(d.path("run.json"), run))
	d.await("the run's copy to go", func() bool { return len(d.copies("*run*")) == 0 && len(d.copies("*study*")) == 1 })
	must.Do(d.SaveReport(d.path("study.json")))
	d.await("all to go", func() bool { return len(must.Get(os.ReadDir(d.path("home")))) == 1 }) // the recent files
}

func TestClosingKeepsWhatIsNotDiscarded(t *testing.T) {
	d := newDesk(t)
	d.draw()
	must.Do(d.Close(false))
	after := deskIn(t, d.folder).recovered()
	if after.Unsaved().Machines != 1 {
		t.Errorf("%+v came back", after.Unsaved())
	}
	if must.Do(after.Close(true)); len(after.copies("*")) > 0 {
		t.Errorf("%v are left", after.copies("*"))
	}
}

func TestADamagedPieceHoldsUpNoOtherAndIsNotDeleted(t *testing.T) {
	d := newDesk(t)
	d.turnTo("fire-moore")
	d.evolve()
	d.draw()
	d.awaitCopy()
	after := d.crash()
	damaged := after.copies("*run*")[0]
	must.Do(os.WriteFile(damaged, bytes.Replace(must.Get(os.ReadFile(damaged)), []byte(`"gzip":"H4sI`), []byte(`"gzip":"AAAA`), 1), 0o600))
	if err := after.Recover(after.remnant()); err == nil || !strings.Contains(err.Error(), damaged+": it is damaged") || after.Workshop == nil {
		t.Errorf("got %v, and the workshop %v", err, after.Workshop)
	}
	if must.Do(after.Close(true)); !slices.Equal(after.copies("*"), []string{damaged}) {
		t.Errorf("%v are left", after.copies("*"))
	}
}

func TestWorkWithNoCopyIsToldOfOnceAndIsAtRisk(t *testing.T) {
	d := newDesk(t)
	d.write("home", "a file in the folder's place")
	d.draw()
	d.await("the warning", func() bool { return d.told("The edited machine has no recovery copy, so save your work soon") })
	if len(d.Notices) != 1 || !d.AtRisk() {
		t.Errorf("told %v", d.Notices)
	}
}

func TestTheSampleOfACopyRecovers(t *testing.T) {
	const sample = "testdata/recovery-v2"
	d := newDesk(t)
	if _, err := os.Stat(sample); err != nil && os.Getenv("MOORELAND_RECORD") != "" {
		d.turnTo("fire-timed")
		d.editMap()
		d.evolve()
		d.study(2)
		d.draw()
		d.StepGeneration()
		d.await("a checkpoint", func() bool { return len(d.copies("*run*")) == 2 })
		must.Do(d.Close(false))
		must.Do(os.CopyFS(sample, os.DirFS(d.path("home"))))
		t.Skip("recorded")
	}
	must.Do(os.CopyFS(d.path("home"), os.DirFS(sample)))
	d.recovered()
	if want := (session.Tally{Runs: 2, Machines: 1, Studies: 1}); d.Unsaved() != want || !d.Editor.Dirty() || d.Plan.Scenario.Name != "fire-timed" {
		t.Errorf("%+v came back in %s", d.Unsaved(), d.Plan.Scenario.Name)
	}
}
