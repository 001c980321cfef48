package mapdoc

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/maptest"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

func file(t *testing.T, m *mapfmt.Map) []byte {
	t.Helper()
	data, _, err := mapfmt.Encode("a.mp", m) // it also checks that every polygon is convex
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func gestureAlong(e *Editor, points ...geom.Point) error {
	err := e.Press(points[0], false)
	for _, p := range points[1:] {
		e.Drag(p)
	}
	return errors.Join(err, e.Release())
}

// randomEdit does one thing that a user could. Many are refused, which must leave no trace.
func randomEdit(r *rand.Rand, e *Editor) {
	box := e.Map().Bounds
	somewhere := func() geom.Point {
		if polygons := e.Map().Polygons; len(polygons) > 0 && r.IntN(2) == 0 {
			points := polygons[r.IntN(len(polygons))].Points
			return points[r.IntN(len(points))].Lerp(points[r.IntN(len(points))], float64(r.IntN(3))/2)
		}
		if rotate, scale := e.Handles(); r.IntN(4) == 0 {
			return []geom.Point{rotate, scale}[r.IntN(2)]
		}
		return box.Min.Add(geom.Pt(r.Float64()*box.Dx(), r.Float64()*box.Dy()))
	}
	e.SnapGrid, e.Penalty = r.IntN(2) == 0, r.IntN(101)
	e.SetTool([]Tool{Select, Select, Select, Select, Rectangle, Wall, Brush, Fill, Eraser, Object, Route}[r.IntN(11)])
	_ = []func() error{
		func() error { return gestureAlong(e, somewhere(), somewhere(), somewhere()) },
		func() error { return gestureAlong(e, somewhere(), somewhere()) },
		func() error { return gestureAlong(e, somewhere()) },
		func() error {
			e.SetTool(Polygon)
			for range 3 + r.IntN(4) {
				if e.Press(somewhere(), false) != nil || e.Outline == nil {
					return nil
				}
			}
			return e.Close()
		},
		func() error { return errors.Join(e.DoubleClick(somewhere()), e.Release()) },
		func() error { e.Vertex = r.IntN(4) - 1; return e.Delete() },
		func() error { e.Vertex = r.IntN(4) - 1; return e.Nudge(geom.Pt(1, -2)) },
		func() error { return e.Rotate(r.Float64() * 360) },
		func() error { return e.Scale(0.5 + r.Float64()) },
		func() error { return e.Raise(r.IntN(2) == 0, r.IntN(2) == 0) },
		func() error { return e.Describe(func(p *mapfmt.Polygon) { p.Penalty = e.Penalty }) },
		func() error { e.SelectAll(func(mapfmt.Polygon) bool { return r.IntN(4) == 0 }); return nil },
		func() error { return e.Resize(box.Inset(r.Float64()-0.5), []float64{0.5, 1, 0}[r.IntN(3)]) },
		func() error { return e.Flip(r.IntN(2) == 0) },
		e.Duplicate, e.InvertBase, e.BaseToPolygons,
	}[r.IntN(17)]()
}

func TestEditsUndoneGiveTheFirstMapAndRedoneTheLast(t *testing.T) {
	r, steps := rand.New(rand.NewPCG(1, 1)), 0
	for range 150 {
		e := NewEditor(New(maptest.Map(r)), DefaultOptions())
		e.Kinds, e.Kind = []sim.ObjectKind{{Term: sim.Term{Name: "node"}, Chain: r.IntN(2) == 0, Single: r.IntN(3) == 0}}, "node"
		history := [][]byte{file(t, e.Map())}
		for range 30 {
			before := len(e.undo)
			randomEdit(r, e)
			switch now := file(t, e.Map()); len(e.undo) - before {
			case 1:
				history = append(history, now)
			case 0:
				if !bytes.Equal(now, history[len(history)-1]) {
					t.Fatal("the map changed without an undo step")
				}
			default:
				t.Fatal("one gesture made several undo steps")
			}
		}
		e.SetTool(Select)
		for i := len(history) - 2; i >= 0; i-- {
			if e.Undo(); !bytes.Equal(file(t, e.Map()), history[i]) {
				t.Fatalf("undoing to step %d gave another map", i)
			}
		}
		if e.Dirty() || e.CanUndo() {
			t.Fatal("the first map counts as edited")
		}
		for _, want := range history[1:] {
			if e.Redo(); !bytes.Equal(file(t, e.Map()), want) {
				t.Fatal("redoing gave another map")
			}
		}
		steps += len(history) - 1
	}
	if steps < 1200 {
		t.Errorf("only %d edits took effect", steps)
	}
}

func blank() *Editor { return NewEditor(New(mapfmt.New(40, 40)), DefaultOptions()) }

func draw(e *Editor, points ...geom.Point) error {
	e.SetTool(Polygon)
	for _, p := range points {
		if err := e.Press(p, false); err != nil {
			return err
		}
	}
	return e.Close()
}

func TestDrawing(t *testing.T) {
	e := blank()
	if err := draw(e, geom.Pt(0.2, 0.1), geom.Pt(10, 0), geom.Pt(10, 4), geom.Pt(4.1, 4), geom.Pt(4, 10), geom.Pt(0, 10)); err != nil {
		t.Fatal(err)
	}
	if p := e.Map().Polygons; len(p) != 2 || geom.Area(p[0].Points)+geom.Area(p[1].Points) != 64 || len(e.Selected()) != 1 {
		t.Errorf("an L gave %v", p)
	}
	e.SetTool(Select)
	if e.Select(); errors.Join(gestureAlong(e, geom.Pt(2, 8), geom.Pt(3, 8)), e.Duplicate()) != nil || e.SelectionBounds() != geom.XYWH(2, -1, 10, 10) || e.Copy()[0].Name != "shape 2" {
		t.Errorf("dragging one piece and duplicating gave %v", e.Map().Polygons)
	}
	e.Undo()
	err := draw(e, geom.Pt(20, 20), geom.Pt(30, 30), geom.Pt(30, 20), geom.Pt(20, 30))
	if err == nil || !strings.Contains(err.Error(), "crosses itself near (25, 25)") || len(e.Outline) != 4 {
		t.Errorf("a crossing outline gave %v, and left %v", err, e.Outline)
	}
	if err := errors.Join(e.Delete(), e.Press(geom.Pt(20.1, 20), false)); err != nil || len(e.Map().Polygons) != 3 {
		t.Errorf("dropping a point and clicking the first: %v", err)
	}
	e.SetTool(Wall)
	if err := gestureAlong(e, geom.Pt(12.3, 2.2), geom.Pt(18.4, 2.7)); err != nil || e.SelectionBounds() != geom.XYWH(12, 2, 7, 1) {
		t.Errorf("a wall covers %v (%v)", e.SelectionBounds(), err)
	}
}

func TestSnappingLeavesCleanNumbers(t *testing.T) {
	e := blank()
	e.Step, e.Pixel = 0.1, 0.01
	if got := e.Snap(geom.Pt(0.29, 0.71)); got != geom.Pt(0.3, 0.7) {
		t.Errorf("on a grid of 0.1: %v", got)
	}
	if err := errors.Join(draw(e, geom.Pt(0.1, 0.1), geom.Pt(1, 0.1), geom.Pt(1, 1)), e.Nudge(geom.Pt(2, 2))); err != nil || e.SelectionBounds().Min != geom.Pt(0.3, 0.3) {
		t.Errorf("0.1 nudged by 0.2: %v (%v)", e.SelectionBounds().Min, err)
	}
	if e.SnapGrid = false; e.Snap(geom.Pt(5.123456, math.Pi)) != geom.Pt(5.12, 3.14) || e.Snap(geom.Pt(1.23, 1.18)) != geom.Pt(1.2, 1.2) {
		t.Error("with no grid, points go to a vertex or to the decimals that a pixel tells apart")
	}
}

func TestVertices(t *testing.T) {
	e := blank()
	err := draw(e, geom.Pt(0, 0), geom.Pt(0, 10), geom.Pt(10, 10), geom.Pt(10, 0))
	e.SetTool(Select)
	if err := errors.Join(err, e.DoubleClick(geom.Pt(4.9, 10.2)), e.Rotate(17), e.Rotate(-17)); err != nil || len(e.Map().Polygons) != 1 {
		t.Fatalf("turning a shape with a point on an edge gave %v (%v)", e.Map().Polygons, err)
	}
	e.Undo()
	e.Undo()
	if err := gestureAlong(e, geom.Pt(5, 10), geom.Pt(5, -4)); err == nil || len(e.ShownShapes()[0].Points) != 5 {
		t.Errorf("a vertex dragged through the far edge: %v", err)
	}
	if err := gestureAlong(e, geom.Pt(5, 10), geom.Pt(5, 6)); err != nil || len(e.Map().Polygons) < 2 {
		t.Errorf("a dent gave %v (%v)", e.Map().Polygons, err)
	}
}

func TestRaise(t *testing.T) {
	for want, c := range map[string]struct{ up, all bool }{"acbed": {true, false}, "badce": {false, false}, "acebd": {true, true}, "bdace": {false, true}} {
		m := mapfmt.New(9, 9)
		for _, name := range "abcde" {
			m.Polygons = append(m.Polygons, mapfmt.Polygon{Name: string(name), Points: m.Bounds.Corners()})
		}
		d, got := New(m), ""
		d.Select(1, 3)
		err := d.Raise(c.up, c.all)
		for _, polygon := range d.Map().Polygons {
			got += polygon.Name
		}
		if got != want || err != nil || got[d.Selected()[0]] != 'b' || got[d.Selected()[1]] != 'd' {
			t.Errorf("%+v: %s with %v selected, want %s", c, got, d.Selected(), want)
		}
	}
}

func TestFillStopsAtPolygonWalls(t *testing.T) {
	e := blank()
	e.SetTool(Rectangle)
	err := gestureAlong(e, geom.Pt(10, 0), geom.Pt(11, 40))
	e.SetTool(Fill)
	e.Penalty = 30
	if err := errors.Join(err, gestureAlong(e, geom.Pt(2, 2))); err != nil || !slices.Equal(e.Map().Grid().Penalty[8:13], []uint8{30, 30, 100, 0, 0}) {
		t.Errorf("got %v (%v)", e.Map().Grid().Penalty[8:13], err)
	}
}
