package view

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/sim"
)

func (a *App) noteRow(text string, style ui.Style) {
	width := a.dock.Width() - 8
	a.dock.Cell(a.u.Height(text, width, style), func(box geom.Rect) { a.u.Paragraph(geom.XYWH(box.Min.X+4, box.Min.Y, width, box.Dy()), text, style) })
}

// sentence makes one of a warning.
func sentence(warning string) string {
	if first, size := utf8.DecodeRuneInString(warning); unicode.IsLower(first) && !strings.Contains(strings.Fields(warning)[0], ".") { // not a file's name
		warning = string(unicode.ToUpper(first)) + warning[size:]
	}
	return strings.TrimSuffix(warning, ".") + "."
}

func (a *App) paramRows(values sim.Values, wanted func(sim.Param) bool) {
	a.valueRows("", values, wanted, a.s.Set)
}

// valueRows has a control for each wanted value, named by the prefix and its key.
func (a *App) valueRows(prefix string, values sim.Values, wanted func(sim.Param) bool, set func(key, text string) error) {
	for _, p := range values.Params() {
		if !wanted(p) {
			continue
		}
		if p.Choices == nil {
			a.settingRow(prefix, p.Name, p.Help+" ("+p.Range()+")", values.Text(p.Name), set)
			continue
		}
		a.dock.Row(20, -1, 120)
		a.dock.Place(func(box geom.Rect) { a.settingLabel(box, p.Name, p.Help) })
		a.dock.Dropdown(prefix+p.Name, p.Help, p.Choices, values.Int(p.Name), func(i int) { a.s.Report(set(p.Name, p.Choices[i])) })
		if start := plan.Start(values.Text(p.Name)); p.Name == "start" && start == a.s.Plan.Settings.Start && start != plan.FromRandom {
			a.noteRow(a.startNote(), ui.Muted())
		}
	}
}

// measures lists those of all the roles, each weight once.
func (a *App) measures() (all []sim.Measure) {
	for role := range max(1, len(a.s.Spec.Roles)) {
		for _, measure := range a.s.Spec.For(role).Measures {
			if !slices.ContainsFunc(all, func(m sim.Measure) bool { return m.Weight == measure.Weight }) {
				all = append(all, measure)
			}
		}
	}
	return all
}

// settingLabel shows a key as the command line takes it, and what a weight weighs.
func (a *App) settingLabel(box geom.Rect, key, tip string) {
	if key == a.s.Spec.SizeWeight {
		key += "  transitions"
	}
	for _, measure := range a.measures() {
		if measure.Weight == key {
			key += "  " + words(measure.Name)
		}
	}
	a.u.Tip(box, tip)
	a.u.Label(ui.Pad(box, 4, 0), key, ui.Style{Size: 12})
}

func (a *App) settingRow(prefix, key, tip, value string, set func(key, text string) error) {
	a.dock.Cell(22, func(row geom.Rect) {
		a.u.Field(prefix+key, ui.CutRight(&row, 120), value, tip, func(text string) error { return set(key, text) })
		a.settingLabel(row, key, tip)
	})
}

func (a *App) showLiveSettings() {
	values := a.s.InForce()
	for _, p := range values.Params() {
		if p.Live && p.Group == "" {
			a.dock.Cell(20, func(row geom.Rect) {
				if value, moved := a.dial(row, sim.Dial{Param: p, Value: values.Float(p.Name)}); moved {
					a.s.Report(a.s.Set(p.Name, p.Format(value)))
				}
			})
		}
	}
}

// showGroups has a folded section for each group of the world's parameters.
func (a *App) showGroups() {
	shown := map[string]bool{"": true}
	for _, p := range a.s.Spec.Params {
		if !shown[p.Group] {
			shown[p.Group] = true
			a.dock.Section(p.Group, false, func() {
				a.paramRows(a.s.InForce(), func(other sim.Param) bool { return other.Group == p.Group })
			})
		}
	}
}

// dial is a named slider, which moves in round steps.
func (a *App) dial(row geom.Rect, d sim.Dial) (value float64, moved bool) {
	u := a.u
	u.Label(ui.CutRight(&row, 28), d.Format(d.Value), ui.Style{Size: 12, Align: 1})
	share, held := u.Slider("dial "+d.Name, ui.CutRight(&row, min(0.52*row.Dx(), max(36, row.Dx()-68))), (d.Value-d.Min)/(d.Max-d.Min), d.Help)
	u.Tip(row, d.Help)
	u.Label(ui.Pad(row, 4, 0), d.Name, ui.Style{Size: 12})
	steps := math.Pow10(max(0, 2-int(math.Ceil(math.Log10(d.Max-d.Min)))))
	if d.Whole {
		steps = 1
	}
	value = min(max(math.Round((d.Min+share*(d.Max-d.Min))*steps)/steps, d.Min), d.Max)
	return value, held && value != d.Value
}

func (a *App) wholeDial(row geom.Rect, name, help string, value *int, low, high float64) {
	if chosen, moved := a.dial(row, sim.Dial{Param: sim.Param{Name: name, Help: help, Min: low, Max: high, Whole: true}, Value: float64(*value)}); moved {
		*value = int(chosen)
	}
}

func (a *App) numberField(name string, box geom.Rect, value float64, tip string, set func(float64) error) {
	a.u.Field(name, box, textfile.Format(value), tip, func(text string) error {
		number, err := textfile.Number(text)
		if err != nil {
			return err
		}
		return set(number)
	})
}
