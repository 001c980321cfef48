package fsm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/textfile"
)

// A Vocabulary names an agent's actions, conditions and sensors, in order.
type Vocabulary struct {
	Actions    []string `json:"actions"`
	Conditions []string `json:"conditions"`
	Sensors    []string `json:"sensors,omitempty"`
}

// GuardText words a guard, as in "Empty and not NearCharger".
func (v Vocabulary) GuardText(guard Guard) string {
	if len(guard) == 0 {
		return "always"
	}
	parts := make([]string, len(guard))
	for i, test := range guard {
		switch test.Op {
		case Is:
			parts[i] = v.Conditions[test.Input-1]
		case Not:
			parts[i] = "not " + v.Conditions[test.Input-1]
		case Below:
			parts[i] = v.Sensors[test.Input-1] + " < " + textfile.Format(test.Threshold)
		case AtLeast:
			parts[i] = v.Sensors[test.Input-1] + " >= " + textfile.Format(test.Threshold)
		case After:
			parts[i] = "after " + textfile.Count(int(test.Threshold), "tick")
		}
	}
	return strings.Join(parts, " and ")
}

// ActionText words a series of actions; none is "idle".
func (v Vocabulary) ActionText(actions []int) string {
	if len(actions) == 0 {
		return "idle"
	}
	return strings.Join(v.actionNames(actions), ", ")
}

func (v Vocabulary) actionNames(actions []int) []string {
	var names []string
	for _, action := range actions {
		names = append(names, v.Actions[action-1])
	}
	return names
}

// StateNames gives each state of m a distinct name: its own, else its Moore
// action's, else its number.
func (v Vocabulary) StateNames(m *Machine) []string {
	names := make([]string, len(m.States))
	for i, state := range m.States {
		name := state.Name
		if name == "" && m.Kind == Moore {
			name = v.ActionText(state.Actions)
		} else if name == "" {
			name = fmt.Sprintf("S%d", i+1)
		}
		names[i] = name
		for n := 2; slices.Contains(names[:i], names[i]); n++ {
			names[i] = fmt.Sprintf("%s %d", name, n)
		}
	}
	return names
}

// Describe lists m for people, a line for each transition.
func (v Vocabulary) Describe(m *Machine) string {
	var out strings.Builder
	names := v.StateNames(m)
	for i, state := range m.States {
		switch {
		case i == m.Start && state.Locked:
			fmt.Fprintf(&out, "%s (start, locked)\n", names[i])
		case i == m.Start:
			fmt.Fprintf(&out, "%s (start)\n", names[i])
		case state.Locked:
			fmt.Fprintf(&out, "%s (locked)\n", names[i])
		case len(state.Transitions) > 0:
			fmt.Fprintf(&out, "%s\n", names[i])
		}
		for _, t := range state.Transitions {
			fmt.Fprintf(&out, "  %s -> %s", v.GuardText(t.Guard), names[t.To])
			if m.Kind == Mealy {
				fmt.Fprintf(&out, " / %s", v.ActionText(t.Actions))
			}
			if t.Locked {
				out.WriteString(" (locked)")
			}
			out.WriteByte('\n')
		}
	}
	return out.String()
}
