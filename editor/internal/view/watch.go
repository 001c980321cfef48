package view

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/playback"
	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/sim"
)

type watchView struct {
	port                         viewport
	grid, routes, ranges, follow bool
	enlarged                     bool
	adding                       string // the kind that a click places, or ""
	dragged                      sim.Thing
	dragFrom                     geom.Point
	dragging                     bool
	diagram                      agentPane
	inspector                    float64 // its scroll
	turnAge                      float64 // seconds since a person's last turn
}

func (v *watchView) show(a *App, box geom.Rect) {
	u, s := a.u, a.s
	s.SyncMap()
	bottom := ui.CutBottom(&box, barHeight)
	if s.Stage.Player == nil {
		a.showProblem(box, s.Stage.Problem)
		strip(u, bottom)
		return
	}
	waits := s.Stage.Playing && s.Spec.Turns
	v.turnAge += a.elapsed
	if keys := controls(u, waits); waits && keys&^sim.Shift != 0 {
		if !s.Stage.Player.Scene().Over() {
			v.turnAge = 0
		}
		s.Turn(keys)
	} else if !waits {
		s.Steer(keys)
	}
	if s.Stage.Playing {
		keepKeys(u, s.Spec.Controls != "")
	}
	if gameIsOver(s) && !s.Adapting.Busy() && u.Key(ebiten.KeySpace) {
		s.Restart(true)
		s.Stage.Clock.Paused = false
		if s.Stage.Player == nil {
			return
		}
	}
	if waits {
		s.Stage.Clock.Settle()
	} else if !v.dragging { // what is in the hand must not walk on, or be put out
		s.Stage.Clock.Run(a.elapsed, s.Stage.Player)
	}
	lower := ui.CutBottom(&box, max(200, math.Round(0.3*box.Dy())))
	if person, playing := s.PersonsAgent(); playing && s.Spec.Controls == "" {
		a.showActions(&box, person)
	}
	inspector := ui.CutRight(&lower, min(max(330, 0.4*lower.Dx()), 440))
	v.enlarged = v.enlarged != u.Key(ebiten.KeyD)
	if v.enlarged {
		box, lower = lower, box
	}
	v.showMap(a, box)
	if s.Stage.Player == nil { // a restart has failed
		return
	}
	agent := v.inspected(a)
	v.diagram.show(a, lower, s.Stage.Player.Scene(), agent, &v.enlarged)
	v.showInspector(a, inspector, agent)
	a.showTransport(bottom, transport{players: []*playback.Player{s.Stage.Player}, agent: agent.ID, role: agent.Role, restart: s.Restart, hint: v.hint(a), waits: waits})
}

func (a *App) showProblem(box geom.Rect, problem error) {
	box = geom.Around(box.Center(), geom.Pt(460, 150))
	a.u.Label(ui.CutTop(&box, 36), "This world cannot run on this map", ui.Style{Size: 17, Bold: true, Align: 0.5})
	a.u.Paragraph(ui.CutTop(&box, 76), problem.Error(), ui.Style{Color: palette.Danger, Align: 0.5})
	if a.u.Button(geom.Around(box.Center(), geom.Pt(130, 30)), ui.Button{Name: "Edit the map"}) {
		a.goTo(editScreen)
	}
}

func (v *watchView) selected(a *App) (sim.Thing, bool) {
	things := a.s.Stage.Player.Scene().Things()
	index := slices.IndexFunc(things, func(t sim.Thing) bool { return t.ID == a.s.Stage.Selected })
	if index < 0 {
		return firstOfRole(things, a.s.Role()), false
	}
	return things[index], true
}

func firstOfRole(things []sim.Thing, role int) sim.Thing {
	return things[max(0, slices.IndexFunc(things, func(t sim.Thing) bool { return t.Role == role }))]
}

// inspected returns the selected thing if it can be looked into, or else the first agent of the role in hand.
func (v *watchView) inspected(a *App) sim.Thing {
	thing, _ := v.selected(a)
	if thing.Kind == sim.AgentKind {
		return thing
	} else if _, tells := a.s.Stage.Player.Scene().Inspect(thing.ID); tells {
		return thing
	}
	return firstOfRole(a.s.Stage.Player.Scene().Things(), a.s.Role())
}

func hasFailed(scene sim.Scene) bool {
	var outcome sim.Outcome
	scene.Outcome(&outcome)
	return scene.Over() && !outcome.Solved
}

func (v *watchView) hint(a *App) string {
	switch s := a.s; {
	case s.Stage.Playing && !s.Stage.Player.Ended():
		return a.playTip()
	case s.Stage.Playing && !s.IsSandbox():
		return "The game is over: R replays it, N starts another"
	case v.adding != "":
		return "Click to add; Esc to stop"
	case !s.Stage.Driver.Driven() && !s.Plan.Scenario.Trainee().Driven() && len(s.Spec.Builtins) == 0:
		return "Click Evolve to find a machine"
	case s.Stage.Player.Full():
		return "The timeline is full: restart"
	case s.IsSandbox() && !s.Stage.Player.Ended() && hasFailed(s.Stage.Player.Scene()):
		return "Unsolved: scoring would stop here"
	case s.Stage.Player.Ended() && s.IsSandbox():
		return "At rest: add something, or restart"
	case s.Stage.Player.Ended():
		return "The episode is over"
	case s.IsSandbox():
		return "Click to inspect, drag to move"
	case s.Spec.Turns:
		return "Comma and full stop step through the turns"
	}
	return "Drag the timeline to go back"
}

func (v *watchView) showMap(a *App, box geom.Rect) {
	u, s := a.u, a.s
	if !v.enlarged {
		v.showOptions(a, strip(u, ui.CutTop(&box, 34)))
	}
	if s.Stage.Player == nil {
		return
	}
	m := s.Editor.Map()
	frame := paint.Frame(s.Stage.Player.Scene(), m, sim.View{Blend: s.Stage.Clock.Blend(), Selected: s.Stage.Selected})
	v.port.update(u, box, frame, m.CellSize, 10)
	v.pointer(a, box)
	v.keys(a)
	selected, isSelected := v.selected(a)
	if v.follow && framesAnAgent(s, frame) {
		v.port.Center = frame.Center() // or the dials that it draws in that frame would drift
	} else if v.follow && !v.dragging {
		v.port.Center, v.port.moved = v.port.Center.Lerp(selected.At, min(1, 8*a.elapsed)), true
	}
	camera, blend := v.port.Camera, s.Stage.Clock.Blend()
	if s.Stage.Playing && s.Spec.Turns { // the clock stands still
		blend = min(1, 2*v.turnAge/s.Spec.TickSeconds)
	}
	a.paintScene(s.Stage.Player.Scene(), a.art.shown(), camera, sim.View{Blend: blend, Selected: s.Stage.Selected, Routes: v.routes, Ranges: v.ranges})
	ring := func(at geom.Point, thing sim.Thing, color palette.Color) {
		radius := max(thing.Radius*camera.Scale*1.25, 12)
		u.Paint(func() {
			u.Ring(at, radius, 4, palette.Ink.Alpha(0.6))
			u.Ring(at, radius, 2, color.Solid())
		})
	}
	u.Within(box, func() {
		if v.grid && !s.Spec.Board {
			u.Paint(func() { gridLines(u.Painter, camera, m.Bounds, m.Bounds.Min, m.CellSize) })
		}
		if name := s.Label(s.Stage.Driver); len(s.Spec.Roles) > 1 {
			a.showTeamTags(box.Min.Add(geom.Pt(4, 4)))
		} else if name != "" && !(s.Stage.Playing && (s.Spec.Turns || s.Spec.Controls == "")) {
			u.Paint(func() { tag(u.Painter, box.Min.Add(geom.Pt(u.Width(name, ui.Muted())/2+10, 13)), name) })
		}
		var outcome sim.Outcome
		s.Stage.Player.Scene().Outcome(&outcome)
		if outcome.Err != nil {
			card := geom.XYWH(box.Min.X+20, box.Min.Y+30, box.Dx()-40, u.Height(outcome.Err.Error(), box.Dx()-64, ui.Style{})+16)
			u.Card(card, palette.Danger.Mix(palette.Bar, 0.85), palette.Danger)
			u.Paragraph(ui.Pad(card, 12, 8), outcome.Err.Error(), ui.Style{})
		}
		if prompt := playPrompt(s); prompt != "" {
			showPrompt(u, box, prompt)
		}
		// A lone thing needs no mark, and a script may draw it anywhere. Nor does what a person steers.
		if isSelected && len(s.Stage.Player.Scene().Things()) > 1 && !(s.Stage.Playing && s.Spec.Controls != "") {
			ring(camera.ToScreen(selected.At), selected, palette.White)
		}
		if from, to := camera.ToScreen(v.dragged.At), u.Mouse; v.dragging {
			u.Paint(func() { u.Line([]geom.Point{from, to}, 2, palette.Accent.Solid()) })
			ring(to, v.dragged, palette.Accent)
		}
	})
}

// framesAnAgent reports whether the world keeps the person or the selection in a frame of its own.
func framesAnAgent(s *session.Session, frame geom.Rect) bool {
	return s.Stage.Playing && s.Spec.Controls != "" || frame != paint.Frame(s.Stage.Player.Scene(), s.Editor.Map(), sim.View{Blend: s.Stage.Clock.Blend()})
}

func (v *watchView) showOptions(a *App, row geom.Rect) {
	u, s := a.u, a.s
	if iconButton(u, &row, ui.Button{Name: "Fit", Icon: ui.FitIcon, Tip: "Fit the map (Home)"}) {
		v.follow = false
		v.port.fit()
	}
	toggle(u, &row, "Follow", "Keep the selection in the middle (F)", &v.follow)
	if !s.Spec.Board {
		toggle(u, &row, "Grid", "Show the cells", &v.grid)
	}
	a.art.showSwitch(u, &row)
	if !s.Spec.NoRoutes {
		toggle(u, &row, "Routes", "Show where agents go", &v.routes)
	}
	if !s.Spec.NoRanges {
		toggle(u, &row, "Ranges", "Show how far things reach", &v.ranges)
	}
	ui.CutLeft(&row, 8)
	v.showPlayButton(a, &row)
	if !s.IsSandbox() {
		v.adding = ""
		return
	}
	v.showAdders(a, &row)
	if !s.Spec.OwnGround {
		showLegend(u, &row)
	}
}

// showAdders has a button for each kind of thing, or a menu where they do not fit.
func (v *watchView) showAdders(a *App, row *geom.Rect) {
	u, kinds := a.u, []sim.Term{{Name: sim.AgentKind, Help: "Another agent, like the one on show"}}
	for _, kind := range a.s.Spec.Objects {
		kinds = append(kinds, kind.Term)
	}
	label := func(kind string) string { return "+ " + strings.ToUpper(kind[:1]) + words(kind[1:]) }
	if float64(len(kinds))*88 > row.Dx() {
		var items []ui.Item
		for _, kind := range kinds {
			items = append(items, ui.Item{Text: label(kind.Name), Do: func() { v.adding = kind.Name }})
		}
		if box := ui.CutLeft(row, 112); u.Button(box, ui.Button{Name: "Add", Text: label(cmp.Or(v.adding, "add…")), Tip: "Choose, then click the map", On: v.adding != "", Color: palette.Muted}) {
			u.OpenMenu(box, items)
		}
		return
	}
	for _, kind := range kinds {
		on := v.adding == kind.Name
		toggle(u, row, label(kind.Name), kind.Help+". Then click the map.", &on)
		if on {
			v.adding = kind.Name
		} else if v.adding == kind.Name {
			v.adding = ""
		}
	}
}

func (v *watchView) thingAt(a *App, pixel geom.Point) (found sim.Thing) {
	least, stage := math.Inf(1), &a.s.Stage
	var picked sim.ID
	if picker, ok := stage.Player.Scene().(sim.Picker); ok {
		picked, _ = picker.Pick(v.port.ToWorld(pixel), sim.View{Blend: stage.Clock.Blend(), Pixel: 1 / v.port.Scale, Selected: stage.Selected})
	}
	for _, thing := range stage.Player.Scene().Things() {
		if thing.ID == picked {
			return thing
		}
		if away := v.port.ToScreen(thing.At).Dist(pixel); away < max(thing.Radius*v.port.Scale*1.2, 12) && away < least {
			found, least = thing, away
		}
	}
	return found
}

func (v *watchView) pointer(a *App, box geom.Rect) {
	u, s := a.u, a.s
	if u.Over(box) && v.adding != "" {
		u.Cursor(ebiten.CursorShapeCrosshair)
	} else if u.Over(box) && v.thingAt(a, u.Mouse).ID != 0 {
		u.Cursor(ebiten.CursorShapePointer)
	}
	switch pressed := u.Control("map", box, ""); {
	case pressed && v.adding != "":
		v.dragged = sim.Thing{}
		s.Report(s.Add(v.adding, v.port.ToWorld(u.Mouse)))
	case pressed:
		v.dragged, v.dragFrom = v.thingAt(a, u.Mouse), u.Mouse
		if !s.Stage.Playing {
			s.Stage.Selected = cmp.Or(v.dragged.ID, s.Stage.Selected)
		}
	case !u.Held("map"):
		v.dragging = false
	case v.dragged.ID == 0 || !s.IsSandbox():
		if v.adding == "" && u.Moved != (geom.Point{}) {
			v.follow = false
			v.port.pan(u.Moved)
		}
	default:
		v.dragging = v.dragging || u.Mouse.Dist(v.dragFrom) > 4
		if v.dragging && u.Released {
			v.dragging = false
			s.Report(s.Move(v.dragged.ID, v.port.ToWorld(u.Mouse)))
		}
	}
}

func (v *watchView) keys(a *App) {
	u, s := a.u, a.s
	if u.Key(ebiten.KeyF) {
		v.follow = !v.follow
	} else if u.Holding(ebiten.KeyHome) {
		v.follow = false
	}
	if escaped := u.Key(ebiten.KeyEscape); escaped && s.Stage.Playing {
		s.Join(false)
	} else if escaped {
		v.adding, s.Stage.Selected, v.dragged, v.dragging = "", 0, sim.Thing{}, false
	}
	if thing, ok := v.selected(a); ok && (u.Key(ebiten.KeyDelete) || u.Key(ebiten.KeyBackspace)) {
		s.Report(s.Remove(thing.ID))
	}
	for key, direction := range arrows() {
		if u.Holding(key) && !s.Stage.Playing {
			v.follow = false
			v.port.pan(geom.Pt(-direction.X, direction.Y).Mul(600 * a.elapsed))
		}
	}
}

// arrows gives each arrow key's direction in the world.
func arrows() map[ebiten.Key]geom.Point {
	return map[ebiten.Key]geom.Point{ebiten.KeyLeft: {X: -1}, ebiten.KeyRight: {X: 1}, ebiten.KeyUp: {Y: 1}, ebiten.KeyDown: {Y: -1}}
}
