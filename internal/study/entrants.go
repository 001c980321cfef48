package study

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// mostEntrants bounds a race whose values are not all given.
const mostEntrants = 64

// Entrants returns the arms of a race, the scenario's own settings first. The given axes are all
// tried. A key without one gets values around its own; of many combinations, the plan's seed draws some.
func Entrants(base plan.Plan, shared []setup.Setting, keys []string, given []Axis) ([]Arm, error) {
	own, err := base.With(shared...)
	if err != nil {
		return nil, err
	}
	axes := slices.Clone(given)
	for _, key := range keys {
		if !slices.ContainsFunc(axes, func(a Axis) bool { return strings.EqualFold(a.Key, key) }) {
			axes = append(axes, Axis{Key: key})
		}
	}
	var first []setup.Setting
	for i, axis := range axes {
		values, param, err := tunable(own, axis.Key)
		if err != nil {
			return nil, err
		}
		first = append(first, setup.Setting{Key: axis.Key, Value: values.Text(axis.Key)})
		if axis.Values == nil {
			axes[i].Values = around(own, param, values.Float(axis.Key))
		}
	}
	arms, err := field(base, shared, first, axes, len(given), own.Seed)
	if err == nil && len(arms) < 2 {
		err = errors.New("there is no other setting to race against the scenario's own")
	}
	return arms, err
}

// field enters each combination of the first axes, which the user gave, and then some with the others.
func field(base plan.Plan, shared, own []setup.Setting, axes []Axis, given int, seed uint64) (arms []Arm, err error) {
	enter := func(varied []setup.Setting) error {
		arm, err := NewArm(base, shared, varied)
		if err == nil {
			err = arm.Plan.Check()
		}
		if err == nil && !slices.ContainsFunc(arms, func(a Arm) bool { return a.Plan.Same(arm.Plan) }) {
			arms = append(arms, arm)
		}
		return err
	}
	combinations, err := Combinations(axes[:given])
	if err != nil {
		return nil, err
	}
	for _, combination := range slices.Concat([][]setup.Setting{own[:given]}, combinations) {
		if err := enter(slices.Concat(combination, own[given:])); err != nil {
			return nil, err
		}
	}
	// Values that we chose may not go with the other settings, and are then left out.
	limit, r := max(mostEntrants, min(2*len(arms), MaxArms)), rng.New(seed, plan.StudyStream, math.MaxUint64)
	for i := given; i < len(axes); i++ {
		for _, value := range axes[i].Values {
			varied := slices.Clone(own)
			varied[i].Value = value
			if len(arms) < limit {
				_ = enter(varied)
			}
		}
	}
	for try := 0; given < len(axes) && len(arms) < limit && try < 20*limit; try++ {
		varied := slices.Clone(own)
		for i, axis := range axes {
			if i < given || r.IntN(2) == 0 { // one bad value spoils a combination, so half stay as they are
				varied[i].Value = axis.Values[r.IntN(len(axis.Values))]
			}
		}
		_ = enter(varied)
	}
	return arms, nil
}

// tunable finds a parameter of the world or a setting of the search.
func tunable(p plan.Plan, key string) (sim.Values, sim.Param, error) {
	for _, values := range []sim.Values{p.Scenario.Params, p.Form()} {
		if index := slices.IndexFunc(values.Params(), func(param sim.Param) bool { return strings.EqualFold(param.Name, key) }); index >= 0 {
			return values, values.Params()[index], nil
		}
	}
	if strings.EqualFold(key, "seed") || strings.EqualFold(key, layoutSeedKey) {
		return sim.Values{}, sim.Param{}, fmt.Errorf("%s is luck, and cannot be tuned", key)
	}
	return sim.Values{}, sim.Param{}, suggest.Unknown("parameter", key, slices.Concat(p.Scenario.Params.Names(), p.Form().Names()))
}

// around lists the values to try for a setting, its own among them.
func around(p plan.Plan, param sim.Param, own float64) (texts []string) {
	if param.Choices != nil {
		return param.Choices
	}
	least, weighs := math.Inf(1), false
	for _, t := range formulaOf(p, p.Scenario.Params.Float).Terms {
		weighs = weighs || t.Key == param.Name
		if t.Own != 0 {
			least = min(least, math.Abs(t.Own))
		}
	}
	if math.IsInf(least, 1) {
		least = 1
	}
	values := []float64{own / 4, own / 2, 2 * own, 4 * own}
	switch span := param.Max - param.Min; {
	case weighs && own == 0:
		values = []float64{-10 * least, -least, -least / 10, least / 10, least, 10 * least}
	case weighs:
		values = []float64{0, own / 4, own / 2, 2 * own, 4 * own}
	case own == 0 && span <= 1:
		values = []float64{span / 20, span / 5, span / 2, span}
	case own == 0:
		values = []float64{-1, 1, 4, 16, 64}
	}
	texts = []string{param.Format(own)}
	for _, value := range values {
		if param.Whole {
			value = math.Round(value)
		}
		texts = appendNew(texts, param.Format(min(max(significant(value, 6), param.Min), param.Max)))
	}
	return texts
}
