package mapfmt

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

func (r *reading) readMovingAI(data []byte) error {
	text, err := textfile.DecodeFigures(r.name, data)
	if err != nil {
		return err
	}
	var g *Grid
	size := map[string]int{}
	number, rows := 0, 0
	fail := func(format string, args ...any) error {
		return fmt.Errorf("%s:%d: %w", r.name, number, fmt.Errorf(format, args...))
	}
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if g != nil {
			rows++
			if rows > g.Height {
				return fail("there are more rows than the height of %d", g.Height)
			}
			if err := movingAIRow(line, g.rowFromTop(rows-1)); err != nil {
				return fail("%w", err)
			}
			continue
		}
		switch fields := strings.Fields(strings.ToLower(line)); fields[0] {
		case "type":
		case "width", "height":
			value, err := strconv.Atoi(strings.Join(fields[1:], " "))
			if err != nil {
				return fail("the %s is not a whole number", fields[0])
			}
			if _, twice := size[fields[0]]; twice {
				return fail("the %s is given twice", fields[0])
			}
			size[fields[0]] = value
		case "map":
			if err := checkSize(size["width"], size["height"]); err != nil {
				return fail("%w", err)
			}
			g = NewGrid(size["width"], size["height"])
		default:
			return fail("%w", suggest.Unknown("header line", fields[0], []string{"type", "height", "width", "map"}))
		}
	}
	if g == nil || rows < g.Height {
		return fail("the file ends after %d of its %d rows", rows, size["height"])
	}
	r.Map = FromGrid(g)
	return nil
}

func movingAIRow(line string, row []uint8) error {
	for x, tile := range line {
		if !strings.ContainsRune(".GS@OTW", tile) {
			return fmt.Errorf("column %d: %q is none of . G S (free) and @ O T W (wall)", x+1, tile)
		}
		if x < len(row) && strings.ContainsRune("@OTW", tile) {
			row[x] = Wall
		}
	}
	if len(line) != len(row) {
		return fmt.Errorf("this row has %d cells, but the width is %d", len(line), len(row))
	}
	return nil
}
