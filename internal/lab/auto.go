package lab

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/trial"
)

// A space is all the genomes of one encoding.
type space[G genome.Genome] interface {
	evolve.Species[G]
	Start(r *rand.Rand) G
	Near(g G, past genome.Past, r *rand.Rand) G
	Breadth(past genome.Past) int
}

// A traced is a genome with what it did in its latest evaluation.
type traced[G genome.Genome] struct {
	Genome G
	Past   genome.Past
}

type climbing[G genome.Genome] struct {
	*Run
	space space[G]
}

func (c climbing[G]) Start(r *rand.Rand) *traced[G] { return &traced[G]{Genome: c.space.Start(r)} }

func (c climbing[G]) Near(t *traced[G], solved bool, r *rand.Rand) *traced[G] {
	t.Past.Solved = solved
	return &traced[G]{Genome: c.space.Near(t.Genome, t.Past, r)}
}

func (c climbing[G]) Breadth(t *traced[G]) int { return c.space.Breadth(t.Past) }

func (c climbing[G]) judge(ctx context.Context, number int, genomes []*traced[G], scores []evolve.Score) error {
	t, total := genomes[0], trial.Total{Measures: make([]float64, len(c.bench.Spec.Measures))}
	t.Past = genome.Past{}
	err := c.bench.Each(1, func(_ int, player *trial.Player) error {
		for _, episode := range c.training(number) {
			outcome, trace, err := player.Trace(ctx, trial.Cast{c.bench.Trainee(t.Genome.Driver())}, episode)
			if err != nil {
				return err
			}
			for _, edge := range trace.Fired {
				if !slices.Contains(t.Past.Fired, edge) {
					t.Past.Fired = append(t.Past.Fired, edge)
				}
			}
			t.Past.Ended = trace.Ended
			total.Episodes++
			if outcome.Solved {
				total.Solved++
			}
			for i, value := range outcome.Measures {
				total.Measures[i] += value
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	scores[0] = c.note(t.Genome, total)
	for i, measure := range c.bench.Spec.Measures {
		if measure.Goal {
			scores[0].Goal += total.Measures[i]
		}
	}
	scores[0].Goal /= float64(total.Episodes)
	if rules, ok := genome.Genome(t.Genome).(genome.Rules); ok {
		for _, state := range rules.Machine.States {
			scores[0].Clutter++
			for _, transition := range state.Transitions {
				scores[0].Clutter += len(transition.Guard)
			}
		}
	}
	return nil
}

func newAuto[G genome.Genome](r *Run, s space[G], seed uint64) search {
	c := climbing[G]{r, s}
	return generational[*traced[G]]{evolve.NewAuto(c, c.judge, r.plan.Settings.Population, seed), func(t *traced[G]) genome.Genome { return t.Genome }}
}
