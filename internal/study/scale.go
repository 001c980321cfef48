package study

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// A formula is how an arm's fitness is made up, so that a report can weigh its runs anew without the world.
type formula struct {
	Terms []term `json:"terms"`
}

// A term is a weight, and what it weighs.
type term struct {
	Key     string  `json:"key"`
	Measure string  `json:"measure,omitempty"` // without one, the machine's transitions
	Crew    int     `json:"crew,omitempty"`    // how many agents are charged for those
	Own     float64 `json:"own"`               // the weight, as the scenario gives it
}

func formulaOf(p plan.Plan, own func(key string) float64) *formula {
	if p.League() {
		p = p.SeenBy(0) // whose scores are those of the run
	}
	spec, f := p.Spec(), &formula{Terms: []term{}}
	if spec.SizeWeight != "" {
		company, _ := p.Scenario.Company() // the plan has been run, or prepared
		f.Terms = append(f.Terms, term{Key: spec.SizeWeight, Crew: company.Crew(), Own: own(spec.SizeWeight)})
	}
	for _, measure := range spec.Measures {
		if measure.Weight != "" {
			f.Terms = append(f.Terms, term{Key: measure.Weight, Measure: measure.Name, Own: own(measure.Weight)})
		}
	}
	return f
}

// A scale is the weights under which an arm is reported.
type scale struct {
	terms   []term
	weights map[string]float64
	shared  map[string]float64 // those that are the scenario's own, where arms were trained under others
}

// kin lists the arms of the same scenario as one.
func kin(outlines []outline, of int) (arms []int) {
	for i, o := range outlines {
		if o.name == outlines[of].name && o.world == outlines[of].world {
			arms = append(arms, i)
		}
	}
	return arms
}

// scale gives each weight that was varied, or differs among a scenario's arms, the scenario's own value.
func (f *studyFile) scale(outlines []outline, arm int) scale {
	if f.Arms[arm].Formula == nil {
		return scale{}
	}
	s := scale{f.Arms[arm].Formula.Terms, map[string]float64{}, map[string]float64{}}
	for _, t := range s.terms {
		own, varied := t.Own, false
		for _, other := range slices.Backward(kin(outlines, arm)) {
			value, has := outlines[other].values[t.Key]
			varied = varied || has && value != outlines[arm].values[t.Key] || slices.Contains(f.Arms[other].Varied, strings.ToLower(t.Key))
			if theirs := f.Arms[other].Formula; theirs != nil { // of two scenarios with one name, the first counts
				if index := slices.IndexFunc(theirs.Terms, func(u term) bool { return u.Key == t.Key }); index >= 0 {
					own = theirs.Terms[index].Own
				}
			}
		}
		s.weights[t.Key], _ = strconv.ParseFloat(outlines[arm].values[t.Key], 64) // as we wrote it
		if varied {
			s.weights[t.Key], s.shared[t.Key] = own, own
		}
	}
	return s
}

func (s scale) fitness(measures map[string]float64, transitions int) (sum float64) {
	for _, t := range s.terms {
		amount := measures[t.Measure]
		if t.Measure == "" {
			amount = float64(t.Crew * transitions)
		}
		sum += float64(s.weights[t.Key] * amount)
	}
	return significant(sum, 12) // a sum of means has noise in its last bits
}

func significant(value float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return rounded
}

// weigh returns a run with its champion's scores under the scale.
func (s scale) weigh(result lab.Result) lab.Result {
	if len(s.shared) == 0 {
		return result
	}
	result.Fitness, result.TaskScore = s.fitness(result.Measures, result.Transitions), s.fitness(result.Measures, 0)
	result.Tests = slices.Clone(result.Tests)
	for i, test := range result.Tests {
		result.Tests[i].Fitness = s.fitness(test.Measures, result.Transitions)
	}
	return result
}

func (s scale) fitnesses(results []lab.Result) (all []float64) {
	for _, result := range results {
		all = append(all, s.fitness(result.Measures, result.Transitions))
	}
	return all
}

// unlike reports two scales that give the same measures different weights.
func (s scale) unlike(other scale) bool {
	alike := func(a, b term) bool { return a.Key == b.Key && a.Measure == b.Measure && a.Crew == b.Crew }
	return slices.EqualFunc(s.terms, other.terms, alike) && !maps.Equal(s.weights, other.weights)
}

// RecallFormulas asks the worlds for what saved runs and studies of version 1 do not hold,
// where it matters: in arms of a world whose parameters differ. It warns of each that it cannot open.
func (r *Results) RecallFormulas(worlds setup.Worlds) (warnings []string) {
	outlines := r.file.outlines()
	for i, arm := range r.file.Arms {
		o := outlines[i]
		if arm.Formula != nil || !slices.ContainsFunc(outlines, func(other outline) bool {
			return other.world == o.world && slices.ContainsFunc(o.keys[:o.params], func(key string) bool { return other.values[key] != o.values[key] })
		}) {
			continue
		}
		p, err := r.file.Parts.unpack(arm.Saved).Load(worlds, arm.Name, 1)
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("if its weights differ from the other arms', its fitness cannot be compared with theirs: %v", err))
			continue
		}
		r.file.Arms[i].Formula = formulaOf(p, func(key string) float64 { return r.file.ownWeight(worlds, p, outlines, i, key) })
	}
	return warnings
}

// ownWeight takes it from an arm whose command left it alone, or from the built-in scenario, or else from the world.
func (f *studyFile) ownWeight(worlds setup.Worlds, p plan.Plan, outlines []outline, arm int, key string) float64 {
	sets := regexp.MustCompile(`(?i)[ '"]` + regexp.QuoteMeta(key) + ` *=`)
	for _, other := range kin(outlines, arm) {
		value, err := strconv.ParseFloat(outlines[other].values[key], 64)
		if err == nil && !slices.ContainsFunc(f.Arms[other].commands, sets.MatchString) {
			return value
		}
	}
	if scenario, found, _ := worlds.Scenario(p.Scenario.Name); found && scenario.Spec().Name == p.Spec().Name && scenario.Params.Has(key) {
		return scenario.Params.Float(key)
	}
	return sim.Defaults(p.Scenario.Params.Params()).Float(key)
}
