//go:build !js

package ui

import (
	"errors"
	"time"

	"github.com/atotto/clipboard"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// A keyboard is the system's keys and its clipboard.
type keyboard struct {
	copied string // for a Linux that has no program to reach the clipboard
}

func newKeyboard() *keyboard { return &keyboard{} }

// read returns a frame's keystrokes. The system leaves out the characters of shortcuts.
func (*keyboard) read() (strokes []keystroke) {
	held := heldModifiers()
	for _, key := range inpututil.AppendPressedKeys(nil) {
		if ticks := inpututil.KeyPressDuration(key); inpututil.IsKeyJustPressed(key) || repeats(key) && ticks > 24 && ticks%3 == 0 {
			strokes = append(strokes, keystroke{key: byLayout(key, ebiten.KeyName(key)), modifiers: held})
		}
	}
	for _, char := range ebiten.AppendInputChars(nil) {
		strokes = append(strokes, keystroke{key: noKey, text: string(char)})
	}
	return strokes
}

func (k *keyboard) copy(text string) error {
	k.copied = text
	if clipboard.Unsupported {
		return nil
	}
	_, err := patiently(func() (string, error) { return "", clipboard.WriteAll(text) })
	return err
}

func (k *keyboard) paste() (string, error) {
	if !clipboard.Unsupported {
		return patiently(clipboard.ReadAll)
	}
	if k.copied == "" {
		return "", errors.New("to paste from other programs, install xclip, xsel or wl-clipboard")
	}
	return k.copied, nil
}

// patiently gives up on a clipboard whose owner does not answer.
func patiently(use func() (string, error)) (string, error) {
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = use()
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return "", errors.New("the clipboard holds no text, or cannot be reached")
		}
		return text, nil
	case <-time.After(2 * time.Second):
		return "", errors.New("the clipboard does not answer")
	}
}
