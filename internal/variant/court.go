package variant

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/sim"
)

// The streams under [plan.VariantStream].
const (
	layoutStream = iota
	stepStream
	searchStream
)

// keptTapes is how many of a contender's episodes are kept in full.
const keptTapes = 8

// A contender is a machine under some parameters, and what it has played.
type contender struct {
	genome.Phenotype
	parameters map[string]float64
	episodes   []episode
	unwatched  bool // its further episodes need no conduct, and are quicker without
}

type episode struct {
	measures        []float64
	fitness, solved float64
	conduct
	tape *fsm.Tape // of the first few, if it was alone and they are short
}

func (c *contender) mean(read func(episode) float64) float64 {
	sum := 0.0
	for _, e := range c.episodes {
		sum += read(e)
	}
	return sum / float64(len(c.episodes))
}

// squares sums those of the differences from the mean.
func (c *contender) squares(read func(episode) float64) (sum float64) {
	mean := c.mean(read)
	for _, e := range c.episodes {
		sum += square(read(e) - mean)
	}
	return sum
}

// deviation is the standard one between layouts.
func (c *contender) deviation(read func(episode) float64) float64 {
	return math.Sqrt(c.squares(read) / float64(max(1, len(c.episodes)-1)))
}

func square(x float64) float64 { return float64(x * x) }

func (c *contender) shares() shares {
	spent := make([]float64, len(c.episodes[0].spent))
	for _, e := range c.episodes {
		for action, ticks := range e.spent {
			spent[action] += ticks
		}
	}
	return sharesOf(spent)
}

func (c *contender) play(ctx context.Context, player *trial.Player, cast trial.Cast, e trial.Episode) (*sim.Outcome, []*fsm.Tape, error) {
	if c.unwatched {
		outcome, err := player.Play(ctx, cast, e)
		return outcome, nil, err
	}
	return player.FollowTeam(ctx, cast, e)
}

// A court plays contenders under one plan, and keeps the accounts.
type court struct {
	plan     plan.Plan
	charter  *genome.Charter
	bench    *trial.Bench
	progress func(Progress) // or nil
	Progress

	retuned    *trial.Bench // the latest with other parameters
	parameters map[string]float64
}

func newCourt(p plan.Plan, progress func(Progress)) (*court, error) {
	arena, err := trial.NewArena(p, p.Scenario.Maps)
	if err == nil {
		_, err = arena.For(trial.Cast{p.Scenario.Trainee()})
	}
	if err != nil {
		return nil, err
	}
	return &court{plan: p, charter: genome.CharterOf(p), bench: arena.NewBench(p.Workers), progress: progress}, nil
}

func (c *court) benchFor(parameters map[string]float64) (*trial.Bench, error) {
	p, err := tuned(c.plan, parameters)
	if err != nil || p.Scenario.Params.Equal(c.plan.Scenario.Params) {
		return c.bench, err
	}
	if !maps.Equal(parameters, c.parameters) {
		arena, err := trial.NewArena(p, p.Scenario.Maps)
		if err != nil {
			return nil, err
		}
		c.retuned, c.parameters = arena.NewBench(p.Workers), parameters
	}
	return c.retuned, nil
}

// layouts returns one of the sequences on which choices are made.
func (c *court) layouts(sequence int) func(int) uint64 {
	return func(index int) uint64 {
		return rng.Derive(c.plan.Seed, plan.VariantStream, layoutStream, uint64(sequence), uint64(index))
	}
}

// play brings a contender up to so many episodes.
func (c *court) play(ctx context.Context, who *contender, episodes int, layout func(index int) uint64) error {
	const longestKept = 2000 // ticks
	first := len(who.episodes)
	bench, err := c.benchFor(who.parameters)
	if err != nil || episodes <= first {
		return err
	}
	cast, played := trial.Cast{bench.Trainee(who.Driver())}, make([]episode, episodes-first)
	err = bench.Each(len(played), func(job int, player *trial.Player) error {
		index := first + job
		outcome, tapes, err := who.play(ctx, player, cast, trial.Episode{Map: index % bench.Maps(), Layout: layout(index)})
		if err != nil {
			return err
		}
		e := &played[job]
		e.measures, e.conduct = slices.Clone(outcome.Measures), conductOf(who.Machine, len(bench.Spec.Actions), tapes...)
		e.fitness = bench.Weights.Fitness(outcome.Measures, who.Machine.Transitions())
		if outcome.Solved {
			e.solved = 1
		}
		if index < keptTapes && len(tapes) == 1 && e.ticks <= longestKept {
			e.tape = tapes[0]
		}
		return nil
	})
	if err == nil {
		who.episodes = append(who.episodes, played...)
	}
	c.count(len(played))
	return err
}

func (c *court) count(episodes int) {
	c.Played += episodes
	c.Most = max(c.Most, c.Played)
	if c.progress != nil {
		c.progress(c.Progress)
	}
}

// reportLayouts is how many a variant is reported on: a thousand, or fewer after a small search.
func reportLayouts(p plan.Plan) int { return min(max(p.Episodes()/1500*100, 400), 1000) }

// report plays a contender afresh, on layouts that no choice has seen.
func (c *court) report(ctx context.Context, who *contender, episodes int) (Variant, *contender, error) {
	fresh := &contender{Phenotype: who.Phenotype, parameters: who.parameters}
	if err := c.play(ctx, fresh, episodes, c.plan.Layout); err != nil {
		return Variant{}, nil, err
	}
	spec, named := c.bench.Spec, c.charter.Named(who.Phenotype)
	v := Variant{Machine: setup.MachineFile(spec, named.Machine), Parameters: who.parameters, Episodes: episodes, Measures: map[string]float64{}}
	v.Machine.Design = named.Design
	total := trial.Total{Measures: make([]float64, len(spec.Measures)), Episodes: episodes}
	for i, measure := range spec.Measures {
		for _, e := range fresh.episodes {
			total.Measures[i] += e.measures[i]
		}
		v.Measures[measure.Name] = total.Measures[i] / float64(episodes)
	}
	v.Fitness = c.bench.Fitness(total, who.Machine.Transitions())
	v.Solved = fresh.mean(func(e episode) float64 { return e.solved })
	v.ActionShares = fresh.shares().byName(spec)
	return v, fresh, nil
}

// byName has "idle" only if there was any.
func (s shares) byName(spec sim.Spec) map[string]float64 {
	named := map[string]float64{}
	for action, share := range s {
		if action > 0 {
			named[spec.Actions[action-1].Name] += share
		} else if share > 0 {
			named[spec.Vocabulary().ActionText(nil)] = share
		}
	}
	return named
}
