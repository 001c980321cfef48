package view

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/internal/setup"
)

// drawLogo draws two states and the way between them.
func drawLogo(p pen.Pen, box geom.Rect) {
	m := pen.Moved{Pen: p, Scale: box.Dx() / 16, Shift: box.Min}
	m.Line([]geom.Point{{X: 4.5, Y: 11}, {X: 4.5, Y: 6.5}, {X: 6.5, Y: 4.5}, {X: 11, Y: 4.5}}, 1.2, palette.Muted.Solid())
	m.Line([]geom.Point{{X: 11.5, Y: 5}, {X: 11.5, Y: 9.5}, {X: 9.5, Y: 11.5}, {X: 5, Y: 11.5}}, 1.2, palette.Muted.Solid())
	m.Circle(geom.Pt(4.5, 11.5), 3.8, palette.Moore.Solid())
	m.Circle(geom.Pt(11.5, 4.5), 3.8, palette.Mealy.Solid())
}

func (a *App) showTopBar(bar geom.Rect) {
	u := a.u
	u.Fill(bar, palette.Bar)
	u.Fill(geom.XYWH(0, bar.Max.Y-1, bar.Dx(), 1), palette.Border)
	row := ui.Pad(bar, 6, 5)
	logo := ui.CutLeft(&row, 116)
	if u.Row("Mooreland", logo, false, "Back to the start screen") {
		a.goTo(startScreen)
	}
	mark := geom.Around(ui.CutLeft(&logo, 30).Center(), geom.Pt(20, 20))
	u.Paint(func() { drawLogo(u.Painter, mark) })
	u.Label(logo, "Mooreland", ui.Style{Size: 15, Bold: true})
	for i, items := range []func() []ui.Item{a.fileMenu, a.worldMenu, a.mapsMenu} {
		if box := ui.CutLeft(&row, 54); u.Button(box, ui.Button{Name: []string{"File", "World", "Maps"}[i], Flat: true}) {
			u.OpenMenu(box, items())
		}
	}

	tips := []string{"Draw the map (1)", "Evolve a machine and watch it (2)", "See one generation of the classic search (3)", "Moore against Mealy (4)", "Edit the machine on show (5)"}
	tabs := ui.Columns(geom.Around(bar.Center(), geom.Pt(430, row.Dy())), 5, 4)
	for i, tab := range []screen{editScreen, watchScreen, populationScreen, compareScreen, machineScreen} {
		if u.Button(tabs[i], ui.Button{Name: string(tab), Tip: tips[i], On: a.screen == tab, Color: palette.Text}) || u.Char('1'+rune(i)) && !(a.s.Stage.Playing && a.screen == watchScreen) {
			a.goTo(tab)
		}
	}
	if u.Button(ui.CutRight(&row, 28), ui.Button{Name: "?", Tip: "Shortcuts (?)"}) {
		a.showShortcuts()
	}
	row.Min.X = tabs[4].Max.X
	subject := a.s.Spec.Title + " on " + a.documentName()
	if a.s.Judged() {
		subject = a.s.Spec.Title
	}
	u.Label(ui.Pad(row, 10, 0), subject, ui.Muted().Aligned(1))
}

func (a *App) fileMenu() []ui.Item {
	s := a.s
	shown := session.Driver{Agent: s.Lead()}
	if a.screen == machineScreen && s.Workshop != nil {
		shown = session.Machine("", s.Workshop.Flat)
	}
	when := func(possible bool, do func()) func() {
		if possible {
			return do
		}
		return nil
	}
	items := []ui.Item{
		{Text: "New map…", Keys: "Ctrl+N", Do: a.askNewMap},
		{Text: "Open…", Keys: "Ctrl+O", Do: a.askOpen},
		{},
		{Text: "Save map", Keys: "Ctrl+S", Do: func() { a.saveMap(nil) }},
		{Text: "Save map as…", Keys: "Ctrl+Shift+S", Do: func() { a.saveMapAs(nil) }},
		{Text: "Save scene as scenario…", Do: when(!s.Judged(), func() { a.askSave("Save the scene", "scene.xml", s.SaveScene) })},
		{Text: "Save run…", Do: when(s.Run != nil && s.Run.Result != nil, func() { a.saveRun(s.Run) })},
		{Text: "Save or export machine…", Do: when(shown.Machine != nil, func() { a.saveMachine(shown) })},
		{Text: "Export Godot kit…", Do: when(shown.Machine != nil, func() { a.exportGodot(shown) })},
		{Text: "Save a trace of play…", Do: when(shown.Machine != nil, func() { a.saveTrace(shown.Machine) })},
		{Text: "Check a game's trace…", Do: when(shown.Machine != nil, func() { a.checkTrace(shown.Machine) })},
	}
	if agent := s.Cast()[0]; s.CanExport(agent) {
		items = append(items, ui.Item{Text: "Export the driver…", Do: func() { a.exportAgent(agent) }})
	}
	if len(s.Recent) > 0 {
		items = append(items, ui.Item{})
	}
	for _, path := range s.Recent {
		folder := strings.TrimSuffix(filepath.Base(filepath.Dir(path)), ".")
		items = append(items, ui.Item{Text: filepath.Base(path), Keys: folder, Do: func() { a.openRecent(path) }})
	}
	if browser.Inside { // a page cannot close itself
		return items
	}
	return append(items, ui.Item{}, ui.Item{Text: "Quit", Keys: "Ctrl+Q", Do: a.askToQuit})
}

func (a *App) worldMenu() (items []ui.Item) {
	if a.s.HasJudge() {
		items = []ui.Item{{Text: "Your game", Keys: "--evaluator", Do: func() {
			a.afterSaving(func() {
				if a.s.Report(a.s.ReturnToJudge()) {
					a.opened(false)
				}
			})
		}}, {}}
	}
	lastScripted := false // the gallery's scripts share one group
	for i, scenario := range a.s.Scenarios {
		_, scripted := scenario.World.(setup.Sourced)
		if i > 0 && scenario.World.Spec().Name != a.s.Scenarios[i-1].World.Spec().Name && !(scripted && lastScripted) {
			items = append(items, ui.Item{})
		}
		items = append(items, ui.Item{Text: scenario.Name, Keys: scenario.World.Spec().Title, Do: func() { a.openScenario(scenario) }})
		lastScripted = scripted
	}
	return items
}

func (a *App) mapsMenu() (items []ui.Item) {
	for _, name := range library.MapNames() {
		items = append(items, ui.Item{Text: name, Do: func() { a.openIfRead(a.s.ExamineBuiltin(name)) }})
	}
	return items
}

func (a *App) fileShortcuts() {
	switch u := a.u; {
	case u.Ctrl(ebiten.KeyN):
		a.askNewMap()
	case u.Ctrl(ebiten.KeyO):
		a.askOpen()
	case a.screen == machineScreen && u.Ctrl(ebiten.KeyS):
		a.saveMachine(session.Machine("", a.s.Workshop.Flat))
	case u.Shift && u.Ctrl(ebiten.KeyS):
		a.saveMapAs(nil)
	case u.Ctrl(ebiten.KeyS):
		a.saveMap(nil)
	case !browser.Inside && u.Ctrl(ebiten.KeyQ):
		a.askToQuit()
	case u.Char('?') || u.Key(ebiten.KeyF1):
		a.showShortcuts()
	}
}

// showNotices stacks them under the top bar. They never take a click meant for
// what lies beneath, and go with the user's next click or key, or after a while.
func (a *App) showNotices() {
	u, s := a.u, a.s
	s.Notices = slices.DeleteFunc(s.Notices, func(n session.Notice) bool {
		age := time.Since(n.Time)
		return age > []time.Duration{4, 15, 15, 60}[n.Level]*time.Second || u.Acted() && age > 700*time.Millisecond
	})
	const width = 480
	left, top, style := (u.Screen.Dx()-panelWidth-width)/2, float64(barHeight+44), ui.Style{}
	if len(a.dialogs) > 0 {
		left, top = (u.Screen.Dx()-width)/2, 4
	}
	for _, notice := range slices.Backward(s.Notices) {
		color := []palette.Color{palette.Accent, palette.Accent, palette.Warning, palette.Danger}[notice.Level]
		box := geom.XYWH(left, top, width, min(u.Height(notice.Text, width-24, style), 120)+16)
		u.Card(box, color.Mix(palette.Bar, 0.85), color)
		u.Within(box.Inset(4), func() { u.Paragraph(ui.Pad(box, 12, 8), notice.Text, style) })
		top = box.Max.Y + 6
		if len(a.dialogs) > 0 {
			return // only the latest fits above a dialog
		}
	}
}
