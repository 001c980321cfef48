package session_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/study"
)

func (d *desk) sides() [2]plan.Plan { return [2]plan.Plan{d.SidePlan(0), d.SidePlan(1)} }

func TestNothingWipesAStudy(t *testing.T) {
	d := newDesk(t)
	d.turnTo("fire-moore")
	must.Do(d.SetSide(1, "population", "4"))
	first, c := d.study(2), &d.Comparison
	d.turnTo("fire-timed")
	if c.Summary != nil {
		t.Error("another scenario shows it as its own")
	}
	if d.ShowStudy(first); c.Done != 4 || c.Outdated(d.sides()) != "These runs are of fire-moore." {
		t.Errorf("it has %d runs. %s", c.Done, c.Outdated(d.sides()))
	}
	d.turnTo("ant")
	d.turnTo("fire-moore")
	if d.StageComparison(false); c.Study != first || c.Outdated(d.sides()) != "" || !c.Sides[1].Driver.Driven() {
		t.Errorf("its scenario shows %+v. %s", c.Study, c.Outdated(d.sides()))
	}
	must.Do(d.Open(must.Get(d.ExamineBuiltin("cave"))))
	if c.Study != first || c.Outdated(d.sides()) == "" {
		t.Error("another map has wiped it, or passes for its own")
	}
	if d.study(2); len(d.Studies) != 2 || d.Unsaved().Studies != 2 {
		t.Errorf("there are %d studies", len(d.Studies))
	}
}

func TestMoreSeedsGoOnFromTheStudyOnShow(t *testing.T) {
	d := newDesk(t)
	d.turnTo("fire-moore")
	first := d.study(2)
	longer := d.study(3)
	if len(d.Studies) != 1 || longer.Done != 6 || longer.Summary.Arms[0].Results[0].Machine.Machine != first.Summary.Arms[0].Results[0].Machine.Machine {
		t.Errorf("%d studies, the last with %d runs, of which the first was done again", len(d.Studies), longer.Done)
	}
	if d.study(2); len(d.Studies) != 2 {
		t.Error("fewer seeds have wiped the runs of more")
	}
	must.Do(d.SaveReport(d.path("study.json")))
	saved := must.Get(study.DecodeResults("study.json", must.Get(os.ReadFile(d.path("study.json")))))
	if !bytes.Equal(must.Get(saved.Encode()), must.Get(first.Results.Encode())) {
		t.Error("the saved study differs")
	}
}

func TestAStudyKnowsThatItsScriptHasChanged(t *testing.T) {
	d := newDesk(t)
	d.openScript()
	d.study(2)
	d.write("npc.star", starter()+"\n# changed\n")
	d.await("the reload", func() bool { return d.told("Reloaded") })
	if got := d.Comparison.Outdated(d.sides()); got != "The script has changed since these runs." {
		t.Errorf("got %q", got)
	}
}
