package lab

import (
	"cmp"
	"context"
	"encoding/json"
	"hash/fnv"
	"math"
	"math/rand/v2"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/internal/variant"
	"github.com/mooreland/mooreland/sim"
)

// A space is all the genomes of one encoding.
type space[G genome.Genome] interface {
	evolve.Species[G]
	Start(r *rand.Rand) G
	Near(g G, past genome.Past, mate genome.Example, r *rand.Rand) G
	Breadth(past genome.Past) int
	// Trimmed returns the genome with only the transitions that fired, if it should lose the others.
	// It also lists those that are left.
	Trimmed(g G, past genome.Past) (G, []fsm.Edge, bool)
	Clutter(g G) int
}

// A problem puts a run to the auto search.
type problem[G genome.Genome] struct {
	*Run
	space    space[G]
	heirloom *G
	effects  genome.Effects
	push     *variant.Push // nil but in a search for variety
}

var _ evolve.Problem[genome.Rules, trial.Trace] = problem[genome.Rules]{}

func (p problem[G]) Start(r *rand.Rand) G {
	if p.heirloom != nil && r.IntN(2) == 0 {
		return *p.heirloom
	}
	return p.space.Start(r)
}

// pastOf sums up what fired in the episodes, and tells the chosen one in full.
func pastOf(episodes []evolve.Episode[trial.Trace], chosen int) genome.Past {
	past := genome.Past{Ended: episodes[chosen].Trace.Ended, Tape: episodes[chosen].Trace.Tape, Setbacks: episodes[chosen].Trace.Setbacks, Solved: true, Fired: make([]fsm.Edge, 0, 16)}
	var fired [fsm.MaxStates]uint64
	for i := range episodes {
		e := &episodes[(chosen+i)%len(episodes)]
		past.Solved = past.Solved && e.Solved
		for _, edge := range e.Trace.Fired {
			if fired[edge.State]>>edge.Index&1 == 0 {
				fired[edge.State] |= 1 << edge.Index
				past.Fired = append(past.Fired, edge)
			}
		}
	}
	return past
}

func exampleOf[G genome.Genome](t *evolve.Tested[G, trial.Trace], r *rand.Rand) genome.Example {
	return genome.Example{Machine: t.Genome.Driver().Machine, Tape: t.Episodes[r.IntN(len(t.Episodes))].Trace.Tape}
}

func (p problem[G]) Informed(tested []*evolve.Tested[G, trial.Trace], r *rand.Rand) evolve.Problem[G, trial.Trace] {
	examples := make([]genome.Example, len(tested))
	for i, t := range tested {
		examples[i] = exampleOf(t, r)
	}
	p.effects = genome.EffectsIn(p.bench.Spec, examples)
	return p
}

func (p problem[G]) Near(parent, mate *evolve.Tested[G, trial.Trace], exploring bool, r *rand.Rand) G {
	example := exampleOf(mate, r)
	past := pastOf(parent.Episodes, r.IntN(len(parent.Episodes)))
	past.Exploring, past.Effects = exploring, p.effects
	return p.space.Near(parent.Genome, past, example, r)
}

func (p problem[G]) Breadth(parent *evolve.Tested[G, trial.Trace]) int {
	return p.space.Breadth(pastOf(parent.Episodes, 0))
}

func (p problem[G]) Shape(g G) evolve.Shape {
	transitions, hash := g.Driver().Transitions(), fnv.New64a()
	hash.Write([]byte(g.Key()))
	return evolve.Shape{
		Fitness: float64(p.bench.Weights.Size * float64(transitions)), Parts: transitions, Clutter: p.space.Clutter(g),
		Key: rng.Derive(hash.Sum64(), uint64(transitions)),
	}
}

func (p problem[G]) Foresee(parent G, trace trial.Trace, child G) (trial.Trace, bool) {
	return trace.Foresee(parent.Driver().Machine, child.Driver().Machine)
}

func (p problem[G]) Trim(g G, episodes []evolve.Episode[trial.Trace]) (G, []evolve.Episode[trial.Trace]) {
	past := pastOf(episodes, 0)
	if len(past.Fired) == g.Driver().Transitions() {
		return g, episodes
	}
	trimmed, left, ok := p.space.Trimmed(g, past)
	if !ok {
		return g, episodes
	}
	fitted := make([]evolve.Episode[trial.Trace], len(episodes))
	for i, e := range episodes {
		e.Trace = e.Trace.Among(left)
		fitted[i] = e
	}
	return trimmed, fitted
}

func (p problem[G]) Each(jobs int, do func(int, evolve.Play[G, trial.Trace]) error) error {
	return p.aligned.Each(jobs, func(job int, player *trial.Player) error {
		return do(job, func(ctx context.Context, g G, layout int, goOn func(evolve.Standing) bool) (evolve.Episode[trial.Trace], error) {
			driver := g.Driver()
			episode := trial.Episode{Map: layout % p.bench.Maps(), Layout: rng.Derive(p.plan.Seed, plan.TrainingStream, uint64(layout))}
			o := observer{Arena: p.bench.Arena, machine: driver.Machine}
			outcome, trace, err := player.Trace(ctx, trial.Cast{p.bench.Trainee(driver)}, episode, func(soFar *sim.Outcome, tape *fsm.Tape) bool {
				return goOn(o.standing(soFar, tape))
			})
			if err != nil {
				return evolve.Episode[trial.Trace]{}, err
			}
			played := evolve.Episode[trial.Trace]{Standing: o.standing(outcome, trace.Tape), Solved: outcome.Solved, Trace: trace}
			for _, measure := range outcome.Measures { // also those with no weight
				played.Print += measure
			}
			if p.push != nil {
				var charge float64
				charge, err = p.push.Charge(ctx, player, trial.Cast{p.bench.Trainee(driver)}, episode, trace.Tape)
				played.Fitness -= charge
			}
			return played, err
		})
	})
}

// autoSearch keeps the run's accounts, which the other searches leave to their judge.
type autoSearch[G genome.Genome] struct {
	*evolve.Auto[G, trial.Trace]
	run *Run
}

func newAuto[G genome.Genome](r *Run, s space[G], seed uint64) (search, error) {
	p := problem[G]{Run: r, space: s}
	if r.past.Heirloom != nil {
		genomes, err := genomesOf[G](*r.past.Heirloom)
		if err != nil {
			return nil, err
		}
		p.heirloom = &genomes[0]
	}
	options := evolve.AutoOptions{Population: r.plan.Settings.Population, Layouts: r.plan.Settings.Episodes * r.bench.Maps(), Reserve: finalShare, Seed: seed}
	return autoSearch[G]{evolve.NewAutoFor(p, options), r}, nil
}

func (s autoSearch[G]) finalists() (found []genome.Phenotype) {
	for _, g := range s.Finalists() {
		found = append(found, g.Phenotype())
	}
	return found
}

func (s autoSearch[G]) rematch(ctx context.Context, challengers []genome.Phenotype) error {
	genomes, err := genomesOf[G](challengers...)
	if err != nil {
		return err
	}
	return s.Rematch(ctx, genomes)
}

func genomesOf[G genome.Genome](found ...genome.Phenotype) (genomes []G, err error) {
	data, err := json.Marshal(found)
	err = cmp.Or(err, json.Unmarshal(data, &genomes))
	return genomes, err
}

func (s autoSearch[G]) step(ctx context.Context) (generation, error) {
	made, err := s.Step(ctx)
	if err != nil {
		return generation{}, err
	}
	s.run.accounts.Evaluations, s.run.accounts.Played, s.run.accounts.FirstSolve = s.Candidates, int(math.Ceil(s.Played)), s.FirstSolve
	return generation{number: made.Number, best: evolve.Scored[genome.Phenotype]{Genome: made.Best.Genome.Phenotype(), Score: made.Best.Score}, mean: made.Mean}, nil
}
