package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/sim"
)

// controls returns the keys that are held, or only those just struck.
func controls(u *ui.UI, struck bool) (held sim.Controls) {
	if u.Shift {
		held = sim.Shift
	}
	for control, keys := range map[sim.Controls][]ebiten.Key{
		sim.Up: {ebiten.KeyUp, ebiten.KeyW}, sim.Down: {ebiten.KeyDown, ebiten.KeyS},
		sim.Left: {ebiten.KeyLeft, ebiten.KeyA}, sim.Right: {ebiten.KeyRight, ebiten.KeyD}, sim.Enter: {ebiten.KeyEnter},
	} {
		if struck && slices.ContainsFunc(keys, u.Key) || !struck && u.Holding(keys...) {
			held |= control
		}
	}
	return held
}

// keepKeys takes the shortcuts that a player's hand lies on, or beside.
func keepKeys(u *ui.UI, steers bool) {
	if steers {
		u.Claim(ebiten.KeyW, ebiten.KeyA, ebiten.KeyS, ebiten.KeyD)
	}
	for _, key := range []ebiten.Key{ebiten.KeyD, ebiten.KeyE, ebiten.KeyG, ebiten.KeyDelete, ebiten.KeyBackspace} {
		u.Key(key)
	}
}

func (a *App) playTip() string {
	if a.s.Spec.Controls != "" {
		return a.s.Spec.Controls
	}
	return "Number keys or buttons choose the action"
}

func (v *watchView) showPlayButton(a *App, row *geom.Rect) {
	s, tip := a.s, a.playTip()
	if s.Spec.Controls == "" {
		tip = "Take over the selected agent. " + tip + ", and the slider below sets the speed."
	}
	name := map[bool]string{false: "Play yourself", true: "Stop playing"}[s.Stage.Playing]
	if s.CanPlay() && a.u.Button(ui.CutLeft(row, 104), ui.Button{Name: name, Tip: tip, On: !s.Stage.Playing && s.Spec.Controls != ""}) {
		s.Join(!s.Stage.Playing)
		v.port.fit()
	}
	ui.CutLeft(row, 4)
	adapt := ui.Button{Name: "Adapt from the map", Text: "Adapt to me", Tip: "Play against a rival that learns how you play, and keeps the games as close as you ask"}
	if len(s.Spec.Roles) > 1 && s.CanPlay() && !s.Adapting.On && a.u.Button(ui.CutLeft(row, 104), adapt) {
		s.Report(s.StartAdapting())
		v.port.fit()
	}
	ui.CutLeft(row, 8)
}

// playPrompt says what a game that stands still is waiting for, or is "".
func playPrompt(s *session.Session) string {
	st, round := &s.Stage, ""
	if s.Adapting.On {
		round = fmt.Sprintf("Round %d, game %d. ", len(s.Adapting.Coach.Rounds)+1, s.Adapting.Round.Games+1)
	}
	switch {
	case s.Adapting.Busy():
		return "Making a rival for you…"
	case !st.Playing || s.Spec.Turns:
		return ""
	case awaitsStart(s) && s.Spec.Controls == "":
		return round + "Choose an action to start."
	case awaitsStart(s):
		return round + "Press Space to play."
	case !gameIsOver(s):
		return ""
	case len(s.Spec.Roles) < 2 || !s.HasGoal():
		return "The game is over. Press Space for the next."
	case s.PersonHasWon():
		return "You have won. Press Space for the next game."
	}
	return "You have not won. Press Space for the next game."
}

func awaitsStart(s *session.Session) bool { return s.Stage.Clock.Paused && s.Stage.Player.Tick() == 0 }

// gameIsOver leaves out a sandbox, which a change can wake, and a game of turns, which words its own end.
func gameIsOver(s *session.Session) bool {
	return s.Stage.Playing && s.Stage.Player.Ended() && !s.IsSandbox() && !s.Spec.Turns
}

// showBriefing takes the place of the diagram for an agent whose actions the person chooses.
func (p *agentPane) showBriefing(a *App, box geom.Rect, role int) {
	briefing := sim.Panel{Rows: [][]string{{a.s.Spec.Summary}}}
	if len(a.s.Spec.Roles) > 1 && a.s.Spec.Roles[role].Help != "" {
		briefing.Rows[0][0] = a.s.Spec.Roles[role].Help
	}
	briefing.Rows = slices.DeleteFunc(briefing.Rows, func(row []string) bool { return row[0] == "" })
	for i, action := range a.s.Spec.For(role).Actions {
		briefing.Rows = append(briefing.Rows, []string{strings.TrimSuffix(fmt.Sprintf("%d  %s: %s", i+1, action.Name, action.Help), ": ")})
	}
	p.showRows(a.u, box, briefing)
}

func showPrompt(u *ui.UI, over geom.Rect, text string) {
	style := ui.Style{Size: 15, Bold: true, Align: 0.5}
	card := geom.Around(geom.Pt(over.Center().X, over.Min.Y+0.72*over.Dy()), geom.Pt(u.Width(text, style)+32, 36))
	u.Card(card, palette.Bar, palette.Accent)
	u.Label(card, text, style)
}

// showActions has a button and a number key for each action of the person's agent, in as many rows as that takes.
func (a *App) showActions(box *geom.Rect, person sim.Thing) {
	u, actions := a.u, a.s.Spec.For(person.Role).Actions
	perRow := max(1, int(box.Dx()/110))
	room := ui.CutBottom(box, 34*float64(min(3, (len(actions)+perRow-1)/perRow)))
	perRow = max(perRow, (len(actions)+2)/3)
	for first := 0; first < len(actions); first += perRow {
		for i, place := range ui.Columns(strip(u, ui.CutTop(&room, 34)), min(perRow, len(actions)), 4)[:min(perRow, len(actions)-first)] {
			number, text, struck := first+i+1, actions[first+i].Name, false
			if number <= 10 {
				text, struck = strconv.Itoa(number%10)+"  "+text, u.Char('0'+rune(number%10))
			}
			button := ui.Button{Name: fmt.Sprint("action ", number), Text: text, Tip: actions[first+i].Help, On: slices.Contains(person.Runner.Actions(), number), Color: palette.Numbered(number).Mix(palette.White, 0.35)}
			if u.Button(place, button) || struck {
				a.s.Choose(number)
				if awaitsStart(a.s) && !a.s.Adapting.Busy() {
					a.s.Stage.Clock.Paused = false
				}
			}
		}
	}
}
