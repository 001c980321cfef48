package lab

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/stats"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/sim"
)

const mostPairings, mostTournamentEpisodes = 10_000, 10_000_000

// An Entrant is a machine for a role, and what the tables call it.
type Entrant struct {
	Name    string
	Machine *fsm.Machine
}

// Standings are the result of a tournament.
type Standings struct {
	Episodes int               `json:"episodes"` // for each pairing
	Pairings []Pairing         `json:"pairings"` // the last role's entrants change fastest
	Ranking  map[string][]Rank `json:"ranking"`  // by role, best first
}

// A Pairing is one entrant for each role, and how each did.
type Pairing struct {
	Machines map[string]string `json:"machines"`
	Roles    map[string]Report `json:"roles"`
}

// A Rank is an entrant's mean over all its pairings, with 95 % intervals over the layouts.
type Rank struct {
	Machine         string     `json:"machine"`
	Fitness         float64    `json:"fitness"`
	FitnessInterval [2]float64 `json:"fitness_interval"`
	Solved          float64    `json:"solved"`
	SolvedInterval  [2]float64 `json:"solved_interval"`
	// Behind is so if the first of its role is better beyond luck, compared layout by layout.
	Behind bool `json:"clearly_behind"`

	fitness, solved []float64 // by layout
}

// Tournament plays every choice of one entrant for each role, on the layouts that a score uses.
func Tournament(ctx context.Context, p plan.Plan, entrants [][]Entrant, episodes int) (*Standings, error) {
	names, choices := p.Spec().RoleNames(), [][]int{nil}
	if names == nil {
		return nil, fmt.Errorf("a tournament needs roles, and the %s world has none; 'mooreland run' scores one machine", p.Spec().Name)
	} else if episodes < 2 {
		return nil, fmt.Errorf("a tournament needs at least 2 episodes, not %d", episodes)
	}
	ranks := make([][]Rank, len(names))
	for role, name := range names {
		if len(entrants[role]) == 0 {
			return nil, fmt.Errorf("the role %s has no machine; give it one with --machine %s=FILE", name, name)
		} else if n := len(choices) * len(entrants[role]); n > mostPairings || episodes > mostTournamentEpisodes/n {
			return nil, fmt.Errorf("a tournament takes at most %d pairings, and %d episodes in all", mostPairings, mostTournamentEpisodes)
		}
		choices = extended(choices, len(entrants[role]))
		for _, entrant := range entrants[role] {
			ranks[role] = append(ranks[role], Rank{Machine: entrant.Name, fitness: make([]float64, episodes), solved: make([]float64, episodes)})
		}
	}
	casts, sums := make([]trial.Cast, len(choices)), make([][]trial.Tally, len(choices))
	for i, choice := range choices {
		sums[i] = make([]trial.Tally, len(names))
		for role, k := range choice {
			casts[i] = append(casts[i], sim.Agent{Role: role, Machine: entrants[role][k].Machine})
		}
	}
	a, err := ArenaFor(p.SeenBy(0), casts[0], episodes)
	if err != nil {
		return nil, err
	}
	err = a.NewBench(p.Workers).Meet(ctx, casts, a.Episodes(episodes, p.Layout), func(cast, episode int, roles []trial.Tally) {
		for role, tally := range roles {
			sums[cast][role].Add(tally)
			rank, meetings := &ranks[role][choices[cast][role]], float64(len(casts)/len(entrants[role]))
			rank.fitness[episode] += a.Sides[role].Fitness(tally) / meetings
			rank.solved[episode] += float64(tally.Solved) / meetings
		}
	})
	if err != nil {
		return nil, err
	}
	standings := &Standings{Episodes: episodes, Pairings: make([]Pairing, len(choices)), Ranking: map[string][]Rank{}}
	for i, choice := range choices {
		standings.Pairings[i] = Pairing{map[string]string{}, map[string]Report{}}
		for role, name := range names {
			standings.Pairings[i].Machines[name], standings.Pairings[i].Roles[name] = entrants[role][choice[role]].Name, reportOf(a.Sides[role], sums[i][role])
		}
	}
	for role, name := range names {
		standings.Ranking[name] = ranked(ranks[role])
	}
	return standings, nil
}

// extended returns each choice with each of so many more.
func extended(choices [][]int, options int) (longer [][]int) {
	for _, choice := range choices {
		for option := range options {
			longer = append(longer, append(slices.Clip(choice), option))
		}
	}
	return longer
}

func ranked(ranks []Rank) []Rank {
	for i := range ranks {
		r := &ranks[i]
		r.Fitness, r.FitnessInterval = stats.MeanInterval(r.fitness)
		r.Solved, r.SolvedInterval = stats.MeanInterval(r.solved)
		if n := len(r.solved); r.Solved < 1e-9 || r.Solved > 1-1e-9 { // where layouts that all agree would leave no doubt
			r.SolvedInterval[0], r.SolvedInterval[1] = stats.Wilson(int(r.Solved+0.5)*n, n)
		}
		r.Solved, r.SolvedInterval = min(r.Solved, 1), [2]float64{max(0, r.SolvedInterval[0]), min(1, r.SolvedInterval[1])}
	}
	slices.SortStableFunc(ranks, func(a, b Rank) int { return cmp.Compare(b.Fitness, a.Fitness) })
	for i := range ranks {
		lags := slices.Clone(ranks[0].fitness)
		for k := range lags {
			lags[k] -= ranks[i].fitness[k]
		}
		_, interval := stats.MeanInterval(lags)
		ranks[i].Behind = interval[0] > 1e-9
	}
	return ranks
}
