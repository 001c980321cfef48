package lab_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/labtest"
)

func TestAnyMachineCanSeedAnySearch(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for i := range 30 {
		p := labtest.Open(t, "ant", "population=10", "generations=6", "search="+[]string{"auto", "classic", "random"}[i%3])
		m := fsmtest.Machine(r, p.Spec().Vocabulary(), 12)
		before, seed := p.Spec().Vocabulary().Describe(m), must.Get(lab.Score(t.Context(), p, m, 1))
		if result := must.Get(lab.Evolve(t.Context(), must.Get(p.StartingFrom(fsm.Design{Machine: m}, plan.FromMachine)))); result.Fitness < seed.Fitness-1e-9 || p.Spec().Vocabulary().Describe(m) != before {
			t.Errorf("run %d ends at %v, from a seed of %v:\n%s", i, result.Fitness, seed.Fitness, before)
		}
	}
}

func TestARunNeverEndsWorseThanTheMachineItStartsFrom(t *testing.T) {
	for i := range 9 {
		p := labtest.Open(t, "bee", "population=5", "generations=4", fmt.Sprint("seed=", i), "search="+[]string{"auto", "classic", "random"}[i%3])
		m := must.Get(lab.LoadMachine(p, "../../examples/scripts/bee.reference.json"))
		before := must.Get(lab.Score(t.Context(), p, m, lab.UnseenEpisodes)).Fitness
		if after := must.Get(lab.Evolve(t.Context(), must.Get(p.StartingFrom(fsm.Design{Machine: m}, plan.FromMachine)))).Fitness; after < before {
			t.Errorf("%s went from %v to %v", p.Command(), before, after)
		}
	}
}
