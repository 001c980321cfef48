package park

import (
	"slices"
	"testing"

	"github.com/mooreland/mooreland/sim"
)

func TestTheWayToAFreeSeatMayLeadOutOfSight(t *testing.T) {
	scenario := staged(`
		.........
		.#######.
		...#####.
		##.#####.
		...#####.
		.#######.
		....21b..`, "facing=e", "energy=0", "rest_until=100")
	for world, arrives := range map[sim.World]bool{World{}: true, World{}.FirstRules(): false} {
		scenario.World = world
		s := scenes(scenario)(1)
		second := s.agent(2)
		if s.until(400, func() bool { return second.using != 0 && s.agent(1).using != 0 }) != arrives {
			t.Errorf("%+v, after a stall of %v s:\n%s", world, s.measure("longest_stall"), s.storyOf(second))
		}
		if stall := s.measure("longest_stall"); arrives && stall > 5 || !arrives && stall < 10 {
			t.Errorf("%+v: the longest stall is %v s", world, stall)
		}
	}
}

// The figures are those of release c97147a.
func TestTheFirstRulesPlayAsTheyDid(t *testing.T) {
	scenario := shipped("park", "people=30", "birds=10")
	scenario.World = World{}.FirstRules()
	s := scenes(scenario)(1).run(5 * minute)
	got := []float64{s.measure("goals_achieved"), s.measure("goals_given_up"), s.measure("talking"), s.measure("playing"), s.measure("longest_stall")}
	if want := []float64{507, 40, 1837.5, 1714, 5.2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
