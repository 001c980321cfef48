// Package plan says what to run: a scenario, the settings of a search, and a seed.
package plan

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/remote"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/base/shellwords"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// A Plan is everything that decides a run. Copy it to vary it.
type Plan struct {
	Scenario setup.Scenario
	Settings Settings
	TestMaps []setup.NamedMap
	Seed     uint64 // of the search
	// LayoutSeed fixes the layouts on which machines are reported, so that one machine has one score.
	LayoutSeed uint64
	// Origin is the command-line words that name the scenario and the maps.
	Origin []string

	// These change how long a run takes, and never its result.
	Workers  int           // 0 for all cores
	Helpers  *remote.Staff // to whom those workers may send episodes, or nil
	Stepwise bool          // tick a scene for every episode

	original struct { // what Origin gives
		params     sim.Values
		settings   Settings
		layoutSeed uint64
	}
}

// The streams of random numbers under a seed. No two uses of layouts share one.
const (
	SearchStream = iota
	TrainingStream
	ReportingStream
	StudyStream
	FinalStream
	LeagueStream
	VariantStream
)

const layoutSeedKey = "layout_seed"

// New returns a scenario's own plan, with seed 1.
func New(scenario setup.Scenario) (Plan, error) {
	p := Plan{Scenario: scenario, Seed: 1, LayoutSeed: 1, Origin: []string{scenario.Name}, Settings: defaultSettings(scenario.Spec())}
	form := p.Form()
	for _, name := range scenario.Params.Names() {
		if form.Has(name) || name == "seed" || strings.EqualFold(name, roleKey) && len(p.Spec().Roles) > 0 {
			return p, fmt.Errorf("%s: the world's parameter %q has the name of a search setting; call it something else", p.Spec().Name, name)
		}
	}
	p, err := p.With(scenario.Search...)
	p.original.params, p.original.settings, p.original.layoutSeed = p.Scenario.Params, p.Settings, p.LayoutSeed
	return p, err
}

// Parse returns the plan of a scenario file or a script.
func Parse(worlds setup.Worlds, path string, data []byte) (Plan, error) {
	scenario, err := worlds.ParseScenario(path, data)
	if err != nil {
		return Plan{}, err
	}
	return New(scenario)
}

// With returns the plan with settings applied: any parameter of the world or of
// the search, "seed" or "layout_seed". Turning to a Moore matrix, which has a state
// for each action, also sets "states" to their number unless it is given.
func (p Plan) With(settings ...setup.Setting) (Plan, error) {
	wasMooreMatrix := p.Settings.mooreMatrix()
	for _, setting := range settings {
		if err := p.set(strings.TrimSpace(setting.Key), setting.Value); err != nil && setting.Where != "" {
			return p, fmt.Errorf("%s: %w", setting.Where, err)
		} else if err != nil {
			return p, err
		}
	}
	if p.Settings.mooreMatrix() && !wasMooreMatrix && !slices.ContainsFunc(settings, func(s setup.Setting) bool { return strings.EqualFold(s.Key, "states") }) {
		err := p.set("states", strconv.Itoa(len(p.Spec().Actions)))
		return p, err
	}
	return p, nil
}

func (p *Plan) set(key, value string) (err error) {
	switch {
	case strings.EqualFold(key, "seed"):
		return parseSeed(&p.Seed, "seed", value)
	case p.Scenario.Params.Has(key):
		p.Scenario.Params, err = p.Scenario.Params.With(key, value)
		return err
	case strings.EqualFold(key, roleKey):
		*p, err = p.Only(value)
		return err
	case strings.EqualFold(key, layoutSeedKey):
		return parseSeed(&p.LayoutSeed, layoutSeedKey, value)
	}
	known, err := p.Settings.set(p.Spec(), key, value)
	switch {
	case known:
	case strings.EqualFold(key, "agent"):
		_, err = setup.Builtin(p.Spec(), value)
	default:
		err = suggest.Unknown("parameter", key, slices.Concat(p.Scenario.Params.Names(), p.Form().Names(), []string{"seed", layoutSeedKey}))
	}
	return err
}

func parseSeed(seed *uint64, name, text string) error {
	parsed, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return fmt.Errorf("%s must be a whole number from 0 up, not %q", name, suggest.Shorten(text))
	}
	*seed = parsed
	return nil
}

// StartingFrom returns the plan with its search seeded by a machine, under the rules encoding.
func (p Plan) StartingFrom(d fsm.Design, start Start) (Plan, error) {
	m, states := d.Flatten(), len(d.Machine.States)
	if start == KeepingAll {
		states = min(states+2, fsm.MaxStates) // room to add
	}
	if len(p.Spec().Roles) > 0 {
		p.Scenario = p.Scenario.WithMachines(p.Scenario.Role, d)
	} else {
		p.Scenario.Drawn = &d
		p.Scenario.Agents = append([]sim.Agent{p.Scenario.Trainee().DrivenAs(sim.Agent{Machine: m})}, p.Scenario.Agents[min(1, len(p.Scenario.Agents)):]...)
	}
	s := &p.Settings
	s.Start, s.Encoding, s.Kind, s.States, s.Agent = start, Rules, m.Kind, max(states, s.States), ""
	return p, p.Check()
}

// StartMachine returns the machine that the search starts from, or nil.
func (p Plan) StartMachine() *fsm.Machine {
	if p.Settings.Start != FromRandom {
		return p.Scenario.Trainee().Machine
	}
	return nil
}

// Spec returns the world's declarations, as the trainee has them.
func (p Plan) Spec() sim.Spec { return p.Scenario.Spec() }

// Builtin returns the built-in agent that the plan works on in place of a
// machine. If there is none, its name is empty.
func (p Plan) Builtin() (builtin sim.Builtin) {
	if p.Settings.Agent != "" {
		builtin, _ = setup.Builtin(p.Spec(), p.Settings.Agent) // it was checked when it was set
	}
	return builtin
}

// Searches reports whether there is anything to search for.
func (p Plan) Searches() bool { return p.Settings.Agent == "" || len(p.Builtin().Tuned) > 0 }

// Budget returns the evaluations whose episodes a run may play.
func (p Plan) Budget() int {
	if !p.Searches() {
		return 1
	}
	return p.Settings.Population * (1 + 2*p.Settings.Generations)
}

// Episodes returns the budget in episodes.
func (p Plan) Episodes() int { return p.Budget() * p.Settings.Episodes * len(p.Scenario.Maps) }

// Layout returns the seed of one of the layouts that the plan's search never
// sees. Scores use them from index 0 on.
func (p Plan) Layout(index int) uint64 {
	return rng.Derive(p.LayoutSeed, ReportingStream, uint64(index))
}

// Same reports whether two plans of one world give the same run.
func (p Plan) Same(other Plan) bool {
	sameMap := func(a, b setup.NamedMap) bool { return a.Map == b.Map }
	return p.Seed == other.Seed && p.LayoutSeed == other.LayoutSeed && reflect.DeepEqual(p.Settings, other.Settings) &&
		p.Scenario.Params.Equal(other.Scenario.Params) && reflect.DeepEqual(p.Scenario.Agents, other.Scenario.Agents) &&
		(p.League() || p.Scenario.Role == other.Scenario.Role) && reflect.DeepEqual(p.Scenario.Objects, other.Scenario.Objects) &&
		reflect.DeepEqual(p.Scenario.TraineeDesign(), other.Scenario.TraineeDesign()) &&
		slices.EqualFunc(p.Scenario.Maps, other.Scenario.Maps, sameMap)
}

// Command returns the command line that repeats the plan's run.
func (p Plan) Command() string {
	words := slices.Concat([]string{"mooreland", "evolve"}, p.Origin, []string{"--search", string(p.Settings.Search), "--seed", strconv.FormatUint(p.Seed, 10)})
	if p.Settings.OneRole && !p.original.settings.OneRole {
		words = append(words, "--role", p.Spec().RoleName())
	}
	for _, change := range p.Changes() {
		words = append(words, "--set", change)
	}
	return shellwords.Join(words)
}

// OwnParams returns the parameters as the scenario gives them, before any setting.
func (p Plan) OwnParams() sim.Values { return p.original.params }

// Changes lists, as key=value, the settings that differ from the scenario's,
// apart from the search and the seed.
func (p Plan) Changes() (changes []string) {
	reshaped := p.Settings.mooreMatrix() && !p.original.settings.mooreMatrix()
	for _, pair := range [][2]sim.Values{{p.Scenario.Params, p.original.params}, {p.Form(), p.original.settings.form(p.Spec())}} {
		now, before := pair[0], pair[1]
		for _, name := range now.Names() {
			if name != "search" && now.Text(name) != before.Text(name) || name == "states" && reshaped {
				changes = append(changes, name+"="+now.Text(name))
			}
		}
	}
	if p.LayoutSeed != p.original.layoutSeed {
		changes = append(changes, fmt.Sprint(layoutSeedKey, "=", p.LayoutSeed))
	}
	return changes
}
