package fsm

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/jsonfile"
	"github.com/mooreland/mooreland/internal/suggest"
)

// FileFormat is the "format" that a machine file names.
const FileFormat = "mooreland-machine"

const fileVersion = 1

// A File is a machine with the names that its numbers stand for. It is saved by
// name, so it still fits a world that has gained actions or conditions.
type File struct {
	World      string // optional
	Vocabulary Vocabulary
	Machine    *Machine
}

type fileJSON struct {
	jsonfile.Header
	World string `json:"world,omitempty"`
	Kind  string `json:"kind"`
	Vocabulary
	Start  int         `json:"start"`
	States []stateJSON `json:"states"`
}

type stateJSON struct {
	Name        string           `json:"name,omitempty"`
	Do          []string         `json:"do,omitempty"`
	Transitions []transitionJSON `json:"transitions,omitempty"`
}

type transitionJSON struct {
	When []testJSON `json:"when,omitempty"`
	To   int        `json:"to"`
	Do   []string   `json:"do,omitempty"`
}

type testJSON struct {
	Is      string   `json:"is,omitempty"`
	Not     string   `json:"not,omitempty"`
	Sensor  string   `json:"sensor,omitempty"`
	Below   *float64 `json:"below,omitempty"`
	AtLeast *float64 `json:"at_least,omitempty"`
}

// MarshalJSON writes the machine file format.
func (f File) MarshalJSON() ([]byte, error) {
	if err := f.Machine.Check(f.Vocabulary); err != nil {
		return nil, err
	}
	return jsonfile.EncodeLine(f.byName())
}

// UnmarshalJSON reads the machine file format.
func (f *File) UnmarshalJSON(data []byte) (err error) {
	*f, err = ParseFile("machine", data)
	return err
}

// ParseFile reads a machine file. Its name is for error messages.
func ParseFile(name string, data []byte) (File, error) {
	saved, err := jsonfile.Decode[fileJSON](name, data, jsonfile.Header{Format: FileFormat, Version: fileVersion})
	if err != nil {
		return File{}, err
	}
	m, err := saved.byNumber(saved.Vocabulary)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	return File{World: saved.World, Vocabulary: saved.Vocabulary, Machine: m}, nil
}

// For returns the machine renumbered for another vocabulary, matching by name.
func (f File) For(v Vocabulary) (*Machine, error) { return f.byName().byNumber(v) }

func (f File) byName() fileJSON {
	v, m := f.Vocabulary, f.Machine
	saved := fileJSON{
		Header: jsonfile.Header{Format: FileFormat, Version: fileVersion},
		World:  f.World, Kind: strings.ToLower(m.Kind.String()), Vocabulary: v, Start: m.Start + 1,
	}
	for _, state := range m.States {
		s := stateJSON{Name: state.Name, Do: v.actionNames(state.Actions)}
		for _, transition := range state.Transitions {
			t := transitionJSON{To: transition.To + 1, Do: v.actionNames(transition.Actions)}
			for _, test := range transition.Guard {
				t.When = append(t.When, testByName(test, v))
			}
			s.Transitions = append(s.Transitions, t)
		}
		saved.States = append(saved.States, s)
	}
	return saved
}

func testByName(t Test, v Vocabulary) testJSON {
	switch t.Op {
	case Is:
		return testJSON{Is: v.Conditions[t.Input-1]}
	case Not:
		return testJSON{Not: v.Conditions[t.Input-1]}
	case Below:
		return testJSON{Sensor: v.Sensors[t.Input-1], Below: &t.Threshold}
	}
	return testJSON{Sensor: v.Sensors[t.Input-1], AtLeast: &t.Threshold}
}

func (saved fileJSON) byNumber(v Vocabulary) (*Machine, error) {
	m := &Machine{Start: saved.Start - 1}
	switch strings.ToLower(saved.Kind) {
	case "moore":
	case "mealy":
		m.Kind = Mealy
	default:
		return nil, suggest.Unknown("kind", saved.Kind, []string{"moore", "mealy"})
	}
	for i, s := range saved.States {
		actions, err := numbersOf("action", v.Actions, s.Do...)
		if err != nil {
			return nil, fmt.Errorf("state %d: %w", i+1, err)
		}
		state := State{Name: s.Name, Actions: actions}
		for j, t := range s.Transitions {
			transition, err := t.byNumber(v)
			if err != nil {
				return nil, fmt.Errorf("state %d: transition %d: %w", i+1, j+1, err)
			}
			state.Transitions = append(state.Transitions, transition)
		}
		m.States = append(m.States, state)
	}
	return m, m.Check(v)
}

func (t transitionJSON) byNumber(v Vocabulary) (Transition, error) {
	actions, err := numbersOf("action", v.Actions, t.Do...)
	if err != nil {
		return Transition{}, err
	}
	transition := Transition{To: t.To - 1, Actions: actions}
	for _, saved := range t.When {
		var test Test
		kind, known, name := "sensor", v.Sensors, saved.Sensor
		switch {
		case saved.Is != "" && saved == testJSON{Is: saved.Is}:
			kind, known, name = "condition", v.Conditions, saved.Is
		case saved.Not != "" && saved == testJSON{Not: saved.Not}:
			kind, known, name, test.Op = "condition", v.Conditions, saved.Not, Not
		case saved.Below != nil && saved == testJSON{Sensor: name, Below: saved.Below}:
			test = Test{Op: Below, Threshold: *saved.Below}
		case saved.AtLeast != nil && saved == testJSON{Sensor: name, AtLeast: saved.AtLeast}:
			test = Test{Op: AtLeast, Threshold: *saved.AtLeast}
		default:
			return Transition{}, errors.New(`each test needs one of "is", "not", or "sensor" with "below" or "at_least"`)
		}
		input, err := numbersOf(kind, known, name)
		if err != nil {
			return Transition{}, err
		}
		test.Input = input[0]
		transition.Guard = append(transition.Guard, test)
	}
	return transition, nil
}

func numbersOf(kind string, known []string, names ...string) ([]int, error) {
	var numbers []int
	for _, name := range names {
		index := slices.Index(known, name)
		if index < 0 {
			return nil, suggest.Unknown(kind, name, known)
		}
		numbers = append(numbers, index+1)
	}
	return numbers, nil
}
