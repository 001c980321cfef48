package lab

import (
	"context"
	"errors"
	"fmt"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/trial"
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
	Roles    map[string]Report  `json:"roles,omitempty"` // in a world that has them
}

func newReport(a *trial.Arena, t trial.Total, transitions int) Report {
	return reportOf(a.Side, trial.Tally{Total: t, Transitions: transitions * t.Episodes})
}

// Score plays a machine on the plan's unseen layouts.
func Score(ctx context.Context, p plan.Plan, m *fsm.Machine, episodes int) (Report, error) {
	return ScoreTeam(ctx, p, trial.Cast{p.Scenario.Trainee().DrivenAs(sim.Agent{Machine: m})}, episodes)
}

// ScoreTeam is [Score] for any agents, which share the world. The size that
// counts is that of all their machines.
func ScoreTeam(ctx context.Context, p plan.Plan, cast trial.Cast, episodes int) (Report, error) {
	a, err := ArenaFor(p, cast, episodes)
	if err != nil {
		return Report{}, err
	}
	return score(ctx, p, a, cast, episodes)
}

// ArenaFor says why not, if the agents cannot play so many episodes on the plan's maps.
func ArenaFor(p plan.Plan, cast trial.Cast, episodes int) (*trial.Arena, error) {
	if episodes < 1 || episodes > maxEpisodes {
		return nil, fmt.Errorf("episodes must be a whole number from 1 to %d, not %d", maxEpisodes, episodes)
	}
	a, err := trial.NewArena(p, p.Scenario.Maps)
	if err != nil {
		return nil, err
	}
	for _, agent := range cast {
		if agent.Machine != nil {
			err = agent.Machine.Check(a.Sides[agent.Role].Spec.Vocabulary())
		} else if agent.Builtin == "" {
			err = errors.New("there is no machine to score")
		} else {
			_, err = setup.Builtin(a.Spec, agent.Builtin)
		}
		if err != nil {
			return nil, err
		}
	}
	return a.For(cast)
}

func score(ctx context.Context, p plan.Plan, a *trial.Arena, cast trial.Cast, episodes int) (Report, error) {
	if len(a.Spec.Roles) > 0 {
		return scoreRoles(ctx, p, a, cast, episodes)
	}
	totals, err := a.NewBench(p.Workers).Totals(ctx, []trial.Cast{cast}, a.Episodes(episodes, p.Layout))
	if err != nil {
		return Report{}, err
	}
	return newReport(a, totals[0], cast.Transitions()), nil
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

func (r *Run) driver(found genome.Phenotype) Driver {
	if found.Machine == nil {
		return Driver{Builtin: r.plan.Settings.Agent, Parameters: found.Numbers}
	}
	file, named := r.blank, r.charter.Named(found)
	file.Machine, file.Design = named.Machine, named.Design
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

func (r *Run) candidate(found genome.Phenotype, t trial.Total) Candidate {
	transitions := found.Driver().Transitions()
	c := Candidate{
		Fitness: r.bench.Fitness(t, transitions), TaskScore: r.bench.Fitness(t, 0), Solved: float64(t.Solved) >= solvedShare*float64(t.Episodes),
		Transitions: transitions, Genome: found.Notation, Driver: r.driver(found),
	}
	if found.Machine != nil {
		c.States = len(found.Machine.States)
	}
	return c
}

// totals are valid until the bench is next used.
func (r *Run) totals(ctx context.Context, found []genome.Phenotype, episodes []trial.Episode) ([]trial.Total, error) {
	casts := make([]trial.Cast, len(found))
	for i, one := range found {
		casts[i] = trial.Cast{r.bench.Trainee(one.Driver())}
	}
	return r.bench.Totals(ctx, casts, episodes)
}

func (r *Run) unseen() []trial.Episode { return r.bench.Episodes(UnseenEpisodes, r.plan.Layout) }

func (r *Run) candidates(ctx context.Context, found []genome.Phenotype) ([]Candidate, error) {
	totals, err := r.totals(ctx, found, r.unseen())
	candidates := make([]Candidate, len(totals))
	for i, t := range totals {
		candidates[i] = r.candidate(found[i], t)
	}
	return candidates, err
}
