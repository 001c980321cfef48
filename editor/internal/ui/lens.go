package ui

import (
	"github.com/mooreland/mooreland/internal/base/geom"
)

// A Lens shows a drawing in a box: whole, until it is zoomed.
type Lens struct {
	Drawing, Box geom.Rect

	zoom float64    // 0 to fit
	away geom.Point // of the box's middle from the drawing's
}

func (l *Lens) fitted() float64 {
	return max(min(1.4, l.Box.Dx()/l.Drawing.Dx(), l.Box.Dy()/l.Drawing.Dy()), 1e-3)
}

// Scale returns the pixels to a unit of the drawing.
func (l *Lens) Scale() float64 { return max(l.zoom, l.fitted()) }

// Zoomed reports whether it is larger than fits.
func (l *Lens) Zoomed() bool { return l.Scale() > l.fitted() }

// Fit shows the whole again.
func (l *Lens) Fit() { l.zoom, l.away = 0, geom.Point{} }

// Center returns the point of the drawing in the middle of the box. It keeps the
// box full, and the drawing in the middle of a side that it does not fill.
func (l *Lens) Center() geom.Point {
	slack := l.Drawing.Size().Sub(l.Box.Size().Mul(1 / l.Scale())).Mul(0.5)
	clamp := func(value, most float64) float64 { return min(max(value, -max(most, 0)), max(most, 0)) }
	return l.Drawing.Center().Add(geom.Pt(clamp(l.away.X, slack.X), clamp(l.away.Y, slack.Y)))
}

// LookAt brings a point of the drawing as near the middle as it goes.
func (l *Lens) LookAt(p geom.Point) { l.away = p.Sub(l.Drawing.Center()) }

// Shift returns where on the screen the drawing's origin is.
func (l *Lens) Shift() geom.Point { return l.Box.Center().Sub(l.Center().Mul(l.Scale())) }

// Zoom keeps what is at a point of the screen there.
func (l *Lens) Zoom(factor float64, at geom.Point) {
	under := at.Sub(l.Shift()).Mul(1 / l.Scale())
	l.zoom = min(l.Scale()*factor, 3)
	l.LookAt(under.Sub(at.Sub(l.Box.Center()).Mul(1 / l.Scale())))
	if !l.Zoomed() {
		l.Fit()
	}
}
