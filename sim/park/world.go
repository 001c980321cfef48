// Package park is the world of people and birds who choose their own goals,
// after the MaGeS behaviour engine.
//
// Twice a second each agent runs one cycle (scene.go): it senses, learns, feels,
// weighs each goal's feasibility against its desire, intends one, and asks that
// goal's planner for the next action. Each goal is one value in goal.go's list,
// which a script can add to and change (script.go). A state machine can take the
// place of the intention planner.
package park

import (
	"cmp"
	"slices"

	"github.com/mooreland/mooreland/assets"
	"github.com/mooreland/mooreland/sim"
)

const (
	engine = "engine"

	tickSeconds  = 0.1
	second       = 10 // ticks
	minute       = 60 * second
	cycleTicks   = 5
	cycleSeconds = cycleTicks * tickSeconds

	maxPeople   = 2000
	maxBirds    = 1000
	maxAgents   = 4000
	maxFixtures = 2000

	// byLayout is the value of a trait or a feeling that is left to chance.
	byLayout = -1
	// content is the wellbeing at which an episode counts as solved, unless it has a story.
	content = 60
)

// World is the park.
type World struct {
	firstRules bool
	changed    *rules // by a script
}

var _ sim.Revised = World{}

// FirstRules implements [sim.Revised]. Under those, agents can go to and fro in a maze.
func (World) FirstRules() sim.World { return World{firstRules: true} }

func (w World) rules() *rules {
	if w.changed != nil {
		return w.changed
	}
	return builtinRules()
}

func term(name, help string) sim.Term { return sim.Term{Name: name, Help: help} }

// Spec implements [sim.World].
func (w World) Spec() sim.Spec { return w.rules().spec() }

func (r *rules) spec() sim.Spec {
	spec := sim.Spec{
		Name:    "park",
		Title:   "Park",
		Summary: "People and birds choose their own goals. Click anyone to learn why.",
		Params:  r.params(),
		Measures: []sim.Measure{
			{Term: term("wellbeing", "People's mean over the episode, from 0 to 100"), Weight: "k1", Goal: true},
			{Term: term("goals_achieved", "Goals achieved, by people and birds")},
			{Term: term("goals_given_up", "Goals that ended otherwise")},
			{Term: term("goal_kinds", "Different goals that someone achieved")},
			{Term: term("talking", "Seconds that people spent in talk")},
			{Term: term("playing", "Seconds that people spent riding, running or exercising")},
			{Term: term("flips", "Times that an agent went back and forth between two goals, and achieved neither")},
			{Term: term("overlaps", "Pairs of people whose bodies overlapped, summed over the ticks")},
			{Term: term("longest_stall", "The most seconds that an agent with a route made no progress")},
		},
		SizeWeight:  "k2",
		Builtins:    []sim.Builtin{{Term: term(engine, "The intention planner: it takes the goal with the most feasibility × desire")}},
		OwnGround:   true,
		TickSeconds: tickSeconds,
		MaxAgents:   maxAgents,
		Scenarios:   assets.Scenarios("park", "park-seesaws", "park-bird", "park-thirst", "park-bench"),
	}
	for _, g := range r.goals {
		if g.roles&people != 0 {
			spec.Actions = append(spec.Actions, g.Term)
		}
	}
	for _, c := range r.conditions {
		spec.Conditions = append(spec.Conditions, c.Term)
	}
	for _, m := range r.models {
		spec.Objects = append(spec.Objects, m.ObjectKind)
	}
	for _, g := range r.newGoals {
		spec.Measures = append(spec.Measures, sim.Measure{Term: term(g.key()+"_achieved", "Times that someone achieved "+g.Name)})
	}
	return spec
}

func (r *rules) params() []sim.Param {
	params := []sim.Param{
		{Name: "people", Help: "People in the park, counting those that the scenario lists", Default: 20, Max: maxPeople, Whole: true},
		{Name: "birds", Help: "Birds in the park, counting those that the scenario lists", Default: 6, Max: maxBirds, Whole: true},
		{Name: "ticks", Help: "The length of a scored episode; 600 are a minute", Default: 3000, Min: 1, Max: 10_000_000, Whole: true},
		storyParam(),
		{Name: "role", Help: "What an agent is; with any, two in five people are children", Choices: []string{"any", "adult", "child", "bird"}, PerAgent: true},
		{Name: "family", Help: "Adults watch the children of the same number; with 0 the layout gives each child a parent", Max: maxAgents, Whole: true, PerAgent: true},
		{Name: "facing", Help: "Where an agent looks at first", Choices: []string{"any", "e", "ne", "n", "nw", "w", "sw", "s", "se"}, PerAgent: true},
	}
	for n := range r.numbers() {
		p := r.param(n)
		p.Help, p.Default, p.Min, p.PerAgent = p.Help+"; below 0, the layout chooses", byLayout, byLayout, true
		params = append(params, p)
	}
	params = append(params, sim.WeightParam("k1", "point of wellbeing", 1), sim.WeightParam("k2", "transition in the machine", -0.1))
	// By name, so that each goal's are together.
	return append(params, slices.SortedFunc(slices.Values(r.settings), func(a, b sim.Param) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Name, b.Name))
	})...)
}
