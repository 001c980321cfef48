package sim

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// A Param declares a number that users can set, or a choice among words.
type Param struct {
	Name, Help string
	Default    float64 // for a choice, its index
	Min, Max   float64
	Whole      bool
	Choices    []string
	PerAgent   bool   // a scenario may give each agent its own value
	Live       bool   // an [Adjustable] scene takes a new value without a restart
	Group      string // the heading under which the window folds it away, if it is one of many
}

// WeightParam declares what fitness gives for each of something.
func WeightParam(name, each string, value float64) Param {
	return Param{Name: name, Help: "Fitness for each " + each, Default: value, Min: -1e6, Max: 1e6}
}

// Parse reads a value, and says what is allowed if it is not.
func (p Param) Parse(text string) (float64, error) {
	if p.Choices != nil {
		index := slices.Index(p.Choices, strings.ToLower(strings.TrimSpace(text)))
		if index < 0 {
			return 0, suggest.Unknown(p.Name, text, p.Choices)
		}
		return float64(index), nil
	}
	// Read as a decimal comma, "1,000" would silently become 1.
	thousands := p.Whole && strings.Contains(text, ",")
	value, err := textfile.LoneNumber(text)
	if err != nil || thousands || value < p.Min || value > p.Max || p.Whole && value != math.Trunc(value) {
		return 0, fmt.Errorf("%s must be %s, not %q", p.Name, p.Range(), suggest.Shorten(text))
	}
	return value, nil
}

// Format writes a value as Parse reads it.
func (p Param) Format(value float64) string {
	if p.Choices != nil {
		return p.Choices[int(value)]
	}
	return textfile.Format(value)
}

// Range words what is allowed.
func (p Param) Range() string {
	if p.Choices != nil {
		return strings.Join(p.Choices, " or ")
	}
	kind := "a number"
	if p.Whole {
		kind = "a whole number"
	}
	return fmt.Sprintf("%s from %s to %s", kind, p.Format(p.Min), p.Format(p.Max))
}

// Values give each of a list of parameters a value. They never change: With
// returns a copy. Asking for an undeclared name is a fault in the program, and panics.
type Values struct {
	params  []Param
	numbers []float64
}

// Defaults returns the parameters' default values.
func Defaults(params []Param) Values {
	v := Values{params, make([]float64, len(params))}
	for i, param := range params {
		v.numbers[i] = param.Default
	}
	return v
}

// Params returns the declarations.
func (v Values) Params() []Param { return v.params }

// Names lists the parameters.
func (v Values) Names() []string {
	names := make([]string, len(v.params))
	for i, param := range v.params {
		names[i] = param.Name
	}
	return names
}

func (v Values) find(name string) int {
	return slices.IndexFunc(v.params, func(p Param) bool { return strings.EqualFold(p.Name, name) })
}

// Equal reports whether two values of the same parameters are alike.
func (v Values) Equal(other Values) bool { return slices.Equal(v.numbers, other.numbers) }

// Has reports whether a parameter is declared.
func (v Values) Has(name string) bool { return v.find(name) >= 0 }

// With returns the values with one set from text.
func (v Values) With(name, text string) (Values, error) {
	index := v.find(name)
	if index < 0 {
		return v, suggest.Unknown("parameter", name, v.Names())
	}
	number, err := v.params[index].Parse(text)
	if err != nil {
		return v, err
	}
	v.numbers = slices.Clone(v.numbers)
	v.numbers[index] = number
	return v, nil
}

// An UndeclaredError is the panic of asking for a parameter that is not declared.
type UndeclaredError struct{ error }

func (v Values) declared(name string) int {
	index := v.find(name)
	if index < 0 {
		panic(UndeclaredError{suggest.Unknown("parameter", name, v.Names())})
	}
	return index
}

// Float returns a number.
func (v Values) Float(name string) float64 { return v.numbers[v.declared(name)] }

// Int returns a whole number, or the index of a choice.
func (v Values) Int(name string) int { return int(v.Float(name)) }

// Text returns a value as people write it.
func (v Values) Text(name string) string {
	index := v.declared(name)
	return v.params[index].Format(v.numbers[index])
}
