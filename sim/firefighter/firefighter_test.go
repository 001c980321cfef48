package firefighter_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/maptest"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/firefighter"
	"github.com/mooreland/mooreland/sim/simtest"
)

const (
	mooreChampion  = "02000,00300,02000,00000,00000"
	refillChampion = "0201,3000,0000,4000/0205,3000,0000,4000"
)

var spec = firefighter.World{}.Spec()

func genome(text string) *fsm.Machine {
	return must.Get(setup.ParseGenome(spec, text, fsm.Priority, nil))
}

func values(settings ...string) sim.Values {
	v := sim.Defaults(spec.Params)
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		v = must.Get(v.With(key, value))
	}
	return v
}

func builtin(name string) *mapfmt.Map {
	return must.Get(setup.LoadMap(nil, name, mapfmt.Options{})).Map
}

func TestPublishedGenomes(t *testing.T) {
	scenarios := must.Get(setup.NewWorlds(firefighter.World{}).Scenarios())
	r := rand.New(rand.NewPCG(1, 1))
	var maps []*mapfmt.Map
	for _, name := range library.MapNames() {
		if decoded, err := setup.LoadMap(nil, name, mapfmt.Options{}); err == nil {
			maps = append(maps, decoded.Map)
		}
	}
	for len(maps) < 60 {
		g := maptest.Grid(r, 40, true)
		g.CellSize = []float64{0.1, 1, 1, 7}[r.IntN(4)]
		if _, sizes := g.Regions(); slices.Max(sizes) >= 12 {
			maps = append(maps, mapfmt.FromGrid(g))
		}
	}
	maps = append(maps, mapfmt.New(12, 1), mapfmt.New(4, 3))
	for _, c := range []struct {
		scenario, genome string
		fitness          float64 // 0 if it fails
	}{
		{"fire-moore", mooreChampion, 1430},
		{"fire-moore", "02000,00300,20000,00000,00000", 1425.5},
		{"fire-moore-refill", "02000,00300,02001,04000,00040", 1369},
		{"fire-moore-refill", mooreChampion, 0},
		{"fire-mealy", "020,300,000/020,300,000", 1450},
		{"fire-mealy-refill", refillChampion, 1409},
		{"fire-mealy-refill", "2210,0403,0200,2000/0250,0203,0410,0000", 0},
	} {
		scenario, m := scenarios[slices.IndexFunc(scenarios, func(s setup.Scenario) bool { return s.Name == c.scenario })], genome(c.genome)
		for i, ground := range maps {
			if c.fitness == 0 && c.genome != mooreChampion && ground.Bounds.Dx() < 20 {
				continue // where the charger is always in range, it works by luck
			}
			task := must.Get(scenario.Task(setup.NamedMap{Map: ground}))
			for _, scorer := range []sim.Scorer{must.Get(sim.NewScorer(task, sim.Agent{})), sim.Stepwise(task, sim.Agent{})} {
				var out sim.Outcome
				if err := scorer.Score(m, uint64(i), &out); err != nil {
					t.Fatal(err)
				}
				fitness := setup.WeightsOf(spec, scenario.Params).Fitness(out.Measures, m.Transitions())
				if out.Solved != (c.fitness != 0) || out.Solved && fitness != c.fitness || !out.Solved && c.genome == mooreChampion && out.Measures[0] != 4 {
					t.Fatalf("%+v on map %d: fitness %v, %+v", c, i, fitness, out)
				}
			}
		}
	}
}

// nearlyWorking returns a good machine with a few faults, which gets further
// into an episode than a random one.
func nearlyWorking(r *rand.Rand) *fsm.Machine {
	m := genome([]string{refillChampion, "02000,00300,02001,04000,00040"}[r.IntN(2)]).Clone()
	for range r.IntN(3) {
		state := &m.States[r.IntN(len(m.States))]
		extra := fsm.Transition{Guard: fsmtest.Guard(r, spec.Vocabulary()), To: r.IntN(len(m.States))}
		if m.Kind == fsm.Mealy {
			extra.Actions = []int{1 + r.IntN(5), 1 + r.IntN(5)}[r.IntN(2):]
		}
		state.Transitions = slices.Insert(state.Transitions, r.IntN(len(state.Transitions)+1), extra)
	}
	return m
}

func TestFastEqualsStepwise(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	pick := func(key string, options ...float64) string {
		return fmt.Sprint(key, "=", options[r.IntN(len(options))])
	}
	cases, solved := 0, 0
	for cases < 10_000 {
		g := maptest.Grid(r, 30, true)
		g.CellSize = []float64{0.25, 1, 1, 3}[r.IntN(4)]
		params := values(pick("flames", 1, 4, 10), pick("chargers", 1, 1, 3), pick("tank", 1, 3, 10), pick("charges", 0, 2, 10),
			pick("speed", 3, 10, 47), pick("energy", 0, 0, 0.5, 40, 300), pick("shoot_range", 0, 2, 5), pick("refill_range", 0, 2),
			pick("change_limit", 3, 20), pick("time_limit", 0.1, 2))
		task, err := firefighter.World{}.NewTask(mapfmt.FromGrid(g), params)
		if err != nil {
			continue // too small for its flames
		}
		checker := simtest.NewChecker(spec, task)
		for i := range 20 {
			m, layout := fsmtest.Machine(r, spec.Vocabulary(), 5), r.Uint64N(12)
			if i%2 == 0 {
				m = nearlyWorking(r)
			}
			want, err := checker.CheckScorer(layout, sim.Agent{Machine: m})
			if err != nil {
				t.Fatalf("case %d: %v", cases, err)
			}
			cases++
			if want.Solved {
				solved++
			}
		}
	}
	if solved < cases/10 || solved > cases*9/10 {
		t.Errorf("%d of %d cases were solved, which is too one-sided a test", solved, cases)
	}
}

func TestFastPathAllocatesNothing(t *testing.T) {
	scorer := must.Get(sim.NewScorer(must.Get(firefighter.World{}.NewTask(builtin("house"), values("charges=4"))), sim.Agent{}))
	m, layout := genome(refillChampion), uint64(0)
	var out sim.Outcome
	episode := func() {
		layout++
		if scorer.Score(m, layout, &out) != nil || !out.Solved {
			t.Fatal("the champion failed")
		}
	}
	for range 3000 { // until the route cache has its full size
		episode()
	}
	if allocations := testing.AllocsPerRun(500, episode); allocations != 0 {
		t.Errorf("%v allocations in an episode on a new layout", allocations)
	}
}

func TestSlowGroundAndSpeedCostTimeAndEnergy(t *testing.T) {
	for _, c := range []struct {
		penalty       uint8
		speed         string
		ticks, energy float64
	}{{0, "10", 20, 20.2}, {50, "10", 38, 38.38}, {0, "20", 11, 38.11}} {
		g := mapfmt.NewGrid(21, 1)
		g.Penalty = slices.Repeat([]uint8{c.penalty}, 21)
		m := mapfmt.FromGrid(g)
		m.Objects = []mapfmt.Object{{Kind: "flame", At: geom.Pt(20.5, 0.5)}}
		var out sim.Outcome
		task := must.Get(firefighter.World{}.NewTask(m, values("speed="+c.speed)))
		if err := sim.Stepwise(task, sim.Agent{At: &sim.Point{X: 0.5, Y: 0.5}}).Score(genome(mooreChampion), 1, &out); err != nil {
			t.Fatal(err)
		}
		if out.Measures[4] != c.ticks || out.Measures[5] != c.energy {
			t.Errorf("%+v: %v", c, out.Measures)
		}
	}
}

func TestTaskErrors(t *testing.T) {
	walled := builtin("house")
	walled.Objects = []mapfmt.Object{{Kind: "charger", At: geom.Pt(0.5, 0.5)}}
	for want, m := range map[string]*mapfmt.Map{
		"need 12 free cells, but its largest connected region has 9": mapfmt.New(3, 3),
		"the charger at (0.5, 0.5) is inside a wall":                 walled,
	} {
		if _, err := (firefighter.World{}).NewTask(m, values()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
