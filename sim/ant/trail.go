package ant

import (
	"fmt"
	"strings"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// isRow reports whether a line is mostly # and ., and returns it without spaces.
func isRow(line string) (string, bool) {
	row := strings.Join(strings.Fields(line), "")
	return row, row != "" && 2*(strings.Count(row, ".")+strings.Count(row, "#")) >= len(row)
}

// looksLikeTrail tells a trail from a file of another format that has a line of dots in it.
func looksLikeTrail(head string) bool {
	if strings.IndexAny(head, "<{") == 0 || strings.Contains(head, "\x00") || strings.HasPrefix(strings.ToLower(head), "type octile") {
		return false
	}
	rows, others := 0, 0
	for line := range strings.Lines(head) {
		if row, ok := isRow(line); ok && strings.Contains(row, ".") && !strings.ContainsAny(row, "0123456789") {
			rows++
		} else if !ok && row != "" {
			others++
		}
	}
	return rows > 0 && rows >= others
}

var _ sim.MapReader = World{}

// ReadMap implements [sim.MapReader] for trails: rows of # for food and . for
// none. Blank lines, spaces, and lines of words above or below are ignored.
func (World) ReadMap(name string, data []byte) (*mapfmt.Decoded, error) {
	m, err := readTrail(name, data)
	if m == nil {
		return nil, err
	}
	return &mapfmt.Decoded{Map: m}, err
}

func readTrail(name string, data []byte) (*mapfmt.Map, error) {
	if !looksLikeTrail(kit.Head(data)) {
		return nil, nil
	}
	text, err := kit.DecodeText(name, data)
	if err != nil {
		return nil, err
	}
	var rows []string
	number, words := 0, 0
	for line := range strings.Lines(text) {
		number++
		row, ok := isRow(line)
		if !ok {
			if row != "" && rows != nil && words == 0 {
				words = number
			}
			continue
		}
		switch stray := strings.Trim(row, ".#"); {
		case words > 0:
			return nil, fmt.Errorf("%s:%d: this line is inside the trail, but is no row of food (#) and gaps (.)", name, words)
		case stray != "":
			return nil, fmt.Errorf("%s:%d: %q is neither # (food) nor . (empty)", name, number, []rune(stray)[0])
		case len(row) > maxSide || len(rows) == maxSide:
			return nil, fmt.Errorf("%s:%d: the trail is over the limit of %d×%d cells", name, number, maxSide, maxSide)
		case rows != nil && len(row) != len(rows[0]):
			return nil, fmt.Errorf("%s:%d: this row has %d cells, but the first has %d", name, number, len(row), len(rows[0]))
		}
		rows = append(rows, row)
	}
	if rows == nil {
		return nil, nil
	}
	g := mapfmt.NewGrid(len(rows[0]), len(rows))
	for y, row := range rows {
		for x := range row {
			if row[x] == '#' {
				g.Penalty[g.Cell(x, g.Height-1-y)] = mapfmt.Wall
			}
		}
	}
	return mapfmt.FromGrid(g), nil
}
