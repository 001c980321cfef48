package lab

import (
	"sync"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/sim"
)

// An earlyBest is the machine with the best episode, which is all that a run has until its first generation ends.
type earlyBest struct {
	mu      sync.Mutex
	machine *fsm.Machine
	fitness float64
}

func (r *Run) noteEarly(cast trial.Cast, outcome *sim.Outcome) {
	machine, best := cast[0].Machine, &r.early
	if machine == nil {
		return
	}
	fitness := r.bench.Weights.Fitness(outcome.Measures, machine.Transitions())
	best.mu.Lock()
	defer best.mu.Unlock()
	if best.machine == nil || fitness > best.fitness {
		best.machine, best.fitness = machine.Clone(), fitness
	}
}

// EarlyBest returns the machine with the best episode of the first generation so
// far, or a file with none. Any goroutine may call it, also during [Run.Step].
func (r *Run) EarlyBest() fsm.File {
	if r.league != nil {
		return r.league.runs[0].EarlyBest()
	}
	r.early.mu.Lock()
	defer r.early.mu.Unlock()
	file := r.blank
	file.Machine = r.early.machine
	return file
}
