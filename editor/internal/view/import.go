package view

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/mapfmt"
)

const importRow = 26

// An importer asks how to read a level, and shows what comes of it.
type importer struct {
	*App
	o      *session.Opening
	offset float64

	shown   *mapfmt.Decoded // that the rest is of
	grid    *mapfmt.Grid
	summary string
	art     levelArt
	level   string // that the art is of
}

func (a *App) askImport(o *session.Opening, then func()) {
	if !o.HasChoices() {
		then()
		return
	}
	if len(o.Decoded.Levels) > 1 {
		o.Options.Level = o.Decoded.Level // it is chosen from here on, and no guess
	}
	v := &importer{App: a, o: o}
	settle := func() error {
		err := o.CheckChoices()
		if err == nil {
			then()
		}
		return err
	}
	a.open(&dialog{
		title: "Import " + filepath.Base(o.Path), size: geom.Pt(880, 440),
		body: v.body, previews: true, choices: []choice{{name: "Import", do: settle}, cancel()},
	})
}

// reread changes how a file is read, which may take as long as it did at first.
func (a *App) reread(o *session.Opening, change func(*session.Opening) error, then func()) error {
	changed := *o
	return a.slowly("Reading "+filepath.Base(o.Path), func() error { return change(&changed) }, func() {
		*o = changed
		then()
	})
}

func (v *importer) change(change func(*session.Opening) error) error {
	return v.reread(v.o, change, func() {})
}

func (v *importer) body(box geom.Rect) {
	choices := ui.CutLeft(&box, 340)
	ui.CutLeft(&box, 16)
	if len(v.o.Decoded.Levels) > 1 {
		v.showLevel(ui.CutTop(&choices, importRow))
		ui.CutTop(&choices, 8)
	}
	v.showChoices(choices)
	v.showPreview(box)
}

func (v *importer) showLevel(row geom.Rect) {
	v.u.Label(ui.CutLeft(&row, 50), "Level", ui.Muted())
	if !v.u.Button(row, ui.Button{Name: "Level", Text: v.o.Decoded.Level + " …", Tip: "The level of the project to read"}) {
		return
	}
	var items []ui.Item
	for _, name := range v.o.Decoded.Levels {
		items = append(items, ui.Item{Text: name, Do: func() {
			v.s.Report(v.change(func(o *session.Opening) error { return o.SetLevel(name) }))
		}})
	}
	v.u.OpenMenu(row, items)
}

// showChoices lists the kinds of ground, and the layers from the top down as their editors do.
func (v *importer) showChoices(box geom.Rect) {
	u, d := v.u, v.o.Decoded
	var rows []func(geom.Rect)
	heading := func(text string, count int) {
		if count > 0 {
			rows = append(rows, func(row geom.Rect) {
				u.Label(row, text, ui.Style{Bold: true})
				u.Label(row, "Penalty", ui.Muted().Aligned(1))
			})
		}
	}
	heading("Layers", len(d.Layers))
	for i := len(d.Layers) - 1; i >= 0; i-- {
		rows = append(rows, func(row geom.Rect) { v.showLayer(row, d.Layers[i]) })
	}
	heading("Kinds of ground", len(d.Kinds))
	for _, kind := range d.Kinds {
		rows = append(rows, func(row geom.Rect) {
			v.penaltyField(&row, kind.Name)
			u.Label(ui.CutRight(&row, 70), groundName(kind.Penalty), ui.Muted().Aligned(1))
			u.Label(ui.Pad(row, 3, 0), kind.Name, ui.Style{})
		})
	}
	u.Scroll("choices", box, importRow*float64(len(rows)), &v.offset, func(content geom.Rect) {
		u.Rows(content, len(rows), importRow, func(i int, row geom.Rect) { rows[i](row) })
	})
}

func groundName(penalty int) string {
	switch {
	case penalty < 0:
		return "no wall"
	case penalty == 0:
		return "free"
	case penalty == mapfmt.Wall:
		return "wall"
	}
	return "slow, " + strconv.Itoa(penalty)
}

func (v *importer) showLayer(row geom.Rect, layer mapfmt.Layer) {
	index, kind := layer.Number-1, map[bool]string{true: "tiles", false: "objects"}[layer.Tiles]
	if layer.Hidden {
		kind = "hidden " + kind
	}
	name, label := v.o.LayerName(index), layer.Name
	if name != label {
		label += " " + name
	}
	v.penaltyField(&row, name)
	v.u.Label(ui.CutRight(&row, v.u.Width(kind, ui.Muted())+6), kind, ui.Muted().Aligned(1))
	if v.u.Checkbox(fmt.Sprint("layer ", index), row, label, &layer.Picked, layer.Name) {
		v.s.Report(v.change(func(o *session.Opening) error { return o.Tick(index, layer.Picked) }))
	}
}

func (v *importer) penaltyField(row *geom.Rect, name string) {
	const tip = "From 0, free, to 100, a wall, for all of it. Leave it empty to go by the file."
	v.u.Field("penalty of "+name, ui.Pad(ui.CutRight(row, 48), 0, 2), v.o.Penalty(name), tip, func(text string) error {
		return v.change(func(o *session.Opening) error { return o.SetPenalty(name, text) })
	})
	ui.CutRight(row, 8)
}

func (v *importer) follow() {
	d := v.o.Decoded
	if v.shown == d {
		return
	}
	if v.shown == nil || v.level != d.Level {
		v.art.follow(v.App, d.Art)
	}
	v.shown, v.level, v.grid = d, d.Level, d.Map.Grid()
	blocked, slow := v.grid.Counts()
	v.summary = fmt.Sprintf("%d × %d cells: %d blocked, %d slow; %s", v.grid.Width, v.grid.Height, blocked, slow, textfile.Count(len(d.Map.Objects), "object"))
}

func (v *importer) showPreview(box geom.Rect) {
	v.follow()
	u, d, grid := v.u, v.shown, v.grid
	var notes []string
	for _, warning := range d.Warnings {
		// The dialog has its own ways to do what a warning's flags do.
		warning, _, _ = strings.Cut(strings.TrimLeft(strings.TrimPrefix(warning, v.o.Path), ": "), "; ")
		notes = append(notes, warning)
	}
	note := ui.CutBottom(&box, 20)
	if notes != nil {
		u.Tip(note, strings.Join(notes, "\n"))
		u.Label(note, textfile.Count(len(notes), "note")+": "+notes[0], ui.Style{Size: 12, Color: palette.Warning, Align: 1})
	}
	row := ui.Pad(ui.CutBottom(&box, 32), 0, 4)
	v.art.showSwitch(u, &row)
	u.Label(row, v.summary, ui.Style{}.Aligned(1))
	u.Round(box, palette.Backdrop)
	camera := paint.Fit(grid.Bounds(), box, 6)
	u.Within(box, func() {
		u.Paint(func() {
			u.WithArt(v.art.shown(), func() { u.Ground(grid, camera.Box(grid.Bounds())) })
			for _, object := range d.Map.Objects[:min(len(d.Map.Objects), 2000)] {
				u.Circle(camera.ToScreen(object.At), 4.5, palette.Ink.Solid())
				u.Circle(camera.ToScreen(object.At), 3, palette.Mealy.Solid())
			}
		})
	})
}
