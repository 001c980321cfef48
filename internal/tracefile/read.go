package tracefile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// A Log is a trace that is ready to be read, as a game wrote it or as a spreadsheet saved it.
type Log struct {
	Warnings []string // all of them once the rows have been read

	name, text string
	vocabulary fsm.Vocabulary
	comma      rune
	columns
	precision []precision // by sensor
}

// A Row is one tick.
type Row struct {
	Line    int
	Episode int
	Tick    int
	Starts  bool // an episode
	Sensed  fsm.Moment
	// State and Action are as they are written, and nil if there is no such column.
	State, Action *string
	// Unended is a last row with no line end, which may have been cut short.
	Unended bool
}

// Open reads a trace's header. It needs a column for each sense that the machine tests.
func Open(name string, data []byte, file fsm.File) (*Log, error) {
	return open(name, data, file.Vocabulary, func(l *Log, unknown []string) error { return l.checkColumns(file.Machine, unknown) })
}

// open gives check the columns that the world does not know.
func open(name string, data []byte, v fsm.Vocabulary, check func(l *Log, unknown []string) error) (*Log, error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	if len(v.Conditions) > fsm.MaxTaped {
		return nil, fmt.Errorf("%s: the world is over the limit of %d conditions for a trace", name, fsm.MaxTaped)
	}
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("%s: the file is empty", name)
	}
	reader, header := findHeader(text, isHeader)
	if reader == nil {
		return nil, noHeader(name, text)
	}
	line, _ := reader.FieldPos(0)
	l := &Log{name: name, text: text, vocabulary: v, comma: reader.Comma, precision: make([]precision, len(v.Sensors))}
	var unknown []string
	l.columns, unknown, err = readHeader(header, v)
	if err == nil {
		err = check(l, unknown)
	}
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, line, err)
	}
	return l, nil
}

func (l *Log) warnf(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(l.Warnings, warning) {
		l.Warnings = append(l.Warnings, warning)
	}
}

func (l *Log) checkColumns(m *fsm.Machine, unknown []string) error {
	senses := slices.Concat(l.vocabulary.Conditions, l.vocabulary.Sensors)
	for _, state := range m.States {
		for _, transition := range state.Transitions {
			for _, test := range transition.Guard {
				index := test.Input - 1
				if test.Numeric() {
					index += len(l.vocabulary.Conditions)
				}
				if test.Timed() || l.senses[index] >= 0 {
					continue
				}
				if unknown == nil {
					return fmt.Errorf("there is no column for %q, which the machine tests", senses[index])
				}
				return fmt.Errorf("there is no column for %q, which the machine tests; the world has no %s", senses[index], suggest.Shorten(strings.Join(unknown, ", ")))
			}
		}
	}
	l.warnOfUnknown(unknown)
	if l.state < 0 {
		l.warnf(`%s: there is no column "state", so only actions are compared`, l.name)
	} else if l.action < 0 {
		l.warnf(`%s: there is no column "action", so only states are compared`, l.name)
	}
	return nil
}

func (l *Log) warnOfUnknown(columns []string) {
	known := slices.Concat([]string{"episode", "tick", "state", "action"}, l.vocabulary.Conditions, l.vocabulary.Sensors)
	for _, name := range columns[:min(len(columns), 10)] {
		l.warnf("%s: %v (it is left out)", l.name, suggest.Unknown("column", name, known))
	}
}

// Has reports whether there is a column for a sense, counted from 0 through the conditions and then the sensors.
func (l *Log) Has(sense int) bool { return l.senses[sense] >= 0 }

// Each calls do for each row, which is valid until the next. Episodes may take turns, but none may skip a tick.
func (l *Log) Each(do func(*Row) error) error {
	reader, _ := findHeader(l.text, isHeader)
	r := reading{Log: l, csv: reader, ticks: map[int]int{}, marks: make([]byte, len(l.precision))}
	r.row.Sensed = make(fsm.Moment, 1+len(l.precision))
	for rows := 0; ; {
		cells, err := reader.Read()
		if err == io.EOF && rows == 0 {
			return fmt.Errorf("%s: the trace has no rows", l.name)
		} else if err == io.EOF {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %w", l.name, err)
		}
		if !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
			continue
		}
		if slices.Equal(cells, l.names) { // another log was appended
			clear(r.ticks)
			continue
		}
		r.row.Line, _ = reader.FieldPos(0)
		r.row.Unended = int(reader.InputOffset()) == len(l.text) && !strings.HasSuffix(l.text, "\n")
		switch err := r.read(cells); {
		case errors.Is(err, errShort) && r.row.Unended && rows > 0:
			l.CutShort(&r.row)
			return nil
		case err != nil:
			return fmt.Errorf("%s:%d: %w", l.name, r.row.Line, err)
		}
		rows++
		if err := do(&r.row); err != nil {
			return err
		}
	}
}

// CutShort warns that a row is left out, as the last of a game that was stopped.
func (l *Log) CutShort(row *Row) {
	l.warnf("%s:%d: the last row is cut short, and is left out", l.name, row.Line)
}

type reading struct {
	*Log
	csv           *csv.Reader
	row           Row
	state, action string
	ticks         map[int]int // the latest, by episode
	marks         []byte      // the decimal mark, by sensor
}

var errShort = errors.New("the row ends early")

func (r *reading) read(cells []string) error {
	c := &r.columns
	if len(cells) == c.action { // an empty last cell may go with its separator
		cells = append(cells, "")
	}
	if len(cells) <= max(c.episode, c.tick, c.state, c.action, slices.Max(append(c.senses, -1))) {
		return fmt.Errorf("%w: it has %d cells, and the header %d", errShort, len(cells), len(c.names))
	}
	for i := len(c.names); i < len(cells); i++ {
		if strings.TrimSpace(cells[i]) != "" {
			return fmt.Errorf("the row has %d cells, and the header %d; a name or a number with %q in it needs quotes", len(cells), len(c.names), r.comma)
		}
	}
	if err := r.place(cells); err != nil {
		return err
	}
	if c.state >= 0 {
		r.state, r.row.State = bare(cells[c.state]), &r.state
	}
	if c.action >= 0 {
		r.action, r.row.Action = bare(cells[c.action]), &r.action
	}
	r.row.Sensed[0] = 0
	for i, column := range c.senses {
		if column < 0 {
			continue
		}
		if err := r.sense(i, strings.TrimSpace(cells[column])); err != nil {
			return fmt.Errorf("%s: %w", bare(c.names[column]), err)
		}
	}
	return nil
}

// place reads the episode and the tick. Ticks count from 0 or 1, or on from the episode before.
func (r *reading) place(cells []string) error {
	episode := 1
	if r.episode >= 0 {
		text := strings.TrimSpace(cells[r.episode])
		exact, err := strconv.Atoi(text)
		if value, inexact := textfile.Number(text); err != nil && inexact == nil && value == float64(int32(value)) {
			exact, err = int(value), nil
		}
		if err != nil {
			return fmt.Errorf("episode: %q is not a whole number", suggest.Shorten(text))
		}
		episode = exact
	}
	last, known := r.ticks[episode]
	if !known {
		last = r.row.Tick
	}
	text := strings.TrimSpace(cells[r.tick])
	tick, err := textfile.Number(text)
	if last >= 999 && strings.Map(onlyDigits, text) == strconv.Itoa(last+1) { // with a mark between its thousands
		tick, err = float64(last+1), nil
	}
	switch {
	case err != nil:
		return fmt.Errorf("tick: %w", err)
	case tick == 0 || tick == 1 && (!known || last > 0):
		r.row.Starts = true
	case tick == float64(last+1):
		r.row.Starts = !known
	case known:
		return fmt.Errorf("tick %s follows tick %d of episode %d; a trace needs every tick, in order", text, last, episode)
	default:
		return fmt.Errorf("episode %d starts at tick %s; a trace needs every tick, from 1 or 0", episode, text)
	}
	r.row.Episode, r.row.Tick, r.ticks[episode] = episode, int(tick), int(tick)
	return nil
}

func onlyDigits(r rune) rune {
	if r < '0' || r > '9' {
		return -1
	}
	return r
}

func (r *reading) sense(index int, text string) error {
	if sensor := index - len(r.vocabulary.Conditions); sensor >= 0 {
		value, err := r.number(sensor, text)
		r.row.Sensed[1+sensor] = math.Float64bits(value)
		return err
	}
	switch value, err := textfile.Number(text); {
	case err == nil && value == 1, strings.EqualFold(text, "true"):
		r.row.Sensed[0] |= 1 << index
	case err == nil && value == 0, strings.EqualFold(text, "false"):
	default:
		return fmt.Errorf("%q is not 0, 1, true or false", suggest.Shorten(text))
	}
	return nil
}
