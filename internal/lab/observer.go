package lab

import (
	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/sim"
)

// An observer tells the auto search how one episode stands, from what its world declares.
type observer struct {
	*trial.Arena
	machine *fsm.Machine // nil for a built-in agent

	sights uint64 // in the moments that it has read
	read   int
}

// standing marks the actions entered and the costs run up as deeds; the conditions that
// changed and the goal measures that moved as events; and the parts of its range that each sensor was in as sights.
func (o *observer) standing(outcome *sim.Outcome, tape *fsm.Tape) evolve.Standing {
	s := evolve.Standing{Fitness: o.Weights.Fitness(outcome.Measures, 0)}
	for i, measure := range o.Spec.Measures {
		value, weight := outcome.Measures[i], o.Weights.Measures[i]
		if measure.Goal && weight == 0 {
			weight = 1
		}
		if measure.Goal {
			s.Goal += float64(weight * value)
		}
		if bit := uint64(1) << (63 - i%64); value != 0 && measure.Goal {
			s.Marks.Events |= bit
		} else if value != 0 && weight != 0 {
			s.Marks.Deeds |= bit
		}
	}
	if o.machine != nil {
		o.markFired(&s.Marks, outcome.Fired, tape == nil)
	}
	if tape != nil {
		s.Ticks, s.Marks.Sights = tape.Ticks(), o.see(tape)
		rose, fell := tape.Changed()
		s.Marks.Events |= rose | fell
	}
	return s
}

func (o *observer) markFired(marks *evolve.Marks, fired []fsm.Edge, blind bool) {
	did := func(actions []int) {
		for _, action := range actions {
			marks.Deeds |= 1 << (action % 64)
		}
	}
	states := o.machine.States
	did(states[o.machine.Start].Actions)
	for _, edge := range fired {
		t := &states[edge.State].Transitions[edge.Index]
		did(t.Actions)
		did(states[t.To].Actions)
		for _, test := range t.Guard {
			if blind && test.Op == fsm.Is { // which is all there is to go by, without a tape
				marks.Events |= 1 << ((test.Input - 1) % 64)
			}
		}
	}
}

func (o *observer) see(tape *fsm.Tape) uint64 {
	const bands = 8
	if !tape.Whole() || tape.Len() < o.read {
		o.sights, o.read = 0, 0
	}
	moments := tape.Len()
	for i, sensor := range o.Spec.Sensors {
		scale := bands / (sensor.Max - sensor.Min)
		for tick := o.read; tick < moments; tick++ {
			if band := (tape.At(tick).Sensor(i+1) - sensor.Min) * scale; band >= 0 && band <= bands {
				o.sights |= 1 << ((i*bands + min(int(band), bands-1)) & 63)
			}
		}
	}
	o.read = moments
	return o.sights
}
