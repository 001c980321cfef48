package learn

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// paced gives a machine the player's mean delay, and not the usual one.
// A player who is often quick and now and then very slow would otherwise pass for a quick one.
func (d draft) paced() draft {
	p := &polisher{course: d.course, byMean: true}
	p.improve(d.Machine)
	m := p.best.Machine
	// In quick play no single delay fits better, so what lead is left is shared out.
	r := p.follow(m)
	lead := (2*r.waited - r.wrong + p.changes/2) / max(p.changes, 1)
	for state := 0; state < len(p.best.States) && lead > 0 && !p.spec.NoTimers; state++ {
		for index, t := range p.best.States[state].Transitions {
			if slices.Equal(m.States[state].Actions, m.States[t.To].Actions) {
				continue
			} else if isWait(m.States[state]) {
				m = waiting(m, state, t.Guard.After()+lead)
			} else if slower, wait, ok := withWait(m, fsm.Edge{State: state, Index: index}); ok {
				m = waiting(slower, wait, lead-1)
			}
		}
	}
	return draft{p.lawful(m.Clone()), d.course, d.cost}
}

// delay considers each wait before a transition takes effect.
func (p *polisher) delay(m *fsm.Machine, e fsm.Edge) {
	m, wait, ok := withWait(m, e)
	for updates := 0; ok && updates < p.late && (updates == 0 || !p.spec.NoTimers); updates += 1 + updates/4 {
		p.consider(waiting(m, wait, updates), 0)
	}
}

// withWait has a transition lead to a state in which the action goes on for a while, and returns that state.
func withWait(m *fsm.Machine, e fsm.Edge) (_ *fsm.Machine, wait int, ok bool) {
	actions, to := m.States[e.State].Actions, m.States[e.State].Transitions[e.Index].To
	if slices.Equal(actions, m.States[to].Actions) {
		return m, to, isWait(m.States[to])
	}
	m, wait = m.Clone(), len(m.States)
	m.States[e.State].Transitions[e.Index].To = wait
	m.States = append(m.States, fsm.State{Actions: actions, Transitions: []fsm.Transition{{To: to}}})
	return m, wait, wait < fsm.MaxStates
}

// isWait reports whether a state only lets some time pass.
func isWait(s fsm.State) bool {
	return len(s.Transitions) == 1 && !slices.ContainsFunc(s.Transitions[0].Guard, func(t fsm.Test) bool { return !t.Timed() })
}

// waiting sets how long such a state lasts.
func waiting(m *fsm.Machine, wait, updates int) *fsm.Machine {
	m = m.Clone()
	m.States[wait].Transitions[0].Guard = after(updates)
	return m
}

func after(updates int) fsm.Guard {
	if updates == 0 {
		return nil
	}
	return fsm.Guard{fsm.Timer(updates)}
}
