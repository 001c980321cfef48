package view

import (
	"math"
	"slices"

	"github.com/mooreland/mooreland/editor/internal/mapdoc"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// paintObjects leaves to the world those that it draws itself.
func (v *editView) paintObjects(a *App) {
	p, e, camera := a.u.Painter, a.s.Editor, v.port.Camera
	artist, draws := a.s.Plan.Scenario.World.(sim.MapArtist)
	if draws {
		artist.DrawMap(camera.Canvas(p), e.Shown(), sim.View{Blend: 1, Seconds: a.seconds(), Pixel: 1 / camera.Scale})
	}
	for _, object := range e.Shown().Objects {
		if at := camera.ToScreen(object.At); !draws || e.KindOf(object.Kind).Name == "" {
			p.Circle(at, 7, palette.Ink.Solid())
			kind := slices.IndexFunc(a.s.Spec.Objects, func(kind sim.ObjectKind) bool { return kind.Name == object.Kind })
			p.Circle(at, 5, palette.Numbered(kind+2).Solid()) // grey if the world does not know it
			tag(p, at.Add(geom.Pt(0, -18)), object.Kind)
		}
	}
	for _, misplaced := range v.analysis.misplaced {
		p.Ring(camera.ToScreen(v.analysis.of.Objects[misplaced.Object].At), 10, 2.5, palette.Danger.Solid())
	}
	if object, picked := e.PickedObject(); picked {
		p.Ring(camera.ToScreen(object.At), 12, 4, palette.White.Alpha(0.8))
		p.Ring(camera.ToScreen(object.At), 12, 2, selectionColor.Solid())
		if radius, knob, ok := e.RadiusHandle(); ok {
			p.Ring(camera.ToScreen(object.At), radius*camera.Scale, 1.5, palette.Moore.Solid())
			p.Line([]geom.Point{camera.ToScreen(object.At.Add(knob.Sub(object.At).Unit().Mul(radius))), camera.ToScreen(knob)}, 1.5, palette.Moore.Solid())
			handle(p, camera.ToScreen(knob), false)
		}
	}
}

// objectHint says what the object tool does with a chain, or returns "".
func objectHint(e *mapdoc.Editor) string {
	switch kind := e.KindOf(e.Kind); {
	case e.Tool() != mapdoc.Object || !kind.Chain:
		return ""
	case e.Extending():
		return "Click to add the next " + words(kind.Name) + "; the last joins the first. Esc when done."
	default:
		return "Click to put a " + words(kind.Name) + " in the nearest link. Drag one to move it, or its square to resize it."
	}
}

func objectRows(a *App) {
	u, e := a.u, a.s.Editor
	for kinds := range slices.Chunk(e.Kinds, 3) {
		a.dock.Cell(24, func(row geom.Rect) {
			for i, box := range ui.Columns(row, 3, 4)[:len(kinds)] {
				if u.Button(box, ui.Button{Name: "place " + kinds[i].Name, Text: words(kinds[i].Name), Tip: kinds[i].Help, On: e.Kind == kinds[i].Name, Color: palette.Muted}) {
					e.Kind = kinds[i].Name
				}
			}
		})
	}
	for _, tool := range a.s.Spec.MapTools {
		a.dock.Row(20)
		a.dock.Button(tool.Name, tool.Help, func() { a.s.Report(e.Apply(tool)) })
	}
	object, picked := e.PickedObject()
	if !picked {
		a.noteRow("Click the map to place one, or click one to change it.", ui.Muted())
		return
	}
	a.noteRow("The picked "+words(object.Kind), ui.Style{Bold: true})
	moveTo := func(to geom.Point) error {
		object.At = to
		return e.SetObject(object)
	}
	if m := e.Map(); a.s.Spec.Board {
		a.pointRow("Cell", "object", boardCell(m, object.At), func(cell geom.Point) error {
			return moveTo(geom.Pt(math.Round(cell.X)+0.5, math.Round(cell.Y)+0.5).Mul(m.CellSize).Add(m.Bounds.Min))
		})
	} else {
		a.pointRow("Position", "object", object.At, moveTo)
	}
	values, _ := e.KindOf(object.Kind).Values(object) // the world reports a bad one, and typing here mends it
	a.valueRows("object ", values, func(sim.Param) bool { return true }, func(key, text string) error {
		changed, err := values.With(key, text)
		if err != nil {
			return err
		}
		return e.SetObject(object.With(key, changed.Text(key)))
	})
	a.dock.Row(20)
	a.dock.Button("Remove object", "Delete", func() { a.s.Report(e.RemoveObject()) })
}

// boardCell returns the column and row of a point, counted from 0.
func boardCell(m *mapfmt.Map, at geom.Point) geom.Point {
	cells := at.Sub(m.Bounds.Min).Mul(1 / m.CellSize)
	return geom.Pt(math.Floor(cells.X), math.Floor(cells.Y))
}
