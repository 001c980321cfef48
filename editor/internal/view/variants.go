package view

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/internal/variant"
	"github.com/mooreland/mooreland/sim"
)

// showWish asks Evolve for variants.
func (a *App) showWish() {
	s, aim, variety := a.s, "", ""
	if len(s.Wish.Values) > 0 {
		aim = s.Wish.Flags()[1]
	} else if s.Wish.Variety > 0 {
		variety = strconv.Itoa(s.Wish.Variety)
	}
	a.noteRow("After its search, Evolve can make easier machines, or several that act differently.", ui.Muted())
	a.dock.Cell(24, func(row geom.Rect) {
		for i, box := range ui.Columns(row, 3, 4) {
			preset := []struct{ name, tip, aim, variety string }{
				{"Best only", "Make no variants", "", ""},
				{"3 levels", "Machines that meet their goal in 20, 50 and 80 % of layouts", "solved=0.2,0.5,0.8", ""},
				{"4 styles", "Up to four good machines that act differently", "", "4"},
			}[i]
			impossible := preset.aim != "" && !s.HasGoal()
			if impossible {
				preset.tip = "This script has no goal to solve. Type an aim for a measure or the fitness, such as fitness=50,100."
			}
			if a.u.Button(box, ui.Button{Name: preset.name, Tip: preset.tip, On: aim == preset.aim && variety == preset.variety, Color: palette.Muted, Disabled: impossible}) &&
				s.Report(s.SetWish("variety", preset.variety)) && preset.aim != "" {
				s.Report(s.SetWish("aim", preset.aim))
			}
		}
	})
	a.settingRow("", "aim", "A measure or solved, and the mean that a machine is to have. Several values give a ladder.", aim, s.SetWish)
	a.settingRow("", "tune", "World settings that the aim may move too, such as a speed", strings.Join(s.Wish.Tune, ","), s.SetWish)
	a.settingRow("", "variety", "How many good machines that act differently", variety, s.SetWish)
}

// mainActions names those that take most of a variant's time.
func mainActions(v variant.Variant) string {
	names := slices.SortedFunc(maps.Keys(v.ActionShares), func(x, y string) int {
		return cmp.Or(cmp.Compare(v.ActionShares[y], v.ActionShares[x]), cmp.Compare(x, y))
	})
	names = names[:min(len(names), 3)]
	for i, name := range names {
		names[i] = fmt.Sprintf("%s %.0f %%", name, 100*v.ActionShares[name])
	}
	return strings.Join(names, ", ")
}

func variantText(v variant.Variant) string {
	if v.Aim == nil {
		return mainActions(v)
	}
	text := fmt.Sprintf("%s %s, aiming at %s", words(v.Aim.Measure), textfile.Rounded(v.Aim.Reached, 2), textfile.Format(v.Aim.Value))
	if v.Aim.Measure == "solved" {
		text = fmt.Sprintf("solves %.0f %%, aiming at %s %%", 100*v.Aim.Reached, textfile.Rounded(100*v.Aim.Value, 1))
	}
	return strings.TrimSuffix(text+"; "+v.Tuning(), "; ")
}

func (a *App) showVariants() {
	u, s, run := a.u, a.s, a.s.Run
	a.list(len(run.Result.Variants), func(i int, row geom.Rect) {
		v, d, name := run.Result.Variants[i], run.Variant(i), fmt.Sprint("variant ", i+1)
		if a.saveButton("save "+name, &row, "Save this machine") {
			a.saveMachine(d)
		}
		tip := "Click to watch. " + describe(d) + "."
		if v.Aim != nil && v.Aim.Changes != nil {
			tip += " It " + strings.Join(v.Aim.Changes, "; ") + "."
		}
		if u.Row(name, row, s.Parade == nil && d.Is(s.Stage.Driver.Agent), tip) {
			s.Watch(d)
		}
		row = ui.Pad(row, 4, 0)
		u.Label(ui.CutLeft(&row, 48), textfile.Rounded(v.Fitness, 1), ui.Style{Size: 12, Bold: true})
		u.Label(row, variantText(v), ui.Muted())
	})
	a.noteRow(fmt.Sprintf("Scored on %d layouts; the other lists use %d.", run.Result.Variants[0].Episodes, lab.UnseenEpisodes), ui.Muted())
	if !s.Judged() {
		a.dock.Row(22)
		a.dock.Button("Side by side", "Watch them all play one layout", func() {
			s.Join(false)
			s.StageParade(run, false)
			a.goTo(watchScreen)
		})
	}
}

// showParade has a tile for each variant, in the grid that shows them largest.
func (a *App) showParade(box geom.Rect, parade *session.Parade) {
	const caption = 44
	u, s, count := a.u, a.s, len(parade.Players)
	bottom := ui.CutBottom(&box, barHeight)
	s.Stage.Clock.Run(a.elapsed, parade.Players...)
	ground, view := parade.Run.Plan.Scenario.Maps[0].Map, sim.View{Blend: s.Stage.Clock.Blend(), Routes: true}
	frame, columns, largest := paint.Frame(parade.Players[0].Scene(), ground, view), 1, 0.0
	rows := func(columns int) float64 { return math.Ceil(float64(count) / float64(columns)) }
	for n := 1; n <= count; n++ {
		if scale := min(box.Dx()/float64(n)/frame.Dx(), (box.Dy()/rows(n)-caption)/frame.Dy()); scale > largest {
			columns, largest = n, scale
		}
	}
	var tiles []geom.Rect
	for height := box.Dy() / rows(columns); len(tiles) < count; {
		tiles = append(tiles, ui.Columns(ui.Pad(ui.CutTop(&box, height), 4, 2), columns, 4)...)
	}
	for i, player := range parade.Players {
		tile, v := tiles[i], parade.Run.Result.Variants[i]
		pressed := u.Control(fmt.Sprint("tile ", i+1), tile, "")
		u.Card(tile, palette.Panel, map[bool]palette.Color{false: palette.Border, true: palette.Accent}[u.Over(tile)])
		text := ui.Pad(ui.CutTop(&tile, caption), 8, 3)
		title := ui.CutTop(&text, 22)
		u.Label(ui.CutLeft(&title, 70), fmt.Sprint("Variant ", i+1), ui.Style{Bold: true})
		score, about := "fitness "+textfile.Rounded(v.Fitness, 1), variantText(v)
		if v.Aim != nil {
			score, about = score+", "+about, mainActions(v)
		} else if s.HasGoal() {
			score += fmt.Sprintf(", solves %.0f %%", 100*v.Solved)
		}
		if v.Aim != nil && v.Aim.Changes != nil {
			about = "It " + strings.Join(v.Aim.Changes, "; ") + "."
		}
		u.Label(title, score, ui.Muted().Aligned(1))
		u.Label(text, about, ui.Muted())
		a.paintScene(player.Scene(), nil, paint.Fit(paint.Frame(player.Scene(), ground, view), tile.Inset(4), 0), view)
		if pressed {
			s.Watch(parade.Run.Variant(i))
		}
	}
	if u.Key(ebiten.KeyEscape) {
		s.Parade = nil
	}
	a.showTransport(bottom, transport{players: parade.Players, role: parade.Run.Role(), restart: func(newLayout bool) { s.StageParade(parade.Run, newLayout) }, hint: "Click one to inspect it, or press Esc"})
}
