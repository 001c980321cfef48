package fsm

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// maxGroups bounds the superstates of a design.
const maxGroups = 16

// A Design is a machine as a person draws it: with superstates, and with a
// place for each state.
type Design struct {
	Machine *Machine // its states have only their own transitions
	Groups  []Group
	Places  [][2]float64 // by state, x and y down, in pixels; or none
}

// A Group is a superstate. Its transitions come before those of each member,
// and after those of an earlier group.
type Group struct {
	Name        string
	Members     []int
	Transitions []Transition
}

// Flatten returns the machine that runs: each state has its groups' transitions, then its own.
func (d Design) Flatten() *Machine {
	m := d.Machine.Clone()
	for _, group := range slices.Backward(d.Groups) {
		for i := range m.States {
			if slices.Contains(group.Members, i) {
				m.States[i].Transitions = slices.Concat(group.Transitions, m.States[i].Transitions)
			}
		}
	}
	return m
}

// Check reports why the design does not flatten to a machine for the vocabulary.
func (d Design) Check(v Vocabulary) error {
	if err := d.Machine.Check(v); err != nil {
		return err
	}
	if len(d.Groups) > maxGroups {
		return fmt.Errorf("the machine has %d superstates, over the limit of %d", len(d.Groups), maxGroups)
	}
	for i, group := range d.Groups {
		err := d.Machine.checkState(State{Transitions: group.Transitions}, v)
		if len(group.Members) == 0 {
			err = errors.New("it has no states")
		}
		for j := 0; j < len(group.Members) && err == nil; j++ {
			err = checkNumbers("state", len(d.Machine.States), group.Members[j]+1)
		}
		if err != nil {
			return fmt.Errorf("superstate %d: %w", i+1, err)
		}
	}
	const farthest = 1e5
	if d.Places != nil && len(d.Places) != len(d.Machine.States) ||
		slices.ContainsFunc(d.Places, func(at [2]float64) bool { return !(math.Abs(at[0])+math.Abs(at[1]) <= farthest) }) {
		return fmt.Errorf(`"places" needs an x and a y for each state, within %g of 0`, farthest)
	}
	return d.Flatten().Check(v)
}
