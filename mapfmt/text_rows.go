package mapfmt

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mooreland/mooreland/internal/base/textfile"
)

// A textLine is a line of a text grid that has a value or a separator in it.
type textLine struct {
	number int
	text   string
}

func (l textLine) fields() []string { return splitRow(nil, l.text) }

func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '"' || r == '\'' }

// separatorOf returns what parts a line's values, or "" for runs of spaces. Where
// semicolons, tabs or spaces do, a comma inside a value is a decimal comma.
func separatorOf(line string) string {
	values := strings.TrimFunc(line, func(r rune) bool { return isPadding(r) || r == ',' || r == ';' })
	has := func(part string) bool { return strings.Contains(values, part) }
	switch spaced := has(" ") || has("\t"); {
	case has(";"), !spaced && !has(",") && strings.Contains(line, ";"):
		return ";"
	case strings.Contains(line, ",") && (!spaced || has(", ") || has(",\t") || has(" ,") || has(`",`) || has(`,"`) || has(",,") || hasList(values)):
		return ","
	case strings.Contains(line, "\t"):
		for field := range strings.SplitSeq(values, "\t") {
			if strings.Contains(strings.TrimSpace(field), " ") {
				return ""
			}
		}
		return "\t"
	}
	return ""
}

// hasList reports whether some word has more commas than a number can.
func hasList(text string) bool {
	for word := range strings.FieldsSeq(text) {
		if strings.Count(word, ",") > 1 {
			return true
		}
	}
	return false
}

// splitRow appends a line's values to fields, with "" for an empty cell.
func splitRow(fields []string, line string) []string {
	line = strings.ReplaceAll(line, " %", "%")
	separator := separatorOf(line)
	if separator == "" {
		return slices.AppendSeq(fields, strings.FieldsFuncSeq(strings.TrimRight(line, ",; \t"), isPadding))
	}
	if separator != ";" {
		line = strings.TrimRight(line, "; ")
	}
	for field := range strings.SplitSeq(line, separator) {
		fields = append(fields, strings.TrimFunc(field, isPadding))
	}
	return fields
}

// withoutTail drops the empty cells at the end of a row.
func withoutTail(fields []string) []string {
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

// cutComment cuts a line at its #, unless that starts a spreadsheet's error such as #N/A.
func cutComment(line string) (row string, cut bool) {
	row, comment, cut := strings.Cut(line, "#")
	for _, failure := range []string{"N/A", "DIV/0!", "VALUE!", "REF!", "NUM!", "NAME?", "NULL!"} {
		if strings.HasPrefix(comment, failure) {
			return line, false
		}
	}
	return row, cut
}

// hashesAreCells reports whether a line with a # in it reads better as cells than as a comment.
func hashesAreCells(line string) bool {
	fields, hashes := withoutTail(splitRow(nil, line)), 0
	for _, field := range fields {
		if field == "#" {
			hashes++
		} else if smallNumber(field) < 0 {
			return false
		}
	}
	return hashes > 1 || hashes == 1 && len(fields) > 1 && separatorOf(line) != "" && fields[len(fields)-1] != "#"
}

func isEmptyRow(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool { return !isPadding(r) && r != ',' && r != ';' })
}

// gridLines lists the lines that may be rows, without their comments.
func (t *textGrid) gridLines(text string) (lines []textLine, err error) {
	_, hashIsCell := t.named["#"]
	number, warned := 0, false
	for line := range strings.Lines(text) {
		number++
		row, cut := strings.TrimSuffix(line, "\n"), false
		if !hashIsCell {
			row, cut = cutComment(row)
		}
		switch {
		case len(row) > 64*MaxCells:
			return nil, fmt.Errorf("%s:%d: the line is too long for a row of at most %d cells", t.name, number, MaxCells)
		case len(lines) > 2*MaxCells && !isEmptyRow(row):
			return nil, fmt.Errorf("%s:%d: the map is over the limit of %d×%d cells", t.name, number, MaxCells, MaxCells)
		case cut && !warned && len(line) <= 64*MaxCells && hashesAreCells(line):
			t.warnf(t.line(number), "# starts a comment, so the cells from there on are left out; if it is a wall, read it with --penalty '#=100'")
			warned = true
		}
		if len(lines) <= 2*MaxCells && (!isEmptyRow(row) || !cut && strings.ContainsAny(row, ",;\t")) {
			lines = append(lines, textLine{number, row})
		}
	}
	return lines, nil
}

func isNumber(field string) bool {
	_, err := textfile.Number(strings.TrimSuffix(field, "%"))
	return err == nil
}

// words returns the fields that are no cells.
func (t *textGrid) words(fields []string) []string {
	return slices.DeleteFunc(slices.Clone(fields), func(field string) bool {
		_, named := t.named[cellName(field)]
		return field == "" || named || isNumber(field)
	})
}

// isTitle reports whether a line above the grid looks like words.
func (t *textGrid) isTitle(fields []string) bool {
	fields = slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == "" })
	words := t.words(fields)
	return 2*len(words) > len(fields) || len(words) > 0 && words[0] == fields[0] && unicode.IsLetter([]rune(words[0])[0]) && (len(words[0]) > 2 || counts(fields[1:], 2))
}

// isRowOfSigns reports whether a title is rather the first row of a grid so wide, in other signs or with a slip in it.
func (t *textGrid) isRowOfSigns(title []string, width int) bool {
	if len(title) == 1 && len(title[0]) == width && width > 1 {
		return strings.Trim(title[0], title[0][:1]+"0 .") == "" && !strings.ContainsAny(title[0], "-=_*~")
	}
	words := t.words(title)
	if numbers := len(slices.DeleteFunc(slices.Clone(title), func(field string) bool { return !isNumber(field) })); numbers >= max(2, width) && !counts(title[1:], 2) {
		return true
	}
	if len(title) != width || width == 1 || counts(title[1:], 2) || strings.Trim(strings.Join(title, ""), "-=_") == "" {
		return false
	}
	letters := len(strings.Join(words, "")) == len(words)
	repeats := len(slices.Compact(slices.Sorted(slices.Values(words)))) < len(words)
	inOrder := len(words) == width && slices.IsSorted(words) && letters && int(words[width-1][0]-words[0][0]) == width-1
	return 2*len(words) < width || repeats || letters && !inOrder
}

// counts reports whether there are at least so many fields, and they count up from 0 or 1.
func counts(fields []string, least int) bool {
	for i, field := range fields {
		if first := smallNumber(fields[0]); first != 0 && first != 1 || smallNumber(field) != first+i {
			return false
		}
	}
	return len(fields) >= least
}

// hasRowNames reports whether rows under a header start with their names, as pandas and R write them.
func (t *textGrid) hasRowNames(header []string, rows []textLine) bool {
	if len(rows) == 0 || len(header) < 2 || slices.Contains(header[1:], "") {
		return false
	}
	labels := func(fields []string) bool { return counts(fields, 2) || len(t.words(fields)) == len(fields) }
	width := len(withoutTail(rows[0].fields()))
	cornered := len(header) >= width && (header[0] == "" && labels(header[1:]) || !isNumber(header[0]) && counts(header[1:], 2))
	if !cornered && (len(header) != width-1 || !labels(header)) {
		return false
	}
	var names []string
	for _, row := range rows {
		if !isEmptyRow(row.text) {
			names = append(names, row.fields()[0])
		}
	}
	rising := slices.IsSortedFunc(names, func(a, b string) int { return smallNumber(a) - smallNumber(b) }) && len(slices.Compact(slices.Clone(names))) == len(names)
	switch {
	case slices.Contains(names, ""):
		return false
	case cornered && len(t.words(header)) > 0:
		return true
	case cornered:
		return rising || labels(names)
	}
	return counts(names, 2) || len(t.words(names)) == len(names)
}

// areDigitRows reports whether each row is digits with nothing between them, as 010 is.
func (t *textGrid) areDigitRows(rows []textLine) bool {
	sure, length := t.options.OneWall, len(strings.TrimSpace(rows[0].text))
	for _, row := range rows {
		digits := strings.TrimSpace(row.text)
		if digits == "" {
			continue
		}
		if len(digits) != length || length < 2 || strings.Trim(digits, "0123456789") != "" {
			return false
		}
		sure = sure || digits[0] == '0' || length > 3 || smallNumber(digits) > Wall
	}
	return sure
}
