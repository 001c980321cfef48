package view

import (
	"errors"

	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A newMap asks for a map's world and size.
type newMap struct {
	*App
	dialog *dialog
	world  sim.World
	values [3]float64 // width, height and cell size
}

// askNewMap offers the world on show. The start screen shows none, so there it is the first.
func (a *App) askNewMap() {
	a.afterSaving(func() {
		v, world := &newMap{App: a}, a.s.Plan.Scenario.World
		if worlds := a.s.MapWorlds(); len(worlds) > 0 && (a.screen == startScreen || a.s.Judged()) {
			world = worlds[0]
		}
		v.dialog = &dialog{size: geom.Pt(420, 104), body: v.body, choices: []choice{{name: "Create", do: v.create}, cancel()}}
		v.choose(world)
		a.open(v.dialog)
	})
}

func (v *newMap) choose(world sim.World) {
	m := v.s.BlankMap(world)
	v.world, v.values, v.dialog.title = world, [3]float64{m.Bounds.Dx(), m.Bounds.Dy(), m.CellSize}, "New map for "+world.Spec().Title
	v.u.Focus("new Width", textfile.Format(v.values[0]))
}

func (v *newMap) body(box geom.Rect) {
	u := v.u
	u.Label(ui.CutTop(&box, 22), "World", ui.Muted())
	if row := ui.CutTop(&box, 26); u.Button(row, ui.Button{Name: "new World", Text: v.world.Spec().Title + "  ▼", Tip: "The world that the map is for"}) {
		var items []ui.Item
		for _, world := range v.s.MapWorlds() {
			items = append(items, ui.Item{Text: world.Spec().Title, Do: func() { v.choose(world) }})
		}
		u.OpenMenu(row, items)
	}
	ui.CutTop(&box, 8)
	for i, column := range ui.Columns(box, len(v.values), 12) {
		name := []string{"Width", "Height", "Cell size"}[i]
		u.Label(ui.CutTop(&column, 22), name, ui.Muted())
		v.numberField("new "+name, column, v.values[i], "In world units", func(value float64) error {
			if value <= 0 {
				return errors.New(name + " must be above 0")
			}
			v.values[i] = value
			return nil
		})
	}
}

func (v *newMap) create() error {
	m := mapfmt.New(v.values[0], v.values[1])
	m.CellSize = v.values[2]
	err := v.s.NewMapFor(v.world, m)
	if err == nil {
		v.goTo(editScreen)
	}
	return err
}
