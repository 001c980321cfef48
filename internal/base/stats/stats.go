// Package stats is the statistics that comparisons of runs need.
package stats

import (
	"math"
	"slices"

	"github.com/aclements/go-moremath/stats"
)

// Quantile interpolates between the nearest values, as R and NumPy do by
// default. Values may be +Inf.
func Quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	place := float64(share * float64(len(sorted)-1))
	low, high := sorted[int(math.Floor(place))], sorted[int(math.Ceil(place))]
	if low == high {
		return low
	}
	return low + float64((high-low)*(place-math.Floor(place)))
}

// Wilson returns the 95 % score interval for a rate.
func Wilson(successes, trials int) (low, high float64) {
	if trials == 0 {
		return 0, 1
	}
	const z = 1.959963984540054
	n, k := float64(trials), float64(successes)
	middle, spread := k+z*z/2, float64(z*math.Sqrt(k*(n-k)/n+z*z/4))
	low, high = (middle-spread)/(n+z*z), (middle+spread)/(n+z*z)
	if successes == 0 {
		low = 0
	}
	if successes == trials {
		high = 1
	}
	return low, high
}

// MeanInterval returns the mean of two or more values, and its 95 % interval by Student's t.
func MeanInterval(values []float64) (mean float64, interval [2]float64) {
	mean, interval[0], interval[1] = stats.MeanCI(values, 0.95)
	return mean, interval
}

// A RankTest is the result of a two-sided Mann-Whitney U test.
type RankTest struct {
	U, P float64
	// Effect is Vargha and Delaney's A: the chance that a value of the first
	// sample beats one of the second, with ties as half.
	Effect float64
}

// MannWhitney compares two samples. It is exact for small ones, and otherwise
// uses the normal approximation with corrections for ties and continuity.
func MannWhitney(a, b []float64) RankTest {
	pairs := float64(len(a) * len(b))
	// Ties make the exact distribution lopsided, so each tail is asked for itself.
	below, errBelow := stats.MannWhitneyUTest(a, b, stats.LocationLess)
	above, errAbove := stats.MannWhitneyUTest(b, a, stats.LocationLess)
	if errBelow != nil || errAbove != nil { // a sample is empty, or all values are equal
		return RankTest{U: pairs / 2, P: 1, Effect: 0.5}
	}
	return RankTest{U: below.U, P: min(1, 2*min(below.P, above.P)), Effect: below.U / pairs}
}

// Holm adjusts p-values for their being several, so that the chance of any
// false alarm among them stays at the level asked for.
func Holm(p []float64) []float64 {
	sorted, adjusted := slices.Sorted(slices.Values(p)), make([]float64, len(p))
	for i, value := range p {
		for rank := 0; rank < len(p) && sorted[rank] <= value; rank++ {
			adjusted[i] = max(adjusted[i], min(1, float64(len(p)-rank)*sorted[rank]))
		}
	}
	return adjusted
}
