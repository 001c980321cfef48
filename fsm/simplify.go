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
	switch t.Op {
	case Is, Not:
		return true
	case AtLeast, After:
		return t.Threshold >= u.Threshold
	}
	return t.Threshold <= u.Threshold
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
	guard := transitions[e.Index].Guard
	// The timer gets that far only if nothing has to fire on the tick before.
	if after := guard.After(); after > 0 && !canWin(Guard{Timer(after - 1), Timer(after).Negated()}, transitions) {
		return false
	}
	return canWin(guard, transitions[:e.Index])
}

// Reachable lists the states that some inputs lead to, in the order found.
func (m *Machine) Reachable() []int {
	return m.reachableFrom(append(make([]int, 0, len(m.States)), m.Start))
}

func (m *Machine) reachableFrom(found []int) []int {
	for i := 0; i < len(found); i++ {
		for index, t := range m.States[found[i]].Transitions {
			if !slices.Contains(found, t.To) && m.CanFire(Edge{found[i], index}) {
				found = append(found, t.To)
			}
		}
	}
	return found
}

// AppendKey appends a key that ignores names, locks, the numbering of states and all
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
		if test.Timed() { // no input has the number 0
			key = binary.AppendUvarint(append(key, 0), uint64(test.Threshold))
			continue
		}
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
// tests that repeat another, and merges equivalent states. What is locked stays
// as it is, and so do the states at both ends of a locked transition.
func (m *Machine) Simplify() *Machine {
	trimmed, pinned := m.Clone(), m.pinned()
	for i := range trimmed.States {
		var kept []Transition
		for index, t := range m.States[i].Transitions {
			if t.Locked {
				kept = append(kept, t)
			} else if m.CanFire(Edge{i, index}) {
				t.Guard = t.Guard.withoutRepeats()
				kept = append(kept, t)
			}
		}
		trimmed.States[i].Transitions = kept
	}
	staying := trimmed.reachableFrom(append([]int{m.Start}, pinned...))
	slices.Sort(staying)
	class, leaders := trimmed.equivalentStates(slices.Compact(staying), pinned)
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

// pinned lists the states that locks hold in place, some of them more than once.
func (m *Machine) pinned() (states []int) {
	for i, state := range m.States {
		if state.Locked {
			states = append(states, i)
		}
		for _, t := range state.Transitions {
			if t.Locked {
				states = append(states, i, t.To)
			}
		}
	}
	return states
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
// each class's first state. A pinned state has a class to itself. Every transition
// sets the timer back, so it is an input like any other.
func (m *Machine) equivalentStates(states, pinned []int) (class, leaders []int) {
	class = make([]int, len(m.States))
	for classes := 1; ; classes = len(leaders) {
		refined := make([]int, len(class))
		leaders = nil
		for _, state := range states {
			refined[state] = slices.IndexFunc(leaders, func(leader int) bool {
				return class[leader] == class[state] && !slices.Contains(pinned, leader) && !slices.Contains(pinned, state) &&
					actAlike(m.States[leader], m.States[state], class)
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
