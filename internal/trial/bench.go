package trial

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
)

// A Bench plays in an arena on several cores. It serves one caller at a time.
type Bench struct {
	*Arena
	players []Player
	cells   []float64 // for each episode and cast: the measures, then 1 if solved
	totals  []Total
}

// NewBench returns a bench with so many workers, or with 0 one for each core.
func (a *Arena) NewBench(workers int) *Bench {
	b := &Bench{Arena: a}
	for range cmp.Or(workers, runtime.GOMAXPROCS(0)) {
		b.players = append(b.players, a.newPlayer())
	}
	return b
}

// Face gives the roles beside the trainee's other machines.
func (b *Bench) Face(machines [][]*fsm.Machine) {
	b.Arena = b.among(b.company.Playing(machines))
	for i := range b.players {
		b.players[i].company = b.company
	}
}

// Each does the jobs from 0 up, side by side. It returns the error of the first
// that has one, whichever came to it first.
func (b *Bench) Each(jobs int, do func(job int, player *Player) error) error {
	errs := make([]error, jobs)
	var next atomic.Int64
	var failed atomic.Bool
	work := func(player *Player) {
		for !failed.Load() {
			job := int(next.Add(1)) - 1
			if job >= jobs {
				return
			}
			errs[job] = do(job, player)
			if errs[job] != nil {
				failed.Store(true)
			}
		}
	}
	var group sync.WaitGroup
	for i := 1; i < min(jobs, len(b.players)); i++ {
		group.Go(func() { work(&b.players[i]) })
	}
	work(&b.players[0])
	group.Wait()
	return cmp.Or(errs...)
}

// Totals plays every episode with every cast. The totals are valid until the next call.
func (b *Bench) Totals(ctx context.Context, casts []Cast, episodes []Episode) ([]Total, error) {
	const leastWorthAWorker = 16
	width, plays := len(b.Spec.Measures)+1, len(casts)*len(episodes)
	b.cells = slices.Grow(b.cells[:0], plays*width)[:plays*width]
	// A worker takes a whole stretch of one episode, so that its routes are found once.
	stretches := max(1, min(len(b.players), plays/leastWorthAWorker))
	err := b.Each(stretches, func(stretch int, player *Player) error {
		for i := stretch * plays / stretches; i < (stretch+1)*plays/stretches; i++ {
			outcome, err := player.Play(ctx, casts[i%len(casts)], episodes[i/len(casts)])
			if err != nil {
				return err
			}
			cell := b.cells[i*width:][:width]
			copy(cell, outcome.Measures)
			cell[width-1] = 0
			if outcome.Solved {
				cell[width-1] = 1
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	b.totals = b.totals[:0]
	for cast := range casts {
		sum := b.cells[cast*width:][:width]
		for i := cast + len(casts); i < plays; i += len(casts) {
			for k, value := range b.cells[i*width:][:width] {
				sum[k] += value
			}
		}
		b.totals = append(b.totals, Total{sum[:width-1], len(episodes), int(sum[width-1])})
	}
	return b.totals, nil
}

// Report has the workers tell of each episode that they play to its end, until stop is called.
func (b *Bench) Report(to func(Cast, *sim.Outcome)) (stop func()) {
	for i := range b.players {
		b.players[i].report = to
	}
	return func() { b.Report(nil) }
}
