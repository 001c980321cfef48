package variant

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
)

const (
	// Different is the least sum of differences in action shares at which two machines differ.
	Different = 0.3
	// Good is the least share of the champion's gain over idling that a variant has.
	Good = 0.6

	// A choice asks for more, so that it holds on other layouts.
	surelyDifferent = 0.33
	surelyGood      = 0.63
	// A machine that falls short of this gives way to a better one, if a search finds that.
	ample = 0.8

	mostEntrants  = 40 // of one search
	searchesASeat = 3
)

// The layouts after which an entrant is looked at. It goes on while it may be chosen.
var looks = [...]int{8, 24, 72, 240}

// A Search looks for fit machines under a push. It returns its finalists, best first, and the episodes that it played.
type Search func(ctx context.Context, push Push) (found []genome.Phenotype, played int, err error)

// VaryOptions tell of the search that found the champion.
type VaryOptions struct {
	Finalists []genome.Phenotype // as the search holds them, best first
	Search    Search
	Progress  func(Progress) // or nil
}

// ErrBlind is the error of asking for variety where nothing tells how a machine spends its time.
var ErrBlind = errors.New(`a variety goes by what machines do in each tick, and the world does not tell what they sense, as a judge does with "senses"`)

// CheckVariety says, before any search, whether the plan's world shows what a variety needs.
func CheckVariety(ctx context.Context, p plan.Plan) error {
	c, err := newCourt(p, nil)
	if err != nil {
		return err
	}
	probe := c.steady()
	if err := c.play(ctx, probe, 1, c.layouts(0)); err != nil || probe.shares() != nil {
		return err
	}
	return ErrBlind
}

// Vary gives the champion and up to count − 1 more that are [Good], and each [Different] from all the others.
func Vary(ctx context.Context, p plan.Plan, champion fsm.Design, count int, options VaryOptions) (Set, error) {
	c, err := newCourt(p, options.Progress)
	if err != nil {
		return Set{}, err
	}
	searches, each := searchesASeat*(count-1), min(max(p.Episodes()/3, 3000), 30_000)
	c.Most = searches*each + count*reportLayouts(p)
	t := &troupe{court: c, seats: count, known: map[string]bool{}}
	if err := t.begin(ctx, champion); err != nil {
		return Set{}, err
	}
	found := options.Finalists
	for round := 0; t.gain > 0 && count > 1; round++ {
		if err := t.audition(ctx, found); err != nil {
			return Set{}, err
		}
		kept, full := t.cast, len(t.cast) == count
		if full {
			kept = kept[:count-1]
		}
		if round == searches || full && (t.cast[count-1].gain >= ample || round >= count) {
			break
		}
		var played int
		found, played, err = options.Search(ctx, t.push(kept, round, each))
		if err != nil {
			return Set{}, err
		}
		t.count(played)
	}
	return t.finish(ctx)
}

// A troupe is all the machines that have been looked at, and the best cast of them.
type troupe struct {
	*court
	seats      int
	idling     genome.Phenotype
	idle, gain float64 // the fitness of idling, and what the champion has over it
	actors     []*actor
	cast       []*actor // the champion, and then the fittest first
	known      map[string]bool
}

type actor struct {
	contender
	found  genome.Phenotype // as its search held it; none for the champion
	shares shares
	// Its gain, as a share of the champion's on the same layouts, and the standard error of that.
	gain, doubt float64
}

func (t *troupe) begin(ctx context.Context, design fsm.Design) error {
	champion := &actor{contender: contender{Phenotype: genome.PhenotypeOf(design)}, gain: 1}
	idler, err := t.idler(ctx)
	if err != nil {
		return err
	}
	t.idling = idler.Phenotype
	for _, who := range []*contender{&champion.contender, idler} {
		if err := t.play(ctx, who, t.look(len(looks)-1), t.layouts(0)); err != nil {
			return err
		}
	}
	champion.shares = champion.contender.shares()
	if champion.shares == nil {
		return ErrBlind
	}
	best := champion.mean(fitnessOf)
	t.idle = idler.mean(fitnessOf)
	t.gain, t.actors, t.cast = best-t.idle, []*actor{champion}, []*actor{champion}
	t.known[champion.Key()] = true
	return nil
}

// look is a count of layouts in which each map has the same part.
func (t *troupe) look(index int) int {
	maps := t.bench.Maps()
	return (looks[index] + maps - 1) / maps * maps
}

func (t *troupe) watch(ctx context.Context, a *actor, layouts int) error {
	if err := t.play(ctx, &a.contender, layouts, t.layouts(0)); err != nil {
		return err
	}
	mean := a.mean(fitnessOf)
	a.shares, a.gain = a.contender.shares(), (mean-t.idle)/t.gain
	a.doubt = a.deviation(fitnessOf) / math.Sqrt(float64(len(a.episodes))) / t.gain
	return nil
}

// audition looks at what a search found, and then ever longer at those that would be cast.
func (t *troupe) audition(ctx context.Context, found []genome.Phenotype) error {
	entered := 0
	for _, one := range found {
		one.Notation = ""
		a := &actor{contender: contender{Phenotype: t.charter.Tidied(one)}, found: one}
		if key := a.Key(); !t.known[key] && entered < mostEntrants {
			t.known[key], t.actors, entered = true, append(t.actors, a), entered+1
			if err := t.watch(ctx, a, t.look(0)); err != nil {
				return err
			}
		}
	}
	for unsure := true; unsure; {
		t.cast, unsure = t.bestCast(), false
		for _, a := range t.cast {
			if next := slices.IndexFunc(looks[:], func(layouts int) bool { return layouts > len(a.episodes) }); next >= 0 {
				unsure = true
				if err := t.watch(ctx, a, t.look(next)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// good is hopeful of an actor that is little known, and wary of one that has had its last look.
func (a *actor) good() bool {
	if len(a.episodes) < looks[len(looks)-1] {
		return a.gain+a.doubt/2 >= surelyGood
	}
	return a.gain >= surelyGood && a.gain-float64(2*a.doubt) >= Good
}

// bestCast returns the most actors that all differ, and among such casts the fittest that it comes upon.
func (t *troupe) bestCast() []*actor {
	fit := slices.DeleteFunc(slices.Clone(t.actors[1:]), func(a *actor) bool { return !a.good() })
	slices.SortStableFunc(fit, func(a, b *actor) int { return cmp.Compare(b.gain, a.gain) })
	var best []*actor
	bestSum, stepsLeft := 0.0, 20_000
	var grow func(cast, rest []*actor, sum float64)
	grow = func(cast, rest []*actor, sum float64) {
		latest := cast[len(cast)-1]
		rest = slices.DeleteFunc(slices.Clone(rest), func(a *actor) bool { return a.shares.distance(latest.shares) < surelyDifferent })
		if len(cast) > len(best) || len(cast) == len(best) && sum > bestSum {
			best, bestSum = slices.Clone(cast), sum
		}
		for i := 0; i < len(rest) && len(cast) < t.seats && len(cast)+len(rest)-i >= len(best) && stepsLeft > 0; i++ {
			if open := t.seats - len(cast); len(best) == t.seats && sum+float64(float64(open)*rest[i].gain) <= bestSum {
				break
			}
			stepsLeft--
			grow(append(cast, rest[i]), rest[i+1:], sum+rest[i].gain)
		}
	}
	grow([]*actor{t.actors[0]}, fit, 0)
	return best
}

// push steers a search away from some of the cast.
func (t *troupe) push(from []*actor, round, episodes int) Push {
	push := Push{Seed: rng.Derive(t.plan.Seed, plan.VariantStream, searchStream, uint64(round)), Episodes: episodes, actions: len(t.bench.Spec.Actions), stake: t.gain}
	for _, a := range from {
		// One episode is some way off even its own machine's mean.
		noise := a.mean(func(e episode) float64 { return sharesOf(e.spent).distance(a.shares) })
		push.from = append(push.from, keepOut{a.shares, noise, math.Sqrt(square(pushedTo) + square(noise))})
	}
	starts := slices.Clone(t.actors[1:])
	worth := func(a *actor) float64 { return a.gain - a.doubt - push.nearness(a.shares, false) }
	slices.SortStableFunc(starts, func(a, b *actor) int { return cmp.Compare(worth(b), worth(a)) })
	for _, a := range starts[:min(len(starts), 6)] {
		push.Starts = append(push.Starts, a.found)
	}
	return push
}

// finish leaves out any that does not hold up on the layouts of the report.
func (t *troupe) finish(ctx context.Context) (set Set, err error) {
	set.Played = t.Played
	layouts, idler := reportLayouts(t.plan), &contender{Phenotype: t.idling}
	if err := t.play(ctx, idler, layouts, t.plan.Layout); err != nil {
		return Set{}, err
	}
	idle := idler.mean(fitnessOf)
	var taken []shares
	for i, a := range t.cast {
		v, fresh, err := t.report(ctx, &a.contender, layouts)
		if err != nil {
			return Set{}, err
		}
		own, gain := fresh.shares(), 1.0
		if i > 0 {
			gain = (v.Fitness - idle) / (set.Variants[0].Fitness - idle)
		}
		if i == 0 || set.Variants[0].Fitness > idle && gain >= Good && !slices.ContainsFunc(taken, func(other shares) bool { return own.distance(other) < Different }) {
			v.Gain = &gain
			set.Variants, taken = append(set.Variants, v), append(taken, own)
		}
	}
	if found := len(set.Variants); found < t.seats && t.gain <= 0 {
		set.Warnings = []string{"the champion is no fitter than idling, so it is the only variant; try more generations"}
	} else if found < t.seats {
		set.Warnings = []string{fmt.Sprintf("the variety has %s and not %d: no other that was found acts differently and has %s of the champion's gain over idling",
			textfile.Count(found, "machine"), t.seats, textfile.Format(Good))}
	}
	return set, nil
}
