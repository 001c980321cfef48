package ui

import (
	"errors"
	"slices"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
)

// A keyboard is the page's own key events. Ebitengine's lose their order and their modifiers,
// and know the layout in some browsers only.
type keyboard struct{ waiting []keystroke }

func newKeyboard() *keyboard {
	k := &keyboard{}
	listen("keydown", k.keyDown)
	listen("paste", func(event js.Value) {
		k.waiting = append(k.waiting, keystroke{key: noKey, text: event.Get("clipboardData").Call("getData", "text/plain").String(), pasted: true})
	})
	listen("wheel", wheelInNotches)
	return k
}

// listen hears an event before Ebitengine does.
func listen(name string, hear func(event js.Value)) {
	js.Global().Call("addEventListener", name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		hear(args[0])
		return nil
	}), map[string]any{"capture": true, "passive": false})
}

func (k *keyboard) keyDown(event js.Value) {
	is := func(name string) bool { return event.Get(name).Truthy() }
	stroke := pageKey{event.Get("code").String(), event.Get("key").String(), is("repeat"), modifiers{
		shift: is("shiftKey"), ctrl: is("ctrlKey"), meta: is("metaKey"), alt: is("altKey") || event.Call("getModifierState", "AltGraph").Bool(),
	}}.keystroke()
	k.waiting = append(k.waiting, stroke)
	// Ebitengine cancels every key that reaches it, and with that pasting, reloading and the full screen.
	if slices.Contains([]ebiten.Key{ebiten.KeyF5, ebiten.KeyF11, ebiten.KeyF12}, stroke.key) || stroke.command() && (stroke.key == ebiten.KeyV || stroke.key == ebiten.KeyR) {
		event.Call("stopPropagation")
	}
}

// wheelInNotches replaces the event, since debugui too reads the wheel from Ebitengine.
func wheelInNotches(event js.Value) {
	if !event.Get("isTrusted").Bool() {
		return
	}
	event.Call("preventDefault")
	event.Call("stopPropagation")
	mode := event.Get("deltaMode").Int()
	event.Get("target").Call("dispatchEvent", js.Global().Get("WheelEvent").New("wheel", map[string]any{
		"deltaX": notches(event.Get("deltaX").Float(), mode), "deltaY": notches(event.Get("deltaY").Float(), mode),
	}))
}

// read returns a frame's keystrokes. What follows a key that may move the focus waits for the next frame.
func (k *keyboard) read() (strokes []keystroke) {
	end := 1 + slices.IndexFunc(k.waiting, func(s keystroke) bool {
		return s.key == ebiten.KeyEnter || s.key == ebiten.KeyTab || s.key == ebiten.KeyEscape || s.command() && s.key >= ebiten.KeyA && s.key <= ebiten.KeyZ
	})
	if end == 0 {
		end = len(k.waiting)
	}
	strokes, k.waiting = k.waiting[:end:end], k.waiting[end:]
	return strokes
}

func (*keyboard) copy(text string) error {
	clipboard := js.Global().Get("navigator").Get("clipboard")
	if !clipboard.Truthy() {
		return errors.New("a browser lets a page copy only if its address starts with https, or is localhost")
	}
	clipboard.Call("writeText", text)
	return nil
}

// paste has nothing: the text follows in an event of its own.
func (*keyboard) paste() (string, error) { return "", nil }
