package view

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/machinedoc"
	"github.com/mooreland/mooreland/editor/internal/playback"
	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/diagram"
	"github.com/mooreland/mooreland/internal/explain"
	"github.com/mooreland/mooreland/internal/palette"
)

type machineView struct {
	of        *fsm.Design
	explained *explain.Explanation // on the diagram, or nil
	laidOut   *diagram.Diagram
	scale     float64    // 0 to fit
	center    geom.Point // of the diagram, in the middle of the canvas
	box       geom.Rect
	gesture   machineGesture
	from      int        // the node that a transition is being drawn from
	grip      geom.Point // where on the diagram a move has got to
}

type machineGesture int

const (
	resting machineGesture = iota
	panning
	moving
	connecting
)

func (v *machineView) toScreen(p geom.Point) geom.Point {
	return v.box.Center().Add(p.Sub(v.center).Mul(v.scale))
}

func (v *machineView) toDiagram(p geom.Point) geom.Point {
	return v.center.Add(p.Sub(v.box.Center()).Mul(1 / v.scale))
}

func (v *machineView) screenBox(box geom.Rect) geom.Rect {
	return geom.Bounds(v.toScreen(box.Min), v.toScreen(box.Max))
}

func (v *machineView) show(a *App, box geom.Rect) {
	u, s := a.u, a.s
	if s.Workshop == nil { // another world has been opened
		a.goTo(machineScreen)
	}
	bottom, top := ui.CutBottom(&box, barHeight), strip(u, ui.CutTop(&box, 34))
	var lower geom.Rect
	if !s.Judged() {
		lower = ui.CutBottom(&box, max(150, math.Round(0.26*box.Dy())))
	}
	v.box = box
	v.layOut(s)
	v.showTools(a, top)
	v.layOut(s)
	v.pointer(a)
	s.TryEdits()
	v.layOut(s)
	u.Fill(box, palette.Panel)
	u.Within(box, func() { v.paint(a) })

	if s.Judged() {
		u.Label(strip(u, bottom), a.judgeNote(), ui.Muted())
		return
	}
	u.Fill(lower, palette.Bar)
	player := s.Stage.Player
	if player == nil {
		u.Paragraph(lower.Inset(12), s.Stage.Problem.Error(), ui.Style{Color: palette.Danger})
		strip(u, bottom)
		return
	}
	s.Stage.Clock.Run(a.elapsed, player)
	a.watch.showInspector(a, ui.CutRight(&lower, min(0.6*lower.Dx(), 440)), firstOfRole(player.Scene().Things(), s.Role()))
	a.showScene(player.Scene(), lower)
	hint := "Each edit plays from the start"
	if agent := firstOfRole(player.Scene().Things(), s.Role()); agent.Runner == nil {
		hint = "A built-in agent plays until your first edit"
	}
	a.showTransport(bottom, transport{players: []*playback.Player{player}, role: s.Role(), restart: s.Restart, hint: hint})
}

func (v *machineView) layOut(s *session.Session) {
	if design, e := s.Workshop.Design, s.Workshop.Insight.Explanation; v.of != design || v.explained != e {
		v.of, v.explained, v.laidOut = design, e, diagram.Annotated(context.Background(), *design, s.Spec.Vocabulary(), transitionNotes(e))
	}
	if bounds := v.laidOut.Bounds; v.scale == 0 {
		v.scale, v.center = min(1.25, (v.box.Dx()-30)/bounds.Dx(), (v.box.Dy()-50)/bounds.Dy()), bounds.Center()
	}
}

func (v *machineView) showTools(a *App, row geom.Rect) {
	u, s, w := a.u, a.s, a.s.Workshop
	button := func(name, tip string, disabled bool) (geom.Rect, bool) {
		box := ui.CutLeft(&row, u.Width(name, ui.Style{})+18)
		ui.CutLeft(&row, 4)
		return box, u.Button(box, ui.Button{Name: name, Tip: tip, Disabled: disabled})
	}
	before := w.Design
	if iconButton(u, &row, ui.Button{Name: "Undo", Icon: ui.UndoIcon, Tip: "Undo (Ctrl+Z)", Disabled: !w.CanUndo()}) || !u.Shift && u.Ctrl(ebiten.KeyZ) {
		w.Undo()
	}
	if iconButton(u, &row, ui.Button{Name: "Redo", Icon: ui.RedoIcon, Tip: "Redo (Ctrl+Y)", Disabled: !w.CanRedo()}) || u.Ctrl(ebiten.KeyY) || u.Ctrl(ebiten.KeyZ) {
		w.Redo()
	}
	if iconButton(u, &row, ui.Button{Name: "Fit", Icon: ui.FitIcon, Tip: "Fit the diagram (Home)"}) || u.Key(ebiten.KeyHome) {
		v.scale = 0
	}
	if _, pressed := button("+ State", "Add a state; so does a double-click on the canvas", false); pressed {
		s.Report(w.AddState(geom.Pt(v.laidOut.Bounds.Max.X+90, v.laidOut.Bounds.Center().Y)))
		v.scale = 0
	}
	if _, pressed := button("Group", "Make a superstate of the selected states (Ctrl+G). Its transitions come first for all of them.", len(w.Nodes) == 0); pressed || u.Ctrl(ebiten.KeyG) {
		s.Report(w.Gather())
	}
	if _, pressed := button("Delete", "Delete the selection (Delete)", len(w.Nodes) == 0); pressed || u.Key(ebiten.KeyDelete) || u.Key(ebiten.KeyBackspace) {
		s.Report(w.Delete())
	}
	if _, pressed := button("Tidy", "Lay the states out afresh", false); pressed {
		w.Arrange(s.AutomaticPlaces(*w.Design))
		v.scale = 0
	}
	if box, pressed := button("Start from…", "Edit another machine, or a blank one", false); pressed {
		edit := func(d session.Driver) {
			s.EditMachine(d)
			v.scale = 0
		}
		items := slices.DeleteFunc(a.machineItems(edit), func(item ui.Item) bool { return strings.HasPrefix(item.Text, session.Builtin("").Name) })
		for _, kind := range []fsm.Kind{fsm.Mealy, fsm.Moore} {
			items = slices.Insert(items, 0, ui.Item{Text: "A blank " + kind.String() + " machine", Do: func() { edit(session.Machine("", session.StillMachine(kind))) }})
		}
		u.OpenMenu(box, items)
	}
	toggle(u, &row, "Explain", "Show the time in each state, how often each transition fires, and what the score loses without it (X)", &w.Insight.Wanted)
	if u.Key(ebiten.KeyX) {
		w.Insight.Wanted = !w.Insight.Wanted
	}
	if u.Key(ebiten.KeyL) {
		s.Report(w.ToggleLock())
	}
	if u.Key(ebiten.KeyEscape) {
		w.Select()
		v.gesture = resting
	} else if w.Design != before {
		v.gesture = resting
	}
	u.Label(row, w.Flat.Kind.String()+": "+size(w.Flat), ui.Muted().Aligned(1))
}

// knob is where a transition is dragged out of a node.
func (v *machineView) knob(node int) geom.Point {
	box := v.screenBox(v.laidOut.StateBox(node))
	return geom.Pt(box.Max.X+2, box.Center().Y)
}

// under returns the node at the pointer, and whether the pointer is on its knob.
func (v *machineView) under(mouse geom.Point) (node int, onKnob, found bool) {
	for node := range len(v.of.Places) + len(v.of.Groups) {
		if v.knob(node).Dist(mouse) < 9 {
			return node, true, true
		}
	}
	node, found = v.laidOut.NodeAt(v.toDiagram(mouse))
	return node, false, found
}

func (v *machineView) pointer(a *App) {
	u, s, w := a.u, a.s, a.s.Workshop
	at := v.toDiagram(u.Mouse)
	node, onKnob, onNode := v.under(u.Mouse)
	if u.Over(v.box) && u.Wheel != 0 {
		v.scale = min(max(v.scale*math.Pow(1.15, u.Wheel), 0.1), 3)
		v.center = v.center.Add(at.Sub(v.toDiagram(u.Mouse)))
	}
	switch pressed := u.Control("diagram", v.box, ""); {
	case pressed && onKnob:
		v.gesture, v.from = connecting, node
	case pressed && onNode && u.Shift:
		w.Toggle(node)
	case pressed && onNode:
		w.Select(w.Nodes...)
		if !slices.Contains(w.Nodes, node) {
			w.Select(node)
		}
		v.gesture, v.grip = moving, at
	case pressed:
		if edge, found := v.laidOut.TransitionAt(at); found {
			w.SelectTransition(edge)
		} else {
			w.Select()
			if u.Double {
				s.Report(w.AddState(at))
			} else {
				v.gesture = panning
			}
		}
	case v.gesture == panning || u.PanDown && u.Over(v.box):
		v.center = v.center.Sub(u.Moved.Mul(1 / v.scale))
	case v.gesture == moving:
		by := geom.Pt(math.Round(at.X-v.grip.X), math.Round(at.Y-v.grip.Y))
		v.grip = v.grip.Add(by)
		s.Report(w.Move(by))
	case v.gesture == connecting && u.Released && onNode:
		s.Report(w.Connect(v.from, node, at))
	case v.gesture == connecting && u.Released && v.box.Contains(u.Mouse):
		s.Report(w.Connect(v.from, machinedoc.None, at))
	}
	if !u.Down || u.Released {
		v.gesture = resting
	}
}

func (v *machineView) paint(a *App) {
	u, w, d := a.u, a.s.Workshop, v.laidOut
	moved := pen.Moved{Pen: u.Painter, Scale: v.scale, Shift: v.toScreen(geom.Point{})}
	u.Paint(func() { d.Draw(moved, diagram.Dark(), nil) })
	outline := func(box geom.Rect, color palette.Color) {
		u.Paint(func() { u.Outline(pen.Rounded(box, 20), 2, color.Solid()) })
	}
	if player := a.s.Stage.Player; player != nil {
		if runner := firstOfRole(player.Scene().Things(), a.s.Role()).Runner; runner != nil && runner.Machine() == w.Flat {
			outline(v.screenBox(d.StateBox(runner.State())), palette.Accent)
		}
	}
	hovered, _, isHovered := v.under(u.Mouse)
	for node := range len(v.of.Places) + len(v.of.Groups) {
		box, knob := v.screenBox(d.StateBox(node)), v.knob(node)
		u.Targets[fmt.Sprint("node ", node+1)], u.Targets[fmt.Sprint("knob ", node+1)] = box, geom.Around(knob, geom.Pt(8, 8))
		selected := slices.Contains(w.Nodes, node) && w.Transition == machinedoc.None
		if selected {
			outline(box.Inset(-5), palette.White)
		}
		if selected || isHovered && hovered == node && u.Over(v.box) {
			u.Paint(func() {
				u.Circle(knob, 7, palette.White.Solid())
				u.Write("+", knob, ui.Style{Size: 13, Bold: true, Color: palette.Ink, Align: 0.5})
			})
		}
	}
	if v.explained != nil {
		v.paintInsight(u, v.explained)
	}
	if w.Transition != machinedoc.None {
		box := v.screenBox(d.LabelBox(fsm.Edge{State: w.Nodes[0], Index: w.Transition})).Inset(-2)
		u.Paint(func() { u.Outline(pen.Rounded(box, 4), 2, palette.White.Solid()) })
	}
	if v.gesture == connecting {
		line := []geom.Point{v.knob(v.from), u.Mouse}
		u.Paint(func() { u.Line(line, 2, palette.White.Solid()) })
	}
	hint := "Drag a state's + to another for a transition. Double-click adds a state; Shift+click selects several."
	if v.explained != nil {
		hint = "In green: each state's share of the time; how often each transition fired, and what the score loses without it."
	}
	u.Label(geom.XYWH(v.box.Min.X+8, v.box.Max.Y-22, v.box.Dx()-16, 20), hint, ui.Muted())
}
