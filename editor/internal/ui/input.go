package ui

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// Input is the pointer and the keys in one frame.
type Input struct {
	Mouse, Moved            geom.Point
	Pressed, Down, Released bool // the main button
	Double                  bool // this press is a second click
	PanPressed, PanDown     bool // the middle or the right button
	Wheel                   float64
	Shift, Command          bool // Command is Ctrl, or Cmd on a Mac

	acted     bool
	chars     []rune
	keys      []ebiten.Key // pressed or repeating, letters as the keyboard's layout has them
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
	in.Shift = ebiten.IsKeyPressed(ebiten.KeyShift)
	in.Command = ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)

	in.Double = in.Pressed && time.Since(in.lastPress) < 400*time.Millisecond && at.Dist(in.lastPlace) < 4
	if in.Double {
		in.lastPress = time.Time{}
	} else if in.Pressed {
		in.lastPress, in.lastPlace = time.Now(), at
	}

	in.chars = ebiten.AppendInputChars(in.chars[:0])
	in.keys = inpututil.AppendJustPressedKeys(in.keys[:0])
	in.acted = in.Pressed || len(in.keys) > 0
	for _, key := range []ebiten.Key{ebiten.KeyBackspace, ebiten.KeyDelete, ebiten.KeyLeft, ebiten.KeyRight, ebiten.KeyUp, ebiten.KeyDown, ebiten.KeyPeriod, ebiten.KeyComma} {
		if held := inpututil.KeyPressDuration(key); held > 24 && held%3 == 0 {
			in.keys = append(in.keys, key)
		}
	}
	for i, key := range in.keys {
		if name := ebiten.KeyName(key); len(name) == 1 && name[0] >= 'a' && name[0] <= 'z' {
			in.keys[i] = ebiten.KeyA + ebiten.Key(name[0]-'a')
		} else if key == ebiten.KeyNumpadEnter {
			in.keys[i] = ebiten.KeyEnter
		}
	}
}

// Acted reports a click or a key.
func (in *Input) Acted() bool { return in.acted }

func (in *Input) struck(key ebiten.Key) bool { return slices.Contains(in.keys, key) }

// listening reports whether shortcuts apply: not while typing, or under a menu or a dialog.
func (u *UI) listening() bool { return !u.Blocked && u.menu == nil && !u.typed }

// take reports a shortcut's key once, so that nothing else acts on it too.
func (u *UI) take(key ebiten.Key, command bool) bool {
	if !u.listening() || u.Command != command || !u.struck(key) {
		return false
	}
	u.keys = slices.DeleteFunc(u.keys, func(other ebiten.Key) bool { return other == key })
	return true
}

// Key reports whether a key was struck as a shortcut, without Ctrl.
func (u *UI) Key(key ebiten.Key) bool { return u.take(key, false) }

// Ctrl reports whether a key was struck as a shortcut with Ctrl or Cmd.
func (u *UI) Ctrl(key ebiten.Key) bool { return u.take(key, true) }

// Char reports whether a character was typed as a shortcut.
func (u *UI) Char(char rune) bool { return u.listening() && slices.Contains(u.chars, char) }

// Holding reports whether any of the keys is held down as a control.
func (u *UI) Holding(keys ...ebiten.Key) bool {
	return u.listening() && !u.Command && slices.ContainsFunc(keys, ebiten.IsKeyPressed)
}
