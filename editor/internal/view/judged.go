package view

import (
	"cmp"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
)

// judgeNote says who scores a world that has no scene.
func (a *App) judgeNote() string {
	if command := a.s.Plan.Evaluator(); command != "" {
		return "There is no scene to watch. The judge is: " + command
	}
	return "There is no scene to watch. To score or evolve, start Mooreland with --evaluator COMMAND."
}

// showNoScene stands for a tab that has nothing to show under a judge.
func (a *App) showNoScene(box geom.Rect, why string) {
	box = geom.Around(box.Center(), geom.Pt(460, 130))
	a.u.Label(ui.CutTop(&box, 36), "Your program plays this world", ui.Style{Size: 17, Bold: true, Align: 0.5})
	a.u.Paragraph(ui.CutTop(&box, 56), why, ui.Style{Color: palette.Muted, Align: 0.5})
	if a.u.Button(geom.Around(box.Center(), geom.Pt(130, 30)), ui.Button{Name: "Back to Watch"}) {
		a.goTo(watchScreen)
	}
}

// showJudged gives the scene's room to the diagram.
func (a *App) showJudged(box geom.Rect) {
	u, s := a.u, a.s
	u.Label(strip(u, ui.CutBottom(&box, barHeight)), a.judgeNote(), ui.Muted())
	header := strip(u, ui.CutTop(&box, 34))
	u.Fill(box, palette.Panel)
	m := s.Lead().Machine
	if menu := ui.CutRight(&header, 82); u.Button(menu, ui.Button{Name: "Machine…", Tip: "Show another machine, explain this one or save it"}) {
		items := a.machineItems(s.Watch)
		if m != nil {
			items = append(items, ui.Item{}, a.explainItem(m), ui.Item{Text: "Save this one…", Do: func() { a.saveMachine(session.Machine("", m)) }})
		}
		u.OpenMenu(menu, items)
	}
	if m == nil {
		u.Label(box, "Click Evolve to find a machine, or draw one on the Machine tab.", ui.Style{Color: palette.Muted, Align: 0.5})
		return
	}
	style := ui.Style{Bold: true, Color: palette.Kind(m.Kind)}
	name := cmp.Or(s.Stage.Driver.Name, m.Kind.String())
	u.Label(ui.CutLeft(&header, min(u.Width(name, style)+12, 0.6*header.Dx())), name, style)
	a.watch.diagram.diagram.show(a, header, box.Inset(8), a.s.Role(), m, nil)
}
