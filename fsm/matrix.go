package fsm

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
	transitions := make([]Transition, count)
	parts := make([]struct {
		guard   [1]Test
		actions [1]int
	}, max(count, x.States))
	var room [MaxStates]int
	n := 0
	for from := range m.States {
		row, first := x.Genes[from*x.States:][:x.States], n
		for _, to := range appendTargets(room[:0], row, policy, priorities) {
			t, gene := &transitions[n], row[to]
			parts[n].guard[0].Input, t.Guard, t.To = int(gene.Condition), parts[n].guard[:], to
			if x.Kind == Mealy && gene.Action != 0 {
				parts[n].actions[0], t.Actions = int(gene.Action), parts[n].actions[:]
			}
			n++
		}
		m.States[from].Transitions = transitions[first:n:n]
		if x.Kind == Moore {
			parts[from].actions[0], m.States[from].Actions = from+1, parts[from].actions[:]
		}
	}
	return m
}

// appendTargets lists the columns of a row that hold a transition, in the policy's order.
func appendTargets(targets []int, row []Gene, policy Policy, priorities []int) []int {
	rank := func(to int) int {
		condition := int(row[to].Condition)
		if condition <= len(priorities) {
			return priorities[condition-1]
		}
		return condition
	}
	for to, gene := range row {
		if gene.Condition == 0 {
			continue
		}
		i := len(targets)
		targets = append(targets, to)
		for ; i > 0 && policy != First && (policy != Priority || rank(targets[i-1]) >= rank(to)); i-- {
			targets[i] = targets[i-1]
		}
		targets[i] = to
	}
	return targets
}
