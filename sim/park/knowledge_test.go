package park

import (
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/park/internal/memory"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
)

// row returns the feasibility and its reason, as the inspector shows them.
func (s *scene) row(t testing.TB, a *agent, goal string) string {
	cells := s.goalsPanel(a).Rows[a.index(t, goal)]
	return cells[2] + ", " + cells[4]
}

func TestWhatIsPerceived(t *testing.T) {
	for _, c := range []struct{ name, picture, goal, want string }{
		{"ahead", "1......b.", "Rest", "100, in sight and free"},
		{"behind", "b......1.", "Rest", "0, no bench known"},
		{"too far", "1..............b.", "Rest", "0, no bench known"},
		{"behind a wall", "1...#..b.", "Rest", "0, no bench known"},
		{"behind an object", "1...f..b.", "Rest", "0, no bench known"},
		{"heard through a wall", "1..#.f.", "Drink", "18, only remembered"}, // weight 0.396, so 0.59 of 30
		{"too far to hear", "1..#.....f.", "Drink", "0, no fountain known"},
	} {
		s := scenes(staged(c.picture, "facing=e"))(1).run(1)
		if got := s.row(t, s.agent(1), c.goal); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

// Nobody can act on what they have not perceived if, until then, all goes exactly as it would without it.
func TestAnUnseenBenchChangesNothing(t *testing.T) {
	const picture = `
		1...........#.......
		............#...b...
		....2.......#.......
		............#.......
		....................`
	with, without := scenes(staged(picture, "energy=5")), scenes(staged(strings.Replace(picture, "b", ".", 1), "energy=5"))
	found := 0
	for seed := range 20 {
		full, bare := with(seed), without(seed)
		inView := func(a agent) bool { return a.view.Touches(full.fixtures[0].box) }
		for ; full.now < 10*minute && !slices.ContainsFunc(full.agents, inView); full.Tick() {
			for i, a := range full.agents {
				if twin := bare.agents[i]; a.place != twin.place || a.intent != twin.intent {
					t.Fatalf("seed %d, tick %d: %s is swayed by a bench that is out of sight", seed, full.now, a.name)
				}
			}
			bare.Tick()
		}
		if full.until(minute, func() bool { return full.riders(firstFixture) > 0 }) {
			found++
		}
	}
	if found < 18 {
		t.Errorf("the bench was found and used in only %d of 20 seeds", found)
	}
}

func TestAMovedBenchIsSoughtWhereItWas(t *testing.T) {
	s := scenes(staged(`
		..........#....
		1.....b...#....
		..........#....`, "facing=e", "energy=50"))(1).run(1)
	if err := s.Move(sim.ID(firstFixture), sim.Point{X: 12.5, Y: 1.5}); err != nil {
		t.Fatal(err)
	}
	a := s.agent(1)
	if known := a.recall(firstFixture); known.At() != (spot{X: 6, Y: 1}) {
		t.Errorf("it is remembered at %v", known.At())
	}
	if !s.until(minute, func() bool { return strings.HasPrefix(s.row(t, a, "Rest"), "0, ") }) {
		t.Errorf("the memory was never corrected: %s", s.row(t, a, "Rest"))
	}
}

func TestARouteIsKeptUntilSomethingNewBlocksIt(t *testing.T) {
	s := scenes(staged(`
		.........
		...#####.
		1..#..f#.
		...#...#.
		...###...`, "facing=e", "thirst=100"))(1)
	a := s.agent(1)
	var routes [][]spot
	drinks := s.until(minute, func() bool {
		if n := len(routes); len(a.route) > 0 && (n == 0 || !slices.Equal(routes[n-1][max(0, len(routes[n-1])-len(a.route)):], a.route)) {
			if n > 0 && !a.chart.Blocks(s.land, routes[n-1][0], routes[n-1][1:]) {
				t.Errorf("it left the open route %v for %v", routes[n-1], a.route)
			}
			routes = append(routes, a.route)
		}
		return a.pose == pose.Drinking
	})
	if !drinks || len(routes) < 2 || !slices.ContainsFunc(routes[0], func(p spot) bool { return !s.land.Open(p) }) {
		t.Errorf("drinks %v, by the routes %v; the first should run into a wall that it had not seen", drinks, routes)
	}
}

func TestTwoWhoMeetInADoorGetThrough(t *testing.T) {
	for _, picture := range []string{"...#... 1.....2 ...#...", ".#######. 1.......2 .#######."} {
		s := scenes(staged(picture))(1)
		first, second := s.agent(1), s.agent(2)
		starts := [2]spot{first.at, second.at}
		for i, a := range []*agent{first, second} {
			a.aim.Add(starts[1-i])
			s.findRoute(a, nil)
		}
		for range 150 {
			s.now++
			s.move()
			s.countOverlaps()
		}
		if first.at != starts[1] || second.at != starts[0] || s.measure("overlaps") != 0 {
			t.Errorf("%s: they are at %v and %v, with %v overlaps", picture, first.at, second.at, s.measure("overlaps"))
		}
	}
}

func TestATalkMakesFriends(t *testing.T) {
	s := scenes(staged("...... .1..2. ......", "sociability=100", "shyness=0", "dynamism=0"))(1)
	a := s.agent(1)
	if !s.until(minute, func() bool { return a.recall(2) != nil && isFriend(a.recall(2)) }) || !isFriend(s.agent(2).recall(1)) {
		t.Fatalf("they are not friends:\n%s", s.storyOf(a))
	}
	if !s.until(3*minute, func() bool { return a.pursues("Chat") && a.pose == pose.Talking }) || a.recall(2).Recall(memory.Liked) < 0.5 {
		t.Errorf("they never chat:\n%s", s.storyOf(a))
	}
}

func TestAParkWithNoObjectsRunsOnAndSaysWhy(t *testing.T) {
	s := scenes(on(mapfmt.New(24, 16)))(1)
	expectOrder(t, s, 15*minute)
	want := []string{"the park has no bench, seesaw, roundabout, fountain or food within reach, so nobody will find Rest, Read, Seesaw, Roundabout, Drink or Eat feasible"}
	if got := s.task.Warnings(); !slices.Equal(got, want) {
		t.Errorf("the warnings are %q", got)
	}
	if got := s.row(t, s.agent(2), "Seesaw"); got != "0, no seesaw known" {
		t.Errorf("a child's seesaw is %q", got)
	}
	before := s.clone().agents
	for i, a := range s.run(3 * minute).agents {
		if a.achieved == before[i].achieved {
			t.Errorf("%s has stopped achieving anything:\n%s", a.name, s.storyOf(&a))
		}
	}
}

func TestAnUnreachableFountainIsGivenUp(t *testing.T) {
	s := scenes(staged(`
		............
		.....#####..
		.1...#.f.#..
		.....#####..
		............`, "thirst=100"))(1)
	a := s.agent(1)
	if warnings := s.task.Warnings(); !strings.Contains(warnings[0], "the fountain at 7.5, 2.5 cannot be reached") {
		t.Errorf("the warnings are %q", warnings)
	}
	if !s.until(minute, func() bool { return strings.Contains(s.storyOf(a), "Gave up Drink: cannot be reached") }) {
		t.Fatalf("its story is:\n%s", s.storyOf(a))
	}
	if got := s.row(t, a, "Drink"); got != "0, cannot be reached" {
		t.Errorf("Drink is %q", got)
	}
	if s.run(10*minute).measure("goals_achieved") < 15 || a.givenUp > 5 {
		t.Errorf("it achieved %d goals, and gave up %d", a.achieved, a.givenUp)
	}
}
