package ui

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
)

// A field is the one text field that has the focus.
type field struct {
	name     string
	box      geom.Rect
	original string
	lineEditor
	commit  func(string) error
	refused bool
	shown   bool // in this frame
	fresh   bool // the click that focused it is not over
	changed time.Time
}

// Focus gives a field the keys, with all its text selected.
func (u *UI) Focus(name, value string) {
	text := []rune(value)
	u.field = &field{name: name, original: value, lineEditor: lineEditor{line: line{text: text, caret: len(text)}}, shown: true, fresh: true, changed: time.Now()}
}

// settle hands over what was typed, and reports whether it was taken.
func (u *UI) settle() bool {
	f := u.field
	if f.commit == nil || string(f.text) == f.original {
		return true
	}
	err := f.commit(string(f.text))
	f.refused = err != nil
	if f.refused {
		u.Refused(err)
	}
	return !f.refused
}

// beginField takes the keys before anything is laid out, so that a click on a
// button already sees what was typed. A click that finds it refused does nothing else.
func (u *UI) beginField() {
	f := u.field
	u.typed = f != nil
	if f == nil {
		return
	}
	f.shown = false
	for _, k := range u.keys {
		before := string(f.text)
		if err := f.strike(k, u.keyboard); err != nil {
			u.Refused(err)
		}
		f.changed, f.refused = time.Now(), f.refused && string(f.text) == before
	}
	saving := slices.ContainsFunc(u.keys, func(k keystroke) bool { return k.key == ebiten.KeyS && k.command() })
	switch {
	case u.struck(ebiten.KeyEscape):
		u.field = nil
	case u.Pressed && !f.box.Contains(u.Mouse):
		u.Pressed, u.field = u.settle(), nil
	case (u.struck(ebiten.KeyEnter) || u.struck(ebiten.KeyTab) || saving) && u.settle():
		if saving { // the shortcut goes on to its owner, and what was typed does not
			u.typed, u.keys = false, slices.DeleteFunc(u.keys, func(k keystroke) bool { return k.key != ebiten.KeyS || !k.command() })
		}
		if u.struck(ebiten.KeyTab) {
			u.tabFrom = f.name
		}
		u.field = nil
	}
}

func (u *UI) endField() {
	if u.field != nil && !u.field.shown {
		u.settle()
		u.field = nil
	}
	u.tabbed, u.tabFrom = false, ""
}

// Confirmed reports Enter, also from a field that took what was typed.
func (u *UI) Confirmed() bool {
	return !u.Blocked && u.menu == nil && u.field == nil && u.struck(ebiten.KeyEnter)
}

// Dismissed reports Escape, also from a field.
func (u *UI) Dismissed() bool { return !u.Blocked && u.menu == nil && u.struck(ebiten.KeyEscape) }

// Field is a line of text. commit gets it on Enter, Tab or a click elsewhere if
// it has changed, and may refuse it; Escape puts the old value back.
func (u *UI) Field(name string, box geom.Rect, value, tip string, commit func(string) error) {
	style, inner := Style{}, Pad(box, 5, 0)
	if u.Over(box) {
		u.Cursor(ebiten.CursorShapeText)
	}
	pressed := u.Control(name, box, tip)
	if focused := u.field != nil && u.field.name == name; !focused && (pressed || u.tabbed && !u.Blocked) {
		u.Focus(name, value)
	}
	u.tabbed = u.tabFrom == name
	f := u.field
	if f == nil || f.name != name {
		u.Card(box, palette.Bar, palette.Border)
		u.Label(inner, value, style)
		return
	}
	f.box, f.commit, f.shown, f.fresh = box, commit, true, f.fresh && (u.Down || u.Released)
	offset := func(index int) float64 { return u.Width(string(f.text[:index]), style) }
	left := inner.Min.X - max(0, offset(f.caret)-inner.Dx())
	pointed := func() int { return u.fitting(f.text, u.Mouse.X-left+3, style) }
	if u.Double && pressed {
		f.selectAround(pointed())
		f.fresh = true
	} else if u.Held(name) && !f.fresh {
		f.moveTo(pointed(), !pressed || u.Shift)
		f.changed, f.typing = time.Now(), false
	}
	u.Card(box, palette.Backdrop, map[bool]palette.Color{false: palette.Accent, true: palette.Danger}[f.refused])
	u.Within(Pad(box, 2, 3), func() {
		text, from, to := string(f.text), left+offset(min(f.caret, f.anchor)), left+offset(max(f.caret, f.anchor))
		u.Fill(geom.XYWH(from, box.Min.Y, to-from, box.Dy()), palette.Accent.Mix(palette.Backdrop, 0.6))
		u.Paint(func() { u.Write(text, geom.Pt(left, box.Center().Y), style) })
		if time.Since(f.changed)%time.Second < 600*time.Millisecond {
			u.Fill(geom.XYWH(left+offset(f.caret), box.Min.Y, 1, box.Dy()), palette.Text)
		}
	})
}

// Typing reports whether a field took this frame's keys.
func (u *UI) Typing() bool { return u.typed }
