package park

import (
	"slices"
	"testing"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
)

// A beat is one step of a story, as an onlooker could tell it.
type beat func(*scene, *agent) bool

// tells plays a scene, and returns for each plot the agents who went through all its beats in order.
func tells(s *scene, plots ...[]beat) (heroes [][]id) {
	heroes, reached := make([][]id, len(plots)), make([]int, len(plots)*len(s.agents))
	for !s.Over() {
		s.Tick()
		for i := range reached {
			plot, a := i/len(s.agents), &s.agents[i%len(s.agents)]
			if beats := plots[plot]; reached[i] < len(beats) && beats[reached[i]](s, a) {
				reached[i]++
				if reached[i] == len(beats) {
					heroes[plot] = append(heroes[plot], a.id)
				}
			}
		}
	}
	return heroes
}

// expectStory wants each plot to have a hero of its own in 18 of the first 20 seeds, and in 9 of 10 of many more.
func expectStory(t *testing.T, scenario string, plots ...[]beat) {
	t.Helper()
	const seeds = 200
	newScene, held := scenes(shipped(scenario)), 0
	for seed := 1; seed <= seeds; seed++ {
		s, happened := newScene(seed), false
		heroes := tells(s, plots...)
		different := slices.Compact(slices.Sorted(slices.Values(slices.Concat(heroes...))))
		if len(different) >= len(plots) && !slices.ContainsFunc(heroes, func(found []id) bool { return found == nil }) {
			held++
			happened = true
		}
		var out sim.Outcome
		s.Outcome(&out)
		if out.Solved != happened {
			t.Errorf("seed %d: solved is %v", seed, out.Solved)
		}
		if seed == 20 || seed == seeds {
			t.Logf("%s holds in %d of %d seeds", scenario, held, seed)
			if 10*held < 9*seed {
				t.Fail()
			}
		}
	}
}

func using(k kind, p pose.Pose) beat {
	return func(s *scene, a *agent) bool { return a.using != 0 && s.fixture(a.using).kind == k && a.pose == p }
}

func stacking(active, stacked string) beat {
	return func(_ *scene, a *agent) bool {
		stack := a.intent.Stack()
		return a.pursues(active) && len(stack) == 1 && a.goals[stack[0].Goal].Name == stacked
	}
}

func TestFiveChildrenWantTwoSeesaws(t *testing.T) {
	var home, away [6]id
	waitsAlone := func(s *scene, a *agent) bool {
		home[a.id] = a.using
		return using(seesaw, pose.Seated)(s, a) && s.riders(a.using) == 1
	}
	goesOver := func(s *scene, a *agent) bool {
		away[a.id] = a.target()
		return a.pursues("Seesaw") && a.using == 0 && a.target() != home[a.id] && s.riders(a.target()) == 1
	}
	isBeaten := func(s *scene, a *agent) bool { return s.use(away[a.id]).others(a.id) == 2 }
	ridesAtHome := func(s *scene, a *agent) bool { return a.using == home[a.id] && a.pose == pose.Riding }
	allWant := func(s *scene, _ *agent) bool {
		return !slices.ContainsFunc(s.agents, func(a agent) bool { return !a.pursues("Seesaw") })
	}
	isLeftOver := func(s *scene, a *agent) bool {
		return using(roundabout, pose.Riding)(s, a) && s.riders(firstFixture)+s.riders(firstFixture+1) == 4
	}
	expectStory(t, "park-seesaws", []beat{waitsAlone, goesOver, isBeaten, ridesAtHome}, []beat{allWant, isLeftOver})
}

func TestAFeedingBirdFleesAndReturns(t *testing.T) {
	fliesFromAPerson := func(s *scene, a *agent) bool {
		return stacking("Escape", "Eat")(s, a) && a.pose == pose.Flying && a.place.Dist(s.agent(2).place) < 4
	}
	isAway := func(s *scene, a *agent) bool { return a.place.Dist(s.fixture(firstFixture).middle()) > 3 }
	isFed := func(_ *scene, a *agent) bool { return a.levels[hunger] < 5 }
	expectStory(t, "park-bird", []beat{using(food, pose.Pecking), fliesFromAPerson, isAway, using(food, pose.Pecking), isFed})
}

func TestAThirstyChildDrinksAndReturnsToTheGame(t *testing.T) {
	var chosen [3]int
	rides := func(s *scene, a *agent) bool {
		chosen[a.id] = a.intent.Goals()[a.index(t, "Roundabout")].Chosen
		return using(roundabout, pose.Riding)(s, a)
	}
	resumes := func(s *scene, a *agent) bool { // the same goal, and not a new choice of it
		return using(roundabout, pose.Riding)(s, a) && a.levels[thirst] < 10 && a.intent.Goals()[a.intent.Active].Chosen == chosen[a.id]
	}
	expectStory(t, "park-thirst", []beat{rides, stacking("Drink", "Roundabout"), using(fountain, pose.Drinking), resumes})
}

func TestATiredAdultFindsABenchTaken(t *testing.T) {
	const first = firstFixture
	sees := func(s *scene, a *agent) bool { return a.view.Touches(s.fixture(first).box) }
	seesItFree := func(s *scene, a *agent) bool { return sees(s, a) && s.riders(first) == 0 }
	walksFromMemory := func(s *scene, a *agent) bool {
		return a.pursues("Rest") && a.target() == first && a.moving() && !sees(s, a) && s.riders(first) == 1
	}
	findsItTaken := func(s *scene, a *agent) bool { return sees(s, a) && s.use(first).others(a.id) == 1 }
	restsElsewhere := func(s *scene, a *agent) bool { return using(bench, pose.Resting)(s, a) && a.using != first }
	expectStory(t, "park-bench", []beat{seesItFree, walksFromMemory, findsItTaken, restsElsewhere})
}

func TestASceneThatDoesNotHappenIsNotSolved(t *testing.T) {
	for scenario, spoiler := range map[string]string{
		"park-bird": "escape_desire=0", "park-thirst": "drink_desire=0", "park-bench": "rest_desire=0", "park-seesaws": "seesaw_patience=60",
	} {
		var out sim.Outcome
		sim.TickWhile(scenes(shipped(scenario, spoiler))(1), &out, nil)
		if out.Solved {
			t.Errorf("%s is solved with %s", scenario, spoiler)
		}
	}
}
