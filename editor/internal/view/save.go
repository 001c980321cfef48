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
		if unsaved := a.s.Unsaved().Words(); unsaved != nil {
			text := "Not saved: " + textfile.List(unsaved) + ". Runs are saved in the side panel, machines on the Machine tab, and studies on the Compare tab."
			a.ask(title, text, act("Quit", quit), cancel())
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
