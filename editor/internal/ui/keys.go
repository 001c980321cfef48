package ui

import (
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
)

const noKey ebiten.Key = -1

// A keystroke is a key going down or repeating, text arriving, or both.
type keystroke struct {
	key    ebiten.Key // as the keyboard's layout has it, or noKey
	text   string
	pasted bool // the text, and not typed
	modifiers
}

// Windows reports AltGr as Ctrl with Alt.
type modifiers struct{ shift, ctrl, alt, meta bool }

// command reports Ctrl or Cmd.
func (m modifiers) command() bool { return m.meta || m.ctrl && !m.alt }

func heldModifiers() modifiers {
	held := ebiten.IsKeyPressed
	return modifiers{shift: held(ebiten.KeyShift), ctrl: held(ebiten.KeyControl), alt: held(ebiten.KeyAlt), meta: held(ebiten.KeyMeta)}
}

func repeats(key ebiten.Key) bool {
	switch key {
	case ebiten.KeyBackspace, ebiten.KeyDelete, ebiten.KeyLeft, ebiten.KeyRight, ebiten.KeyUp, ebiten.KeyDown:
		return true
	}
	return false
}

// byLayout returns the key that a person means by the one at a place of the US
// keyboard, given what their layout prints on it. Letters of other scripts go by place.
func byLayout(place ebiten.Key, printed string) ebiten.Key {
	char, size := utf8.DecodeRuneInString(printed)
	switch char = unicode.ToLower(char); {
	case place == ebiten.KeyNumpadEnter:
		return ebiten.KeyEnter
	case size == 0 || size < len(printed):
		return place
	case char >= 'a' && char <= 'z':
		return ebiten.KeyA + ebiten.Key(char-'a')
	case place >= ebiten.KeyA && place <= ebiten.KeyZ && char < utf8.RuneSelf:
		return noKey
	}
	return place
}

// A pageKey is a browser's keydown event.
type pageKey struct {
	code, key string
	repeat    bool
	modifiers
}

func (e pageKey) keystroke() keystroke {
	k := keystroke{key: noKey, modifiers: e.modifiers}
	char, size := utf8.DecodeRuneInString(e.key)
	isChar := size > 0 && size == len(e.key)
	name := e.key // a key with a name may have been moved, as Escape often is
	if isChar {
		name = e.code
		if len(name) == len("KeyA") && name[:3] == "Key" {
			name = name[3:]
		}
	}
	var place ebiten.Key
	if place.UnmarshalText([]byte(name)) != nil {
		place = noKey
	}
	if key := byLayout(place, e.key); !e.repeat || repeats(key) {
		k.key = key
	}
	// A browser names the letter whatever is held. AltGr and a Mac's Option give other characters.
	isShortcut := e.command() || e.alt && char < utf8.RuneSelf && (unicode.IsLetter(char) || unicode.IsDigit(char))
	if isChar && !isShortcut {
		k.text = e.key
	}
	return k
}

// notches converts a browser's wheel event, which counts pixels, lines or pages by its mode.
func notches(delta float64, mode int) float64 {
	return delta / [...]float64{100, 3, 1}[min(max(mode, 0), 2)]
}
