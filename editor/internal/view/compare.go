package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/mooreland/mooreland/editor/internal/playback"
	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

type compareView struct {
	diagrams [2]agentPane
	table    float64 // its scroll
}

func sideName(side int) string { return [2]string{"left", "right"}[side] }

func (v *compareView) show(a *App, box geom.Rect) {
	u, s, c := a.u, a.s, &a.s.Comparison
	bottom := ui.CutBottom(&box, barHeight)
	if len(c.Players()) < 2 {
		s.StageComparison(false)
	}
	if c.Problem != nil {
		a.showProblem(box, c.Problem)
		strip(u, bottom)
		return
	}
	s.Stage.Clock.Run(a.elapsed, c.Players()...)
	lower := ui.CutBottom(&box, max(250, math.Round(0.42*box.Dy())))
	for side, half := range ui.Columns(box, 2, 2) {
		v.showSide(a, side, half)
	}
	u.Fill(lower, palette.Bar)
	lower = ui.Pad(lower, 8, 4)
	v.showStudyBar(a, ui.Pad(ui.CutTop(&lower, 32), 0, 3))
	v.showVerdict(a, ui.CutBottom(&lower, 22))
	lower = ui.Pad(lower, 0, 2)
	v.showTable(a, ui.CutLeft(&lower, max(236, 0.2*lower.Dx())))
	ui.CutLeft(&lower, 6)
	v.showCharts(a, lower)
	a.showTransport(bottom, transport{players: c.Players(), role: s.Role(), restart: s.StageComparison, hint: "Both sides play the same layout on one clock"})
}

func (v *compareView) showSide(a *App, side int, box geom.Rect) {
	u, s := a.u, a.s
	this, plan := s.Comparison.Sides[side], s.SidePlan(side)
	if this.Player == nil {
		return
	}
	u.Fill(box, palette.Panel)
	header := ui.Pad(ui.CutTop(&box, 32), 8, 4)
	label := s.Label(this.Driver)
	if !this.Driver.Driven() {
		label = "No " + plan.Settings.Kind.String() + " machine yet: run some seeds below, or choose one"
	}
	if u.Button(header, ui.Button{Name: sideName(side) + " machine", Text: label + "  ▼", Tip: "Choose the machine that plays on this side"}) {
		items := a.machineItems(func(m session.Driver) { s.ChooseSide(side, m) })
		u.OpenMenu(header, items)
	}
	v.showSettings(a, side, ui.Pad(ui.CutBottom(&box, 30), 8, 4))
	scene := this.Player.Scene()
	bounds := paint.Frame(scene, s.Editor.Map(), sim.View{Blend: 1})
	share := 0.5
	if slices.ContainsFunc(s.Comparison.Players(), func(p *playback.Player) bool { return p.Scene().Things()[0].Runner != nil }) {
		share = 0.4 // on both sides, to leave room for a diagram
	}
	a.showScene(scene, ui.CutLeft(&box, min(share*box.Dx(), box.Dy()*bounds.Dx()/bounds.Dy())))
	v.diagrams[side].show(a, box, scene, firstOfRole(scene.Things(), s.Role()), nil)
}

// showSettings is how a side is evolved in the study.
func (v *compareView) showSettings(a *App, side int, row geom.Rect) {
	u, settings := a.u, a.s.SidePlan(side).Form()
	choices, numbers := []string{"machine", "search", "encoding"}, []string{"states", "population", "generations"}
	if builtin := a.s.SidePlan(side).Builtin(); len(builtin.Tuned) > 0 {
		choices, numbers = choices[:2], numbers[1:]
	} else if builtin.Name != "" {
		choices, numbers = choices[:1], nil
	}
	for _, key := range choices {
		p, box := param(settings, key), ui.CutLeft(&row, 58)
		button := ui.Button{Name: sideName(side) + " " + key + " setting", Text: settings.Text(key), Tip: "How this side is evolved. " + p.Help}
		if key == "machine" {
			plan := a.s.SidePlan(side)
			button.Text, button.On, button.Color = session.Subject(plan), true, planColor(plan)
			box.Max.X = ui.CutLeft(&row, max(0, u.Width(button.Text, ui.Style{Bold: true})-50)).Max.X
		}
		ui.CutLeft(&row, 3)
		if u.Button(box, button) {
			u.OpenMenu(box, a.sideItems(side, p))
		}
	}
	for _, key := range numbers {
		u.Label(ui.Pad(ui.CutLeft(&row, u.Width(key, ui.Muted())+9), 3, 0), key, ui.Muted().Aligned(1))
		u.Field(sideName(side)+" "+key, ui.CutLeft(&row, map[bool]float64{true: 28, false: 42}[key == "states"]), settings.Text(key), param(settings, key).Help,
			func(text string) error { return a.s.SetSide(side, key, text) })
	}
}

func (a *App) sideItems(side int, p sim.Param) (items []ui.Item) {
	var options []subject
	for _, choice := range p.Choices {
		options = append(options, subject{name: choice, settings: [][2]string{{p.Name, choice}}})
	}
	if p.Name == "machine" {
		options = a.subjects(true)
	}
	for _, option := range options {
		items = append(items, ui.Item{Text: option.name, Do: func() {
			for _, setting := range option.settings {
				a.s.Report(a.s.SetSide(side, setting[0], setting[1]))
			}
		}})
	}
	return items
}

func (v *compareView) showStudyBar(a *App, row geom.Rect) {
	u, s, c := a.u, a.s, &a.s.Comparison
	if len(s.Spec.Roles) > 1 {
		a.showRoleButtons(ui.CutLeft(&row, 150), func(role int) { s.Post(func() { s.SetRole(role) }) }) // this frame still shows the other's sides
		ui.CutLeft(&row, 12)
	}
	run := ui.Button{Name: "Run seeds", Text: fmt.Sprintf("Run %d seeds of each", c.Seeds), Tip: "Evolve both sides many times, and test the difference", On: true}
	if c.Running() {
		run.Text, run.On = fmt.Sprintf("Stop (%d of %d runs)", c.Done, c.Planned), false
	}
	if u.Button(ui.CutLeft(&row, 176), run) {
		if c.Running() {
			c.Stop()
		} else {
			s.StartStudy()
		}
	}
	ui.CutLeft(&row, 6)
	u.Field("seeds", ui.CutLeft(&row, 54), strconv.Itoa(c.Seeds), "Runs of each side", func(text string) error {
		seeds, err := sim.Param{Name: "seeds", Min: 2, Max: 10_000, Whole: true}.Parse(text)
		if err == nil {
			c.Seeds = int(seeds)
		}
		return err
	})
	if u.Button(ui.CutRight(&row, 110), ui.Button{Name: "Save report…", Tip: "As .html, .csv, .svg or .png, or the study itself as .json", Disabled: c.Done == 0 || c.Running()}) {
		a.askSave("Save the report (.html, .csv, .svg or .png) or the study (.json)", "report.html", s.SaveReport)
	}
	v.showStudies(a, &row)
	plans := [2]plan.Plan{s.SidePlan(0), s.SidePlan(1)}
	text, fair := session.Fairness(plans)
	if outdated := c.Outdated(plans); outdated != "" {
		text, fair = outdated+" "+text, false
	}
	style := ui.Muted()
	if !fair {
		style.Color = palette.Warning
	}
	row = ui.Pad(row, 10, 0)
	if u.Width(text, style) <= row.Dx() {
		u.Label(row, text, style)
		return
	}
	style.Size = 11
	u.Tip(row, text)
	row = ui.Pad(row, 0, -3)
	u.Within(row, func() { u.Paragraph(row, text, style) })
}

// showStudies offers those that are not on show.
func (v *compareView) showStudies(a *App, row *geom.Rect) {
	s := a.s
	if !slices.ContainsFunc(s.Studies, func(study *session.Study) bool { return study != s.Comparison.Study }) {
		return
	}
	ui.CutRight(row, 6)
	if box := ui.CutRight(row, 84); a.u.Button(box, ui.Button{Name: "Studies", Text: "Studies  ▼", Tip: "Each study in this world stays here"}) {
		var items []ui.Item
		for i, study := range slices.Backward(s.Studies) {
			items = append(items, ui.Item{Text: fmt.Sprint(i+1, ". ", study.Label()), Do: func() { s.ShowStudy(study) }})
		}
		a.u.OpenMenu(box, items)
	}
}

func (v *compareView) showVerdict(a *App, box geom.Rect) {
	switch c := &a.s.Comparison; {
	case c.Running():
		a.u.Progress(ui.Pad(box, 0, 8), float64(c.Done)/float64(c.Planned))
	case c.Summary != nil:
		a.u.Tip(box, "A two-sided Mann-Whitney test of the champions' fitness on unseen layouts")
		a.u.Label(box, c.Verdict(), ui.Style{Bold: true, Align: 0.5})
	}
}

// showTable sets the two episodes on show side by side, as far as they have got.
func (v *compareView) showTable(a *App, box geom.Rect) {
	u, s := a.u, a.s
	rows := [][3]string{{"On this layout"}, {"fitness"}, {"states"}, {"transitions"}}
	for _, measure := range s.Spec.Measures {
		rows = append(rows, [3]string{words(measure.Name)})
	}
	company, _ := s.EditedPlan().Scenario.Company() // the stage has reported that
	var colors [2]palette.Color
	for side, player := range s.Comparison.Players() {
		var outcome sim.Outcome
		if teamed, ok := player.Scene().(sim.Teamed); ok && len(s.Spec.Roles) > 0 {
			sim.RoleOutcome(teamed, s.Cast(), s.Role(), &outcome, &sim.Outcome{})
		} else {
			player.Scene().Outcome(&outcome)
		}
		driver, states := s.Comparison.Sides[side].Driver, 0
		if runner := firstOfRole(player.Scene().Things(), s.Role()).Runner; runner != nil {
			driver.Machine, states = runner.Machine(), len(runner.Machine().States)
		}
		rows[0][side+1], colors[side] = driver.Kind(), palette.Driver(driver.Machine)
		fitness := setup.WeightsOf(s.Spec, s.Plan.Scenario.Params).Fitness(outcome.Measures, driver.Transitions()*company.Crew())
		unscored := !s.Comparison.Sides[side].Driver.Driven() && !s.Plan.Scenario.Trainee().Driven() || outcome.Err != nil
		for i, value := range append([]float64{fitness, float64(states), float64(driver.Transitions())}, outcome.Measures...) {
			rows[i+1][side+1] = brief(value)
			if unscored || driver.Machine == nil && (i == 1 || i == 2) { // a built-in agent has no size
				rows[i+1][side+1] = "–"
			}
		}
	}
	u.Round(box, palette.Backdrop)
	box = ui.Pad(box, 8, 3)
	height := min(max(17, math.Floor(box.Dy()/float64(len(rows)))), 26)
	u.Scroll("table", box, height*float64(len(rows)), &v.table, func(content geom.Rect) {
		u.Rows(content, len(rows), height, func(i int, row geom.Rect) {
			for side := 1; side >= 0; side-- {
				style := ui.Style{Size: 12, Align: 1, Bold: i < 2}
				if i == 0 {
					style.Color = colors[side]
				}
				u.Label(ui.CutRight(&row, max(56, 0.25*content.Dx(), u.Width(rows[0][side+1], ui.Style{Size: 12, Bold: true})+10)), rows[i][side+1], style)
			}
			u.Label(row, rows[i][0], ui.Muted())
		})
	})
}
