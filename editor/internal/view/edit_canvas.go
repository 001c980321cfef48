package view

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/mapdoc"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/mapfmt"
)

const selectionColor palette.Color = 0x0072b2

// A layerKey is all that the still part of the map's picture depends on. The
// shapes being dragged are left out of it, so a drag repaints only them.
type layerKey struct {
	m              *mapfmt.Map
	analysed       *mapfmt.Grid
	art            *ui.Art
	camera         paint.Camera
	step           float64
	base           int
	lifted         bool
	cells, regions bool
}

func (v *editView) paintMap(a *App, hovered bool) {
	u, e, camera := a.u, a.s.Editor, v.port.Camera
	v.base.update(e.Shown().Base, e.Painted, a.art.shown() != nil)
	e.Painted = image.Rectangle{}
	u.Paint(func() {
		key := layerKey{m: e.Map(), art: a.art.shown(), camera: camera, step: e.Step, base: v.base.version, lifted: e.Lifted(), cells: v.cells, regions: v.regions}
		if v.cells || v.regions || v.analysis.thin != nil {
			key.analysed = v.analysis.grid
		}
		v.layer.Draw(u.Painter, camera.Screen, key, func() { v.paintStill(u.Painter, e, key) })
		v.paintSelection(u.Painter, e)
		v.paintDoomed(u.Painter, e, hovered, u.Mouse)
		v.paintObjects(a)
		v.paintRoute(u.Painter, e)
		if e.Sketch != nil {
			sketch, fill := pen.Mapped(e.Sketch, camera.ToScreen), palette.Ground(e.Penalty).Alpha(0.8)
			if e.Tool() == mapdoc.Select {
				fill = selectionColor.Alpha(0.15)
			}
			u.Polygon(sketch, fill)
			u.Outline(sketch, 1.5, selectionColor.Solid())
		}
	})
	v.showDrawing(a, hovered)
}

func tag(p *ui.Painter, at geom.Point, text string) {
	style := ui.Style{Size: 12, Align: 0.5}
	p.Polygon(pen.Rounded(geom.Around(at, geom.Pt(p.Width(text, style)+12, 18)), 4), palette.Ink.Alpha(0.9))
	p.Write(text, at, style)
}

func (v *editView) paintStill(p *ui.Painter, e *mapdoc.Editor, key layerKey) {
	m, camera, an := key.m, key.camera, &v.analysis
	p.Rect(camera.Box(m.Bounds), palette.Floor.Solid())
	showCells, opacity := key.cells && an.grid != nil, solidPolygon
	if key.art != nil {
		p.PaintArt(key.art, m.Bounds, camera.Box(m.Bounds))
		opacity = sheerPolygon
	}
	if showCells {
		opacity = 0
		p.WithArt(key.art, func() { p.Ground(an.grid, camera.Box(an.grid.Bounds())) })
	} else if v.base.image != nil {
		p.Clipped(camera.Box(m.Bounds), func() { p.Image(v.base.image, camera.Box(v.base.grid.Bounds()), ebiten.FilterNearest) })
	}
	if showCells {
		gridLines(p, camera, m.Bounds, m.Bounds.Min, m.CellSize)
	} else {
		gridLines(p, camera, m.Bounds, geom.Point{}, key.step)
	}
	for i, shape := range e.Shapes() {
		if !key.lifted || !e.IsSelected(i) {
			paintShape(p, camera, shape, opacity)
		}
	}
	if key.regions && an.cutOff != nil {
		p.Image(an.cutOff, camera.Box(an.grid.Bounds()), ebiten.FilterNearest)
	}
	for _, i := range an.thin {
		p.Outline(pen.Mapped(an.of.Polygons[i].Points, camera.ToScreen), 2, palette.Danger.Solid())
	}
}

const solidPolygon, sheerPolygon = 0.92, 0.65

func paintShape(p *ui.Painter, camera paint.Camera, shape mapfmt.Shape, opacity float64) {
	color, filled := palette.Ground(shape.Penalty), opacity > 0
	if filled {
		fillShape(p, camera, shape, color.Alpha(opacity))
	}
	outline := pen.Mapped(shape.Points, camera.ToScreen)
	if size := geom.Bounds(outline...).Size(); size.X+size.Y > 12 || !filled {
		p.Outline(outline, 1, color.Mix(palette.Ink, 0.5).Solid())
	}
}

func fillShape(p *ui.Painter, camera paint.Camera, shape mapfmt.Shape, ink color.NRGBA) {
	fill := p.Piece
	if len(shape.Pieces) == 1 { // a tiny one has no outline to smooth it
		fill = p.Polygon
	}
	for _, piece := range shape.Pieces {
		fill(pen.Mapped(piece.Points, camera.ToScreen), ink)
	}
}

// paintPieces fills an outline that may be concave, and says what will become of it.
func paintPieces(p *ui.Painter, camera paint.Camera, outline []geom.Point, penalty int) (verdict string, ok bool) {
	pieces, err := geom.ConvexPieces(outline)
	for _, piece := range pieces {
		p.Piece(pen.Mapped(piece, camera.ToScreen), palette.Ground(penalty).Alpha(solidPolygon))
	}
	if err != nil {
		return "No polygon: " + err.Error(), false
	} else if len(pieces) > 1 {
		return fmt.Sprintf("Concave: one shape, saved as %d convex pieces", len(pieces)), true
	}
	return "", true
}

// paintDoomed marks the shapes that the eraser takes.
func (v *editView) paintDoomed(p *ui.Painter, e *mapdoc.Editor, hovered bool, mouse geom.Point) {
	doomed := e.Erasing
	if hovered && e.Tool() == mapdoc.Eraser {
		if under := e.ShapeAt(v.port.ToWorld(mouse)); under >= 0 {
			doomed = []int{under}
		}
	}
	for _, index := range doomed {
		fillShape(p, v.port.Camera, e.Shapes()[index], palette.Danger.Alpha(0.7))
	}
}

func (v *editView) paintSelection(p *ui.Painter, e *mapdoc.Editor) {
	const mostWithHandles = 200
	camera, selected, verdict := v.port.Camera, e.Selected(), ""
	for _, index := range selected {
		polygon, color := e.ShownShapes()[index], selectionColor
		if e.Lifted() {
			text, ok := paintPieces(p, camera, polygon.Points, polygon.Penalty)
			verdict = cmp.Or(verdict, text)
			if !ok {
				color = palette.Danger
			}
		}
		outline := pen.Mapped(polygon.Points, camera.ToScreen)
		if len(selected) <= mostWithHandles {
			p.Outline(outline, 4, palette.White.Alpha(0.7))
		}
		p.Outline(outline, 2, color.Solid())
		for i := 0; i < len(outline) && e.Tool() == mapdoc.Select && len(selected) <= mostWithHandles; i++ {
			handle(p, outline[i], len(selected) == 1 && i == e.Vertex)
		}
	}
	if len(selected) > 0 && e.Tool() == mapdoc.Select && !e.Busy() {
		rotate, scale := e.Handles()
		knob := camera.ToScreen(rotate)
		p.Line([]geom.Point{knob, {X: knob.X, Y: camera.Box(e.SelectionBounds()).Min.Y}}, 1, selectionColor.Solid())
		p.Circle(knob, 6.5, palette.White.Solid())
		p.Circle(knob, 5, selectionColor.Solid())
		corner := camera.ToScreen(scale)
		for i, color := range []palette.Color{palette.White, selectionColor} {
			size := 7 - 2*float64(i)
			p.Polygon([]geom.Point{corner.Add(geom.Pt(size, size)), corner.Add(geom.Pt(-size-2, size)), corner.Add(geom.Pt(size, -size-2))}, color.Solid())
		}
	}
	if verdict != "" {
		tag(p, geom.Pt(camera.Screen.Center().X, camera.Screen.Min.Y+14), verdict)
	}
}

func handle(p *ui.Painter, at geom.Point, picked bool) {
	p.Rect(geom.Around(at, geom.Pt(9, 9)), selectionColor.Solid())
	p.Rect(geom.Around(at, geom.Pt(5, 5)), map[bool]palette.Color{false: palette.White, true: palette.Warning}[picked].Solid())
}

func (v *editView) paintRoute(p *ui.Painter, e *mapdoc.Editor) {
	const color palette.Color = 0xd55e00
	camera, an := v.port.Camera, &v.analysis
	if len(e.Ends) == 2 && slices.Equal(an.ends, e.Ends) {
		p.Line(pen.Mapped(an.route, camera.ToScreen), 3, color.Solid())
		tag(p, camera.ToScreen(e.Ends[1]).Add(geom.Pt(0, -20)), an.verdict)
	}
	for _, end := range e.Ends {
		p.Circle(camera.ToScreen(end), 6.5, palette.White.Solid())
		p.Circle(camera.ToScreen(end), 5, color.Solid())
	}
}

// showDrawing previews what the next click of a drawing tool does.
func (v *editView) showDrawing(a *App, hovered bool) {
	u, e, camera := a.u, a.s.Editor, v.port.Camera
	mouse, next, outline := u.Mouse, e.Snap(camera.ToWorld(u.Mouse)), slices.Clone(e.Outline)
	if hovered && len(outline) > 0 {
		outline = append(outline, next)
	}
	tool, brush := e.Tool(), float64(e.BrushSize)*e.Map().CellSize*camera.Scale/2
	u.Paint(func() {
		color, verdict := selectionColor, ""
		if len(geom.Tidy(outline)) >= 3 {
			var ok bool
			verdict, ok = paintPieces(u.Painter, camera, outline, e.Penalty)
			if !ok {
				color = palette.Danger
			}
		}
		points := pen.Mapped(outline, camera.ToScreen)
		u.Line(points, 2, color.Solid())
		for i, point := range points {
			handle(u.Painter, point, i == 0)
		}
		if verdict != "" {
			tag(u.Painter, geom.Pt(camera.Screen.Center().X, camera.Screen.Min.Y+14), verdict)
		}
		switch {
		case (tool == mapdoc.Brush || tool == mapdoc.Eraser) && (hovered || e.Busy()):
			u.Ring(mouse, max(brush, 3), 1.5, selectionColor.Solid())
		case hovered && (tool == mapdoc.Polygon || tool == mapdoc.Rectangle || tool == mapdoc.Wall):
			u.Ring(camera.ToScreen(next), 5, 2, selectionColor.Solid())
		}
	})
}
