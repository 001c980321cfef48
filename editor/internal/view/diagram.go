package view

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/diagram"
)

// A diagram is never shrunk past this, so that its labels stay readable. One that
// does not fit then follows the active state, and can be dragged.
const leastDiagramScale, leastEnlargedScale = 0.8, 0.65

// A diagramPane shows a machine, laid out off the drawing thread.
type diagramPane struct {
	laidOut *diagram.Diagram
	key     diagramKey
	busy    bool

	center  geom.Point // of the diagram, in the middle of the pane
	zoom    float64    // the user's; 0 to fit
	dragged bool
}

type diagramKey struct {
	machine *fsm.Machine
	design  *fsm.Design // nil if it was not drawn
	room    geom.Point
	role    int
}

func (k diagramKey) layOut(ctx context.Context, v fsm.Vocabulary) *diagram.Diagram {
	if k.design == nil || k.design.Places == nil && k.design.Groups == nil {
		return diagram.New(ctx, k.machine, v, k.room)
	}
	design := *k.design
	if design.Places == nil {
		design.Places = diagram.Places(ctx, design, v, k.room)
	}
	return diagram.Placed(ctx, design, v)
}

func (p *diagramPane) request(a *App, key diagramKey) {
	if p.busy || p.key == key {
		return
	}
	p.busy = true
	vocabulary := a.s.Spec.For(key.role).Vocabulary()
	go func() {
		laidOut := key.layOut(a.ctx, vocabulary)
		a.s.Post(func() { *p = diagramPane{laidOut: laidOut, key: key, center: laidOut.Bounds.Center()} })
	}()
}

// show draws a machine, live if it has a runner, with a note in the header.
func (p *diagramPane) show(a *App, header, box geom.Rect, role int, m *fsm.Machine, runner *fsm.Runner, enlarged bool) {
	u := a.u
	p.request(a, diagramKey{m, a.s.DesignOf(m), box.Size(), role})
	if p.key.machine != m {
		u.Label(header, size(m), ui.Muted())
		return
	}
	d, note := p.laidOut, size(m)
	fit := min(1.4, box.Dx()/d.Bounds.Dx(), box.Dy()/d.Bounds.Dy())
	least := leastDiagramScale
	if enlarged {
		least = leastEnlargedScale
	}
	scale := cmp.Or(p.zoom, max(fit, least))
	if scale > fit {
		note += "; drag to see all"
	}
	u.Label(header, note, ui.Muted())
	p.steer(a, box, runner, scale, fit)
	shift := box.Center().Sub(p.center.Mul(scale))
	u.Within(box, func() {
		u.Paint(func() { d.Draw(pen.Moved{Pen: u.Painter, Scale: scale, Shift: shift}, diagram.Dark(), runner) })
	})
}

func (p *diagramPane) steer(a *App, box geom.Rect, runner *fsm.Runner, scale, fit float64) {
	u, bounds, name := a.u, p.laidOut.Bounds, fmt.Sprint("diagram ", box.Min)
	if u.Over(box) && scale > fit {
		u.Cursor(ebiten.CursorShapeMove)
	}
	if u.Over(box) && u.Wheel != 0 {
		p.zoom = min(max(scale*math.Pow(1.15, u.Wheel), min(fit, 1)), 3)
	}
	if pressed := u.Control(name, box, ""); pressed && u.Double {
		p.zoom, p.dragged = 0, false
	} else if !pressed && u.Held(name) && u.Moved != (geom.Point{}) {
		p.center, p.dragged = p.center.Sub(u.Moved.Mul(1/scale)), true
	}
	if !p.dragged && runner != nil {
		p.center = p.center.Lerp(p.laidOut.StateBox(runner.State()).Center(), min(1, 4*a.elapsed))
	}
	// Keep the pane full, and the diagram in the middle of a side that it does not fill.
	slack := bounds.Size().Sub(box.Size().Mul(1 / scale)).Mul(0.5)
	away := p.center.Sub(bounds.Center())
	clamp := func(value, most float64) float64 { return min(max(value, -max(most, 0)), max(most, 0)) }
	p.center = bounds.Center().Add(geom.Pt(clamp(away.X, slack.X), clamp(away.Y, slack.Y)))
}
