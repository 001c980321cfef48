package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/playback"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/axis"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/sim"
)

// A transport is the bottom bar's hold on some players that share the clock.
type transport struct {
	players []*playback.Player
	agent   sim.ID // whose actions colour the timeline; 0 for each player's first
	role    int    // of that agent
	restart func(newLayout bool)
	hint    string
	waits   bool // for a person's turn, so only that leads past the end
}

func (t transport) tick() (tick, end int) {
	for _, player := range t.players {
		tick, end = max(tick, player.Tick()), max(end, player.End())
	}
	return tick, end
}

func (a *App) seek(t transport, tick int) {
	a.s.Stage.Clock.Paused = true
	if _, end := t.tick(); t.waits {
		tick = min(tick, end)
	}
	for _, player := range t.players {
		a.s.Report(player.Seek(tick))
	}
}

func (a *App) showTransport(bar geom.Rect, t transport) {
	u, clock := a.u, &a.s.Stage.Clock
	row := strip(u, bar)
	tick, _ := t.tick()
	play := ui.Button{Name: "Play", Icon: ui.PauseIcon, Tip: "Pause (Space)"}
	if clock.Paused {
		play.Icon, play.Tip, play.On = ui.PlayIcon, "Play (Space)", true
	}
	if iconButton(u, &row, play) || u.Key(ebiten.KeySpace) {
		clock.Paused = !clock.Paused
	}
	if iconButton(u, &row, ui.Button{Name: "Back", Icon: ui.BackIcon, Tip: "One tick back (,)"}) || u.Char(',') {
		a.seek(t, tick-1)
	}
	if iconButton(u, &row, ui.Button{Name: "Step", Icon: ui.StepIcon, Tip: "One tick on (.)"}) || u.Char('.') {
		a.seek(t, tick+1)
	}
	if iconButton(u, &row, ui.Button{Name: "Restart", Icon: ui.RestartIcon, Tip: "Restart on the same layout; your changes stay (R)"}) || u.Key(ebiten.KeyR) {
		t.restart(false)
	}
	if iconButton(u, &row, ui.Button{Name: "New layout", Icon: ui.DiceIcon, Tip: "Restart on a new layout; your changes stay (N)"}) || u.Key(ebiten.KeyN) {
		t.restart(true)
	}
	a.showSpeed(&row)
	u.Label(ui.CutRight(&row, min(max(u.Width(t.hint, ui.Muted())+8, 200), 0.6*row.Dx())), t.hint, ui.Muted().Aligned(1))
	u.Label(ui.Pad(ui.CutRight(&row, 68), 4, 0), "tick "+axis.Label(float64(tick)), ui.Style{Size: 12})
	a.showTimeline(ui.Pad(row, 4, 2), t)
}

func (a *App) showSpeed(row *geom.Rect) {
	u, clock := a.u, &a.s.Stage.Clock
	speeds := []float64{1, 2, 5, 10, 20, 25, 50, 100, 250, 1000, math.Inf(1)}
	last := len(speeds) - 1
	notch, onNotch := slices.BinarySearch(speeds, clock.Speed) // a script's own pace may lie between two
	if share, dragged := u.Slider("Speed", ui.CutLeft(row, 84), float64(notch)/float64(last), "Ticks a second (- and +)"); dragged {
		clock.Speed = speeds[int(math.Round(share*float64(last)))]
	} else if u.Char('-') {
		clock.Speed = min(clock.Speed, speeds[max(notch-1, 0)])
	} else if u.Char('+') || u.Char('=') {
		if onNotch {
			notch = min(notch+1, last)
		}
		clock.Speed = speeds[notch]
	}
	label := textfile.Rounded(clock.Speed, 1) + "/s"
	if notch == last {
		label = "max"
	}
	u.Label(ui.CutLeft(row, 42), label, ui.Muted())
}

// showTimeline has a lane for each player, coloured by its agent's action.
func (a *App) showTimeline(box geom.Rect, t transport) {
	u := a.u
	_, end := t.tick()
	span := float64(max(end, 1))
	if slices.ContainsFunc(t.players, func(p *playback.Player) bool { return !p.Finished() }) {
		span = max(span, map[bool]float64{false: 200, true: 30}[a.s.Spec.Turns])
	}
	x := func(tick int) float64 { return box.Min.X + box.Dx()*float64(tick)/span }
	under := int(math.Round(min(max((u.Mouse.X-box.Min.X)/box.Dx(), 0), 1) * span))
	hovered := u.Over(box)
	u.Control("Timeline", box, "")
	if u.Held("Timeline") {
		a.seek(t, under)
	}
	u.Fill(box, palette.Backdrop)
	lanes, reading := box, fmt.Sprint("Tick ", under)
	for _, player := range t.players {
		lane := ui.CutTop(&lanes, box.Dy()/float64(len(t.players)))
		spans := player.Spans(cmp.Or(t.agent, firstOfRole(player.Scene().Things(), t.role).ID))
		spanAt := func(tick int) int {
			return sort.Search(len(spans), func(i int) bool { return spans[i].From > tick }) - 1
		}
		// Each stretch is at least a pixel wide, and hides those that fall within it.
		for i := 0; i < len(spans); {
			left, right := x(spans[i].From), x(player.End())
			if i+1 < len(spans) {
				right = x(spans[i+1].From)
			}
			u.Fill(geom.XYWH(left, lane.Min.Y, max(right-left, 1), lane.Dy()-1), palette.Numbered(spans[i].Action))
			i = max(i+1, spanAt(spans[i].From+int(span/box.Dx())))
		}
		if i := spanAt(under); i >= 0 && under <= player.End() {
			reading += ", " + a.s.Spec.For(t.role).Vocabulary().ActionText([]int{spans[i].Action}[:min(spans[i].Action, 1)])
		}
		for _, tick := range player.EditTicks() {
			u.Fill(geom.XYWH(x(tick)-1, lane.Min.Y-2, 3, 5), palette.White)
		}
	}
	tick, _ := t.tick()
	u.Fill(geom.XYWH(x(tick)-2, box.Min.Y-3, 4, box.Dy()+5), palette.Ink)
	u.Fill(geom.XYWH(x(tick)-1, box.Min.Y-3, 2, box.Dy()+5), palette.White)
	if hovered {
		u.Float(geom.Pt(u.Mouse.X, box.Max.Y), reading)
	}
}
