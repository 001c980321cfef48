package sim

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/suggest"
)

// Check reports all that is wrong with a declaration. It is called whenever a world is opened.
func (s Spec) Check() error {
	c := &specCheck{world: s.Name}
	c.names("role", s.RoleNames())
	c.need(len(s.Roles) == 0 || len(s.Builtins) == 0, "it has both Roles and Builtins; only machines play roles")
	for i, role := range s.Roles {
		c.need(!strings.ContainsAny(role.Name, `=,/\`), "the role %q needs a name without = , / or \\", role.Name)
		c.need(len(s.For(i).Actions) > 0, "the role %q has no actions", role.Name)
		c.number(fmt.Sprintf("the Count of %q", role.Name), role.Count, s.Params)
		if index := Defaults(s.Params).find(role.Count); role.Count != "" && index >= 0 {
			c.need(s.Params[index].Whole && s.Params[index].Min >= 1, "the Count of %q is %q, which must be Whole and at least 1", role.Name, role.Count)
		}
	}
	if len(s.Roles) == 0 {
		s.AsCrew().check(c)
	}
	for i := 0; i < len(s.Roles) && c.faults == nil; i++ {
		s.For(i).check(c)
	}
	return errors.Join(c.faults...)
}

func (s Spec) check(c *specCheck) {
	words := s.Vocabulary()
	c.need(strings.TrimSpace(s.Name) != "", "it has no Name")
	c.need(len(s.Actions) > 0 || len(s.Builtins) > 0, "it has no Actions")
	c.need(s.TickSeconds >= 0 && isFinite(s.TickSeconds), "TickSeconds is %v; it must be above 0", s.TickSeconds)
	c.need(s.MaxAgents >= 0, "MaxAgents is %d", s.MaxAgents)
	c.names("action", words.Actions)
	c.names("condition", words.Conditions)
	c.names("sensor", words.Sensors)
	c.names("measure", namesOf(s.Measures, func(m Measure) string { return m.Name }))
	c.names("built-in agent", namesOf(s.Builtins, func(b Builtin) string { return b.Name }))
	c.names("kind of object", namesOf(s.Objects, func(k ObjectKind) string { return k.Name }))
	c.params("parameter", s.Params)
	for _, sensor := range s.Sensors {
		c.need(sensor.Step > 0 && isFinite(sensor.Step), "the sensor %q has the Step %v; it must be above 0", sensor.Name, sensor.Step)
		c.need(sensor.Min <= sensor.Max && isFinite(sensor.Max-sensor.Min), "the sensor %q runs from %v to %v, which is no range", sensor.Name, sensor.Min, sensor.Max)
	}
	for _, measure := range s.Measures {
		c.number(fmt.Sprintf("the Weight of the measure %q", measure.Name), measure.Weight, s.Params)
	}
	c.number("SizeWeight", s.SizeWeight, s.Params)
	for i, rule := range s.Rules {
		c.known("in Rules", "action", rule.Action, words.Actions)
		for _, name := range rule.Requires {
			c.known(fmt.Sprintf("in the rule of %q", rule.Action), "condition", name, words.Conditions)
		}
		c.need(rule.MinTicks >= 0 && rule.MinTicks <= fsm.MaxTimer, "the rule of %q has MinTicks %d; it must be from 0 to %d", rule.Action, rule.MinTicks, fsm.MaxTimer)
		c.need(rule.MinTicks == 0 || !s.NoTimers, "the rule of %q has MinTicks, which needs timers, and the world has NoTimers", rule.Action)
		c.need(!slices.ContainsFunc(s.Rules[:i], func(other ActionRule) bool { return other.Action == rule.Action }), "the action %q has two rules", rule.Action)
	}
	perAgent := slices.DeleteFunc(slices.Clone(s.Params), func(p Param) bool { return !p.PerAgent })
	for _, builtin := range s.Builtins {
		for _, name := range builtin.Tuned {
			c.known(fmt.Sprintf("in Tuned of %q", builtin.Name), "PerAgent parameter", name, Defaults(perAgent).Names())
		}
		for name, span := range builtin.Likely {
			c.need(slices.Contains(builtin.Tuned, name) && span[0] < span[1], "in Likely of %q, %q must be in Tuned, and have a rising range", builtin.Name, name)
		}
	}
	for _, kind := range s.Objects {
		c.params(kind.Name+" attribute", kind.Attrs)
		c.number(fmt.Sprintf("the Radius of %q", kind.Name), kind.Radius, kind.Attrs)
	}
	for _, tool := range s.MapTools {
		c.need(tool.Apply != nil, "the map tool %q has no Apply", tool.Name)
	}
}

// CheckOutcome reports an outcome that lacks one of the measures, or has too many.
func (s *Spec) CheckOutcome(out *Outcome) error {
	switch got := len(out.Measures); {
	case got < len(s.Measures):
		return fmt.Errorf("the %s world never reports its measure %q: it declares %d, and an outcome has %d", s.Name, s.Measures[got].Name, len(s.Measures), got)
	case got > len(s.Measures):
		return fmt.Errorf("the %s world reports %d measures, and declares only %d", s.Name, got, len(s.Measures))
	}
	return nil
}

type specCheck struct {
	world  string
	faults []error
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func namesOf[T any](things []T, name func(T) string) (names []string) {
	for _, thing := range things {
		names = append(names, name(thing))
	}
	return names
}

func (c *specCheck) need(holds bool, format string, args ...any) {
	if !holds {
		c.faults = append(c.faults, fmt.Errorf("the Spec of the %q world: %s", c.world, fmt.Sprintf(format, args...)))
	}
}

// names are told apart without regard to case, as users type them.
func (c *specCheck) names(kind string, names []string) {
	for i, name := range names {
		c.need(strings.TrimSpace(name) != "", "%s %d has no name", kind, i+1)
		c.need(name == "" || !slices.ContainsFunc(names[:i], func(other string) bool { return strings.EqualFold(name, other) }), "the %s %q is declared twice", kind, name)
	}
}

func (c *specCheck) known(where, kind, name string, names []string) {
	if !slices.Contains(names, name) {
		c.need(false, "%s: %v", where, suggest.Unknown(kind, name, names))
	}
}

// number checks an optional reference to a parameter.
func (c *specCheck) number(where, name string, params []Param) {
	if values := Defaults(params); name != "" && !values.Has(name) {
		c.known(where, "parameter", name, values.Names())
	} else if name != "" {
		c.need(params[values.find(name)].Choices == nil, "%s is %q, which is a choice and no number", where, name)
	}
}

// Files hold a parameter as an attribute.
var attribute = regexp.MustCompile(`^([\pL_][\pL\pN_.-]*)?$`)

func (c *specCheck) params(kind string, params []Param) {
	c.names(kind, Defaults(params).Names())
	for _, p := range params {
		c.need(attribute.MatchString(p.Name), "the %s %q needs a name of letters, digits and _", kind, p.Name)
		whole := p.Default == math.Trunc(p.Default)
		if p.Choices != nil {
			c.names(fmt.Sprintf("choice of %q", p.Name), p.Choices)
			c.need(whole && p.Default >= 0 && p.Default < float64(len(p.Choices)), "the %s %q has the Default %v, which is no index of its Choices", kind, p.Name, p.Default)
			for _, choice := range p.Choices {
				c.need(choice == strings.ToLower(strings.TrimSpace(choice)), "the choice %q of %q must be in lower case", choice, p.Name)
			}
			continue
		}
		if p.Min <= p.Max {
			c.need(p.Min <= p.Default && p.Default <= p.Max && isFinite(p.Default), "the %s %q has the Default %v, outside its range from %v to %v", kind, p.Name, p.Default, p.Min, p.Max)
		} else {
			c.need(false, "the %s %q runs from %v to %v, which is no range", kind, p.Name, p.Min, p.Max)
		}
		c.need(whole || !p.Whole, "the %s %q is Whole, and has the Default %v", kind, p.Name, p.Default)
	}
}
