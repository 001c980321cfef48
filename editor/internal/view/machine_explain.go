package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/editor/internal/machinedoc"
	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/explain"
	"github.com/mooreland/mooreland/internal/palette"
)

const worthTip = "Worth is what the mean score loses without that part. Below 0, the part does harm."

func (a *App) explainItem(m *fsm.Machine) ui.Item {
	return ui.Item{Text: "Explain this one", Do: func() {
		a.screen, a.machine = machineScreen, machineView{}
		a.s.EditMachine(session.Machine("", m))
		a.s.Workshop.Insight.Wanted = true
	}}
}

func worth(value float64) string { return "worth " + textfile.Rounded(value, 2) }

func transitionFigures(t explain.Transition) string {
	if t.Fired == nil {
		return worth(t.Worth)
	} else if *t.Fired == 0 {
		return "never fired"
	}
	return fmt.Sprintf("%d×, %s", *t.Fired, worth(t.Worth))
}

func stateFigures(s explain.State) string {
	var figures []string
	if s.Share != nil {
		figures = append(figures, explain.Percent(*s.Share)+" of the time")
	}
	if s.Worth != nil {
		figures = append(figures, worth(*s.Worth))
	}
	return strings.Join(figures, ", ")
}

// transitionNotes are the figures for the diagram's arrows.
func transitionNotes(e *explain.Explanation) map[fsm.Edge]string {
	notes := map[fsm.Edge]string{}
	for i := 0; e != nil && i < len(e.Transitions); i++ {
		notes[e.Transitions[i].Edge] = transitionFigures(e.Transitions[i])
	}
	return notes
}

// paintInsight tags each state with its share of the time, and has the sentences as tooltips.
func (v *machineView) paintInsight(u *ui.UI, e *explain.Explanation) {
	for i, state := range e.States {
		box := v.screenBox(v.laidOut.StateBox(i))
		u.Tip(box, state.Sentence+"\n"+stateFigures(state))
		if state.Share != nil {
			text, style := explain.Percent(*state.Share), ui.Style{Size: 11, Bold: true, Color: palette.Ink, Align: 0.5}
			tag := v.tagBox(i, geom.Pt(u.Width(text, style)+10, 14))
			u.Round(tag, palette.Accent)
			u.Label(tag, text, style)
		}
	}
	for _, t := range e.Transitions {
		u.Tip(v.screenBox(v.laidOut.LabelBox(t.Edge)), t.Sentence)
	}
}

// tagBox is under a state, or else at the first place on its rim that hides no arrowhead.
func (v *machineView) tagBox(state int, size geom.Point) geom.Rect {
	box, heads := v.screenBox(v.laidOut.StateBox(state)), v.laidOut.Arrowheads(state)
	for _, x := range []float64{box.Center().X, box.Max.X, box.Min.X} {
		for _, y := range []float64{box.Max.Y + 4, box.Min.Y - 4} {
			tag := geom.Around(geom.Pt(x, y), size)
			if !slices.ContainsFunc(heads, func(head geom.Rect) bool { return v.screenBox(head).Overlaps(tag) }) {
				return tag
			}
		}
	}
	return geom.Around(geom.Pt(box.Center().X, box.Max.Y+4), size)
}

// insightRows has the sentence for what is selected, or else for every part.
func (a *App) insightRows() {
	w := a.s.Workshop
	e := w.Insight.Explanation
	if w.Insight.Problem != nil {
		a.noteRow(w.Insight.Problem.Error(), ui.Style{Size: 12, Color: palette.Danger})
		return
	} else if e == nil {
		a.dock.Cell(22, func(row geom.Rect) {
			if a.u.Button(ui.CutRight(&row, 60), ui.Button{Name: "cancel explaining", Text: "Cancel"}) {
				w.Insight.Wanted = false
			}
			a.u.Label(ui.Pad(row, 4, 0), "Playing without each part in turn…", ui.Muted())
		})
		return
	}
	if len(w.Nodes) == 0 {
		a.layoutRow(e)
		for _, warning := range e.Warnings {
			a.noteRow(sentence(warning), ui.Muted())
		}
	}
	for i, state := range e.States {
		if len(w.Nodes) == 0 || len(w.Nodes) == 1 && w.Nodes[0] == i && w.Transition == machinedoc.None {
			a.sentenceRow(fmt.Sprint("state sentence ", i+1), state.Sentence, stateFigures(state), func() { w.Select(i) })
		}
	}
	for i, t := range e.Transitions {
		if len(w.Nodes) == 0 || t.Edge == (fsm.Edge{State: w.Nodes[0], Index: w.Transition}) {
			a.sentenceRow(fmt.Sprint("transition sentence ", i+1), t.Sentence, transitionFigures(t), func() { w.SelectTransition(t.Edge) })
		}
	}
}

func (a *App) layoutRow(e *explain.Explanation) {
	if a.s.Judged() {
		a.noteRow(fmt.Sprintf("The worst layout scores %s, and the best %s.", textfile.Rounded(e.Worst.Fitness, 2), textfile.Rounded(e.Best.Fitness, 2)), ui.Muted())
		return
	}
	a.dock.Cell(24, func(row geom.Rect) {
		a.u.Label(ui.Pad(ui.CutLeft(&row, 48), 4, 0), "Watch", ui.Muted())
		for i, box := range ui.Columns(row, 2, 4) {
			which, layout := []string{"worst", "best"}[i], []explain.Layout{e.Worst, e.Best}[i]
			button := ui.Button{Name: which + " layout", Text: which + ": " + textfile.Rounded(layout.Fitness, 1), Tip: fmt.Sprintf("Watch the %s of the %d layouts, which is episode %d", which, e.Episodes, layout.Episode)}
			if a.u.Button(box, button) && a.s.Report(a.s.WatchLayout(which, layout)) {
				a.goTo(watchScreen)
			}
		}
	})
}

func (a *App) sentenceRow(name, text, figures string, pick func()) {
	u, style, width := a.u, ui.Style{Size: 12}, a.dock.Width()-8
	a.dock.Cell(u.Height(text, width, style)+18, func(box geom.Rect) {
		if u.Row(name, box, false, worthTip) {
			pick()
		}
		box = geom.XYWH(box.Min.X+4, box.Min.Y+1, width, box.Dy()-2)
		u.Label(ui.CutBottom(&box, 16), figures, ui.Style{Size: 12, Color: palette.Accent})
		u.Paragraph(box, text, style)
	})
}
