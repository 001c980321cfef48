package mapfmt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/browser"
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

// emptyCell stands for a cell with nothing in it, until margins are told from free ground.
const emptyCell = 255

// A textGrid is a text grid being read.
type textGrid struct {
	*reading
	named    map[string]uint8 // the penalties that the options give, by cellName
	met      map[string]bool  // which of those the grid has
	written  [Wall + 1]bool   // the penalties that the file itself gives
	rounded  bool
	rowNames bool // each row starts with its name
	digits   bool // each character is a cell
}

// cellName is the same for 1, 01 and 1.0.
func cellName(field string) string {
	if number := smallNumber(field); number >= 0 && (field[0] != '0' || len(field) == 1) {
		return field
	}
	if value, err := textfile.Number(field); err == nil {
		return textfile.Format(value)
	}
	return field
}

func (r *reading) readText(data []byte) error {
	text, err := textfile.DecodeFigures(r.name, data)
	if err != nil {
		return err
	}
	t := &textGrid{reading: r, named: map[string]uint8{}, met: map[string]bool{}}
	for _, named := range r.options.Penalties {
		t.named[cellName(named.Name)] = uint8(named.Penalty)
	}
	lines, err := t.gridLines(text)
	if err != nil {
		return err
	}
	lines, err = t.withoutHeadings(lines)
	if err != nil {
		return err
	}
	rows, err := t.readRows(lines)
	if err != nil {
		return err
	}
	g, err := t.grid(rows)
	if err != nil {
		return r.errorf("%w", err)
	}
	r.Map = FromGrid(g)
	t.doubtNumbering(g)
	t.doubtKinds()
	return nil
}

func firstFilled(lines []textLine) int {
	return slices.IndexFunc(lines, func(line textLine) bool { return !isEmptyRow(line.text) })
}

// withoutHeadings drops the titles and the header, and learns how the rows are written.
func (t *textGrid) withoutHeadings(lines []textLine) ([]textLine, error) {
	const mostTitles = 5
	var titles []textLine
	first := firstFilled(lines)
	for ; first >= 0 && len(titles) < mostTitles && !t.rowNames; first = firstFilled(lines) {
		header, rest := withoutTail(lines[first].fields()), lines[first+1:]
		next := firstFilled(rest)
		t.rowNames = next >= 0 && !t.isTitle(rest[next].fields()[1:]) && t.hasRowNames(header, rest[next:])
		// Column numbers that go past 100 can be no penalties.
		if !t.rowNames && !t.isTitle(header) && (next < 0 || !counts(header, Wall+2)) {
			break
		}
		titles, lines = append(titles, lines[first]), rest
	}
	if first < 0 {
		return nil, t.errorf("this is not a map: there is no row of numbers in it")
	}
	if titles != nil {
		lines, first = lines[first:], 0
	}
	t.digits = t.areDigitRows(lines[first:])
	width := len(withoutTail(t.cells(nil, lines[first])))
	for _, title := range titles {
		if fields := withoutTail(title.fields()); !t.rowNames && len(t.words(fields)) > 0 && t.isRowOfSigns(fields, width) {
			word := t.words(fields)[0]
			_, _, err := parsePenalty(word)
			return nil, fmt.Errorf("%s:%d: column %d: %w; give it one with --penalty, or start a title with #", t.name, title.number, slices.Index(fields, word)+1, err)
		}
	}
	return lines, nil
}

// cells appends the texts of a row's cells to fields.
func (t *textGrid) cells(fields []string, line textLine) []string {
	fields = splitRow(fields, line.text)
	switch {
	case t.rowNames && len(fields) > 0:
		return slices.Delete(fields, 0, 1)
	// No penalty has four digits, so this is a row of cells with nothing between them.
	case t.digits, len(fields) == 1 && len(fields[0]) >= 4 && strings.Trim(fields[0], "01") == "":
		return strings.Split(strings.Join(fields, ""), "")
	}
	return fields
}

// A textRow has its cells up to the last that is not empty, and the count of all.
type textRow struct {
	line  int
	cells []uint8
	total int
}

func (t *textGrid) readRows(lines []textLine) (rows []textRow, err error) {
	var fields []string
	var first textRow
	var worker browser.Worker
	for _, line := range lines {
		worker.Yield()
		fields = t.cells(fields[:0], line)
		row := textRow{line.number, make([]uint8, len(withoutTail(fields))), len(fields)}
		for column := range row.cells {
			row.cells[column], err = t.penalty(fields[column], line.number)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: column %d: %w", t.name, line.number, column+1, err)
			}
		}
		if first.line == 0 && len(row.cells) > 0 {
			first = row
		}
		switch {
		case len(row.cells) == 0 && row.total < max(2, len(first.cells)):
			continue // a blank line with a stray separator
		case len(row.cells) > MaxCells:
			return nil, fmt.Errorf("%s:%d: %w", t.name, line.number, checkSize(len(row.cells), len(lines)))
		case len(row.cells) > 0 && len(row.cells) != len(first.cells) && row.total != first.total:
			return nil, fmt.Errorf("%s:%d: this row has %s, but the first row (line %d) has %d", t.name, line.number, textfile.Count(len(row.cells), "value"), first.line, len(first.cells))
		}
		rows = append(rows, row)
	}
	if first.line == 0 {
		return nil, t.errorf("this is not a map: there is no row of numbers in it")
	}
	return rows, nil
}

func (t *textGrid) penalty(field string, line int) (uint8, error) {
	if field == "" {
		return emptyCell, nil
	}
	if len(t.named) > 0 {
		name := cellName(field)
		if penalty, ok := t.named[name]; ok {
			t.met[name] = true
			return penalty, nil
		}
	}
	penalty, rounded, err := cellPenalty(field)
	if err != nil {
		return 0, fmt.Errorf("%w; give it one with --penalty", err)
	}
	if rounded && !t.rounded {
		t.warnf(t.line(line), "penalties such as %s were rounded to whole numbers", field)
		t.rounded = true
	}
	t.written[penalty] = true
	if penalty == 1 && t.options.OneWall {
		return Wall, nil
	}
	return penalty, nil
}

// grid makes empty cells free ground. Empty rows and columns at the edges are a
// spreadsheet's margin, unless the file has no other way to write free ground.
func (t *textGrid) grid(rows []textRow) (*Grid, error) {
	top, bottom, left, right, whole := len(rows), 0, MaxCells, 0, MaxCells+1
	for y, row := range rows {
		if x := slices.IndexFunc(row.cells, func(cell uint8) bool { return cell != emptyCell }); x >= 0 {
			top, bottom, left, right, whole = min(top, y), y+1, min(left, x), max(right, len(row.cells)), min(whole, row.total)
		}
	}
	gap := slices.IndexFunc(rows[top:bottom], func(row textRow) bool { return len(row.cells) < right || slices.Contains(row.cells[left:], emptyCell) })
	switch spellsFree := t.written[0] || t.met["0"]; {
	case spellsFree && gap >= 0:
		t.warnf(t.line(rows[top+gap].line), "empty cells, here and perhaps below, are read as free ground")
	case !spellsFree && (gap >= 0 || left > 0) && (top > 0 || bottom < len(rows) || left > 0 || right < whole):
		t.warnf(t.file, "the empty rows and columns at the edges are read as free ground, since no cell is 0")
		top, bottom, left, right = 0, len(rows), 0, max(right, whole)
	}
	if err := checkSize(right-left, bottom-top); err != nil {
		return nil, err
	}
	g := NewGrid(right-left, bottom-top)
	for y, row := range rows[top:bottom] {
		cells := g.rowFromTop(y)
		for x, cell := range row.cells[min(left, len(row.cells)):] {
			if cell != emptyCell {
				cells[x] = cell
			}
		}
	}
	return g, nil
}

// doubtNumbering warns of cells that look like something else.
func (t *textGrid) doubtNumbering(g *Grid) {
	var row, column []string
	for _, penalty := range g.rowFromTop(0) {
		row = append(row, strconv.Itoa(int(penalty)))
	}
	for y := range g.Height {
		column = append(column, strconv.Itoa(int(g.rowFromTop(y)[0])))
	}
	if counts(row, 3) && g.Height > 1 && !t.rowNames {
		t.warnf(t.file, "the first row looks like column numbers, and is read as cells; if it is a header, start it with #")
	}
	if counts(column, 3) && g.Width > 1 && !t.rowNames {
		t.warnf(t.file, "the first column looks like row numbers, and is read as cells; if it is an index, save the grid without it")
	}
	if digits := strings.Join(column, ""); g.Width == 1 && len(digits) == g.Height*len(column[0]) && len(column[0]) > 1 && strings.Trim(digits, "01") == "" && t.written[g.Penalty[0]] {
		t.warnf(t.file, "each line is read as one cell; if each digit is a cell, and 1 a wall, read it with --one-is-wall")
	}
}

// doubtKinds warns where the numbers look like names for kinds of ground, and lists those.
func (t *textGrid) doubtKinds() {
	const fewKinds = 9
	for _, named := range t.options.Penalties {
		if !t.met[cellName(named.Name)] {
			t.warnf(t.file, "--penalty %s does nothing, since no cell is %s", named, named.Name)
		}
	}
	if slices.Contains(t.written[fewKinds+1:], true) {
		return
	}
	var slight []string
	for number := 1; number <= fewKinds; number++ {
		name := strconv.Itoa(number)
		switch {
		case t.met[name]:
			t.Kinds = append(t.Kinds, NamedPenalty{name, int(t.named[name])})
		case t.written[number] && number == 1 && t.options.OneWall:
			t.Kinds = append(t.Kinds, NamedPenalty{name, Wall})
		case t.written[number]:
			t.Kinds, slight = append(t.Kinds, NamedPenalty{name, number}), append(slight, name)
		}
	}
	t.Binary = t.written[1] && len(t.Kinds) == 1 && len(t.named) == 0
	if t.Binary && slight != nil {
		t.warnf(t.file, "the grid holds only 0 and 1, and 1 is barely slow; if 1 means a wall, read it with --one-is-wall")
	} else if slight != nil {
		t.warnf(t.file, "small whole numbers (%s) look like kinds of ground, and as penalties are barely slow; give each its own, as in --penalty %s=100", strings.Join(slight, ", "), slight[0])
	}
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
