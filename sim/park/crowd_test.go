package park

import (
	"math/rand/v2"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// effort is how many seeds to try: one, when the tests are short or the race detector slows them.
func effort(seeds int) int {
	if testing.Short() || testenv.Race {
		return 1
	}
	return seeds
}

func expectOrder(t *testing.T, s *scene, ticks int) *audit {
	t.Helper()
	u := newAudit(s)
	if err := u.follow(ticks); err != nil {
		t.Errorf("seed %d, %v", s.layout, err)
	} else if s.measure("overlaps") > 0 || s.measure("flips") > 0 {
		t.Errorf("seed %d: %v overlaps and %v flips", s.layout, s.measure("overlaps"), s.measure("flips"))
	}
	return u
}

func TestAnHourInThePark(t *testing.T) {
	newScene := scenes(shipped("park", "people=30", "birds=10"))
	for seed := 1; seed <= effort(10); seed++ {
		u := expectOrder(t, newScene(seed), 60*minute)
		for _, g := range u.task.goals {
			if !u.achieved[g.number] {
				t.Errorf("seed %d: nobody achieved %s", seed, g.Name)
			}
		}
		t.Logf("seed %d: %v goals achieved and %v given up; people came within %.2f cells; the longest stall was %.1f s",
			seed, u.measure("goals_achieved"), u.measure("goals_given_up"), u.closest, float64(u.stall)/second)
	}
}

const (
	twoRooms = `
		.b...b....#..........
		..........#..s....r..
		.b........#..........
		.....................
		..c.......#.......f..
		.b...b....#..s.......
		..........#..........`
	longPassage = `
		.b..b..##########.......
		.......##########..s....
		.b......................
		.......##########....r..
		.b..c..##########.f.....
		.......##########.......`
	deadEnds = `
		#f###b.###c####
		#.####.###.####
		#.####.###.####
		...............
		.s.....b....r..
		...............
		###.######.####
		##b.######.####
		##########f####`
)

func TestCrowdsGetThroughDoorsAndPassages(t *testing.T) {
	for name, picture := range map[string]string{"two rooms": twoRooms, "a long passage": longPassage, "dead ends": deadEnds} {
		t.Run(name, func(t *testing.T) {
			m, _ := drawn(picture)
			newScene, stall := scenes(on(m, "people=14", "birds=4")), 0
			for seed := 1; seed <= effort(3); seed++ {
				u := expectOrder(t, newScene(seed), 20*minute)
				stall = max(stall, u.stall)
				if u.measure("goal_kinds") < 12 {
					t.Errorf("seed %d: only %v kinds of goal were achieved", seed, u.measure("goal_kinds"))
				}
			}
			t.Logf("the longest stall was %.1f s", float64(stall)/second)
		})
	}
}

// furnished scatters fixtures over a map, with no regard for its walls.
func furnished(ground *mapfmt.Map, count int, seed uint64) *mapfmt.Map {
	m, random := *ground, rand.New(rand.NewPCG(seed, 1))
	m.Objects = nil
	for i := range count {
		at := sim.Point{X: m.Bounds.Dx() * random.Float64(), Y: m.Bounds.Dy() * random.Float64()}
		m.Objects = append(m.Objects, mapfmt.Object{Kind: kind(i % int(kinds)).String(), At: m.Bounds.Min.Add(at)})
	}
	return &m
}

func TestEveryBuiltInMapCanBeAPark(t *testing.T) {
	for _, name := range library.MapNames() {
		if name == "trail" { // in the ant's own format
			continue
		}
		t.Run(name, func(t *testing.T) {
			m := furnished(must.Get(setup.LoadMap(nil, name, mapfmt.Options{})).Map, 40, 1)
			u := expectOrder(t, scenes(on(m))(1), 5*minute)
			if achieved := u.measure("goals_achieved"); achieved < 3*float64(len(u.agents)) {
				t.Errorf("%d agents achieved %v goals", len(u.agents), achieved)
			}
		})
	}
}
