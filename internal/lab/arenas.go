package lab

import (
	"reflect"
	"slices"

	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/trial"
)

// Arenas let plans that differ only in their searches share the work and the memory of making maps ready.
type Arenas struct{ made []madeArena }

type madeArena struct {
	*trial.Arena
	plan plan.Plan
	maps []setup.NamedMap
}

func (a *Arenas) on(p plan.Plan, maps []setup.NamedMap) (*trial.Arena, error) {
	sameMap := func(a, b setup.NamedMap) bool { return a.Map == b.Map }
	for _, made := range a.made {
		if slices.EqualFunc(made.maps, maps, sameMap) && made.plan.Settings.Agent == p.Settings.Agent && made.plan.Stepwise == p.Stepwise &&
			reflect.DeepEqual(made.plan.Scenario, p.Scenario) {
			return made.Arena, nil
		}
	}
	arena, err := trial.NewArena(p, maps)
	if err == nil {
		a.made = append(a.made, madeArena{arena, p, maps})
	}
	return arena, err
}
