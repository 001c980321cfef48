package learn

import (
	"iter"
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// A draft is a machine, and what it and its errors cost when it runs along the whole play.
type draft struct {
	*fsm.Machine
	cost     cost
	labelled []fsm.Cursor // by tick, the state that the player is taken to be in
}

// A polisher improves a machine whose first states are those of a labelling.
type polisher struct {
	*learner
	labelled []fsm.Cursor // by tick
	best     draft
	byMean   bool // errors count by their squares, and nothing is dropped
	toll     cost // on each transition, so that a long and noisy play gets no large machine
}

// polish drops what only explains a player's slips, and moves thresholds and timers to the middle of their habit.
func (l *learner) polish(m model) draft {
	p := &polisher{learner: l, labelled: make([]fsm.Cursor, len(l.ticks))}
	for _, v := range m.visits {
		for t := max(v.entered, 0); t <= v.left; t++ {
			if t > v.entered || !v.opens {
				p.labelled[t] = fsm.Cursor{State: v.state, Updates: t - v.entered}
			}
		}
	}
	machine := &fsm.Machine{Start: m.start()}
	for state, f := range m.fits {
		machine.States = append(machine.States, fsm.State{Actions: l.series[m.does[state]], Transitions: f.transitions})
	}
	p.improve(machine)
	p.best.Machine = l.withWaysOut(p.best.Machine, m)
	p.best.cost = p.astray(p.best.Machine, p.labelled) + p.size(p.best.Machine.Simplify())
	return p.best
}

// paced gives a machine the player's mean delay, and not the usual one.
// A player who is often quick and now and then very slow would otherwise pass for a quick one.
func (l *learner) paced(d draft) draft {
	p := &polisher{learner: l, labelled: d.labelled, byMean: true}
	p.improve(d.Machine)
	return draft{p.best.Machine, d.cost, d.labelled}
}

func (p *polisher) improve(m *fsm.Machine) {
	const mostSweeps, tollShare = 4, 200
	p.toll = p.rate(m).cost / tollShare
	p.best = p.rate(m)
	for range mostSweeps {
		before := p.best.cost
		p.sweep()
		if before-p.best.cost <= p.toll {
			break
		}
	}
}

func (p *polisher) sweep() {
	for state := range p.best.States {
		if m := p.best.Clone(); state != m.Start && p.mayStartWith(m.States[state].Actions) {
			m.Start = state
			p.consider(m)
		}
		for index := len(p.best.States[state].Transitions) - 1; index >= 0 && p.ctx.Err() == nil; index-- {
			for m := range p.edits(p.best.Machine, fsm.Edge{State: state, Index: index}) {
				p.consider(m)
			}
		}
	}
}

func (p *polisher) consider(m *fsm.Machine) {
	if d := p.rate(p.lawful(m)); d.cost < p.best.cost {
		p.best = d
	}
}

// lawful adds to a machine's guards what the world's rules ask.
func (l *learner) lawful(m *fsm.Machine) *fsm.Machine {
	d := fsm.Design{Machine: m}
	for edge, tests := range l.rules.Due(d) {
		d.At(edge).Guard = d.At(edge).Guard.With(tests)
	}
	return m
}

func (p *polisher) rate(m *fsm.Machine) draft {
	r := p.follow(m, p.labelled)
	errs := p.costOf(r)
	if p.byMean {
		errs = cost(r.squared) * bit
	}
	return draft{m, errs + p.size(m) + p.toll*cost(m.Transitions()), p.labelled}
}

func (l *learner) size(m *fsm.Machine) (sum cost) {
	for _, state := range m.States {
		for _, t := range state.Transitions {
			sum += transitionPrice
			for _, test := range t.Guard {
				sum += l.price(test)
			}
		}
	}
	return sum
}

// edits yields the machine with each small change to one transition.
func (p *polisher) edits(m *fsm.Machine, e fsm.Edge) iter.Seq[*fsm.Machine] {
	own := m.States[e.State].Transitions[e.Index]
	return func(yield func(*fsm.Machine) bool) {
		more := true
		edit := func(change func(m *fsm.Machine, t *fsm.Transition)) {
			edited := m.Clone()
			change(edited, &edited.States[e.State].Transitions[e.Index])
			more = more && yield(edited)
		}
		if !p.byMean {
			edit(func(m *fsm.Machine, _ *fsm.Transition) {
				m.States[e.State].Transitions = slices.Delete(m.States[e.State].Transitions, e.Index, e.Index+1)
			})
		}
		for i, test := range own.Guard {
			rest := slices.Delete(slices.Clone(own.Guard), i, i+1)
			if !p.byMean {
				edit(func(_ *fsm.Machine, t *fsm.Transition) { t.Guard = rest })
			}
			for _, test.Threshold = range p.near(test) {
				edit(func(_ *fsm.Machine, t *fsm.Transition) { t.Guard = slices.Insert(slices.Clone(rest), i, test) })
			}
		}
		// A player who is late by habit gets a state in which to wait.
		waits := slices.Equal(m.States[e.State].Actions, m.States[own.To].Actions)
		for delay := 1; delay <= p.late && (delay == 1 || !p.spec.NoTimers) && !waits && len(m.States) < fsm.MaxStates; delay += 1 + delay/3 {
			edit(func(m *fsm.Machine, t *fsm.Transition) {
				onward := fsm.Transition{To: t.To}
				if delay > 1 {
					onward.Guard = fsm.Guard{fsm.Timer(delay - 1)}
				}
				t.To = len(m.States)
				m.States = append(m.States, fsm.State{Actions: m.States[e.State].Actions, Transitions: []fsm.Transition{onward}})
			})
		}
	}
}

// near returns other thresholds for a test.
func (l *learner) near(test fsm.Test) (thresholds []float64) {
	for _, step := range []int{-1, 1, -2, 2, -4, 4, -9, 9} {
		if wait := test.Threshold + float64(step); test.Timed() && wait >= 1 {
			thresholds = append(thresholds, wait)
		} else if test.Numeric() {
			cuts := l.scales[test.Input-1].cuts
			if i := level(cuts, test.Threshold) - 1 + step; i >= 0 && i < len(cuts) {
				thresholds = append(thresholds, cuts[i])
			}
		}
	}
	return thresholds
}

// withWaysOut ends each state that has no transition, if the player mostly did: after the usual time, and for the usual state.
func (l *learner) withWaysOut(machine *fsm.Machine, m model) *fsm.Machine {
	machine = machine.Clone()
	for state, visits := range m.lists {
		var stays []int
		nexts := make([]int, len(m.lists))
		for _, v := range visits {
			if v.next != nowhere {
				stays = append(stays, v.left-v.entered-1)
				nexts[v.next]++
			}
		}
		if len(machine.States[state].Transitions) > 0 || 2*len(stays) <= len(visits) {
			continue
		}
		slices.Sort(stays)
		way := fsm.Transition{To: slices.Index(nexts, slices.Max(nexts))}
		if usual := stays[len(stays)/2]; usual > 0 && !l.spec.NoTimers {
			way.Guard = fsm.Guard{fsm.Timer(usual)}
		}
		machine.States[state].Transitions = []fsm.Transition{way}
	}
	return l.lawful(machine)
}
