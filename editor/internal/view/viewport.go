package view

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/sim"
)

// A viewport is a camera that fits the map until the user moves it.
type viewport struct {
	paint.Camera
	world   geom.Rect
	moved   bool
	panning bool
}

func (v *viewport) fit() { v.moved = false }

func (v *viewport) pan(pixels geom.Point) {
	if pixels != (geom.Point{}) {
		v.Center, v.moved = v.Center.Add(geom.Pt(-pixels.X, pixels.Y).Mul(1/v.Scale)), true
	}
}

// update takes the wheel, the right button and Home. cell bounds the zoom.
func (v *viewport) update(u *ui.UI, box, world geom.Rect, cell, margin float64) {
	fitted := paint.Fit(world, box, margin)
	v.Screen = box
	if !v.moved || math.Abs(v.world.Dx()-world.Dx())+math.Abs(v.world.Dy()-world.Dy()) > 1e-6*world.Dx() || u.Key(ebiten.KeyHome) {
		v.Camera, v.world, v.moved = fitted, world, false
	}
	if u.Over(box) && u.Wheel != 0 {
		under := v.ToWorld(u.Mouse)
		v.Scale = min(max(v.Scale*math.Pow(1.2, u.Wheel), fitted.Scale/4), max(400/cell, fitted.Scale))
		v.Center, v.moved = v.Center.Add(under.Sub(v.ToWorld(u.Mouse))), true
	}
	v.panning = v.panning && u.PanDown
	if v.panning {
		v.pan(u.Moved)
	}
	v.panning = v.panning || u.PanPressed && u.Over(box)
}

// gridLines draws every step, or every tenth of them where they would crowd.
func gridLines(p *ui.Painter, camera paint.Camera, box geom.Rect, origin geom.Point, step float64) {
	for step*camera.Scale < 7 {
		step *= 10
	}
	seen, shown := camera.Visible(), camera.Box(box)
	line := func(index float64) color.NRGBA {
		if math.Mod(index, 10) == 0 {
			return palette.Ink.Alpha(0.26)
		}
		return palette.Ink.Alpha(0.1)
	}
	for i := math.Ceil((max(box.Min.X, seen.Min.X) - origin.X) / step); origin.X+i*step <= min(box.Max.X, seen.Max.X); i++ {
		p.Rect(geom.XYWH(camera.ToScreen(geom.Pt(origin.X+i*step, 0)).X, shown.Min.Y, 1, shown.Dy()), line(i))
	}
	for i := math.Ceil((max(box.Min.Y, seen.Min.Y) - origin.Y) / step); origin.Y+i*step <= min(box.Max.Y, seen.Max.Y); i++ {
		p.Rect(geom.XYWH(shown.Min.X, camera.ToScreen(geom.Pt(0, origin.Y+i*step)).Y, shown.Dx(), 1), line(i))
	}
}

func (a *App) paintScene(scene sim.Scene, art *ui.Art, camera paint.Camera, view sim.View) {
	view.Seconds, view.Pixel = a.seconds(), 1/camera.Scale
	draw := func() { scene.Draw(camera.Canvas(a.u.Painter), view) }
	a.u.Within(camera.Screen, func() { a.u.Paint(func() { a.u.WithArt(art, draw) }) })
}

// showScene fits a scene on the session's map and clock into a box.
func (a *App) showScene(scene sim.Scene, box geom.Rect) {
	view := sim.View{Blend: a.s.Stage.Clock.Blend(), Routes: true}
	a.paintScene(scene, a.art.shown(), paint.Fit(paint.Frame(scene, a.s.Editor.Map(), view), box, 6), view)
}

// showLegend explains the ground's colours, from the right end of a row.
func showLegend(u *ui.UI, row *geom.Rect) {
	if row.Dx() < 190 {
		return
	}
	for _, key := range []struct {
		name      string
		penalties []int
	}{{"wall", []int{100}}, {"slower", []int{20, 50, 80}}, {"free", []int{0}}} {
		u.Label(ui.Pad(ui.CutRight(row, u.Width(key.name, ui.Muted())+12), 4, 0), key.name, ui.Muted())
		for _, penalty := range slices.Backward(key.penalties) {
			swatch := geom.Around(ui.CutRight(row, 12).Center(), geom.Pt(12, 12))
			u.Fill(swatch, palette.Ground(penalty))
			u.Tip(swatch, fmt.Sprintf("Penalty %d: %d %% of full speed", penalty, 100-penalty))
		}
	}
}

// toggle is a small button in a row that flips a value.
func toggle(u *ui.UI, row *geom.Rect, name, tip string, on *bool) {
	if u.Button(ui.CutLeft(row, u.Width(name, ui.Style{Bold: true})+16), ui.Button{Name: name, Tip: tip, On: *on, Color: palette.Muted}) {
		*on = !*on
	}
	ui.CutLeft(row, 4)
}

// iconButton is a square button at the left end of a row.
func iconButton(u *ui.UI, row *geom.Rect, b ui.Button) bool {
	defer ui.CutLeft(row, 4)
	return u.Button(ui.CutLeft(row, row.Dy()+2), b)
}

// strip paints a bar, and returns the room in it.
func strip(u *ui.UI, bar geom.Rect) geom.Rect {
	u.Fill(bar, palette.Bar)
	return ui.Pad(bar, 6, 5)
}
