package genome

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/sim"
)

// Numbers are the real-valued genome: a gene for each tuned parameter of a built-in agent.
type Numbers struct {
	Values map[string]float64 `json:"numbers"`
}

func (g Numbers) Driver() sim.Agent { return sim.Agent{Own: g.Values} }

func (g Numbers) Key() string { return fmt.Sprint(g.Values) }

func (g Numbers) Phenotype() Phenotype { return Phenotype{Numbers: g.Values} }

// A NumbersSpace is the parameters' ranges. Searches start anywhere in the likely part of them, and
// never from the defaults.
type NumbersSpace struct {
	params []sim.Param
	likely map[string][2]float64
	pm     float64
}

var _ evolve.Species[Numbers] = (*NumbersSpace)(nil)

func NewNumbersSpace(p plan.Plan) *NumbersSpace {
	tuned := p.Builtin().Tuned
	params := slices.DeleteFunc(slices.Clone(p.Scenario.Params.Params()), func(param sim.Param) bool { return !slices.Contains(tuned, param.Name) })
	return &NumbersSpace{params, p.Builtin().Likely, p.Settings.Redraw}
}

// span is the likely part of a parameter's range.
func (e *NumbersSpace) span(p sim.Param) (least, width float64) {
	if likely, ok := e.likely[p.Name]; ok {
		return likely[0], likely[1] - likely[0]
	}
	return p.Min, p.Max - p.Min
}

// fit brings a value into range, with as few digits as tell a thousandth of it apart.
func fit(p sim.Param, value float64) float64 {
	scale := 1.0
	for !p.Whole && scale < 1e9 && scale*(p.Max-p.Min) < 1e3 {
		scale *= 10
	}
	return min(max(math.Round(value*scale)/scale, p.Min), p.Max)
}

// nudged moves a value by about a share of its span.
func (e *NumbersSpace) nudged(p sim.Param, value, share float64, r *rand.Rand) float64 {
	bell := r.Float64() + r.Float64() + r.Float64() + r.Float64() - 2
	_, width := e.span(p)
	return fit(p, value+float64(2*bell*share*width))
}

func (e *NumbersSpace) Genes() int { return len(e.params) }

func (e *NumbersSpace) Random(r *rand.Rand) Numbers {
	numbers := map[string]float64{}
	for _, p := range e.params {
		least, width := e.span(p)
		numbers[p.Name] = fit(p, least+float64(r.Float64()*width))
	}
	return Numbers{numbers}
}

func (e *NumbersSpace) Cross(a, b Numbers, swap []bool) (Numbers, Numbers) {
	first, second := maps.Clone(a.Values), maps.Clone(b.Values)
	for i, p := range e.params {
		if swap[i] {
			first[p.Name], second[p.Name] = second[p.Name], first[p.Name]
		}
	}
	return Numbers{first}, Numbers{second}
}

func (e *NumbersSpace) Mutate(g Numbers, r *rand.Rand) Numbers {
	numbers := maps.Clone(g.Values)
	for _, p := range e.params {
		if r.Float64() < e.pm {
			numbers[p.Name] = e.nudged(p, numbers[p.Name], 0.1, r)
		}
	}
	return Numbers{numbers}
}

func (e *NumbersSpace) Start(r *rand.Rand) Numbers { return e.Random(r) }

// Near changes a few numbers, by a step of any size from coarse to fine.
func (e *NumbersSpace) Near(g Numbers, _ Past, _ Example, r *rand.Rand) Numbers {
	numbers, share := maps.Clone(g.Values), 0.3/float64(int(1)<<r.IntN(6))
	for again := true; again; again = r.IntN(2) == 0 {
		p := e.params[r.IntN(len(e.params))]
		numbers[p.Name] = e.nudged(p, numbers[p.Name], share, r)
	}
	return Numbers{numbers}
}

func (e *NumbersSpace) Clutter(Numbers) int { return 0 }

func (e *NumbersSpace) Trimmed(g Numbers, _ Past) (Numbers, []fsm.Edge, bool) { return g, nil, false }

func (e *NumbersSpace) Breadth(Past) int { return 6 * len(e.params) }
