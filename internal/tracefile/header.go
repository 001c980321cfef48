package tracefile

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// columns say where each thing stands in a row, with −1 for nowhere.
type columns struct {
	episode, tick, state, action int
	senses                       []int // the conditions, then the sensors
	names                        []string
}

func newCSV(text string, comma rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.ReuseRecord = comma, -1, true, true
	reader.TrimLeadingSpace = comma != '\t'
	return reader
}

// bare returns a name without the spaces around it, and the mark that keeps it from being a formula.
func bare(cell string) string {
	cell = strings.TrimSpace(cell)
	if rest, marked := strings.CutPrefix(cell, "'"); marked && strings.IndexAny(rest, "=+-@") == 0 {
		return rest
	}
	return cell
}

// folded is equal for "SeesThief", "sees thief" and "sees_thief".
func folded(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, bare(name))
}

func has(cells []string, name string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return folded(cell) == name })
}

func isHeader(cells []string) bool {
	return has(cells, "tick") && (has(cells, "state") || has(cells, "action"))
}

// noHeader names the column that is missing, if a row is nearly a header.
func noHeader(name, text string) error {
	reader, cells := findHeader(text, func(cells []string) bool { return has(cells, "tick") || has(cells, "action") })
	if reader == nil {
		return fmt.Errorf(`%s: this is not a trace, which starts with a header such as "episode,tick,…,state,action"`, name)
	}
	line, _ := reader.FieldPos(0)
	if has(cells, "tick") {
		return fmt.Errorf(`%s:%d: this is not a trace without a column "action"; add one that names what the player did in each tick`, name, line)
	}
	return fmt.Errorf(`%s:%d: this is not a trace without a column "tick"; add one that counts the rows of each episode from 1`, name, line)
}

// findHeader passes over titles. The separator is the one that parts the header.
func findHeader(text string, fits func(cells []string) bool) (reader *csv.Reader, header []string) {
	const mostTitles = 20
	for _, comma := range ",;\t|" {
		reader = newCSV(text, comma)
		for range mostTitles {
			cells, err := reader.Read()
			if err != nil {
				break
			}
			if len(cells) < mostColumns && fits(cells) {
				return reader, slices.Clone(cells)
			}
		}
	}
	return nil, nil
}

const mostColumns = 20_000

// readHeader also returns the columns that it has no use for. A sense may
// itself be called "tick" or "state", so ours are the first and the last of their names.
func readHeader(header []string, v fsm.Vocabulary) (c columns, unknown []string, err error) {
	c.names = header
	taken := make([]bool, len(header))
	take := func(backward bool, matches func(cell string) bool) int {
		for i := range header {
			if backward {
				i = len(header) - 1 - i
			}
			if !taken[i] && matches(header[i]) {
				taken[i] = true
				return i
			}
		}
		return -1
	}
	like := func(name string) func(string) bool {
		return func(cell string) bool { return folded(cell) == folded(name) }
	}
	c.episode, c.tick, c.action, c.state = take(false, like("episode")), take(false, like("tick")), take(true, like("action")), take(true, like("state"))
	senses := slices.Concat(v.Conditions, v.Sensors)
	for _, name := range senses {
		c.senses = append(c.senses, take(false, func(cell string) bool { return bare(cell) == name }))
	}
	for i, name := range senses {
		if c.senses[i] < 0 {
			c.senses[i] = take(false, like(name))
		}
	}
	known := append([]string{"episode", "tick", "state", "action"}, senses...)
	for i, cell := range header {
		if taken[i] || bare(cell) == "" {
			continue
		}
		if slices.ContainsFunc(known, like(cell)) {
			return c, nil, fmt.Errorf("the column %q stands twice", suggest.Shorten(cell))
		}
		unknown = append(unknown, bare(cell))
	}
	return c, unknown, nil
}

// Recognizes reports whether a file starts as a [Writer]'s does.
func Recognizes(data []byte) bool {
	first, _, _ := strings.Cut(textfile.Head(data), "\n")
	return strings.HasPrefix(first, "episode,tick,") && strings.HasSuffix(first, ",state,action")
}
