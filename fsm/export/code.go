package export

import (
	"bytes"
	"cmp"
	"embed"
	"go/format"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/mooreland/mooreland/fsm"
)

//go:embed templates
var templates embed.FS

// A program is a machine as the templates see it, with only the hooks that it uses.
type program struct {
	Name                         name
	Kind                         fsm.Kind
	Actions, Conditions, Sensors []hook
	Activities                   []*activity // the first is idle
	States                       []*state
	Start                        *state
}

// TraceHeader names the columns of a trace.
func (p *program) TraceHeader() string {
	cells := []string{"episode", "tick"}
	for _, input := range slices.Concat(p.Conditions, p.Sensors) {
		cells = append(cells, input.Cell)
	}
	return strings.Join(append(cells, "state", "action"), ",")
}

// A hook is something that the user's agent supplies.
type hook struct {
	name
	Remark string
	Text   string // as the user wrote it
	Cell   string // in a trace
}

// An activity is the actions that run together, in series.
type activity struct {
	name
	Actions []hook
	Cell    string
	numbers []int
}

type state struct {
	hook
	Activity    *activity // on entering; idle in a Mealy machine
	Transitions []transition
	Locked      bool
	Updates     bool // there are ticks in which none fires
}

// Note is for a comment beside the state.
func (s *state) Note() string {
	var notes []string
	if s.Remark != "" {
		notes = append(notes, "for "+s.Remark)
	}
	if s.Locked {
		notes = append(notes, "locked")
	}
	return strings.Join(notes, "; ")
}

type transition struct {
	Tests    []test
	To       *state
	Activity *activity
	Remark   string
}

type test struct {
	name
	Op        fsm.Op
	Threshold string
}

// hooks names a vocabulary's list, and notes which of it are used.
type hooks struct {
	all  []hook
	used []bool
}

func newHooks(texts []string, fallback string) *hooks {
	h := &hooks{used: make([]bool, len(texts))}
	for i, n := range distinctNames(texts, fallback) {
		h.all = append(h.all, hook{n, remark(texts[i], n), texts[i], cell(texts[i])})
	}
	return h
}

func (h *hooks) use(number int) hook {
	h.used[number-1] = true
	return h.all[number-1]
}

func (h *hooks) inUse() (list []hook) {
	for i, one := range h.all {
		if h.used[i] {
			list = append(list, one)
		}
	}
	return list
}

func newProgram(file fsm.File, title string) *program {
	m, v := file.Machine, file.Vocabulary
	p := &program{Name: newName(title, "agent"), Kind: m.Kind, Activities: []*activity{{}}}
	actions, conditions, sensors := newHooks(v.Actions, "action"), newHooks(v.Conditions, "condition"), newHooks(v.Sensors, "sensor")
	for i, one := range newHooks(v.StateNames(m), "s").all {
		one.Cell = cell(cmp.Or(m.States[i].Name, strconv.Itoa(i+1)))
		p.States = append(p.States, &state{hook: one, Locked: m.States[i].Locked, Activity: p.activity(m.States[i].Actions, actions), Updates: true})
	}
	for i, s := range p.States {
		for index, t := range m.States[i].Transitions {
			next := transition{To: p.States[t.To], Activity: p.States[t.To].Activity, Remark: notesOn(file, fsm.Edge{State: i, Index: index}, commentText)}
			if m.Kind == fsm.Mealy {
				next.Activity = p.activity(t.Actions, actions)
			}
			for _, one := range t.Guard {
				if one.Timed() {
					next.Tests = append(next.Tests, test{Op: one.Op, Threshold: strconv.Itoa(int(one.Threshold))})
					continue
				}
				input := map[bool]*hooks{false: conditions, true: sensors}[one.Numeric()].use(one.Input)
				next.Tests = append(next.Tests, test{input.name, one.Op, number(one.Threshold)})
			}
			s.Transitions = append(s.Transitions, next)
			if next.Tests == nil {
				s.Updates = false
				break // nothing after it can fire, and compilers warn of that
			}
		}
	}
	var texts []string
	for _, one := range p.Activities {
		texts = append(texts, strings.ReplaceAll(v.ActionText(one.numbers), ", ", " and "))
	}
	texts[0] = "nothing"
	for i, n := range distinctNames(texts, "action") {
		p.Activities[i].name = n
	}
	p.Start, p.Actions, p.Conditions, p.Sensors = p.States[m.Start], actions.inUse(), conditions.inUse(), sensors.inUse()
	return p
}

func (p *program) activity(numbers []int, actions *hooks) *activity {
	if i := slices.IndexFunc(p.Activities, func(a *activity) bool { return slices.Equal(a.numbers, numbers) }); i >= 0 {
		return p.Activities[i]
	}
	a := &activity{numbers: numbers}
	var texts []string
	for _, number := range numbers {
		a.Actions, texts = append(a.Actions, actions.use(number)), append(texts, actions.use(number).Text)
	}
	a.Cell = cell(strings.Join(texts, "+"))
	p.Activities = append(p.Activities, a)
	return a
}

// A dialect is how a language words a guard.
type dialect struct{ and, not, below, atLeast, condition, sensor, timer string }

func (p *program) dialect(language string) (d dialect, spell func(name) string) {
	d, spell = dialect{" && ", "!", " < ", " >= ", "agent.is%()", "agent.read%()", "this._updates"}, name.Pascal
	switch language {
	case "go":
		d.condition, d.sensor, d.timer = "agent.Is%()", "agent.Read%()", "m.updates"
	case "csharp":
		d.condition, d.sensor, d.timer = "agent.Is%()", "agent.Read%()", "updates"
	case "c":
		d.timer = "m->updates"
		d.condition, d.sensor, spell = p.Name.Snake()+"_is_%(m->agent)", p.Name.Snake()+"_read_%(m->agent)", name.Snake
	case "gdscript":
		d.timer = "_updates"
		d.and, d.not, d.condition, d.sensor, spell = " and ", "not ", "agent.check_%()", "agent.read_%()", name.Snake // Godot has many is_ methods of its own
	case "scxml":
		d.timer = "updates"
		d.and, d.below, d.atLeast = " &amp;&amp; ", " &lt; ", " &gt;= "
	}
	return d, spell
}

func phases() []name { return []name{{"enter"}, {"update"}, {"exit"}} }

func (p *program) write(language string) ([]byte, error) {
	d, spell := p.dialect(language)
	guard := func(t transition) string {
		var parts []string
		for _, one := range t.Tests {
			pattern := []string{d.condition, d.not + d.condition, d.sensor + d.below + one.Threshold, d.sensor + d.atLeast + one.Threshold, d.timer + d.atLeast + one.Threshold}[one.Op]
			parts = append(parts, strings.Replace(pattern, "%", spell(one.name), 1))
		}
		return strings.Join(parts, d.and)
	}
	code, err := fill(language, language, p, template.FuncMap{"guard": guard})
	if err != nil || language != "go" {
		return code, err
	}
	return format.Source(code)
}

func fill[T any](layoutName, language string, data T, functions template.FuncMap) ([]byte, error) {
	common := template.FuncMap{"phases": phases, "quote": func(text string) string { return quote(language, text) }}
	layout, err := template.New(layoutName+".tmpl").Funcs(common).Funcs(functions).ParseFS(templates, "templates/"+layoutName+".tmpl")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, data)
	return out.Bytes(), err
}
