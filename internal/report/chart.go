package report

import (
	"bytes"
	"errors"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	_ "gonum.org/v1/plot/vg/vgimg" // PNG
	_ "gonum.org/v1/plot/vg/vgsvg" // SVG

	"github.com/mooreland/mooreland/internal/base/axis"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/internal/study"
)

func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	for _, style := range []*draw.TextStyle{&p.Title.TextStyle, &p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label, &p.Legend.TextStyle} {
		style.Font.Variant = "Sans"
	}
	p.X.Tick.Marker, p.Y.Tick.Marker, p.Legend.Padding = plot.TickerFunc(roundTicks), plot.TickerFunc(roundTicks), 3
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = palette.Text.Solid(), palette.Text.Solid()
	p.Add(grid)
	return p
}

func roundTicks(low, high float64) (ticks []plot.Tick) {
	for _, value := range axis.Ticks(low, high, 10) {
		ticks = append(ticks, plot.Tick{Value: value, Label: axis.Label(value)})
	}
	return ticks
}

const ratesTitle = "Runs solved, with 95 % intervals"

var errNoRuns = errors.New("there is no finished run to draw")

// chart draws the curves above the solved rates.
func chart(summary study.Summary, format string) ([]byte, error) {
	curves := newPlot("Best fitness in training: median and quartiles of the runs", "Budget spent, in evaluations", "Fitness")
	if summary.Reweighed() != nil {
		curves.Title.Text = "Best fitness in training, each arm under its own weights: compare the shapes, not the heights"
	}
	rates := newPlot(ratesTitle, "%", "")
	arms := slices.DeleteFunc(slices.Clone(summary.Arms), func(arm study.ArmSummary) bool { return arm.Runs == 0 })
	if len(arms) == 0 {
		return nil, errNoRuns
	}
	var ticks plot.ConstantTicks
	seen := map[palette.Color]int{}
	for i, arm := range arms {
		// Further arms of one kind get darker, and dashed.
		kind := palette.Driver(arm.Champion.Machine.Machine)
		color, dashes := kind.Mix(palette.Ink, float64(seen[kind]%3)*0.35), [][]vg.Length{nil, {6, 3}, {2, 2}, {8, 2, 2, 2}}[seen[kind]%4]
		seen[kind]++
		name, row := pen.OneLine(suggest.Shorten(arm.Name)), float64(len(arms)-i)
		if err := errors.Join(addCurve(curves, arm, name, color, dashes), addRate(rates, arm, row, color)); err != nil {
			return nil, err
		}
		ticks = append(ticks, plot.Tick{Value: row, Label: name})
	}
	rates.Y.Tick.Marker = ticks
	rates.X.Min, rates.X.Max, rates.Y.Min, rates.Y.Max = 0, 100, 0.5, float64(len(arms))+0.5

	const width, curvesHeight, pad = 680, 330, 10
	ratesHeight := vg.Length(70 + 20*len(arms))
	canvas, err := draw.NewFormattedCanvas(width, curvesHeight+ratesHeight, format)
	if err != nil {
		return nil, err
	}
	whole := draw.New(canvas)
	curves.Draw(draw.Crop(whole, pad, -pad, ratesHeight+pad, -pad))
	rates.Draw(draw.Crop(whole, pad, -pad, 0, -curvesHeight))
	var out bytes.Buffer
	_, err = canvas.WriteTo(&out)
	return out.Bytes(), err
}

func addCurve(p *plot.Plot, arm study.ArmSummary, name string, color palette.Color, dashes []vg.Length) error {
	var median, low, high plotter.XYs
	for _, band := range arm.Curve() {
		median = append(median, plotter.XY{X: band.Evaluations, Y: band.Median})
		low = append(low, plotter.XY{X: band.Evaluations, Y: band.Low})
		high = append(high, plotter.XY{X: band.Evaluations, Y: band.High})
	}
	slices.Reverse(high)
	band, errBand := plotter.NewPolygon(append(low, high...))
	line, errLine := plotter.NewLine(median)
	if err := errors.Join(errBand, errLine); err != nil {
		return err
	}
	band.Color, band.Width = color.Alpha(0.2), 0
	line.Color, line.Width, line.Dashes = color.Solid(), 1.8, dashes
	p.Add(band, line)
	p.Legend.Add(name, line)
	return nil
}

func addRate(p *plot.Plot, arm study.ArmSummary, row float64, color palette.Color) error {
	interval, errLine := plotter.NewLine(plotter.XYs{{X: 100 * arm.SolvedInterval[0], Y: row}, {X: 100 * arm.SolvedInterval[1], Y: row}})
	dot, errDot := plotter.NewScatter(plotter.XYs{{X: 100 * float64(arm.Solved) / float64(arm.Runs), Y: row}})
	if err := errors.Join(errLine, errDot); err != nil {
		return err
	}
	interval.Color, interval.Width = color.Solid(), 2.5
	dot.GlyphStyle = draw.GlyphStyle{Color: color.Solid(), Radius: 4, Shape: draw.CircleGlyph{}}
	p.Add(interval, dot)
	return nil
}
