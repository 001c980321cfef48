package view

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/sim"
)

const galleryHeading, smallCardRim, smallCardTitle = 30, 8, 30

// A gallery is the start screen's row of scripted characters.
type gallery []card

// makeGallery keeps apart the scripts with roles, which get cards as large as the worlds'.
func makeGallery(s *session.Session) (g gallery, teams []card) {
	const ticksPlayed = 85 // enough for each to have something to show
	for _, exhibit := range s.Gallery {
		c := card{scenario: exhibit.Scenario, spec: exhibit.Scenario.World.Spec(), scripted: true}
		task, err := c.scenario.Task(c.scenario.Maps[0])
		if err == nil {
			c.scene, err = task.NewScene(3, exhibit.Cast())
		}
		if !s.Report(err) {
			continue
		}
		for range ticksPlayed {
			c.scene.Tick()
		}
		c.scene = newStill(c.scene)
		if len(c.spec.Roles) > 0 {
			teams = append(teams, c)
		} else {
			g = append(g, c)
		}
	}
	return g, teams
}

// height returns the room that the row takes on a page of some width.
func (g gallery) height(width, gap float64) float64 {
	if len(g) == 0 {
		return 0
	}
	shape := g[0].scenario.Maps[0].Map.Bounds
	pictureWidth := (width+gap)/float64(len(g)) - gap - 2*smallCardRim
	return galleryHeading + smallCardRim + pictureWidth*shape.Dy()/shape.Dx() + smallCardTitle
}

func (g gallery) show(a *App, box geom.Rect, gap float64) {
	if len(g) == 0 {
		return
	}
	heading, bold := ui.CutTop(&box, galleryHeading), ui.Style{Size: 17, Bold: true}
	a.u.Label(ui.CutLeft(&heading, a.u.Width("Gallery", bold)+12), "Gallery", bold)
	a.u.Label(heading, "Each is one short script. Watch its model-written reference machine, then evolve your own.", ui.Muted())
	for i, place := range ui.Columns(box, len(g), gap) {
		if g[i].showSmall(a, place) {
			g[i].open(a)
		}
	}
}

// showSmall has room only for a picture and a title, so the summary is a tip.
func (c card) showSmall(a *App, box geom.Rect) (pressed bool) {
	u, rim := a.u, palette.Border
	if u.Over(box) {
		rim = palette.Accent
		u.Cursor(ebiten.CursorShapePointer)
	}
	pressed = u.Control(c.spec.Title, box, c.spec.Summary)
	u.Card(box, palette.Panel, rim)
	u.Label(ui.Pad(ui.CutBottom(&box, smallCardTitle), 10, 0), c.spec.Title, ui.Style{Size: 15, Bold: true})
	box.Max.Y += smallCardRim // the title stands in for the rim below
	a.paintScene(c.scene, nil, paint.Fit(c.scenario.Maps[0].Map.Bounds, box.Inset(smallCardRim), 0), sim.View{Blend: 1})
	return pressed
}
