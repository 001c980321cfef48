package ui

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// mostNotches is how far a flung wheel counts in one frame.
const mostNotches = 5

// Input is the pointer and the keys in one frame.
type Input struct {
	Mouse, Moved            geom.Point
	Pressed, Down, Released bool    // the main button
	Double                  bool    // this press is a second click
	PanPressed, PanDown     bool    // the middle or the right button
	Wheel                   float64 // in notches
	Shift                   bool

	acted     bool
	command   bool // Ctrl or Cmd is held
	keyboard  *keyboard
	keys      []keystroke
	lastPress time.Time
	lastPlace geom.Point
}

func (in *Input) read(scale float64) {
	x, y := ebiten.CursorPositionF()
	at := geom.Pt(x/scale, y/scale)
	in.Mouse, in.Moved = at, at.Sub(in.Mouse)
	in.Pressed, in.Released = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft), inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft)
	in.Down = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	in.PanPressed = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight) || inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonMiddle)
	in.PanDown = ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle)
	_, in.Wheel = ebiten.Wheel()
	in.Wheel = min(max(in.Wheel, -mostNotches), mostNotches)

	in.Double = in.Pressed && time.Since(in.lastPress) < 400*time.Millisecond && at.Dist(in.lastPlace) < 4
	if in.Double {
		in.lastPress = time.Time{}
	} else if in.Pressed {
		in.lastPress, in.lastPlace = time.Now(), at
	}

	held := heldModifiers()
	in.keys = in.keyboard.read()
	in.Shift, in.command = held.shift || slices.ContainsFunc(in.keys, func(k keystroke) bool { return k.shift }), held.command()
	in.acted = in.Pressed || len(in.keys) > 0
}

// Acted reports a click or a key.
func (in *Input) Acted() bool { return in.acted }

func (in *Input) struck(key ebiten.Key) bool {
	return slices.ContainsFunc(in.keys, func(k keystroke) bool { return k.key == key })
}

// listening reports whether shortcuts apply: not while typing, or under a menu or a dialog.
func (u *UI) listening() bool { return !u.Blocked && u.menu == nil && !u.typed }

// take reports a shortcut's key once, so that nothing else acts on it too.
func (u *UI) take(key ebiten.Key, command bool) bool {
	matches := func(k keystroke) bool { return k.key == key && k.command() == command && !k.alt }
	if !u.listening() || !slices.ContainsFunc(u.keys, matches) {
		return false
	}
	u.keys = slices.DeleteFunc(u.keys, matches)
	return true
}

// Key reports whether a letter or a named key was struck as a shortcut, without Ctrl.
func (u *UI) Key(key ebiten.Key) bool { return u.take(key, false) }

// Ctrl reports whether a key was struck as a shortcut with Ctrl or Cmd.
func (u *UI) Ctrl(key ebiten.Key) bool { return u.take(key, true) }

// Char reports whether a character was typed as a shortcut. Digits and marks
// go by this, since layouts put them on any key, or behind Shift or AltGr.
func (u *UI) Char(char rune) bool {
	return u.listening() && slices.ContainsFunc(u.keys, func(k keystroke) bool { return !k.pasted && k.text == string(char) })
}

// Holding reports whether any of the keys is held down as a control.
func (u *UI) Holding(keys ...ebiten.Key) bool {
	return u.listening() && !u.command && slices.ContainsFunc(keys, ebiten.IsKeyPressed)
}

// Claim keeps the keys in these places from being shortcuts in this frame, whatever the layout has put there.
func (u *UI) Claim(places ...ebiten.Key) {
	for _, place := range places {
		if name := ebiten.KeyName(place); u.listening() {
			u.keys = slices.DeleteFunc(u.keys, func(k keystroke) bool {
				return !k.command() && (k.key == byLayout(place, name) || name != "" && k.text == name)
			})
		}
	}
}
