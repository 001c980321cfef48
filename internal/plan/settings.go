package plan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// maxGenes bounds population × states², which keeps a run within 1 GB.
const maxGenes = 2_000_000

// An Encoding is a way to write a machine as a genome.
type Encoding string

const (
	Matrix Encoding = "matrix"
	Rules  Encoding = "rules"
)

// A Start is what a search begins with, and how much of that must stay.
type Start string

const (
	FromRandom       Start = "random"
	FromMachine      Start = "machine"        // of which only what is locked must stay
	KeepingStructure Start = "keep-structure" // only thresholds and timers change
	KeepingAll       Start = "keep-all"       // the search only adds
)

// Keeps reports whether all the machine's states and transitions stay.
func (s Start) Keeps() bool { return s == KeepingStructure || s == KeepingAll }

// Keeping returns the start that --keep names. With no name, only locks hold.
func Keeping(what string) (Start, error) {
	if start := Start("keep-" + strings.ToLower(what)); start.Keeps() {
		return start, nil
	} else if what != "" {
		return "", fmt.Errorf("what to keep is structure or all, not %q", suggest.Shorten(what))
	}
	return FromMachine, nil
}

// Settings are those of the search. [Plan.With] sets them from text, within their ranges.
type Settings struct {
	Search   SearchName
	Kind     fsm.Kind
	Encoding Encoding
	States   int
	Agent    string // the built-in agent whose numbers are searched, or "" for a machine
	Start    Start
	OneRole  bool // only the trainee's role evolves

	Population, Generations, Episodes int

	Toggle, Redraw, Swap, Elitism float64
	Selection                     evolve.Selection
	Crossover                     evolve.Crossover

	UntilSolved bool
	Target      float64 // 0 for none
	Stagnation  int
	Seconds     float64

	Policy     fsm.Policy
	Priorities []int // by condition
}

func (s *Settings) fields(spec sim.Spec) []field {
	fields := []field{
		searchField(&s.Search),
		choice("machine", "A Moore machine acts in states; a Mealy machine acts on transitions", &s.Kind,
			[]option[fsm.Kind]{{"moore", fsm.Moore}, {"mealy", fsm.Mealy}}),
		choice("encoding", "matrix: one condition for each pair of states; rules: any guards, thresholds and number of states", &s.Encoding,
			[]option[Encoding]{{"matrix", Matrix}, {"rules", Rules}}),
		whole(sim.Param{Name: "states", Help: "States in a matrix; the most states under rules", Default: float64(min(len(spec.Actions), fsm.MaxStates)), Min: 1, Max: fsm.MaxStates}, &s.States),
		whole(sim.Param{Name: "population", Help: "Genomes that survive a generation; any search has the episodes of twice as many evaluations in one", Default: 50, Min: 2, Max: 100_000}, &s.Population),
		whole(sim.Param{Name: "generations", Help: "Generations after the first", Default: 50, Max: 1_000_000}, &s.Generations),
		whole(sim.Param{Name: "episodes", Help: "Episodes in one evaluation, on each map", Default: 3, Min: 1, Max: 100}, &s.Episodes),
		number(sim.Param{Name: "pe", Help: "classic: the chance that a gene gains or loses its transition", Default: 0.05, Max: 1}, &s.Toggle),
		number(sim.Param{Name: "pm", Help: "classic: the chance that a transition is otherwise redrawn", Default: 0.2, Max: 1}, &s.Redraw),
		number(sim.Param{Name: "swap", Help: "classic: the chance that two children exchange a gene", Default: 0.5, Max: 1}, &s.Swap),
		choice("selection", "classic: how parents pair; vasconcelos joins the best with the worst", &s.Selection,
			[]option[evolve.Selection]{{"vasconcelos", evolve.Vasconcelos}, {"roulette", evolve.Roulette}, {"tournament", evolve.Tournament}}),
		choice("crossover", "classic: exchange genes one by one, or all after a point", &s.Crossover,
			[]option[evolve.Crossover]{{"uniform", evolve.Uniform}, {"one-point", evolve.OnePoint}}),
		number(sim.Param{Name: "elitism", Help: "classic: the share of parents, best first, that may survive", Default: 1, Max: 1}, &s.Elitism),
		choice("start", "Start from random genomes, or from the first agent's machine; keep-structure changes only its thresholds and timers, and keep-all only adds to it", &s.Start,
			[]option[Start]{{"random", FromRandom}, {"machine", FromMachine}, {"keep-structure", KeepingStructure}, {"keep-all", KeepingAll}}),
		choice("until", "Use the whole budget, or stop when the best machine solves its training episodes", &s.UntilSolved,
			[]option[bool]{{"budget", false}, {"solved", true}}),
		number(sim.Param{Name: "target", Help: "Stop at this fitness; 0 for none", Min: -1e12, Max: 1e12}, &s.Target),
		whole(sim.Param{Name: "stagnation", Help: "Stop after this many generations with no new best; 0 for never", Max: 1_000_000}, &s.Stagnation),
		number(sim.Param{Name: "seconds", Help: "Stop after this long, which makes the result depend on the computer; 0 for never", Max: 1e7}, &s.Seconds),
		choice("policy", setup.PolicyParam().Help, &s.Policy, []option[fsm.Policy]{{"priority", fsm.Priority}, {"first", fsm.First}, {"last", fsm.Last}}),
	}
	if len(spec.Builtins) > 0 {
		agents := []option[string]{{"machine", ""}}
		for _, builtin := range spec.Builtins {
			agents = append(agents, option[string]{builtin.Name, builtin.Name})
		}
		fields = append(fields, choice("agent", "What a search works on: a machine, or the numbers of a built-in agent. One with none is only scored", &s.Agent, agents))
	}
	for len(s.Priorities) < len(spec.Conditions) { // an added agent has made a crew, which senses more
		s.Priorities = append(slices.Clip(s.Priorities), len(s.Priorities)+1)
	}
	for i, condition := range spec.Conditions {
		fields = append(fields, whole(sim.Param{
			Name: priorityKey(i, condition), Help: "Under the priority policy, " + condition.Name + " is tried before conditions with a higher number",
			Default: float64(i + 1), Max: 1000,
		}, &s.Priorities[i]))
	}
	return fields
}

// priorityKey names a condition's setting. A name that cannot be part of a key gives way to its number.
func priorityKey(index int, condition sim.Term) string {
	if name := strings.ToLower(condition.Name); strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == "" && name >= "_" {
		return "priority_" + name
	}
	return "priority_" + strconv.Itoa(index+1)
}

func defaultSettings(spec sim.Spec) Settings {
	s := Settings{Priorities: make([]int, len(spec.Conditions))}
	for _, f := range s.fields(spec) {
		f.set(f.Default)
	}
	if spec.ActionRules() != nil || len(spec.Roles) > 0 {
		s.Encoding = Rules
	}
	return s
}

// set reports whether the key is that of a setting.
func (s *Settings) set(spec sim.Spec, key, text string) (known bool, err error) {
	s.Priorities = slices.Clone(s.Priorities) // copies of a plan share them
	for _, f := range s.fields(spec) {
		if strings.EqualFold(f.Name, key) {
			parsed, err := f.Parse(text)
			if err == nil {
				f.set(parsed)
			}
			return true, err
		}
	}
	return false, nil
}

func (s Settings) form(spec sim.Spec) sim.Values {
	fields := s.fields(spec)
	params := make([]sim.Param, len(fields))
	for i, f := range fields {
		params[i] = f.Param
	}
	form := sim.Defaults(params)
	for _, f := range fields {
		if text := f.text(); text != form.Text(f.Name) {
			form, _ = form.With(f.Name, text) // it was parsed when it was set
		}
	}
	return form
}

// Form returns the settings as people see them, by key and as text.
func (p Plan) Form() sim.Values { return p.Settings.form(p.Spec()) }

func (s Settings) mooreMatrix() bool { return s.Kind == fsm.Moore && s.Encoding == Matrix }

// Check reports settings that are each in range but do not go together.
func (p Plan) Check() error {
	if p.League() {
		return p.checkLeague()
	}
	s, spec := p.Settings, p.Spec()
	if s.Agent == "" && s.mooreMatrix() && s.States > len(spec.Actions) {
		return fmt.Errorf("states is %d, but a Moore matrix has one state for each action, and %s has %d; use fewer, or encoding=rules",
			s.States, spec.Name, len(spec.Actions))
	}
	if s.Agent == "" && s.Encoding == Matrix && len(spec.Conditions) == 0 {
		return fmt.Errorf("a matrix needs conditions, and %s has only sensors; use encoding=rules", spec.Name)
	}
	if s.Agent == "" && s.Encoding == Matrix && spec.ActionRules() != nil {
		return fmt.Errorf("a matrix cannot keep the requires and min_ticks of %s; use encoding=rules", spec.Name)
	}
	if m := p.StartMachine(); s.Start != FromRandom && (m == nil || s.Encoding == Matrix || m.Kind != s.Kind || len(m.States) > s.States) {
		return fmt.Errorf("start=%s needs an agent with a machine, encoding=rules, that kind of machine and at least its states; --machine sets all of these", s.Start)
	}
	if genes := s.Population * s.States * s.States; genes > maxGenes {
		return fmt.Errorf("population × states² is %d, over the limit of %d", genes, maxGenes)
	}
	return nil
}

// Stop returns the rules that end the plan's run.
func (p Plan) Stop() evolve.Stop {
	s := p.Settings
	stop := evolve.Stop{Generations: s.Generations, Solved: s.UntilSolved, Stagnation: s.Stagnation, Time: time.Duration(s.Seconds * float64(time.Second))}
	if s.Target != 0 {
		stop.Target = &s.Target
	}
	if !p.Searches() {
		stop.Generations = 0
	}
	return stop
}
