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

// A Group is a superstate. Its transitions come before those of each member, and
// of each group that lies within it; otherwise the earlier group comes first.
// A transition is passed over in its own target, unless it has Restart.
type Group struct {
	Name        string
	Members     []int
	Transitions []Transition
}

// Within reports whether the other group has all of g's members, and more.
func (g Group) Within(other Group) bool {
	lacks := func(g, of Group) bool {
		return slices.ContainsFunc(of.Members, func(member int) bool { return !slices.Contains(g.Members, member) })
	}
	return !lacks(other, g) && lacks(g, other)
}

// Sources says where each transition of a state of the flat machine is drawn.
// Groups are numbered on from the states.
func (d Design) Sources(state int) (sources []Edge) {
	var groups []int
	for i, group := range d.Groups {
		if !slices.Contains(group.Members, state) {
			continue
		}
		at := slices.IndexFunc(groups, func(earlier int) bool { return d.Groups[earlier].Within(group) })
		if at < 0 {
			at = len(groups)
		}
		groups = slices.Insert(groups, at, i)
	}
	for _, group := range groups {
		for index, t := range d.Groups[group].Transitions {
			if t.To != state || t.Restart {
				sources = append(sources, Edge{len(d.Machine.States) + group, index})
			}
		}
	}
	for index := range d.Machine.States[state].Transitions {
		sources = append(sources, Edge{state, index})
	}
	return sources
}

// At returns the transition of a state, or after the states of a group.
func (d Design) At(e Edge) *Transition {
	if states := d.Machine.States; e.State < len(states) {
		return &states[e.State].Transitions[e.Index]
	}
	return &d.Groups[e.State-len(d.Machine.States)].Transitions[e.Index]
}

// Flatten returns the machine that runs: each state has its groups' transitions, then its own.
func (d Design) Flatten() *Machine {
	m := d.Machine.Clone()
	for i := range m.States {
		var all []Transition
		for _, source := range d.Sources(i) {
			t := *d.At(source)
			t.Restart = false
			all = append(all, t)
		}
		m.States[i].Transitions = all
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
