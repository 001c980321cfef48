package trial_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/sim"
)

func arena(p plan.Plan) *trial.Arena { return must.Get(trial.NewArena(p, p.Scenario.Maps)) }

func trace(t *testing.T, bench *trial.Bench, m *fsm.Machine, layout uint64, watch trial.Watcher) (measures []float64, traced trial.Trace) {
	must.Do(bench.Each(1, func(_ int, player *trial.Player) (err error) {
		var outcome *sim.Outcome
		outcome, traced, err = player.Trace(t.Context(), trial.Cast{bench.Trainee(sim.Agent{Machine: m})}, trial.Episode{Layout: layout}, watch)
		measures = slices.Clone(outcome.Measures)
		return err
	}))
	return measures, traced
}

func TestWhatIsForeseenIsWhatPlayingGives(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, scenario := range []string{"bee", "angler", "pong"} {
		bench, foreseen, differing := arena(labtest.Open(t, scenario)).Aligned().NewBench(1), 0, 0
		vocabulary := bench.Spec.Vocabulary()
		for range 150 {
			parent, layout := fsmtest.Machine(r, vocabulary, 4), r.Uint64()
			child := parent.Clone()
			if list := child.States[r.IntN(len(child.States))].Transitions; len(list) > 0 {
				list[r.IntN(len(list))].Guard = fsmtest.Guard(r, vocabulary)
			}
			child = child.Simplify()
			measures, traced := trace(t, bench, parent, layout, nil)
			want, ok := traced.Foresee(parent, child)
			if !ok {
				differing++
				continue
			}
			foreseen++
			played, got := trace(t, bench, child, layout, nil)
			if !slices.Equal(played, measures) || !slices.Equal(got.Fired, want.Fired) || got.Ended != want.Ended ||
				!slices.Equal(got.Setbacks, want.Setbacks) || !reflect.DeepEqual(got.Tape, want.Tape) {
				t.Fatalf("%s: foresaw %v, and playing gave %v:\n%s", scenario, measures, played, vocabulary.Describe(child))
			}
		}
		if foreseen < 20 || differing < 10 {
			t.Errorf("%s: %d were foreseen, and %d not", scenario, foreseen, differing)
		}
	}
}

func TestAWatcherBreaksOffBothSimulatorsAlike(t *testing.T) {
	p := labtest.Open(t, "miner")
	m := must.Get(lab.LoadMachine(p, "../../examples/scripts/miner.reference.json"))
	var results [][]float64
	for _, p.Stepwise = range []bool{false, true} {
		var looks []int
		measures, traced := trace(t, arena(p).Aligned().NewBench(1), m, 3, func(_ *sim.Outcome, tape *fsm.Tape) bool {
			looks = append(looks, tape.Ticks())
			return tape.Ticks() < 90
		})
		if !slices.Equal(looks, []int{16, 24, 32, 48, 64, 96}) || traced.Tape.Ticks() != 96 {
			t.Errorf("looks at %v, and an end at %d", looks, traced.Tape.Ticks())
		}
		results = append(results, measures)
	}
	if !slices.Equal(results[0], results[1]) {
		t.Errorf("the scorer gave %v, and the scene %v", results[0], results[1])
	}
}

func TestAlignedLayoutsHaveTheSameOdds(t *testing.T) {
	p := labtest.Open(t, "angler")
	plain, cast := arena(p), []trial.Cast{{{Machine: must.Get(lab.LoadMachine(p, "../../examples/scripts/angler.reference.json"))}}}
	var fitness []float64
	for _, a := range []*trial.Arena{plain, plain.Aligned()} {
		fitness = append(fitness, a.Fitness(must.Get(a.NewBench(0).Totals(t.Context(), cast, a.Episodes(3000, p.Layout)))[0], 0))
	}
	if fitness[0] == fitness[1] || math.Abs(fitness[0]/fitness[1]-1) > 0.02 {
		t.Errorf("the mean is %v, and %v when aligned", fitness[0], fitness[1])
	}
}

func TestATeamScoresAlikeOnAnyWorkers(t *testing.T) {
	p := labtest.Open(t, "../../examples/scenarios/five-firefighters.xml")
	a, team := arena(p), trial.Cast(p.Scenario.Agents)
	totals := func(workers int) string {
		return labtest.JSON(must.Get(a.NewBench(workers).Totals(t.Context(), []trial.Cast{team, team[:1]}, a.Episodes(20, p.Layout))))
	}
	if one := totals(1); one != totals(3) {
		t.Errorf("one worker gave %s, and three %s", one, totals(3))
	}
}
