package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/editor/internal/mapdoc"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

func (v *editView) panelTop(a *App) {
	u, an := a.u, &v.analysis
	a.dock.Cell(32, func(box geom.Rect) {
		if u.Button(box, ui.Button{Name: "Evolve on this map", Tip: "Search for a machine on the map as it is now, saved or not", On: true}) {
			a.goTo(watchScreen)
			a.s.Evolve(false)
		}
	})
	a.dock.Cell(68, func(box geom.Rect) {
		m := a.s.Editor.Map()
		width, height := m.Cells()
		held := contents(m)
		if shapes := len(a.s.Editor.Shapes()); shapes < len(m.Polygons) {
			held = textfile.Count(shapes, "shape") + " in " + textfile.Count(len(m.Polygons), "piece")
		}
		u.Label(ui.CutTop(&box, 18), fmt.Sprintf("%d × %d cells, %s", width, height, held), ui.Muted())
		summary, tip, color := an.summary(a)
		u.Tip(box, tip)
		u.Within(box, func() { u.Paragraph(box, summary, ui.Style{Size: 12, Color: color}) })
	})
}

// contents counts a map's polygons, or its objects if it has only those.
func contents(m *mapfmt.Map) string {
	if len(m.Polygons) == 0 && len(m.Objects) > 0 {
		return textfile.Count(len(m.Objects), "object")
	}
	return textfile.Count(len(m.Polygons), "polygon")
}

func (v *editView) panelBody(a *App) {
	if a.s.Editor.Tool() == mapdoc.Object {
		a.dock.Section("Objects", true, func() { objectRows(a) })
	}
	if a.s.Spec.Board {
		a.dock.Section("Board size", true, func() { boardRows(a) })
		return
	}
	if a.s.Spec.OnlyObjects {
		a.dock.Section("Map size", true, func() { mapRows(a) })
		return
	}
	a.dock.Section("New shapes and paint", true, func() { toolRows(a) })
	a.dock.Section("Selection", true, func() { selectionRows(a) })
	a.dock.Section("Map", false, func() { mapRows(a) })
	a.dock.Section("Shapes by place", true, func() { v.polygonList(a) })
}

// A number is a field for one.
type number struct {
	name, tip string
	value     float64
	set       func(float64) error
}

func (a *App) labelledRow(label string, layOut func(geom.Rect)) {
	a.dock.Cell(22, func(row geom.Rect) {
		a.u.Label(ui.Pad(ui.CutLeft(&row, 96), 4, 0), label, ui.Style{Size: 12})
		layOut(row)
	})
}

func (a *App) numberRow(label string, numbers ...number) {
	a.labelledRow(label, func(row geom.Rect) {
		for i, box := range ui.Columns(row, len(numbers), 4) {
			a.numberField(numbers[i].name, box, numbers[i].value, numbers[i].tip, numbers[i].set)
		}
	})
}

// pointRow has the fields "name x" and "name y".
func (a *App) pointRow(label, name string, p geom.Point, set func(geom.Point) error) {
	a.numberRow(label,
		number{name + " x", "x", p.X, func(x float64) error { return set(geom.Pt(x, p.Y)) }},
		number{name + " y", "y, which points up", p.Y, func(y float64) error { return set(geom.Pt(p.X, y)) }})
}

// ranged returns a field that takes what a parameter of that range would.
func ranged[N int | float64](a *App, label, tip string, p sim.Param, value *N) {
	a.labelledRow(label, func(row geom.Rect) {
		a.u.Field(p.Name, row, textfile.Format(float64(*value)), tip, func(text string) error {
			parsed, err := p.Parse(text)
			if err == nil {
				*value = N(parsed)
			}
			return err
		})
	})
}

const penaltyTip = "0 is free ground and 100 a wall; at 50 agents walk at half speed"

func penaltyParam(name string) sim.Param { return sim.Param{Name: name, Max: mapfmt.Wall, Whole: true} }

func toolRows(a *App) {
	u, e := a.u, a.s.Editor
	ranged(a, "Penalty", penaltyTip, penaltyParam("new penalty"), &e.Penalty)
	a.labelledRow("", func(row geom.Rect) {
		for i, box := range ui.Columns(row, 3, 4) {
			penalty := []int{100, 50, 0}[i]
			if u.Button(box, ui.Button{Name: "preset " + strconv.Itoa(penalty), Text: []string{"Wall", "Slow", "Free"}[i], Tip: penaltyTip, On: e.Penalty == penalty, Color: palette.Muted}) {
				e.Penalty = penalty
			}
		}
	})
	switch e.Tool() {
	case mapdoc.Wall:
		ranged(a, "Thickness", "In world units", sim.Param{Name: "thickness", Min: 0.001, Max: 1e6}, &e.Thickness)
	case mapdoc.Brush, mapdoc.Eraser:
		ranged(a, "Brush size", "In cells", sim.Param{Name: "brush size", Min: 1, Max: 256, Whole: true}, &e.BrushSize)
	default:
		a.labelledRow("Place", func(row geom.Rect) {
			u.Field("new place", row, e.Place, "The group that new shapes join", func(text string) error { e.Place = text; return nil })
		})
	}
	ranged(a, "Grid step", "What points snap to and arrows nudge by", sim.Param{Name: "grid step", Min: 1e-6, Max: 1e6}, &e.Step)
}

// sharedRow edits one property of all the selected polygons. It is blank where they differ.
func sharedRow(a *App, label, tip string, get func(mapfmt.Polygon) string, set func(string) error) {
	e := a.s.Editor
	value := get(e.Shapes()[e.Selected()[0]].Polygon)
	if slices.ContainsFunc(e.Selected(), func(i int) bool { return get(e.Shapes()[i].Polygon) != value }) {
		value, tip = "", "They differ; what you type goes to all of them"
	}
	a.labelledRow(label, func(row geom.Rect) { a.u.Field(label, row, value, tip, set) })
}

func selectionRows(a *App) {
	e, d := a.s.Editor, &a.dock
	if len(e.Selected()) == 0 {
		a.noteRow("Select a shape to name it, set its penalty or type its coordinates.", ui.Muted())
		return
	}
	if len(e.Selected()) > 1 {
		a.noteRow(textfile.Count(len(e.Selected()), "shape"), ui.Muted())
	}
	sharedRow(a, "Name", "", func(p mapfmt.Polygon) string { return p.Name },
		func(text string) error { return e.Describe(func(p *mapfmt.Polygon) { p.Name = text }) })
	sharedRow(a, "Place", "The group that it belongs to", func(p mapfmt.Polygon) string { return p.Place },
		func(text string) error { return e.Describe(func(p *mapfmt.Polygon) { p.Place = text }) })
	sharedRow(a, "Penalty", penaltyTip, func(p mapfmt.Polygon) string { return strconv.Itoa(p.Penalty) }, func(text string) error {
		penalty, err := penaltyParam("penalty").Parse(strings.TrimSuffix(text, "%"))
		if err != nil {
			return err
		}
		return e.Describe(func(p *mapfmt.Polygon) { p.Penalty = int(penalty) })
	})
	corner := e.SelectionBounds().Min
	a.pointRow("Bottom left", "position", corner, func(to geom.Point) error { return e.Move(to.Sub(corner)) })
	a.numberRow("Turn °, scale ×", number{"turn", "Turn anticlockwise by so many degrees", 0, e.Rotate}, number{"scale", "Resize by this factor", 1, e.Scale})
	d.Row(20, -3, -2, -2, -2)
	d.Button("Duplicate", "Ctrl+D", func() { a.s.Report(e.Duplicate()) })
	d.Button("Raise", "Cover one more shape (PgUp)", func() { a.s.Report(e.Raise(true, false)) })
	d.Button("Lower", "Cover one less (PgDn)", func() { a.s.Report(e.Raise(false, false)) })
	d.Button("Delete", "Delete the picked vertex, or else the selection", func() { a.s.Report(e.Delete()) })
	d.Row(20, -1, -1)
	d.Button("Flip left to right", "M", func() { a.s.Report(e.Flip(true)) })
	d.Button("Flip top to bottom", "Shift+M", func() { a.s.Report(e.Flip(false)) })
	if len(e.Selected()) == 1 {
		vertexRows(a)
	}
}

func vertexRows(a *App) {
	u, e := a.u, a.s.Editor
	index := e.Selected()[0]
	points := e.ShownShapes()[index].Points
	a.dock.Cell(float64(24*len(points)), func(box geom.Rect) {
		u.Rows(box, len(points), 24, func(i int, row geom.Rect) {
			name := fmt.Sprint("vertex ", i+1)
			label := ui.Pad(ui.CutLeft(&row, 96), 0, 1)
			if u.Row(name, label, i == e.Vertex, "Pick this vertex") {
				e.Vertex = i
			}
			u.Label(ui.Pad(label, 4, 0), textfile.Numbered("Vertex", i+1), ui.Style{Size: 12})
			set := func(to geom.Point) error {
				if !slices.Equal(e.Selected(), []int{index}) || i >= len(e.Shapes()[index].Points) {
					return errors.New("that vertex is no longer selected")
				}
				return e.SetVertex(i, to)
			}
			fields := ui.Columns(ui.Pad(row, 0, 1), 2, 4)
			a.numberField(name+" x", fields[0], points[i].X, "x", func(x float64) error { return set(geom.Pt(x, points[i].Y)) })
			a.numberField(name+" y", fields[1], points[i].Y, "y, which points up", func(y float64) error { return set(geom.Pt(points[i].X, y)) })
		})
	})
}

func mapRows(a *App) {
	e := a.s.Editor
	m := e.Map()
	a.pointRow("From x, y", "min", m.Bounds.Min, func(p geom.Point) error { return e.Resize(geom.Rect{Min: p, Max: m.Bounds.Max}, m.CellSize) })
	a.pointRow("To x, y", "max", m.Bounds.Max, func(p geom.Point) error { return e.Resize(geom.Rect{Min: m.Bounds.Min, Max: p}, m.CellSize) })
	a.numberRow("Cell size", number{"cell size", "Smaller cells follow shapes more closely, and take longer to search", m.CellSize, func(size float64) error {
		return e.Resize(m.Bounds, size)
	}})
	if a.s.Spec.OnlyObjects {
		return
	}
	a.dock.Row(20, -3, -2)
	a.dock.Button("Grid to polygons", "Turn the painted base grid into rectangles", func() { a.s.Report(e.BaseToPolygons()) })
	a.dock.Button("Invert grid", "Swap free ground and walls in the base grid", func() { a.s.Report(e.InvertBase()) })
}

func boardRows(a *App) {
	e := a.s.Editor
	for axis, label := range []string{"Width", "Height"} {
		var cells [2]int
		m, p := e.Map(), sim.Param{Name: "board " + strings.ToLower(label), Min: 1, Max: mapfmt.MaxCells, Whole: true}
		cells[0], cells[1] = m.Cells()
		a.labelledRow(label, func(row geom.Rect) {
			a.u.Field(p.Name, row, strconv.Itoa(cells[axis]), "In cells; objects stay where they are", func(text string) error {
				count, err := p.Parse(text)
				cells[axis] = int(count)
				if err != nil {
					return err
				}
				return e.Resize(geom.XYWH(m.Bounds.Min.X, m.Bounds.Min.Y, float64(cells[0])*m.CellSize, float64(cells[1])*m.CellSize), m.CellSize)
			})
		})
	}
}

// listed is a row of the polygon list: a polygon, or the heading of its place.
type listed struct {
	polygon int
	heading bool
}

func listByPlace(shapes []mapfmt.Shape) (rows []listed) {
	order := make([]int, len(shapes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(shapes[a].Place, shapes[b].Place) })
	for i, index := range order {
		if i == 0 || shapes[index].Place != shapes[order[i-1]].Place {
			rows = append(rows, listed{index, true})
		}
		rows = append(rows, listed{index, false})
	}
	return rows
}

func (v *editView) polygonList(a *App) {
	u, e := a.u, a.s.Editor
	m, shapes := e.Map(), e.Shapes()
	if v.listed != m {
		v.listed, v.listing = m, listByPlace(shapes)
	}
	rows := v.listing
	if len(rows) == 0 {
		a.noteRow("None yet. Take a tool from the left, and draw.", ui.Muted())
		return
	}
	a.list(len(rows), func(i int, row geom.Rect) {
		index, heading := rows[i].polygon, rows[i].heading
		polygon := shapes[index]
		if u.Row(fmt.Sprint("listed ", i+1), row, !heading && e.IsSelected(index), "") && e.Map() == m {
			e.SetTool(mapdoc.Select)
			switch {
			case heading:
				e.SelectAll(func(p mapfmt.Polygon) bool { return p.Place == polygon.Place })
			case u.Shift:
				e.Toggle(index)
			default:
				e.Select(index)
			}
		}
		row = ui.Pad(row, 4, 0)
		if heading {
			u.Label(row, cmp.Or(polygon.Place, "(no place)"), ui.Style{Size: 12, Bold: true})
			return
		}
		u.Fill(geom.Around(ui.CutLeft(&row, 26).Center(), geom.Pt(11, 11)), palette.Ground(polygon.Penalty))
		u.Label(ui.CutRight(&row, 30), strconv.Itoa(polygon.Penalty), ui.Muted().Aligned(1))
		u.Label(row, cmp.Or(polygon.Name, textfile.Numbered("shape", index+1)), ui.Style{Size: 12})
	})
}
