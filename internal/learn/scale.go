package learn

import (
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/mooreland/mooreland/sim"
)

// A scale is the thresholds that are worth trying on a sensor.
type scale struct {
	cuts   []float64 // rising
	levels []uint8   // by tick: how many cuts the value is not below
}

// newScale takes the sensor's own steps, and round numbers that lie as densely as its values.
func newScale(sensor sim.Sensor, values []float64) scale {
	const mostSteps, mostRound = 100, 120
	seen := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
	slices.Sort(seen)
	seen = slices.Compact(seen)
	var s scale
	if steps := (sensor.Max - sensor.Min) / sensor.Step; steps <= mostSteps {
		for i := range int(math.Round(steps)) + 1 {
			s.cuts = append(s.cuts, trimmed(sensor.Min+float64(float64(i)*sensor.Step)))
		}
	}
	gaps := min(len(seen)-1, mostRound)
	for i := range gaps {
		s.cuts = append(s.cuts, roundest(seen[i*(len(seen)-1)/gaps], seen[(i+1)*(len(seen)-1)/gaps]))
	}
	slices.Sort(s.cuts)
	s.cuts = slices.Compact(s.cuts)
	for _, value := range values {
		s.levels = append(s.levels, uint8(level(s.cuts, value)))
	}
	return s
}

func level(cuts []float64, value float64) int {
	return sort.Search(len(cuts), func(i int) bool { return value < cuts[i] })
}

// trimmed drops the tail that sums of decimal fractions grow.
func trimmed(value float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 12, 64), 64) // it has just been written
	return short + 0                                                            // never −0
}

// roundest returns a number with few digits that is above low, and at most high.
func roundest(low, high float64) float64 {
	if low < 0 && high >= 0 {
		return 0
	}
	top := int(math.Ceil(math.Log10(max(-low, high))))
	for power := top; power > top-12; power-- {
		for _, step := range []float64{math.Pow10(power), math.Pow10(power) / 2} {
			if near := trimmed(math.Round((low/2+high/2)/step) * step); near > low && near <= high {
				return near
			} else if near := trimmed(near + step); near > low && near <= high {
				return near
			}
		}
	}
	return high
}

func isStep(sensor sim.Sensor, threshold float64) bool {
	steps := (threshold - sensor.Min) / sensor.Step
	return threshold >= sensor.Min && threshold <= sensor.Max && math.Abs(steps-math.Round(steps)) < 1e-9
}

// timerCuts has every short wait, and longer ones ever more sparsely.
func timerCuts(longest int) (cuts []float64) {
	for wait := 1; wait <= longest; wait += 1 + wait/64 {
		cuts = append(cuts, float64(wait))
	}
	return cuts
}
