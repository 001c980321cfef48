package script

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/starbox"
)

// A wrongAnswer is the error of a function that gave the wrong type.
type wrongAnswer struct{ error }

// refuse ends the episode, unless something else has.
func (s *scene) refuse(function starlark.Callable, who string, value starlark.Value, cause string) {
	given := suggest.Shorten(starbox.Brief(value))
	if callable, ok := value.(starlark.Callable); ok {
		given, cause = "a function", fmt.Sprintf("%s; to call it, write %s(me)", cause, callable.Name())
	} else if defined, ok := function.(*starlark.Function); ok && value == starlark.None && defined.Name() != "lambda" {
		cause += "; is a return missing?"
	}
	s.err = cmp.Or(s.err, error(wrongAnswer{fmt.Errorf("%s: %s gave %s, %s", s.where(function), who, given, cause)}))
}

// asTruth takes 0 and 1 for False and True.
func asTruth(value starlark.Value) (holds, ok bool) {
	switch value := value.(type) {
	case starlark.Bool:
		return bool(value), true
	case starlark.Int:
		n, small := value.Int64()
		return n == 1, small && (n == 0 || n == 1)
	}
	return false, false
}

// holds is false for a hook that the script lacks.
func (s *scene) holds(function starlark.Callable, who func() string) bool {
	value := s.run(function, true)
	holds, ok := asTruth(value)
	if ok || function == nil {
		return holds
	} else if s.source.FirstRules {
		return bool(value.Truth())
	}
	s.refuse(function, who(), value, "which is neither True nor False")
	return false
}

func (s *scene) Condition(number int) bool {
	return s.holds(s.conditions[number-1], func() string { return fmt.Sprintf("the condition %q", s.declared.Conditions[number-1].Name) })
}

func (s *scene) ask(hook int) bool {
	return s.holds(s.hooks[hook], func() string { return hookNames()[hook] })
}

// asReading takes a truth for 0 or 1.
func asReading(value starlark.Value, most float64) (float64, bool) {
	switch value {
	case starlark.False:
		return 0, true
	case starlark.True:
		return 1, true
	}
	f, ok := starlark.AsFloat(value)
	return f, ok && math.Abs(f) <= most
}

func (s *scene) read(function starlark.Callable, kind, name string, most float64) float64 {
	value := s.run(function, true)
	if f, ok := asReading(value, most); ok {
		return f
	}
	s.refuse(function, fmt.Sprintf("the %s %q", kind, name), value, "which is no usable number")
	return 0
}

func (s *scene) Sensor(number int) float64 {
	return s.read(s.sensors[number-1], "sensor", s.declared.Sensors[number-1].Name, math.Inf(1))
}

func (s *scene) measure(index int) float64 {
	return s.read(s.measures[index], "measure", s.declared.Measures[index].Name, maxNumber)
}

// act runs a phase of an action. Actions often share helpers that return
// something, so only a function is refused: it was meant to be called.
func (s *scene) act(action, phase int) {
	function := s.actions[action-1][phase]
	if value := s.run(function, false); starbox.IsCallable(value) && !s.source.FirstRules {
		s.refuse(function, fmt.Sprintf("the action %q", s.declared.Actions[action-1].Name), value, "which does nothing")
	}
}

// perform runs setup or tick.
func (s *scene) perform(hook int) { s.wantNothing(hook, s.run(s.hooks[hook], false)) }

// performShared runs setup_shared or tick_shared.
func (s *scene) performShared(hook int) {
	if s.hooks[hook] != nil {
		s.turnTo(s.common)
		s.perform(hook)
	}
}

func (s *scene) wantNothing(hook int, value starlark.Value) {
	if value != starlark.None && !s.source.FirstRules {
		s.refuse(s.hooks[hook], hookNames()[hook], value, "but what it gives is never used")
	}
}

// withOtherWrongAnswers asks all that only reads, so that one error names each function to mend.
func (s *scene) withOtherWrongAnswers(first error) error {
	if _, ok := first.(wrongAnswer); !ok {
		return first
	}
	all, before := []error{first}, s.err
	try := func(ask func()) {
		const most = 5
		s.err = nil
		ask()
		if _, ok := s.err.(wrongAnswer); ok && len(all) < most && !slices.ContainsFunc(all, func(err error) bool { return err.Error() == s.err.Error() }) {
			all = append(all, s.err)
		}
	}
	s.each(func() {
		if s.me.index > 0 {
			return
		}
		for i := range s.conditions {
			try(func() { s.Condition(i + 1) })
		}
		for i := range s.sensors {
			try(func() { s.Sensor(i + 1) })
		}
		for i := range s.measures {
			try(func() { s.measure(i) })
		}
		try(func() { s.ask(solvedHook) })
		try(func() { s.ask(overHook) })
	})
	s.err = before
	return errors.Join(all...)
}
