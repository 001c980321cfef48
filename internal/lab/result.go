package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/internal/variant"
)

// A Result is a finished run. Its candidate is the champion.
type Result struct {
	Seed uint64 `json:"seed"`
	Candidate
	Measures map[string]float64 `json:"measures"`
	// Evaluations counts every candidate, played or not.
	Evaluations int `json:"evaluations"`
	// EpisodesPlayed is what counts against the budget. Runs of format version 1 lack it.
	EpisodesPlayed int `json:"episodes_played,omitempty"`
	// EvaluationsToSolve counts to the first candidate that met the goal in all
	// its training episodes. It is nil, which stands for infinity, unless the
	// champion is solved.
	EvaluationsToSolve *int      `json:"evaluations_to_solve"`
	Stopped            string    `json:"stopped"`
	Best               []float64 `json:"best_per_generation"` // in training, from generation 0
	Mean               []float64 `json:"mean_per_generation,omitempty"`
	Tests              []MapTest `json:"tests,omitempty"`
	Warnings           []string  `json:"warnings,omitempty"` // about the run itself, to be given again when it is replayed

	// In a world with roles, the above are those of the first that evolved, but for the counts.
	Roles    map[string]*RoleResult `json:"roles,omitempty"`
	Matchups []Matchup              `json:"matchups,omitempty"`

	Wish     variant.Wish      `json:"wish,omitzero"`
	Variants []variant.Variant `json:"variants,omitempty"`

	// A study leaves these out.
	Front      []Candidate `json:"front,omitempty"`   // the trade-off between size and task score
	Leaders    []Candidate `json:"leaders,omitempty"` // up to ten that act differently
	Milestones []Milestone `json:"milestones,omitempty"`

	solvedShare float64
	search      plan.SearchName // that made it
	edition     int
	evaluator   string
	ending      []byte // from which it can be extended, or nil
}

// Unrepeatable says why the plan that it was saved with would not give it again, or is "".
func (r *Result) Unrepeatable(p plan.Plan) string {
	if r.search != p.Settings.Search || r.edition == p.Edition() {
		return ""
	}
	return fmt.Sprintf("the %s search has changed since this run was made, so the same settings give another run", p.Settings.Search)
}

// A MapTest is the champion's score on a map that it was not trained on.
type MapTest struct {
	Map string `json:"map"`
	Report
}

// A Milestone is the best machine from one generation on, until the next.
type Milestone struct {
	Generation int `json:"generation"`
	Driver
}

// ErrNoGeneration is the error of finishing a run that has no machine yet.
var ErrNoGeneration = errors.New("the run was stopped before its first generation")

// Finish is [Run.Champion] and then [Run.AddRunnersUp].
func (r *Run) Finish(ctx context.Context) (*Result, error) {
	result, err := r.Champion(ctx)
	if err != nil {
		return nil, err
	}
	if err := r.AddRunnersUp(ctx, result); err != nil {
		return nil, err
	}
	return result, nil
}

// Champion scores the best machine so far on layouts that the search never saw.
// It is the result's only leader.
func (r *Run) Champion(ctx context.Context) (result *Result, err error) {
	if r.league != nil {
		result, err = r.league.champion(ctx)
	} else {
		result, err = r.ownChampion(ctx)
	}
	if err != nil {
		return nil, err
	}
	result.Stopped = cmp.Or(r.reason(), "user")
	if r.Done() && result.Leaders != nil {
		result.ending, err = r.ending()
	}
	return result, err
}

func (r *Run) ownChampion(ctx context.Context) (*Result, error) {
	if len(r.past.Best) == 0 {
		return nil, ErrNoGeneration
	}
	champion, played, err := r.final(ctx, r.entrants(), r.allowance())
	if err != nil {
		return nil, err
	}
	result, err := r.result(ctx, champion, played)
	if err == nil && len(r.bench.Spec.Roles) > 0 {
		err = r.addRoles(ctx, result)
	}
	return result, err
}

// result reports on the winner of a final that played so many episodes.
func (r *Run) result(ctx context.Context, champion genome.Phenotype, played int) (*Result, error) {
	accounts := r.accounts
	champion, total, err := r.noWorseThanStart(ctx, champion)
	if err != nil {
		return nil, err
	}
	result := &Result{
		Seed: r.plan.Seed, Candidate: r.candidate(champion, total), Measures: newReport(r.bench.Arena, total, 0).Measures,
		Evaluations: accounts.Evaluations, EpisodesPlayed: accounts.Played + played, solvedShare: float64(total.Solved) / float64(total.Episodes), Best: r.past.Best, search: r.plan.Settings.Search, edition: r.plan.Edition(),
	}
	if r.past.Heirloom != nil {
		result.edition = plan.MixedEditions
	}
	if result.Solved && accounts.FirstSolve > 0 {
		result.EvaluationsToSolve = &accounts.FirstSolve
	}
	for i, test := range r.tests {
		report, err := score(ctx, r.plan, test.Beside(r.bench.Arena), trial.Cast{test.Trainee(champion.Driver())}, UnseenEpisodes)
		if err != nil {
			return nil, err
		}
		result.Tests = append(result.Tests, MapTest{filepath.Base(r.plan.TestMaps[i].Name), report})
	}
	if accounts.Archive != nil {
		result.Mean, result.Milestones, result.Leaders = r.past.Mean, r.past.Milestones, []Candidate{result.Candidate}
		result.Warnings, err = r.warnings(ctx, champion)
	}
	return result, err
}

// noWorseThanStart scores the champion for the report. If what the run started
// from does better there, that is the champion.
func (r *Run) noWorseThanStart(ctx context.Context, champion genome.Phenotype) (genome.Phenotype, trial.Total, error) {
	rivals := []genome.Phenotype{champion}
	for _, start := range r.starts() {
		if !r.leagued { // where the report is against one rival only, and the final against them all
			rivals = append(rivals, r.charter.Tidied(start))
		}
	}
	totals, err := r.totals(ctx, rivals, r.unseen())
	if err != nil {
		return champion, trial.Total{}, err
	}
	best := 0
	fitness := func(i int) float64 { return r.bench.Fitness(totals[i], rivals[i].Driver().Transitions()) }
	for i := range rivals {
		if fitness(i) > fitness(best) {
			best = i
		}
	}
	return rivals[best], totals[best], nil
}

// AddRunnersUp scores the other leaders and the front, which takes many times as
// long as the champion did. After an error the result is still whole, with less in it.
func (r *Run) AddRunnersUp(ctx context.Context, result *Result) error {
	if r.league != nil {
		return r.league.addRunnersUp(ctx, result)
	}
	if r.accounts.Archive == nil {
		return nil
	}
	champion := genome.Phenotype{Notation: result.Genome, Machine: result.Machine.Machine, Design: result.Machine.Design, Numbers: result.Parameters}
	leaders, err := r.leaders(ctx, champion)
	if err != nil {
		return err
	}
	result.Leaders = leaders
	result.Front, err = r.front(ctx, champion)
	return err
}
