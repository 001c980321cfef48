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
	Side         // the trainee's
	Sides []Side // by role

	company  setup.Company
	maps     []setup.NamedMap
	tasks    []sim.Task
	trainee  sim.Agent
	stepwise bool
	aligned  bool
	errand   *errand // or nil
}

// NewArena says why not, if a map does not suit the world or its first agent.
func NewArena(p plan.Plan, maps []setup.NamedMap) (*Arena, error) {
	a := &Arena{maps: maps, trainee: p.Scenario.Trainee().DrivenAs(sim.Agent{Builtin: p.Settings.Agent}), stepwise: p.Stepwise, errand: newErrand(p, maps)}
	var err error
	a.company, err = p.Scenario.Company()
	if err != nil {
		return nil, err
	}
	spec := p.Spec()
	for role := range max(1, len(spec.Roles)) {
		side := Side{spec.For(role), setup.WeightsOf(spec.For(role), p.Scenario.Params)}
		side.Weights.Size *= float64(a.company.Crew()) // as its measures are a sum
		a.Sides = append(a.Sides, side)
	}
	a.Side = a.Sides[p.Scenario.Role]
	for _, named := range maps {
		task, err := p.Scenario.Task(named)
		if err != nil {
			return nil, err
		}
		if len(spec.Roles) == 0 {
			_, err = sim.NewScorer(task, a.trainee)
		}
		if err != nil {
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
	aligned.tasks, aligned.aligned = slices.Clone(a.tasks), true
	for i, task := range a.tasks {
		if aligner, ok := task.(sim.Aligner); ok {
			aligned.tasks[i] = aligner.Aligned()
		}
	}
	return &aligned
}

// For returns the arena in which a cast is scored, or says which role has no machine.
// Where the cast lists a crew agent by agent, each one's machine is charged for once.
func (a *Arena) For(cast Cast) (*Arena, error) {
	if len(cast) < 2 || a.company.Crew() == 1 {
		return a, a.company.Check(cast)
	}
	apart := *a
	apart.Weights.Size /= float64(a.company.Crew())
	apart.Sides = []Side{apart.Side}
	return &apart, nil
}

// Beside returns the arena with the company of another.
func (a *Arena) Beside(other *Arena) *Arena { return a.among(other.company) }

func (a *Arena) among(company setup.Company) *Arena {
	changed := *a
	changed.company = company
	return &changed
}

// Maps counts the arena's maps.
func (a *Arena) Maps() int { return len(a.tasks) }

// Trainee returns the scenario's trainee with a machine, or with numbers for its built-in agent.
func (a *Arena) Trainee(driver sim.Agent) sim.Agent {
	driver.Builtin = a.trainee.Builtin
	return a.trainee.DrivenAs(driver)
}

// A Cast is who drives the agents of an episode: see [setup.Company.Lineup]. Outcomes and traces are those of the first.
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
