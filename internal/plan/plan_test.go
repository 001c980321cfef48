package plan_test

import (
	"reflect"
	"testing"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/worlds"
)

func TestEachKeySetsItsOwnSettingAndIsSaved(t *testing.T) {
	p := labtest.Open(t, "pong", "search=random", "machine=mealy", "encoding=rules", "states=6", "population=7", "generations=8", "episodes=9",
		"pe=0.1", "pm=0.3", "swap=0.4", "selection=tournament", "crossover=one-point", "elitism=0.6", "start=machine", "until=solved",
		"target=-2", "stagnation=11", "seconds=1.5", "policy=last", "seed=12", "layout_seed=13")
	want := plan.Settings{
		Search: plan.Random, Kind: fsm.Mealy, Encoding: plan.Rules, States: 6, Start: plan.FromMachine, Population: 7, Generations: 8, Episodes: 9,
		Toggle: 0.1, Redraw: 0.3, Swap: 0.4, Elitism: 0.6, Selection: evolve.Tournament, Crossover: evolve.OnePoint,
		UntilSolved: true, Target: -2, Stagnation: 11, Seconds: 1.5, Policy: fsm.Last, Priorities: []int{1, 2, 3, 4},
	}
	again := must.Get(plan.Parse(worlds.All(), "saved.xml", must.Get(p.Encode())))
	for _, got := range []plan.Plan{p, again} {
		if !reflect.DeepEqual(got.Settings, want) || got.Seed != 12 || got.LayoutSeed != 13 {
			t.Errorf("got %+v, and the seeds %d and %d", got.Settings, got.Seed, got.LayoutSeed)
		}
	}
}

func TestAChangedCopyIsAnotherPlanAndLeavesTheFirst(t *testing.T) {
	p := labtest.Open(t, "fire-moore")
	before := p.Command()
	for key, value := range map[string]string{"priority_empty": "9", "flames": "3", "seed": "2", "layout_seed": "2", "search": "classic"} {
		changed := must.Get(p.With(setup.Setting{Key: key, Value: value}))
		if changed.Same(p) || changed.Command() == before || p.Command() != before {
			t.Errorf("%s: %s, and the first is %s", key, changed.Command(), p.Command())
		}
	}
	if !p.Same(must.Get(p.With(setup.Setting{Key: "seed", Value: "1"}))) {
		t.Error("a setting that changes nothing gave another plan")
	}
}
