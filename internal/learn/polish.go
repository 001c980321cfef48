package learn

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// A draft is a machine, and what it and its errors cost along a course.
type draft struct {
	*fsm.Machine
	course *course
	cost   cost
}

// A polisher improves a machine whose first states are those of its course.
type polisher struct {
	*course
	best   draft
	byMean bool // errors count by their squares, and nothing is dropped
	tried  int  // machines
	toll   cost // on each transition, so that a long and noisy play gets no large machine
}

// polish drops what only explains a player's slips, and moves thresholds and timers to the middle of their habit.
func (l *learner) polish(m model) draft {
	machine := &fsm.Machine{Start: m.start()}
	for state, f := range m.fits {
		machine.States = append(machine.States, fsm.State{Actions: l.series[m.does[state]], Transitions: f.transitions})
	}
	p := &polisher{course: l.newCourse(m.labelling, machine)}
	p.improve(machine)
	machine = l.withWaysOut(p.best.Machine, m)
	return draft{machine, p.course, p.astray(machine) + l.size(machine.Simplify())}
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
			p.consider(m, statePrice)
		}
		for index := len(p.best.States[state].Transitions) - 1; index >= 0; index-- {
			p.edit(p.best.Machine, fsm.Edge{State: state, Index: index})
		}
	}
}

func (p *polisher) consider(m *fsm.Machine, margin cost) {
	const mostFollowed = 25_000_000 // ticks
	p.tried++
	if p.tried*len(p.ticks) > mostFollowed || p.ctx.Err() != nil {
		return
	}
	if d := p.rate(p.lawful(m)); d.cost+margin < p.best.cost {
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
	size := p.size(m) + p.toll*cost(m.Transitions())
	if p.byMean {
		return draft{m, p.course, size + p.spread(m)}
	}
	return draft{m, p.course, size + p.astray(m)}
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

// edit considers each small change to one transition.
func (p *polisher) edit(m *fsm.Machine, e fsm.Edge) {
	own := m.States[e.State].Transitions[e.Index].Guard
	guarded := func(guard fsm.Guard) *fsm.Machine {
		edited := m.Clone()
		edited.States[e.State].Transitions[e.Index].Guard = guard
		return edited
	}
	if !p.byMean {
		without := m.Clone()
		without.States[e.State].Transitions = slices.Delete(without.States[e.State].Transitions, e.Index, e.Index+1)
		p.consider(without, 0)
	}
	p.delay(m, e)
	for i, test := range own {
		rest := slices.Delete(slices.Clone(own), i, i+1)
		if !p.byMean {
			p.consider(guarded(rest), 0)
		}
		for _, test.Threshold = range p.near(test) {
			moved := guarded(slices.Insert(slices.Clone(rest), i, test))
			p.consider(moved, 0)
			if p.byMean && test.Numeric() { // a late threshold may be standing in for a delay
				p.delay(moved, e)
			}
		}
	}
}

// near returns other thresholds for a test.
func (l *learner) near(test fsm.Test) (thresholds []float64) {
	for _, step := range []int{-1, 1, -2, 2, -4, 4, -8, 8, -14, 14} {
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
		if !l.spec.NoTimers {
			way.Guard = after(stays[len(stays)/2])
		}
		machine.States[state].Transitions = []fsm.Transition{way}
	}
	return l.lawful(machine)
}
