// Package experiment evolves and scores state machines for worlds, as the
// commands "mooreland evolve" and "mooreland run" do.
//
// [Open] gives a [Plan], and [Plan.With] changes a setting. [Plan.Evolve]
// searches for a machine, and [Plan.Score] scores one.
package experiment

import (
	"cmp"
	"context"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// A Plan is all that decides a run: a scenario, search settings and a seed. It
// never changes, and is safe for concurrent use.
type Plan struct{ plan plan.Plan }

// Open returns the plan of a world's built-in scenario, or of a scenario file, a
// script or a saved run.
func Open(worlds []sim.World, name string) (Plan, error) {
	plan, _, err := lab.Open(setup.NewWorlds(worlds...), name)
	if err == nil {
		err = plan.Scenario.Probe()
	}
	return Plan{plan}, err
}

// With returns the plan with one change, as --set makes it: to any parameter of
// the world or of the search, or to "seed".
func (p Plan) With(key, value string) (Plan, error) {
	plan, err := p.plan.With(setup.Setting{Key: key, Value: value})
	return Plan{plan}, err
}

// StartingFrom returns the plan with a search that starts from a machine, named as for
// [Plan.LoadMachine]. Its locks hold. What else to keep is as for --keep: "structure", "all" or "".
func (p Plan) StartingFrom(machine, keep string) (Plan, error) {
	start, errKeep := plan.Keeping(keep)
	file, errFile := lab.LoadMachineFile(p.plan, machine)
	if err := cmp.Or(errKeep, errFile); err != nil {
		return p, err
	}
	seeded, err := p.plan.StartingFrom(file.Drawn(), start)
	return Plan{seeded}, err
}

// Progress is one generation's fitness in training.
type Progress struct {
	Generation, Evaluations int
	Best, Mean              float64
}

// A Result is a search's champion, scored on 100 layouts that the search never saw.
type Result struct {
	Machine    fsm.File           // empty if the plan tunes a built-in agent
	Parameters map[string]float64 // that agent's numbers
	Fitness    float64
	Solved     bool     // it met the goal on at least 95 of them
	Warnings   []string // such as that it changes state in most ticks
	// Roles has each role in a world with roles. The above are then those of the first that evolved.
	Roles map[string]Result
}

// Evolve searches to the end, and calls progress, unless that is nil, after each generation.
func (p Plan) Evolve(ctx context.Context, progress func(Progress)) (Result, error) {
	run, err := lab.Start(p.plan)
	if err == nil {
		err = search(ctx, run, progress)
	}
	if err != nil {
		return Result{}, err
	}
	result, err := run.Champion(ctx)
	if err != nil {
		return Result{}, err
	}
	return resultOf(result), nil
}

func search(ctx context.Context, run *lab.Run, progress func(Progress)) error {
	for !run.Done() {
		step, err := run.Step(ctx)
		if err != nil {
			return err
		}
		if progress != nil {
			progress(Progress{step.Generation, step.Evaluations, step.Best, step.Mean})
		}
	}
	return nil
}

func resultOf(r *lab.Result) Result {
	return Result{r.Machine, r.Parameters, r.Fitness, r.Solved, r.Warnings, rolesOf(r)}
}

// LoadMachine reads a genome in matrix notation, a machine file or a saved run's
// champion, for the plan's world.
func (p Plan) LoadMachine(text string) (*fsm.Machine, error) { return lab.LoadMachine(p.plan, text) }

// A Report is a machine's mean result over some episodes.
type Report struct {
	Fitness  float64
	Solved   float64 // the share of episodes
	Measures map[string]float64
}

// Score plays a machine on layouts that the plan's search never sees.
func (p Plan) Score(ctx context.Context, m *fsm.Machine, episodes int) (Report, error) {
	report, err := lab.Score(ctx, p.plan, m, episodes)
	return Report{report.Fitness, report.Solved, report.Measures}, err
}
