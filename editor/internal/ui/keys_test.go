package ui

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestKeysGoByTheLayout(t *testing.T) {
	for name, c := range map[string]struct {
		place   ebiten.Key
		printed string
		want    ebiten.Key
	}{
		"Dvorak's full stop": {ebiten.KeyE, ".", noKey},
		"Dvorak's E":         {ebiten.KeyD, "e", ebiten.KeyE},
		"Dvorak's V":         {ebiten.KeyPeriod, "v", ebiten.KeyV},
		"AZERTY's comma":     {ebiten.KeyM, ",", noKey},
		"Russian":            {ebiten.KeyS, "ы", ebiten.KeyS},
		"no layout is known": {ebiten.KeyS, "", ebiten.KeyS},
		"the other Enter":    {ebiten.KeyNumpadEnter, "", ebiten.KeyEnter},
	} {
		if got := byLayout(c.place, c.printed); got != c.want {
			t.Errorf("%s: %v, not %v", name, got, c.want)
		}
	}
}

func TestABrowsersKeys(t *testing.T) {
	altGr := modifiers{ctrl: true, alt: true}
	for name, c := range map[string]struct {
		event pageKey
		text  string
		plain ebiten.Key // the shortcuts that fire
		ctrl  ebiten.Key
	}{
		"a letter":           {pageKey{code: "KeyS", key: "s"}, "s", ebiten.KeyS, noKey},
		"a held letter":      {pageKey{code: "KeyS", key: "s", repeat: true}, "s", noKey, noKey},
		"a held arrow":       {pageKey{code: "ArrowLeft", key: "ArrowLeft", repeat: true}, "", ebiten.KeyLeft, noKey},
		"a space":            {pageKey{code: "Space", key: " "}, " ", ebiten.KeySpace, noKey},
		"Ctrl+S":             {pageKey{code: "KeyS", key: "s", modifiers: modifiers{ctrl: true}}, "", noKey, ebiten.KeyS},
		"Cmd+Shift+Z":        {pageKey{code: "KeyY", key: "Z", modifiers: modifiers{meta: true, shift: true}}, "", noKey, ebiten.KeyZ},
		"Alt+E":              {pageKey{code: "KeyE", key: "e", modifiers: modifiers{alt: true}}, "", noKey, noKey},
		"a Polish AltGr+S":   {pageKey{code: "KeyS", key: "ś", modifiers: altGr}, "ś", noKey, noKey},
		"a German AltGr+Q":   {pageKey{code: "KeyQ", key: "@", modifiers: altGr}, "@", noKey, noKey},
		"a Mac's Option+5":   {pageKey{code: "Digit5", key: "[", modifiers: modifiers{alt: true}}, "[", noKey, noKey},
		"Dvorak's full stop": {pageKey{code: "KeyE", key: "."}, ".", noKey, noKey},
		"a dead key":         {pageKey{code: "KeyE", key: "Dead"}, "", noKey, noKey},
		"a moved Escape":     {pageKey{code: "CapsLock", key: "Escape"}, "", ebiten.KeyEscape, noKey},
	} {
		k := c.event.keystroke()
		if k.text != c.text {
			t.Errorf("%s types %q", name, k.text)
		}
		for key := range ebiten.KeyMax + 1 {
			fresh := func() *UI { return &UI{Input: Input{keys: []keystroke{k}}} }
			if plain, ctrl := fresh().Key(key), fresh().Ctrl(key); plain != (key == c.plain) || ctrl != (key == c.ctrl) {
				t.Errorf("%s: as %v it is %v, and with Ctrl %v", name, key, plain, ctrl)
			}
		}
	}
}

func TestANotchIsOneInEveryBrowser(t *testing.T) {
	if pixels, lines := notches(-100, 0), notches(3, 1); pixels != -1 || lines != 1 {
		t.Errorf("100 pixels up are %g notches, and 3 lines down %g", pixels, lines)
	}
}
