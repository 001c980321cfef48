package experiment

import (
	"context"
	"fmt"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/rng"
	"github.com/mooreland/mooreland/sim"
)

// A champion is scored on UnseenEpisodes layouts that the search never saw, and
// counts as solved if it meets the goal on 95 of them.
const (
	UnseenEpisodes = 100
	solvedShare    = 0.95
)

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
	a, err := p.arena(p.Scenario.Maps)
	if err != nil {
		return Report{}, err
	}
	if err := m.Check(a.spec.Vocabulary()); err != nil {
		return Report{}, err
	}
	return a.newBench(1).score(ctx, p.Seed, m, episodes)
}

func (b *bench) score(ctx context.Context, seed uint64, m *fsm.Machine, episodes int) (Report, error) {
	totals, err := b.play(ctx, []*fsm.Machine{m}, b.unseen(seed, episodes))
	if err != nil {
		return Report{}, err
	}
	return b.report(totals[0], m.Transitions()), nil
}

// ScoreTeam is [Plan.Score] for agents that share the world, tick by tick. The
// size that counts is that of all their machines.
func (p Plan) ScoreTeam(ctx context.Context, agents []sim.Agent, episodes int) (Report, error) {
	a, err := p.arena(p.Scenario.Maps)
	if err != nil {
		return Report{}, err
	}
	sum, transitions := total{measures: make([]float64, len(a.spec.Measures)), episodes: episodes}, 0
	for _, agent := range agents {
		transitions += agent.Machine.Transitions()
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
		if scene.Outcome(&outcome); outcome.Solved {
			sum.solved++
		}
		for i, value := range outcome.Measures {
			sum.measures[i] += value
		}
	}
	return a.report(sum, transitions), nil
}

// A Candidate is a machine with its scores on unseen layouts.
type Candidate struct {
	Fitness     float64  `json:"fitness"`
	TaskScore   float64  `json:"task_score"` // fitness without the charge for size
	Solved      bool     `json:"solved"`
	States      int      `json:"states"`
	Transitions int      `json:"transitions"`
	Genome      string   `json:"genome,omitempty"` // in matrix notation, if it has one
	Machine     fsm.File `json:"machine"`
}

func (a *arena) candidate(g *genome, t total) Candidate {
	m := g.machine
	return Candidate{
		Fitness: a.fitness(t, m.Transitions()), TaskScore: a.fitness(t, 0), Solved: float64(t.solved) >= solvedShare*float64(t.episodes),
		States: len(m.States), Transitions: m.Transitions(), Genome: g.notation(), Machine: a.spec.File(m),
	}
}

func (b *bench) candidates(ctx context.Context, seed uint64, genomes []*genome) ([]Candidate, error) {
	machines := make([]*fsm.Machine, len(genomes))
	for i, g := range genomes {
		machines[i] = g.machine
	}
	totals, err := b.play(ctx, machines, b.unseen(seed, UnseenEpisodes))
	candidates := make([]Candidate, len(totals))
	for i, t := range totals {
		candidates[i] = b.candidate(genomes[i], t)
	}
	return candidates, err
}
