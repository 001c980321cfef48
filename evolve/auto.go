package evolve

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/mooreland/mooreland/internal/base/rng"
)

// A Neighbourhood offers the small steps that the auto search takes. It never
// changes a genome that it is given, and is only given ones that were judged.
type Neighbourhood[G any] interface {
	// Start returns a genome to climb from.
	Start(r *rand.Rand) G
	// Near returns a genome a small step from g. Once g is solved, steps should
	// also try to make it cheaper.
	Near(g G, solved bool, r *rand.Rand) G
	// Breadth is about how many different steps lead from g.
	Breadth(g G) int
}

// The tuning, which is the same for every problem.
const (
	// A solution must hold on this many trials to become the champion.
	checkTrials = 8
	// A climb ends after this many times its breadth in evaluations with no gain,
	// before it is solved and after; and one that went on gaining for long gets
	// that time again, times perseverance.
	patience, solvedPatience = 8, 2
	perseverance             = 1.4
	// Until it is solved, a climb takes a step that loses a little: on average,
	// this share of its peak. That gets it over low ridges.
	slack = 0.004
)

type auto[G any] struct {
	steps      Neighbourhood[G]
	judge      Judge[G]
	population int
	seed       uint64
	autoState[G]

	genome [1]G
	score  [1]Score
	tried  average
}

type autoState[G any] struct {
	Generation int        `json:"generation"`
	Champion   *Scored[G] `json:"champion"`
	Climbs     int        `json:"climbs"`
	Climb      *climb[G]  `json:"climb"`
}

// A climb is one ascent, on one trial.
type climb[G any] struct {
	At    Scored[G] `json:"at"`
	Trial int       `json:"trial"`
	Peak  Score     `json:"peak"`
	Age   int       `json:"age"`
	Stale int       `json:"stale"` // evaluations since the peak rose
	Check *check    `json:"check"`
	Ended bool      `json:"ended"`
}

// A check is a solution being tried on the trials 0 to checkTrials − 1.
type check struct {
	Passed  int     `json:"passed"`
	Fitness float64 `json:"fitness"` // summed
}

// NewAuto returns a local search with restarts. A climb ranks by goal alone
// until it is solved, so that costs cannot pull it towards genomes that do
// nothing, and by fitness after that. It takes equal steps, stays on one trial,
// and has each better solution checked on others; where one fails, the climb
// goes on from that trial. It judges one genome at a time. A generation is only
// a count of evaluations, and its best is the champion so far.
func NewAuto[G any](steps Neighbourhood[G], judge Judge[G], population int, seed uint64) Search[G] {
	return &auto[G]{steps: steps, judge: judge, population: population, seed: seed}
}

func (a *auto[G]) MarshalJSON() ([]byte, error) { return json.Marshal(a.autoState) }

func (a *auto[G]) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &a.autoState) }

func (a *auto[G]) Step(ctx context.Context) (Generation[G], error) {
	r := rng.New(a.seed, uint64(a.Generation)).Rand
	a.tried = average{}
	for range evaluationsIn(a.Generation, a.population) {
		var err error
		switch c := a.Climb; {
		case c != nil && c.Check != nil:
			err = a.checkOnce(ctx, c)
		case c == nil || c.Ended:
			err = a.restart(ctx, r)
		default:
			err = a.climbOnce(ctx, c, r)
		}
		if err != nil {
			return Generation[G]{}, err
		}
	}
	a.Generation++
	return Generation[G]{Number: a.Generation - 1, Best: *a.Champion, Mean: a.tried.mean()}, nil
}

func (a *auto[G]) evaluate(ctx context.Context, g G, trial int) (Scored[G], error) {
	a.genome[0] = g
	err := cmp.Or(ctx.Err(), a.judge(ctx, trial, a.genome[:], a.score[:]))
	scored := Scored[G]{g, a.score[0]}
	scored.Score.Solved = scored.Score.Solved && !math.IsNaN(scored.Score.Fitness)
	a.tried.add(scored.Score.Fitness)
	if a.Champion == nil || !a.Champion.Score.Solved && cmp.Less(a.Champion.Score.Fitness, scored.Score.Fitness) {
		a.Champion = &Scored[G]{g, Score{Fitness: scored.Score.Fitness, Goal: scored.Score.Goal}} // not solved until checked
	}
	return scored, err
}

// compare orders scores for climbing: by goal until solved, and then by fitness.
func compare(a, b Score) int {
	switch {
	case math.IsNaN(a.Fitness) || math.IsNaN(b.Fitness), a.Solved && b.Solved:
		return cmp.Or(cmp.Compare(a.Fitness, b.Fitness), b.Clutter-a.Clutter)
	case a.Solved:
		return 1
	case b.Solved:
		return -1
	}
	return cmp.Compare(a.Goal, b.Goal)
}

func (a *auto[G]) restart(ctx context.Context, r *rand.Rand) error {
	trial := checkTrials + a.Climbs
	a.Climbs++
	start, err := a.evaluate(ctx, a.steps.Start(r), trial)
	if a.Climb = (&climb[G]{At: start, Trial: trial, Peak: start.Score}); start.Score.Solved {
		a.Climb.Check = &check{}
	}
	return err
}

func (a *auto[G]) climbOnce(ctx context.Context, c *climb[G], r *rand.Rand) error {
	next, err := a.evaluate(ctx, a.steps.Near(c.At.Genome, c.At.Score.Solved, r), c.Trial)
	if err != nil {
		return err
	}
	c.Age++
	c.Stale++
	if compare(next.Score, c.At.Score) >= 0 ||
		!c.At.Score.Solved && !math.IsNaN(next.Score.Fitness) && c.At.Score.Goal-next.Score.Goal <= allowance(c.Peak.Goal, r) {
		c.At = next
	}
	worthChecking := false
	if compare(c.At.Score, c.Peak) > 0 {
		worthChecking = !c.Peak.Solved || !a.Champion.Score.Solved || compare(c.At.Score, a.Champion.Score) > 0
		c.Peak, c.Stale = c.At.Score, 0
	}
	waits := patience
	if c.At.Score.Solved {
		waits = solvedPatience
	}
	c.Ended = c.Stale > waits*a.steps.Breadth(c.At.Genome)+int(perseverance*float64(c.Age-c.Stale))
	if c.At.Score.Solved && (worthChecking || c.Ended) {
		c.Check = &check{}
	}
	return nil
}

// allowance draws how much a step may lose. Counting coin flips gives a long
// tail without a logarithm, whose last bit differs between platforms.
func allowance(peak float64, r *rand.Rand) float64 {
	return slack * math.Abs(peak) * math.Ln2 * (float64(bits.TrailingZeros64(r.Uint64())) + r.Float64())
}

func (a *auto[G]) checkOnce(ctx context.Context, c *climb[G]) error {
	result, err := a.evaluate(ctx, c.At.Genome, c.Check.Passed)
	if err != nil {
		return err
	}
	if !result.Score.Solved {
		// The climb goes on where the solution fails.
		*c = climb[G]{At: result, Trial: c.Check.Passed, Peak: result.Score, Ended: c.Ended}
		return nil
	}
	c.Check.Fitness += result.Score.Fitness
	if c.Check.Passed++; c.Check.Passed == checkTrials {
		if result.Score.Fitness = c.Check.Fitness / checkTrials; compare(result.Score, a.Champion.Score) > 0 {
			a.Champion = &result
		}
		c.Check = nil
	}
	return nil
}
