// Package fsmtest draws random machines for property tests.
package fsmtest

import (
	"math/rand/v2"

	"github.com/mooreland/mooreland/fsm"
)

// Machine returns a machine of 1 to most states that uses all of the model:
// joined and negated tests, thresholds, timers, and actions in series.
func Machine(r *rand.Rand, v fsm.Vocabulary, most int) *fsm.Machine {
	m := &fsm.Machine{Kind: fsm.Kind(r.IntN(2)), States: make([]fsm.State, 1+r.IntN(most))}
	m.Start = r.IntN(len(m.States))
	actions := func(kind fsm.Kind) (list []int) {
		if m.Kind != kind {
			return nil
		}
		for range []int{0, 1, 1, 1, 1, 1, 1, 2, 3}[r.IntN(9)] {
			list = append(list, 1+r.IntN(len(v.Actions)))
		}
		return list
	}
	for i := range m.States {
		state := &m.States[i]
		state.Actions = actions(fsm.Moore)
		for range r.IntN(4) {
			state.Transitions = append(state.Transitions, fsm.Transition{
				Guard: Guard(r, v), To: r.IntN(len(m.States)), Actions: actions(fsm.Mealy),
			})
		}
	}
	return m
}

// Design returns such a machine with up to three superstates, and some locks.
func Design(r *rand.Rand, v fsm.Vocabulary, most int) *fsm.Design {
	m := Machine(r, v, most)
	d := &fsm.Design{Machine: m}
	for i := range m.States {
		m.States[i].Locked = r.IntN(6) == 0
		for j := range m.States[i].Transitions {
			m.States[i].Transitions[j].Locked = r.IntN(8) == 0
		}
		d.Places = append(d.Places, [2]float64{float64(i % 3 * 260), float64(i / 3 * 180)})
	}
	for range r.IntN(4) {
		group := fsm.Group{Members: r.Perm(len(m.States))[:1+r.IntN(len(m.States))]}
		for range r.IntN(3) {
			t := fsm.Transition{Guard: Guard(r, v), To: r.IntN(len(m.States)), Locked: r.IntN(8) == 0, Restart: r.IntN(3) == 0}
			if m.Kind == fsm.Mealy {
				t.Actions = []int{1 + r.IntN(len(v.Actions))}
			}
			group.Transitions = append(group.Transitions, t)
		}
		d.Groups = append(d.Groups, group)
	}
	return d
}

// Guard returns up to three random tests.
func Guard(r *rand.Rand, v fsm.Vocabulary) (guard fsm.Guard) {
	for range []int{0, 1, 1, 1, 1, 1, 1, 2, 2, 3}[r.IntN(10)] {
		test := fsm.Test{Op: fsm.Op(r.IntN(2)), Input: 1 + r.IntN(len(v.Conditions))}
		if len(v.Sensors) > 0 && r.IntN(4) == 0 {
			test = fsm.Test{Op: fsm.Below + fsm.Op(r.IntN(2)), Input: 1 + r.IntN(len(v.Sensors)), Threshold: float64(r.IntN(20)) / 2}
		}
		if r.IntN(6) == 0 {
			test = fsm.Timer(1 + r.IntN([]int{2, 6, 6, 40}[r.IntN(4)]))
		}
		guard = append(guard, test)
	}
	return guard
}

// Delayed returns a machine that idles for so many ticks, and then starts m.
func Delayed(m *fsm.Machine, ticks int) *fsm.Machine {
	late := m.Clone()
	late.Start = len(m.States)
	late.States = append(late.States, fsm.State{Transitions: []fsm.Transition{{Guard: fsm.Guard{fsm.Timer(ticks)}, To: m.Start}}})
	return late
}
