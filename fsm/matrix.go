package fsm

import (
	"cmp"
	"slices"
)

// A Matrix is the classic genome: a gene for each pair of states, row by row,
// with the row as "from" and the column as "to". In a Moore machine state i
// runs action i. The first state is the start.
type Matrix struct {
	Kind   Kind
	States int
	Genes  []Gene
}

// A Gene is one possible transition.
type Gene struct {
	Condition uint8 // 0 for no transition
	Action    uint8 // Mealy only; 0 is idle
}

// A Policy orders the transitions of a matrix row.
type Policy uint8

const (
	Priority Policy = iota // by the conditions' priorities, then the highest target first
	First                  // the lowest target first
	Last                   // the highest target first
)

// Machine decodes x. Under [Priority], priorities[c-1] ranks condition c, the
// least first; a condition with no entry ranks as its own number.
func (x Matrix) Machine(policy Policy, priorities []int) *Machine {
	count := 0
	for _, gene := range x.Genes {
		if gene.Condition != 0 {
			count++
		}
	}
	// Searches decode every child, so the parts share a few allocations.
	m := &Machine{Kind: x.Kind, States: make([]State, x.States)}
	transitions := make([]Transition, 0, count)
	tests := make([]Test, count)
	actions := make([]int, 0, max(count, x.States))
	single := func(action int) []int {
		actions = append(actions, action)
		return slices.Clip(actions[len(actions)-1:])
	}
	rank := func(t Transition) int {
		if condition := t.Guard[0].Input; condition <= len(priorities) {
			return priorities[condition-1]
		}
		return t.Guard[0].Input
	}
	for from := range x.States {
		first := len(transitions)
		for to, gene := range x.Genes[from*x.States : (from+1)*x.States] {
			if gene.Condition == 0 {
				continue
			}
			n := len(transitions)
			tests[n].Input = int(gene.Condition)
			transitions = append(transitions, Transition{Guard: tests[n : n+1 : n+1], To: to})
			if x.Kind == Mealy && gene.Action != 0 {
				transitions[n].Actions = single(int(gene.Action))
			}
		}
		row := slices.Clip(transitions[first:])
		if policy != First {
			slices.Reverse(row)
		}
		if policy == Priority {
			slices.SortStableFunc(row, func(a, b Transition) int { return cmp.Compare(rank(a), rank(b)) })
		}
		m.States[from].Transitions = row
		if x.Kind == Moore {
			m.States[from].Actions = single(from + 1)
		}
	}
	return m
}
