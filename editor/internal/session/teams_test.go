package session_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/learn"
	"github.com/mooreland/mooreland/sim"
)

func (d *desk) things(kind string) []sim.Thing {
	return slices.DeleteFunc(d.Stage.Player.Scene().Things(), func(t sim.Thing) bool { return t.Kind != kind })
}

func (d *desk) watchGenome(genome string) { d.Watch(must.Get(d.LoadMachine(genome))) }

func TestEachRoleOfALeagueHasItsScoreOnTheMachineTab(t *testing.T) {
	d := newDesk(t)
	d.turnTo("pong-duel", "points=1")
	run := d.evolve()
	for role, name := range []string{"left", "right", "left"} {
		d.SetRole(role % 2)
		own := run.Result.Roles[name]
		d.EditMachine(d.Stage.Driver)
		if d.things(sim.AgentKind)[role%2].Runner.Machine() != own.Machine.Machine || run.Result.Fitness != own.Fitness || d.score() != own.Fitness {
			t.Errorf("%s has %v in the run, %v in the list and %v on the Machine tab", name, own.Fitness, run.Result.Fitness, d.score())
		}
	}
	d.WatchTeam(run.Meeting(run.Matchups[0], 0, 2))
	if team := d.Team(); team[0].Name != "Run 1, generation 0" || team[1].Name != "Run 1, champion" {
		t.Errorf("a corner of the heat map shows %s and %s", team[0].Name, team[1].Name)
	}
	d.SetTogether(false)
	rival := d.Team()[1].Machine
	if alone := d.evolve(); !alone.Result.Roles["right"].Fixed || d.Team()[1].Machine != rival || !strings.Contains(alone.Command(), "--role left") {
		t.Errorf("one role evolves as %s", alone.Command())
	}
}

func TestAPersonsPlayIsWhatTheyChoseAndSensed(t *testing.T) {
	d := newDesk(t)
	d.openScript()
	d.set("ticks=40")
	d.Join(true)
	for game := range 6 {
		for tick := 0; !d.Stage.Player.Ended(); tick++ {
			if tick == 5 {
				d.Choose(2)
			}
			d.Stage.Player.Step()
		}
		d.Update()
		if games := d.Play().Games; len(games) != game+1 || len(games[game]) != d.Stage.Player.End() || games[game][4].Actions[0] != 1 || games[game][5].Actions[0] != 2 {
			t.Fatalf("game %d is kept as %v", game+1, games)
		}
		d.Restart(true)
	}
	if !d.Stage.Playing || d.Unsaved().Games != 6 {
		t.Errorf("after a restart: playing %t, with %v unsaved", d.Stage.Playing, d.Unsaved())
	}

	must.Do(d.Close(false))
	again := deskIn(t, d.folder)
	must.Do(again.Recover(again.Abandoned()[0]))
	must.Do(again.SavePlay(d.path("play.csv")))
	if rows := strings.Count(string(must.Get(os.ReadFile(d.path("play.csv")))), "\n"); rows != 1+len(slices.Concat(d.Play().Games...)) || again.Unsaved().Games != 0 {
		t.Errorf("the recovered play has %d rows", rows)
	}
	var learned *learn.Result
	again.Learn(d.path("play.csv"), func(result *learn.Result, err error) { learned = must.Get(result, err) })
	again.await("learning", func() bool { return learned != nil })
	if again.Stage.Driver.Machine != learned.Machine.Machine || learned.Transitions == 0 {
		t.Errorf("the stage has %s", again.Stage.Driver.Name)
	}
}

func TestAdaptingCountsARoundAndBringsANewRival(t *testing.T) {
	d := newDesk(t)
	d.turnTo("pong-duel", "points=1")
	first := must.Get(d.LoadFor(0, "../../../examples/teams/pong-duel.right.2.json"))
	d.Meet(0, first)
	d.Adapting.Games, d.Adapting.Percent = 3, 40
	must.Do(d.StartAdapting())
	for range 3 {
		for tick := 0; !d.Stage.Player.Ended(); tick++ {
			d.Steer([]sim.Controls{sim.Up, sim.Down}[tick/9%2])
			d.Stage.Player.Step()
		}
		d.Update()
		d.Restart(true)
	}
	d.await("the next rival", func() bool { return !d.Adapting.Busy() })
	if rounds := d.Adapting.Coach.Rounds; len(rounds) != 1 || rounds[0].Games != 3 || rounds[0].Won > 1 || d.Team()[0].Machine == first.Machine || !d.CanRecord() || len(d.Adapting.Changes) == 0 {
		t.Errorf("after %d rounds the rival is %s; %v", len(rounds), d.Team()[0].Name, d.Notices)
	}
}

func TestEvolveTrainsOnTheSceneAsChanged(t *testing.T) {
	d := newDesk(t)
	d.turnTo("fire-moore", "flames=2")
	flames := d.things("flame")
	must.Do(d.Remove(flames[0].ID))
	run := d.evolve()
	d.EditMachine(d.Stage.Driver)
	if objects := run.Plan.Scenario.Objects; len(objects) != 2 || objects[0].At != flames[1].At || d.score() != run.Result.Fitness {
		t.Errorf("it trained on %v for %v, and scores %v", objects, run.Result.Fitness, d.score())
	}
	must.Do(d.Add(sim.AgentKind, flames[0].At))
	crew := d.evolve()
	if agents := d.things(sim.AgentKind); len(crew.Plan.Scenario.Agents) != 2 || len(d.Spec.Actions) != 6 || agents[1].Runner.Machine() != crew.Result.Machine.Machine {
		t.Errorf("two agents trained as %d, with %d actions", len(crew.Plan.Scenario.Agents), len(d.Spec.Actions))
	}
	d.StageComparison(false)
	if things := d.Comparison.Sides[0].Player.Scene().Things(); len(things) != len(d.Stage.Player.Scene().Things()) || things[1].Kind != sim.AgentKind || !crew.OnChangedScene() {
		t.Errorf("Compare shows %v, and not the scene that it would study", things)
	}
	d.ClearScene()
	if len(d.Spec.Actions) != 5 || d.Run != run || d.Lead().Machine != run.Result.Machine.Machine || len(d.things(sim.AgentKind)) != 1 {
		t.Errorf("alone again, the agent has %d actions and %s", len(d.Spec.Actions), d.Stage.Driver.Name)
	}
}

func TestAdaptingOutlastsAShortRoundAndAPauseButNotAnotherRival(t *testing.T) {
	d := newDesk(t)
	d.turnTo("pong-duel", "points=1")
	d.Meet(0, session.Machine("still", session.StillMachine(0)))
	d.Adapting.Games = 1
	must.Do(d.StartAdapting())
	for !d.Stage.Player.Ended() {
		d.Stage.Player.Step()
	}
	d.await("the verdict", func() bool { return d.told("one more game") })
	d.Join(false)
	must.Do(d.StartAdapting())
	for range 15 {
		d.Stage.Player.Step()
	}
	d.Restart(true)
	if a := d.Adapting; !a.On || a.Round.Games != 1 || len(a.Round.Play) != 1 || a.Coach.Rounds != nil {
		t.Errorf("on: %t, with %d games of which %d are kept", a.On, a.Round.Games, len(a.Round.Play))
	}
	d.Meet(0, session.Machine("another", session.StillMachine(0)))
	if d.Update(); d.Adapting.On || !d.told("another rival") {
		t.Error("it goes on, though no game would count")
	}
}

func TestKeepAdaptingMendsAMachineThatAChangeBreaks(t *testing.T) {
	d := newDesk(t)
	d.turnTo("fire-mealy", "flames=4", "population=50", "generations=40")
	d.watchGenome("0200,3000,0000,0000/0200,3000,0000,0000") // which never refills
	old := d.Lead().Machine
	d.Vigil.On = true
	d.await("the usual score", d.Vigil.Watching)
	d.set("flames=3")
	d.await("a harmless change", d.Vigil.Watching)
	if d.Run != nil {
		t.Fatal("a harmless change started a search")
	}
	d.set("tank=2")
	d.await("a better machine", func() bool { return d.Lead().Machine != old })
	if !d.Run.Result.Solved || d.things(sim.AgentKind)[0].Runner.Machine() != d.Run.Result.Machine.Machine || !d.told("has adapted") {
		t.Errorf("the run has %v; %v", d.Run.Result.Fitness, d.Notices)
	}
}

func TestAVariantsTuningHoldsOnlyWhileItIsOnShow(t *testing.T) {
	d := newDesk(t)
	d.turnTo("pong-duel", "points=1")
	if err := d.SetWish("aim", "solvd=0.5"); err == nil || !strings.Contains(err.Error(), `"solved"`) {
		t.Error(err)
	}
	d.Meet(1, session.Machine("still", session.StillMachine(0)))
	must.Do(d.SetWish("aim", "ticks=20,400"))
	must.Do(d.SetWish("tune", "ball_speed"))
	run, speed := d.evolve(), func() float64 { return d.Plan.Scenario.Params.Float("ball_speed") }
	if d.Parade == nil || len(d.Parade.Players) != 2 || !strings.HasSuffix(run.Command(), "--aim ticks=20,400 --tune ball_speed") {
		t.Fatalf("%s gave %v", run.Command(), d.Notices)
	}
	d.Watch(run.Variant(0))
	tuned := speed()
	d.Watch(run.Champion())
	if tuned == 0.8 || tuned != run.Result.Variants[0].Parameters["ball_speed"] || speed() != 0.8 || d.Parade != nil {
		t.Errorf("the ball's speed is %v with the variant, and %v after", tuned, speed())
	}
}

func TestAScriptWithOnlyAScoreHasNoGoal(t *testing.T) {
	d := newDesk(t)
	if d.openScript(); !d.HasGoal() {
		t.Error("the starter has none")
	}
	d.write("score.star", strings.ReplaceAll(starter(), "solved(", "content("))
	if must.Do(d.Open(d.examine("score.star"))); d.HasGoal() {
		t.Error("it has one with no function named solved")
	}
}
