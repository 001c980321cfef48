// Package view draws a session, and turns input into changes to it.
package view

import (
	"context"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/internal/setup"
)

// The frame around every view, in logical pixels.
const (
	minWidth, minHeight = 1024, 640

	barHeight  = 36
	panelWidth = 300
	toolsWidth = 44
)

type screen string

const (
	startScreen      screen = "Start"
	editScreen       screen = "Edit"
	watchScreen      screen = "Watch"
	populationScreen screen = "Population"
	compareScreen    screen = "Compare"
	machineScreen    screen = "Machine"
)

// An App is the window. It implements ebiten.Game.
type App struct {
	ctx    context.Context
	s      *session.Session
	u      *ui.UI
	dock   ui.Dock
	screen screen

	start      startView
	edit       editView
	watch      watchView
	population populationView
	compare    compareView
	machine    machineView
	art        levelArt
	dialogs    []*dialog // the last has the input

	began, lastUpdate time.Time
	elapsed           float64       // seconds since the last update
	patience          time.Duration // with work, before a dialog shows it
	title, fragment   string
	worldChanges      int
	quit, discard     bool
	closed            bool
}

// NewApp prepares the window, on the named file, scenario or map if there is one.
func NewApp(ctx context.Context, worlds setup.Worlds, folder home.Folder, name string) (*App, error) {
	s, err := session.New(ctx, worlds, folder)
	if err != nil {
		return nil, err
	}
	a := &App{ctx: ctx, s: s, u: ui.New(), screen: startScreen, began: time.Now(), patience: 150 * time.Millisecond}
	a.u.Refused = func(err error) { s.Report(err) }
	a.watch.routes = true
	if err := a.launch(name, worlds.Launch); err != nil {
		return nil, err
	}
	a.followAddress()
	a.offerRecovery()
	return a, nil
}

// Started reports whether the window ever opened.
func (a *App) Started() bool { return !a.lastUpdate.IsZero() }

// Close keeps unsaved work for the next start, unless the user discarded it.
func (a *App) Close() error {
	if a.closed {
		return nil
	}
	a.closed = true
	return a.s.Close(a.discard)
}

// Layout implements ebiten.Game. debugui scales by whole numbers only, so a
// screen in between gets the next one up, and Ebitengine shrinks the picture.
func (a *App) Layout(width, height int) (int, int) {
	scale := 1
	if monitor := ebiten.Monitor(); monitor != nil {
		scale = max(1, int(math.Ceil(monitor.DeviceScaleFactor()-0.05)))
	}
	// A tiling window manager may ignore the least size; then everything shrinks.
	shrink := max(1, minWidth/float64(max(width, 1)), minHeight/float64(max(height, 1)))
	width, height = min(int(float64(width)*shrink), max(width, 4*minWidth)), min(int(float64(height)*shrink), max(height, 4*minHeight))
	a.u.Scale, a.u.Screen = float64(scale), geom.XYWH(0, 0, float64(max(width, minWidth)), float64(max(height, minHeight)))
	return int(a.u.Screen.Dx()) * scale, int(a.u.Screen.Dy()) * scale
}

// Update implements ebiten.Game.
func (a *App) Update() error {
	if a.quit || a.ctx.Err() != nil {
		return ebiten.Termination
	}
	now := time.Now()
	a.elapsed, a.lastUpdate = min(now.Sub(a.lastUpdate).Seconds(), 0.5), now
	u := a.u
	a.s.Update()
	a.art.follow(a, a.s.Art)
	u.Begin()
	if ebiten.IsWindowBeingClosed() {
		a.askToQuit()
	}
	if dropped := ebiten.DroppedFiles(); dropped != nil {
		a.openDropped(dropped)
	}

	if a.worldChanges != a.s.WorldChanges { // a drop or a reloaded script, under a menu of the old world's machines
		a.worldChanges = a.s.WorldChanges
		u.CloseMenu()
		if a.screen == machineScreen {
			a.goTo(machineScreen)
		}
	}

	dialogs := len(a.dialogs)
	u.Blocked = dialogs > 0
	err := a.showScreen()
	if dialogs > 0 {
		a.showDialog()
	}
	a.showNotices()
	u.End()
	a.updateTitle()
	if browser.Inside {
		a.updatePage()
	}
	return err
}

func (a *App) showScreen() (err error) {
	body := a.u.Screen
	top := ui.CutTop(&body, barHeight)
	if a.showPreparing(body) {
		a.showTopBar(top)
		a.fileShortcuts()
		return nil
	}
	switch a.screen {
	case startScreen:
		a.start.show(a, a.u.Screen)
		a.fileShortcuts()
		return nil
	case compareScreen:
		if a.s.Judged() {
			a.showNoScene(body, "Compare plays two machines side by side, which takes a scene. 'mooreland study --evaluator' compares searches.")
			break
		}
		a.compare.show(a, body)
	case machineScreen:
		panel := ui.CutRight(&body, panelWidth)
		a.machine.show(a, body)
		err = a.dock.Show(a.u, "machine", panel, func() { machineTop(a) }, func() { machineBody(a) })
	case editScreen:
		if a.s.Judged() {
			a.showNoScene(body, "There is no map to edit.")
			break
		}
		panel := ui.CutRight(&body, panelWidth)
		a.edit.show(a, body)
		err = a.dock.Show(a.u, "edit", panel, func() { a.edit.panelTop(a) }, func() { a.edit.panelBody(a) })
	default:
		panel := ui.CutRight(&body, panelWidth)
		if a.screen == watchScreen && a.s.Judged() {
			a.showJudged(body)
		} else if a.screen == watchScreen && a.s.Parade != nil {
			a.showParade(body, a.s.Parade)
		} else if a.screen == watchScreen {
			a.watch.show(a, body)
		} else {
			a.population.show(a, body)
		}
		err = a.dock.Show(a.u, "evolve", panel, a.evolveTop, a.evolveBody)
		a.evolveShortcuts()
	}
	a.showTopBar(top)
	a.fileShortcuts()
	return err
}

// Draw implements ebiten.Game.
func (a *App) Draw(screen *ebiten.Image) {
	screen.Fill(palette.Backdrop.Solid())
	a.u.Render(screen)
}

func (a *App) goTo(next screen) {
	a.s.Editor.SetTool(a.s.Editor.Tool())
	if next != machineScreen {
		a.s.PauseExplaining()
	}
	a.screen = next
	if next == editScreen || next == machineScreen { // what is changed there shows on the stage
		a.s.Parade = nil
	}
	if next == compareScreen {
		a.s.StageComparison(false)
	} else if next == machineScreen {
		a.machine = machineView{}
		a.s.EditMachine(session.Driver{Agent: a.s.Lead()})
	}
}

func (a *App) updateTitle() {
	title := "Mooreland"
	if a.screen != startScreen || a.s.Editor.Dirty() {
		title = a.documentName() + " - Mooreland"
	}
	if title != a.title {
		a.title = title
		ebiten.SetWindowTitle(title)
		browser.SetTitle(title)
	}
}

func (a *App) documentName() string {
	if a.s.Editor.Dirty() {
		return a.s.File.Name + " *"
	}
	return a.s.File.Name
}

// seconds is the clock for flicker, which has nothing to do with the simulation.
func (a *App) seconds() float64 { return time.Since(a.began).Seconds() }
