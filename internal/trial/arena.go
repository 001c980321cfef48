// Package trial plays episodes: layouts, with a machine or a built-in agent for each role.
//
// An [Arena] is a world made ready on its maps. A [Player] plays one episode at a
// time there, and gives a [Trace] when asked. A [Bench] has a player for each core.
package trial

import (
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// An Arena is a plan's world on some maps. It never changes, so runs can share one.
type Arena struct {
	Spec    sim.Spec
	Weights setup.Weights

	maps     []setup.NamedMap
	tasks    []sim.Task
	trainee  sim.Agent
	stepwise bool
}

// NewArena says why not, if a map does not suit the world or its first agent.
func NewArena(p plan.Plan, maps []setup.NamedMap) (*Arena, error) {
	a := &Arena{Spec: p.Spec(), maps: maps, trainee: p.Scenario.Trainee().DrivenAs(sim.Agent{Builtin: p.Settings.Agent}), stepwise: p.Stepwise}
	a.Weights = setup.WeightsOf(a.Spec, p.Scenario.Params)
	for _, named := range maps {
		task, err := p.Scenario.Task(named)
		if err != nil {
			return nil, err
		}
		if _, err := sim.NewScorer(task, a.trainee); err != nil {
			return nil, fmt.Errorf("%s: %w", named.Name, err)
		}
		a.tasks = append(a.tasks, task)
	}
	return a, nil
}

// Aligned returns the arena with each task that is a [sim.Aligner] aligned. Its
// layouts serve to compare machines, and never to report them.
func (a *Arena) Aligned() *Arena {
	aligned := *a
	aligned.tasks = slices.Clone(a.tasks)
	for i, task := range a.tasks {
		if aligner, ok := task.(sim.Aligner); ok {
			aligned.tasks[i] = aligner.Aligned()
		}
	}
	return &aligned
}

// Maps counts the arena's maps.
func (a *Arena) Maps() int { return len(a.tasks) }

// Trainee returns the scenario's first agent with a machine, or with numbers for its built-in agent.
func (a *Arena) Trainee(driver sim.Agent) sim.Agent {
	driver.Builtin = a.trainee.Builtin
	return a.trainee.DrivenAs(driver)
}

// A Cast is the agents of an episode, one for each role.
type Cast []sim.Agent

// Transitions counts those of all its machines.
func (c Cast) Transitions() (count int) {
	for _, agent := range c {
		count += agent.Transitions()
	}
	return count
}

// An Episode is a layout on one of an arena's maps.
type Episode struct {
	Map    int
	Layout uint64
}

// Episodes returns so many, which take the maps in turn.
func (a *Arena) Episodes(count int, layout func(index int) uint64) []Episode {
	episodes := make([]Episode, count)
	for i := range episodes {
		episodes[i] = Episode{i % len(a.tasks), layout(i)}
	}
	return episodes
}

// A Total is one cast's measures, summed over episodes.
type Total struct {
	Measures         []float64
	Episodes, Solved int
}

// Fitness is the mean for machines with so many transitions.
func (a *Arena) Fitness(t Total, transitions int) float64 {
	// Summing before dividing keeps equal totals exactly equal.
	return a.Weights.Fitness(t.Measures, transitions*t.Episodes) / float64(t.Episodes)
}
