package ui

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
)

const maxLineLength = 1000

// A line is text being edited.
type line struct {
	text          []rune
	caret, anchor int // the selection lies between them
}

// A lineEditor is a line with its history.
type lineEditor struct {
	line
	undo, redo []line
	typing     bool // the last keystroke typed a character, so the next joins its undo step
}

type textClipboard interface {
	copy(text string) error
	paste() (string, error)
}

func (l *line) selection() (from, to int) { return min(l.caret, l.anchor), max(l.caret, l.anchor) }

func (l *line) moveTo(caret int, selecting bool) {
	l.caret = caret
	if !selecting {
		l.anchor = caret
	}
}

// skip returns where a run of characters ends, from a place and by steps of 1 or −1.
func (l *line) skip(at, step int, inRun func(rune) bool) int {
	for next := at + min(step, 0); next >= 0 && next < len(l.text) && inRun(l.text[next]); next += step {
		at += step
	}
	return at
}

// reach returns where an arrow, Backspace or Delete gets to: the next character, with
// Ctrl or Alt the end of a word, and with Cmd that of the line.
func (l *line) reach(step int, held modifiers) int {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }
	switch {
	case held.meta:
		return max(step, 0) * len(l.text)
	case held.ctrl || held.alt:
		return l.skip(l.skip(l.caret, step, func(r rune) bool { return !inWord(r) }), step, inWord)
	}
	return min(max(l.caret+step, 0), len(l.text))
}

// selectAround takes all between two spaces, so that a number stays whole.
func (l *line) selectAround(at int) {
	solid := func(r rune) bool { return !unicode.IsSpace(r) }
	l.anchor, l.caret = l.skip(at, -1, solid), l.skip(at, 1, solid)
}

func (e *lineEditor) replace(from, to int, with string, joinsLast bool) {
	var added []rune
	for _, char := range with {
		if len(e.text)-(to-from)+len(added) >= maxLineLength {
			break
		}
		if !unicode.IsControl(char) {
			added = append(added, char)
		}
	}
	if from == to && added == nil {
		return
	}
	if !joinsLast {
		e.undo = append(e.undo, e.line)
	}
	e.line, e.redo = line{slices.Concat(e.text[:from], added, e.text[to:]), from + len(added), from + len(added)}, nil
}

// insert puts pasted text in place of the selection, on one line.
func (e *lineEditor) insert(text string) {
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' || r == '\t' })
	if from, to := e.selection(); len(parts) > 0 {
		e.replace(from, to, strings.Join(parts, " "), false)
	}
}

func (e *lineEditor) travel(from, to *[]line) {
	if n := len(*from); n > 0 {
		*to = append(*to, e.line)
		e.line, *from = (*from)[n-1], (*from)[:n-1]
	}
}

// strike applies a keystroke. Only the clipboard can fail.
func (e *lineEditor) strike(k keystroke, clipboard textClipboard) error {
	from, to := e.selection()
	if k.text != "" && !k.pasted {
		e.replace(from, to, k.text, e.typing && from == to)
		e.typing = true
		return nil
	}
	before := e.line
	defer func() { e.typing = e.typing && e.caret == before.caret && len(e.text) == len(before.text) }()
	step := 1
	if k.key == ebiten.KeyLeft || k.key == ebiten.KeyBackspace || k.key == ebiten.KeyHome {
		step = -1
	}
	switch k.key {
	case ebiten.KeyBackspace, ebiten.KeyDelete:
		if end := e.reach(step, k.modifiers); from == to {
			from, to = min(from, end), max(from, end)
		}
		e.replace(from, to, "", false)
	case ebiten.KeyLeft, ebiten.KeyRight:
		end := e.reach(step, k.modifiers)
		if from < to && k.modifiers == (modifiers{}) {
			end = min(max(end+step*len(e.text), from), to)
		}
		e.moveTo(end, k.shift)
	case ebiten.KeyHome, ebiten.KeyEnd:
		e.moveTo(max(step, 0)*len(e.text), k.shift)
	default:
		if k.command() {
			return e.command(k, clipboard)
		}
		e.insert(k.text)
	}
	return nil
}

func (e *lineEditor) command(k keystroke, clipboard textClipboard) (err error) {
	switch from, to := e.selection(); {
	case k.key == ebiten.KeyA:
		e.anchor, e.caret = 0, len(e.text)
	case (k.key == ebiten.KeyC || k.key == ebiten.KeyX) && from < to:
		err = clipboard.copy(string(e.text[from:to]))
		if err == nil && k.key == ebiten.KeyX {
			e.replace(from, to, "", false)
		}
	case k.key == ebiten.KeyV:
		var text string
		text, err = clipboard.paste()
		e.insert(text)
	case k.key == ebiten.KeyZ && !k.shift:
		e.travel(&e.undo, &e.redo)
	case k.key == ebiten.KeyZ || k.key == ebiten.KeyY:
		e.travel(&e.redo, &e.undo)
	}
	return err
}
