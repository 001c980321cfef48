// Package fsmtest draws random machines for property tests.
package fsmtest

import (
	"math/rand/v2"

	"github.com/mooreland/mooreland/fsm"
)

// Machine returns a machine of 1 to most states that uses all of the model:
// joined and negated tests, thresholds, and actions in series.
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

// Guard returns up to three random tests.
func Guard(r *rand.Rand, v fsm.Vocabulary) (guard fsm.Guard) {
	for range []int{0, 1, 1, 1, 1, 1, 1, 2, 2, 3}[r.IntN(10)] {
		test := fsm.Test{Op: fsm.Op(r.IntN(2)), Input: 1 + r.IntN(len(v.Conditions))}
		if len(v.Sensors) > 0 && r.IntN(4) == 0 {
			test = fsm.Test{Op: fsm.Below + fsm.Op(r.IntN(2)), Input: 1 + r.IntN(len(v.Sensors)), Threshold: float64(r.IntN(20)) / 2}
		}
		guard = append(guard, test)
	}
	return guard
}
