package ui

import (
	"cmp"
	"math"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
)

// A Button describes one. Name identifies it, and is its text unless it has
// a Text or an Icon.
type Button struct {
	Name, Text, Tip string
	Icon            Icon
	On              bool          // lit, in Color or else the accent
	Color           palette.Color // when on
	Disabled        bool
	Flat            bool // no background until the pointer is on it
}

// Button reports whether the button was pressed.
func (u *UI) Button(box geom.Rect, b Button) bool {
	fill, ink := palette.Control, palette.Text
	switch over := u.Over(box) || u.Held(b.Name); {
	case b.Disabled:
		fill, ink = palette.Control.Mix(palette.Bar, 0.5), palette.Dim
	case b.On && over:
		fill, ink = cmp.Or(b.Color, palette.Accent).Mix(palette.White, 0.2), palette.Ink
	case b.On:
		fill, ink = cmp.Or(b.Color, palette.Accent), palette.Ink
	case over:
		fill = palette.Hover
	case b.Flat:
		fill = 0
	}
	if fill != 0 {
		u.Round(box, fill)
	}
	if b.Icon != "" {
		u.Paint(func() { b.Icon.draw(u.Painter, box.Center(), ink) })
	} else {
		u.Label(Pad(box, 3, 0), cmp.Or(b.Text, b.Name), Style{Color: ink, Bold: b.On, Align: 0.5})
	}
	return u.Control(b.Name, box, b.Tip) && !b.Disabled
}

// Row is an entry in a list, and reports whether it was pressed.
func (u *UI) Row(name string, box geom.Rect, lit bool, tip string) bool {
	if lit {
		u.Round(box, palette.Accent.Mix(palette.Panel, 0.72))
	} else if u.Over(box) {
		u.Round(box, palette.Control)
	}
	return u.Control(name, box, tip)
}

// Checkbox flips a value when it is pressed, and reports that.
func (u *UI) Checkbox(name string, box geom.Rect, label string, on *bool, tip string) bool {
	pressed := u.Control(name, box, tip)
	*on = *on != pressed
	mark := geom.Around(CutLeft(&box, 20).Center(), geom.Pt(14, 14))
	u.Card(mark, palette.Bar, palette.Dim)
	if *on {
		u.Round(mark, palette.Accent)
		u.Paint(func() { tickIcon.draw(u.Painter, mark.Center(), palette.Ink) })
	}
	u.Label(Pad(box, 3, 0), label, Style{})
	return pressed
}

// Slider shows a share from 0 to 1, and returns the one that it is dragged to.
func (u *UI) Slider(name string, box geom.Rect, share float64, tip string) (float64, bool) {
	u.Control(name, box, tip)
	track := Pad(box, 6, box.Dy()/2-2)
	if u.Held(name) {
		share = min(max((u.Mouse.X-track.Min.X)/track.Dx(), 0), 1)
	}
	u.Progress(track, share)
	u.Paint(func() { u.Circle(geom.Pt(track.Min.X+share*track.Dx(), box.Center().Y), 6, palette.Text.Solid()) })
	return share, u.Held(name)
}

// Progress is a bar filled to a share from 0 to 1.
func (u *UI) Progress(box geom.Rect, share float64) {
	u.Round(box, palette.Control)
	box.Max.X = box.Min.X + box.Dx()*min(share, 1)
	if box.Dx() >= 1 {
		u.Round(box, palette.Accent)
	}
}

// Scroll shows content of some height through a box. layOut gets all of it.
func (u *UI) Scroll(name string, box geom.Rect, height float64, offset *float64, layOut func(content geom.Rect)) {
	hidden := max(0, height-box.Dy())
	if u.Over(box) {
		*offset -= 40 * u.Wheel
	}
	if hidden > 0 {
		track := CutRight(&box, 10)
		thumb := max(20, track.Dy()*track.Dy()/height)
		u.Control(name, track, "")
		if u.Held(name) {
			*offset = hidden * (u.Mouse.Y - track.Min.Y - thumb/2) / (track.Dy() - thumb)
		}
		u.Round(geom.XYWH(track.Min.X+3, track.Min.Y+(track.Dy()-thumb)*min(max(*offset/hidden, 0), 1), 5, thumb), palette.Dim)
	}
	*offset = math.Round(min(max(*offset, 0), hidden))
	u.Within(box, func() { layOut(geom.XYWH(box.Min.X, box.Min.Y-*offset, box.Dx(), height)) })
}

// Rows calls row for those of a list's rows that are in sight.
func (u *UI) Rows(content geom.Rect, count int, height float64, row func(index int, box geom.Rect)) {
	for i := max(0, int((u.clip.Min.Y-content.Min.Y)/height)); i < count && content.Min.Y+float64(i)*height < u.clip.Max.Y; i++ {
		row(i, geom.XYWH(content.Min.X, content.Min.Y+float64(i)*height, content.Dx(), height))
	}
}
