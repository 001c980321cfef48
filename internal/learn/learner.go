package learn

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/sim"
)

// A player may be late by so many seconds, within so many ticks.
const (
	lateSeconds         = 0.4
	leastLate, mostLate = 4, 12
)

// A repertoire numbers series of actions as it meets them.
type repertoire [][]int

func (r *repertoire) index(actions []int) int {
	for i, known := range *r {
		if slices.Equal(known, actions) {
			return i
		}
	}
	*r = append(*r, actions)
	return len(*r) - 1
}

// A learner holds some play, with its episodes end to end. It cuts its work short once its context ends.
type learner struct {
	ctx    context.Context
	spec   sim.Spec
	rules  fsm.Rules
	series repertoire

	ticks   []tracefile.Tick
	did     []int // by tick, in series
	ends    []int // by episode, the tick after its last
	changes int   // of action
	late    int   // the most ticks by which a change still answers what was sensed

	scales []scale // by sensor
	noise  noise
	work   int // words of tables read, which bounds the search alike on every computer
}

func newLearner(ctx context.Context, spec sim.Spec, episodes []tracefile.Episode) *learner {
	l := &learner{ctx: ctx, spec: spec, rules: spec.ActionRules(), late: leastLate}
	if spec.TickSeconds > 0 {
		l.late = int(min(max(math.Round(lateSeconds/spec.TickSeconds), leastLate), mostLate))
	}
	for _, episode := range episodes {
		for i, tick := range episode {
			l.ticks, l.did = append(l.ticks, tick), append(l.did, l.series.index(tick.Actions))
			if i > 0 && !slices.Equal(tick.Actions, episode[i-1].Actions) {
				l.changes++
			}
		}
		if len(episode) > 0 {
			l.ends = append(l.ends, len(l.ticks))
		}
	}
	for i, sensor := range spec.Sensors {
		values := make([]float64, len(l.ticks))
		for t, tick := range l.ticks {
			values[t] = tick.Sensed.Sensor(i + 1)
		}
		l.scales = append(l.scales, newScale(sensor, values))
	}
	return l
}

// finalists returns the machines that are worth a look, with the best first.
func (l *learner) finalists() (found []draft) {
	starts := []labelling{l.byAction()}
	if told, ok := l.byState(); ok {
		starts = append(starts, told)
	}
	slow := true
	for _, start := range starts {
		// A split may only have explained slips, so earlier steps get their chance.
		steps := l.refine(start)
		slow = slow && steps[0].tally().isSlow()
		for _, i := range slices.Compact([]int{0, len(steps) / 2, len(steps) - 1}) {
			found = append(found, l.polish(steps[i]))
		}
	}
	slices.SortStableFunc(found, func(a, b draft) int { return cmp.Compare(a.cost, b.cost) })
	if slow {
		found = slices.Insert(found, 0, found[0].paced())
	}
	return found
}

// due returns the tests that the world's rules ask of a transition between two series.
func (l *learner) due(from, to []int) fsm.Guard {
	pair := &fsm.Machine{States: []fsm.State{{Actions: from, Transitions: []fsm.Transition{{To: 1}}}, {Actions: to}}}
	return l.rules.Due(fsm.Design{Machine: pair})[fsm.Edge{}]
}

func (l *learner) mayStartWith(actions []int) bool {
	return l.rules.AllowsStart(&fsm.Machine{States: []fsm.State{{Actions: actions}}})
}
