package variant

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
)

// These are in a measure's unit, which for solved is 1.
const (
	tolerance = 0.07  // within which an aim is met
	assurance = 0.033 // the search ends with a rung that is this near, even if it had some luck
	doubtful  = 0.05  // a rung that may be this far off could miss on fresh layouts
	nearness  = 0.015 // a rung that is this near stays in the race, however well it is known
)

const (
	firstLook    = 8    // layouts
	strongLook   = 128  // for the first strong machine, which sets the unit and the patience
	watched      = 200  // layouts of a rung, in which it may be seen to stall
	leastSure    = 200  // layouts, before a rung may end the search
	mostStrong   = 11   // machines that are built on
	tinySearch   = 5400 // episodes: the least that a ladder of three is given
	closingShare = 0.45 // of an aim's episodes go only to the best there is, if that seems near
)

// AimOptions may be left zero.
type AimOptions struct {
	// Episodes is about the most to play for each value, a quarter of them for the report. With 0 it
	// follows from the plan's budget. Under 2,400, a share may be off by more than 0.07.
	Episodes int
	Progress func(Progress)
}

// Aim finds, for each of the wish's values, a machine whose mean is that value. It slows the strong
// machines, moves their thresholds, drops their transitions and tunes the wish's parameters. The
// first of them shows what trying looks like. The plan's seed fixes the result.
func Aim(ctx context.Context, p plan.Plan, strong []fsm.Design, wish Wish, options AimOptions) (Set, error) {
	if err := wish.Check(p); err != nil {
		return Set{}, err
	} else if len(strong) == 0 || len(wish.Values) == 0 {
		return Set{}, errors.New("aiming needs a machine and a value")
	}
	c, err := newCourt(p, options.Progress)
	if err != nil {
		return Set{}, err
	}
	// A ladder of three stays within the episodes of the search, unless that was tiny.
	reported, each := reportLayouts(p), min(max(p.Episodes()*31/100, 1800), 3300)
	if options.Episodes > 0 {
		reported = max(options.Episodes/4, firstLook)
		each = max(options.Episodes-reported, strongLook)
	}
	c.Most = len(wish.Values) * (each + reported)
	l := &ladder{court: c, r: rng.New(p.Seed, plan.VariantStream, stepStream).Rand, known: map[string]bool{}, deepest: min(each*3/5, 1500)}
	if err := l.begin(ctx, strong, wish); err != nil {
		return Set{}, err
	}
	if err := l.climb(ctx, wish.Values, len(wish.Values)*each, len(wish.Tune) > 0); err != nil {
		return Set{}, err
	}
	// Aiming costs more than a tiny search anyway, so there is then nothing to be saved by missing.
	if options.Episodes == 0 && p.Episodes() < tinySearch {
		if err := l.persist(ctx, wish, 2*each); err != nil {
			return Set{}, err
		}
	}
	return l.finish(ctx, wish.Values, reported)
}

// climb shares so many episodes among the values, and then what some have spared among the others.
// A share that is above the strong machine's gets few, since little can come of them.
func (l *ladder) climb(ctx context.Context, values []float64, episodes int, tunes bool) error {
	claim := func(value float64) int {
		if l.settled(value) {
			return 0
		} else if l.gauge.share && !tunes && value > l.rungs[0].value {
			return 1
		}
		return 6
	}
	for range 2 {
		for i, value := range values {
			claims := 0
			for _, later := range values[i:] {
				claims += claim(later)
			}
			if err := l.seek(ctx, value, l.Played+(episodes-l.Played)*claim(value)/max(1, claims)); err != nil {
				return err
			}
		}
	}
	return nil
}

// persist gives up to so many more episodes to each value that may well be missed, unless the strong machine falls short of it.
func (l *ladder) persist(ctx context.Context, wish Wish, episodes int) error {
	for _, value := range wish.Values {
		short := l.gauge.share && len(wish.Tune) == 0 && value > l.rungs[0].value
		if short || l.nearest(value, 1.5).miss(value, 1.5) <= doubtful*l.unit {
			continue
		}
		l.Most += episodes
		if err := l.seek(ctx, value, l.Played+episodes); err != nil {
			return err
		}
	}
	return nil
}

// A ladder is a search for several values of one measure, which share all that is tried.
type ladder struct {
	*court
	gauge    gauge
	unit     float64 // the size of a large difference in the measure
	patience patience
	deepest  int // layouts for one rung
	r        *rand.Rand
	rungs    []*rung // the first is the first strong machine
	known    map[string]bool
}

func (l *ladder) begin(ctx context.Context, strong []fsm.Design, wish Wish) error {
	l.gauge, _ = gaugeOf(l.bench.Spec, wish.Measure) // the wish has been checked
	params, _ := tunable(l.plan, wish.Tune)
	for _, design := range strong {
		if design.Machine == nil {
			return errors.New("there is no machine to aim with")
		} else if err := design.Check(l.bench.Spec.Vocabulary()); err != nil {
			return err
		}
	}
	first, idler := &contender{Phenotype: genome.PhenotypeOf(strong[0])}, l.steady()
	if err := l.play(ctx, first, strongLook, l.layouts(0)); err != nil {
		return err
	}
	l.unit, l.patience = 1, patienceOf(first)
	if !l.gauge.share {
		if err := l.play(ctx, idler, 2*firstLook, l.layouts(0)); err != nil {
			return err
		}
		high := first.mean(l.gauge.read)
		low := idler.mean(l.gauge.read)
		l.unit = cmp.Or(max(math.Abs(high-low), 2*first.deviation(l.gauge.read)), math.Abs(high), 1)
	}
	ticks := first.mean(func(e episode) float64 { return float64(e.ticks) })
	for i, design := range strong[:min(len(strong), mostStrong)] {
		n := newPanel(l.plan, genome.PhenotypeOf(design), cmp.Or(int(ticks), 100), params)
		r := &rung{panel: n, levels: make([]int, len(n.dials)), layouts: l.layouts(i)}
		r.contender, _ = n.set(l.charter, r.levels)
		r.Phenotype, r.origin = n.strong, r
		if i == 0 {
			r.episodes = first.episodes
		} else {
			r.follow(l.rungs[0], l.bench.Maps(), l.r.IntN)
		}
		if l.isNew(r) {
			l.rungs = append(l.rungs, r)
			if err := l.deepen(ctx, r, firstLook); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *ladder) isNew(r *rung) bool {
	key := fmt.Sprint(r.Key(), r.parameters)
	known := l.known[key]
	l.known[key] = true
	return !known
}

func (l *ladder) discard(r *rung) {
	l.rungs = slices.DeleteFunc(l.rungs, func(other *rung) bool { return other == r })
}

// deepen plays more layouts with a rung.
func (l *ladder) deepen(ctx context.Context, r *rung, more int) error {
	maps := l.bench.Maps()
	r.unwatched = len(r.episodes) >= watched
	err := l.play(ctx, &r.contender, (len(r.episodes)+more+maps-1)/maps*maps, r.layouts)
	if err != nil && ctx.Err() == nil && r.origin != r && fmt.Sprint(r.parameters) != fmt.Sprint(r.origin.parameters) {
		// A world may refuse values that are within their ranges.
		l.discard(r)
		l.count(1)
		return nil
	} else if err != nil {
		return err
	}
	r.estimate(l.gauge.read, l.unit)
	r.tries = r == l.rungs[0] || l.patience.tries(&r.contender)
	return nil
}

// nearest returns the rung that tries, and whose error is least if so much of its doubt is held against it.
func (l *ladder) nearest(aim, caution float64) *rung {
	best := l.rungs[0]
	for _, r := range l.rungs {
		if r.tries && r.miss(aim, caution) < best.miss(aim, caution) {
			best = r
		}
	}
	return best
}

// hopeful returns the best known of the rungs that may yet be at the aim, or nil.
func (l *ladder) hopeful(aim float64) (best *rung) {
	for _, r := range l.rungs {
		inReach := square(r.off(aim)) <= square(1.2*r.doubt)+square(nearness*l.unit)
		if r.tries && inReach && len(r.episodes) < l.deepest && (best == nil || r.miss(aim, 1) < best.miss(aim, 1)) {
			best = r
		}
	}
	return best
}

func (l *ladder) settled(aim float64) bool {
	r := l.nearest(aim, 1.5)
	n := len(r.episodes)
	return n >= min(leastSure, l.deepest) && r.miss(aim, 1.5) <= assurance*l.unit || n >= l.deepest && r.off(aim) <= nearness*l.unit
}

// seek races rungs towards one value until so many episodes have been played in all. A rung
// plays half as many again for as long as it may be at the aim. When none may, a new one is made.
func (l *ladder) seek(ctx context.Context, aim float64, until int) error {
	closing := until - int(closingShare*float64(until-l.Played))
	for l.Played < until && !l.settled(aim) {
		r, best := l.hopeful(aim), l.nearest(aim, 0.5)
		// Late on, a new rung could not be told from a lucky one.
		if l.Played >= closing && (best.miss(aim, -1) <= assurance*l.unit || until-l.Played < 2*leastSure) {
			r = best
		} else if r == nil {
			r = cmp.Or(l.propose(aim), best)
		}
		if len(r.episodes) >= l.deepest {
			return nil
		}
		isNew, more := r.episodes == nil, min(max(firstLook, len(r.episodes)/2), 96, max(firstLook, until-l.Played))
		if err := l.deepen(ctx, r, more); err != nil {
			return err
		}
		if isNew && r.episodes != nil {
			l.prune(r)
		}
	}
	return nil
}

func (l *ladder) finish(ctx context.Context, values []float64, layouts int) (set Set, err error) {
	set.Played = l.Played
	reports := map[*rung]Variant{}
	for _, value := range values {
		r := l.nearest(value, 1.5)
		v, done := reports[r]
		if !done {
			var fresh *contender
			v, fresh, err = l.report(ctx, &r.contender, layouts)
			if err != nil {
				return Set{}, err
			}
			v.Aim = &Outcome{Measure: l.gauge.name, Changes: r.panel.changes(r.levels)}
			if r.origin != l.rungs[0] {
				v.Aim.Changes = slices.Insert(v.Aim.Changes, 0, "starts from a runner-up")
			}
			v.Aim.Reached = fresh.mean(l.gauge.read)
			if fresh.shares() != nil {
				v.Aim.Stalled = new(l.patience.stalled(fresh))
			}
			reports[r] = v
		}
		v.Aim = new(*v.Aim)
		v.Aim.Value, v.Aim.Met = value, math.Abs(v.Aim.Reached-value) <= float64(tolerance*l.unit)+1e-9
		if !v.Aim.Met {
			set.Warnings = append(set.Warnings, l.shortfall(v.Aim, r))
		}
		set.Variants = append(set.Variants, v)
	}
	return set, nil
}

// shortfall says how near an aim came, and what may bring it nearer.
func (l *ladder) shortfall(o *Outcome, r *rung) string {
	advice := "--tune with a parameter of the world gives finer steps"
	across := func(other *rung) bool { return (other.value-o.Value)*(o.Reached-o.Value) <= 0 }
	beyond := !slices.ContainsFunc(l.rungs, func(other *rung) bool { return other.tries && len(other.episodes) > 2*firstLook && across(other) })
	weaker := math.Abs(l.rungs[0].value-o.Reached) > tolerance*l.unit || l.gauge.share && o.Value < o.Reached
	switch {
	case l.gauge.share && !slices.ContainsFunc(l.rungs, func(other *rung) bool { return other.value > 0 }):
		advice = "no machine met the goal on any layout; if the world has none, aim at one of its measures"
	case l.gauge.share && o.Value > 0 && o.Value < 1 && !beyond && r.deviation(l.gauge.read) == 0:
		advice = "it does the same on every layout, so aim at one of the world's measures, or use --tune"
	case beyond && weaker && slices.ContainsFunc(l.rungs, func(other *rung) bool { return !other.tries && across(other) }):
		advice = "the machines that go that far stall in some layouts; try --tune with a parameter of the world"
	case beyond:
		advice = "no machine that was found goes that far; try more generations, or --tune with a parameter of the world"
	}
	return fmt.Sprintf("the aim %s=%s is out of reach, and the nearest is %s: %s", o.Measure, textfile.Format(o.Value), textfile.Rounded(o.Reached, 3), advice)
}
