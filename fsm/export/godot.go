package export

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/diagram"
)

var (
	//go:embed godot/mooreland_node.gd
	godotNode string
	//go:embed godot/mooreland_judge.gd
	godotJudge string
)

// A Part is one file of an export that has several.
type Part struct {
	Name string
	Data []byte
	// Once says that the user fills it in, so it must not replace a file.
	Once bool

	hooks [][]string // that the machine uses, each by the names that would serve
}

// Lacks names the hooks that the machine uses, and that a script filled in for an earlier one does not have.
func (p Part) Lacks(script []byte) (hooks []string) {
	for _, names := range p.hooks {
		if !regexp.MustCompile(`func\s+(` + strings.Join(names, "|") + `)\s*\(`).Match(script) {
			hooks = append(hooks, names[0]+"()")
		}
	}
	return hooks
}

func hooksInUse(p *program) (hooks [][]string) {
	for _, one := range p.Conditions {
		hooks = append(hooks, []string{"check_" + one.Snake()})
	}
	for _, one := range p.Sensors {
		hooks = append(hooks, []string{"read_" + one.Snake()})
	}
	for _, one := range p.Actions {
		hooks = append(hooks, []string{"on_update_" + one.Snake(), "on_enter_" + one.Snake(), "on_exit_" + one.Snake()})
	}
	return hooks
}

// Godot writes a machine as a node for Godot 4 that ticks at the file's TickSeconds, or else as a script does by default,
// with a script of hooks to fill in. The parts belong in one folder.
func Godot(file fsm.File, name string) ([]Part, error) {
	if err := designOf(file).Check(file.Vocabulary); err != nil {
		return nil, err
	}
	file.TickSeconds = cmp.Or(file.TickSeconds, 0.05)
	if !(file.TickSeconds > 0 && file.TickSeconds < 1e9) {
		return nil, fmt.Errorf("a tick cannot last %g seconds", file.TickSeconds)
	}
	n := newNode(file, titleOf(file, name))
	machine, err := fill("godot_machine", "gdscript", n, template.FuncMap{"spellings": spellings})
	if err != nil {
		return nil, err
	}
	hooks, err := fill("godot_hooks", "gdscript", n, nil)
	return []Part{
		{Name: n.Name.Snake() + "_hooks.gd", Data: hooks, Once: true, hooks: hooksInUse(newProgram(file, name))},
		{Name: n.Name.Snake() + "_machine.gd", Data: machine},
		{Name: "mooreland_node.gd", Data: []byte(godotNode)},
		{Name: "mooreland_judge.gd", Data: []byte(godotJudge)},
	}, err
}

// A node is a machine as a table for mooreland_node.gd. It has hooks for all the
// vocabulary, so that those written for one machine serve the next.
type node struct {
	Name                         name
	Kind                         fsm.Kind
	TickSeconds                  string
	Actions, Conditions, Sensors []hook
	Start                        int
	States                       []entry
	Sections                     []section

	variables map[place]string
}

// An entry is a state or a transition in the table.
type entry struct {
	Keys, Remark string
	Locked       bool
	Transitions  []entry
}

// A section of the inspector has the thresholds of a state or a superstate.
type section struct {
	Title string
	Dials []dial
}

type dial struct {
	Variable, Value string
	Timer           bool
}

// A place is a test as it is drawn, so the members of a superstate share its thresholds.
type place struct {
	fsm.Edge
	test int
}

func newNode(file fsm.File, title string) *node {
	m, v, design := file.Machine, file.Vocabulary, designOf(file)
	n := &node{
		Name: newName(title, "agent"), Kind: m.Kind, TickSeconds: number(file.TickSeconds), Start: m.Start + 1, variables: map[place]string{},
		Actions: newHooks(v.Actions, "action").all, Conditions: newHooks(v.Conditions, "condition").all, Sensors: newHooks(v.Sensors, "sensor").all,
	}
	labels := v.StateNames(m)
	n.addDials(design, labels)
	for i, state := range m.States {
		row := entry{Keys: `"name": ` + gdText(cmp.Or(state.Name, strconv.Itoa(i+1))), Locked: state.Locked}
		if labels[i] != state.Name {
			row.Keys += `, "label": ` + gdText(labels[i])
		}
		row.Keys += n.doKey(state.Actions)
		for index, source := range design.Sources(i) {
			t := design.At(source)
			var tests []string
			for j, test := range t.Guard {
				tests = append(tests, n.testEntry(test, n.variables[place{source, j}]))
			}
			row.Transitions = append(row.Transitions, entry{
				Keys:   fmt.Sprintf(`"when": [%s], "to": %d%s`, strings.Join(tests, ", "), t.To+1, n.doKey(t.Actions)),
				Remark: notesOn(file, fsm.Edge{State: i, Index: index}, commentText),
			})
		}
		n.States = append(n.States, row)
	}
	return n
}

func (n *node) addDials(design fsm.Design, labels []string) {
	var lists [][]fsm.Transition
	for _, state := range design.Machine.States {
		lists = append(lists, state.Transitions)
	}
	labels = slices.Clone(labels)
	for i, group := range design.Groups {
		lists, labels = append(lists, group.Transitions), append(labels, diagram.GroupName(design, i))
	}
	names, taken := distinctNames(labels, "s"), map[string]int{}
	for from, transitions := range lists {
		var dials []dial
		for index, t := range transitions {
			for j, test := range t.Guard {
				d := dial{Variable: names[from].Snake() + "_to_" + names[t.To].Snake(), Value: number(test.Threshold)}
				switch {
				case test.Timed():
					d = dial{d.Variable + "_after", strconv.Itoa(int(test.Threshold)), true}
				case test.Numeric():
					d.Variable += "_" + n.Sensors[test.Input-1].Snake() + "_" + comparison(test)
				default:
					continue
				}
				taken[d.Variable]++
				if taken[d.Variable] > 1 {
					d.Variable += "_" + strconv.Itoa(taken[d.Variable])
				}
				dials, n.variables[place{fsm.Edge{State: from, Index: index}, j}] = append(dials, d), d.Variable
			}
		}
		if dials != nil {
			n.Sections = append(n.Sections, section{"From " + labels[from], dials})
		}
	}
}

func comparison(test fsm.Test) string {
	if test.Op == fsm.Below {
		return "below"
	}
	return "at_least"
}

func gdText(text string) string { return quote("gdscript", text) }

// spellings gives each name with the part of its hooks' names that stands for it.
func spellings(hooks []hook) string {
	var pairs []string
	for i, one := range hooks {
		if !slices.ContainsFunc(hooks[:i], func(earlier hook) bool { return earlier.Text == one.Text }) {
			pairs = append(pairs, gdText(one.Text)+": "+gdText(one.Snake()))
		}
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}

func (n *node) testEntry(test fsm.Test, variable string) string {
	switch test.Op {
	case fsm.Is:
		return `{"is": ` + gdText(n.Conditions[test.Input-1].Text) + `}`
	case fsm.Not:
		return `{"not": ` + gdText(n.Conditions[test.Input-1].Text) + `}`
	case fsm.After:
		return `{"after": &"` + variable + `"}`
	}
	return fmt.Sprintf(`{"sensor": %s, "%s": &"%s"}`, gdText(n.Sensors[test.Input-1].Text), comparison(test), variable)
}

func (n *node) doKey(actions []int) string {
	if len(actions) == 0 {
		return ""
	}
	var texts []string
	for _, action := range actions {
		texts = append(texts, gdText(n.Actions[action-1].Text))
	}
	return `, "do": [` + strings.Join(texts, ", ") + `]`
}
