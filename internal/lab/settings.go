package lab

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// maxGenes bounds population × states², which keeps a run within 1 GB.
const maxGenes = 2_000_000

// priorityKey names a condition's setting. A name that cannot be part of a key gives way to its number.
func priorityKey(index int, condition sim.Term) string {
	if name := strings.ToLower(condition.Name); strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == "" && name >= "_" {
		return "priority_" + name
	}
	return "priority_" + strconv.Itoa(index+1)
}

func searchParams(spec sim.Spec) []sim.Param {
	params := []sim.Param{
		{Name: "search", Help: "auto is the best; classic is the published genetic algorithm; random is the baseline", Choices: []string{"auto", "classic", "random"}},
		{Name: "machine", Help: "A Moore machine acts in states; a Mealy machine acts on transitions", Choices: []string{"moore", "mealy"}},
		{Name: "encoding", Help: "matrix: one condition for each pair of states; rules: any guards, thresholds and number of states", Choices: []string{"matrix", "rules"}},
		{Name: "states", Help: "States in a matrix; the most states under rules", Default: float64(min(len(spec.Actions), fsm.MaxStates)), Min: 1, Max: fsm.MaxStates, Whole: true},
		{Name: "population", Help: "Genomes that survive a generation; any search makes twice as many evaluations in one", Default: 50, Min: 2, Max: 100_000, Whole: true},
		{Name: "generations", Help: "Generations after the first", Default: 50, Max: 1_000_000, Whole: true},
		{Name: "episodes", Help: "Episodes in one evaluation, on each map", Default: 3, Min: 1, Max: 100, Whole: true},
		{Name: "pe", Help: "classic: the chance that a gene gains or loses its transition", Default: 0.05, Max: 1},
		{Name: "pm", Help: "classic: the chance that a transition is otherwise redrawn", Default: 0.2, Max: 1},
		{Name: "swap", Help: "classic: the chance that two children exchange a gene", Default: 0.5, Max: 1},
		{Name: "selection", Help: "classic: how parents pair; vasconcelos joins the best with the worst", Choices: []string{"vasconcelos", "roulette", "tournament"}},
		{Name: "crossover", Help: "classic: exchange genes one by one, or all after a point", Choices: []string{"uniform", "one-point"}},
		{Name: "elitism", Help: "classic: the share of parents, best first, that may survive", Default: 1, Max: 1},
		{Name: "start", Help: "Start from random genomes, or from the first agent's machine", Choices: []string{"random", "machine"}},
		{Name: "until", Help: "Use the whole budget, or stop when the best machine solves its training episodes", Choices: []string{"budget", "solved"}},
		{Name: "target", Help: "Stop at this fitness; 0 for none", Min: -1e12, Max: 1e12},
		{Name: "stagnation", Help: "Stop after this many generations with no new best; 0 for never", Max: 1_000_000, Whole: true},
		{Name: "seconds", Help: "Stop after this long, which makes the result depend on the computer; 0 for never", Max: 1e7},
		setup.PolicyParam(),
	}
	if len(spec.Builtins) > 0 {
		agent := sim.Param{Name: "agent", Help: "What a search works on: a machine, or the numbers of a built-in agent. One with none is only scored", Choices: []string{"machine"}}
		for _, builtin := range spec.Builtins {
			agent.Choices = append(agent.Choices, builtin.Name)
		}
		params = append(params, agent)
	}
	for i, condition := range spec.Conditions {
		params = append(params, sim.Param{
			Name: priorityKey(i, condition), Help: "Under the priority policy, " + condition.Name + " is tried before conditions with a higher number",
			Default: float64(i + 1), Max: 1000, Whole: true,
		})
	}
	return params
}

// Builtin returns the built-in agent that the plan works on in place of a
// machine. If there is none, its name is empty.
func (p Plan) Builtin() (builtin sim.Builtin) {
	if p.Settings.Has("agent") && p.Settings.Int("agent") > 0 {
		builtin = p.Spec().Builtins[p.Settings.Int("agent")-1]
	}
	return builtin
}

// StartingFrom returns the plan with its search seeded by a machine, under the rules encoding.
func (p Plan) StartingFrom(m *fsm.Machine) (Plan, error) {
	p.Scenario.Agents = append([]sim.Agent{p.Scenario.Trainee().DrivenAs(sim.Agent{Machine: m})}, p.Scenario.Agents[min(1, len(p.Scenario.Agents)):]...)
	settings := []setup.Setting{
		{Key: "start", Value: "machine"}, {Key: "encoding", Value: "rules"}, {Key: "machine", Value: m.Kind.String()},
		{Key: "states", Value: strconv.Itoa(max(len(m.States), p.Settings.Int("states")))},
	}
	if p.Settings.Has("agent") {
		settings = append(settings, setup.Setting{Key: "agent", Value: "machine"})
	}
	return p.With(settings...)
}

func (p Plan) seedMachine() *fsm.Machine {
	if p.Settings.Text("start") == "machine" {
		return p.Scenario.Trainee().Machine
	}
	return nil
}

// searches reports whether there is anything to search for.
func (p Plan) searches() bool { return p.Builtin().Name == "" || len(p.Builtin().Tuned) > 0 }

func (p Plan) usesMatrix() bool { return p.Settings.Text("encoding") == "matrix" }

func (p Plan) mooreMatrix() bool { return p.Kind() == fsm.Moore && p.usesMatrix() }

func (p Plan) policy() (policy fsm.Policy, priorities []int) {
	for i, condition := range p.Spec().Conditions {
		priorities = append(priorities, p.Settings.Int(priorityKey(i, condition)))
	}
	return fsm.Policy(p.Settings.Int("policy")), priorities
}

// checkSettings reports settings that are each in range but do not go together.
func (p Plan) checkSettings() error {
	states, population, spec := p.Settings.Int("states"), p.Settings.Int("population"), p.Spec()
	if p.Builtin().Name == "" && p.mooreMatrix() && states > len(spec.Actions) {
		return fmt.Errorf("states is %d, but a Moore matrix has one state for each action, and %s has %d; use fewer, or encoding=rules",
			states, spec.Name, len(spec.Actions))
	}
	if p.Builtin().Name == "" && p.usesMatrix() && len(spec.Conditions) == 0 {
		return fmt.Errorf("a matrix needs conditions, and %s has only sensors; use encoding=rules", spec.Name)
	}
	if m := p.seedMachine(); p.Settings.Text("start") == "machine" && (m == nil || p.usesMatrix() || m.Kind != p.Kind() || len(m.States) > states) {
		return errors.New("start=machine needs an agent with a machine, encoding=rules, that kind of machine and at least its states; --machine sets all of these")
	}
	if population*states*states > maxGenes {
		return fmt.Errorf("population × states² is %d, over the limit of %d", population*states*states, maxGenes)
	}
	return nil
}

func (p Plan) stop() evolve.Stop {
	stop := evolve.Stop{
		Generations: p.Settings.Int("generations"),
		Solved:      p.Settings.Text("until") == "solved",
		Stagnation:  p.Settings.Int("stagnation"),
		Time:        time.Duration(p.Settings.Float("seconds") * float64(time.Second)),
	}
	if target := p.Settings.Float("target"); target != 0 {
		stop.Target = &target
	}
	if !p.searches() {
		stop.Generations = 0
	}
	return stop
}

// An encoding is one way to write machines as genomes, for every search.
type encoding interface {
	evolve.Species[*genome]
	evolve.Neighbourhood[*genome]
}

func (p Plan) encoding() encoding {
	if builtin := p.Builtin(); builtin.Name != "" {
		return newNumbersEncoding(p.Scenario.Params, builtin.Tuned, p.Settings.Float("pm"))
	}
	shape := shape{spec: p.Spec(), kind: p.Kind(), states: p.Settings.Int("states"), pe: p.Settings.Float("pe"), pm: p.Settings.Float("pm")}
	if !p.usesMatrix() {
		return newRulesEncoding(shape, p.seedMachine())
	}
	policy, priorities := p.policy()
	return &matrixEncoding{shape, policy, priorities}
}

func (p Plan) newSearch(genomes encoding, judge evolve.Judge[*genome], seed uint64) evolve.Search[*genome] {
	population := p.Settings.Int("population")
	if !p.searches() {
		return evolve.NewRandom(genomes, judge, 1, seed)
	}
	switch p.Settings.Text("search") {
	case "auto":
		return evolve.NewAuto(genomes, judge, population, seed)
	case "random":
		return evolve.NewRandom(genomes, judge, population, seed)
	}
	return evolve.NewClassic(genomes, judge, evolve.ClassicOptions{
		Population: population,
		Swap:       p.Settings.Float("swap"),
		Selection:  evolve.Selection(p.Settings.Int("selection")),
		Crossover:  evolve.Crossover(p.Settings.Int("crossover")),
		Retired:    1 - p.Settings.Float("elitism"),
	}, seed)
}
