package lab

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// An arena is a plan's world made ready on some maps. Runs can share one.
type arena struct {
	tasks    []sim.Task
	trainee  sim.Agent
	spec     sim.Spec
	blank    fsm.File // whose vocabulary all its machines share
	weights  setup.Weights
	stepwise bool
}

func (p Plan) arena(maps []setup.NamedMap) (*arena, error) {
	a := &arena{trainee: p.Scenario.Trainee().DrivenAs(sim.Agent{Builtin: p.Builtin().Name}), spec: p.Spec(), stepwise: p.Stepwise}
	a.blank, a.weights = setup.MachineFile(a.spec, nil), setup.WeightsOf(a.spec, p.Scenario.Params)
	for _, named := range maps {
		task, err := p.Scenario.Task(named)
		if err != nil {
			return nil, err
		}
		if _, err := sim.NewScorer(task, a.trainee); err != nil {
			return nil, fmt.Errorf("%s: %w", named.Name, err)
		}
		a.tasks = append(a.tasks, task)
	}
	return a, nil
}

// An episode is a layout on one of an arena's maps.
type episode struct {
	task   int
	layout uint64
}

// A total is one machine's measures, summed over episodes.
type total struct {
	measures         []float64
	episodes, solved int
}

func (a *arena) fitness(t total, transitions int) float64 {
	// Summing before dividing keeps equal totals exactly equal.
	return a.weights.Fitness(t.measures, transitions*t.episodes) / float64(t.episodes)
}

// A bench plays episodes in an arena, on several cores.
type bench struct {
	*arena
	lanes  []lane
	cells  []float64 // for each episode and machine: the measures, then 1 if solved
	totals []total
	traces bool       // it notes what fires, and so keeps to one lane
	fired  []fsm.Edge // while it traces
}

// A lane is what one goroutine works with.
type lane struct {
	scorers []sim.Scorer // by task
	outcome sim.Outcome
	err     error
	worker  browser.Worker
	_       [64]byte // keeps lanes off each other's cache lines
}

func (a *arena) newBench(workers int) *bench {
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	return &bench{arena: a, lanes: make([]lane, workers)}
}

// play returns each genome's total, valid until the next call. Lanes take
// whole stretches of one episode, so that its routes are found once.
func (b *bench) play(ctx context.Context, genomes []*genome, episodes []episode) ([]total, error) {
	const leastWorthALane = 16
	width, jobs := len(b.spec.Measures)+1, len(genomes)*len(episodes)
	b.cells = slices.Grow(b.cells[:0], jobs*width)[:jobs*width]
	lanes := b.lanes[:max(1, min(len(b.lanes), jobs/leastWorthALane))]
	if b.traces {
		lanes, b.fired = lanes[:1], b.fired[:0]
	}
	if len(lanes) == 1 {
		lanes[0].err = b.work(ctx, &lanes[0], genomes, episodes, 0, jobs)
	} else {
		var group sync.WaitGroup
		for i := range lanes {
			group.Go(func() {
				lanes[i].err = b.work(ctx, &lanes[i], genomes, episodes, i*jobs/len(lanes), (i+1)*jobs/len(lanes))
			})
		}
		group.Wait()
	}
	for i := range lanes {
		if lanes[i].err != nil {
			return nil, lanes[i].err
		}
	}

	b.totals = b.totals[:0]
	for i := range genomes {
		sum := b.cells[i*width:][:width]
		for job := i + len(genomes); job < jobs; job += len(genomes) {
			for k, value := range b.cells[job*width:][:width] {
				sum[k] += value
			}
		}
		b.totals = append(b.totals, total{sum[:width-1], len(episodes), int(sum[width-1])})
	}
	return b.totals, nil
}

func (b *bench) work(ctx context.Context, l *lane, genomes []*genome, episodes []episode, from, to int) error {
	width := len(b.spec.Measures) + 1
	for job := from; job < to; job++ {
		l.worker.Yield()
		e, g := episodes[job/len(genomes)], genomes[job%len(genomes)]
		scorer, err := b.scorer(l, e.task, g.numbers)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := scorer.Score(g.machine, e.layout, &l.outcome); err != nil {
			return err
		}
		cell := b.cells[job*width:][:width]
		copy(cell, l.outcome.Measures)
		if cell[width-1] = 0; l.outcome.Solved {
			cell[width-1] = 1
		}
		if b.traces {
			b.noteFired(l.outcome.Fired)
		}
	}
	return nil
}

func (b *bench) noteFired(fired []fsm.Edge) {
	earlier := b.fired
	for _, edge := range fired {
		if !slices.Contains(earlier, edge) {
			b.fired = append(b.fired, edge)
		}
	}
}

func (b *bench) scorer(l *lane, task int, numbers map[string]float64) (scorer sim.Scorer, err error) {
	if l.scorers == nil {
		l.scorers = make([]sim.Scorer, len(b.tasks))
	}
	if l.scorers[task] != nil && len(numbers) == 0 {
		return l.scorers[task], nil
	}
	if agent := b.trainee.DrivenAs(sim.Agent{Builtin: b.trainee.Builtin, Own: numbers}); b.stepwise {
		l.scorers[task] = sim.Stepwise(b.tasks[task], agent)
	} else {
		l.scorers[task], err = sim.NewScorer(b.tasks[task], agent)
	}
	return l.scorers[task], err
}
