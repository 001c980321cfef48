package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/palette"
)

// roleInk is a role's colour, light enough for letters on a panel.
func roleInk(role int) palette.Color { return palette.Role(role).Mix(palette.White, 0.25) }

// showRoleButtons chooses the role in hand. Where they do not fit, they become a menu.
func (a *App) showRoleButtons(row geom.Rect, choose func(role int)) {
	u, s := a.u, a.s
	var items []ui.Item
	for role, one := range s.Spec.Roles {
		items = append(items, ui.Item{Text: one.Name, Do: func() { choose(role) }})
	}
	const tip = "The role whose machines are listed, edited and saved"
	if float64(len(items))*56 > row.Dx() {
		if u.Button(row, ui.Button{Name: "role", Text: s.Spec.RoleName() + "  ▼", Tip: tip, On: true, Color: roleInk(s.Role())}) {
			u.OpenMenu(row, items)
		}
		return
	}
	for role, box := range ui.Columns(row, len(items), 4) {
		if u.Button(box, ui.Button{Name: "role " + items[role].Text, Text: items[role].Text, Tip: tip, On: role == s.Role(), Color: roleInk(role)}) {
			items[role].Do()
		}
	}
}

func (a *App) showRoles(row geom.Rect) {
	u, s := a.u, a.s
	u.Label(ui.CutLeft(&row, 64), "Role", ui.Muted())
	together := s.Plan.League()
	if u.Checkbox("together", ui.CutRight(&row, 76), "together", &together, "Evolve all the roles against each other. Without this, only the lit one evolves, against the machines on the stage.") {
		s.SetTogether(together)
	}
	ui.CutRight(&row, 4)
	a.showRoleButtons(row, s.SetRole)
}

// showRolePlots has one for each role, or in a crowd for the one in hand.
func (a *App) showRolePlots(box geom.Rect, run *session.Run) {
	roles := []int{a.s.Role()}
	if count := len(a.s.Spec.Roles); count <= 4 {
		roles = []int{0, 1, 2, 3}[:count]
	}
	height := box.Dy() / math.Ceil(float64(len(roles))/float64(1+len(roles)/3))
	for pair := range slices.Chunk(roles, 1+len(roles)/3) {
		for i, place := range ui.Columns(ui.Pad(ui.CutTop(&box, height), 0, 1), len(pair), 2) {
			best, mean := run.Curves(pair[i])
			a.showCurves(place, ui.Chart{Title: a.s.Spec.Roles[pair[i]].Name, Empty: "Searching…"}, run, best, mean, roleInk(pair[i]))
		}
	}
}

// briefly leaves out what stands in brackets after a run's machine: its kind and fitness.
func briefly(d session.Driver) string {
	if name, _, cut := strings.Cut(d.Name, " (M"); cut {
		return strings.TrimSuffix(name, " in training")
	}
	return d.Name
}

// isPerson reports whether the person plays a role's only agent.
func isPerson(s *session.Session, role int) bool {
	person, playing := s.PersonsAgent()
	return playing && person.Role == role && s.Plan.Scenario.Count(role) == 1
}

// showTeam lets the user pick who meets whom.
func (a *App) showTeam() {
	u, s := a.u, a.s
	for role, driver := range s.Team() {
		a.dock.Cell(24, func(row geom.Rect) {
			name, text := s.Spec.Roles[role].Name, "Nobody yet"
			if isPerson(s, role) {
				text = "You"
			} else if driver.Driven() {
				text = briefly(driver)
			}
			u.Label(ui.Pad(ui.CutLeft(&row, 64), 4, 0), name, ui.Style{Size: 12, Bold: true, Color: roleInk(role)})
			if u.Button(row, ui.Button{Name: "machine of " + name, Text: text + "  ▼", Tip: "Choose the machine that plays this role"}) {
				u.OpenMenu(row, a.roleItems(role, func(d session.Driver) { s.Meet(role, d) }))
			}
		})
	}
}

// showMatchups has a heat map for each role that the one in hand meets.
func (a *App) showMatchups() {
	run := a.s.Run
	if run == nil || run.Matchups == nil {
		a.noteRow("When roles evolve together, each generation's champion plays every other's here.", ui.Muted())
		return
	}
	for _, table := range a.ownMatchups(run) {
		a.dock.Cell(180, func(box geom.Rect) { a.showHeatMap(box, run, table) })
	}
}

func (a *App) ownMatchups(run *session.Run) []lab.Matchup {
	return slices.DeleteFunc(slices.Clone(run.Matchups), func(table lab.Matchup) bool { return !slices.Contains(table.Roles[:], a.s.Spec.RoleName()) })
}

// showHeatMaps has the first few large, side by side.
func (a *App) showHeatMaps(box geom.Rect, run *session.Run) {
	tables := a.ownMatchups(run)
	tables = tables[:min(len(tables), 3)]
	for i, place := range ui.Columns(box, len(tables), 8) {
		a.showHeatMap(geom.Around(place.Center(), geom.Pt(min(place.Dx(), 1.2*place.Dy()), place.Dy())), run, tables[i])
	}
}

// showHeatMap has the champions of the role in hand in its rows, the latest at the top.
func (a *App) showHeatMap(box geom.Rect, run *session.Run, table lab.Matchup) {
	side := slices.Index(table.Roles[:], a.s.Spec.RoleName())
	u, n, small := a.u, len(table.Generations), ui.Style{Size: 11, Color: palette.Muted}
	own, other := a.s.Role(), slices.Index(a.s.Spec.RoleNames(), table.Roles[1-side])
	place := func(row, column int) (int, int) { return [2]int{row, column}[side], [2]int{column, row}[side] }
	cell := func(row, column int) lab.Meeting { i, j := place(row, column); return table.Cells[i][j] }
	least, most := math.Inf(1), math.Inf(-1)
	for _, meeting := range slices.Concat(table.Cells...) {
		least, most = min(least, meeting.TaskScore[side]), max(most, meeting.TaskScore[side])
	}
	low := palette.Role(other)
	if table.Partners() {
		low = palette.Ink
	}
	shade := func(share float64) palette.Color {
		if share < 0.5 {
			return low.Mix(0xd8d8d2, 2*share)
		}
		return palette.Color(0xd8d8d2).Mix(palette.Role(own), 2*share-1)
	}

	u.Round(box, palette.Backdrop)
	box = ui.Pad(box, 7, 3)
	header := ui.CutTop(&box, 20)
	u.Label(ui.CutRight(&header, 34), textfile.Rounded(most, 0), small.Aligned(0.5))
	for i, swatch := range ui.Columns(ui.Pad(ui.CutRight(&header, 48), 0, 6), 8, 0) {
		u.Fill(swatch, shade(float64(i)/7))
	}
	u.Label(ui.CutRight(&header, 34), textfile.Rounded(least, 0), small.Aligned(0.5))
	u.Label(header, table.Roles[side]+"'s score", ui.Style{Size: 11, Color: roleInk(own)})
	footer, margin := ui.CutBottom(&box, 16), ui.CutLeft(&box, 26)
	first, last := strconv.Itoa(table.Generations[0]), strconv.Itoa(table.Generations[n-1])
	ui.CutLeft(&footer, 26)
	u.Label(ui.CutLeft(&footer, 14), first, small)
	u.Label(ui.CutRight(&footer, 24), last, small.Aligned(1))
	u.Label(footer, "generations: "+table.Roles[side]+" up, "+table.Roles[1-side]+" across", small.Aligned(0.5))
	u.Label(ui.Pad(ui.CutTop(&margin, 14), 2, 0), last, small.Aligned(1))
	u.Label(ui.Pad(ui.CutBottom(&margin, 14), 2, 0), first, small.Aligned(1))

	size := box.Size().Mul(1 / float64(n))
	square := func(row, column int) geom.Rect {
		return geom.XYWH(box.Min.X+float64(column)*size.X, box.Max.Y-float64(row+1)*size.Y, size.X, size.Y)
	}
	for row := range n {
		for column := range n {
			share := 0.5
			if most > least {
				share = (cell(row, column).TaskScore[side] - least) / (most - least)
			}
			u.Fill(square(row, column), shade(share))
		}
	}
	hovered := u.Over(box)
	pressed := u.Control(fmt.Sprintf("heat map of %s, %.0f high", table.Roles[1-side], box.Dy()), box, "")
	if !hovered {
		return
	}
	row, column := min(n-1, int((box.Max.Y-u.Mouse.Y)/size.Y)), min(n-1, int((u.Mouse.X-box.Min.X)/size.X))
	u.Paint(func() { u.Outline(square(row, column).Corners(), 2, palette.Ink.Solid()) })
	u.Float(u.Mouse, fmt.Sprintf("%s of generation %d with %s of generation %d:\ntask score %s, solving %.0f %%\nClick to watch them.", table.Roles[side], table.Generations[row],
		table.Roles[1-side], table.Generations[column], textfile.Rounded(cell(row, column).TaskScore[side], 1), 100*cell(row, column).Solved[side]))
	if pressed {
		i, j := place(row, column)
		a.s.WatchTeam(run.Meeting(table, i, j))
	}
}

// showTeamTags names each role's machine over the map, beside a dot of its colour.
func (a *App) showTeamTags(at geom.Point) {
	u, s := a.u, a.s
	for role, driver := range s.Team() {
		text := briefly(driver)
		if isPerson(s, role) {
			text = "you"
		} else if !driver.Driven() {
			text = "no machine yet"
		}
		text = s.Spec.Roles[role].Name + ": " + text
		box := geom.XYWH(at.X, at.Y+20*float64(role), u.Width(text, ui.Style{Size: 12})+28, 18)
		u.Round(box, palette.Bar)
		u.Paint(func() { u.Circle(geom.Pt(box.Min.X+10, box.Center().Y), 4.5, palette.Role(role).Solid()) })
		u.Label(geom.XYWH(box.Min.X+20, box.Min.Y, box.Dx()-20, box.Dy()), text, ui.Style{Size: 12})
	}
}
