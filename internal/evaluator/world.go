// Package evaluator has another program judge machines, over JSON lines.
package evaluator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

const readerName = "external"

// Reader lets saved runs of such a program be opened. It never starts one.
type Reader struct{}

var _ setup.WorldReader = Reader{}

// Name implements [setup.WorldReader].
func (Reader) Name() string { return readerName }

var errNoProgram = errors.New("machines of this world are judged by a program of yours; name it with --evaluator")

// A description is what the machines may use.
type description struct {
	Actions    []string `json:"actions"`
	Conditions []string `json:"conditions"`
	Sensors    []sensor `json:"sensors,omitempty"`
	Timers     bool     `json:"timers,omitempty"` // the program knows "after"
}

type sensor struct {
	Name string  `json:"name"`
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Step float64 `json:"step"`
}

type world struct {
	source setup.Source
	spec   sim.Spec
	pool   *Pool // nil in a run that has only been opened
}

var _ setup.Sourced = (*world)(nil)

// ReadWorld implements [setup.WorldReader].
func (Reader) ReadWorld(source setup.Source) (sim.World, error) {
	d, err := jsonfile.Parse[description](source.Name, source.Text)
	if err != nil {
		return nil, err
	}
	w := &world{source: source, spec: sim.Spec{
		Name: "game", Title: "Your game", TickSeconds: 1, SizeWeight: "w_size", NoTimers: !d.Timers,
		Params: []sim.Param{sim.WeightParam("w_score", "unit of score", 1), sim.WeightParam("w_size", "transition in the machine", -0.01)},
		Measures: []sim.Measure{
			{Term: sim.Term{Name: "score", Help: "The program's fitness"}, Weight: "w_score"},
			{Term: sim.Term{Name: "goal", Help: "The program's progress towards solving"}, Goal: true},
		},
		Scenarios: []string{"<scenario/>"},
	}}
	for _, name := range d.Actions {
		w.spec.Actions = append(w.spec.Actions, sim.Term{Name: name})
	}
	for _, name := range d.Conditions {
		w.spec.Conditions = append(w.spec.Conditions, sim.Term{Name: name})
	}
	for _, s := range d.Sensors {
		s.Step = cmp.Or(s.Step, (s.Max-s.Min)/20)
		if !(s.Min < s.Max && s.Step >= 1e-9 && s.Max-s.Min < 1e15) {
			return nil, fmt.Errorf(`%s: the sensor %q needs a "max" above its "min", and a "step" above 0`, source.Name, s.Name)
		}
		w.spec.Sensors = append(w.spec.Sensors, sim.Sensor{Term: sim.Term{Name: s.Name}, Min: s.Min, Max: s.Max, Step: s.Step})
	}
	v := w.spec.Vocabulary()
	for _, names := range [][]string{v.Actions, slices.Concat(v.Conditions, v.Sensors)} {
		distinct := slices.Compact(slices.Sorted(slices.Values(strings.Split(strings.ToLower(strings.Join(names, "\x00")), "\x00"))))
		if len(names) > 64 || len(distinct) != len(names) || distinct[0] == "" {
			return nil, fmt.Errorf(`%s: it needs 1 to 64 "actions", and 1 to 64 "conditions" and "sensors", each with a name of its own`, source.Name)
		}
	}
	return w, nil
}

func (w *world) Spec() sim.Spec { return w.spec }

func (w *world) Source() (setup.Source, string) { return w.source, readerName }

func (w *world) NewTask(*mapfmt.Map, sim.Values) (sim.Task, error) {
	if w.pool == nil {
		return nil, errNoProgram
	}
	return task{w}, nil
}

// Scenario returns one that the pool judges. It has the vocabulary, the search
// settings and the first machine of base, or with no base what the program describes.
func (p *Pool) Scenario(base *setup.Scenario) (setup.Scenario, error) {
	if base != nil {
		if known, ok := base.World.(*world); ok {
			scenario, judged := *base, *known
			scenario.World, judged.pool = &judged, p
			return scenario, nil
		}
	}
	text, err := p.describe(base)
	if err != nil {
		return setup.Scenario{}, err
	}
	read, err := Reader{}.ReadWorld(setup.Source{Name: "the evaluator's description", Text: string(text)})
	if err != nil {
		return setup.Scenario{}, err
	}
	w := read.(*world)
	w.pool = p
	scenario := setup.Scenario{
		Name: w.spec.Name, World: w, Params: sim.Defaults(w.spec.Params), Maps: []setup.NamedMap{{Name: w.spec.Name, Map: mapfmt.New(1, 1)}},
		Search: []setup.Setting{{Key: "encoding", Value: "rules"}, {Key: "states", Value: fmt.Sprint(min(len(w.spec.Actions)+2, 16))}},
	}
	if base != nil {
		scenario.Name, scenario.Agents = base.Name, []sim.Agent{{Machine: base.Trainee().Machine}}
		scenario.Search = slices.DeleteFunc(slices.Clone(base.Search), func(s setup.Setting) bool { return s.Key == "agent" })
	}
	return scenario, nil
}

func (p *Pool) describe(base *setup.Scenario) ([]byte, error) {
	if base == nil {
		return p.ask([]byte(`{"protocol":1,"describe":true}` + "\n"))
	}
	spec := base.World.Spec()
	d := description{Actions: spec.Vocabulary().Actions, Conditions: spec.Vocabulary().Conditions}
	for _, s := range spec.Sensors {
		d.Sensors = append(d.Sensors, sensor{s.Name, s.Min, s.Max, s.Step})
	}
	return jsonfile.EncodeLine(d)
}
