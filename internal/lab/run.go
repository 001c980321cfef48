// Package lab does one run: a search, its champion, its front and its checkpoints.
//
// [Open] gives a plan. [Evolve] runs it to a [Result], and [Start] steps it a
// generation at a time. [Score] scores a machine on layouts that no search has seen.
package lab

import (
	"context"
	"sync"
	"time"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/trial"
)

// Prepared is a plan with its maps made ready. Any number of runs can share it.
type Prepared struct {
	plan     plan.Plan
	training *trial.Arena
	tests    []*trial.Arena // by test map
	charter  *genome.Charter
	blank    fsm.File   // whose vocabulary all its machines share
	parts    []Prepared // by role, in a league
}

// Prepare says what is wrong with the plan, if anything is.
func Prepare(p plan.Plan) (*Prepared, error) { return new(Arenas).Prepare(p) }

// Prepare is [Prepare], with what it has made for earlier plans.
func (a *Arenas) Prepare(p plan.Plan) (*Prepared, error) {
	if err := p.Check(); err != nil {
		return nil, err
	} else if p.League() {
		return a.prepareLeague(p)
	}
	prepared, err := a.prepare(p)
	if err == nil {
		_, err = prepared.training.For(trial.Cast{p.Scenario.Trainee()})
	}
	return prepared, err
}

func (a *Arenas) prepare(p plan.Plan) (*Prepared, error) {
	training, err := a.on(p, p.Scenario.Maps)
	if err != nil {
		return nil, err
	}
	prepared := &Prepared{plan: p, training: training, charter: genome.CharterOf(p), blank: setup.MachineFile(training.Spec, nil)}
	for _, named := range p.TestMaps {
		test, err := a.on(p, []setup.NamedMap{named})
		if err != nil {
			return nil, err
		}
		prepared.tests = append(prepared.tests, test)
	}
	return prepared, nil
}

// Record does a run for a study: on one core, and with only the champion in its result.
func (p Prepared) Record(ctx context.Context, seed uint64) (*Result, error) {
	p.plan.Seed, p.plan.Workers = seed, 1
	run, err := p.start(state{})
	if err != nil {
		return nil, err
	}
	return run.complete(ctx)
}

// A Run is a search in progress, for one goroutine.
type Run struct {
	Prepared
	Notice string // for the user, about how it was resumed

	league  *league // if it has one, that does all the work
	leagued bool    // it is one role's part of a league

	bench    *trial.Bench
	aligned  *trial.Bench // for the auto search and the final
	search   search
	stop     evolve.Stop
	accounts accounts
	past     history
	early    earlyBest
	saved    func() (plan.Saved, error)             // once for all its checkpoints
	breeding func() *evolve.Breeding[genome.Genome] // of the latest generation
}

// history is a run so far, apart from the search and the accounts.
type history struct {
	Best       []float64                       `json:"best"`
	Mean       []float64                       `json:"mean"`
	Milestones []Milestone                     `json:"milestones"`
	Champion   evolve.Scored[genome.Phenotype] `json:"champion"`
	Elapsed    time.Duration                   `json:"elapsed"`
	// Heirloom is the best that an earlier edition of the search left in its checkpoint.
	Heirloom *genome.Phenotype `json:"heirloom,omitempty"`
}

// Start prepares a run, or says what is wrong with the plan.
func Start(p plan.Plan) (*Run, error) {
	prepared, err := Prepare(p)
	if err != nil {
		return nil, err
	}
	return prepared.start(state{Accounts: accounts{Archive: &archive{}}})
}

func (p Prepared) start(saved state) (r *Run, err error) {
	r = &Run{Prepared: p, stop: p.plan.Stop(), accounts: saved.Accounts, past: saved.Past, saved: sync.OnceValues(p.plan.Save)}
	if p.parts != nil {
		r.league, err = p.newLeague(saved)
		return r, err
	}
	r.bench, r.aligned = p.training.NewBench(p.plan.Workers), p.training.Aligned().NewBench(p.plan.Workers)
	r.search, err = r.newSearch()
	if err == nil && saved.Search != nil {
		err = r.search.UnmarshalJSON(saved.Search)
	}
	return r, err
}

// Evolve runs the plan to its end.
func Evolve(ctx context.Context, p plan.Plan) (*Result, error) {
	run, err := Start(p)
	if err != nil {
		return nil, err
	}
	return run.complete(ctx)
}

func (r *Run) complete(ctx context.Context) (*Result, error) {
	for !r.Done() {
		if _, err := r.Step(ctx); err != nil {
			return nil, err
		}
	}
	return r.Finish(ctx)
}

// Progress is one generation, as trained.
type Progress struct {
	Generation, Evaluations int
	Best, Mean              float64
	Driver                  // the best

	// In a league the above are the first role's, but for the evaluations.
	Roles    []Progress
	Matchups []Matchup
}

func (r *Run) reason() string {
	if r.league != nil {
		return r.league.reason()
	}
	return r.stop.Reason(r.past.Best, r.past.Champion.Score.Solved, r.past.Elapsed)
}

// Done reports whether a rule for stopping has been met.
func (r *Run) Done() bool { return r.reason() != "" }

// Step makes one generation. After an error the run can only be finished.
func (r *Run) Step(ctx context.Context) (Progress, error) {
	if r.league != nil {
		return r.league.step(ctx)
	}
	began := time.Now()
	r.breeding = nil // its losers are a third of the memory
	if len(r.past.Best) == 0 && r.accounts.Archive != nil {
		defer r.bench.Report(r.noteEarly)()
		defer r.aligned.Report(r.noteEarly)()
	}
	made, err := r.search.step(ctx)
	if err != nil {
		return Progress{}, err
	}
	past, best := &r.past, made.best
	if r.accounts.Archive != nil && (len(past.Best) == 0 || !sameMachine(past.Champion.Genome, best.Genome)) {
		past.Milestones = append(past.Milestones, Milestone{made.number, r.driver(best.Genome)})
	}
	past.Best, past.Mean = append(past.Best, best.Score.Fitness), append(past.Mean, made.mean)
	past.Champion, r.breeding = best, made.breeding
	past.Elapsed += time.Since(began)
	return Progress{Generation: made.number, Evaluations: r.accounts.Evaluations, Best: best.Score.Fitness, Mean: made.mean, Driver: r.driver(best.Genome)}, nil
}

func sameMachine(a, b genome.Phenotype) bool {
	return a.Key() == b.Key() && a.Driver().Transitions() == b.Driver().Transitions()
}

// Breeding shows how the latest generation came about, in a classic search for a machine.
func (r *Run) Breeding() *evolve.Breeding[genome.Genome] {
	if r.breeding == nil || r.plan.Settings.Agent != "" {
		return nil
	}
	return r.breeding()
}
