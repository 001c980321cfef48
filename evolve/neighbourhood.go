package evolve

import (
	"cmp"
	"context"
	"math/rand/v2"
)

// A Neighbourhood offers small steps for the auto search. It never changes a
// genome that it is given, and is only given ones that were judged.
type Neighbourhood[G any] interface {
	// Start returns a genome to climb from.
	Start(r *rand.Rand) G
	// Near returns a genome a small step from g. Once g is solved, steps should
	// also try to make it cheaper.
	Near(g G, solved bool, r *rand.Rand) G
	// Breadth is about how many different steps lead from g.
	Breadth(g G) int
}

// NewAuto returns an [Auto] search that needs only a judge. It judges one genome at
// a time, from one goroutine, and never makes more evaluations than the other searches.
func NewAuto[G any](steps Neighbourhood[G], judge Judge[G], population int, seed uint64) Search[G] {
	return NewAutoFor(judged[G]{steps, judge}, AutoOptions{Population: population, Layouts: 1, Wary: true, Seed: seed})
}

// judged is a problem with no traces, where a layout is a trial.
type judged[G any] struct {
	steps Neighbourhood[G]
	judge Judge[G]
}

type noTrace struct{}

func (p judged[G]) Start(r *rand.Rand) G { return p.steps.Start(r) }

func (p judged[G]) Near(parent, _ *Tested[G, noTrace], _ bool, r *rand.Rand) G {
	return p.steps.Near(parent.Genome, parent.Solved, r)
}

func (p judged[G]) Informed([]*Tested[G, noTrace], *rand.Rand) Problem[G, noTrace] { return p }

func (p judged[G]) Breadth(parent *Tested[G, noTrace]) int { return p.steps.Breadth(parent.Genome) }

func (judged[G]) Shape(G) Shape { return Shape{} }

func (judged[G]) Foresee(G, noTrace, G) (noTrace, bool) { return noTrace{}, false }

func (judged[G]) Trim(g G, episodes []Episode[noTrace]) (G, []Episode[noTrace]) { return g, episodes }

func (p judged[G]) Each(jobs int, do func(int, Play[G, noTrace]) error) error {
	for job := range jobs {
		if err := do(job, p.play); err != nil {
			return err
		}
	}
	return nil
}

func (p judged[G]) play(ctx context.Context, g G, trial int, _ func(Standing) bool) (Episode[noTrace], error) {
	var score [1]Score
	err := cmp.Or(ctx.Err(), p.judge(ctx, trial, []G{g}, score[:]))
	return Episode[noTrace]{Standing: Standing{Fitness: score[0].Fitness, Goal: score[0].Goal}, Solved: score[0].Solved, Clutter: score[0].Clutter}, err
}
