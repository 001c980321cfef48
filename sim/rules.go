package sim

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// ActionRules returns the world's rules by the numbers of its actions and conditions, or nil if it has none.
func (s Spec) ActionRules() (rules fsm.Rules) {
	v := s.Vocabulary()
	for _, declared := range s.Rules {
		action := slices.Index(v.Actions, declared.Action)
		if action < 0 || declared.Requires == nil && declared.MinTicks == 0 {
			continue
		}
		if rules == nil {
			rules = make(fsm.Rules, len(v.Actions))
		}
		rule := &rules[action]
		rule.MinTicks = max(rule.MinTicks, declared.MinTicks)
		for _, name := range declared.Requires {
			rule.Requires = append(rule.Requires, 1+slices.Index(v.Conditions, name))
		}
	}
	return rules
}
