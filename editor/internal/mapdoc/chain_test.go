package mapdoc

import (
	"slices"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

func chainEditor() *Editor {
	options := DefaultOptions()
	options.Kind, options.Kinds = "node", []sim.ObjectKind{{
		Term: sim.Term{Name: "node"}, OffGrid: true, Chain: true, Radius: "radius", Attrs: []sim.Param{{Name: "radius", Default: 6, Min: 1, Max: 20}},
	}}
	e := NewEditor(New(mapfmt.New(100, 100)), options)
	e.SetTool(Object)
	return e
}

func clickEach(t *testing.T, e *Editor, points ...geom.Point) {
	for _, p := range points {
		if err := gestureAlong(e, p); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAChainIsDrawnInOrderAndThenGrowsAtItsNearestLink(t *testing.T) {
	e, eight := chainEditor(), []geom.Point{{X: 10, Y: 10}, {X: 90, Y: 90}, {X: 90, Y: 10}, {X: 10, Y: 90}}
	expect := func(want ...geom.Point) {
		t.Helper()
		if !slices.EqualFunc(e.Map().Objects, want, func(o mapfmt.Object, p geom.Point) bool { return o.At == p }) {
			t.Fatalf("the chain is %v", e.Map().Objects)
		}
	}
	clickEach(t, e, eight[0], eight[1], eight[2], geom.Pt(50, 5))
	e.Undo()
	clickEach(t, e, eight[3])
	expect(eight...)

	e.Cancel()
	closing, east := geom.Pt(5, 50), geom.Pt(95, 50)
	clickEach(t, e, closing, east)
	expect(eight[0], eight[1], east, eight[2], eight[3], closing)

	clickEach(t, e, closing, geom.Pt(80, 80))
	expect(eight[0], eight[1], east, eight[2], eight[3], closing, geom.Pt(80, 80))
}

func TestTheHandleResizesInOneUndoStep(t *testing.T) {
	e := chainEditor()
	clickEach(t, e, geom.Pt(50, 50))
	for _, c := range []struct{ by, want float64 }{{3, 9}, {40, 20}} {
		_, handle, _ := e.RadiusHandle()
		if err := gestureAlong(e, handle, handle.Add(geom.Pt(1, 1)), handle.Add(geom.Pt(1, 1).Unit().Mul(c.by))); err != nil {
			t.Fatal(err)
		}
		if radius, _, _ := e.RadiusHandle(); radius != c.want || len(e.Map().Objects) != 1 {
			t.Errorf("the radius is %g, not %g", radius, c.want)
		}
	}
	if e.Undo(); e.Map().Objects[0].Attrs[0].Value != "9" {
		t.Errorf("undone, it is %v", e.Map().Objects[0])
	}
}
