// Package pen is drawing in pixels, y down, whatever it is drawn on.
package pen

import (
	"image/color"
	"math"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// A Pen draws shapes. It does not keep the slices that it is given.
type Pen interface {
	Polygon(outline []geom.Point, fill color.NRGBA)
	Circle(center geom.Point, radius float64, fill color.NRGBA)
	Line(points []geom.Point, width float64, stroke color.NRGBA)
	Text(center geom.Point, size float64, text string, ink color.NRGBA)
}

// Font returns the typeface of all text.
var Font = sync.OnceValue(func() *sfnt.Font {
	parsed, _ := sfnt.Parse(goregular.TTF) // it is compiled in
	return parsed
})

// TextWidth measures one line.
func TextWidth(text string, size float64) (width float64) {
	const unit = 1024
	var buffer sfnt.Buffer
	for _, r := range text {
		advance := fixed.Int26_6(unit) // a letter that the font lacks may be a whole square wide
		if glyph, _ := Font().GlyphIndex(&buffer, r); glyph != 0 {
			advance, _ = Font().GlyphAdvance(&buffer, glyph, unit, font.HintingNone)
		}
		width += float64(advance) / unit * size
	}
	return width
}

// OneLine turns line ends and other control characters into spaces.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || r == '\ufffe' || r == '\uffff' {
			return ' '
		}
		return r
	}, text)
}

// Rounded returns the outline of a box with round corners.
func Rounded(box geom.Rect, radius float64) []geom.Point {
	radius = min(radius, box.Dx()/2-0.01, box.Dy()/2-0.01)
	if radius <= 0 {
		return box.Corners()
	}
	steps := 2 + int(radius/3)
	inner, outline := box.Inset(radius), make([]geom.Point, 0, 4*steps+4)
	for quarter, center := range [4]geom.Point{inner.Max, {X: inner.Min.X, Y: inner.Max.Y}, inner.Min, {X: inner.Max.X, Y: inner.Min.Y}} {
		for i := range steps + 1 {
			outline = append(outline, center.Add(geom.Polar(radius, (float64(quarter)+float64(i)/float64(steps))*math.Pi/2)))
		}
	}
	return outline
}

// Moved is a pen that scales all it draws, and then shifts it.
type Moved struct {
	Pen
	Scale float64
	Shift geom.Point
}

func (m Moved) at(p geom.Point) geom.Point { return p.Mul(m.Scale).Add(m.Shift) }

// Mapped returns the points each passed through f.
func Mapped(points []geom.Point, f func(geom.Point) geom.Point) []geom.Point {
	mapped := make([]geom.Point, len(points))
	for i, p := range points {
		mapped[i] = f(p)
	}
	return mapped
}

func (m Moved) Polygon(outline []geom.Point, fill color.NRGBA) {
	m.Pen.Polygon(Mapped(outline, m.at), fill)
}

func (m Moved) Circle(center geom.Point, radius float64, fill color.NRGBA) {
	m.Pen.Circle(m.at(center), radius*m.Scale, fill)
}

func (m Moved) Line(points []geom.Point, width float64, stroke color.NRGBA) {
	m.Pen.Line(Mapped(points, m.at), width*m.Scale, stroke)
}

func (m Moved) Text(center geom.Point, size float64, text string, ink color.NRGBA) {
	m.Pen.Text(m.at(center), size*m.Scale, text, ink)
}
