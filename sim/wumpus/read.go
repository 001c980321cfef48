package wumpus

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const (
	sizeWord = "size"
	goldWord = "gold"
)

func boardWords() []string {
	return []string{sizeWord, wumpusKind, goldWord, pitKind, treasureKind, entryKind, exitKind}
}

// An entry is a line of a board file that says something.
type entry struct {
	line    int
	word    string
	numbers []string
}

func entries(text string) (list []entry) {
	line := 0
	for text := range strings.Lines(text) {
		line++
		text, _, _ = strings.Cut(strings.ToLower(text), "#")
		fields := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\uFEFF,;:=()[]\"", r) })
		if len(fields) > 0 {
			list = append(list, entry{line, fields[0], fields[1:]})
		}
	}
	return list
}

// isBoard tells a board from a text grid, whose title may start with any word.
func isBoard(head string) bool {
	if strings.HasPrefix(head, "<") || strings.HasPrefix(head, "{") {
		return false
	}
	lines, known := entries(head), 0
	for _, e := range lines {
		if slices.Contains(boardWords(), e.word) {
			known++
		}
	}
	return known > 2 || 2*known > len(lines)
}

var _ sim.MapReader = World{}

// ReadMap implements [sim.MapReader], for lines such as "size 4" and "pit 3 1",
// which count cells from 1. The entry is at 1 1, and the exit at the entry, unless
// a line places them.
func (World) ReadMap(name string, data []byte) (*mapfmt.Decoded, error) {
	if !isBoard(kit.Head(data)) {
		return nil, nil
	}
	if err := kit.CheckSize(name, data, "a board", 4<<20); err != nil {
		return nil, err
	}
	text, err := kit.DecodeText(name, data)
	if err != nil {
		return nil, err
	}
	lines := entries(text)
	sized := slices.IndexFunc(lines, func(e entry) bool { return e.word == sizeWord })
	failed := func(e entry, err error) error { return fmt.Errorf("%s:%d: %w", name, e.line, err) }
	for _, e := range lines {
		if !slices.Contains(boardWords(), e.word) {
			return nil, failed(e, fmt.Errorf("%w (a comment starts with #)", kit.Unknown("word", e.word, boardWords())))
		}
	}
	if sized < 0 {
		return nil, fmt.Errorf(`%s: the board has no size; add a line such as "size 4"`, name)
	}
	width, height, err := lines[sized].size()
	if err != nil {
		return nil, failed(lines[sized], err)
	}
	m := mapfmt.New(float64(width), float64(height))
	for _, e := range slices.Delete(lines, sized, sized+1) {
		if err := e.addTo(m); err != nil {
			return nil, failed(e, err)
		}
	}
	door := objectAt(m, entryKind, 0, 0)
	for _, door.Kind = range []string{entryKind, exitKind} {
		if index := slices.IndexFunc(m.Objects, func(o mapfmt.Object) bool { return o.Kind == door.Kind }); index >= 0 {
			door = m.Objects[index]
		} else {
			m.Objects = append(m.Objects, door)
		}
	}
	if err := m.Check(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &mapfmt.Decoded{Map: m}, nil
}

func (e entry) pair(form string) (x, y float64, err error) {
	if len(e.numbers) == 2 {
		var errY error
		x, err = kit.ParseNumber(e.numbers[0])
		y, errY = kit.ParseNumber(e.numbers[1])
		if err == nil && errY == nil && x == math.Trunc(x) && y == math.Trunc(y) {
			return x, y, nil
		}
	}
	return 0, 0, fmt.Errorf("%s takes %s", e.word, form)
}

func (e entry) size() (width, height int, err error) {
	e.numbers = strings.FieldsFunc(strings.Join(e.numbers, "x"), func(r rune) bool { return r == 'x' || r == '×' })
	if len(e.numbers) == 1 {
		e.numbers = append(e.numbers, e.numbers[0])
	}
	x, y, err := e.pair("a whole number, or a width and a height")
	if err == nil && (min(x, y) < 1 || max(x, y) > maxSide) {
		return 0, 0, fmt.Errorf("the size must be from 1 to %d, not %g×%g", maxSide, x, y)
	}
	return int(x), int(y), err
}

func (e entry) addTo(m *mapfmt.Map) error {
	if e.word == sizeWord {
		return errors.New("the size is given twice")
	}
	x, y, err := e.pair("two whole numbers, a column and a row")
	if err != nil {
		return err
	}
	if width, height := m.Cells(); min(x, y) < 1 || x > float64(width) || y > float64(height) {
		return fmt.Errorf("%s %g %g is outside the board, whose cells count from 1 1 to %d %d", e.word, x, y, width, height)
	}
	m.Objects = append(m.Objects, objectAt(m, strings.Replace(e.word, goldWord, treasureKind, 1), int(x)-1, int(y)-1))
	return nil
}
