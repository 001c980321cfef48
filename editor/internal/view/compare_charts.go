package view

import (
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/axis"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/stats"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/internal/report"
	"github.com/mooreland/mooreland/internal/study"
)

// A studiedArm is a side's runs and its colour.
type studiedArm struct {
	study.ArmSummary
	color palette.Color
}

func (v *compareView) showCharts(a *App, box geom.Rect) {
	u, c := a.u, &a.s.Comparison
	chart := ui.Chart{Title: "Best fitness: median and quartiles", XLabel: "budget spent", Empty: "One run can be luck. Run many seeds to see which side really does better."}
	var arms []studiedArm
	for side := 0; c.Summary != nil && side < 2; side++ {
		arm := studiedArm{c.Summary.Arms[side], planColor(c.Studied[side])}
		if side == 1 && planColor(c.Studied[0]) == arm.color {
			arm.color = arm.color.Mix(palette.White, 0.65)
		}
		series := ui.Series{Name: arm.Name, Color: arm.color, Width: 2}
		for _, band := range c.Curves[side] {
			series.Points, series.Low, series.High = append(series.Points, geom.Pt(band.Evaluations, band.Median)), append(series.Low, band.Low), append(series.High, band.High)
		}
		if arm.Runs > 0 {
			arms, chart.Series = append(arms, arm), append(chart.Series, series)
		}
	}
	halves := ui.Columns(box, 2, 6)
	u.Chart(halves[0], chart)
	rates := ui.CutTop(&halves[1], math.Round(0.44*halves[1].Dy()))
	ui.CutTop(&halves[1], 4)
	showRates(u, rates, arms)
	showSpread(u, halves[1], arms)
}

// lanes draws a titled scale with a lane for each arm, and returns how values map onto it.
func lanes(u *ui.UI, box geom.Rect, title string, arms []studiedArm, low, high, margin float64) (rows []geom.Rect, x func(float64) float64) {
	u.Round(box, palette.Backdrop)
	box = ui.Pad(box, 7, 3)
	u.Label(ui.CutTop(&box, 18), title, ui.Style{Size: 12})
	names, scale := ui.CutLeft(&box, 50), ui.CutBottom(&box, 14)
	box.Max.X -= margin
	x = func(value float64) float64 { return box.Min.X + box.Dx()*(value-low)/(high-low) }
	if len(arms) == 0 {
		return nil, x
	}
	for _, tick := range axis.Ticks(low, high, box.Dx()/44) {
		u.Fill(geom.XYWH(x(tick), box.Min.Y, 1, box.Dy()), palette.Panel)
		u.Label(geom.XYWH(x(tick)-25, scale.Min.Y, 50, scale.Dy()), axis.Label(tick), ui.Style{Size: 11, Color: palette.Muted, Align: 0.5})
	}
	for i, arm := range arms {
		row := geom.XYWH(box.Min.X, box.Min.Y+float64(i)*box.Dy()/2, box.Dx(), box.Dy()/2)
		u.Label(geom.XYWH(names.Min.X, row.Min.Y, names.Dx(), row.Dy()), arm.Name, ui.Style{Size: 12, Color: arm.color})
		rows = append(rows, row)
	}
	return rows, x
}

func showRates(u *ui.UI, box geom.Rect, arms []studiedArm) {
	const words = 112
	rows, x := lanes(u, box, "Runs solved, % with 95 % interval", arms, 0, 100, words)
	for i, row := range rows {
		arm, middle := arms[i], row.Center().Y
		low, high := x(100*arm.SolvedInterval[0]), x(100*arm.SolvedInterval[1])
		u.Fill(geom.XYWH(low, middle-1, high-low, 3), arm.color)
		u.Paint(func() {
			u.Circle(geom.Pt(x(100*float64(arm.Solved)/float64(arm.Runs)), middle+0.5), 5, arm.color.Solid())
		})
		u.Label(geom.XYWH(row.Max.X, row.Min.Y, words, row.Dy()), report.Rate(arm.ArmSummary), ui.Style{Size: 12, Align: 1})
		u.Tip(row, fmt.Sprintf("%d of %d runs. Median evaluations to solve: %s.", arm.Solved, arm.Runs, report.Median(arm.ArmSummary)))
	}
}

func showSpread(u *ui.UI, box geom.Rect, arms []studiedArm) {
	all := []float64{}
	for _, arm := range arms {
		all = append(all, arm.Fitnesses()...)
	}
	low, high := 0.0, 1.0
	if len(all) > 0 {
		pad := max(0.05*(slices.Max(all)-slices.Min(all)), 1e-3*math.Abs(all[0]), 0.01)
		low, high = slices.Min(all)-pad, slices.Max(all)+pad
	}
	rows, x := lanes(u, box, "Final fitness: each run, and the quartiles", arms, low, high, 12)
	for i, row := range rows {
		values, color, band := arms[i].Fitnesses(), arms[i].color, ui.Pad(row, 0, 0.15*row.Dy())
		first, median, third := stats.Quantile(values, 0.25), stats.Quantile(values, 0.5), stats.Quantile(values, 0.75)
		u.Tip(row, fmt.Sprintf("Median %s; half the runs lie from %s to %s.", axis.Label(median), axis.Label(first), axis.Label(third)))
		u.Paint(func() {
			u.Rect(geom.XYWH(x(first), band.Min.Y, x(third)-x(first), band.Dy()), color.Alpha(0.25))
			for run, value := range values[:min(len(values), 500)] {
				u.Circle(geom.Pt(x(value), band.Min.Y+band.Dy()*math.Mod(0.5+float64(run)*0.618, 1)), 2.2, color.Alpha(0.75))
			}
			u.Rect(geom.XYWH(x(median)-1, band.Min.Y, 2, band.Dy()), palette.White.Solid())
		})
	}
}
