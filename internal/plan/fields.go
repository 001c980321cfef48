package plan

import (
	"slices"

	"github.com/mooreland/mooreland/sim"
)

// A field ties one of the [Settings] to its key and its text.
type field struct {
	sim.Param
	text func() string
	set  func(parsed float64)
}

func number[T int | float64](param sim.Param, value *T) field {
	return field{param, func() string { return param.Format(float64(*value)) }, func(parsed float64) { *value = T(parsed) }}
}

func whole(param sim.Param, value *int) field {
	param.Whole = true
	return number(param, value)
}

// An option is a word and what it stands for.
type option[T comparable] struct {
	word  string
	value T
}

// choice has its default first.
func choice[T comparable](name, help string, value *T, options []option[T]) field {
	param := sim.Param{Name: name, Help: help}
	for _, o := range options {
		param.Choices = append(param.Choices, o.word)
	}
	text := func() string {
		return options[slices.IndexFunc(options, func(o option[T]) bool { return o.value == *value })].word
	}
	return field{param, text, func(parsed float64) { *value = options[int(parsed)].value }}
}
