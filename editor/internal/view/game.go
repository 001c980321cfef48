package view

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/explain"
	"github.com/mooreland/mooreland/internal/palette"
)

// gameRows are the ways between the workshop's machine and the user's game.
func (a *App) gameRows() {
	d, m := &a.dock, a.s.Workshop.Flat
	d.Row(22)
	d.Button("Export Godot kit…", "A node for Godot 4, and a script of hooks to fill in", func() { a.exportGodot(session.Machine("", m)) })
	d.Button("Save a trace of play…", "What the machine senses and does in each tick, as CSV", func() { a.saveTrace(m) })
	d.Button("Check a game's trace…", "Find where your game's machine or senses differ from these", func() { a.checkTrace(m) })
}

func (a *App) exportGodot(m session.Driver) {
	file := a.s.FileOf(m)
	if runtime.GOOS == "js" {
		a.askSave("Download the Godot kit", "godot-kit.zip", func(path string) error { return a.s.ArchiveGodot(path, file) })
		return
	}
	a.askFolder("Choose a folder of your Godot project for the kit", func(folder string) error { return a.s.ExportGodot(folder, file) })
}

func (a *App) saveTrace(m *fsm.Machine) {
	a.askSave("Save a trace of play", "trace.csv", func(path string) error {
		a.wait("Tracing", func(done func()) func() {
			return a.s.SaveTrace(path, m, func(err error) {
				done()
				a.s.Report(err)
			})
		})
		return nil
	})
}

func (a *App) checkTrace(m *fsm.Machine) {
	a.askFile("Open the trace that your game wrote", session.TraceFile, func(path string) error {
		a.wait("Checking "+filepath.Base(path), func(done func()) func() {
			return a.s.CheckTrace(path, m, func(c *explain.Comparison, err error) {
				done()
				if a.s.Report(err) {
					a.showCheck(filepath.Base(path), c)
				}
			})
		})
		return nil
	})
}

// showCheck gives the first difference, and the senses side by side.
func (a *App) showCheck(name string, c *explain.Comparison) {
	const width, rowHeight = 760, 20
	title := "The game's machine agrees"
	lines := []string{fmt.Sprintf("In %s, it does as this one would in all %s of %s.", name, textfile.Count(c.Rows, "row"), textfile.Count(c.Episodes, "episode"))}
	if d := c.FirstDifference; d != nil {
		title, lines = "The game's machine differs", []string{fmt.Sprintf("%s, line %d: %s", name, d.Row, d.Sentence)}
	}
	if slices.ContainsFunc(c.Senses, func(sense explain.Sense) bool { return sense.Doubt != "" }) {
		lines = append(lines, "Look at the hooks of the senses in yellow. If they are right, the game's world differs from the sandbox.")
	}
	for _, warning := range c.Warnings {
		lines = append(lines, sentence(warning))
	}
	u, offset := a.u, 0.0
	cells := func(row geom.Rect, style ui.Style, name, game, sandbox, doubt string) {
		u.Label(ui.CutLeft(&row, 150), name, style)
		u.Label(ui.CutLeft(&row, 120), game, style)
		u.Label(ui.CutLeft(&row, 120), sandbox, style)
		u.Label(row, doubt, style)
	}
	size := geom.Pt(width, rowHeight*float64(1+min(len(c.Senses), 14)))
	a.open(&dialog{title: title, text: strings.Join(lines, "\n"), size: size, choices: []choice{{name: "Close"}}, body: func(box geom.Rect) {
		cells(ui.CutTop(&box, rowHeight), ui.Style{Size: 12, Bold: true}, "Sense", "Game", "Sandbox", "")
		u.Scroll("senses", box, rowHeight*float64(len(c.Senses)), &offset, func(content geom.Rect) {
			u.Rows(content, len(c.Senses), rowHeight, func(i int, row geom.Rect) {
				sense, style := c.Senses[i], ui.Style{Size: 12}
				if sense.Doubt != "" {
					style.Color = palette.Warning
				}
				u.Fill(geom.XYWH(row.Min.X, row.Min.Y, row.Dx(), 1), palette.Control)
				cells(row, style, sense.Name, sense.Game.String(), sense.Sandbox.String(), sense.Doubt)
			})
		})
	}})
}
