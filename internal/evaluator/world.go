// Package evaluator has another program judge machines, over JSON lines.
package evaluator

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/fsm"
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

type world struct {
	source setup.Source
	spec   sim.Spec
	pool   *Pool // nil in a run that has only been opened
}

var _ setup.Sourced = (*world)(nil)

// ReadWorld implements [setup.WorldReader].
func (Reader) ReadWorld(source setup.Source) (sim.World, error) {
	w := &world{source: source, spec: sim.Spec{
		Name: "game", Title: "Your game", SizeWeight: "w_size",
		Params: []sim.Param{sim.WeightParam("w_score", "unit of score", 1), sim.WeightParam("w_size", "transition in the machine", -0.01)},
		Measures: []sim.Measure{
			{Term: sim.Term{Name: "score", Help: "The program's fitness"}, Weight: "w_score"},
			{Term: sim.Term{Name: "goal", Help: "The program's progress towards solving"}, Goal: true},
		},
		Scenarios: []string{"<scenario/>"},
	}}
	if describesRoles(source.Text) {
		if err := declareRoles(source.Name, source.Text, &w.spec); err != nil {
			return nil, err
		}
		return w, nil
	}
	d, err := jsonfile.Parse[description](source.Name, source.Text)
	if err != nil {
		return nil, err
	}
	if err := d.declare(&w.spec); err != nil {
		return nil, fmt.Errorf("%s: %w", source.Name, err)
	}
	return w, nil
}

// Judge returns the command that scores the world's machines, if there is one.
func (w *world) Judge() string {
	if w.pool == nil {
		return ""
	}
	return w.pool.Command
}

func (w *world) Spec() sim.Spec { return w.spec }

func (w *world) Source() (setup.Source, string) { return w.source, readerName }

func (w *world) NewTask(*mapfmt.Map, sim.Values) (sim.Task, error) {
	if w.pool == nil {
		return nil, errNoProgram
	} else if len(w.spec.Roles) > 0 {
		return teamTask{w}, nil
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
	actions := len(w.spec.Actions)
	for _, role := range w.spec.Roles {
		actions = max(actions, len(role.Actions))
	}
	scenario := setup.Scenario{
		Name: w.spec.Name, World: w, Params: sim.Defaults(w.spec.Params), Maps: []setup.NamedMap{{Name: w.spec.Name, Map: mapfmt.New(1, 1)}},
		Search: []setup.Setting{{Key: "encoding", Value: "rules"}, {Key: "states", Value: fmt.Sprint(min(actions+2, 16))}},
	}
	if base != nil {
		scenario.Name, scenario.Agents = base.Name, []sim.Agent{{Machine: base.Trainee().Machine}}
		scenario.Drawn = base.Drawn
		scenario.Search = slices.DeleteFunc(slices.Clone(base.Search), func(s setup.Setting) bool { return s.Key == "agent" })
	}
	if base != nil && len(w.spec.Roles) > 0 {
		scenario.Agents, scenario.Role = nil, base.Role
		for role := range w.spec.Roles {
			var designs []fsm.Design
			for _, m := range base.Machines(role) {
				designs = append(designs, base.DesignOf(m))
			}
			scenario = scenario.WithMachines(role, designs...)
		}
	}
	return scenario, nil
}

func (p *Pool) describe(base *setup.Scenario) ([]byte, error) {
	if base != nil && len(base.World.Spec().Roles) > 0 {
		d, err := teamDescriptionOf(base.World.Spec(), base.Params)
		if err != nil {
			return nil, err
		}
		return jsonfile.EncodeLine(d)
	} else if base != nil {
		return jsonfile.EncodeLine(descriptionOf(base.World.Spec()))
	}
	line, err := p.ask(context.Background(), []byte(`{"protocol":1,"describe":true}`+"\n"))
	if err != nil || !json.Valid(line) {
		return line, err
	}
	var failure Heading
	if json.Unmarshal(line, &failure) == nil && failure.Error != nil && *failure.Error != "" {
		return nil, p.errorf("reported: %s", *failure.Error)
	}
	doubts := jsonfile.Doubts[description]
	if describesRoles(string(line)) {
		doubts = jsonfile.Doubts[teamDescription]
	} else if asksForRoles(string(line)) {
		p.warnf("no roles", `has no "roles" in its description, so its requests are of protocol 1`)
	}
	for doubt := range doubts(string(line)) {
		p.warnf(doubt.Text, "has a fault in its description: %s", doubt.Text)
	}
	return line, nil
}

// Judges reports whether a world's machines are scored by a program, and so have no scene.
func Judges(w sim.World) bool {
	_, is := w.(*world)
	return is
}
