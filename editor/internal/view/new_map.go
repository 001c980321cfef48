package view

import (
	"errors"

	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/mapfmt"
)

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
