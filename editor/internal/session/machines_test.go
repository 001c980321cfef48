package session_test

import (
	"os"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
)

func TestOneMachineInOneScenarioHasOneScore(t *testing.T) {
	d := newDesk(t)
	for _, words := range []string{"fire-timed seed=5", "fire-mealy encoding=rules seed=9 k3=4", "fire-team population=2 generations=1", "wumpus seed=2"} {
		fields := strings.Fields(words)
		d.turnTo(fields[0], fields[1:]...)
		run := d.evolve()
		d.set("seed=77", "episodes=2") // the search's settings are no part of the task
		scores := map[*fsm.Machine]float64{run.Champion().Machine: run.Result.Fitness}
		last := len(run.Result.Leaders) - 1
		scores[run.Leader(last).Machine], scores[run.OnFront(0).Machine] = run.Result.Leaders[last].Fitness, run.Result.Front[0].Fitness
		for m, want := range scores {
			if d.EditMachine(session.Machine("", m)); d.score() != want {
				t.Errorf("%s: the run has %g, and the workshop %g", words, want, d.score())
			}
		}
	}
	d.turnTo("fire-timed")
	best := d.study(2).Summary.Arms[0].Champion
	if d.EditMachine(session.Machine("", best.Machine.Machine)); d.score() != best.Fitness {
		t.Errorf("the study has %g, and the workshop %g", best.Fitness, d.score())
	}
}

func TestStartingFromAFileKeepsSuperstatesAndPlaces(t *testing.T) {
	d := newDesk(t)
	d.turnTo("fire-moore")
	d.draw()
	drawn := d.Workshop.Design
	must.Do(d.SaveMachine(d.path("drawn.json"), d.FileToSave(session.Machine("", d.Workshop.Flat))))
	for _, kind := range []fsm.Kind{fsm.Moore, fsm.Mealy} {
		d.EditMachine(session.Machine("", session.StillMachine(kind)))
		d.EditMachine(must.Get(d.LoadMachine(d.path("drawn.json"))))
		if d.TryEdits(); d.text(d.Workshop.Design) != d.text(drawn) || d.text(d.Stage.Driver.Design) != d.text(drawn) {
			t.Errorf("got %+v", d.Workshop.Design)
		}
	}
}

func TestAMachineOpensWhereItWasMade(t *testing.T) {
	t.Parallel()
	for want, prepare := range map[string]func(*desk){
		"fire-timed":                    func(d *desk) { d.turnTo("fire-timed") },
		"fire-mealy with k3=4":          func(d *desk) { d.turnTo("fire-mealy", "k3=4") },
		"fire-timed with layout_seed=8": func(d *desk) { d.turnTo("fire-timed", "layout_seed=8") },
		"npc.star with ticks=30":        (*desk).openScript,
		"fire-timed on cave":            func(d *desk) { d.turnTo("fire-timed"); must.Do(d.Open(must.Get(d.ExamineBuiltin("cave")))) },
		"fire-timed on mine.mp":         func(d *desk) { d.turnTo("fire-timed"); d.editMap(); must.Do(d.SaveMap(d.path("mine.mp"))) },
	} {
		t.Run(want, func(t *testing.T) {
			d := newDesk(t)
			prepare(d)
			run := d.evolve()
			if d.Spec.Name == "firefighter" {
				d.turnTo("fire-moore") // the champion is still that of its run
			}
			must.Do(d.SaveMachine(d.path("m.json"), d.FileToSave(run.Champion())))
			if text := string(must.Get(os.ReadFile(d.path("m.json")))); strings.Contains(text, d.folder) {
				t.Errorf("the file names a folder:\n%s", text)
			}

			later := deskIn(t, d.folder)
			o := later.examine("m.json")
			placing := later.Place(o)
			if placing.MadeIn != want || placing.AtHome || placing.Own == nil {
				t.Fatalf("got %+v", placing)
			}
			o.Venue = placing.Own
			must.Do(later.Open(o))
			if later.EditMachine(later.Stage.Driver); later.Task() != want || later.score() != run.Result.Fitness || !later.Place(o).AtHome {
				t.Errorf("it scores %g in %s, not %g", later.score(), later.Task(), run.Result.Fitness)
			}
		})
	}
}

func TestAMachineWhosePlaceIsUnknownOrGoneIsOfferedTheOthers(t *testing.T) {
	d := newDesk(t)
	for made, want := range map[string]string{
		``:                                    "",
		`"made_in":{"scenario":"gone.xml"},`:  "gone.xml is not beside it",
		`"made_in":{"scenario":"../m.json"},`: "mooreland-machine file, not",
		`"made_in":{"scenario":"fire-timed","map":"house (edited)"},`: "the edits to house were not saved then",
		`"made_in":{"scenario":"fire-timed","set":["k33=1"]},`:        `unknown parameter "k33"`,
		`"made_in":{"scenario":"ant"},`:                               "is for the firefighter world",
	} {
		d.write("m.json", `{"format":"mooreland-machine","version":2,"world":"firefighter",`+made+`"kind":"moore","start":1,"states":[{"do":["Shoot"]}]}`)
		p := d.Place(d.examine("m.json"))
		if p.Own != nil || p.AtHome || !p.Here || len(p.Others) < 5 || (p.Problem == nil) != (want == "") || want != "" && !strings.Contains(p.Problem.Error(), want) {
			t.Errorf("%s: got %+v", made, p)
		}
	}
}

func TestCompareTakesTheMachineOnShowUntilThereIsAChampion(t *testing.T) {
	d := newDesk(t)
	d.turnTo("fire-mealy")
	d.watchGenome("0200,3000,0000,0000/0200,3000,0000,0000")
	d.StageComparison(false)
	if sides := d.Comparison.Sides; sides[0].Driver.Driven() || sides[1].Driver.Machine != d.Lead().Machine {
		t.Errorf("the sides are %q and %q", sides[0].Driver.Name, sides[1].Driver.Name)
	}
}

func TestAScoreFromAnotherTaskNamesIt(t *testing.T) {
	d := newDesk(t)
	d.turnTo("fire-moore")
	champion := d.evolve().Champion()
	if label := d.Label(champion); label != champion.Name {
		t.Errorf("at home it is %s", label)
	}
	d.turnTo("fire-moore-refill")
	d.StageComparison(false)
	for _, label := range []string{d.Label(champion), d.Label(d.Comparison.Sides[0].Driver)} {
		if !strings.HasSuffix(label, " in fire-moore)") {
			t.Errorf("elsewhere it is %s", label)
		}
	}
}
