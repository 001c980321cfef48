package experiment_test

import (
	"math"
	"testing"

	"github.com/mooreland/mooreland/evolve/experiment"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/script"
)

func TestVariantsScoreAsTheySay(t *testing.T) {
	plan := must.Get(experiment.Open([]sim.World{script.Language()}, "../../internal/variant/testdata/sentry.star"))
	wish := experiment.Wish{Measure: "solved", Values: []float64{0.5}, Tune: []string{"reach"}}
	result, variants, err := plan.EvolveVariants(t.Context(), wish, nil)
	if err != nil || !result.Solved || len(variants) != 1 {
		t.Fatalf("%v, with %d variants", err, len(variants))
	}
	for _, v := range append(variants, must.Get(plan.Aim(t.Context(), result.Machine, wish))...) {
		report := must.Get(must.Get(plan.Tuned(v)).Score(t.Context(), v.Machine.Machine, v.Episodes))
		if report.Solved != v.Solved || math.Abs(v.Solved-0.5) > 0.07 {
			t.Errorf("it says %v, and scores %v", v.Solved, report.Solved)
		}
	}
	if _, err := plan.Aim(t.Context(), fsm.File{}, wish); err == nil {
		t.Error("it aimed with no machine")
	}
}
