package view

import (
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

// A diagramPane shows a machine, laid out off the drawing thread. It shows the whole until
// it is zoomed, and then follows the active state unless the pointer has chosen a place.
type diagramPane struct {
	laidOut *diagram.Diagram
	key     diagramKey
	busy    bool

	lens    ui.Lens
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
		a.s.Post(func() { *p = diagramPane{laidOut: laidOut, key: key} })
	}()
}

// show draws a machine, live if it has a runner, with a note in the header.
func (p *diagramPane) show(a *App, header, box geom.Rect, role int, m *fsm.Machine, runner *fsm.Runner) {
	u := a.u
	p.request(a, diagramKey{m, a.s.DesignOf(m), box.Size(), role})
	if p.key.machine != m {
		u.Label(header, size(m), ui.Muted())
		return
	}
	d := p.laidOut
	p.lens.Drawing, p.lens.Box = d.Bounds, box
	p.showZoom(u, &header)
	u.Label(header, size(m), ui.Muted())
	p.steer(a, runner)
	moved := pen.Moved{Pen: u.Painter, Scale: p.lens.Scale(), Shift: p.lens.Shift()}
	u.Within(box, func() { u.Paint(func() { d.Draw(moved, diagram.Dark(), runner) }) })
}

func (p *diagramPane) fit() {
	p.lens.Fit()
	p.dragged = false
}

// showZoom takes its buttons' room from the right end of the header.
func (p *diagramPane) showZoom(u *ui.UI, header *geom.Rect) {
	const width, step = 24, 1.5
	if header.Dx() < 3*width {
		return
	}
	pressed := func(name, tip string, icon ui.Icon, disabled bool) bool {
		return u.Button(ui.CutRight(header, width), ui.Button{Name: fmt.Sprint(name, p.lens.Box.Min), Tip: tip, Icon: icon, Flat: true, Disabled: disabled})
	}
	if pressed("fit ", "Show the whole diagram; so does a double click", ui.FitIcon, !p.lens.Zoomed()) {
		p.fit()
	}
	if pressed("zoom in ", "Zoom in; so does the wheel", ui.PlusIcon, false) {
		p.lens.Zoom(step, p.lens.Box.Center())
	}
	if pressed("zoom out ", "Zoom out", ui.MinusIcon, !p.lens.Zoomed()) {
		p.lens.Zoom(1/step, p.lens.Box.Center())
	}
}

func (p *diagramPane) steer(a *App, runner *fsm.Runner) {
	u, lens := a.u, &p.lens
	name := fmt.Sprint("diagram ", lens.Box.Min)
	if u.Over(lens.Box) && lens.Zoomed() {
		u.Cursor(ebiten.CursorShapeMove)
	}
	if u.Over(lens.Box) && u.Wheel != 0 {
		lens.Zoom(math.Pow(1.2, u.Wheel), u.Mouse)
		p.dragged = true
	}
	if pressed := u.Control(name, lens.Box, ""); pressed && u.Double {
		p.fit()
	} else if !pressed && u.Held(name) && u.Moved != (geom.Point{}) {
		lens.LookAt(lens.Center().Sub(u.Moved.Mul(1 / lens.Scale())))
		p.dragged = true
	}
	p.dragged = p.dragged && lens.Zoomed()
	if !p.dragged && runner != nil {
		lens.LookAt(lens.Center().Lerp(p.laidOut.StateBox(runner.State()).Center(), min(1, 4*a.elapsed)))
	}
}
