package view

import (
	"math"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

type startView struct {
	cards   []card
	gallery gallery
	offset  float64
}

const narrowCard = 260

type card struct {
	scenario setup.Scenario
	spec     sim.Spec
	scene    sim.Scene
	scripted bool
}

func (v *startView) makeCards(s *session.Session) {
	gallery, teams := makeGallery(s)
	v.cards, v.gallery = []card{}, gallery
	for i, world := range s.Worlds.List {
		scenario, err := s.FirstScenario(world)
		if err != nil {
			continue // it can only be opened from a file
		}
		c := card{scenario: scenario, spec: world.Spec()}
		task, err := scenario.Task(scenario.Maps[0])
		if err == nil {
			agents, _ := scenario.Cast(session.StandIn(c.spec, fsm.Kind(i%2))) // it fails only without a driver
			c.scene, err = task.NewScene(3, agents)
		}
		for range 12 {
			if err == nil && !c.scene.Over() {
				c.scene.Tick()
			}
		}
		if s.Report(err) {
			v.cards = append(v.cards, c)
		}
	}
	v.cards = append(v.cards, teams...)
}

func (v *startView) show(a *App, screen geom.Rect) {
	u := a.u
	if v.cards == nil {
		v.makeCards(a.s)
	}
	// The last place is for the user's own files.
	const gap, header, margin = 14, 96, 20
	columns := min(max(4, len(v.cards)/2+1), 6) // for two rows
	rows := math.Ceil(float64(len(v.cards)+1) / float64(columns))
	width := min(screen.Dx()-2*margin, 1200)
	galleryHeight := v.gallery.height(width, gap)
	cardHeight := min(max((screen.Dy()-header-galleryHeight-margin)/rows-gap, 150), 300)
	size := geom.Pt(width, header+rows*(cardHeight+gap)+galleryHeight)
	u.Scroll("start", screen, max(screen.Dy(), size.Y+margin), &v.offset, func(content geom.Rect) {
		content.Max.Y -= margin // the header has its own above
		page := geom.Around(content.Center(), size)
		top := ui.CutTop(&page, header)
		mark := geom.XYWH(top.Min.X, top.Min.Y+14, 64, 64)
		u.Paint(func() { drawLogo(u.Painter, mark) })
		ui.CutLeft(&top, 80)
		u.Label(ui.CutTop(&top, 60), "Mooreland", ui.Style{Size: 36, Bold: true})
		u.Label(ui.CutTop(&top, 20), "Draw a map, evolve a small state machine on it, and watch it work.", ui.Style{Size: 15, Color: palette.Muted})
		var places []geom.Rect
		for range int(rows) {
			places = append(places, ui.Columns(ui.CutTop(&page, cardHeight), columns, gap)...)
			ui.CutTop(&page, gap)
		}
		for i, c := range v.cards {
			if c.show(a, places[i], i == 0) || i == 0 && u.Key(ebiten.KeyEnter) {
				c.open(a)
			}
		}
		showFiles(a, places[len(v.cards)])
		v.gallery.show(a, page, gap)
	})
}

// open goes back to the work in hand if that is of this world.
func (c card) open(a *App) {
	// A script's name does not tell, as the user's own may have the same one.
	if c.spec.Name == a.s.Spec.Name && (!c.scripted || c.scenario.World == a.s.Plan.Scenario.World) {
		a.goTo(watchScreen)
	} else {
		a.openScenario(c.scenario)
	}
}

func (c card) show(a *App, box geom.Rect, isDefault bool) (pressed bool) {
	u, rim := a.u, palette.Border
	if u.Over(box) {
		rim = palette.Accent
		u.Cursor(ebiten.CursorShapePointer)
	}
	// In a low window the summary becomes a tip, and leaves its room to the picture.
	summary, tip, caption := c.spec.Summary, "", 70.0
	if box.Dy() < 190 {
		summary, tip, caption = "", c.spec.Summary, 28
	} else if box.Dx() < narrowCard {
		caption = 88
	}
	pressed = u.Control(c.spec.Title, box, tip)
	u.Card(box, palette.Panel, rim)
	box = box.Inset(12)
	picture := ui.CutTop(&box, box.Dy()-caption)
	u.Fill(picture, palette.Backdrop)
	camera := paint.Fit(paint.Frame(c.scene, c.scenario.Maps[0].Map, sim.View{Blend: 1}), picture, 0)
	a.paintScene(c.scene, nil, camera, sim.View{Blend: 1})
	title := ui.CutTop(&box, 36)
	u.Label(title, c.spec.Title, ui.Style{Size: 17, Bold: true})
	if isDefault && title.Dx() > 155 {
		u.Label(title, "Press Enter", ui.Style{Size: 12, Color: palette.Accent, Align: 1})
	}
	u.Paragraph(box, summary, ui.Style{Color: palette.Muted})
	return pressed
}

func showFiles(a *App, box geom.Rect) {
	u := a.u
	u.Card(box, palette.Backdrop, palette.Border)
	hintHeight, rim := 44.0, 12.0
	if box.Dx() < narrowCard {
		hintHeight, rim = 60, 7
	}
	box = box.Inset(rim)
	buttons := ui.Columns(ui.CutTop(&box, 34), 2, rim/2+2)
	for i, do := range []func(){a.askNewMap, a.askOpen} {
		if u.Button(buttons[i], ui.Button{Name: []string{"New map", "Open…"}[i], Tip: []string{"Ctrl+N", "Ctrl+O"}[i]}) {
			do()
		}
	}
	ui.CutTop(&box, 8)
	if len(a.s.Recent) == 0 || box.Dy() >= hintHeight+88 { // the hint gives way to three recent files
		u.Paragraph(ui.CutTop(&box, hintHeight), "Or drop a map, picture, scenario, script or saved run here.", ui.Muted())
	}
	u.Label(ui.CutTop(&box, 22), "Recent files", ui.Style{Bold: true})
	if len(a.s.Recent) == 0 {
		u.Label(ui.CutTop(&box, 22), "None yet.", ui.Muted())
	}
	for _, path := range a.s.Recent[:min(len(a.s.Recent), int(box.Dy()/22))] {
		row := ui.CutTop(&box, 22)
		if u.Row("recent "+filepath.Base(path), row, false, path) {
			a.openRecent(path)
		}
		u.Label(ui.Pad(row, 8, 0), filepath.Base(path), ui.Style{})
	}
}
