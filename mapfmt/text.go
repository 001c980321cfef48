package mapfmt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mooreland/mooreland/internal/base/textfile"
)

// smallNumber reads up to four plain digits, and returns −1 for anything else.
func smallNumber(text string) int {
	if len(text) == 0 || len(text) > 4 {
		return -1
	}
	number := 0
	for _, digit := range []byte(text) {
		if digit < '0' || digit > '9' {
			return -1
		}
		number = number*10 + int(digit-'0')
	}
	return number
}

// cellPenalty is parsePenalty with a short cut for the plain numbers that fill grids.
func cellPenalty(text string) (penalty uint8, rounded bool, err error) {
	if number := smallNumber(text); number >= 0 && number <= Wall {
		return uint8(number), false, nil
	}
	number, rounded, err := parsePenalty(text)
	return uint8(number), rounded, err
}

// splitRow appends a line's values to fields. Where semicolons, tabs or spaces
// part the values, a comma inside one is a decimal comma.
func splitRow(fields []string, line string) []string {
	blank := func(r rune) bool { return unicode.IsSpace(r) || r == '"' || r == '\'' }
	line = strings.TrimRightFunc(line, func(r rune) bool { return blank(r) || r == ',' || r == ';' })
	line = strings.ReplaceAll(strings.TrimSpace(line), " %", "%")
	separator := ""
	switch comma := strings.IndexByte(line, ','); {
	case strings.Contains(line, ";"):
		separator = ";"
	case comma >= 0 && (!strings.ContainsAny(line, " \t") || strings.Contains(line, ", ") || strings.Contains(line, ",\t") || strings.Contains(line, " ,")):
		separator = ","
	default:
		return slices.AppendSeq(fields, strings.FieldsFuncSeq(line, blank))
	}
	for field := range strings.SplitSeq(line, separator) {
		// Empty cells at the start are a spreadsheet's margin.
		field = strings.TrimFunc(field, blank)
		if field != "" || len(fields) > 0 {
			fields = append(fields, field)
		}
	}
	return fields
}

// withoutComment cuts a line at its #, unless that starts a spreadsheet's error such as #N/A.
func withoutComment(line string) string {
	row, comment, _ := strings.Cut(line, "#")
	for _, failure := range []string{"N/A", "DIV/0!", "VALUE!", "REF!", "NUM!", "NAME?", "NULL!"} {
		if strings.HasPrefix(comment, failure) {
			return line
		}
	}
	return row
}

func nonNumbers(fields []string) (words []string) {
	for _, field := range fields {
		if _, err := textfile.Number(strings.TrimSuffix(field, "%")); err != nil && field != "" {
			words = append(words, field)
		}
	}
	return words
}

// isTitle reports whether a line above the grid looks like words.
func isTitle(fields []string) bool {
	words := len(nonNumbers(fields))
	first := []rune(fields[0])[0]
	return 2*words > len(fields) || words > 0 && unicode.IsLetter(first) && len(fields[0]) > 2
}

func (r *reading) readText(data []byte) error {
	text, err := textfile.Decode(r.name, data)
	if err != nil {
		return err
	}
	const mostTitles = 5
	var cells []uint8
	var fields, title []string
	width, firstLine, number, titles, titleLine, warned := 0, 0, 0, 0, 0, false
	where := func() string { return fmt.Sprintf("%s:%d", r.name, number) }
	for line := range strings.Lines(text) {
		number++
		line = withoutComment(line)
		if len(line) > 64*MaxCells {
			return fmt.Errorf("%s: the line is too long for a row of at most %d cells", where(), MaxCells)
		}
		fields = splitRow(fields[:0], line)
		if len(fields) == 0 {
			continue
		}
		// No penalty has four digits, so this is a row of cells with nothing between them.
		if len(fields) == 1 && len(fields[0]) >= 4 && strings.Trim(fields[0], "01") == "" {
			fields = strings.Split(fields[0], "")
		}
		if width == 0 && titles < mostTitles && isTitle(fields) {
			titles, title, titleLine = titles+1, slices.Clone(fields), number
			continue
		}
		if width == 0 {
			// A title as wide as the grid, and mostly numbers, is its first row with a slip in it.
			width, firstLine = len(fields), number
			if len(title) == width && 2*len(nonNumbers(title)) < width {
				fields, number = title, titleLine
			}
		}
		for column, field := range fields {
			penalty, rounded, err := cellPenalty(field)
			if err != nil {
				return fmt.Errorf("%s: column %d: %w", where(), column+1, err)
			}
			if rounded && !warned {
				r.warnf(where, "penalties such as %s were rounded to whole numbers", field)
				warned = true
			}
			cells = append(cells, penalty)
		}
		if len(fields) != width {
			return fmt.Errorf("%s: this row has %s, but the first row (line %d) has %d", where(), textfile.Count(len(fields), "value"), firstLine, width)
		}
		if err := checkSize(width, len(cells)/width); err != nil {
			return fmt.Errorf("%s: %w", where(), err)
		}
	}
	if width == 0 {
		return r.errorf("this is not a map: there is no row of numbers in it")
	}
	g := NewGrid(width, len(cells)/width)
	for y := range g.Height {
		copy(g.rowFromTop(y), cells[y*width:])
	}
	r.Map, r.Binary = FromGrid(g), slices.Max(cells) == 1
	if r.options.OneWall {
		for i, penalty := range g.Penalty {
			if penalty == 1 {
				g.Penalty[i] = Wall
			}
		}
	} else if r.Binary {
		r.warnf(r.file, "the grid holds only 0 and 1, and 1 is barely slow; if 1 means a wall, read it with --one-is-wall")
	}
	return nil
}

func encodeText(g *Grid, separator byte) (text []byte) {
	for y := range g.Height {
		for _, penalty := range g.rowFromTop(y) {
			text = append(strconv.AppendUint(text, uint64(penalty), 10), separator)
		}
		text[len(text)-1] = '\n'
	}
	return text
}
