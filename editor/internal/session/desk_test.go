package session_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim/ant"
	"github.com/mooreland/mooreland/sim/firefighter"
	"github.com/mooreland/mooreland/sim/pong"
	"github.com/mooreland/mooreland/sim/script"
	"github.com/mooreland/mooreland/sim/wumpus"
)

// A desk is a session with a folder of its own, worked as the window would.
type desk struct {
	*session.Session
	t      *testing.T
	folder string
}

func newDesk(t *testing.T) *desk {
	t.Parallel()
	return deskIn(t, t.TempDir())
}

// fewWorlds leaves out those that take long to read.
func fewWorlds() setup.Worlds {
	return setup.NewWorlds(firefighter.World{}, pong.Duel{}, ant.World{}, wumpus.World{}, script.Language())
}

func deskIn(t *testing.T, folder string) *desk {
	ctx, stop := context.WithCancel(t.Context())
	d := &desk{must.Get(session.New(ctx, fewWorlds(), home.Folder(filepath.Join(folder, "home")))), t, folder}
	d.Pace.On = false
	t.Cleanup(func() {
		stop()
		_ = d.Close(true) // one test has broken the folder
	})
	return d
}

func (d *desk) path(name string) string { return filepath.Join(d.folder, name) }

func (d *desk) await(what string, condition func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(2 * time.Millisecond) {
		if d.Update(); condition() {
			return
		} else if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting for %s; notices: %v", what, d.Notices)
		}
	}
}

func (d *desk) told(text string) bool { return strings.Contains(fmt.Sprint(d.Notices), text) }

func (d *desk) set(settings ...string) {
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		must.Do(d.Set(key, value))
	}
}

// turnTo opens a built-in scenario, with a tiny budget.
func (d *desk) turnTo(name string, settings ...string) {
	must.Do(d.OpenScenario(d.Scenarios[slices.IndexFunc(d.Scenarios, func(s setup.Scenario) bool { return s.Name == name })]))
	d.set(append([]string{"population=6", "generations=2"}, settings...)...)
}

func (d *desk) examine(name string) *session.Opening {
	return must.Get(d.Examine(d.path(name), must.Get(os.ReadFile(d.path(name)))))
}

func (d *desk) write(name, text string) { must.Do(os.WriteFile(d.path(name), []byte(text), 0o644)) }

func starter() string {
	language, _ := fewWorlds().Language(".star")
	return language.Starter("NPC")
}

func (d *desk) openScript() {
	d.write("npc.star", starter())
	must.Do(d.Open(d.examine("npc.star")))
	d.set("population=4", "generations=1", "ticks=30")
}

func (d *desk) evolve() *session.Run {
	d.t.Helper()
	d.Evolve(false)
	d.await("the search", func() bool { return !d.Run.Active() })
	if d.Run == nil {
		d.t.Fatal(d.Notices)
	}
	return d.Run
}

func (d *desk) study(seeds int) *session.Study {
	d.t.Helper()
	d.Comparison.Seeds = seeds
	d.StartStudy()
	d.await("the study", func() bool { return !d.Comparison.Running() })
	return d.Comparison.Study
}

// draw gives the workshop's machine a state more, in a superstate.
func (d *desk) draw() {
	d.EditMachine(d.Stage.Driver)
	must.Do(d.Workshop.AddState(geom.Pt(123, 45)))
	must.Do(d.Workshop.Gather())
	must.Do(d.Workshop.Rename("Outer"))
}

func (d *desk) editMap() {
	d.Editor.Select(0)
	must.Do(d.Editor.Describe(func(p *mapfmt.Polygon) { p.Name = "not saved" }))
}

// score is what the Machine tab shows.
func (d *desk) score() float64 {
	d.t.Helper()
	d.TryEdits()
	d.await("the score", func() bool { return !d.Workshop.Scoring })
	if d.Workshop.Problem != nil {
		d.t.Fatal(d.Workshop.Problem)
	}
	return d.Workshop.Report.Fitness
}

// text is a design as its file has it.
func (d *desk) text(design *fsm.Design) string {
	return string(must.Get(fsm.File{Vocabulary: d.Spec.Vocabulary(), Design: design}.MarshalJSON()))
}
