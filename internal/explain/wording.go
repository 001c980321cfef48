package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// A wording puts a machine's parts in sentences.
type wording struct {
	fsm.Design
	vocabulary fsm.Vocabulary
	names      []string // of the states, and then of the superstates
}

func newWording(design fsm.Design, v fsm.Vocabulary) wording {
	names := v.StateNames(design.Machine)
	for i, group := range design.Groups {
		name := cmp.Or(group.Name, textfile.Numbered("Superstate", i+1))
		for slices.Contains(names, name) {
			name += " (superstate)"
		}
		names = append(names, name)
	}
	return wording{design, v, names}
}

func list(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + last + " " + items[len(items)-1]
}

func (w wording) doing(actions []int) string {
	if len(actions) == 0 {
		return "does nothing"
	}
	var names []string
	for _, action := range actions {
		names = append(names, w.vocabulary.Actions[action-1])
	}
	return "does " + list(names, "and then")
}

// goingOn words what a Mealy machine does in a state, which the way in decides.
func (w wording) goingOn(flat *fsm.Machine, state int) string {
	var ways []string
	for _, from := range flat.Reachable() {
		for _, t := range flat.States[from].Transitions {
			if way := w.doing(t.Actions); t.To == state && !slices.Contains(ways, way) {
				ways = append(ways, way)
			}
		}
	}
	if len(ways) > 1 {
		return list(ways, "or") + ", by the way that it came"
	}
	return ways[0]
}

func (w wording) state(index int) string {
	m, start := w.Machine, index == w.Machine.Start
	flat := w.Flatten()
	sentence := "In " + w.names[index] + " it " + w.doing(m.States[index].Actions)
	switch {
	case !slices.Contains(flat.Reachable(), index):
		return "Nothing leads to " + w.names[index] + "."
	case m.Kind == fsm.Mealy && start:
		sentence = "It starts in " + w.names[index] + ", and does nothing until a transition fires"
	case m.Kind == fsm.Mealy:
		sentence = "In " + w.names[index] + " it " + w.goingOn(flat, index)
	case start:
		sentence = "It starts in " + w.names[index] + ", where it " + w.doing(m.States[index].Actions)
	}
	if len(m.States) > 1 && !slices.ContainsFunc(flat.States[index].Transitions, func(t fsm.Transition) bool { return t.To != index }) {
		sentence += "; it never leaves"
	}
	return sentence + "."
}

// when words a guard, as "after 3 ticks, when Near is true and Health is below 5".
func (w wording) when(guard fsm.Guard) string {
	var tests, parts []string
	for _, test := range guard {
		switch test.Op {
		case fsm.Is:
			tests = append(tests, w.vocabulary.Conditions[test.Input-1]+" is true")
		case fsm.Not:
			tests = append(tests, w.vocabulary.Conditions[test.Input-1]+" is false")
		case fsm.Below:
			tests = append(tests, w.vocabulary.Sensors[test.Input-1]+" is below "+textfile.Format(test.Threshold))
		case fsm.AtLeast:
			tests = append(tests, w.vocabulary.Sensors[test.Input-1]+" is at least "+textfile.Format(test.Threshold))
		case fsm.After:
			parts = append(parts, "after "+textfile.Count(int(test.Threshold), "tick"))
		}
	}
	if tests != nil {
		parts = append(parts, "when "+list(tests, "and"))
	}
	return strings.Join(parts, ", ")
}

func (w wording) transition(edge fsm.Edge) string {
	t, from := w.At(edge), "From "+w.names[edge.State]
	if group := edge.State - len(w.Machine.States); group >= 0 {
		from = "From anywhere in " + w.names[edge.State]
		if slices.Contains(w.Groups[group].Members, t.To) && !t.Restart {
			from = "From anywhere else in " + w.names[edge.State]
		}
	}
	does := "goes to " + w.names[t.To]
	if t.To == edge.State {
		does = "starts " + w.names[t.To] + " afresh"
	}
	if w.Machine.Kind == fsm.Mealy {
		does += " and " + w.doing(t.Actions)
	}
	when := w.when(t.Guard)
	if edge.Index > 0 {
		when = strings.TrimSpace("otherwise " + when)
	}
	if when == "" {
		return fmt.Sprintf("%s it %s at once.", from, does)
	}
	return fmt.Sprintf("%s, %s, it %s.", from, when, does)
}
