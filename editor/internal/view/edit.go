package view

import (
	"cmp"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/mapdoc"
	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/mapfmt"
)

type editView struct {
	port           viewport
	cells, regions bool
	panning        bool
	analysis       analysis
	layer          ui.Layer[layerKey]
	base           baseTexture
	listed         *mapfmt.Map
	listing        []listed
}

type toolInfo struct {
	name, hint string
	key        ebiten.Key
	icon       ui.Icon
}

// tools describes each mapdoc.Tool, in order.
func tools() []toolInfo {
	return []toolInfo{
		{"Select", "Click or drag a box; Shift adds. Drag shapes, vertices and knobs. Double-click an edge for a new vertex.", ebiten.KeyV, ui.PointerIcon},
		{"Polygon", "Click the corners. The first point or Enter closes, Backspace drops a point, Esc cancels.", ebiten.KeyP, ui.PolygonIcon},
		{"Rectangle", "Drag from one corner to the other.", ebiten.KeyR, ui.RectangleIcon},
		{"Wall", "Drag a thick line from one end to the other.", ebiten.KeyW, ui.WallIcon},
		{"Brush", "Paint the base grid, which lies under the polygons.", ebiten.KeyB, ui.BrushIcon},
		{"Fill", "Click a shape to give it the penalty, or an area of the base grid to paint it.", ebiten.KeyF, ui.FillIcon},
		{"Eraser", "Drag over shapes, objects and paint to remove them. A shape goes whole.", ebiten.KeyX, ui.EraserIcon},
		{"Object", "Click to place an object. Drag one to move it; click it to pick it, and again to remove it.", ebiten.KeyO, ui.PinIcon},
		{"Test route", "Click two points to see the cheapest route between them.", ebiten.KeyT, ui.RouteIcon},
	}
}

func (v *editView) show(a *App, box geom.Rect) {
	u, e := a.u, a.s.Editor
	bottom, top := ui.CutBottom(&box, barHeight), ui.CutTop(&box, 34)
	v.showTools(a, ui.CutLeft(&box, toolsWidth))
	v.showOptions(a, strip(u, top))
	v.port.update(u, box, e.Map().Bounds, e.Map().CellSize, 28)
	e.Pixel = 1 / v.port.Scale
	hovered := u.Over(box)
	v.pointer(a, box)
	v.keys(a)
	v.analysis.update(a)
	u.Within(box, func() { v.paintMap(a, hovered) })

	row := strip(u, bottom)
	if at := e.Snap(v.port.ToWorld(u.Mouse)); hovered || u.Held("canvas") {
		if a.s.Spec.Board {
			at = boardCell(e.Map(), v.port.ToWorld(u.Mouse))
		}
		u.Label(ui.CutLeft(&row, 110), textfile.Rounded(at.X, 3)+", "+textfile.Rounded(at.Y, 3), ui.Style{Size: 12})
	} else {
		ui.CutLeft(&row, 110)
	}
	u.Label(row, cmp.Or(objectHint(e), tools()[e.Tool()].hint), ui.Muted().Aligned(1))
}

func (v *editView) showTools(a *App, column geom.Rect) {
	u, e := a.u, a.s.Editor
	u.Fill(column, palette.Bar)
	column = ui.Pad(column, 5, 2)
	for i, tool := range tools() {
		if isObject := mapdoc.Tool(i) == mapdoc.Object; a.s.Spec.OnlyObjects && !isObject || isObject && len(e.Kinds) == 0 {
			continue
		}
		button := ui.Button{Name: tool.name, Icon: tool.icon, Tip: fmt.Sprintf("%s (%s)", tool.name, tool.key), On: e.Tool() == mapdoc.Tool(i), Flat: true}
		if u.Button(ui.CutTop(&column, 34), button) || u.Key(tool.key) {
			e.SetTool(mapdoc.Tool(i))
		}
		ui.CutTop(&column, 4)
	}
}

func (v *editView) showOptions(a *App, row geom.Rect) {
	u, e := a.u, a.s.Editor
	if iconButton(u, &row, ui.Button{Name: "Undo", Icon: ui.UndoIcon, Tip: "Undo (Ctrl+Z)", Disabled: !e.CanUndo()}) || !u.Shift && u.Ctrl(ebiten.KeyZ) {
		e.Undo()
	}
	if iconButton(u, &row, ui.Button{Name: "Redo", Icon: ui.RedoIcon, Tip: "Redo (Ctrl+Y)", Disabled: !e.CanRedo()}) || u.Ctrl(ebiten.KeyY) || u.Ctrl(ebiten.KeyZ) {
		e.Redo()
	}
	if iconButton(u, &row, ui.Button{Name: "Fit", Icon: ui.FitIcon, Tip: "Fit the map (Home)"}) {
		v.port.fit()
	}
	if a.s.Spec.Board {
		e.SnapGrid = true
		return
	}
	e.SnapGrid, e.SnapVertices, v.cells = e.SnapGrid != u.Key(ebiten.KeyG), e.SnapVertices != u.Key(ebiten.KeyH), v.cells != u.Key(ebiten.KeyC)
	u.Label(ui.Pad(ui.CutLeft(&row, 62), 4, 0), "Snap to", ui.Muted().Aligned(1))
	toggle(u, &row, "Grid", "Snap to the grid (G)", &e.SnapGrid)
	toggle(u, &row, "Vertices", "Snap to vertices (H)", &e.SnapVertices)
	if a.s.Spec.OnlyObjects {
		return
	}
	u.Label(ui.Pad(ui.CutLeft(&row, 52), 4, 0), "Show", ui.Muted().Aligned(1))
	toggle(u, &row, "Cells", "Show the cells that agents walk on (C)", &v.cells)
	a.art.showSwitch(u, &row)
	toggle(u, &row, "Cut off", "Mark ground that cannot be reached from the largest region", &v.regions)
	if a.s.Spec.MapNote == "" {
		showLegend(u, &row)
	}
}

func (v *editView) pointer(a *App, box geom.Rect) {
	u, e := a.u, a.s.Editor
	at := v.port.ToWorld(u.Mouse)
	if u.Over(box) && e.Tool() != mapdoc.Select {
		u.Cursor(ebiten.CursorShapeCrosshair)
	}
	switch pressed := u.Control("canvas", box, ""); {
	case pressed && u.Holding(ebiten.KeySpace):
		v.panning = true
	case pressed && u.Double:
		a.s.Report(e.DoubleClick(at))
	case pressed:
		a.s.Report(e.Press(at, u.Shift))
	case u.Held("canvas") && v.panning:
		v.port.pan(u.Moved)
	case u.Held("canvas") && u.Moved != geom.Point{}:
		e.Drag(at)
	}
	if !u.Down || u.Released {
		v.panning = false
		if e.Busy() {
			a.s.Report(e.Release())
		}
	}
	if e.Remark != "" {
		a.s.Tell(session.Info, e.Remark)
		e.Remark = ""
	}
}

func (v *editView) keys(a *App) {
	u, e := a.u, a.s.Editor
	if u.Key(ebiten.KeyEscape) {
		e.Cancel()
	}
	if e.Busy() {
		return
	}
	var err error
	switch {
	case u.Key(ebiten.KeyEnter):
		err = e.Close()
	case u.Key(ebiten.KeyBackspace), u.Key(ebiten.KeyDelete):
		err = e.Delete()
	case u.Ctrl(ebiten.KeyA) && !a.s.Spec.OnlyObjects:
		e.SetTool(mapdoc.Select)
		e.SelectAll(func(mapfmt.Polygon) bool { return true })
	case u.Ctrl(ebiten.KeyC):
		e.Clipboard = e.Copy()
	case u.Ctrl(ebiten.KeyX):
		e.Clipboard = e.Copy()
		e.SetTool(e.Tool()) // so that it is the shapes that go, not a point
		err = e.Delete()
	case u.Ctrl(ebiten.KeyV):
		err = e.PasteClipboard()
	case u.Ctrl(ebiten.KeyD):
		err = e.Duplicate()
	case u.Key(ebiten.KeyPageUp):
		err = e.Raise(true, u.Shift)
	case u.Key(ebiten.KeyPageDown):
		err = e.Raise(false, u.Shift)
	case u.Key(ebiten.KeyM):
		err = e.Flip(!u.Shift)
	case u.Char('['):
		err = e.Rotate(15)
	case u.Char(']'):
		err = e.Rotate(-15)
	}
	a.s.Report(err)
	for key, direction := range arrows() {
		if len(e.Selected()) == 0 && u.Holding(key) {
			v.port.pan(geom.Pt(-direction.X, direction.Y).Mul(600 * a.elapsed))
		} else if len(e.Selected()) > 0 && u.Key(key) {
			a.s.Report(e.Nudge(direction.Mul(map[bool]float64{false: 1, true: 10}[u.Shift])))
		}
	}
}
