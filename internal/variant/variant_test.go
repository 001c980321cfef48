package variant_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/variant"
)

const sentry = "testdata/sentry.star"

// The sentry's actions.
const wait, pace, hum, shoot = 1, 2, 3, 4

var seen, inRange = fsm.Test{Input: 1}, fsm.Test{Op: fsm.Below, Input: 1, Threshold: 20}

func state(action int, ways ...fsm.Transition) fsm.State {
	return fsm.State{Actions: []int{action}, Transitions: ways}
}

func way(to int, tests ...fsm.Test) fsm.Transition { return fsm.Transition{Guard: tests, To: to} }

func machine(states ...fsm.State) fsm.Design {
	return fsm.Design{Machine: &fsm.Machine{States: states}}
}

// marksman always hits, and does something else every few ticks.
func marksman() fsm.Design {
	return machine(
		state(wait, way(2, seen, inRange), way(1, fsm.Timer(1))),
		state(pace, way(2, seen, inRange), way(0, fsm.Timer(1))),
		state(shoot, way(0)))
}

func solving(values ...float64) variant.Wish { return variant.Wish{Measure: "solved", Values: values} }

func aim(t *testing.T, p plan.Plan, strong fsm.Design, wish variant.Wish, episodes int) variant.Set {
	t.Helper()
	set, err := variant.Aim(t.Context(), p, []fsm.Design{strong}, wish, variant.AimOptions{Episodes: episodes})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func fresh(t *testing.T, p plan.Plan, v variant.Variant) lab.Report {
	p.LayoutSeed = 99
	return must.Get(lab.Score(t.Context(), must.Get(v.InForce(p)), v.Machine.Machine, 1000))
}

func TestALadderHoldsOnFreshLayouts(t *testing.T) {
	p := labtest.Open(t, sentry)
	for _, v := range aim(t, p, marksman(), solving(0.2, 0.5, 0.8), 4000).Variants {
		if got := fresh(t, p, v).Solved; math.Abs(got-v.Aim.Value) > 0.07 || !v.Aim.Met || *v.Aim.Stalled > 0.06 || v.Aim.Changes == nil {
			t.Errorf("%v on fresh layouts, from %s", got, labtest.JSON(v.Aim))
		}
		own := must.Get(lab.Score(t.Context(), p, v.Machine.Machine, v.Episodes))
		if own.Fitness != v.Fitness || own.Solved != v.Solved || own.Measures["hits"] != v.Measures["hits"] {
			t.Errorf("a score gives %+v, and the variant says %v and %v", own, v.Fitness, v.Solved)
		}
	}
}

func TestAnyMeasureOrFitnessCanBeAimedAt(t *testing.T) {
	p := labtest.Open(t, sentry)
	hits := aim(t, p, marksman(), variant.Wish{Measure: "Hits", Values: []float64{0.4}}, 3000).Variants[0]
	fitness := aim(t, p, marksman(), variant.Wish{Measure: "fitness", Values: []float64{60}}, 3000).Variants[0]
	if a, b := fresh(t, p, hits).Measures["hits"], fresh(t, p, fitness).Fitness; math.Abs(a-0.4) > 0.07 || math.Abs(b-60) > 7 {
		t.Errorf("%v hits, and a fitness of %v", a, b)
	}
}

func TestAnAimIsNeverMetBySittingLayoutsOut(t *testing.T) {
	// All that may change is the range within which it gets up at all.
	gated := machine(state(hum, way(1, inRange)), state(wait, way(2, seen)), state(shoot))
	p := must.Get(labtest.Open(t, sentry).StartingFrom(gated, plan.KeepingStructure))
	set := aim(t, p, gated, solving(0.5), 1500)
	if v := set.Variants[0]; v.Aim.Met || v.Solved < 0.9 || len(set.Warnings) != 1 || !strings.Contains(set.Warnings[0], "solved=0.5 is out of reach, and the nearest is ") {
		t.Errorf("%s, with the warnings %q", labtest.JSON(v.Aim), set.Warnings)
	}
}

func TestAfterATinySearchAnAimInDoubtGetsMoreEpisodes(t *testing.T) {
	gated := machine(state(hum, way(1, inRange)), state(wait, way(2, seen)), state(shoot))
	played := func(generations string) int {
		return aim(t, labtest.Open(t, sentry, "population=4", "episodes=1", generations), gated, variant.Wish{Measure: "hits", Values: []float64{50}}, 0).Played
	}
	if tiny, larger := played("generations=1"), played("generations=700"); larger > 2000 || tiny < 2*larger {
		t.Errorf("%d episodes after a tiny search, and %d after a larger one", tiny, larger)
	}
}

func TestTuningReachesWhatTheMachineCannot(t *testing.T) {
	p, wish := labtest.Open(t, sentry, "reach=8"), solving(0.75)
	if v := aim(t, p, marksman(), wish, 1000).Variants[0]; v.Aim.Met || math.Abs(v.Aim.Reached-0.4) > 0.1 || v.Parameters != nil {
		t.Errorf("untuned: %s", labtest.JSON(v.Aim))
	}
	wish.Tune = []string{"Reach"}
	v := aim(t, p, marksman(), wish, 3000).Variants[0]
	if got := fresh(t, p, v).Solved; math.Abs(got-0.75) > 0.07 || v.Parameters["reach"] < 13 {
		t.Errorf("%v with %v", got, v.Parameters)
	}
}

func TestVariantsKeepLocksRulesAndStructure(t *testing.T) {
	script := strings.Replace(string(must.Get(os.ReadFile(sentry))), "enter = shoot", `enter = shoot, requires = ["Seen"], min_ticks = 1`, 1)
	path := filepath.Join(t.TempDir(), "ruled.star")
	if err := os.WriteFile(path, []byte(script), 0o666); err != nil {
		t.Fatal(err)
	}
	drawn := marksman()
	states := drawn.Machine.States
	states[2].Transitions[0].Guard, states[0].Transitions[1].Locked = fsm.Guard{fsm.Timer(1)}, true
	for _, start := range []plan.Start{plan.FromMachine, plan.KeepingStructure, plan.KeepingAll} {
		p := must.Get(labtest.Open(t, path).StartingFrom(drawn, start))
		for _, v := range aim(t, p, drawn, solving(0.1, 0.3, 0.5, 0.7), 400).Variants {
			m, text := v.Machine.Machine, v.Machine.Vocabulary.Describe(v.Machine.Machine)
			locked := slices.ContainsFunc(m.States[0].Transitions, func(way fsm.Transition) bool {
				return way.Locked && slices.Equal(way.Guard, fsm.Guard{fsm.Timer(1)}) && slices.Equal(m.States[way.To].Actions, []int{pace})
			})
			if breaches := p.Spec().ActionRules().Breaches(v.Machine.Drawn(), v.Machine.Vocabulary); breaches != nil || !locked {
				t.Errorf("%s: %q in\n%s", start, breaches, text)
			}
			if start == plan.KeepingStructure && m.Transitions() != 5 || start == plan.KeepingAll && strings.Count(text, "Seen and Gap < 20 ->") != 2 {
				t.Errorf("%s gave\n%s", start, text)
			} else if start != plan.KeepingAll && v.Aim.Changes == nil {
				t.Errorf("%s: nothing was changed for %v", start, v.Aim.Value)
			}
		}
	}
}

func finished(t *testing.T, p plan.Plan) (*lab.Run, *lab.Result) {
	run := must.Get(lab.Start(p))
	for !run.Done() {
		must.Get(run.Step(t.Context()))
	}
	return run, must.Get(run.Finish(t.Context()))
}

func granted(t *testing.T, run *lab.Run, result lab.Result, wish variant.Wish) *lab.Result {
	t.Helper()
	if err := run.AddVariants(t.Context(), &result, wish, nil); err != nil {
		t.Fatal(err)
	}
	return &result
}

func TestAVarietyIsGoodAndDifferent(t *testing.T) {
	for _, kind := range []string{"moore", "mealy"} {
		p := labtest.Open(t, sentry, "machine="+kind)
		run, result := finished(t, p)
		variants := granted(t, run, *result, variant.Wish{Variety: 3}).Variants
		if len(variants) != 3 || labtest.JSON(variants[0].Machine) != labtest.JSON(result.Machine) {
			t.Fatalf("%s: %d variants", kind, len(variants))
		}
		for i, v := range variants {
			sum := 0.0
			for _, share := range v.ActionShares {
				sum += share
			}
			if got := fresh(t, p, v).Fitness; got < 0.6*result.Fitness || math.Abs(sum-1) > 1e-9 {
				t.Errorf("%s: variant %d has %v, and the shares %v", kind, i+1, got, v.ActionShares)
			}
			for _, other := range variants[:i] {
				distance := 0.0
				for _, action := range v.Machine.Vocabulary.Actions {
					distance += math.Abs(v.ActionShares[action] - other.ActionShares[action])
				}
				if distance < 0.3 {
					t.Errorf("%s: %v is like %v", kind, v.ActionShares, other.ActionShares)
				}
			}
		}
	}
}

func TestActionSharesAreOfTicks(t *testing.T) {
	// Of 16 ticks, three end in Wait, and the others in two actions together.
	m := machine(state(wait, way(1, fsm.Timer(3))), fsm.State{Actions: []int{pace, hum}})
	v := aim(t, labtest.Open(t, sentry), m, solving(0), 300).Variants[0]
	if got := labtest.JSON(v.ActionShares); got != `{"Hum":0.40625,"Pace":0.40625,"Shoot":0,"Wait":0.1875}` {
		t.Error(got)
	}
}

func TestVariantsAreTheSameWithAnyWorkersAndAfterAnInterruption(t *testing.T) {
	p := labtest.Open(t, sentry)
	p.Workers = 1
	run, result := finished(t, p)
	p.Workers = 3
	resumed := must.Get(lab.Resume(p, "checkpoint", must.Get(run.Checkpoint())))
	again := must.Get(resumed.Finish(t.Context()))
	for _, wish := range []variant.Wish{{Measure: "solved", Values: []float64{0.5}, Tune: []string{"reach"}}, {Variety: 4}} {
		ctx, cancel := context.WithCancel(t.Context())
		err := resumed.AddVariants(ctx, again, wish, func(progress variant.Progress) {
			if progress.Played > 300 {
				cancel()
			}
		})
		cancel()
		if !errors.Is(err, context.Canceled) || labtest.JSON(again) != labtest.JSON(result) {
			t.Fatalf("%+v: an interruption gave %v, or changed the result", wish, err)
		}
		if a, b := granted(t, run, *result, wish), granted(t, resumed, *again, wish); labtest.JSON(a) != labtest.JSON(b) {
			t.Errorf("%+v gave %s, and then %s", wish, labtest.JSON(a.Variants), labtest.JSON(b.Variants))
		}
	}
}

func TestBadWishesAreRefused(t *testing.T) {
	for _, c := range []struct {
		scenario, aim string
		wish          variant.Wish
		want          string
	}{
		{sentry, "solved", variant.Wish{}, "an aim is MEASURE=VALUE"},
		{sentry, "solved=", variant.Wish{}, `"" is none`},
		{sentry, "solved=50%", variant.Wish{}, `"50%" is none`},
		{sentry, "solved=NaN", variant.Wish{}, `"NaN" is none`},
		{sentry, "solved=0,5", variant.Wish{}, "a share from 0 to 1, as in solved=0.5, and not 5"},
		{sentry, "hits=1e13", variant.Wish{}, "from -1e12 to 1e12"},
		{sentry, "hit=1", variant.Wish{}, "hits"},
		{sentry, "hits=1", solving(1), "one measure"},
		{sentry, "hits=1" + strings.Repeat(",1", variant.Most), variant.Wish{}, "up to 12 values"},
		{sentry, "hits=1", variant.Wish{Variety: 2}, "not both"},
		{sentry, "hits=1", variant.Wish{Tune: []string{"rech"}}, "reach"},
		{sentry, "hits=1", variant.Wish{Tune: []string{"w_hits"}}, "is a weight of fitness"},
		{"pong", "solved=1", variant.Wish{Tune: []string{"serves"}}, "only numbers"},
		{sentry, "", variant.Wish{Tune: []string{"reach"}}, "needs --aim"},
		{sentry, "", variant.Wish{Variety: -1}, "1 to 12 machines"},
		{"pong-duel", "solved=1", variant.Wish{}, "left and right with --role"},
	} {
		wish, err := c.wish, error(nil)
		if c.aim != "" {
			wish, err = wish.WithAim(c.aim)
		}
		if err == nil {
			err = wish.Check(labtest.Open(t, c.scenario))
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %+v: got %v, want %s", c.aim, c.wish, err, c.want)
		}
	}
}

func FuzzAnAimComesBackFromItsFlag(f *testing.F) {
	f.Add("solved=0.2, .5,8e-1")
	f.Fuzz(func(t *testing.T, text string) {
		wish, err := variant.Wish{}.WithAim(text)
		if err != nil {
			return
		}
		again, err := variant.Wish{}.WithAim(wish.Flags()[1])
		if err != nil || again.Measure != wish.Measure || !slices.Equal(again.Values, wish.Values) {
			t.Errorf("%+v came back as %+v, %v", wish, again, err)
		}
	})
}
