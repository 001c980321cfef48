package script

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/sim"
)

const maxRoles = 16

// A part is what the agents of one role can do, sense and be measured by. A script with no roles has one.
type part struct {
	declared                      sim.Role
	actions                       [][phases]starlark.Callable // nil where the script gives none
	conditions, sensors, measures []starlark.Callable
}

// roleNames are one name or a list of them. Nil stands for every role.
type roleNames nameList

func (r *roleNames) Unpack(value starlark.Value) error {
	if name, ok := value.(starlark.String); ok {
		value = starlark.Tuple{name}
	} else if _, ok := value.(starlark.Iterable); !ok {
		return fmt.Errorf("got %s, want a role's name in quotes, or a list of them", value.Type())
	}
	err := (*nameList)(r).Unpack(value)
	if err == nil && *r == nil {
		return errors.New("the list is empty")
	}
	return err
}

// A declaration is a call that takes effect at the end of the script, when all roles and conditions are known.
type declaration struct {
	at     syntax.Position
	kind   string // the function that was called
	settle func() error
}

func (d declaration) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %s: %w", d.at, d.kind, err)
}

func later(c call, settle func() error) declaration {
	at := c.thread.CallFrame(1).Pos
	for depth := 2; at.Line == 0 && depth < c.thread.CallStackDepth(); depth++ { // a built-in function made the call
		at = c.thread.CallFrame(depth).Pos
	}
	return declaration{at, c.thread.CallFrame(0).Name, settle}
}

// forRoles notes what to do for each of some roles.
func (l *loader) forRoles(c call, names roleNames, do func(*part) error) declaration {
	return later(c, func() error {
		for _, name := range names {
			if _, err := l.findRole(name); err != nil {
				return err
			}
		}
		for i := range l.parts {
			p := &l.parts[i]
			if names != nil && !slices.Contains(names, p.declared.Name) {
				continue
			}
			if err := do(p); err != nil && l.hasRoles() {
				return fmt.Errorf("for the role %s: %w", p.declared.Name, err)
			} else if err != nil {
				return err
			}
		}
		return nil
	})
}

func (l *loader) role(c call) error {
	var role sim.Role
	count := number(1)
	if err := c.unpack("name", &role.Name, "count?", &count, "help?", &role.Help); err != nil {
		return err
	}
	if !regexp.MustCompile(`^[A-Za-z]\w*$`).MatchString(role.Name) {
		return fmt.Errorf("%q must be letters, digits and _, and start with a letter", role.Name)
	} else if err := fresh(role.Name, l.spec.Roles, func(r sim.Role) string { return r.Name }); err != nil {
		return err
	}
	l.headcount += count
	switch {
	case len(l.spec.Roles) == maxRoles:
		return fmt.Errorf("with %q there are more than the limit of %d roles", role.Name, maxRoles)
	case count < 1 || count != number(int64(count)):
		return fmt.Errorf("the count of %q must be a whole number from 1 to %d, not %v", role.Name, sim.MostAgents, count)
	case l.headcount > sim.MostAgents:
		return fmt.Errorf("with %q there are %.0f agents in all, over the limit of %d", role.Name, l.headcount, sim.MostAgents)
	}
	role.Count = "count_" + role.Name
	l.spec.Roles, l.roleValues = append(l.spec.Roles, role), append(l.roleValues, starlark.String(role.Name))
	l.declarations = append(l.declarations, later(c, func() error {
		return l.addParam(sim.Param{Name: role.Count, Help: "Agents of the role " + role.Name, Default: float64(count), Min: 1, Max: sim.MostAgents, Whole: true})
	}))
	l.checks = append(l.checks, l.forRoles(c, roleNames{role.Name}, func(p *part) error {
		if len(p.actions) == 0 {
			return fmt.Errorf("it has no actions; declare one with action(..., role = %q)", role.Name)
		}
		return nil
	}))
	return nil
}

// settle gives each role what was declared for it, in the script's order.
func (l *loader) settle() error {
	l.parts = make([]part, max(1, len(l.spec.Roles)))
	for i, role := range l.spec.Roles {
		l.parts[i].declared = role
	}
	for _, d := range slices.Concat(l.declarations, l.checks) {
		if err := d.blame(d.settle()); err != nil {
			return err
		}
	}
	return nil
}

func (p *part) checkRequired(names []string) error {
	conditions := sim.Spec{Conditions: p.declared.Conditions}.Vocabulary().Conditions
	for _, name := range names {
		if !slices.Contains(conditions, name) {
			return fmt.Errorf("in requires: %w", suggest.Unknown("condition", name, conditions))
		}
	}
	return nil
}

// addMeasure gives a measure the parameter w_NAME, or w_ROLE_NAME if roles weigh that name differently.
func (l *loader) addMeasure(p *part, m sim.Measure, weight number) error {
	if err := cmp.Or(key(m.Name), fresh(m.Name, p.declared.Measures, func(m sim.Measure) string { return m.Name })); err != nil {
		return err
	}
	m.Weight = "w_" + m.Name
	each := "unit of " + m.Name
	if l.hasRoles() && slices.ContainsFunc(l.weights[m.Name], func(other number) bool { return other != weight }) {
		m.Weight, each = "w_"+p.declared.Name+"_"+m.Name, each+" of the role "+p.declared.Name
	}
	known := l.anyPart(func(other *part) bool {
		return slices.ContainsFunc(other.declared.Measures, func(o sim.Measure) bool { return o.Name == m.Name && o.Weight == m.Weight })
	})
	p.declared.Measures = append(p.declared.Measures, m)
	if known {
		return nil
	}
	return l.addParam(sim.WeightParam(m.Weight, each, float64(weight)))
}

func (w *world) anyPart(has func(*part) bool) bool {
	for i := range w.parts {
		if has(&w.parts[i]) {
			return true
		}
	}
	return false
}

// publish puts the parts' names in the Spec. With roles its own lists stay empty, so that each role keeps the script's order.
func (l *loader) publish() {
	for i := range l.spec.Roles {
		l.spec.Roles[i] = l.parts[i].declared
	}
	if only, spec := l.parts[0].declared, &l.spec; !l.hasRoles() {
		spec.Actions, spec.Conditions, spec.Sensors, spec.Rules, spec.Measures = only.Actions, only.Conditions, only.Sensors, only.Rules, only.Measures
	}
}
