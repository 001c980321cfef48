package view

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/geom"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/safefile"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/suggest"
	"github.com/mooreland/mooreland/internal/textfile"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A fileRequest is for a file to open or to save.
type fileRequest struct {
	*App
	title  string
	saving bool
	name   string // to start with
	suffix string // added to a name that has none
	use    func(path string) error
}

func (a *App) askOpen() {
	a.askFile("Open a map, scenario, script, run or machine", func(path string) error {
		o, err := a.examine(path)
		if err == nil {
			a.openIfRead(o, nil)
		}
		return err
	})
}

func (a *App) askFile(title string, use func(path string) error) {
	fileRequest{App: a, title: title, use: use}.show()
}

func (a *App) askSave(title, name string, save func(path string) error) {
	fileRequest{App: a, title: title, saving: true, name: name, suffix: filepath.Ext(name), use: save}.show()
}

// openNamed opens what the command line names: a file, or else something built in.
func (a *App) openNamed(name string) (err error) {
	var o *session.Opening
	var known []string
	_, missing := os.Stat(name)
	for _, scenario := range a.s.Scenarios {
		if known = append(known, scenario.Name); scenario.Name == name && missing != nil {
			a.openScenario(scenario)
			return nil
		}
	}
	switch {
	case missing != nil && slices.Contains(library.MapNames(), name):
		o, err = a.s.ExamineBuiltin(name)
	case missing != nil && !strings.ContainsAny(name, `./\`):
		err = fmt.Errorf("%s: no such file, and %w", name, suggest.Unknown("scenario or map", name, append(known, library.MapNames()...)))
	default:
		o, err = a.examine(name)
	}
	if err == nil {
		a.openIfRead(o, nil)
	}
	return err
}

func (a *App) examine(path string) (*session.Opening, error) {
	data, err := safefile.Read(path)
	if err != nil {
		return nil, err
	}
	return a.s.Examine(path, data)
}

func (a *App) openPath(path string) { a.openIfRead(a.examine(path)) }

func (a *App) openDropped(dropped fs.FS) {
	entries, err := fs.ReadDir(dropped, ".")
	if !a.s.Report(err) || len(entries) == 0 {
		return
	}
	path := entries[0].Name()
	if real, ok := entries[0].(ebiten.AbsPather); ok {
		path = real.AbsPath()
	}
	if len(entries) > 1 {
		a.s.Tell(session.Warning, "Several files were dropped; only "+filepath.Base(path)+" is opened.")
	}
	file, err := dropped.Open(entries[0].Name())
	if !a.s.Report(err) {
		return
	}
	defer file.Close()
	if data, err := safefile.ReadFile(path, file); a.s.Report(err) {
		held(path, data)
		a.openIfRead(a.s.Examine(path, data))
	}
}

// openIfRead asks what the file leaves open, and about unsaved work, then opens it.
func (a *App) openIfRead(o *session.Opening, err error) {
	if !a.s.Report(err) {
		return
	}
	finish := func() {
		if a.s.Report(a.s.Open(o)) {
			a.opened(o.Decoded != nil)
		}
	}
	if a.s.ReplacesMap(o) {
		open := finish
		finish = func() { a.afterSaving(open) }
	}
	if o.Decoded == nil {
		finish()
		return
	}
	a.askWorld(o, func() { a.askOnes(o, func() { a.askLayers(o, finish) }) })
}

// opened shows what has just been opened. A map stays in the editor if that is in use.
func (a *App) opened(isMap bool) {
	if a.screen == startScreen || a.screen == editScreen && !isMap {
		a.screen = watchScreen
	}
	a.goTo(a.screen)
}

func (a *App) askWorld(o *session.Opening, then func()) {
	if o.World != nil {
		then()
		return
	}
	use := func(world sim.World) choice {
		return act(world.Spec().Title, func() {
			o.World = world
			then()
		})
	}
	a.ask("Which world is this map for?", filepath.Base(o.Path)+" does not say.", use(a.s.Worlds[0]), use(a.s.Plan.Scenario.World), cancel())
}

func (a *App) askOnes(o *session.Opening, then func()) {
	if !o.Decoded.Binary {
		then()
		return
	}
	a.ask("Does 1 mean a wall?", filepath.Base(o.Path)+" holds only 0 and 1. As a penalty, 1 is ground that is barely slow.",
		act("1 is a wall", func() {
			o.Options.OneWall = true
			then()
		}), act("1 is a penalty", then), cancel())
}

func (a *App) askLayers(o *session.Opening, then func()) {
	layers := slices.Clone(o.Decoded.Layers)
	if len(layers) == 0 || len(layers) == 1 && layers[0].Picked {
		then()
		return
	}
	var offset float64
	height := 24 * float64(len(layers))
	a.open(&dialog{
		title: "Which layers count?", text: "Shapes become polygons, and tiles become walls.", size: geom.Pt(420, min(height, 300)),
		body: func(box geom.Rect) {
			a.u.Scroll("layers", box, height, &offset, func(content geom.Rect) {
				a.u.Rows(content, len(layers), 24, func(i int, row geom.Rect) {
					kind := map[bool]string{true: " (tiles)", false: " (shapes)"}[layers[i].Tiles]
					a.u.Checkbox(fmt.Sprint("layer ", i), row, layers[i].Name+kind, &layers[i].Picked, "")
				})
			})
		},
		choices: []choice{act("Import", func() {
			o.Options.Layers = []string{}
			for _, layer := range layers {
				if layer.Picked {
					o.Options.Layers = append(o.Options.Layers, layer.Name)
				}
			}
			then()
		}), cancel()},
	})
}

func (a *App) openScenario(scenario setup.Scenario) {
	open := func() {
		if a.s.Report(a.s.OpenScenario(scenario)) {
			a.opened(false)
		}
	}
	if a.s.KeepsMap(scenario) {
		open()
	} else {
		a.afterSaving(open)
	}
}

// afterSaving goes on at once if no work would be lost, and otherwise asks.
func (a *App) afterSaving(then func()) {
	const title = "Save your changes?"
	if !a.s.Editor.Dirty() {
		then()
	} else if !slices.ContainsFunc(a.dialogs, func(d *dialog) bool { return d.title == title }) {
		a.ask(title, "The map "+a.s.File.Name+" has unsaved edits.", act("Save", func() { a.saveMap(then) }), act("Discard", then), cancel())
	}
}

func (a *App) askToQuit() {
	const title = "Quit without saving?"
	if slices.ContainsFunc(a.dialogs, func(d *dialog) bool { return d.title == title }) {
		return
	}
	a.afterSaving(func() {
		quit := func() { a.quit, a.discard = true, true }
		runs, machines := a.s.Unsaved()
		var unsaved []string
		if runs > 0 {
			unsaved = append(unsaved, textfile.Count(runs, "run")+" (each has a Save button in the side panel, under Runs)")
		}
		if machines > 0 {
			unsaved = append(unsaved, textfile.Count(machines, "edited machine")+" (on the Machine tab)")
		}
		if unsaved != nil {
			a.ask(title, "Not saved: "+strings.Join(unsaved, " and ")+".", act("Quit", quit), cancel())
		} else {
			quit()
		}
	})
}

// writeMap saves, and calls then, if there is one, once nothing is unsaved.
func (a *App) writeMap(path string, then func()) error {
	err := a.s.SaveMap(path)
	if err == nil && then != nil && !a.s.Editor.Dirty() {
		then()
	}
	return err
}

func (a *App) saveMap(then func()) {
	path := a.s.File.Path
	write := func() { a.s.Report(a.writeMap(path, then)) }
	switch {
	case path == "":
		a.saveMapAs(then)
	case a.s.ChangedOnDisk():
		a.ask("The file has changed on disk", "Something else has written "+path+" since it was opened here.",
			act("Save as…", func() { a.saveMapAs(then) }), act("Overwrite", write), cancel())
	default:
		write()
	}
}

func (a *App) saveMapAs(then func()) {
	name := strings.TrimSuffix(a.s.File.Name, filepath.Ext(a.s.File.Name)) + ".mp"
	a.askSave("Save the map (.mp, .tmx, .tmj, .tga, .png, .txt or .csv)", name, func(path string) error { return a.writeMap(path, then) })
}

func (a *App) saveRun(run *session.Run) {
	a.askSave("Save the run", fmt.Sprintf("%s-%d.json", run.Plan.Scenario.Name, run.Plan.Seed), func(path string) error { return a.s.SaveRun(path, run) })
}

func (a *App) askNewMap() {
	a.afterSaving(func() {
		values, names := []float64{50, 40, 1}, []string{"Width", "Height", "Cell size"}
		if m := a.s.Editor.Map(); a.s.Spec.OnlyObjects {
			values = []float64{m.Bounds.Dx(), m.Bounds.Dy(), m.CellSize}
		}
		a.u.Focus("new Width", textfile.Format(values[0]))
		a.open(&dialog{title: "New map", size: geom.Pt(420, 48), body: func(box geom.Rect) {
			for i, column := range ui.Columns(box, len(names), 12) {
				a.u.Label(ui.CutTop(&column, 22), names[i], ui.Muted())
				a.numberField("new "+names[i], column, values[i], "In world units", func(value float64) error {
					if value <= 0 {
						return errors.New(names[i] + " must be above 0")
					}
					values[i] = value
					return nil
				})
			}
		}, choices: []choice{{name: "Create", do: func() error {
			m := mapfmt.New(values[0], values[1])
			m.CellSize = values[2]
			err := a.s.NewMap(m)
			if err == nil {
				a.goTo(editScreen)
			}
			return err
		}}, cancel()}})
	})
}

func (a *App) numberField(name string, box geom.Rect, value float64, tip string, set func(float64) error) {
	a.u.Field(name, box, textfile.Format(value), tip, func(text string) error {
		number, err := textfile.Number(text)
		if err != nil {
			return err
		}
		return set(number)
	})
}

// offerRecovery asks about each copy of unsaved work that a crash left behind.
func (a *App) offerRecovery() {
	for _, recovery := range slices.Backward(a.s.Abandoned()) {
		work, err := recovery.Read()
		if !a.s.Report(err) {
			recovery.Release()
			continue
		}
		text := fmt.Sprintf("Mooreland ended on %s with unsaved edits to %s (%s).", work.Time.Local().Format("2 January at 15:04"), work.Name, contents(work.Map))
		a.ask("Recover unsaved work?", text, act("Recover", func() {
			a.afterSaving(func() {
				a.s.Report(a.s.Recover(recovery, work))
				a.goTo(editScreen)
			})
		}), choice{name: "Discard", do: recovery.Discard}, act("Later", recovery.Release))
	}
}
