package ant

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// A row is a line of a trail file.
type row struct {
	line   int
	cells  string
	length int // as written, with the spaces inside it
}

// asRow drops a line's spaces, and reports whether it is mostly # and .
func asRow(line string) (string, bool) {
	cells := strings.Join(strings.Fields(line), "")
	return cells, cells != "" && 2*(strings.Count(cells, ".")+strings.Count(cells, "#")) >= len(cells)
}

// looksLikeTrail tells a trail from a file of another format that has a line of dots in it.
func looksLikeTrail(head string) bool {
	if strings.IndexAny(head, "<{") == 0 || strings.Contains(head, "\x00") || strings.HasPrefix(strings.ToLower(head), "type octile") {
		return false
	}
	_, _, sized := statedSize(head)
	rows, others := 0, 0
	for line := range strings.Lines(head) {
		if cells, ok := asRow(line); ok && (sized || strings.Contains(cells, ".")) && !strings.ContainsAny(cells, "0123456789") {
			rows++
		} else if !ok && cells != "" {
			others++
		}
	}
	return rows > 0 && rows >= others
}

// statedSize reads the first line of ECJ's format.
func statedSize(text string) (width, height int, ok bool) {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	fields := strings.Fields(line)
	if len(fields) != 2 {
		return 0, 0, false
	}
	width, errWidth := strconv.Atoi(fields[0])
	height, errHeight := strconv.Atoi(fields[1])
	return width, height, errWidth == nil && errHeight == nil && min(width, height) > 0
}

// A trailFile is one being read.
type trailFile struct {
	name          string
	width, height int
	rows          []row
	warnings      []string
}

var _ sim.MapReader = World{}

// ReadMap implements [sim.MapReader] for trails: rows of # for food, . for none,
// and S for the start. Blank lines, spaces, and lines of words above or below are
// ignored, except under a line that gives the size, where ECJ's rules hold.
func (World) ReadMap(name string, data []byte) (*mapfmt.Decoded, error) {
	if !looksLikeTrail(kit.Head(data)) {
		return nil, nil
	}
	text, err := kit.DecodeText(name, data)
	if err != nil {
		return nil, err
	}
	f := &trailFile{name: name}
	width, height, sized := statedSize(text)
	// Rows that are whole without their spaces are spaced out for the eye.
	err = f.readPlain(text)
	if sized && (err != nil || f.warnings != nil || f.width != width || f.height != height) {
		f = &trailFile{name: name, width: width, height: height}
		err = f.readSized(text)
	}
	if err != nil || f.rows == nil {
		return nil, err
	}
	m, err := f.trail()
	if err != nil {
		return nil, err
	}
	return &mapfmt.Decoded{Map: m, Warnings: f.warnings}, nil
}

func (f *trailFile) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", f.name, line, fmt.Errorf(format, args...))
}

func (f *trailFile) warnf(line int, format string, args ...any) {
	f.warnings = append(f.warnings, f.errorf(line, format, args...).Error())
}

func (f *trailFile) tooLarge(line int) error {
	return f.errorf(line, "the trail is over the limit of %d×%d cells", maxSide, maxSide)
}

func (f *trailFile) readPlain(text string) error {
	number, words := 0, 0
	for line := range strings.Lines(text) {
		number++
		cells, ok := asRow(line)
		// One row of words under the trail is a note, but one as wide as the trail is a row with slips in it.
		ok = ok || f.rows != nil && len(cells) == len(f.rows[0].cells) && strings.ContainsAny(cells, ".#") && words == 0
		switch {
		case !ok && cells != "" && f.rows != nil && words == 0:
			words = number
		case !ok:
		case words > 0:
			return f.errorf(words, "this line is inside the trail, but is no row of food (#) and gaps (.)")
		case len(cells) > maxSide || len(f.rows) == maxSide:
			return f.tooLarge(number)
		default:
			f.rows = append(f.rows, row{number, cells, len(strings.TrimSpace(line))})
		}
	}
	f.height = len(f.rows)
	f.width = commonest(f.rows, func(r row) int { return len(r.cells) })
	length := commonest(f.rows, func(r row) int { return r.length })
	for _, r := range f.rows {
		if len(r.cells) != f.width {
			f.warnOfLength(r)
		} else if r.length != length && length == f.width {
			f.warnf(r.line, "this row is %d characters long, and the others %d; its spaces were left out", r.length, length)
		}
	}
	return nil
}

// commonest returns the size that most rows have, or the first of those.
func commonest(rows []row, size func(row) int) (best int) {
	count := map[int]int{}
	for _, r := range rows {
		count[size(r)]++
	}
	for _, r := range rows {
		if count[size(r)] > count[best] {
			best = size(r)
		}
	}
	return best
}

func (f *trailFile) warnOfLength(r row) {
	repair := "it was filled out with empty cells"
	if len(r.cells) > f.width {
		repair = "its end was left out, with " + kit.Count(strings.Count(r.cells[f.width:], "#"), "piece") + " of food"
	}
	f.warnf(r.line, "this row has %d cells, but the trail is %d wide; %s", len(r.cells), f.width, repair)
}

// readSized reads ECJ's format, in which a space is an empty cell, and rows may stop short.
func (f *trailFile) readSized(text string) error {
	number, header := 0, 0
	for line := range strings.Lines(text) {
		number++
		cells := strings.TrimRight(line, " \t\n")
		switch {
		case header == 0 && cells != "":
			header = number
			if max(f.width, f.height) > maxSide {
				return f.tooLarge(number)
			}
		case header > 0 && len(f.rows) < f.height:
			f.rows = append(f.rows, row{number, cells, len(cells)})
			if len(cells) > f.width {
				f.warnOfLength(f.rows[len(f.rows)-1])
			}
		case cells != "":
			return f.errorf(number, "there are more rows than the %d that line %d gives", f.height, header)
		}
	}
	return nil
}

func (f *trailFile) trail() (*mapfmt.Map, error) {
	g := mapfmt.NewGrid(f.width, f.height)
	m := mapfmt.FromGrid(g)
	for y, r := range f.rows {
		for x, sign := range r.cells {
			cell := g.Cell(x, g.Height-1-y)
			switch {
			case !slices.Contains([]rune("#. Ss"), sign):
				return nil, f.errorf(r.line, "%q is neither # (food), . (empty) nor S (the start)", sign)
			case x >= f.width || sign == '.' || sign == ' ':
			case sign == '#':
				g.Penalty[cell] = mapfmt.Wall
			case m.Objects != nil:
				return nil, f.errorf(r.line, "this is a second S; a trail has one start")
			default:
				m.Objects = []mapfmt.Object{{Kind: startKind, At: g.Center(cell)}}
			}
		}
	}
	return m, nil
}
