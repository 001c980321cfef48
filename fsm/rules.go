package fsm

import (
	"cmp"
	"fmt"
	"slices"
)

// Rules say when each action may start and end, from the first action on. Those past the end have no rule.
type Rules []Rule

// A Rule is kept by the guards themselves, so a machine that runs needs to know nothing of it.
type Rule struct {
	Requires []int // conditions that every transition which starts the action tests
	MinTicks int   // the least timer of every transition that ends it
}

// of joins the rules of a series of actions.
func (r Rules) of(actions []int) (joint Rule) {
	for _, action := range actions {
		if action <= len(r) {
			joint = Rule{append(joint.Requires, r[action-1].Requires...), max(joint.MinTicks, r[action-1].MinTicks)}
		}
	}
	return joint
}

// AllowsStart reports whether m begins with no action that requires something.
func (r Rules) AllowsStart(m *Machine) bool { return r.of(m.States[m.Start].Actions).Requires == nil }

// Due returns the tests that each transition must have, for those that must have any.
// Edges are numbered as in [Design.At].
func (r Rules) Due(d Design) map[Edge]Guard {
	if len(r) == 0 {
		return nil
	}
	states, flat := d.Machine.States, d.Flatten()
	least := make([]int, len(states))
	for i, state := range flat.States {
		least[i] = max(least[i], r.of(state.Actions).MinTicks)
		for _, t := range state.Transitions {
			least[t.To] = max(least[t.To], r.of(t.Actions).MinTicks)
		}
	}
	due := map[Edge]Guard{}
	for i := range states {
		for _, edge := range d.Sources(i) {
			t := d.At(edge)
			var tests Guard
			for _, condition := range r.of(slices.Concat(t.Actions, states[t.To].Actions)).Requires {
				tests = append(tests, Test{Op: Is, Input: condition})
			}
			if ticks := max(least[i], due[edge].After()); ticks > 0 {
				tests = append(tests, Timer(ticks))
			}
			if tests != nil {
				due[edge] = tests
			}
		}
	}
	return due
}

// With returns the guard with the tests that it does not yet imply, and without those that they overrule.
func (g Guard) With(tests Guard) Guard {
	for _, test := range tests {
		if !g.implies(test) {
			g = append(slices.DeleteFunc(slices.Clone(g), func(own Test) bool { return own == test.Negated() || test.implies(own) }), test)
		}
	}
	return g
}

// Breaches says, a sentence for each, where a design breaks the rules.
func (r Rules) Breaches(d Design, v Vocabulary) (breaches []string) {
	m, names, due := d.Machine, v.StateNames(d.Machine), r.Due(d)
	for _, condition := range r.of(m.States[m.Start].Actions).Requires {
		breaches = append(breaches, fmt.Sprintf("the machine starts in %s, whose action requires %s", names[m.Start], v.Conditions[condition-1]))
	}
	for i := range m.States {
		for _, edge := range d.Sources(i) {
			t, from := d.At(edge), names[i]
			if group := edge.State - len(m.States); group >= 0 {
				from = cmp.Or(d.Groups[group].Name, "a superstate")
			}
			for _, test := range due[edge] {
				if t.Guard.implies(test) {
					continue
				}
				breach := fmt.Sprintf("starts an action that requires %s, and does not test it", v.GuardText(Guard{test}))
				if test.Timed() {
					breach = fmt.Sprintf("ends an action whose min_ticks is %g, and has no timer that long", test.Threshold)
				}
				breaches = append(breaches, fmt.Sprintf("the transition from %s to %s %s", from, names[t.To], breach))
			}
			delete(due, edge) // a superstate's is told once
		}
	}
	return breaches
}
