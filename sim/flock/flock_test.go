package flock

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/maptest"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/steer"
)

var (
	spec   = World{}.Spec()
	chaser = sim.Agent{Builtin: "chaser"}
	still  = sim.Agent{Machine: &fsm.Machine{States: []fsm.State{{}}}}
)

func load(name string) *mapfmt.Map { return must.Get(setup.LoadMap(nil, name, mapfmt.Options{})).Map }

// values takes settings as key=value.
func values(settings ...string) sim.Values {
	params := sim.Defaults(spec.Params)
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		params = must.Get(params.With(key, value))
	}
	return params
}

func begin(m *mapfmt.Map, agent sim.Agent, settings ...string) *scene {
	return must.Get(must.Get(World{}.NewTask(m, values(settings...))).NewScene(1, []sim.Agent{agent})).(*scene)
}

func (s *scene) run(ticks int) *scene {
	for range ticks {
		s.Tick()
	}
	return s
}

// over averages a reading over some ticks.
func (s *scene) over(ticks int, reading func(*scene) float64) (mean float64) {
	for range ticks {
		mean += reading(s.run(1)) / float64(ticks)
	}
	return mean
}

// spacing is the mean distance to the nearest other bird.
func spacing(s *scene) (mean float64) {
	for i, b := range s.bodies {
		nearest := math.Inf(1)
		for j, other := range s.bodies {
			if i != j {
				nearest = min(nearest, b.At.Dist(other.At))
			}
		}
		mean += nearest / float64(len(s.bodies))
	}
	return mean
}

func Example() {
	task, _ := World{}.NewTask(mapfmt.New(60, 60), sim.Defaults(World{}.Spec().Params))
	scene, _ := task.NewScene(1, []sim.Agent{{Builtin: "chaser"}})
	for !scene.Over() {
		scene.Tick()
	}
	fmt.Println(len(scene.Things()), "things, the first a", scene.Things()[0].Label)
	// Output: 51 things, the first a Hunter 1
}

func TestEachLiveWeightChangesTheFlock(t *testing.T) {
	offRoute := func(s *scene) (mean float64) {
		for _, b := range s.bodies {
			nearest := math.Inf(1)
			for i := range s.task.route[1:] {
				nearest = min(nearest, geom.NearestOnSegment(b.At, s.task.route[i], s.task.route[i+1]).Dist(b.At))
			}
			mean += nearest / float64(len(s.bodies))
		}
		return mean
	}
	for name, c := range map[string]struct {
		m       *mapfmt.Map
		reading func(*scene) float64 // that the urge lowers
	}{
		"alignment":  {mapfmt.New(50, 50), func(s *scene) float64 { return 1 - s.order() }},
		"cohesion":   {mapfmt.New(50, 50), spacing},
		"separation": {mapfmt.New(50, 50), func(s *scene) float64 { return 1 / spacing(s) }},
		"follow":     {load("meadow"), offRoute},
		"avoid":      {load("meadow"), func(s *scene) float64 { return float64(s.bumps) }},
	} {
		with := func(weight float64) float64 {
			s := begin(c.m, still, "alarm=0")
			must.Do(s.Adjust(0, name, weight))
			return s.run(300).over(300, c.reading)
		}
		if off, on := with(0), with(2); on > 0.7*off {
			t.Errorf("%s takes its reading from %g only to %g", name, off, on)
		}
	}
}

func TestTwoHundredBirdsStayOutOfObstacles(t *testing.T) {
	s := begin(load("meadow"), chaser, "birds=200")
	for range 5000 {
		s.Tick()
		for i := range s.bodies {
			if b := &s.bodies[i]; s.task.obstacles.Touches(b.At, 0.99*b.Radius) {
				t.Fatalf("at tick %d a bird is at %v", s.now, b.At)
			}
		}
	}
	if share := float64(s.bumps) / (200 * 5000); share > 0.02 {
		t.Errorf("birds touched obstacles in %g of their ticks", share)
	}
}

func TestAHunterMustStalkAndRest(t *testing.T) {
	caught := func(agent sim.Agent, settings ...string) (mean float64) {
		scorer := must.Get(sim.NewScorer(must.Get(World{}.NewTask(load("meadow"), values(settings...))), agent))
		for layout := range uint64(12) {
			var out sim.Outcome
			must.Do(scorer.Score(agent.Machine, layout, &out))
			mean += out.Measures[0] / 12
		}
		return mean
	}
	stalker := sim.Agent{Machine: must.Get(setup.ParseGenome(spec, "0100,0030,0004,0500", fsm.Priority, nil))}
	restless := sim.Agent{Machine: must.Get(setup.ParseGenome(spec, "0010,0000,0000,0000", fsm.Priority, nil))}
	naive, builtin, patient := caught(restless), caught(chaser), caught(stalker)
	if builtin <= naive || builtin >= patient {
		t.Errorf("the chaser catches %g, which is not between %g and %g", builtin, naive, patient)
	}
	if fearless := caught(stalker, "evade=0", "catches=99"); caught(still) > 0 || patient < 2*naive || fearless < 1.2*caught(stalker, "catches=99") {
		t.Errorf("a restless hunter catches %g and the stalker %g, or %g of birds that do not evade", naive, patient, fearless)
	}
}

func TestOnAnyMapASnapshotGoesOnAlikeAndDrawingChangesNothing(t *testing.T) {
	r, picture, played := rand.New(rand.NewPCG(1, 1)), paint.NewPicture(40, 40), 0
	for layout := range uint64(120) {
		m, params := maptest.Map(r), values("birds=12", "combine="+[]string{"weight", "priority"}[r.IntN(2)])
		for range r.IntN(6) {
			m.Objects = append(m.Objects, mapfmt.Object{Kind: spec.Objects[r.IntN(2)].Name, At: m.Bounds.Min.Add(geom.Pt(float64(r.IntN(3)), float64(r.IntN(3))).Mul(4))})
		}
		for _, p := range spec.Params {
			if p.Choices == nil && p.Name != "birds" && r.IntN(5) == 0 {
				params = must.Get(params.With(p.Name, p.Format([]float64{p.Min, p.Max}[r.IntN(2)])))
			}
		}
		task, err := World{}.NewTask(m, params)
		if err != nil {
			if !strings.Contains(err.Error(), "no room") {
				t.Fatal(err)
			}
			continue
		}
		s := must.Get(task.NewScene(layout, []sim.Agent{{Machine: fsmtest.Machine(r, spec.Vocabulary(), 4)}, chaser})).(*scene).run(r.IntN(50))
		twin := s.Snapshot().(*scene)
		for _, id := range []sim.ID{1, firstBird} {
			s.Draw(paint.Fit(m.Bounds, picture.Box(), 0).Canvas(picture), sim.View{Pixel: 1, Selected: id, Routes: true, Ranges: true})
			if _, tells := s.Inspect(id); tells != slices.ContainsFunc(s.Things(), func(thing sim.Thing) bool { return thing.ID == id }) {
				t.Fatalf("layout %d: thing %d can be inspected: %t", layout, id, tells)
			}
		}
		s.run(100)
		if !reflect.DeepEqual(s.Things(), twin.run(100).Things()) || s.caught != twin.caught {
			t.Fatalf("layout %d went another way from a snapshot", layout)
		}
		for _, thing := range s.Things() {
			if (thing.Kind == birdKind || thing.Kind == sim.AgentKind) && s.task.obstacles.Touches(thing.At, 0) {
				t.Fatalf("layout %d: %+v is in an obstacle", layout, thing)
			}
		}
		played++
	}
	if played < 80 {
		t.Errorf("only %d maps had room", played)
	}
}

func TestTheSandbox(t *testing.T) {
	s := begin(load("meadow"), chaser)
	first, bird := s.Snapshot().(*scene), s.bodies[0].At
	id := must.Get(s.AddObject(boulderKind, bird))
	if s.bodies[0].At == bird || s.Move(1, bird) == nil || first.task.obstacles.Touches(bird, 0) {
		t.Error("a new boulder holds a bird or a hunter, or stands in an earlier snapshot")
	}
	walled := *load("meadow")
	walled.Polygons = []mapfmt.Polygon{{Penalty: mapfmt.Wall, Points: geom.XYWH(0, 0, 40, 44).Corners()}}
	must.Do(s.Retask(must.Get(World{}.NewTask(&walled, values()))))
	must.Do(s.Move(id, geom.Pt(70, 20)))
	second := must.Get(s.AddAgent(sim.Agent{At: &sim.Point{X: 50, Y: 30}}.DrivenAs(still)))
	described := setup.Scenario{}.ArrangedAs(s.run(50))
	agents, objects := described.Agents, described.Objects
	if len(agents) != 2 || agents[0].Builtin != "chaser" || objects[len(objects)-1].At != geom.Pt(70, 20) ||
		slices.ContainsFunc(s.Things(), func(thing sim.Thing) bool { return thing.Kind == birdKind && thing.At.X < 40 }) {
		t.Errorf("the cast is %v and %v", agents, objects)
	}
	if s.Remove(id) != nil || s.Remove(id) == nil || s.Remove(firstBird) == nil || s.Remove(1) != nil || s.Remove(second) == nil || s.task.obstacles.Touches(geom.Pt(70, 20), 0) {
		t.Error("the wrong things can be removed")
	}
}

// crowd is a flock, boulders and all, at one density whatever its size.
func crowd(birds int) *scene {
	side := math.Sqrt(30 * float64(birds))
	m, r := mapfmt.New(side, side), rand.New(rand.NewPCG(2, 2))
	for range birds / 25 {
		m.Objects = append(m.Objects, mapfmt.Object{Kind: boulderKind, At: geom.Pt(side*r.Float64(), side*r.Float64())})
	}
	return begin(m, chaser, fmt.Sprint("birds=", birds))
}

func TestATickAllocatesNothing(t *testing.T) {
	s := crowd(500)
	if allocations := testing.AllocsPerRun(1, func() { s.run(200) }); allocations > 0 || s.caught == 0 {
		t.Errorf("%g allocations, with %d caught", allocations, s.caught)
	}
}

func neighbours(s *scene) (mean float64) {
	var room [mostNeighbours]steer.Body
	for i, b := range s.bodies {
		mean += float64(len(s.index.Near(b.At, i, room[:]))) / float64(len(s.bodies))
	}
	return mean
}

// The two flocks take turns, so that a busy machine slows both alike.
func BenchmarkTenThousandAgainstOneThousand(b *testing.B) {
	small, large := crowd(1000).run(300), crowd(10_000).run(300)
	var smallTime, largeTime time.Duration
	b.ReportAllocs()
	for b.Loop() {
		start := time.Now()
		small.run(10)
		middle := time.Now()
		large.run(10)
		smallTime, largeTime = smallTime+middle.Sub(start), largeTime+time.Since(middle)
	}
	b.ReportMetric(float64(largeTime)/float64(smallTime), "times")
	b.ReportMetric(neighbours(small), "small-neighbours")
	b.ReportMetric(neighbours(large), "large-neighbours")
	b.ReportMetric(largeTime.Seconds()*100/float64(b.N), "ms/large-tick")
}
