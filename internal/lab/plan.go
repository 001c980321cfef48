// Package lab joins machines, worlds and searches: encodings, runs, studies and
// their saved results.
//
// [Open] or [NewPlan] gives a [Plan]: a scenario, search settings and a seed.
// [Plan.Evolve] runs it to a [Result], and [Plan.Start] steps it a generation at
// a time. [Plan.Score] scores a machine on layouts that no search has seen. A
// [Study] repeats plans over many seeds, and [Merge] joins saved [Results].
package lab

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/shellwords"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// A Plan is everything that decides a run. Copy it to vary it.
type Plan struct {
	Scenario setup.Scenario
	Settings sim.Values // of the search; see [Plan.With]
	TestMaps []setup.NamedMap
	Seed     uint64
	// Origin is the command-line words that name the scenario and the maps.
	Origin []string

	// These change how long a run takes, and never its result.
	Workers  int  // 0 for all cores
	Stepwise bool // tick a scene for every episode

	original [2]sim.Values // the parameters and settings that Origin gives
}

// NewPlan returns a scenario's own plan, with seed 1.
func NewPlan(scenario setup.Scenario) (Plan, error) {
	p := Plan{Scenario: scenario, Seed: 1, Origin: []string{scenario.Name}, Settings: sim.Defaults(searchParams(scenario.World.Spec()))}
	for _, name := range scenario.Params.Names() {
		if p.Settings.Has(name) || name == "seed" {
			return p, fmt.Errorf("%s: the world's parameter %q has the name of a search setting; call it something else", p.Spec().Name, name)
		}
	}
	p, err := p.With(scenario.Search...)
	p.original = [2]sim.Values{p.Scenario.Params, p.Settings}
	return p, err
}

// Open returns the plan of a built-in scenario, a scenario file, a script or a
// saved run. For a run, it also returns the result.
func Open(worlds setup.Worlds, name string) (Plan, *Result, error) {
	if scenario, found, err := worlds.Scenario(name); err != nil {
		return Plan{}, nil, err
	} else if found {
		plan, err := NewPlan(scenario)
		return plan, nil, err
	}
	if _, err := os.Stat(name); err != nil && filepath.Base(name) == name && filepath.Ext(name) == "" {
		return Plan{}, nil, unknownScenario(worlds, name)
	}
	data, err := safefile.Read(name)
	if err != nil {
		return Plan{}, nil, err
	}
	return Decode(worlds, name, data)
}

// unknownScenario suggests a name, unless a faulty scenario is why none was found.
func unknownScenario(worlds setup.Worlds, name string) error {
	scenarios, err := worlds.Scenarios()
	if err != nil {
		return err
	}
	var names []string
	for _, scenario := range scenarios {
		names = append(names, scenario.Name)
	}
	return suggest.Unknown("scenario", name, names)
}

// Decode is [Open] for a file's content.
func Decode(worlds setup.Worlds, path string, data []byte) (plan Plan, result *Result, err error) {
	if jsonfile.Format(data) != "" {
		plan, result, err = decodeRun(worlds, path, data)
	} else {
		plan, err = parsePlan(worlds, path, data)
	}
	plan.Origin = []string{path}
	return plan, result, err
}

func parsePlan(worlds setup.Worlds, path string, data []byte) (Plan, error) {
	scenario, err := worlds.ParseScenario(path, data)
	if err != nil {
		return Plan{}, err
	}
	return NewPlan(scenario)
}

// With returns the plan with settings applied: any parameter of the world or of
// the search, or "seed". Turning to a Moore matrix, which has a state for each
// action, also sets "states" to their number unless it is given.
func (p Plan) With(settings ...setup.Setting) (Plan, error) {
	wasMooreMatrix := p.mooreMatrix()
	for _, setting := range settings {
		if err := p.set(strings.TrimSpace(setting.Key), setting.Value); err != nil && setting.Where != "" {
			return p, fmt.Errorf("%s: %w", setting.Where, err)
		} else if err != nil {
			return p, err
		}
	}
	if p.mooreMatrix() && !wasMooreMatrix && !slices.ContainsFunc(settings, func(s setup.Setting) bool { return strings.EqualFold(s.Key, "states") }) {
		return p, p.set("states", strconv.Itoa(len(p.Spec().Actions)))
	}
	return p, nil
}

func (p *Plan) set(key, value string) (err error) {
	switch {
	case strings.EqualFold(key, "seed"):
		seed, err := strconv.ParseUint(strings.TrimSpace(value), 10, 64)
		if err != nil {
			return fmt.Errorf("seed must be a whole number from 0 up, not %q", suggest.Shorten(value))
		}
		p.Seed = seed
	case p.Scenario.Params.Has(key):
		p.Scenario.Params, err = p.Scenario.Params.With(key, value)
	case p.Settings.Has(key):
		p.Settings, err = p.Settings.With(key, value)
	case strings.EqualFold(key, "agent"):
		_, err = setup.Builtin(p.Spec(), value)
	default:
		err = suggest.Unknown("parameter", key, slices.Concat(p.Scenario.Params.Names(), p.Settings.Names(), []string{"seed"}))
	}
	return err
}

// Spec returns the world's declarations.
func (p Plan) Spec() sim.Spec { return p.Scenario.World.Spec() }

// Kind returns the kind of machine that the plan evolves.
func (p Plan) Kind() fsm.Kind { return fsm.Kind(p.Settings.Int("machine")) }

// Budget returns the most evaluations that a run takes.
func (p Plan) Budget() int {
	if !p.searches() {
		return 1
	}
	return p.Settings.Int("population") * (1 + 2*p.Settings.Int("generations"))
}

// Encode returns the plan as a scenario file that needs no other.
func (p Plan) Encode() ([]byte, error) {
	return p.encode(setup.Setting{Key: "seed", Value: strconv.FormatUint(p.Seed, 10)})
}

func (p Plan) encode(more ...setup.Setting) ([]byte, error) {
	scenario := p.Scenario
	scenario.Search = more
	for _, name := range p.Settings.Names() {
		scenario.Search = append(scenario.Search, setup.Setting{Key: name, Value: p.Settings.Text(name)})
	}
	return scenario.Encode()
}

// Command returns the command line that repeats the plan's run.
func (p Plan) Command() string {
	words := slices.Concat([]string{"mooreland", "evolve"}, p.Origin, []string{"--search", p.Settings.Text("search"), "--seed", strconv.FormatUint(p.Seed, 10)})
	for _, change := range p.Changes() {
		words = append(words, "--set", change)
	}
	return shellwords.Join(words)
}

// Changes lists, as key=value, the settings that differ from the scenario's,
// apart from the search and the seed.
func (p Plan) Changes() (changes []string) {
	reshaped := p.mooreMatrix() && !(Plan{Settings: p.original[1]}).mooreMatrix()
	for i, values := range []sim.Values{p.Scenario.Params, p.Settings} {
		for _, name := range values.Names() {
			if name != "search" && values.Text(name) != p.original[i].Text(name) || name == "states" && reshaped {
				changes = append(changes, name+"="+values.Text(name))
			}
		}
	}
	return changes
}

// LoadMachine reads a genome in matrix notation, a machine file, or the
// champion of a saved run, for the plan's world.
func (p Plan) LoadMachine(text string) (*fsm.Machine, error) {
	if setup.IsGenome(text) {
		policy, priorities := p.policy()
		return setup.ParseGenome(p.Spec(), text, policy, priorities)
	}
	data, err := safefile.Read(text)
	if err != nil {
		return nil, err
	}
	file, err := DecodeMachine(text, data)
	if err != nil {
		return nil, err
	}
	file, err = setup.Adopt(p.Spec(), text, file)
	return file.Machine, err
}
