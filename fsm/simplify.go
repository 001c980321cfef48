package fsm

import (
	"encoding/binary"
	"math"
	"slices"
)

// implies reports whether u must hold whenever t does.
func (t Test) implies(u Test) bool {
	if t.Op != u.Op || t.Input != u.Input {
		return false
	}
	return !t.Numeric() || t.Op == Below && t.Threshold <= u.Threshold || t.Op == AtLeast && t.Threshold >= u.Threshold
}

func (g Guard) implies(u Test) bool {
	return slices.ContainsFunc(g, func(t Test) bool { return t.implies(u) })
}

// escapes reports whether some input passes all of known and fails the guard
// of each rival. Past its budget of steps it says yes, which only keeps a
// transition that might have gone.
func escapes(known Guard, rivals []Transition, budget *int) bool {
	*budget--
	if len(rivals) == 0 || *budget < 0 {
		return true
	}
	for _, test := range rivals[0].Guard {
		if !known.implies(test) && escapes(append(known, test.Negated()), rivals[1:], budget) {
			return true
		}
	}
	return false
}

// canWin reports whether some input passes the guard and none of the rivals.
func canWin(guard Guard, rivals []Transition) bool {
	if wins, plain := canWinPlainly(guard, rivals); plain {
		return wins
	}
	for i, test := range guard {
		if guard[:i].implies(test.Negated()) {
			return false
		}
	}
	var room [16]Test
	budget := 10_000
	return escapes(append(room[:0], guard...), rivals, &budget)
}

// canWinPlainly is canWin where each guard is that one condition holds, as in a [Matrix].
func canWinPlainly(guard Guard, rivals []Transition) (wins, plain bool) {
	if !guard.plain() {
		return false, false
	}
	for i := range rivals {
		switch rival := rivals[i].Guard; {
		case !rival.plain():
			return false, false
		case rival[0].Input == guard[0].Input:
			return false, true
		}
	}
	return true, true
}

func (g Guard) plain() bool { return len(g) == 1 && g[0].Op == Is }

// CanFire reports whether some input makes the transition the first that holds
// in its state. Conditions and sensors are taken to be independent.
func (m *Machine) CanFire(e Edge) bool {
	transitions := m.States[e.State].Transitions
	return canWin(transitions[e.Index].Guard, transitions[:e.Index])
}

// Reachable lists the states that some inputs lead to, in the order found.
func (m *Machine) Reachable() []int {
	found := append(make([]int, 0, len(m.States)), m.Start)
	for i := 0; i < len(found); i++ {
		for index, t := range m.States[found[i]].Transitions {
			if !slices.Contains(found, t.To) && m.CanFire(Edge{found[i], index}) {
				found = append(found, t.To)
			}
		}
	}
	return found
}

// AppendKey appends a key that ignores names, the numbering of states and all
// that cannot be reached. Machines with equal keys act alike.
func (m *Machine) AppendKey(key []byte) []byte {
	var number [MaxStates]uint8 // from 1, in the order found
	var found [MaxStates]uint8
	found[0], number[m.Start] = uint8(m.Start), 1
	key = append(key, byte(m.Kind))
	for i, count := uint8(0), uint8(1); i < count; i++ {
		state := &m.States[found[i]]
		key = appendNumbers(key, state.Actions)
		for index := range state.Transitions {
			t := &state.Transitions[index]
			if !canWin(t.Guard, state.Transitions[:index]) {
				continue
			}
			if number[t.To] == 0 {
				found[count], number[t.To] = uint8(t.To), count+1
				count++
			}
			key = t.appendKey(key, number[t.To])
		}
		key = append(key, 0)
	}
	return key
}

// appendKey writes t with a target, which must be above 0, in place of its own.
func (t *Transition) appendKey(key []byte, target uint8) []byte {
	key = appendNumbers(append(key, target), t.Actions)
	key = binary.AppendUvarint(key, uint64(len(t.Guard)))
	for _, test := range t.Guard {
		key = binary.AppendUvarint(key, uint64(test.Input)<<2|uint64(test.Op))
		if test.Numeric() {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(test.Threshold))
		}
	}
	return key
}

func appendNumbers(key []byte, numbers []int) []byte {
	for _, number := range numbers {
		key = binary.AppendUvarint(key, uint64(number))
	}
	return append(key, 0)
}

// Simplify returns a machine that makes exactly the same calls as m on any
// inputs. It drops unreachable states, transitions that can never fire and
// tests that repeat another, and merges equivalent states.
func (m *Machine) Simplify() *Machine {
	trimmed := m.Clone()
	for i := range trimmed.States {
		var kept []Transition
		for index, t := range m.States[i].Transitions {
			if m.CanFire(Edge{i, index}) {
				t.Guard = t.Guard.withoutRepeats()
				kept = append(kept, t)
			}
		}
		trimmed.States[i].Transitions = kept
	}
	reachable := trimmed.Reachable()
	slices.Sort(reachable)
	class, leaders := trimmed.equivalentStates(reachable)
	simple := &Machine{Kind: m.Kind, Start: class[m.Start]}
	for _, leader := range leaders {
		state := trimmed.States[leader]
		for i := range state.Transitions {
			state.Transitions[i].To = class[state.Transitions[i].To]
		}
		simple.States = append(simple.States, state)
	}
	return simple
}

func (g Guard) withoutRepeats() Guard {
	var kept Guard
	for i, test := range g {
		if !kept.implies(test) && !g[i+1:].implies(test) {
			kept = append(kept, test)
		}
	}
	return kept
}

// equivalentStates splits the states into classes until no class holds two
// that act differently (Moore's algorithm). It returns each state's class, and
// each class's first state.
func (m *Machine) equivalentStates(states []int) (class, leaders []int) {
	class = make([]int, len(m.States))
	for classes := 1; ; classes = len(leaders) {
		refined := make([]int, len(class))
		leaders = nil
		for _, state := range states {
			refined[state] = slices.IndexFunc(leaders, func(leader int) bool {
				return class[leader] == class[state] && actAlike(m.States[leader], m.States[state], class)
			})
			if refined[state] < 0 {
				refined[state], leaders = len(leaders), append(leaders, state)
			}
		}
		class = refined
		if len(leaders) == classes {
			return class, leaders
		}
	}
}

// actAlike reports whether, on every input, two states fire transitions with
// the same actions into the same class, or both fire none.
func actAlike(a, b State, class []int) bool {
	if !slices.Equal(a.Actions, b.Actions) {
		return false
	}
	for _, pair := range [][2][]Transition{{a.Transitions, b.Transitions}, {b.Transitions, a.Transitions}} {
		for i, t := range pair[0] {
			if canWin(t.Guard, slices.Concat(pair[0][:i], pair[1])) {
				return false
			}
		}
	}
	for i, t := range a.Transitions {
		for j, u := range b.Transitions {
			differ := class[t.To] != class[u.To] || !slices.Equal(t.Actions, u.Actions)
			if differ && canWin(slices.Concat(t.Guard, u.Guard), slices.Concat(a.Transitions[:i], b.Transitions[:j])) {
				return false
			}
		}
	}
	return true
}
