package race

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/track"
)

// Limits on a track's file.
const mostBytes, mostPoints = 8 << 20, 50_000

func columnNames() [4]string { return [4]string{"x_m", "y_m", "w_tr_right_m", "w_tr_left_m"} }

// A table says how a file's rows are laid out.
type table struct {
	separator rune
	columns   [4]int // where each of columnNames is, or −1
	fields    int    // in the header
	firstRow  int    // in lines, from 0
}

func (t table) split(line string) []string {
	if t.separator == ' ' {
		return strings.Fields(strings.ReplaceAll(line, `"`, " "))
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = t.separator, true, t.separator != '\t'
	fields, _ := reader.Read() // one lazily quoted line fails only by being empty
	for len(fields) > 0 && strings.TrimSpace(fields[len(fields)-1]) == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// findTable looks for the header. A .csv file may do without one if it has four
// numbers in a row, and some that no grid of penalties could.
func findTable(name string, lines []string) (table, bool) {
	const separators, mostTitles = ";\t, ", 20
	for number, line := range lines[:min(len(lines), mostTitles)] {
		if strings.ContainsAny(line, "<{") {
			continue // XML or JSON
		}
		for _, separator := range separators {
			t := table{separator: separator, firstRow: number + 1}
			fields := t.split(strings.TrimLeft(line, "# "))
			for i, field := range fields {
				fields[i] = letters(field)
			}
			for i, name := range columnNames() {
				name = letters(name)
				t.columns[i] = slices.IndexFunc(fields, func(field string) bool { return field == name || field == strings.TrimSuffix(name, "m") })
			}
			t.fields = len(fields)
			if t.columns[0] >= 0 && t.columns[1] >= 0 {
				return t, true
			}
		}
	}
	// An empty first cell is the corner of a grid with row names, which may pass 100.
	if !strings.EqualFold(filepath.Ext(name), ".csv") || strings.IndexAny(strings.TrimLeft(lines[0], `"`), ",;") == 0 {
		return table{}, false
	}
	for _, separator := range separators {
		t, isTrack := table{separator: separator, columns: [4]int{0, 1, 2, 3}, fields: 4}, false
		for _, line := range lines {
			if fields := t.split(line); len(fields) == 4 {
				x, errX := kit.ParseNumber(fields[0])
				y, errY := kit.ParseNumber(fields[1])
				isTrack = isTrack || errX == nil && errY == nil && (min(x, y) < 0 || max(x, y) > mapfmt.Wall)
			} else if len(fields) > 4 {
				isTrack = false
				break
			}
		}
		if isTrack {
			return t, true
		}
	}
	return table{}, false
}

// isComment tells one from a row that starts with a spreadsheet's error, such as #N/A.
func isComment(line string) bool {
	faults := []string{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
	return strings.HasPrefix(line, "#") && !slices.ContainsFunc(faults, func(e string) bool { return strings.HasPrefix(line, e) })
}

// A row is a point, and the road's width to its right and left.
type row struct {
	at          sim.Point
	right, left float64
}

func (t table) parse(fields []string) (row, error) {
	if len(fields) > t.fields {
		return row{}, fmt.Errorf("it has %d values for %d columns; with decimal commas, part the values by semicolons", len(fields), t.fields)
	}
	var values [4]float64
	var texts [4]string
	for i, column := range t.columns {
		if column >= 0 && column < len(fields) {
			texts[i] = strings.TrimSpace(fields[column])
		}
	}
	for i, text := range texts {
		if i >= 2 && texts[2] == "" && texts[3] == "" {
			break // the reader repairs a road with no width
		}
		name := columnNames()[i]
		if text == "" {
			return row{}, fmt.Errorf("%s is missing", name)
		}
		var err error
		values[i], err = kit.ParseNumber(text)
		if err != nil {
			return row{}, fmt.Errorf("%s: %w", name, err)
		} else if i >= 2 && (values[i] < 0 || values[i] > track.GreatestRadius) {
			return row{}, fmt.Errorf("%s is %s; a width must be from 0 to %d m", name, text, track.GreatestRadius)
		}
	}
	return row{kit.Pt(values[0], values[1]), values[2], values[3]}, nil
}

var _ sim.MapReader = World{}

// ReadMap implements [sim.MapReader], for circuits as x_m,y_m,w_tr_right_m,w_tr_left_m.
func (World) ReadMap(name string, data []byte) (*mapfmt.Decoded, error) {
	if _, ok := findTable(name, strings.Split(kit.Head(data), "\n")); !ok {
		return nil, nil
	} else if len(data) > mostBytes {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB for a track; keep fewer points", name, mostBytes>>20)
	}
	text, err := kit.DecodeText(name, data)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(text, "\n")
	t, ok := findTable(name, lines)
	if !ok {
		return nil, nil
	}
	var rows []row
	var repeated, narrow []int // line numbers
	for i := t.firstRow; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		fields := t.split(lines[i])
		if len(fields) == 0 || isComment(line) || t.firstRow > 0 && line == strings.TrimSpace(lines[t.firstRow-1]) {
			continue
		}
		r, err := t.parse(fields)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
		if len(rows) > 0 && r.at.Dist(rows[len(rows)-1].at) < track.SamePlace {
			repeated = append(repeated, i+1)
			continue
		}
		if r.left+r.right < 2*track.LeastRadius {
			narrow, r.right, r.left = append(narrow, i+1), defaultRadius, defaultRadius
			if len(rows) > 0 {
				r.right, r.left = rows[len(rows)-1].right, rows[len(rows)-1].left
			}
		}
		rows = append(rows, r)
		if len(rows) > mostPoints {
			return nil, fmt.Errorf("%s:%d: the track is over the limit of %d points; one every few metres is enough", name, i+1, mostPoints)
		}
	}
	if n := len(rows); n > 1 && rows[0].at.Dist(rows[n-1].at) < track.SamePlace {
		rows = rows[:n-1] // many files close the loop so
	}
	m, err := trackMap(rows)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	decoded := &mapfmt.Decoded{Map: m}
	if repeated != nil {
		decoded.Warnings = append(decoded.Warnings, fmt.Sprintf("%s:%d: left out %s, from this line on", name, repeated[0], kit.Count(len(repeated), "repeated point")))
	}
	if narrow != nil {
		decoded.Warnings = append(decoded.Warnings, fmt.Sprintf("%s:%d: the road has no width, or under %g m, at %s from this line on; it was made as wide as at the point before, or %d m at the start",
			name, narrow[0], 2*track.LeastRadius, kit.Count(len(narrow), "point"), 2*defaultRadius))
	}
	return decoded, nil
}

// trackMap puts a node midway between the edges of each row.
func trackMap(rows []row) (*mapfmt.Map, error) {
	m, n := mapfmt.New(1, 1), len(rows)
	for i, r := range rows {
		left := r.at.Sub(rows[kit.Wrap(i-1, n)].at).Unit().Add(rows[kit.Wrap(i+1, n)].at.Sub(r.at).Unit()).Unit().Left()
		m.Objects = append(m.Objects, mapfmt.Object{Kind: nodeID, At: millimetres(r.at.Add(left.Mul((r.left - r.right) / 2)))}.With(radiusAttr, kit.Rounded((r.left+r.right)/2, 3)))
	}
	if n == 0 {
		return nil, errors.New("a track needs at least three nodes, and the file has no rows")
	}
	m, err := onTrack(func(m *mapfmt.Map, _ chain, r *track.Road) { fitMap(m, r) })(m)
	if err != nil {
		return nil, err
	}
	return m, m.Check()
}

func millimetres(p sim.Point) sim.Point {
	return kit.Pt(math.Round(p.X*1000)/1000, math.Round(p.Y*1000)/1000)
}
