package study

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/stats"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
)

// level is the p below which a difference is more than chance.
const level = 0.05

// A Summary is what a study found.
type Summary struct {
	Arms        []ArmSummary `json:"arms"`
	Comparisons []Comparison `json:"comparisons,omitempty"`
	Tuning      *Tuning      `json:"tuning,omitempty"`

	Varied []string `json:"-"` // the keys of the arms' Settings
}

// An ArmSummary describes the champions of one arm's runs.
type ArmSummary struct {
	Name           string     `json:"name"`
	Runs           int        `json:"runs"`
	Solved         int        `json:"solved"`
	SolvedInterval [2]float64 `json:"solved_interval"` // 95 %, as shares
	MeanFitness    float64    `json:"mean_fitness"`
	BestFitness    float64    `json:"best_fitness"`
	// MedianEvaluations is to the first solve; nil stands for infinity.
	MedianEvaluations *float64           `json:"median_evaluations"`
	TestFitness       map[string]float64 `json:"test_fitness,omitempty"` // the mean, by test map
	// Settings are those that were varied, and any others in which arms differ.
	Settings map[string]string `json:"settings,omitempty"`
	// Weights are the scenario's own, under which fitness is given in place of those that arms were trained under.
	Weights map[string]float64 `json:"weights,omitempty"`

	Results  []lab.Result `json:"-"`
	Repeats  []int        `json:"-"` // the number of each, from 1; in one study, equal numbers have equal seeds
	Trained  []float64    `json:"-"` // the fitness of each under the arm's own weights
	Fresh    bool         `json:"-"` // they confirm a race
	Champion *lab.Result  `json:"-"` // nil before the first run
	// Population is n, where generation g ends with the episodes of n + 2ng evaluations spent.
	Population int `json:"-"`

	outline outline
	scale   scale
}

// MarshalJSON gives null for the fitness of an arm with no runs.
func (a ArmSummary) MarshalJSON() ([]byte, error) {
	type fields ArmSummary
	if a.Runs > 0 {
		return json.Marshal(fields(a))
	}
	return json.Marshal(struct {
		fields
		MeanFitness *float64 `json:"mean_fitness"`
		BestFitness *float64 `json:"best_fitness"`
	}{fields: fields(a)})
}

// A Comparison is a Mann-Whitney test of two arms' final fitness.
type Comparison struct {
	A string  `json:"a"`
	B string  `json:"b"`
	U float64 `json:"u"`
	// P is two-sided, and adjusted by Holm's method where there are several pairs.
	P float64 `json:"p"`
	// Effect is the chance that a run of A beats a run of B, with ties as half.
	Effect    float64 `json:"effect"`
	Different bool    `json:"different"` // at the 5 % level
	// Differences are all in which the arms differ, as "states (5, 1)" or "the maps".
	Differences []string `json:"differences,omitempty"`
	// UnderA is so of two scenarios that weigh the same measures differently. The test then scores both under A's weights.
	UnderA bool `json:"under_weights_of_a,omitempty"`

	empty bool // an arm has no runs
}

// Summary works out the statistics. Equal runs give an equal summary, in
// whatever order or shards they were done.
func (r *Results) Summary() Summary {
	if r.file.Race {
		return r.tuned()
	}
	summary := r.sumUp(r.file.allArms(), math.MinInt, math.MaxInt)
	summary.compare()
	return summary
}

// sumUp describes some arms by the runs whose numbers are in a range.
func (r *Results) sumUp(arms []int, from, to int) Summary {
	outlines := r.file.outlines()
	summary := Summary{Arms: make([]ArmSummary, len(arms)), Varied: variedKeys(r.file.Arms, outlines)}
	places := map[int]*ArmSummary{}
	for i, arm := range arms {
		a := &summary.Arms[i]
		a.Name, a.outline, a.scale, a.Settings = r.file.Arms[arm].Name, outlines[arm], r.file.scale(outlines, arm), map[string]string{}
		a.Population, _ = strconv.Atoi(a.outline.values["population"]) // a curve with none has only its shape
		a.Population, a.Weights, a.Fresh, places[arm] = max(1, a.Population), a.scale.shared, from > 0, a
		for _, key := range summary.Varied {
			if value, has := a.outline.values[key]; has {
				a.Settings[key] = value
			}
		}
	}
	for _, record := range r.sorted() {
		a := places[record.Arm]
		if a == nil || record.Run < from || record.Run >= to {
			continue
		}
		if r.file.Runs == 0 { // a merge, in which numbers come again
			record.Run = len(a.Results)
		}
		a.Results, a.Repeats, a.Trained = append(a.Results, a.scale.weigh(record.Result)), append(a.Repeats, record.Run+1), append(a.Trained, record.Fitness)
	}
	for i := range summary.Arms {
		summary.Arms[i].summarise()
	}
	return summary
}

func (s *Summary) compare() {
	var p []float64
	var tested []int
	for i, b := range s.Arms {
		for _, a := range s.Arms[:i] {
			c := Comparison{
				A: a.Name, B: b.Name, P: 1, Effect: 0.5, U: float64(a.Runs*b.Runs) / 2, Differences: a.outline.differences(b.outline),
				UnderA: a.scale.unlike(b.scale), empty: min(a.Runs, b.Runs) == 0,
			}
			if c.Tested() {
				first, second := a.Fitnesses(), b.Fitnesses()
				if c.UnderA {
					first, second = a.scale.fitnesses(a.Results), a.scale.fitnesses(b.Results)
				}
				test := stats.MannWhitney(first, second)
				c.U, c.Effect, p, tested = test.U, test.Effect, append(p, test.P), append(tested, len(s.Comparisons))
			}
			s.Comparisons = append(s.Comparisons, c)
		}
	}
	for i, adjusted := range stats.Holm(p) {
		// Six digits hide the last bits of the normal curve, which differ by platform.
		c := &s.Comparisons[tested[i]]
		c.P, c.Different = significant(adjusted, 6), adjusted < level
	}
}

// Tested reports whether there was anything to test.
func (c Comparison) Tested() bool { return !c.empty }

// Reweighed has a sentence for each scenario whose arms are not reported under the weights that they were trained under.
func (s Summary) Reweighed() (notes []string) {
	arms := s.Arms
	if s.Tuning != nil {
		arms = s.Tuning.Race
	}
	for _, arm := range arms {
		var weights []string
		for _, key := range slices.Sorted(maps.Keys(arm.Weights)) {
			weights = append(weights, key+"="+textfile.Format(arm.Weights[key]))
		}
		if weights != nil {
			notes = appendNew(notes, fmt.Sprintf("Every arm of %s is scored under the scenario's own %s, whatever it was trained under.", arm.outline.name, strings.Join(weights, " ")))
		}
	}
	return notes
}

func (a *ArmSummary) summarise() {
	a.Runs = len(a.Results)
	var toSolve []float64
	for i, result := range a.Results {
		if result.Solved {
			a.Solved++
		}
		if a.Champion == nil || result.Fitness > a.BestFitness {
			a.Champion, a.BestFitness = &a.Results[i], result.Fitness
		}
		a.MeanFitness += result.Fitness
		toSolve = append(toSolve, math.Inf(1))
		if result.EvaluationsToSolve != nil {
			toSolve[i] = float64(*result.EvaluationsToSolve)
		}
		for _, test := range result.Tests {
			if a.TestFitness == nil {
				a.TestFitness = map[string]float64{}
			}
			a.TestFitness[test.Map] += test.Fitness / float64(a.Runs)
		}
	}
	a.MeanFitness /= float64(max(1, a.Runs))
	a.SolvedInterval[0], a.SolvedInterval[1] = stats.Wilson(a.Solved, a.Runs)
	if median := stats.Quantile(toSolve, 0.5); median < math.Inf(1) {
		a.MedianEvaluations = &median
	}
}

// Fitnesses lists each run's final fitness.
func (a ArmSummary) Fitnesses() []float64 {
	values := make([]float64, len(a.Results))
	for i, result := range a.Results {
		values[i] = result.Fitness
	}
	return values
}

// A Band is the quartiles of the runs' best fitness after the budget of so many evaluations.
type Band struct{ Evaluations, Low, Median, High float64 }

// Curve returns up to 200 bands. A run that stopped early keeps its last value.
func (a ArmSummary) Curve() (curve []Band) {
	longest := 0
	for _, result := range a.Results {
		longest = max(longest, len(result.Best))
	}
	values, points := make([]float64, len(a.Results)), min(longest, 200)
	for point := range points {
		generation := point * (longest - 1) / max(1, points-1)
		for i, result := range a.Results {
			values[i] = result.Best[min(generation, len(result.Best)-1)]
		}
		curve = append(curve, Band{float64(a.Population * (1 + 2*generation)), stats.Quantile(values, 0.25), stats.Quantile(values, 0.5), stats.Quantile(values, 0.75)})
	}
	return curve
}

func pText(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	return fmt.Sprintf("p = %.3f", p)
}

// Contrast names all in which the arms differ, or is "".
func (c Comparison) Contrast() string {
	if c.Differences == nil {
		return ""
	}
	return "They differ in " + strings.Join(c.Differences, ", ") + "."
}

// NamesTell reports whether the arms' names hold all in which they differ.
func (c Comparison) NamesTell() bool {
	return !slices.ContainsFunc(c.Differences, func(difference string) bool {
		key, _, _ := strings.Cut(difference, " (")
		return !strings.Contains(c.A, " "+key+"=")
	})
}

// Sentence says in plain words whether the difference is more than chance.
func (c Comparison) Sentence() string {
	p := pText(c.P)
	if c.empty {
		return fmt.Sprintf("%s and %s cannot be compared until each has a finished run.", c.A, c.B)
	}
	if c.UnderA {
		p += ", with both under the weights of " + c.A
	}
	if !c.Different {
		return fmt.Sprintf("The difference in final fitness between %s and %s could be chance (%s).", c.A, c.B, p)
	}
	winner, loser, share := c.A, c.B, c.Effect
	if share < 0.5 {
		winner, loser, share = c.B, c.A, 1-share
	}
	return fmt.Sprintf("%s ends fitter than %s, by more than chance (%s): it wins %.0f %% of pairs of runs.", winner, loser, p, 100*share)
}
