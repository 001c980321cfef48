package fsm

import (
	"slices"
	"strings"
)

// Named returns m with a name for each state that has none, from its actions. Where that
// leaves two alike, it adds what leads in or out, as in "Flee when Hurt". No name holds a
// number, so one stays true as thresholds change.
func (v Vocabulary) Named(m *Machine) *Machine {
	named, choices := m.Clone(), make([][]string, len(m.States))
	for i := range m.States {
		choices[i] = v.namesFor(m, i)
	}
	taken := func(name string) bool {
		return slices.ContainsFunc(named.States, func(s State) bool { return s.Name == name })
	}
	give := func(state int, name string) {
		if named.States[state].Name == "" && name != "" && !taken(name) {
			named.States[state].Name = name
		}
	}
	// First come the names that fit no other state.
	for _, shared := range []bool{false, true} {
		for level := range choices[0] {
			for i, own := range choices {
				rivals := 0
				for _, other := range choices {
					if other[level] == own[level] {
						rivals++
					}
				}
				if rivals == 1 || shared {
					give(i, own[level])
				}
			}
		}
	}
	for i, own := range choices {
		for again := " again"; named.States[i].Name == ""; again += "'" {
			give(i, own[0]+again)
		}
	}
	return named
}

// namesFor lists ever longer names for a state, some of them empty.
func (v Vocabulary) namesFor(m *Machine, state int) []string {
	var when, after, until string
	for from := range m.States {
		for _, t := range m.States[from].Transitions {
			if t.To == state && from != state && after == "" {
				when, after = phrase(" when ", v.gist(t.Guard)), " after "+v.doing(m, from)
			} else if from == state && t.To != state && until == "" {
				until = phrase(" until ", v.gist(t.Guard))
			}
		}
	}
	doing := v.doing(m, state)
	if state == m.Start {
		when = " at first"
	}
	names := []string{doing}
	for _, more := range []string{when, after, until, phrase(after, when), phrase(when, until), phrase(after, until)} {
		names = append(names, phrase(doing, more))
	}
	return names
}

// phrase is empty unless both parts are there.
func phrase(lead, rest string) string {
	if lead == "" || rest == "" {
		return ""
	}
	return lead + rest
}

// doing words a state's actions. In a Mealy machine those are of the first two ways in that differ.
func (v Vocabulary) doing(m *Machine, state int) string {
	var ways []string
	for _, from := range m.States {
		for _, t := range from.Transitions {
			if t.To == state && len(t.Actions) > 0 && len(ways) < 2 && !slices.Contains(ways, v.ActionText(t.Actions)) {
				ways = append(ways, v.ActionText(t.Actions))
			}
		}
	}
	if actions := m.States[state].Actions; len(actions) > 0 {
		return v.ActionText(actions)
	} else if ways == nil {
		return "Idle"
	}
	return strings.Join(ways, " or ")
}

// gist words a guard's first test that is no timer.
func (v Vocabulary) gist(guard Guard) string {
	for _, test := range guard {
		switch test.Op {
		case Is, Not:
			return v.GuardText(Guard{test})
		case Below:
			return v.Sensors[test.Input-1] + " is low"
		case AtLeast:
			return v.Sensors[test.Input-1] + " is high"
		}
	}
	return ""
}
