package ui

import (
	"slices"

	"github.com/mooreland/mooreland/internal/base/axis"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/palette"
)

// A Chart is curves on two axes, under a legend.
type Chart struct {
	Title, XLabel string
	Series        []Series
	XMin, XMax    float64 // the axis starts here, and reaches at least this far
	FromZero      bool    // the other includes 0
	YMax          float64 // and with that, this
	Empty         string  // shown while there is no curve
}

// A Series is one curve, with an optional band between Low and High.
type Series struct {
	Name      string // "" to leave it out of the legend
	Color     palette.Color
	Width     float64
	Points    []geom.Point
	Low, High []float64
	Dots      bool
}

// Indexed returns values against their indices, thinned to what a chart can show.
func Indexed(values []float64) (points []geom.Point) {
	count := min(len(values), 400)
	for i := range count {
		index := i * (len(values) - 1) / max(1, count-1)
		points = append(points, geom.Pt(float64(index), values[index]))
	}
	return points
}

// A Plot is where a chart has put its data.
type Plot struct{ Box, Data geom.Rect }

// At returns the pixel of a data point.
func (p Plot) At(point geom.Point) geom.Point {
	return geom.Pt(p.Box.Min.X+p.Box.Dx()*(point.X-p.Data.Min.X)/p.Data.Dx(), p.Box.Max.Y-p.Box.Dy()*(point.Y-p.Data.Min.Y)/p.Data.Dy())
}

// X returns the data value under a column of pixels.
func (p Plot) X(pixel float64) float64 {
	return p.Data.Min.X + p.Data.Dx()*(pixel-p.Box.Min.X)/p.Box.Dx()
}

func (c Chart) extent() (data geom.Rect, hasPoints bool) {
	var points []geom.Point
	for _, series := range c.Series {
		points = append(points, series.Points...)
		for i := range series.Low {
			points = append(points, geom.Pt(0, series.Low[i]), geom.Pt(0, series.High[i]))
		}
	}
	if c.FromZero && points != nil {
		points = append(points, geom.Point{}, geom.Pt(0, c.YMax))
	}
	data = geom.Bounds(points...)
	margin := 0.06 * data.Dy()
	if margin == 0 {
		margin = 1
	}
	return geom.Rect{Min: geom.Pt(c.XMin, data.Min.Y-margin), Max: geom.Pt(max(data.Max.X, c.XMax, 1), data.Max.Y+margin)}, points != nil
}

// Chart draws one, and returns where its data is if it has any.
func (u *UI) Chart(box geom.Rect, c Chart) (Plot, bool) {
	small := Style{Size: 11, Color: palette.Muted}
	u.Round(box, palette.Backdrop)
	box = Pad(box, 7, 3)
	header := CutTop(&box, 18)
	u.Label(CutLeft(&header, u.Width(c.Title, Style{Size: 12})+6), c.Title, Style{Size: 12})
	data, drawn := c.extent()
	if !drawn {
		u.Paragraph(Pad(box, 10, max(0, box.Dy()-u.Height(c.Empty, box.Dx()-20, Muted())-12)/2), c.Empty, Muted().Aligned(0.5))
		return Plot{}, false
	}
	for _, series := range slices.Backward(c.Series) {
		if width := u.Width(series.Name, small); series.Name != "" && width+20 < header.Dx() {
			u.Label(CutRight(&header, width), series.Name, small)
			u.Fill(Pad(CutRight(&header, 20), 4, 8), series.Color)
		}
	}
	if c.XLabel != "" {
		u.Label(CutBottom(&box, 12), c.XLabel, small.Aligned(0.55))
	}
	xLabels, yLabels := CutBottom(&box, 15), CutLeft(&box, 34)
	box.Max.X, box.Min.Y = box.Max.X-8, box.Min.Y+4 // room for the last labels
	plot := Plot{box, data}
	levels := axis.Ticks(data.Min.Y, data.Max.Y, box.Dy()/20)
	if len(levels) < 2 { // one gives no scale
		levels = axis.Ticks(data.Min.Y, data.Max.Y, box.Dy()/10)
	}
	for _, y := range levels {
		at := plot.At(geom.Pt(0, y)).Y
		u.Fill(geom.XYWH(box.Min.X, at, box.Dx(), 1), palette.Panel)
		u.Label(geom.XYWH(yLabels.Min.X-6, at-6, yLabels.Dx()+2, 12), axis.Label(y), small.Aligned(1))
	}
	for _, x := range axis.Ticks(data.Min.X, data.Max.X, min(box.Dx()/42, data.Dx())) {
		at := plot.At(geom.Pt(x, 0)).X
		u.Fill(geom.XYWH(at, box.Max.Y, 1, 3), palette.Dim)
		u.Label(geom.XYWH(at-25, xLabels.Min.Y+2, 50, xLabels.Dy()), axis.Label(x), small.Aligned(0.5))
	}
	u.Fill(geom.XYWH(box.Min.X, box.Max.Y, box.Dx(), 1), palette.Dim)
	u.Fill(geom.XYWH(box.Min.X, box.Min.Y, 1, box.Dy()), palette.Dim)
	u.Paint(func() {
		for _, series := range c.Series {
			u.band(plot, series)
		}
		for _, series := range slices.Backward(c.Series) {
			points := pen.Mapped(series.Points, plot.At)
			u.Line(points, series.Width, series.Color.Solid())
			for i := 0; i < len(points) && (series.Dots || len(points) == 1); i++ {
				u.Circle(points[i], series.Width+1.5, series.Color.Solid())
			}
		}
	})
	return plot, true
}

// band has no faded rim, which would show as seams between its slices.
func (p *Painter) band(plot Plot, series Series) {
	first := p.next()
	for i := range series.Low {
		for _, y := range [2]float64{series.Low[i], series.High[i]} {
			p.vertex(plot.At(geom.Pt(series.Points[i].X, y)).Mul(p.Scale), series.Color.Solid(), 0.22)
		}
		if here := first + uint32(2*i); i > 0 {
			p.quad(here-2, here-1, here+1, here)
		}
	}
}
