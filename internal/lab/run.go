package lab

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/setup"
)

// A Result is a finished run. Its candidate is the champion.
type Result struct {
	Seed uint64 `json:"seed"`
	Candidate
	Measures    map[string]float64 `json:"measures"`
	Evaluations int                `json:"evaluations"`
	// EvaluationsToSolve counts to the first candidate that met the goal in all
	// its training episodes. It is nil, which stands for infinity, unless the
	// champion is solved.
	EvaluationsToSolve *int      `json:"evaluations_to_solve"`
	Stopped            string    `json:"stopped"`
	Best               []float64 `json:"best_per_generation"` // in training, from generation 0
	Mean               []float64 `json:"mean_per_generation,omitempty"`
	Tests              []MapTest `json:"tests,omitempty"`

	// A study leaves these out.
	Front      []Candidate `json:"front,omitempty"`   // the trade-off between size and task score
	Leaders    []Candidate `json:"leaders,omitempty"` // up to ten that act differently
	Milestones []Milestone `json:"milestones,omitempty"`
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

// A Run is a search in progress, for one goroutine.
type Run struct {
	plan   Plan
	tests  []*arena
	judge  *judge
	search evolve.Search[*genome]
	stop   evolve.Stop
	past   history
	latest *evolve.Breeding[*genome]
}

// history is a run so far, apart from the search and the judge.
type history struct {
	Best       []float64              `json:"best"`
	Mean       []float64              `json:"mean"`
	Milestones []Milestone            `json:"milestones"`
	Champion   evolve.Scored[*genome] `json:"champion"`
	Elapsed    time.Duration          `json:"elapsed"`
}

// arenas returns the plan's training arena, then one for each test map.
func (p Plan) arenas() ([]*arena, error) {
	if err := p.checkSettings(); err != nil {
		return nil, err
	}
	training, err := p.arena(p.Scenario.Maps)
	arenas := []*arena{training}
	for i := 0; i < len(p.TestMaps) && err == nil; i++ {
		var test *arena
		test, err = p.arena([]setup.NamedMap{p.TestMaps[i]})
		arenas = append(arenas, test)
	}
	return arenas, err
}

// Start prepares a run, or says what is wrong with the plan.
func (p Plan) Start() (*Run, error) {
	arenas, err := p.arenas()
	if err != nil {
		return nil, err
	}
	return p.start(arenas, &archive{}), nil
}

func (p Plan) start(arenas []*arena, kept *archive) *Run {
	j := &judge{
		bench: arenas[0].newBench(p.Workers), seed: p.Seed, perMap: p.Settings.Int("episodes"),
		slotOf: map[string]int{}, accounts: accounts{Archive: kept},
	}
	return &Run{plan: p, tests: arenas[1:], judge: j, stop: p.stop(), search: p.newSearch(p.encoding(), j.judge, rng.Derive(p.Seed, searchStream))}
}

// Evolve runs the plan to its end.
func (p Plan) Evolve(ctx context.Context) (*Result, error) {
	run, err := p.Start()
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
}

func (r *Run) reason() string {
	return r.stop.Reason(r.past.Best, r.past.Champion.Score.Solved, r.past.Elapsed)
}

// Done reports whether a rule for stopping has been met.
func (r *Run) Done() bool { return r.reason() != "" }

// Step makes one generation. After an error the run can only be finished.
func (r *Run) Step(ctx context.Context) (Progress, error) {
	began := time.Now()
	r.latest = nil // its losers are a third of the memory
	generation, err := r.search.Step(ctx)
	if err != nil {
		return Progress{}, err
	}
	past, best := &r.past, generation.Best
	if r.judge.accounts.Archive != nil && (past.Champion.Genome == nil || !sameMachine(past.Champion.Genome, best.Genome)) {
		past.Milestones = append(past.Milestones, Milestone{generation.Number, r.judge.bench.driver(best.Genome)})
	}
	past.Best, past.Mean = append(past.Best, best.Score.Fitness), append(past.Mean, generation.Mean)
	past.Champion, r.latest = best, generation.Breeding
	past.Elapsed += time.Since(began)
	return Progress{generation.Number, r.judge.accounts.Evaluations, best.Score.Fitness, generation.Mean, r.judge.bench.driver(best.Genome)}, nil
}

func sameMachine(a, b *genome) bool {
	return a.behaviour() == b.behaviour() && a.transitions() == b.transitions()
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

func (r *Run) best() *genome {
	best := r.past.Champion.Genome
	if best != nil && best.machine != nil && !r.plan.usesMatrix() {
		return &genome{machine: best.machine.Simplify()}
	}
	return best
}

// Champion scores the best machine so far on layouts that the search never saw.
// It is the result's only leader.
func (r *Run) Champion(ctx context.Context) (*Result, error) {
	champion, b, accounts := r.best(), r.judge.bench, r.judge.accounts
	if champion == nil {
		return nil, ErrNoGeneration
	}
	totals, err := b.play(ctx, []*genome{champion}, b.unseen(r.plan.Seed, UnseenEpisodes))
	if err != nil {
		return nil, err
	}
	result := &Result{
		Seed: r.plan.Seed, Candidate: b.candidate(champion, totals[0]), Measures: b.report(totals[0], 0).Measures,
		Evaluations: accounts.Evaluations, Stopped: r.reason(), Best: r.past.Best,
	}
	if result.Stopped == "" {
		result.Stopped = "user"
	}
	if result.Solved && accounts.FirstSolve > 0 {
		result.EvaluationsToSolve = &accounts.FirstSolve
	}
	for i, test := range r.tests {
		report, err := test.newBench(r.plan.Workers).score(ctx, r.plan.Seed, champion, UnseenEpisodes)
		if err != nil {
			return nil, err
		}
		result.Tests = append(result.Tests, MapTest{filepath.Base(r.plan.TestMaps[i].Name), report})
	}
	if accounts.Archive != nil {
		result.Mean, result.Milestones, result.Leaders = r.past.Mean, r.past.Milestones, []Candidate{result.Candidate}
	}
	return result, nil
}

// AddRunnersUp scores the other leaders and the front, which takes many times as
// long as the champion did. After an error the result is still whole, with less in it.
func (r *Run) AddRunnersUp(ctx context.Context, result *Result) error {
	if r.judge.accounts.Archive == nil {
		return nil
	}
	leaders, err := r.leaders(ctx, r.best())
	if err != nil {
		return err
	}
	result.Leaders = leaders
	result.Front, err = r.front(ctx, r.best())
	return err
}

// A Specimen is a genome of the classic search, for looking at.
type Specimen struct {
	Matrix  fsm.Matrix   // empty under the rules encoding
	Machine *fsm.Machine // nil for a matrix before its mutation
}

// Breeding shows how the latest generation came about, in a classic search for a machine.
func (r *Run) Breeding() *evolve.Breeding[Specimen] {
	if r.latest == nil || r.plan.Builtin().Name != "" {
		return nil
	}
	show := func(s evolve.Scored[*genome]) evolve.Scored[Specimen] {
		return evolve.Scored[Specimen]{Genome: Specimen{s.Genome.matrix, s.Genome.machine}, Score: s.Score}
	}
	shown := &evolve.Breeding[Specimen]{}
	for _, parent := range r.latest.Parents {
		shown.Parents = append(shown.Parents, show(parent))
	}
	for _, c := range r.latest.Children {
		shown.Children = append(shown.Children, evolve.Child[Specimen]{
			Scored: show(c.Scored), Parent: c.Parent, Mate: c.Mate, Swapped: c.Swapped, Crossed: Specimen{c.Crossed.matrix, c.Crossed.machine},
		})
	}
	for _, survivor := range r.latest.Survivors {
		shown.Survivors = append(shown.Survivors, evolve.Survivor[Specimen]{Scored: show(survivor.Scored), From: survivor.From})
	}
	return shown
}
