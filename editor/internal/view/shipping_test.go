package view

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/evaluator"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/worlds"
)

// A stove scores while it cooks and is not too hot, and starts at a heat of its layout's.
const stoveScript = `
world(ticks = 30, tick_seconds = 0.25, search = {"machine": "moore", "states": 3, "population": 6, "generations": 3})
def setup(me):
    me.heat = random() * 12
    me.meals = 0
def cook(me):
    me.meals += 1 if me.heat < 10 else -1
    me.heat += 1
def cool(me):
    me.heat = max(me.heat - 2, 0)
action("Cool", update = cool)
action("Cook", update = cook, min_ticks = 2)
condition("Hot", lambda me: me.heat >= 9)
sensor("Heat", lambda me: me.heat, min = 0, max = 12, step = 1)
measure("meals", lambda me: me.meals, weight = 1, goal = True)
`

const stoveMachine = `{"format": "mooreland-machine", "version": 2, "kind": "moore", "start": 1,
"actions": ["Cool", "Cook"], "conditions": ["Hot"], "sensors": ["Heat"], "places": [[0, 0], [300, 40]],
"states": [{"name": "Air it", "do": ["Cool"], "transitions": [{"when": [{"sensor": "Heat", "below": 1}], "to": 2}]}, {"name": "Fry", "do": ["Cook"], "locked": true}],
"superstates": [{"name": "Lit", "states": [1, 2], "transitions": [{"when": [{"is": "Hot"}, {"after": 2}], "to": 1}]}]}`

func write(name, text string) { must.Do(os.WriteFile(name, []byte(text), 0o644)) }

func read(name string) string { return string(must.Get(os.ReadFile(name))) }

// atStove opens the Machine tab on the stove's machine, which it takes from a file.
func atStove(t *testing.T) *user {
	u := newUser(t)
	write("stove.star", stoveScript)
	write("stove.json", stoveMachine)
	u.start("stove.star").press("5")
	u.choose("Start from…", "From a file…")
	u.enter("stove.json")
	u.do(func() { u.app.s.Pace.On = false })
	return u
}

func (u *user) told(text string) bool { return strings.Contains(fmt.Sprint(u.app.s.Notices), text) }

func (u *user) awaitChampion() {
	u.Helper()
	u.await("the search", func() bool { return u.app.s.Run != nil && u.app.s.Run.Result != nil })
}

func TestDrawTimersLocksAndATransitionFromAnyState(t *testing.T) {
	u := newUser(t)
	write("stove.star", stoveScript)
	u.start("stove.star").press("5")
	u.click("+ State")
	u.choose("action 1", "Cook")
	u.click("state locked")
	u.click("from any state")
	u.click("restart")
	u.expect("a warning of the missing timer", func() bool {
		return strings.Contains(fmt.Sprint(u.app.s.Workshop.Breaches), "from Any state to Cook ends")
	})
	u.choose("test 2", "after … ticks")
	u.fill("test 2 threshold", "0")
	u.expect("a timer of 0 to be refused", func() bool { return u.told("whole number") })
	u.press("Escape")
	u.fill("test 2 threshold", "4")
	u.press("l")
	u.expect("all of it in the machine", func() bool {
		w := u.app.s.Workshop
		const way = "  Hot and after 4 ticks -> Cook (locked)\n"
		return w.Breaches == nil && u.app.s.Spec.Vocabulary().Describe(w.Flat) == "idle (start)\n"+way+"Cook (locked)\n"+way
	})
	u.press("ctrl+z")
	u.expect("undo to take the lock off", func() bool { return !u.app.s.Workshop.Design.Groups[0].Transitions[0].Locked })
}

func TestKeepingTheStructureGivesBackTheDrawing(t *testing.T) {
	u := atStove(t)
	u.click("keep structure")
	u.click("Evolve from this")
	u.awaitChampion()
	u.await("the superstate in the diagram", func() bool { return u.app.watch.diagram.diagram.key.design == u.app.s.Run.Result.Machine.Design })
	var command string
	var champion fsm.File
	u.do(func() {
		command, champion = u.app.s.Run.Plan.Command(), u.app.s.Run.Result.Machine
		u.app.saveMachine(session.Machine("", u.app.s.Lead().Machine))
	})
	if want := "--machine " + filepath.Join(u.folder, "stove.json"); !strings.Contains(command, want) || !strings.Contains(command, "start=keep-structure") {
		t.Error(command)
	}
	u.enter("champion.json")
	saved := must.Get(lab.DecodeMachine("champion.json", []byte(read("champion.json"))))
	if d := saved.Drawn(); len(d.Groups) != 1 || d.Groups[0].Name != "Lit" || d.Places[1] != [2]float64{300, 40} || !d.Machine.States[1].Locked || d.Machine.States[0].Name != "Air it" {
		t.Errorf("saved %+v", d)
	}
	u.expect("the command to name no file that holds another machine now", func() bool {
		s := u.app.s
		blank := s.FileOf(session.Machine("", session.StillMachine(fsm.Moore)))
		must.Do(errors.Join(s.SaveMachine("stove.json", blank), s.SaveMachine("champion.json", blank)))
		start, unsaved := session.UnsavedStart(s.Run.Plan)
		must.Do(s.SaveMachine("start.json", s.FileOf(start)))
		return unsaved && strings.Contains(s.Run.Plan.Command(), "start.json")
	})
	u.press("5")
	u.expect("the champion's drawing on the Machine tab", func() bool { return reflect.DeepEqual(u.app.s.Workshop.Design, champion.Design) })
	u.do(func() { must.Do(u.app.s.Set("start", "keep-all")) })
	u.press("2", "e")
	u.awaitChampion()
	u.expect("the setting to start from the machine on show", func() bool { return u.app.s.Run.Number == 2 && u.app.s.Run.Plan.StartMachine() != nil })
}

func TestExplainOffersTheWorstLayoutAsItWasScored(t *testing.T) {
	u := atStove(t)
	u.click("Explain")
	u.await("the explanation on the diagram", func() bool { return u.app.machine.explained != nil })
	u.click("transition sentence 1")
	u.expect("its sentence to select the superstate's transition", func() bool { w := u.app.s.Workshop; return slices.Equal(w.Nodes, []int{2}) && w.Transition == 0 })
	u.press("Escape")
	u.click("worst layout")
	u.expect("the scene to score as the worst did", func() bool {
		s := u.app.s
		must.Do(s.Stage.Player.Seek(1000))
		e, scene := s.Workshop.Insight.Explanation, s.Stage.Player.Scene()
		insight, _ := scene.Inspect(scene.Things()[0].ID)
		return e.Worst.Fitness < e.Best.Fitness && setup.WeightsOf(s.Spec, s.Plan.Scenario.Params).Fitness(insight.Outcome.Measures, s.Workshop.Flat.Transitions()) == e.Worst.Fitness
	})
	u.press("5")
	u.click("node 2")
	u.press("Delete")
	u.await("that of the edited machine", func() bool { e := u.app.machine.explained; return e != nil && len(e.States) == 1 })
	u.press("x")
	u.expect("it to be put away", func() bool { return u.app.machine.explained == nil })
}

func TestTraceCheckAndExportForAGame(t *testing.T) {
	u := atStove(t)
	u.click("In your game")
	u.click("Save a trace of play…")
	u.enter("play")
	u.await("the trace", func() bool { return u.told("Saved") })
	write("game.csv", strings.Replace(read("play.csv"), "Fry,Cook", "Air it,Cool", 1))
	for name, verdict := range map[string]string{"play.csv": "The game's machine agrees", "game.csv": "The game's machine differs"} {
		u.click("Check a game's trace…")
		u.enter(name)
		u.await(verdict, func() bool { return u.asks(verdict) })
		u.press("Return")
	}

	u.click("Export Godot kit…")
	u.enter("ai")
	if node := read("ai/stove_machine.gd"); !strings.Contains(node, "0.25") || !strings.Contains(node, "Lit") {
		t.Error(node)
	}
	write("ai/stove_hooks.gd", "# mine")
	var file fsm.File
	u.do(func() {
		file = u.app.s.FileOf(u.app.s.Stage.Driver)
		if err := u.app.s.ExportGodot("ai", file); err != nil || read("ai/stove_hooks.gd") != "# mine" || !u.told("does not have") {
			t.Errorf("a second export: %v, %v", err, u.app.s.Notices)
		}
		write("ai/stove_machine.gd", "# mine too")
		if err := u.app.s.ExportGodot("ai", file); err == nil || read("ai/stove_machine.gd") != "# mine too" {
			t.Error("a file of the user's was replaced")
		}
		must.Do(u.app.s.ArchiveGodot("kit.zip", file))
	})
	archive := must.Get(zip.OpenReader("kit.zip"))
	defer archive.Close()
	if len(archive.File) != 4 || archive.File[0].Name != "stove_hooks.gd.new" {
		t.Errorf("the archive has %d files, from %s", len(archive.File), archive.File[0].Name)
	}
}

func TestAJitteryChampionGetsAWarning(t *testing.T) {
	u := newUser(t)
	write("tap.star", `
world(ticks = 10, search = {"machine": "moore", "population": 4, "generations": 1})
def setup(me):
    me.taps = 0
def tap(me):
    me.taps += 1
action("Tap", enter = tap)
condition("Ready", lambda me: True)
measure("taps", lambda me: me.taps, weight = 10, goal = True)
`)
	u.start("tap.star").do(func() {
		s := u.app.s
		s.EditMachine(session.Machine("", &fsm.Machine{States: []fsm.State{{Actions: []int{1}, Transitions: []fsm.Transition{{}}}}}))
		s.Pace.On = false
		must.Do(s.EvolveFromEdited())
	})
	u.awaitChampion()
	u.expect("a warning", func() bool { return u.told("min_ticks") })
}

func TestAJudgeGetsThePlotAndTheDiagram(t *testing.T) {
	lander := filepath.Join(testenv.Root(), "examples", "evaluator", "lander.py")
	pool := &evaluator.Pool{Command: testenv.Program(t, "python3") + " '" + lander + "'", Timeout: time.Minute, Log: os.Stderr}
	defer pool.Close(time.Second)
	u, judged := newUser(t), worlds.All()
	judged.Judge = pool
	u.startIn(setup.NewWorlds(judged.Public()...), "").do(func() {
		s := u.app.s
		s.Pace.On = false
		must.Do(errors.Join(s.Set("population", "2"), s.Set("generations", "1"), s.Set("states", "2")))
	})
	u.click("Evolve")
	u.awaitChampion()
	u.await("the champion's diagram", func() bool { return u.app.watch.diagram.diagram.key.machine == u.app.s.Run.Champion().Machine })
	for _, tab := range []string{"1", "4"} {
		u.press(tab)
		u.click("Back to Watch")
	}
	u.press("3", "5", "x")
	u.await("the judge's explanation", func() bool { return u.app.machine.explained != nil && u.app.s.Workshop.Report != nil })
	u.do(func() {
		s := u.app.s
		must.Do(errors.Join(s.SaveRun("run.json", s.Run), s.OpenScenario(s.Scenarios[0])))
		u.app.openPath("run.json")
	})
	u.expect("a saved run to get its judge back", func() bool { return strings.Contains(u.app.s.EditedPlan().Command(), "--evaluator") })
}
