package lab

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/sim"
)

// numbersEncoding is the real-valued genome: a gene for each tuned parameter of
// a built-in agent. Searches start anywhere in the ranges, and never from the defaults.
type numbersEncoding struct {
	params []sim.Param
	pm     float64
}

func newNumbersEncoding(values sim.Values, tuned []string, pm float64) *numbersEncoding {
	params := slices.DeleteFunc(slices.Clone(values.Params()), func(p sim.Param) bool { return !slices.Contains(tuned, p.Name) })
	return &numbersEncoding{params, pm}
}

// fit brings a value into range, with as few digits as tell a thousandth of it apart.
func fit(p sim.Param, value float64) float64 {
	scale := 1.0
	for !p.Whole && scale < 1e9 && scale*(p.Max-p.Min) < 1e3 {
		scale *= 10
	}
	return min(max(math.Round(value*scale)/scale, p.Min), p.Max)
}

// nudged moves a value by about a share of its range.
func nudged(p sim.Param, value, share float64, r *rand.Rand) float64 {
	bell := r.Float64() + r.Float64() + r.Float64() + r.Float64() - 2
	return fit(p, value+float64(2*bell*share*(p.Max-p.Min)))
}

func (e *numbersEncoding) Genes() int { return len(e.params) }

func (e *numbersEncoding) Random(r *rand.Rand) *genome {
	numbers := map[string]float64{}
	for _, p := range e.params {
		numbers[p.Name] = fit(p, p.Min+float64(r.Float64()*(p.Max-p.Min)))
	}
	return &genome{numbers: numbers}
}

func (e *numbersEncoding) Cross(a, b *genome, swap []bool) (*genome, *genome) {
	first, second := maps.Clone(a.numbers), maps.Clone(b.numbers)
	for i, p := range e.params {
		if swap[i] {
			first[p.Name], second[p.Name] = second[p.Name], first[p.Name]
		}
	}
	return &genome{numbers: first}, &genome{numbers: second}
}

func (e *numbersEncoding) Mutate(g *genome, r *rand.Rand) *genome {
	numbers := maps.Clone(g.numbers)
	for _, p := range e.params {
		if r.Float64() < e.pm {
			numbers[p.Name] = nudged(p, numbers[p.Name], 0.1, r)
		}
	}
	return &genome{numbers: numbers}
}

func (e *numbersEncoding) Start(r *rand.Rand) *genome { return e.Random(r) }

// Near changes a few numbers, by a step of any size from coarse to fine.
func (e *numbersEncoding) Near(g *genome, _ bool, r *rand.Rand) *genome {
	numbers, share := maps.Clone(g.numbers), 0.3/float64(int(1)<<r.IntN(6))
	for again := true; again; again = r.IntN(2) == 0 {
		p := e.params[r.IntN(len(e.params))]
		numbers[p.Name] = nudged(p, numbers[p.Name], share, r)
	}
	return &genome{numbers: numbers}
}

func (e *numbersEncoding) Breadth(*genome) int { return 6 * len(e.params) }
