package lab

import (
	"context"
	"errors"
	"fmt"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// A champion is scored on UnseenEpisodes layouts that the search never saw, and
// counts as solved if it meets the goal on 95 of them.
const (
	UnseenEpisodes = 100
	solvedShare    = 0.95
)

const maxEpisodes = 1_000_000

// A Report is a machine's mean result over some episodes.
type Report struct {
	Episodes int                `json:"episodes"`
	Fitness  float64            `json:"fitness"`
	Solved   float64            `json:"solved"` // the share of episodes
	Measures map[string]float64 `json:"measures"`
}

// Layout returns the seed of one of the layouts that the plan's search never
// sees. Scores use them from index 0 on.
func (p Plan) Layout(index int) uint64 { return unseenLayout(p.Seed, index) }

func unseenLayout(seed uint64, index int) uint64 {
	return rng.Derive(seed, unseenStream, uint64(index))
}

// unseen returns episodes that take the maps in turn.
func (a *arena) unseen(seed uint64, count int) []episode {
	episodes := make([]episode, count)
	for i := range episodes {
		episodes[i] = episode{i % len(a.tasks), unseenLayout(seed, i)}
	}
	return episodes
}

func (a *arena) report(t total, transitions int) Report {
	report := Report{t.episodes, a.fitness(t, transitions), float64(t.solved) / float64(t.episodes), map[string]float64{}}
	for i, measure := range a.spec.Measures {
		report.Measures[measure.Name] = t.measures[i] / float64(t.episodes)
	}
	return report
}

// Score plays a machine on the plan's unseen layouts.
func (p Plan) Score(ctx context.Context, m *fsm.Machine, episodes int) (Report, error) {
	return p.ScoreTeam(ctx, []sim.Agent{p.Scenario.Trainee().DrivenAs(sim.Agent{Machine: m})}, episodes)
}

func (b *bench) score(ctx context.Context, seed uint64, g *genome, episodes int) (Report, error) {
	totals, err := b.play(ctx, []*genome{g}, b.unseen(seed, episodes))
	if err != nil {
		return Report{}, err
	}
	return b.report(totals[0], g.transitions()), nil
}

// ScoreTeam is [Plan.Score] for any agents, which share the world. The size that
// counts is that of all their machines.
func (p Plan) ScoreTeam(ctx context.Context, agents []sim.Agent, episodes int) (Report, error) {
	if episodes < 1 || episodes > maxEpisodes {
		return Report{}, fmt.Errorf("episodes must be a whole number from 1 to %d, not %d", maxEpisodes, episodes)
	}
	a, err := p.arena(p.Scenario.Maps)
	if err != nil {
		return Report{}, err
	}
	sum, transitions := total{measures: make([]float64, len(a.spec.Measures)), episodes: episodes}, 0
	for _, agent := range agents {
		if transitions += agent.Transitions(); agent.Machine != nil {
			err = agent.Machine.Check(a.spec.Vocabulary())
		} else if agent.Builtin == "" {
			err = errors.New("there is no machine to score")
		} else {
			_, err = setup.Builtin(a.spec, agent.Builtin)
		}
		if err != nil {
			return Report{}, err
		}
	}
	if len(agents) == 1 {
		a.trainee = agents[0]
		return a.newBench(p.Workers).score(ctx, p.Seed, &genome{machine: agents[0].Machine}, episodes)
	}
	var outcome sim.Outcome
	for _, e := range a.unseen(p.Seed, episodes) {
		scene, err := a.tasks[e.task].NewScene(e.layout, agents)
		if err != nil {
			return Report{}, fmt.Errorf("%s: %w", p.Scenario.Maps[e.task].Name, err)
		}
		for !scene.Over() {
			if scene.Tick(); ctx.Err() != nil {
				return Report{}, ctx.Err()
			}
		}
		if scene.Outcome(&outcome); outcome.Err != nil {
			return Report{}, outcome.Err
		} else if outcome.Solved {
			sum.solved++
		}
		for i, value := range outcome.Measures {
			sum.measures[i] += value
		}
	}
	return a.report(sum, transitions), nil
}

// A Driver is what a search finds: a machine, or a built-in agent's numbers.
type Driver struct {
	Machine    fsm.File           `json:"machine,omitzero"`
	Builtin    string             `json:"agent,omitempty"`
	Parameters map[string]float64 `json:"parameters,omitempty"`
}

// Agent returns an agent that it drives.
func (d Driver) Agent() sim.Agent {
	return sim.Agent{Machine: d.Machine.Machine, Builtin: d.Builtin, Own: d.Parameters}
}

func (a *arena) driver(g *genome) Driver {
	if g.machine == nil {
		return Driver{Builtin: a.trainee.Builtin, Parameters: g.numbers}
	}
	file := a.blank
	file.Machine = g.machine
	return Driver{Machine: file}
}

// A Candidate is a driver with its scores on unseen layouts.
type Candidate struct {
	Fitness     float64 `json:"fitness"`
	TaskScore   float64 `json:"task_score"` // fitness without the charge for size
	Solved      bool    `json:"solved"`
	States      int     `json:"states"`
	Transitions int     `json:"transitions"`
	Genome      string  `json:"genome,omitempty"` // in matrix notation, if it has one
	Driver
}

func (a *arena) candidate(g *genome, t total) Candidate {
	c := Candidate{
		Fitness: a.fitness(t, g.transitions()), TaskScore: a.fitness(t, 0), Solved: float64(t.solved) >= solvedShare*float64(t.episodes),
		Transitions: g.transitions(), Genome: g.notation(), Driver: a.driver(g),
	}
	if g.machine != nil {
		c.States = len(g.machine.States)
	}
	return c
}

func (b *bench) candidates(ctx context.Context, seed uint64, genomes []*genome) ([]Candidate, error) {
	totals, err := b.play(ctx, genomes, b.unseen(seed, UnseenEpisodes))
	candidates := make([]Candidate, len(totals))
	for i, t := range totals {
		candidates[i] = b.candidate(genomes[i], t)
	}
	return candidates, err
}
