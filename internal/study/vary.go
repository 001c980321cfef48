package study

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
)

// MaxArms is the most that varying settings may make.
const MaxArms = 256

var errManyArms = fmt.Errorf("it makes more than the limit of %d arms", MaxArms)

// An Axis is a setting, and the values that arms give it.
type Axis struct {
	Key    string
	Values []string
}

// ParseAxis reads values between commas. Each may be a range, as FROM:TO or FROM:TO:STEP.
func ParseAxis(key, text string) (Axis, error) {
	axis := Axis{Key: strings.TrimSpace(key)}
	for item := range strings.SplitSeq(text, ",") {
		values, err := expand(strings.TrimSpace(item))
		if err != nil {
			return axis, fmt.Errorf("%s=%s: %w", axis.Key, suggest.Shorten(item), err)
		}
		axis.Values = append(axis.Values, values...)
		if len(axis.Values) > MaxArms {
			return axis, fmt.Errorf("%s: %w", axis.Key, errManyArms)
		}
	}
	return axis, nil
}

// expand counts in fractions, so that three steps of 0.1 are 0.3.
func expand(item string) (values []string, err error) {
	texts := strings.Split(item, ":")
	if _, err := textfile.Number(texts[0]); len(texts) == 1 || err != nil && texts[0] != "" {
		return []string{item}, nil
	}
	numbers := [3]*big.Rat{2: big.NewRat(1, 1)}
	for i, text := range texts {
		value, err := textfile.Number(strings.TrimSpace(text))
		if err != nil || i > 2 {
			return nil, errors.New("a range is FROM:TO or FROM:TO:STEP, such as 2:6 or 0:1:0.25")
		}
		numbers[i], _ = new(big.Rat).SetString(textfile.Format(value))
	}
	from, to, step := numbers[0], numbers[1], numbers[2].Abs(numbers[2])
	span := new(big.Rat).Sub(to, from)
	switch {
	case len(texts) == 2 && !(from.IsInt() && to.IsInt()):
		return nil, errors.New("a range of fractions needs a step, as in 0.1:0.5:0.1")
	case step.Sign() == 0 || span.Sign() != 0 && new(big.Rat).Abs(span).Cmp(step) < 0:
		return nil, errors.New("the step comes last, and must be above 0 and within the range")
	case span.Sign() < 0:
		step.Neg(step)
	}
	for ; from.Cmp(to)*step.Sign() <= 0; from.Add(from, step) {
		if len(values) == MaxArms {
			return nil, errManyArms
		}
		value, _ := from.Float64()
		values = append(values, textfile.Format(value))
	}
	return values, nil
}

// Combinations returns every way to give each setting one of its values.
func Combinations(axes []Axis) ([][]setup.Setting, error) {
	combinations := [][]setup.Setting{nil}
	for _, axis := range axes {
		if len(combinations)*len(axis.Values) > MaxArms {
			return nil, errManyArms
		}
		var longer [][]setup.Setting
		for _, combination := range combinations {
			for _, value := range axis.Values {
				longer = append(longer, append(slices.Clip(combination), setup.Setting{Key: axis.Key, Value: value, Where: "--vary"}))
			}
		}
		combinations = longer
	}
	return combinations, nil
}

// NewArm returns the plan with the settings that all arms share, and those that it is named for.
func NewArm(base plan.Plan, shared, varied []setup.Setting) (arm Arm, err error) {
	arm.Name = base.Scenario.Name
	for _, setting := range varied {
		arm.Name, arm.varied = arm.Name+" "+setting.Key+"="+setting.Value, append(arm.varied, strings.ToLower(setting.Key))
	}
	arm.Plan, err = base.With(slices.Concat(shared, varied)...)
	return arm, err
}
