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
	tolerance = 0.07 // within which an aim is met
	assurance = 0.04 // the search ends with a rung that is this near, even if it had some luck
	nearness  = 0.02 // a rung that is this near stays in the race, however well it is known
)

const (
	firstLook    = 8   // layouts
	strongLook   = 64  // for the first strong machine, which sets the unit and the patience
	leastSure    = 200 // layouts, before a rung may end the search
	mostStrong   = 5   // machines that are built on
	closingShare = 0.3 // of an aim's episodes go only to the best that there are
)

// AimOptions may be left zero.
type AimOptions struct {
	// Episodes is about the most to play for each value, a quarter of them for the report. With 0 it
	// follows from the plan's budget. Under 1,500, a share may be off by more than 0.07.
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
	reported := reportLayouts(p)
	each := min(max(p.Episodes()*3/10-reported, 1400), 3500)
	if options.Episodes > 0 {
		reported = max(options.Episodes/4, firstLook)
		each = max(options.Episodes-reported, strongLook)
	}
	c.Most = len(wish.Values) * (each + reported)
	l := &ladder{court: c, r: rng.New(p.Seed, plan.VariantStream, stepStream).Rand, known: map[string]bool{}, deepest: min(each/2, 1200)}
	if err := l.begin(ctx, strong, wish); err != nil {
		return Set{}, err
	}
	for i, value := range wish.Values {
		if err := l.seek(ctx, value, (i+1)*each); err != nil {
			return Set{}, err
		}
	}
	// What one value has spared goes to the others.
	for i, value := range wish.Values {
		left := len(wish.Values)*each - l.Played
		if err := l.seek(ctx, value, l.Played+left/(len(wish.Values)-i)); err != nil {
			return Set{}, err
		}
	}
	return l.finish(ctx, wish.Values, reported)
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

// A rung is a strong machine with its dials at some levels.
type rung struct {
	contender
	panel  *panel
	levels []int
	origin *rung // the strong machine itself
	// Each has layouts of its own. On shared ones, a few that are easy would mislead about all rungs alike.
	layouts func(int) uint64

	value, doubt float64 // its mean, and the standard error
	tries        bool
}

func (l *ladder) begin(ctx context.Context, strong []fsm.Design, wish Wish) error {
	l.gauge, _ = gaugeOf(l.bench.Spec, wish.Measure) // the wish has been checked
	params, _ := tunable(l.plan, wish.Tune)
	for _, design := range strong {
		if err := design.Check(l.bench.Spec.Vocabulary()); err != nil {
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
		}
		if l.isNew(r) {
			l.rungs = append(l.rungs, r)
			if err := l.deepen(ctx, r, 2*firstLook); err != nil {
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

// deepen plays more layouts with a rung.
func (l *ladder) deepen(ctx context.Context, r *rung, more int) error {
	maps := l.bench.Maps()
	err := l.play(ctx, &r.contender, (len(r.episodes)+more+maps-1)/maps*maps, r.layouts)
	if err != nil && ctx.Err() == nil && r.origin != r && fmt.Sprint(r.parameters) != fmt.Sprint(r.origin.parameters) {
		// A world may refuse values that are within their ranges.
		l.rungs = slices.DeleteFunc(l.rungs, func(other *rung) bool { return other == r })
		l.count(1)
		return nil
	} else if err != nil {
		return err
	}
	mean, squares := r.mean(l.gauge.read), r.squares(l.gauge.read)
	n := float64(len(r.episodes))
	// A few layouts that agree do not show that all would.
	r.value, r.doubt = mean, math.Sqrt((squares+square(l.unit)/2)/(n+1)/n)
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

func (r *rung) off(aim float64) float64 { return math.Abs(r.value - aim) }

func (r *rung) miss(aim, caution float64) float64 { return r.off(aim) + float64(caution*r.doubt) }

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
		r := l.hopeful(aim)
		if r == nil && l.Played < closing {
			r = l.propose(aim)
		}
		if r == nil || l.Played >= closing {
			r = l.nearest(aim, 0.5)
		}
		if len(r.episodes) >= l.deepest {
			return nil
		}
		more := min(max(firstLook, len(r.episodes)/2), 128, max(firstLook, until-l.Played))
		if err := l.deepen(ctx, r, more); err != nil {
			return err
		}
	}
	return nil
}

func (l *ladder) finish(ctx context.Context, values []float64, layouts int) (set Set, err error) {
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
	set.Played = l.Played
	return set, nil
}

// shortfall says how near an aim came, and what may bring it nearer.
func (l *ladder) shortfall(o *Outcome, r *rung) string {
	advice := "--tune with a parameter of the world gives finer steps"
	beyond := !slices.ContainsFunc(l.rungs, func(other *rung) bool {
		return len(other.episodes) > 2*firstLook && (other.value-o.Value)*(o.Reached-o.Value) <= 0
	})
	switch {
	case l.gauge.share && !slices.ContainsFunc(l.rungs, func(other *rung) bool { return other.value > 0 }):
		advice = "no machine met the goal on any layout; if the world has none, aim at one of its measures"
	case l.gauge.share && o.Value > 0 && o.Value < 1 && !beyond && r.deviation(l.gauge.read) == 0:
		advice = "it does the same on every layout, so aim at one of the world's measures, or use --tune"
	case beyond:
		advice = "no machine that was found goes that far; try more generations, or --tune with a parameter of the world"
	}
	return fmt.Sprintf("the aim %s=%s is out of reach, and the nearest is %s: %s", o.Measure, textfile.Format(o.Value), textfile.Rounded(o.Reached, 3), advice)
}
