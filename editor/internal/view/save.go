package view

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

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
