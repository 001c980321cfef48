package mapdoc

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A Tool decides what the pointer does.
type Tool int

const (
	Select Tool = iota
	Polygon
	Rectangle
	Wall
	Brush
	Fill
	Eraser
	Object
	Route
)

// reach is how near the pointer must be to pick or snap, in pixels.
const reach = 8

// noVertex is the Vertex of an editor that has none picked.
const noVertex = -1

// Options are the editor's settings, which outlast a document.
type Options struct {
	SnapGrid, SnapVertices bool
	Step                   float64          // of the snapping grid
	Place                  string           // of new shapes
	Penalty                int              // of new shapes and of paint
	Thickness              float64          // of a wall
	BrushSize              int              // in cells
	Kinds                  []sim.ObjectKind // of the world
	Kind                   string           // of new objects
	Clipboard              []mapfmt.Polygon
}

// DefaultOptions draw walls on whole numbers.
func DefaultOptions() *Options {
	return &Options{SnapGrid: true, SnapVertices: true, Step: 1, Place: "map", Penalty: mapfmt.Wall, Thickness: 1, BrushSize: 2}
}

// An Editor is a document and the tool in hand. Points are in world units.
type Editor struct {
	*Doc
	*Options
	Pixel  float64 // the size of one, which sets how near counts as on
	Vertex int     // picked, of the one selected shape

	// What the view shows of the gesture under way.
	Outline []geom.Point    // the points of a polygon being drawn
	Sketch  []geom.Point    // a rectangle, wall or selection box being dragged out
	Painted image.Rectangle // base cells changed, until the view clears it
	Ends    []geom.Point    // of the test route
	Erasing []int           // the shapes that the eraser has passed over

	// Remark says what the last gesture did that is not plain to see, until the view clears it.
	Remark string

	tool    Tool
	object  int  // picked, from 1
	extends bool // the picked object is the end of a chain being drawn
	gesture *gesture
}

// A gesture is what moving and letting go of the pointer do after a press.
type gesture struct {
	from  geom.Point
	moved bool
	lifts bool // it reshapes the selected shapes
	drag  func(to geom.Point)
	drop  func() error
}

// NewEditor returns an editor with the select tool in hand.
func NewEditor(doc *Doc, options *Options) *Editor {
	return &Editor{Doc: doc, Options: options, Pixel: 0.1, Vertex: noVertex}
}

// Tool returns the tool in hand.
func (e *Editor) Tool() Tool { return e.tool }

// SetTool takes another tool, and drops what the last had under way.
func (e *Editor) SetTool(tool Tool) {
	e.abandon()
	e.tool, e.Outline, e.object = tool, nil, 0
}

func (e *Editor) abandon() {
	e.gesture, e.preview, e.Sketch, e.Erasing, e.Vertex = nil, nil, nil, nil, noVertex
}

// Busy reports whether the pointer is in the middle of a gesture.
func (e *Editor) Busy() bool { return e.gesture != nil }

// Lifted reports whether the selected shapes are being reshaped.
func (e *Editor) Lifted() bool { return e.gesture != nil && e.gesture.lifts && e.preview != nil }

// pickedVertex returns the picked vertex of the one selected shape, if there is one.
func (e *Editor) pickedVertex() (geom.Point, bool) {
	if selected := e.Selected(); len(selected) == 1 && e.Vertex >= 0 && e.Vertex < len(e.ShownShapes()[selected[0]].Points) {
		return e.ShownShapes()[selected[0]].Points[e.Vertex], true
	}
	return geom.Point{}, false
}

// Snap returns where a point lands: on a vertex near it, on the grid, or else
// on as few decimals as the zoom can tell apart.
func (e *Editor) Snap(p geom.Point) geom.Point { return e.snap(p, false) }

func (e *Editor) snap(p geom.Point, skipSelected bool) geom.Point {
	best, least := p, reach*e.Pixel
	consider := func(points []geom.Point) {
		for _, vertex := range points {
			if math.Abs(vertex.X-p.X) < least && vertex.Dist(p) < least {
				best, least = vertex, vertex.Dist(p)
			}
		}
	}
	if e.SnapVertices {
		consider(e.Outline)
		for i, polygon := range e.Shapes() {
			if !skipSelected || !e.IsSelected(i) {
				consider(polygon.Points)
			}
		}
	}
	gridPoint := func(p geom.Point) geom.Point {
		return clean(geom.Pt(math.Round(p.X/e.Step), math.Round(p.Y/e.Step)).Mul(e.Step))
	}
	switch onVertex := least < reach*e.Pixel; {
	// Where vertices lie on the grid too, they must not hide the grid points beside them.
	case onVertex && !(e.SnapGrid && gridPoint(best) == best):
		return best
	// It is a wall's edges that belong on the grid, and not its middle.
	case e.SnapGrid && e.tool == Wall:
		half := geom.Pt(e.Thickness, e.Thickness).Mul(0.5)
		return clean(gridPoint(p.Sub(half)).Add(half))
	case e.SnapGrid:
		return gridPoint(p)
	}
	return roundTo(p, min(9, max(0, int(math.Ceil(-math.Log10(e.Pixel))))))
}

// Press puts the pointer down. With extend, the select tool adds to the selection.
func (e *Editor) Press(p geom.Point, extend bool) error {
	e.gesture, e.preview = nil, nil
	switch e.tool {
	case Select:
		e.pressSelect(p, extend)
	case Polygon:
		return e.addPoint(p)
	case Rectangle, Wall:
		e.pressShape(p)
	case Brush:
		e.pressBrush(p)
	case Eraser:
		e.pressEraser(p)
	case Fill:
		return e.fill(p)
	case Object:
		return e.pressObject(p)
	case Route:
		e.Ends = append(e.Ends[:len(e.Ends)%2], p)
	}
	return nil
}

// Drag moves the pointer while it is down. A tremor in a click is no drag.
func (e *Editor) Drag(p geom.Point) {
	if g := e.gesture; g != nil && (g.moved || p.Dist(g.from) > 3*e.Pixel) {
		g.moved = true
		g.drag(p)
	}
}

// Release lets the pointer go, which makes the gesture one undo step.
func (e *Editor) Release() (err error) {
	if g := e.gesture; g != nil {
		err = g.drop()
	}
	e.gesture, e.preview, e.Sketch, e.Erasing = nil, nil, nil, nil
	return err
}

func (e *Editor) shape(kind string, points []geom.Point) error {
	taken := map[string]bool{}
	for _, polygon := range e.Shapes() {
		taken[polygon.Name] = true
	}
	return e.always(func(t *draft) {
		t.add(mapfmt.Polygon{Place: e.Place, Name: unusedName(kind+" 1", taken), Penalty: e.Penalty, Points: points})
	})
}

func (e *Editor) addPoint(p geom.Point) error {
	at, n := e.Snap(p), len(e.Outline)
	if n >= 3 && (at == e.Outline[0] || p.Dist(e.Outline[0]) < reach*e.Pixel) {
		return e.Close()
	}
	if n == 0 || at != e.Outline[n-1] {
		e.Outline = append(e.Outline, at)
	}
	return nil
}

// Close finishes the polygon being drawn. If it is refused, it stays to be mended.
func (e *Editor) Close() error {
	if e.Outline == nil {
		return nil
	}
	err := e.shape("shape", e.Outline)
	if err == nil {
		e.Outline = nil
	}
	return err
}

func (e *Editor) pressShape(p geom.Point) {
	from, kind := e.Snap(p), map[Tool]string{Rectangle: "box", Wall: "wall"}[e.tool]
	e.gesture = &gesture{from: p, drag: func(p geom.Point) {
		to := e.Snap(p)
		e.Sketch = geom.Bounds(from, to).Corners()
		if e.tool == Wall {
			e.Sketch = e.wall(from, to)
		}
	}, drop: func() error {
		if geom.Area(e.Sketch) == 0 {
			return errors.New("drag from one end of the " + kind + " to the other")
		}
		return e.shape(kind, e.Sketch)
	}}
}

// wall returns a thick line that runs half its thickness past each end, so that
// walls which share an end leave no notch.
func (e *Editor) wall(from, to geom.Point) []geom.Point {
	along := to.Sub(from).Unit().Mul(e.Thickness / 2)
	from, to = from.Sub(along), to.Add(along)
	corner := func(end, side geom.Point) geom.Point { return roundTo(end.Add(side), decimalsFor(e.Thickness)) }
	left, right := along.Left(), along.Left().Mul(-1)
	return []geom.Point{corner(from, left), corner(to, left), corner(to, right), corner(from, right)}
}

// Cancel drops the gesture, or else the outline, or else the selection.
func (e *Editor) Cancel() {
	if e.gesture == nil && e.Outline == nil {
		e.Select()
		e.Ends = nil
	}
	e.SetTool(e.tool)
}

// Delete removes the picked object, or else the outline's last point, or else
// the picked vertex, or else the selection.
func (e *Editor) Delete() error {
	if _, picked := e.PickedObject(); picked {
		return e.RemoveObject()
	}
	_, picked := e.pickedVertex()
	vertex := e.Vertex
	e.abandon()
	if n := len(e.Outline); n > 1 {
		e.Outline = e.Outline[:n-1]
		return nil
	} else if n == 1 {
		e.Outline = nil
		return nil
	}
	return e.always(func(t *draft) {
		if picked {
			polygon := &t.shapes[t.selected[0]]
			polygon.Points = slices.Delete(slices.Clone(polygon.Points), vertex, vertex+1)
		} else {
			t.takeSelected()
		}
	})
}

// Nudge moves the picked vertex, or else the selection, by steps of the grid.
func (e *Editor) Nudge(steps geom.Point) error {
	if at, picked := e.pickedVertex(); picked {
		return e.SetVertex(e.Vertex, clean(at.Add(steps.Mul(e.Step))))
	}
	return e.Move(steps.Mul(e.Step))
}

// Undo takes back the outline's last point, or else the last edit.
func (e *Editor) Undo() {
	e.abandon()
	if e.Outline != nil {
		_ = e.Delete() // dropping a point cannot fail
	} else {
		extending := e.Extending()
		e.object = 0
		e.step(&e.undo, &e.redo)
		if extending {
			e.object = lastOf(e.Map().Objects, e.Kind) + 1
		}
	}
}

// Redo makes the last undone edit again.
func (e *Editor) Redo() {
	e.abandon()
	e.object = 0
	e.step(&e.redo, &e.undo)
}

// PasteClipboard adds the clipboard's polygons a step from where they last were.
func (e *Editor) PasteClipboard() error {
	e.abandon()
	err := e.Paste(e.Clipboard, geom.Pt(e.Step, -e.Step))
	if err == nil && e.Clipboard != nil {
		e.Clipboard = e.Copy()
	}
	return err
}

// Duplicate adds copies of the selection, a step away.
func (e *Editor) Duplicate() error {
	e.abandon()
	return e.Paste(e.Copy(), geom.Pt(e.Step, -e.Step))
}
