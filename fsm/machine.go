// Package fsm models Moore and Mealy state machines.
//
// A [Machine] is plain data. A [Runner] steps one against an [Agent], which
// supplies the conditions and performs the actions. A [Matrix] is the classic
// genome, with a short notation. A [File] is a machine saved with the names of
// its actions and conditions. [Machine.Simplify] removes what does not matter,
// and a [Design] adds superstates.
//
// Actions, conditions and sensors are numbered from 1, as in the notation.
// States and transitions are slice indices, from 0.
package fsm

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/base/textfile"
)

// Limits on a machine's size.
const (
	MaxStates      = 64
	maxTransitions = 64 // in one state
	MaxTimer       = 1_000_000
)

// Kind says what a machine ties its actions to.
type Kind uint8

const (
	Moore Kind = iota // to states
	Mealy             // to transitions
)

// String returns "Moore" or "Mealy".
func (k Kind) String() string {
	if k == Mealy {
		return "Mealy"
	}
	return "Moore"
}

// A Machine is a list of states. Nothing in this module changes a machine it
// is given, so one may be shared between goroutines.
type Machine struct {
	Kind   Kind
	Start  int
	States []State
}

// A State tries its transitions in order; the first whose guard holds fires.
type State struct {
	Name        string // optional
	Actions     []int  // Moore only; run in series
	Transitions []Transition
	Locked      bool `json:",omitempty"` // a search keeps it, with its name and actions
}

// A Transition leads to the state To, which may be its own.
type Transition struct {
	Guard   Guard
	To      int
	Actions []int // Mealy only; run in series; none means idle
	Locked  bool  `json:",omitempty"` // a search keeps it as it is
	Restart bool  `json:",omitempty"` // of a [Group] only: it is tried in its own target too
}

// A Guard holds when all its tests do. An empty guard always holds.
type Guard []Test

// After returns the updates before which the guard cannot hold; 0 if it has no timer.
func (g Guard) After() (updates int) {
	for i := range g {
		if g[i].Op == After {
			updates = max(updates, int(g[i].Threshold))
		}
	}
	return updates
}

// Op is the way a Test reads its input.
type Op uint8

const (
	Is      Op = iota // the condition holds
	Not               // the condition does not hold
	Below             // the sensor is under the threshold
	AtLeast           // the sensor is not under the threshold
	After             // the state has updated at least Threshold times since it was entered
)

// A Test reads one condition, or compares one sensor or the timer with a threshold.
type Test struct {
	Op        Op
	Input     int // 0 for the timer
	Threshold float64
}

// Numeric reports whether t reads a sensor.
func (t Test) Numeric() bool { return t.Op == Below || t.Op == AtLeast }

// Timed reports whether t reads the timer.
func (t Test) Timed() bool { return t.Op >= After }

// Timer returns the test that holds once a state has updated so many times.
func Timer(updates int) Test { return Test{Op: After, Threshold: float64(updates)} }

// Negated returns the test that holds exactly when t does not. No machine may have that of a timer.
func (t Test) Negated() Test {
	t.Op ^= 1
	return t
}

// An Edge names one transition: its state, and its place in that state's list.
type Edge struct{ State, Index int }

// Transitions counts the transitions, reachable or not.
func (m *Machine) Transitions() int {
	count := 0
	for i := range m.States {
		count += len(m.States[i].Transitions)
	}
	return count
}

// Wait adds up the longest timer of each state: the most ticks that timers can hold the
// machine up before it has been round all its states. It is 0 if there is no timer.
func (m *Machine) Wait() (ticks int) {
	for i := range m.States {
		longest := 0
		for j := range m.States[i].Transitions {
			longest = max(longest, m.States[i].Transitions[j].Guard.After())
		}
		ticks += longest
	}
	return ticks
}

// Clone returns a copy whose states and transition lists may be changed. Guards
// and action lists are shared: replace them, do not edit them.
func (m *Machine) Clone() *Machine {
	clone := &Machine{Kind: m.Kind, Start: m.Start, States: slices.Clone(m.States)}
	all := make([]Transition, 0, m.Transitions())
	for i, state := range m.States {
		first := len(all)
		all = append(all, state.Transitions...)
		clone.States[i].Transitions = all[first:len(all):len(all)]
	}
	return clone
}

// Check reports why m cannot run on an agent with the given vocabulary.
func (m *Machine) Check(v Vocabulary) error {
	if n := len(m.States); n < 1 || n > MaxStates {
		return fmt.Errorf("the machine has %d states; it needs 1 to %d", n, MaxStates)
	}
	if m.Start < 0 || m.Start >= len(m.States) {
		return fmt.Errorf("the start state %d does not exist", m.Start+1)
	}
	for i, state := range m.States {
		if err := m.checkState(state, v); err != nil {
			return fmt.Errorf("state %d: %w", i+1, err)
		}
	}
	return nil
}

func (m *Machine) checkState(state State, v Vocabulary) error {
	if len(state.Transitions) > maxTransitions {
		return fmt.Errorf("it has %d transitions, over the limit of %d", len(state.Transitions), maxTransitions)
	}
	if m.Kind == Mealy && len(state.Actions) > 0 {
		return errors.New("a Mealy machine has its actions on transitions, not on states")
	}
	if err := checkNumbers("action", len(v.Actions), state.Actions...); err != nil {
		return err
	}
	for i, transition := range state.Transitions {
		if err := m.checkTransition(transition, v); err != nil {
			return fmt.Errorf("transition %d: %w", i+1, err)
		}
	}
	return nil
}

func (m *Machine) checkTransition(t Transition, v Vocabulary) error {
	if m.Kind == Moore && len(t.Actions) > 0 {
		return errors.New("a Moore machine has its actions on states, not on transitions")
	}
	for _, test := range t.Guard {
		if test.Op == After {
			if test != Timer(min(max(int(test.Threshold), 1), MaxTimer)) {
				return fmt.Errorf("its timer is %s; it needs a whole number from 1 to %d", textfile.Format(test.Threshold), MaxTimer)
			}
			continue
		}
		kind, count := "condition", len(v.Conditions)
		if test.Numeric() {
			kind, count = "sensor", len(v.Sensors)
		}
		if err := checkNumbers(kind, count, test.Input); err != nil {
			return err
		}
		if test.Op > AtLeast || math.IsNaN(test.Threshold) || math.IsInf(test.Threshold, 0) {
			return errors.New("its guard has a test that compares nothing")
		}
	}
	if err := checkNumbers("state", len(m.States), t.To+1); err != nil {
		return err
	}
	return checkNumbers("action", len(v.Actions), t.Actions...)
}

func checkNumbers(kind string, count int, numbers ...int) error {
	for _, number := range numbers {
		if number < 1 || number > count {
			return fmt.Errorf("there is no %s %d; the last is %d", kind, number, count)
		}
	}
	return nil
}
