// Package tracefile writes and reads traces: CSV with a row for each tick of a machine.
package tracefile

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// A Player follows a machine through what it sensed.
type Player struct {
	fsm.Cursor
	Actions []int
	machine *fsm.Machine
}

// NewPlayer returns one at the start of an episode.
func NewPlayer(m *fsm.Machine) Player {
	return Player{fsm.Cursor{State: m.Start}, m.States[m.Start].Actions, m}
}

// Tick returns the transition that fires, with the index −1 if none does.
func (p *Player) Tick(at fsm.Moment) fsm.Edge {
	edge := fsm.Edge{State: p.State}
	edge.Index = p.Step(p.machine, at)
	if edge.Index >= 0 && p.machine.Kind == fsm.Mealy {
		p.Actions = p.machine.States[edge.State].Transitions[edge.Index].Actions
	} else if edge.Index >= 0 {
		p.Actions = p.machine.States[p.State].Actions
	}
	return edge
}

// StateText is a state's name, or else its number.
func StateText(m *fsm.Machine, state int) string {
	if name := m.States[state].Name; name != "" {
		return name
	}
	return strconv.Itoa(state + 1)
}

// ActionText joins the names of actions.
func ActionText(v fsm.Vocabulary, actions []int) string {
	names := make([]string, len(actions))
	for i, action := range actions {
		names[i] = v.Actions[action-1]
	}
	return strings.Join(names, "+")
}

// plain keeps a spreadsheet from running a name as a formula.
func plain(name string) string {
	if strings.IndexAny(name, "=+-@") == 0 {
		return "'" + name
	}
	return name
}

// A Writer writes one player's trace.
type Writer struct {
	csv      *csv.Writer
	file     fsm.File
	episodes int
}

// NewWriter begins with the header.
func NewWriter(to io.Writer, file fsm.File) *Writer {
	w := &Writer{csv: csv.NewWriter(to), file: file}
	header := slices.Concat([]string{"episode", "tick"}, file.Vocabulary.Conditions, file.Vocabulary.Sensors, []string{"state", "action"})
	for i, name := range header {
		header[i] = plain(name)
	}
	_ = w.csv.Write(header) // Episode reports it
	return w
}

// Episode writes the next, from a tape that is whole.
func (w *Writer) Episode(tape *fsm.Tape) error { return w.Play(Played(w.file.Machine, tape)) }

// Play writes the next episode of any player. The writer's file needs no machine for that.
func (w *Writer) Play(episode Episode) error {
	w.episodes++
	v := w.file.Vocabulary
	var row []string
	for index, tick := range episode {
		at := tick.Sensed
		row = append(row[:0], strconv.Itoa(w.episodes), strconv.Itoa(index+1))
		for i := range v.Conditions {
			row = append(row, conditionText(at.Condition(i+1)))
		}
		for i := range v.Sensors {
			row = append(row, sensorText(at.Sensor(i+1)))
		}
		row = append(row, plain(tick.State), plain(ActionText(v, tick.Actions)))
		if err := w.csv.Write(row); err != nil {
			return err
		}
	}
	w.csv.Flush()
	return w.csv.Error()
}

func conditionText(holds bool) string {
	if holds {
		return "1"
	}
	return "0"
}

func sensorText(value float64) string {
	if math.IsInf(value, 1) {
		return "Inf"
	}
	return textfile.Format(value)
}
