package view

import (
	"math"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/geom"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/sim"
)

type startView struct {
	cards  []card
	offset float64
}

type card struct {
	scenario sim.Scenario
	spec     sim.Spec
	scene    sim.Scene
}

func (v *startView) makeCards(s *session.Session) {
	v.cards = []card{}
	for i, world := range s.Worlds {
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
}

func (v *startView) show(a *App, screen geom.Rect) {
	u := a.u
	if v.cards == nil {
		v.makeCards(a.s)
	}
	const columns, cardHeight, gap, header, footer = 3, 290, 18, 104, 180
	rows := math.Ceil(float64(len(v.cards)) / columns)
	height := max(screen.Dy(), header+rows*(cardHeight+gap)+footer+40)
	u.Scroll("start", screen, height, &v.offset, func(content geom.Rect) {
		page := geom.Around(content.Center(), geom.Pt(900, header+rows*(cardHeight+gap)+footer))
		top := ui.CutTop(&page, header)
		mark := geom.XYWH(top.Min.X, top.Min.Y+14, 64, 64)
		u.Paint(func() { drawLogo(u.Painter, mark) })
		ui.CutLeft(&top, 80)
		u.Label(ui.CutTop(&top, 60), "Mooreland", ui.Style{Size: 36, Bold: true})
		u.Label(ui.CutTop(&top, 20), "Draw a map, evolve a small state machine on it, and watch it work.", ui.Style{Size: 15, Color: palette.Muted})
		var places []geom.Rect
		for i, c := range v.cards {
			if i%columns == 0 {
				places = ui.Columns(ui.CutTop(&page, cardHeight), columns, gap)
				ui.CutTop(&page, gap)
			}
			if c.show(a, places[i%columns], i == 0) || i == 0 && u.Key(ebiten.KeyEnter) {
				c.open(a)
			}
		}
		v.showFiles(a, page, gap)
	})
}

// open goes back to the work in hand if that is of this world.
func (c card) open(a *App) {
	if c.spec.Name == a.s.Spec.Name {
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
	pressed = u.Control(c.spec.Title, box, "")
	u.Card(box, palette.Panel, rim)
	box = box.Inset(12)
	picture := ui.CutTop(&box, 196)
	u.Fill(picture, palette.Backdrop)
	camera := paint.Fit(sim.Frame(c.scene, c.scenario.Maps[0].Map, sim.View{Blend: 1}), picture, 0)
	a.paintScene(c.scene, camera, sim.View{Blend: 1})
	title := ui.CutTop(&box, 36)
	u.Label(title, c.spec.Title, ui.Style{Size: 17, Bold: true})
	if isDefault {
		u.Label(title, "Press Enter", ui.Style{Size: 12, Color: palette.Accent, Align: 1})
	}
	u.Paragraph(box, c.spec.Summary, ui.Style{Color: palette.Muted})
	return pressed
}

func (v *startView) showFiles(a *App, box geom.Rect, gap float64) {
	u, columns := a.u, ui.Columns(box, 3, gap)
	left, recent := columns[0], columns[1].Union(columns[2])
	for i, do := range []func(){a.askNewMap, a.askOpen} {
		if u.Button(ui.CutTop(&left, 36), ui.Button{Name: []string{"New map", "Open…"}[i], Tip: []string{"Ctrl+N", "Ctrl+O"}[i]}) {
			do()
		}
		ui.CutTop(&left, 10)
	}
	u.Paragraph(left, "Or drop a map, a picture, a scenario, a script or a saved run on this window.", ui.Muted())
	u.Label(ui.Pad(ui.CutTop(&recent, 22), 8, 0), "Recent files", ui.Style{Bold: true})
	if len(a.s.Recent) == 0 {
		u.Label(ui.Pad(ui.CutTop(&recent, 22), 8, 0), "None yet.", ui.Muted())
	}
	for _, path := range a.s.Recent[:min(len(a.s.Recent), 7)] {
		row := ui.CutTop(&recent, 22)
		if u.Row("recent "+filepath.Base(path), row, false, path) {
			a.openPath(path)
		}
		row = ui.Pad(row, 8, 0)
		u.Label(ui.CutLeft(&row, 220), filepath.Base(path), ui.Style{})
		u.Label(row, filepath.Dir(path), ui.Muted().Aligned(1))
	}
}
