package fsm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// checkKeys refuses what would be passed over, since a guard that is not read always holds.
func checkKeys(name string, data []byte) error {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return err
	}
	for doubt := range jsonfile.Doubts[fileJSON](text) {
		if !doubt.Null { // which is the same as leaving the key out
			doubt.Text = cmp.Or(keyAdvice(doubt.Unknown, doubt.Known), doubt.Text)
			return doubt.In(name, text)
		}
	}
	return nil
}

// keyAdvice knows keys that stand in the wrong place, and other tools' words for ours.
func keyAdvice(key string, known []string) string {
	among := func(words string) bool { return slices.Contains(strings.Fields(words), strings.ToLower(key)) }
	for _, ours := range [][2]string{
		{"when", "if guard guards cond condition conditions on test tests"},
		{"to", "target goto next then into state"},
		{"do", "action actions run output entry"},
		{"is", "if condition cond true"},
		{"after", "timer wait delay timeout ticks"},
		{"below", "less less_than under lt <"},
		{"at_least", "above over greater greater_than min gte >="},
		{"states", "members children"},
		{"superstates", "groups"},
		{"start", "initial"},
		{"kind", "type"},
		{"name", "id label"},
		{"transitions", "edges on"},
	} {
		if slices.Contains(known, ours[0]) && among(ours[1]) {
			return fmt.Sprintf("unknown key %q; did you mean %q?", key, ours[0])
		}
	}
	for _, home := range [][2]string{
		{`in a test of a transition's "when", as in "when": [{"is": "Near"}, {"after": 20}]`, "is not sensor below at_least after"},
		{"on a transition", "when to"},
		{"on a superstate's transition", "restart"},
		{"on a state or a transition", "do locked"},
		{"on a state or a superstate", "name transitions"},
		{"at the top of the file", "format version world made_in tick_seconds kind actions conditions sensors start superstates places"},
	} {
		if among(home[1]) {
			return fmt.Sprintf("the key %q cannot stand here; it belongs %s", key, home[0])
		}
	}
	return ""
}

// migrate brings version 1 up to date, in which a superstate's transition was passed over nowhere.
func (saved *fileJSON) migrate() (warnings []string) {
	if saved.Version > 1 {
		return nil
	}
	for i, group := range saved.Groups {
		for j, t := range group.Transitions {
			if t.Restart == nil && slices.Contains(group.States, t.To) {
				group.Transitions[j].Restart = new(true)
				warnings = append(warnings, fmt.Sprintf(`superstate %d: transition %d enters state %d again and again while its guard holds, as version 1 has it; `+
					`give it "restart": false to let that state act, or true to keep it so`, i+1, j+1, t.To))
			}
		}
	}
	return warnings
}

// vocabulary returns the file's lists of names, or for one that is left out the names in use.
func (saved *fileJSON) vocabulary() Vocabulary {
	if saved.Actions != nil && saved.Conditions != nil && saved.Sensors != nil {
		return Vocabulary{*saved.Actions, *saved.Conditions, saved.Sensors}
	}
	var used Vocabulary
	note := func(list *[]string, names ...string) {
		const most = 4096 // a longer search would be slow; the rest are reported as unknown
		for _, name := range names {
			if name != "" && len(*list) < most && !slices.Contains(*list, name) {
				*list = append(*list, name)
			}
		}
	}
	noteAll := func(transitions []transitionJSON) {
		for _, t := range transitions {
			note(&used.Actions, t.Do...)
			for _, test := range t.When {
				note(&used.Conditions, test.Is, test.Not)
				note(&used.Sensors, test.Sensor)
			}
		}
	}
	for _, state := range saved.States {
		note(&used.Actions, state.Do...)
		noteAll(state.Transitions)
	}
	for _, group := range saved.Groups {
		noteAll(group.Transitions)
	}
	if saved.Sensors != nil {
		used.Sensors = saved.Sensors
	}
	return Vocabulary{*cmp.Or(saved.Actions, &used.Actions), *cmp.Or(saved.Conditions, &used.Conditions), used.Sensors}
}
