package ui

import (
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
)

func TestALensFitsZoomsAtThePointerAndFitsAgain(t *testing.T) {
	l := Lens{Drawing: geom.XYWH(-100, 50, 2000, 1000), Box: geom.XYWH(10, 10, 400, 200)}
	onScreen := func(p geom.Point) geom.Point { return p.Mul(l.Scale()).Add(l.Shift()) }
	fits := func() bool {
		return !l.Zoomed() && onScreen(l.Drawing.Min).Dist(l.Box.Min)+onScreen(l.Drawing.Max).Dist(l.Box.Max) < 1e-9
	}
	if !fits() {
		t.Fatalf("at first the scale is %g", l.Scale())
	}
	state := geom.Pt(300, 800)
	pointer := onScreen(state)
	if l.Zoom(4, pointer); l.Scale() != 0.8 || onScreen(state).Dist(pointer) > 1e-9 {
		t.Errorf("at scale %g, what was at %v is at %v", l.Scale(), pointer, onScreen(state))
	}
	if l.LookAt(geom.Pt(-9999, -9999)); onScreen(l.Drawing.Min).Dist(l.Box.Min) > 1e-9 {
		t.Errorf("dragged away, its corner is at %v", onScreen(l.Drawing.Min))
	}
	if l.Zoom(0.01, pointer); !fits() {
		t.Errorf("zoomed out, the scale is %g", l.Scale())
	}
}
