package diagram

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/palette"
)

// A Theme is a diagram's colours, apart from its kind of machine's.
type Theme struct{ Paper, Ink, Faint, Lit palette.Color }

// Dark suits the window.
func Dark() Theme {
	return Theme{palette.Panel, palette.Text, palette.Muted.Mix(palette.Dim, 0.6), palette.Accent}
}

// Light suits paper.
func Light() Theme { return Theme{palette.White, palette.Ink, palette.Dim, palette.Accent} }

// Draw paints the diagram. With a runner, the active state and the latest
// transition light up, and transitions that have not fired are dimmed. Without,
// only what can never be reached is.
func (d *Diagram) Draw(p pen.Pen, theme Theme, runner *fsm.Runner) {
	kind := palette.Kind(d.machine.Kind)
	lit, fired := fsm.Edge{State: -1}, map[fsm.Edge]bool{}
	if runner != nil {
		if last, changed := runner.Last(); changed {
			lit = d.drawn(last)
		}
		for _, edge := range runner.Fired() {
			fired[d.drawn(edge)] = true
		}
	}
	live := func(from int, l line) bool {
		if runner != nil {
			return fired[fsm.Edge{State: from, Index: l.index}]
		}
		return d.states[from].reachable && l.canFire
	}
	d.drawFrames(p, theme)
	for _, a := range d.arrows {
		color, width := theme.Faint.Mix(theme.Paper, 0.35), 1.2
		if slices.ContainsFunc(a.lines, func(l line) bool { return lit == fsm.Edge{State: a.from, Index: l.index} }) {
			color, width = theme.Lit, 2.5
		} else if slices.ContainsFunc(a.lines, func(l line) bool { return live(a.from, l) }) {
			color, width = theme.Ink.Mix(theme.Paper, 0.2), 1.5
		}
		drawArrow(p, a.path, width, color)
	}
	for _, a := range d.arrows {
		p.Polygon(pen.Rounded(a.label, 4), theme.Paper.Solid())
		for i, l := range a.lines {
			row := geom.XYWH(a.label.Min.X, a.label.Min.Y+float64(i)*lineHeight, a.label.Dx(), lineHeight)
			guardInk, actionInk := theme.Ink, kind.Mix(theme.Ink, 0.3)
			if edge := (fsm.Edge{State: a.from, Index: l.index}); edge == lit {
				p.Polygon(row.Corners(), theme.Lit.Solid())
				guardInk, actionInk = palette.Ink, palette.Ink
			} else if l.note {
				guardInk = theme.Lit
			} else if !live(a.from, l) {
				guardInk, actionInk = theme.Faint, theme.Faint
			}
			middle := row.Center().Add(geom.Pt(padlockRoom(l.padlock)/2, 0))
			if l.padlock {
				drawPadlock(p, row.Center().Sub(geom.Pt(l.width()/2-4, 0)), guardInk)
			}
			if l.guard != "" {
				p.Text(middle.Sub(geom.Pt((pen.TextWidth(l.action, labelText)+l.gap())/2, 0)), labelText, l.guard, guardInk.Solid())
			}
			if l.action != "" {
				p.Text(middle.Add(geom.Pt((pen.TextWidth(l.guard, labelText)+l.gap())/2, 0)), labelText, l.action, actionInk.Solid())
			}
		}
	}
	start := d.start()
	tail := geom.Pt(start.Min.X+3, start.Center().Y)
	p.Circle(tail, 3, theme.Ink.Solid())
	drawArrow(p, []geom.Point{tail, {X: start.Max.X, Y: tail.Y}}, 1.5, theme.Ink)
	for i, state := range d.states {
		rim, fill, ink := kind, kind.Mix(theme.Paper, 0.82), theme.Ink
		round := float64(stateHeight)
		if group := i - len(d.states) + len(d.frames); group >= 0 {
			rim, fill, round = groupColor(group), groupColor(group).Mix(theme.Paper, 0.6), 8
		} else if runner != nil && runner.State() == i {
			rim, fill, ink = theme.Ink, kind, palette.Ink
		} else if !state.reachable {
			rim, fill, ink = theme.Faint.Mix(theme.Paper, 0.45), theme.Paper, theme.Faint
		}
		p.Polygon(pen.Rounded(state.box, round), rim.Solid())
		p.Polygon(pen.Rounded(state.box.Inset(1.5), round), fill.Solid())
		if state.locked {
			drawPadlock(p, geom.Pt(state.box.Min.X+14, state.box.Center().Y), ink)
		}
		p.Text(state.box.Center().Add(geom.Pt(padlockRoom(state.locked)/2, 0)), stateText, state.name, ink.Solid())
	}
}

func drawPadlock(p pen.Pen, at geom.Point, color palette.Color) {
	shackle := []geom.Point{{X: -2.2}, {X: -2.2, Y: -3}, {X: -1, Y: -4.6}, {X: 1, Y: -4.6}, {X: 2.2, Y: -3}, {X: 2.2}}
	for i := range shackle {
		shackle[i] = shackle[i].Add(at)
	}
	p.Line(shackle, 1.3, color.Solid())
	p.Polygon(geom.XYWH(at.X-4, at.Y-1, 8, 6).Corners(), color.Solid())
}

func drawArrow(p pen.Pen, path []geom.Point, width float64, color palette.Color) {
	tip := path[len(path)-1]
	back := path[len(path)-2].Sub(tip).Unit()
	neck, wing := tip.Add(back.Mul(6+width)), back.Left().Mul(2.5+width)
	p.Line(append(slices.Clip(path[:len(path)-1]), tip.Add(back.Mul(3))), width, color.Solid())
	p.Polygon([]geom.Point{tip, neck.Add(wing), neck.Sub(wing)}, color.Solid())
}
