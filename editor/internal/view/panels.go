package view

import (
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/geom"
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
	insight, _ := scene.Inspect(agent.ID)
	chosen := slices.IndexFunc(insight.Panels, func(panel sim.Panel) bool { return panel.Title == p.tab })
	tab := func(title string, on bool, color palette.Color) {
		place := ui.CutLeft(&header, u.Width(title, ui.Style{Bold: true})+14)
		if ui.CutLeft(&header, 4); u.Button(place, ui.Button{Name: "tab " + title, Text: title, On: on, Color: color, Flat: true}) {
			p.tab, p.offset = title, 0
		}
	}
	if agent.Runner == nil {
		chosen = max(chosen, 0)
	} else if kind := agent.Runner.Machine().Kind; len(insight.Panels) > 0 {
		tab(kind.String(), chosen < 0, palette.Kind(kind))
	} else {
		u.Label(ui.CutLeft(&header, 48), kind.String(), ui.Style{Bold: true, Color: palette.Kind(kind)})
	}
	for i, panel := range insight.Panels {
		tab(panel.Title, i == chosen, palette.Muted)
	}
	switch {
	case chosen < 0:
		p.diagram.show(a, header, box, agent.Runner, enlarged != nil && *enlarged)
	case len(insight.Panels) == 0:
		u.Label(box, "This agent is built in, and has no state diagram.", ui.Muted().Aligned(0.5))
	case len(insight.Panels[chosen].Series) > 0:
		showChart(u, ui.Pad(box, 8, 4), insight.Panels[chosen])
	default:
		p.showRows(u, ui.Pad(box, 8, 2), insight.Panels[chosen])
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
	cells := func(row geom.Rect, texts []string, style ui.Style) {
		for i, text := range texts[:min(len(texts), len(widths))] {
			u.Label(ui.Pad(ui.CutLeft(&row, widths[i]*min(width/total, 1.5)), 3, 0), text, style)
		}
	}
	heights, height := make([]float64, len(panel.Rows)), 0.0
	known := p.heights
	p.heights = map[paragraph]float64{}
	for i, row := range panel.Rows {
		if heights[i] = rowHeight; total == 0 && len(row) > 0 {
			key := paragraph{row[0], width - 6}
			if heights[i] = known[key]; heights[i] == 0 {
				heights[i] = u.Height(key.text, key.width, style) + 3
			}
			p.heights[key] = heights[i]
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
			if total > 0 {
				cells(row, texts, style)
			} else if len(texts) > 0 && row.Overlaps(box) {
				u.Paragraph(geom.XYWH(row.Min.X+3, row.Min.Y+1, width-6, row.Dy()), texts[0], style)
			}
		}
	})
}
