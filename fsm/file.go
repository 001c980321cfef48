package fsm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
)

// FileFormat is the "format" that a machine file names.
const FileFormat = "mooreland-machine"

// Version 2 added timers, locks, "restart", "role", "made_in" and "tick_seconds".
const fileVersion = 2

// A File is a machine with the names that its numbers stand for. It is saved by
// name, so it still fits a world that has gained actions or conditions.
type File struct {
	World  string // optional
	Role   string // that it was made for, in a world with roles
	MadeIn Venue  // optional
	// TickSeconds is how long a tick lasts in the world that it was made for, or 0 if that is not known.
	TickSeconds float64
	Vocabulary  Vocabulary
	Machine     *Machine
	// Design is how the machine was drawn, if it was. Machine is then its flat
	// form, and it is the design that is saved.
	Design *Design
	// Warnings are about the file as it was read. They are not saved.
	Warnings []string
}

// A Venue names the task that a machine was made for.
type Venue struct {
	Scenario string   `json:"scenario"`      // built in, or a file's name
	Map      string   `json:"map,omitempty"` // likewise, unless it is the scenario's own
	Set      []string `json:"set,omitempty"` // key=value, for each parameter that is not as the scenario has it
}

type fileJSON struct {
	jsonfile.Header
	World       string  `json:"world,omitempty"`
	Role        string  `json:"role,omitempty"`
	MadeIn      Venue   `json:"made_in,omitzero"`
	TickSeconds float64 `json:"tick_seconds,omitempty"`
	Kind        string  `json:"kind"`
	// A list that is left out is made of the names that the machine uses.
	Actions    *[]string    `json:"actions,omitempty"`
	Conditions *[]string    `json:"conditions,omitempty"`
	Sensors    []string     `json:"sensors,omitempty"`
	Start      int          `json:"start"`
	States     []stateJSON  `json:"states"`
	Groups     []groupJSON  `json:"superstates,omitempty"`
	Places     [][2]float64 `json:"places,omitempty"`
}

type groupJSON struct {
	Name        string           `json:"name,omitempty"`
	States      []int            `json:"states"`
	Transitions []transitionJSON `json:"transitions,omitempty"`
}

type stateJSON struct {
	Name        string           `json:"name,omitempty"`
	Do          []string         `json:"do,omitempty"`
	Locked      bool             `json:"locked,omitempty"`
	Transitions []transitionJSON `json:"transitions,omitempty"`
}

type transitionJSON struct {
	When    []testJSON `json:"when,omitempty"`
	To      int        `json:"to"`
	Do      []string   `json:"do,omitempty"`
	Restart *bool      `json:"restart,omitempty"`
	Locked  bool       `json:"locked,omitempty"`
}

type testJSON struct {
	Is      string   `json:"is,omitempty"`
	Not     string   `json:"not,omitempty"`
	Sensor  string   `json:"sensor,omitempty"`
	Below   *float64 `json:"below,omitempty"`
	AtLeast *float64 `json:"at_least,omitempty"`
	After   *float64 `json:"after,omitempty"`
}

// MarshalJSON writes the machine file format.
func (f File) MarshalJSON() ([]byte, error) {
	if err := f.Drawn().Check(f.Vocabulary); err != nil {
		return nil, err
	}
	return jsonfile.EncodeLine(f.byName())
}

// PlainJSON writes no more than it takes to play the machine: flat, without locks, and
// as version 1 unless it has a timer, so that any reader of that version can play it.
func (f File) PlainJSON() ([]byte, error) {
	if err := f.Machine.Check(f.Vocabulary); err != nil {
		return nil, err
	}
	f.Design, f.TickSeconds, f.Role, f.MadeIn = nil, 0, "", Venue{}
	saved := f.byName()
	if f.Machine.Wait() == 0 {
		saved.Version = 1
	}
	for i := range saved.States {
		state := &saved.States[i]
		state.Locked = false
		for j := range state.Transitions {
			state.Transitions[j].Locked = false
		}
	}
	return jsonfile.EncodeLine(saved)
}

// UnmarshalJSON reads the machine file format.
func (f *File) UnmarshalJSON(data []byte) (err error) {
	*f, err = ParseFile("machine", data)
	return err
}

// ParseFile reads a machine file. Its name is for error messages.
func ParseFile(name string, data []byte) (File, error) {
	if err := safefile.Within(name, data, "a machine", 16<<20); err != nil {
		return File{}, err
	}
	saved, err := jsonfile.Decode[fileJSON](name, data, jsonfile.Header{Format: FileFormat, Version: fileVersion})
	if err != nil {
		return File{}, err
	}
	if err := checkKeys(name, data); err != nil {
		return File{}, err
	}
	warnings := saved.migrate()
	file, err := saved.byNumber(saved.vocabulary())
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	for _, warning := range warnings {
		file.Warnings = append(file.Warnings, name+": "+warning)
	}
	return file, nil
}

// For returns the file renumbered for another vocabulary, matching by name.
func (f File) For(v Vocabulary) (File, error) {
	renumbered, err := f.byName().byNumber(v)
	renumbered.Warnings = f.Warnings
	return renumbered, err
}

// Drawn returns the design, or one that is only the machine.
func (f File) Drawn() Design { return *cmp.Or(f.Design, &Design{Machine: f.Machine}) }

func (f File) byName() fileJSON {
	v, design := f.Vocabulary, f.Drawn()
	saved := fileJSON{
		Header: jsonfile.Header{Format: FileFormat, Version: fileVersion},
		World:  f.World, Role: f.Role, MadeIn: f.MadeIn, TickSeconds: f.TickSeconds, Kind: strings.ToLower(design.Machine.Kind.String()), Start: design.Machine.Start + 1, Places: design.Places,
		Actions: &v.Actions, Conditions: &v.Conditions, Sensors: v.Sensors,
	}
	for _, state := range design.Machine.States {
		saved.States = append(saved.States, stateJSON{state.Name, v.actionNames(state.Actions), state.Locked, transitionsByName(state.Transitions, v)})
	}
	for _, group := range design.Groups {
		saved.Groups = append(saved.Groups, groupJSON{group.Name, shifted(group.Members, 1), transitionsByName(group.Transitions, v)})
	}
	return saved
}

func shifted(numbers []int, by int) (result []int) {
	for _, number := range numbers {
		result = append(result, number+by)
	}
	return result
}

func transitionsByName(transitions []Transition, v Vocabulary) (saved []transitionJSON) {
	for _, transition := range transitions {
		t := transitionJSON{To: transition.To + 1, Do: v.actionNames(transition.Actions), Locked: transition.Locked}
		if transition.Restart {
			t.Restart = new(true)
		}
		for _, test := range transition.Guard {
			t.When = append(t.When, testByName(test, v))
		}
		saved = append(saved, t)
	}
	return saved
}

func testByName(t Test, v Vocabulary) testJSON {
	switch t.Op {
	case Is:
		return testJSON{Is: v.Conditions[t.Input-1]}
	case Not:
		return testJSON{Not: v.Conditions[t.Input-1]}
	case After:
		return testJSON{After: &t.Threshold}
	case Below:
		return testJSON{Sensor: v.Sensors[t.Input-1], Below: &t.Threshold}
	}
	return testJSON{Sensor: v.Sensors[t.Input-1], AtLeast: &t.Threshold}
}

func (saved fileJSON) byNumber(v Vocabulary) (File, error) {
	if saved.TickSeconds < 0 {
		return File{}, fmt.Errorf(`"tick_seconds" must be above 0, not %g`, saved.TickSeconds)
	}
	m := &Machine{Start: saved.Start - 1}
	switch strings.ToLower(saved.Kind) {
	case "moore":
	case "mealy":
		m.Kind = Mealy
	default:
		return File{}, suggest.Unknown("kind", saved.Kind, []string{"moore", "mealy"})
	}
	for i, s := range saved.States {
		actions, errActions := numbersOf("action", v.Actions, s.Do...)
		transitions, err := transitionsByNumber(s.Transitions, v)
		if at := slices.IndexFunc(transitions, func(t Transition) bool { return t.Restart }); at >= 0 {
			err = fmt.Errorf(`transition %d: "restart" belongs on a superstate's transition; a state's own is always tried`, at+1)
		}
		if err = cmp.Or(errActions, err); err != nil {
			return File{}, fmt.Errorf("state %d: %w", i+1, err)
		}
		m.States = append(m.States, State{Name: s.Name, Actions: actions, Transitions: transitions, Locked: s.Locked})
	}
	design := &Design{Machine: m, Places: saved.Places}
	for i, g := range saved.Groups {
		transitions, err := transitionsByNumber(g.Transitions, v)
		if err != nil {
			return File{}, fmt.Errorf("superstate %d: %w", i+1, err)
		}
		design.Groups = append(design.Groups, Group{g.Name, shifted(g.States, -1), transitions})
	}
	if err := design.Check(v); err != nil {
		return File{}, err
	}
	file := File{World: saved.World, Role: saved.Role, MadeIn: saved.MadeIn, TickSeconds: saved.TickSeconds, Vocabulary: v, Machine: m}
	if design.Groups != nil || design.Places != nil {
		file.Machine, file.Design = design.Flatten(), design
	}
	return file, nil
}

func transitionsByNumber(saved []transitionJSON, v Vocabulary) (transitions []Transition, err error) {
	for i, t := range saved {
		transition, err := t.byNumber(v)
		if err != nil {
			return nil, fmt.Errorf("transition %d: %w", i+1, err)
		}
		transitions = append(transitions, transition)
	}
	return transitions, nil
}

func (t transitionJSON) byNumber(v Vocabulary) (Transition, error) {
	actions, err := numbersOf("action", v.Actions, t.Do...)
	if err != nil {
		return Transition{}, err
	}
	transition := Transition{To: t.To - 1, Actions: actions, Locked: t.Locked, Restart: t.Restart != nil && *t.Restart}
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
		case saved.After != nil && saved == testJSON{After: saved.After}:
			transition.Guard = append(transition.Guard, Test{Op: After, Threshold: *saved.After})
			continue
		default:
			return Transition{}, errors.New(`each test needs exactly one of "is", "not", "after", or "sensor" with "below" or "at_least"`)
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
