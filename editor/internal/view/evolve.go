package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// evolveTop is the part of the side panel that is always in sight.
func (a *App) evolveTop() {
	u, s, d := a.u, a.s, &a.dock
	var names []string
	var scenarios []setup.Scenario
	for _, scenario := range s.Scenarios { // the World menu has the others
		if scenario.World.Spec().Name == s.Spec.Name {
			names, scenarios = append(names, scenario.Name), append(scenarios, scenario)
		}
	}
	current := slices.Index(names, s.Plan.Scenario.Name)
	if current < 0 {
		current, names = len(names), append(names, s.Plan.Scenario.Name)
	}
	d.Row(22, 60, -1)
	d.Place(func(box geom.Rect) { u.Label(box, "Scenario", ui.Muted()) })
	d.Dropdown("Scenario", s.Plan.Scenario.About, names, current, func(i int) {
		if i < len(scenarios) {
			a.openScenario(scenarios[i])
		}
	})
	if len(s.Spec.Builtins) > 0 {
		d.Cell(24, a.showBuiltins)
	}
	if len(s.Spec.Roles) > 1 {
		d.Cell(24, a.showRoles)
	}
	d.Cell(24, func(row geom.Rect) {
		u.Label(ui.CutLeft(&row, 64), "Evolve", ui.Muted())
		a.showSubjects(row)
	})
	d.Cell(24, func(row geom.Rect) {
		u.Label(ui.CutLeft(&row, 64), "Search", ui.Muted())
		a.showSearches(row)
	})
	d.Cell(34, a.showSearchButtons)
	d.Cell(22, a.showProgress)
	if a.winsOnTop() {
		d.Cell(max(150, math.Round(0.22*u.Screen.Dy())), a.showWins)
	} else if s.Run != nil && s.Run.Plan.League() {
		d.Cell(max(170, math.Round(0.25*u.Screen.Dy())), func(box geom.Rect) { a.showRolePlots(box, s.Run) })
	} else {
		d.Cell(max(150, math.Round(0.22*u.Screen.Dy())), a.showFitnessPlot)
	}
}

func (a *App) showBuiltins(row geom.Rect) {
	u, s := a.u, a.s
	u.Label(ui.CutLeft(&row, 64), "Watch", ui.Muted())
	for i, box := range ui.Columns(row, len(s.Spec.Builtins), 4) {
		builtin := s.Spec.Builtins[i]
		if u.Button(box, ui.Button{Name: "watch " + builtin.Name, Text: builtin.Name, Tip: builtin.Help, On: s.Cast()[0].Builtin == builtin.Name, Color: palette.Builtin}) {
			s.Watch(session.Builtin(builtin.Name))
		}
	}
}

// A subject is something to search for, and the settings that choose it.
type subject struct {
	name, tip string
	settings  [][2]string
}

// subjects lists the kinds of machine, and the built-in agents: all, or those with numbers to tune.
func (a *App) subjects(all bool) (subjects []subject) {
	settings := a.s.Plan.Form()
	for _, kind := range []string{"Moore", "Mealy"} {
		one := subject{kind, param(settings, "machine").Help, [][2]string{{"machine", kind}}}
		if settings.Has("agent") {
			one.settings = append(one.settings, [2]string{"agent", "machine"})
		}
		subjects = append(subjects, one)
	}
	for _, builtin := range a.s.Spec.Builtins {
		if all || len(builtin.Tuned) > 0 {
			subjects = append(subjects, subject{builtin.Name, "The numbers of this built-in agent", [][2]string{{"agent", builtin.Name}}})
		}
	}
	return subjects
}

func planColor(plan plan.Plan) palette.Color {
	if plan.Builtin().Name != "" {
		return palette.Builtin
	}
	return palette.Kind(plan.Settings.Kind)
}

func (a *App) showSubjects(row geom.Rect) {
	s, subjects := a.s, a.subjects(false)
	for i, box := range ui.Columns(row, len(subjects), 4) {
		if one := subjects[i]; a.u.Button(box, ui.Button{Name: one.name, Tip: one.tip, On: session.Subject(s.Plan) == one.name, Color: planColor(s.Plan)}) {
			for _, setting := range one.settings {
				s.Report(s.Set(setting[0], setting[1]))
			}
		}
	}
}

func param(values sim.Values, name string) sim.Param {
	return values.Params()[slices.Index(values.Names(), name)]
}

func (a *App) showSearches(row geom.Rect) {
	searches := plan.Searches()
	for i, box := range ui.Columns(row, len(searches), 4) {
		name := string(searches[i].Name)
		if a.u.Button(box, ui.Button{Name: name, Tip: name + " is " + searches[i].Help, On: a.s.Plan.Settings.Search == searches[i].Name, Color: palette.Muted}) {
			a.s.Report(a.s.Set("search", name))
		}
	}
}

func (a *App) evolveOrPause() {
	if run := a.s.Run; run.Active() {
		run.SetPaused(!run.Paused())
	} else {
		a.s.Evolve(false)
	}
}

func (a *App) evolveShortcuts() {
	if a.u.Key(ebiten.KeyE) {
		a.evolveOrPause()
	}
	if a.u.Key(ebiten.KeyG) {
		a.s.StepGeneration()
	}
}

func (a *App) showSearchButtons(row geom.Rect) {
	u, s := a.u, a.s
	ui.CutTop(&row, 2)
	if u.Button(ui.CutRight(&row, 38), ui.Button{Name: "Stop", Icon: ui.StopIcon, Tip: "Stop, and take the best machine so far", Disabled: !s.Run.Active()}) {
		s.Run.Stop()
	}
	ui.CutRight(&row, 4)
	if u.Button(ui.CutRight(&row, 38), ui.Button{Name: "One generation", Icon: ui.StepIcon, Tip: "One generation (G)"}) {
		s.StepGeneration()
	}
	ui.CutRight(&row, 4)
	main := ui.Button{Name: "Evolve", Tip: "Search for a machine (E). Again with the same settings, it takes the next seed.", On: true}
	if s.Run.Paused() {
		main.Text, main.Tip = "Resume", "Go on with the search (E)"
	} else if s.Run.Active() {
		main.Text, main.Tip, main.On = "Pause", "Hold the search (E)", false
	}
	if u.Button(row, main) {
		a.evolveOrPause()
	}
}

func (a *App) showProgress(box geom.Rect) {
	u, run := a.u, a.s.Run
	bar, style := ui.CutBottom(&box, 4), ui.Muted()
	text, share := "Up to "+textfile.Count(a.s.Plan.Episodes(), "episode"), 0.0
	if a.s.Plan.League() {
		text += " for each role"
	} else if a.s.SceneChanged() {
		text += ", on the changed scene"
	} else if !a.s.Wish.IsZero() {
		text += ", then variants"
	}
	if run.Active() {
		last, made := run.Plan.Settings.Generations, max(0, len(run.Best)-1)
		text, share = fmt.Sprintf("Generation %d of %d", made, last), float64(made)/float64(max(1, last))
		if made := run.Making; made.Most > 0 {
			text, share = "Making the variants…", float64(made.Played)/float64(made.Most)
		} else if run.Scoring {
			text = "Scoring the best machines on unseen layouts…"
		}
	} else if run != nil && !a.s.HasGoal() {
		text, share, style.Color = "Fitness "+textfile.Rounded(run.Result.Fitness, 2)+" on unseen layouts", 1, palette.Accent
		u.Tip(box, "This script has a score, and no goal to solve")
	} else if run != nil && len(run.Result.Roles) > 1 {
		var shares []string
		for _, name := range a.s.Spec.RoleNames() {
			shares = append(shares, fmt.Sprintf("%s %.0f %%", name, 100*run.Result.Roles[name].SolvedShare))
		}
		text, share = "Goal met: "+strings.Join(shares, ", "), 1
		u.Tip(box, "The champions together, on 100 layouts that the search never saw")
	} else if run != nil {
		text, share, style.Color = "Not solved: ", 1, palette.Warning
		if run.Result.Solved {
			text, style.Color = "Solved: ", palette.Accent
		}
		text += "fitness " + textfile.Rounded(run.Result.Fitness, 2)
		if name := run.Plan.Scenario.Name; name != a.s.Plan.Scenario.Name {
			text, style = text+" in "+name, ui.Muted()
		} else if !run.Result.Solved && run.Plan.Settings.Search != plan.Auto {
			text += ". Try again, or auto."
		} else if run.OnChangedScene() {
			text += " on the changed scene"
		} else {
			text += " on unseen layouts"
		}
		if !run.OnChangedScene() {
			u.Tip(box, "The champion is scored on 100 layouts that the search never saw. It is solved if it meets the goal on 95.")
		}
	}
	u.Label(box, text, style)
	u.Progress(bar, share)
}

func (a *App) showFitnessPlot(box geom.Rect) {
	chart := ui.Chart{Title: "Fitness", XLabel: "generation", Empty: "Click Evolve, and watch the best fitness climb."}
	if a.s.Plan.League() {
		chart.Empty = "Click Evolve for a plot of each role. Against a rival that learns too, it need not climb: the heat map below shows the progress."
	}
	if run := a.s.Run; run != nil {
		a.showCurves(box, chart, run, run.Best, run.Mean, planColor(run.Plan))
	} else {
		a.showCurves(box, chart, nil, nil, nil, 0)
	}
}

// showCurves plots a run, which may be nil, and those that are overlaid.
func (a *App) showCurves(box geom.Rect, chart ui.Chart, run *session.Run, best, mean []float64, color palette.Color) {
	u := a.u
	if run != nil {
		chart.XMax = float64(run.Plan.Settings.Generations)
		chart.Series = []ui.Series{
			{Name: "best", Color: color, Width: 2, Points: ui.Indexed(best)},
			{Name: "mean", Color: palette.Muted, Width: 1, Points: ui.Indexed(mean)},
		}
	}
	for _, other := range a.s.Runs {
		if other.Overlay && other != run && (chart.XLabel != "" || chart.Title == a.s.Spec.RoleName()) && other.Role() == a.s.Role() {
			color := planColor(other.Plan).Mix(palette.Backdrop, 0.3+0.1*float64(other.Number%3))
			chart.Series = append(chart.Series, ui.Series{Name: strconv.Itoa(other.Number), Color: color, Width: 1.3, Points: ui.Indexed(other.Best)})
		}
	}
	plot, drawn := u.Chart(box, chart)
	if !drawn || len(best) == 0 {
		return
	}
	generation := min(max(int(math.Round(plot.X(u.Mouse.X))), 0), len(best)-1)
	if u.Over(plot.Box.Inset(-4)) {
		at := plot.At(geom.Pt(float64(generation), best[generation]))
		u.Fill(geom.XYWH(at.X, plot.Box.Min.Y, 1, plot.Box.Dy()), palette.Dim)
		u.Paint(func() { u.Circle(at, 3.5, palette.White.Solid()) })
		text := fmt.Sprintf("Generation %d: best %s", generation, textfile.Rounded(best[generation], 1))
		if generation < len(mean) {
			text += ", mean " + textfile.Rounded(mean[generation], 1)
		}
		u.Float(u.Mouse, text+"\nClick to watch its best machine.")
	}
	if found, ok := run.BestOf(generation); u.Control(strings.TrimSuffix("Plot "+chart.Title, " Fitness"), plot.Box.Inset(-4), "") && ok {
		a.s.Watch(found)
	}
}

// startHelp says what a search may do to the machine that it starts from.
func startHelp(start plan.Start) string {
	switch start {
	case plan.KeepingStructure:
		return "The search changes only thresholds and timers that are not locked."
	case plan.KeepingAll:
		return "The search only adds states and transitions."
	}
	return "The search may change all that is not locked."
}

func (a *App) startNote() string {
	from := "the machine on show"
	if a.s.Plan.StartMachine() != nil {
		from = "the scenario's machine"
	}
	return "Evolve starts from " + from + ". " + startHelp(a.s.Plan.Settings.Start)
}

const listRow = 20

// evolveBody is the part of the side panel that scrolls.
func (a *App) evolveBody() {
	s, d := a.s, &a.dock
	search := s.Plan.Form()
	if run := s.Run; run != nil && run.Result != nil {
		for _, warning := range run.Result.Warnings {
			a.noteRow(sentence(warning), ui.Style{Size: 12, Color: palette.Warning})
		}
	}
	hasVariants := s.Run != nil && s.Run.Result != nil && len(s.Run.Result.Variants) > 0
	if hasVariants {
		d.Section("Variants", true, a.showVariants)
	}
	if len(s.Spec.Roles) > 1 && !s.Judged() && (s.Stage.Playing || s.Adapting.Coach.Rounds != nil) {
		d.Section("Adapt to me", true, a.showAdapting)
	}
	played := s.CanRecord() || s.Play().Games != nil
	if played {
		d.Section("Your play", true, a.showPlay)
	}
	if len(s.Spec.Roles) > 1 {
		d.Section("Who plays", true, a.showTeam)
		d.Section("Generations against each other", true, a.showMatchups)
	}
	if hasVariants || played || len(s.Spec.Roles) > 1 { // or they would seem part of the section above
		d.Section("The search", true, a.showBasics)
	} else {
		a.showBasics()
	}

	if slices.ContainsFunc(s.Spec.Params, func(p sim.Param) bool { return p.Live && p.Group == "" }) {
		d.Section("Live settings", true, a.showLiveSettings)
	}
	d.Section("Search settings", false, func() {
		a.paramRows(search, func(p sim.Param) bool {
			return !slices.Contains([]string{"search", "machine", "agent", "states"}, p.Name) && !s.Plan.Ignores(p.Name)
		})
	})
	measures := a.measures()
	isWeight := func(p sim.Param) bool {
		return p.Name == s.Spec.SizeWeight || slices.ContainsFunc(measures, func(m sim.Measure) bool { return m.Weight == p.Name })
	}
	d.Section("Weights", false, func() { a.paramRows(s.Plan.Scenario.Params, isWeight) })
	d.Section("World settings", false, func() {
		a.paramRows(s.Plan.Scenario.Params, func(p sim.Param) bool { return !isWeight(p) && !p.Live && p.Group == "" })
		if s.IsSandbox() {
			d.Row(20)
			d.Button("Undo my changes to the scene", "Put back all that you moved, added, removed or changed", s.ClearScene)
		}
	})
	a.showGroups()
	d.Section("Difficulty and variety", false, a.showWish)
	if !played {
		d.Section("Learning from play", false, a.showPlay)
	}
	d.Section("Best machines", true, a.showLeaders)
	d.Section("Size against score", false, a.showFront)
	d.Section("Runs", true, a.showRuns)
	d.Section("Command", true, func() {
		plan, _ := s.NextPlan() // Evolve says what is wrong with it
		caption, wish := "Does what Evolve would:", s.Wish
		if s.Run != nil {
			plan, wish, caption = s.Run.Plan, s.Run.Wish, fmt.Sprintf("Repeats run %d:", s.Run.Number)
			if s.Run.Result != nil && s.Run.Result.Unrepeatable(plan) != "" {
				caption = fmt.Sprintf("The search has changed since run %d. With its settings:", s.Run.Number)
			}
		}
		a.noteRow(caption, ui.Muted())
		a.noteRow(session.Command(plan, wish), ui.Style{Size: 12})
		if start, unsaved := session.UnsavedStart(plan); unsaved {
			d.Row(22)
			d.Button("Save the machine that it starts from…", "The command then names that file", func() { a.saveMachine(start) })
		}
	})
}

func (a *App) showBasics() {
	s, d := a.s, &a.dock
	a.settingRow("", "seed", "The same seed and settings give the same run", strconv.FormatUint(s.Plan.Seed, 10), s.Set)
	a.paramRows(s.Plan.Form(), func(p sim.Param) bool { return p.Name == "states" })
	d.Row(20, 124, -1)
	d.Checkbox("Take (seconds)", "Spread a search over some seconds, so that it can be watched", &s.Pace.On)
	d.Place(func(row geom.Rect) {
		const least, most = 1, 120
		a.u.Label(ui.CutRight(&row, 28), strconv.Itoa(s.Pace.Seconds), ui.Style{Size: 12, Align: 1})
		if share, held := a.u.Slider("Pace", row, float64(s.Pace.Seconds-least)/(most-least), "Seconds for a whole search"); held {
			s.Pace.Seconds = least + int(math.Round(share*(most-least)))
		}
	})
	if !s.Judged() {
		d.Row(20)
		d.Checkbox("Keep adapting", "When a change of yours to the map, the scene or the settings makes the machine fail, search from it, and take the better one", &s.Vigil.On)
		if s.Vigil.On && s.Vigil.Watching() && !s.Run.Active() {
			a.noteRow("Waiting for a change that the machine cannot cope with.", ui.Muted())
		}
	}
}
