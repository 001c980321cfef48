package ui

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

type fakeClipboard string

func (c *fakeClipboard) copy(text string) error { *c = fakeClipboard(text); return nil }
func (c *fakeClipboard) paste() (string, error) { return string(*c), nil }

// strikeAll takes keys such as "ctrl+shift+ArrowLeft", as a browser names them.
func strikeAll(t *testing.T, e *lineEditor, clipboard textClipboard, keys string) {
	for chord := range strings.FieldsSeq(keys) {
		has := func(name string) bool { return strings.Contains(chord, name+"+") }
		event := pageKey{key: chord[strings.LastIndex(chord, "+")+1:], modifiers: modifiers{has("shift"), has("ctrl"), has("alt"), has("cmd")}}
		if err := e.strike(event.keystroke(), clipboard); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheUsualKeysOfAField(t *testing.T) {
	for keys, want := range map[string]string{
		"ctrl+s ctrl+b cmd+s":                    "north wall 2|",
		"ctrl+a x":                               "x|",
		"ctrl+a Shift Enter End":                 "north wall 2|",
		"ctrl+a ArrowLeft":                       "|north wall 2",
		"Home shift+End ArrowRight":              "north wall 2|",
		"ctrl+ArrowLeft ctrl+ArrowLeft":          "north |wall 2",
		"Home alt+ArrowRight ctrl+Delete":        "north| 2",
		"ctrl+Backspace ctrl+Backspace":          "north |",
		"cmd+ArrowLeft Delete Backspace":         "|orth wall 2",
		"ctrl+a ctrl+c End ctrl+v":               "north wall 2north wall 2|",
		"ctrl+shift+ArrowLeft cmd+x Home ctrl+v": "2|north wall ",
		"ctrl+c ctrl+v":                          "north wall 2one two|",
		"a b Backspace ctrl+z":                   "north wall 2ab|",
		"a b ctrl+z ctrl+z":                      "north wall 2|",
		"a ctrl+z ctrl+shift+Z ctrl+y":           "north wall 2a|",
	} {
		e, clipboard := &lineEditor{line: line{[]rune("north wall 2"), 12, 12}}, fakeClipboard("one\r\ntwo\x00\n")
		strikeAll(t, e, &clipboard, keys)
		if got := string(e.text[:e.caret]) + "|" + string(e.text[e.caret:]); got != want || e.anchor != e.caret {
			t.Errorf("%s: %q with the anchor at %d, not %q", keys, got, e.anchor, want)
		}
	}
}

func TestALongPasteIsCutAndFiresNoShortcut(t *testing.T) {
	e, clipboard := &lineEditor{}, fakeClipboard(strings.Repeat("é", 5000))
	if strikeAll(t, e, &clipboard, "ctrl+v x"); string(e.text) != strings.Repeat("é", maxLineLength) {
		t.Errorf("the field holds %d characters", len(e.text))
	}
	if u := (&UI{Input: Input{keys: []keystroke{{key: noKey, text: "1", pasted: true}}}}); u.Char('1') {
		t.Error("a pasted digit is a shortcut")
	}
}

func TestCtrlSKeepsWhatWasTypedAndSaves(t *testing.T) {
	u, kept := &UI{}, ""
	u.Focus("name", "Spra")
	u.field.caret, u.field.anchor, u.field.commit = 4, 4, func(text string) error { kept = text; return nil }
	u.keys = []keystroke{pageKey{code: "KeyY", key: "y"}.keystroke(), pageKey{code: "KeyS", key: "s", modifiers: modifiers{ctrl: true}}.keystroke()}
	if u.beginField(); kept != "Spray" || u.Key(ebiten.KeyY) || !u.Ctrl(ebiten.KeyS) {
		t.Errorf("%q was kept, and the keys left are %v", kept, u.keys)
	}
}
