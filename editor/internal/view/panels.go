package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/sim"
)

// An agentPane shows an agent's state diagram and its world's panels, one at a time.
type agentPane struct {
	diagram diagramPane
	tab     string // the title of the panel that the user chose
	offset  float64
	heights map[paragraph]float64 // of those last shown, since wrapping is slow
}

type paragraph struct {
	text  string
	width float64
}

// show gives enlarged, if it is not nil, a button.
func (p *agentPane) show(a *App, box geom.Rect, scene sim.Scene, agent sim.Thing, enlarged *bool) {
	u := a.u
	u.Fill(box, palette.Panel)
	header := ui.Pad(ui.CutTop(&box, 26), 8, 3)
	if enlarged != nil {
		name := map[bool]string{false: "Enlarge", true: "Shrink"}[*enlarged]
		if u.Button(ui.CutRight(&header, 64), ui.Button{Name: name, Tip: "Swap this and the map (D)", Flat: true}) {
			*enlarged = !*enlarged
		}
	}
	byPerson := agent.Runner != nil && agent.Runner.Commanded()
	if roles := len(a.s.Spec.Roles); roles > 1 && byPerson && (a.s.Spec.Controls != "" || !awaitsStart(a.s)) { // a person has no diagram, so the rival's shows
		byPerson = false
		agent = firstOfRole(scene.Things(), (agent.Role+1)%roles)
		style := ui.Style{Bold: true, Color: roleInk(agent.Role)}
		u.Label(ui.CutLeft(&header, u.Width(agent.Label, style)+10), agent.Label, style)
	}
	insight, _ := scene.Inspect(agent.ID)
	chosen := slices.IndexFunc(insight.Panels, func(panel sim.Panel) bool { return panel.Title == p.tab })
	var tabs []ui.Button
	if agent.Runner == nil {
		chosen = max(chosen, 0)
	} else if byPerson {
		tabs = append(tabs, ui.Button{Text: "Your actions", On: chosen < 0, Color: palette.Muted})
	} else if kind := agent.Runner.Machine().Kind; len(insight.Panels) > 0 {
		tabs = append(tabs, ui.Button{Text: kind.String(), On: chosen < 0, Color: palette.Kind(kind)})
	} else {
		u.Label(ui.CutLeft(&header, 48), kind.String(), ui.Style{Bold: true, Color: palette.Kind(kind)})
	}
	for i, panel := range insight.Panels {
		tabs = append(tabs, ui.Button{Text: panel.Title, On: i == chosen, Color: palette.Muted})
	}
	p.showTabs(u, &header, tabs)
	switch {
	case chosen < 0 && byPerson:
		p.showBriefing(a, ui.Pad(box, 8, 2), agent.Role)
	case chosen < 0:
		p.diagram.show(a, header, box, agent.Role, agent.Runner.Machine(), agent.Runner)
	case len(insight.Panels) == 0:
		u.Label(box, "This agent is built in, and has no state diagram.", ui.Muted().Aligned(0.5))
	case len(insight.Panels[chosen].Series) > 0:
		showChart(u, ui.Pad(box, 8, 4), insight.Panels[chosen])
	default:
		p.showRows(u, ui.Pad(box, 8, 2), insight.Panels[chosen])
	}
}

// showTabs takes their room from the header. If there is too little, they become a menu.
func (p *agentPane) showTabs(u *ui.UI, header *geom.Rect, tabs []ui.Button) {
	const gap = 4
	width := func(tab ui.Button) float64 { return u.Width(tab.Text, ui.Style{Bold: true}) + 14 }
	items, needed := make([]ui.Item, len(tabs)), 0.0
	for i, tab := range tabs {
		items[i], needed = ui.Item{Text: tab.Text, Do: func() { p.tab, p.offset = tab.Text, 0 }}, needed+width(tab)+gap
	}
	asMenu := needed > header.Dx()+gap
	for i, tab := range tabs {
		tab.Name, tab.Flat = "tab "+tab.Text, true
		if asMenu && !tab.On {
			continue
		} else if asMenu {
			tab.Text, tab.Tip = tab.Text+"  ▼", "Choose what to show here"
		}
		place := ui.CutLeft(header, width(tab))
		ui.CutLeft(header, gap)
		if pressed := u.Button(place, tab); pressed && asMenu {
			u.OpenMenu(place, items)
		} else if pressed {
			items[i].Do()
		}
	}
}

func showChart(u *ui.UI, box geom.Rect, panel sim.Panel) {
	chart := ui.Chart{XLabel: panel.XLabel, Empty: "Nothing to show yet."}
	for _, series := range panel.Series {
		chart.Series = append(chart.Series, ui.Series{Name: series.Name, Color: palette.Of(series.Color), Width: 1.5, Points: series.Points, Dots: series.Dots})
	}
	u.Chart(box, chart)
}

// showRows is a table whose columns share the room by what they hold, or else paragraphs.
// The last columns are left to a tooltip if they do not fit.
func (p *agentPane) showRows(u *ui.UI, box geom.Rect, panel sim.Panel) {
	const rowHeight, gap = 16, 10
	style, widths, total := ui.Style{Size: 12}, make([]float64, len(panel.Columns)), 0.0
	for i, heading := range panel.Columns {
		widths[i] = u.Width(heading, style) + gap
		for _, row := range panel.Rows {
			if i < len(row) {
				widths[i] = max(widths[i], u.Width(row[i], style)+gap)
			}
		}
		total += widths[i]
	}
	width := box.Dx() - 10
	// The lit row is the one to be read, so its last cell wraps if that leaves it room for words.
	const leastWorthWrapping = 150
	last, lastRoom := len(widths)-1, 0.0
	if total > width {
		lastRoom = width - (total - widths[last]) - 3
	}
	wraps := func(i int) bool {
		return i+1 == panel.Lit && lastRoom >= leastWorthWrapping && len(panel.Rows[i]) > last
	}
	cells := func(row geom.Rect, texts []string, style ui.Style) {
		const leastWorthCutting = 70
		texts, row.Max.X = texts[:min(len(texts), len(widths))], row.Min.X+width
		if total > width && u.Over(row) {
			var whole []string
			for i, text := range texts {
				whole = append(whole, strings.TrimPrefix(panel.Columns[i]+": "+text, ": "))
			}
			u.Float(u.Mouse, strings.Join(whole, "\n"))
		}
		for i, text := range texts {
			if row.Dx() < min(widths[i]-gap/2, leastWorthCutting) {
				break
			}
			u.Label(ui.Pad(ui.CutLeft(&row, min(row.Dx()+gap/2, widths[i]*min(max(width/total, 1), 1.5))), 3, 0), text, style)
		}
	}
	heights, height := make([]float64, len(panel.Rows)), 0.0
	known := p.heights
	p.heights = map[paragraph]float64{}
	for i, row := range panel.Rows {
		heights[i] = rowHeight
		if total == 0 && len(row) > 0 {
			key := paragraph{row[0], width - 6}
			heights[i] = known[key]
			if heights[i] == 0 {
				heights[i] = u.Height(key.text, key.width, style) + 3
			}
			p.heights[key] = heights[i]
		} else if wraps(i) {
			heights[i] = u.Height(row[last], lastRoom, style)
		}
		height += heights[i]
	}
	if total > 0 {
		cells(ui.CutTop(&box, rowHeight), panel.Columns, ui.Muted())
	}
	u.Scroll(fmt.Sprint("rows ", box.Min), box, height, &p.offset, func(content geom.Rect) {
		for i, texts := range panel.Rows {
			row := ui.CutTop(&content, heights[i])
			if i+1 == panel.Lit {
				u.Round(row, palette.Accent.Mix(palette.Panel, 0.72))
			}
			if wraps(i) {
				u.Paragraph(geom.XYWH(row.Min.X+width-lastRoom, row.Min.Y, lastRoom, row.Dy()), texts[last], style)
				cells(ui.CutTop(&row, rowHeight), texts[:last], style)
			} else if total > 0 {
				cells(row, texts, style)
			} else if len(texts) > 0 && row.Overlaps(box) {
				u.Paragraph(geom.XYWH(row.Min.X+3, row.Min.Y+1, width-6, row.Dy()), texts[0], style)
			}
		}
	})
}
