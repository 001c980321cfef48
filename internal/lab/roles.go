package lab

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/trial"
)

// A RoleResult is one role's part of a run, as scored with the other roles' champions.
type RoleResult struct {
	Candidate
	SolvedShare float64            `json:"solved_share"`
	Measures    map[string]float64 `json:"measures"`
	// Fixed is so of a role that did not evolve. Its scores are those of all its machines, of which this is the first.
	Fixed bool `json:"fixed,omitempty"`

	Best       []float64   `json:"best_per_generation,omitempty"`
	Mean       []float64   `json:"mean_per_generation,omitempty"`
	Tests      []MapTest   `json:"tests,omitempty"`
	Front      []Candidate `json:"front,omitempty"`
	Leaders    []Candidate `json:"leaders,omitempty"`
	Milestones []Milestone `json:"milestones,omitempty"`
}

func (r *Result) asRole() *RoleResult {
	return &RoleResult{Candidate: r.Candidate, SolvedShare: r.solvedShare, Measures: r.Measures, Best: r.Best, Mean: r.Mean, Tests: r.Tests, Front: r.Front, Leaders: r.Leaders, Milestones: r.Milestones}
}

func (r *Result) seenBy(role string) *Result {
	seen, own := *r, r.Roles[role]
	if r.Machine.Role != role {
		seen.Candidate, seen.Measures, seen.Best, seen.Mean = own.Candidate, own.Measures, own.Best, own.Mean
		seen.Tests, seen.Front, seen.Leaders, seen.Milestones = own.Tests, own.Front, own.Leaders, own.Milestones
	}
	return &seen
}

// SeenBy returns the result with one role's machines and scores as its own. With no name, that must be the only role that evolved.
func (r *Result) SeenBy(role string) (*Result, error) {
	names := slices.Sorted(maps.Keys(r.Roles))
	evolved := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return r.Roles[name].Fixed })
	index := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(role)) })
	switch {
	case role == "" && len(evolved) > 1:
		return nil, fmt.Errorf("this run has a machine for each of the roles %s; choose one with --role", textfile.List(evolved))
	case role == "":
		return r, nil
	case names == nil:
		return nil, fmt.Errorf("there is no role %q: this run has no roles", suggest.Shorten(role))
	case index < 0:
		return nil, suggest.Unknown("role", role, names)
	}
	return r.seenBy(names[index]), nil
}

// Replay returns the plan with the run's champions as its roles' machines.
func (r *Result) Replay(p plan.Plan) plan.Plan {
	for role, name := range p.Spec().RoleNames() {
		if own := r.Roles[name]; own != nil && !own.Fixed {
			p.Scenario = p.Scenario.WithMachines(role, own.Machine.Drawn())
		}
	}
	return p
}

// addRoles tells how each role does beside the champion of the only one that evolved.
func (r *Run) addRoles(ctx context.Context, result *Result) error {
	tallies, err := r.bench.Tallies(ctx, []trial.Cast{{r.bench.Trainee(result.Agent())}}, r.unseen())
	if err != nil {
		return err
	}
	result.Roles = map[string]*RoleResult{}
	for role, side := range r.bench.Sides {
		own := result.asRole()
		if tally := tallies[0][role]; role != r.plan.Scenario.Role {
			m, report := r.plan.Scenario.Machines(role)[0], reportOf(side, tally)
			tally.Transitions = 0
			own = &RoleResult{SolvedShare: report.Solved, Measures: report.Measures, Fixed: true, Candidate: Candidate{
				Fitness: report.Fitness, TaskScore: side.Fitness(tally), Solved: report.Solved >= solvedShare,
				States: len(m.States), Transitions: m.Transitions(), Driver: Driver{Machine: setup.MachineFile(side.Spec, m)},
			}}
		}
		own.Milestones, own.Leaders = nil, nil // the result has them
		result.Roles[side.Spec.RoleName()] = own
	}
	return nil
}

func reportOf(side trial.Side, t trial.Tally) Report {
	report := Report{Episodes: t.Episodes, Fitness: side.Fitness(t), Solved: float64(t.Solved) / float64(t.Episodes), Measures: map[string]float64{}}
	for i, measure := range side.Spec.Measures {
		report.Measures[measure.Name] = t.Measures[i] / float64(t.Episodes)
	}
	return report
}

// scoreRoles is score in a world with roles. The report is that of the first of the cast.
func scoreRoles(ctx context.Context, p plan.Plan, a *trial.Arena, cast trial.Cast, episodes int) (Report, error) {
	tallies, err := a.NewBench(p.Workers).Tallies(ctx, []trial.Cast{cast}, a.Episodes(episodes, p.Layout))
	if err != nil {
		return Report{}, err
	}
	report := reportOf(a.Side, tallies[0][p.Scenario.Role])
	report.Roles = map[string]Report{}
	for role, side := range a.Sides {
		report.Roles[side.Spec.RoleName()] = reportOf(side, tallies[0][role])
	}
	return report, nil
}
