package study

import (
	"fmt"
	"math"
	"strconv"

	"github.com/mooreland/mooreland/internal/base/stats"
	"github.com/mooreland/mooreland/internal/lab"
)

// A Summary is what a study found.
type Summary struct {
	Arms        []ArmSummary `json:"arms"`
	Comparisons []Comparison `json:"comparisons,omitempty"`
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

	Results  []lab.Result `json:"-"`
	Champion *lab.Result  `json:"-"` // nil before the first run
	// Population is n, where generation g ends with the episodes of n + 2ng evaluations spent.
	Population int `json:"-"`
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
}

// Summary works out the statistics. Equal runs give an equal summary, in
// whatever order or shards they were done.
func (r *Results) Summary() Summary {
	summary := Summary{Arms: make([]ArmSummary, len(r.file.Arms))}
	for _, record := range r.sorted() {
		summary.Arms[record.Arm].Results = append(summary.Arms[record.Arm].Results, record.Result)
	}
	var p []float64
	for i, arm := range r.file.Arms {
		a := &summary.Arms[i]
		a.Name = arm.Name
		a.Population, _ = strconv.Atoi(arm.Setting("population")) // a curve with none has only its shape
		a.Population = max(1, a.Population)
		a.summarise()
		for _, earlier := range summary.Arms[:i] {
			test := stats.MannWhitney(earlier.Fitnesses(), a.Fitnesses())
			summary.Comparisons = append(summary.Comparisons, Comparison{A: earlier.Name, B: a.Name, U: test.U, Effect: test.Effect})
			p = append(p, test.P)
		}
	}
	for i, adjusted := range stats.Holm(p) {
		// Six digits hide the last bits of the normal curve, which differ by platform.
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(adjusted, 'g', 6, 64), 64)
		summary.Comparisons[i].P, summary.Comparisons[i].Different = rounded, adjusted < 0.05
	}
	return summary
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

// Sentence says in plain words whether the difference is more than chance.
func (c Comparison) Sentence() string {
	p := fmt.Sprintf("p = %.3f", c.P)
	if c.P < 0.001 {
		p = "p < 0.001"
	}
	if !c.Different {
		return fmt.Sprintf("The difference between %s and %s could be chance (%s).", c.A, c.B, p)
	}
	winner, loser, share := c.A, c.B, c.Effect
	if share < 0.5 {
		winner, loser, share = c.B, c.A, 1-share
	}
	return fmt.Sprintf("%s ends fitter than %s, by more than chance (%s): it wins %.0f %% of pairs of runs.", winner, loser, p, 100*share)
}
