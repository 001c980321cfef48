package stats

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Newcombe (1998), Statistics in Medicine 17, table I, method 3.
func TestWilsonMatchesNewcombe(t *testing.T) {
	for _, c := range [][4]float64{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}} {
		low, high := Wilson(int(c[0]), int(c[1]))
		near(t, "the low end", low, c[2], 5e-5)
		near(t, "the high end", high, c[3], 5e-5)
	}
}

// The permeability of two kinds of placenta, from Hollander and Wolfe,
// Nonparametric Statistical Methods: U = 35, one-sided p = 0.1272.
func TestMannWhitneyMatchesHollanderAndWolfe(t *testing.T) {
	test := MannWhitney([]float64{0.80, 0.83, 1.89, 1.04, 1.45, 1.38, 1.91, 1.64, 0.73, 1.46}, []float64{1.15, 0.88, 0.90, 0.74, 1.21})
	near(t, "U", test.U, 35, 0)
	near(t, "p", test.P, 2*0.1272, 1e-4)
	near(t, "A", test.Effect, 0.7, 1e-12)
}

func wins(a, b []float64) (u float64) {
	for _, x := range a {
		for _, y := range b {
			u += float64(1+cmp.Compare(x, y)) / 2
		}
	}
	return u
}

// Fitness is full of ties, so the exact test is held to counting every way of
// dealing the values into two samples.
func TestMannWhitneyWithTiesEqualsEnumeration(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 150 {
		values, split, kinds := make([]float64, 11), 3+r.IntN(4), 2+r.IntN(4)
		for i := range values {
			values[i] = float64(r.IntN(kinds))
		}
		observed := wins(values[:split], values[split:])
		var below, above, deals float64
		for mask := range uint(1 << len(values)) {
			if bits.OnesCount(mask) != split {
				continue
			}
			var samples [2][]float64
			for i, value := range values {
				samples[mask>>i&1] = append(samples[mask>>i&1], value)
			}
			u := wins(samples[1], samples[0])
			deals++
			if u <= observed {
				below++
			}
			if u >= observed {
				above++
			}
		}
		test := MannWhitney(values[:split], values[split:])
		near(t, fmt.Sprint("p of ", values[:split], values[split:]), test.P, min(1, 2*min(below, above)/deals), 1e-9)
		near(t, "U", test.U, observed, 0)
	}
}

func TestFalseAlarmsAreOneInTwenty(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for name, draw := range map[string]func() float64{"smooth": r.NormFloat64, "tied": func() float64 { return []float64{1430, 1430, 1430, 1410, -20}[r.IntN(5)] }} {
		alarms, a, b := 0, make([]float64, 60), make([]float64, 60)
		for range 10_000 {
			for i := range a {
				a[i], b[i] = draw(), draw()
			}
			if MannWhitney(a, b).P < 0.05 {
				alarms++
			}
		}
		t.Logf("%s: %d of 10000", name, alarms)
		near(t, name, float64(alarms), 500, 60)
	}
}

func TestQuantileAndHolm(t *testing.T) {
	near(t, "the first quartile", Quantile([]float64{4, 1, 3, 2}, 0.25), 1.75, 0)
	if median := Quantile([]float64{1, math.Inf(1)}, 0.5); !math.IsInf(median, 1) || Quantile([]float64{1, 2, math.Inf(1)}, 0.5) != 2 {
		t.Errorf("with infinity the median is %v", median)
	}
	if got := Holm([]float64{0.01, 0.04, 0.03, 0.005}); !slices.Equal(got, []float64{0.03, 0.06, 0.06, 0.02}) {
		t.Errorf("got %v", got)
	}
}
