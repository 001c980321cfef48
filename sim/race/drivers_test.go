package race

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/driver"
	"github.com/mooreland/mooreland/sim/simtest"
)

// racer brakes when too fast, and otherwise overtakes.
const racer = "00020,00000,00020,00100,00000"

func genome(text string) *fsm.Machine {
	return must.Get(setup.ParseGenome(spec, text, fsm.Priority, nil))
}

func cleanLap(t testing.TB, what string, course *task, builtin string) float64 {
	t.Helper()
	c := alone(course, builtin)
	if !c.finished || len(c.lapEnds) != course.laps || c.offTicks > 0 {
		t.Errorf("%s: %s made %d laps, and was off the road for %d ticks", what, builtin, len(c.lapEnds), c.offTicks)
	}
	return c.bestLap()
}

func TestLapsOfRealCircuits(t *testing.T) {
	// The flying laps of a point mass, along the middle and along the published line.
	for name, reference := range map[string][2]float64{"IMS": {71.8, 67.4}, "Norisring": {70.7, 58.1}, "BrandsHatch": {110.2, 95.9}, "Monza": {137.6, 125.2}} {
		m := published(t, name)
		course := taskOn(m)
		basic, tuned := cleanLap(t, name, course, basicName), cleanLap(t, name, course, tunedName)
		t.Logf("%s: basic %.1f, tuned %.1f", name, basic, tuned)
		if basic > 2*reference[0] || math.Abs(tuned/reference[1]-1) > 0.05 {
			t.Errorf("%s: basic laps in %g and tuned in %g, against %v", name, basic, tuned, reference)
		}
		slices.Reverse(m.Objects)
		backwards := taskOn(m, "laps=2")
		cleanLap(t, name+" backwards", backwards, basicName)
		cleanLap(t, name+" backwards", backwards, tunedName)
		mirrored := taskOn(reshaped(published(t, name), geom.Pt(1, -1), 1), "laps=2")
		if lap := cleanLap(t, name+" mirrored", mirrored, tunedName); math.Abs(lap-tuned) > 0.05 {
			t.Errorf("%s: tuned laps in %g, and mirrored in %g", name, tuned, lap)
		}
		for _, width := range []float64{0.75, 1.3} {
			squeezed := taskOn(reshaped(published(t, name), geom.Pt(0.75, -0.85), width), "laps=2")
			cleanLap(t, name+" squeezed", squeezed, basicName)
			cleanLap(t, name+" squeezed", squeezed, tunedName)
		}
	}
}

// The judge here is the file's own points and widths, and not the road that is made from them.
func TestDriversKeepWithinTheSurveyedEdges(t *testing.T) {
	for _, name := range []string{"IMS", "Norisring", "BrandsHatch", "Monza"} {
		var survey []row
		for _, line := range strings.Fields(string(must.Get(os.ReadFile(testenv.Data(t, "tracks/"+name+".csv")))))[2:] {
			var r row
			must.Get(fmt.Sscanf(line, "%f,%f,%f,%f", &r.at.X, &r.at.Y, &r.right, &r.left))
			survey = append(survey, r)
		}
		for _, builtin := range []string{basicName, tunedName} {
			r, least := lineUp(taskOn(published(t, name), "laps=2"), 1, sim.Agent{Builtin: builtin}), math.Inf(1)
			for link := len(survey) - 1; !r.Over(); r.tick() {
				clearance, from := math.Inf(-1), link
				for k := from - 5; k <= from+5; k++ {
					a, b, at := survey[geom.Wrap(k, len(survey))], survey[geom.Wrap(k+1, len(survey))], r.cars[0].At
					width := min(a.right, b.right)
					if b.at.Sub(a.at).Cross(at.Sub(a.at)) > 0 {
						width = min(a.left, b.left)
					}
					if room := width - geom.NearestOnSegment(at, a.at, b.at).Dist(at); room > clearance {
						clearance, link = room, geom.Wrap(k, len(survey))
					}
				}
				least = min(least, clearance)
			}
			t.Logf("%s: %s comes within %.2f m of an edge", name, builtin, least)
			if least < 0.5 {
				t.Errorf("%s: %s comes too near an edge", name, builtin)
			}
		}
	}
}

// reshaped scales a track's coordinates, and its width.
func reshaped(m *mapfmt.Map, scale sim.Point, width float64) *mapfmt.Map {
	for i, node := range m.Objects {
		radius := must.Get(nodeKind().Values(node)).Float(radiusAttr)
		m.Objects[i] = trackThrough(width*radius, geom.Pt(scale.X*node.At.X, scale.Y*node.At.Y)).Objects[0]
	}
	return m
}

func TestLapsOfOurOwnTracks(t *testing.T) {
	for _, name := range ownTracks {
		course := taskOn(load(name))
		basic, tuned := cleanLap(t, name, course, basicName), cleanLap(t, name, course, tunedName)
		t.Logf("%s: basic %.1f, tuned %.1f", name, basic, tuned)
		if tuned > 0.7*basic || course.Warnings() != nil {
			t.Errorf("%s: basic laps in %g and tuned in %g; warnings: %v", name, basic, tuned, course.Warnings())
		}
	}
}

// pointMassLap is the flying lap of the default car's grip, engine and drag along a path.
func pointMassLap(p []driver.Waypoint, m *driver.Model) (seconds float64) {
	n, square := len(p), make([]float64, len(p))
	for i := range square {
		square[i] = min(70*70, grip/math.Abs(p[i].Curvature))
	}
	for k := range 3 * n {
		i, next, way := k%n, (k+1)%n, p[k%n].At.Dist(p[(k+1)%n].At)
		square[next] = min(square[next], square[i]+2*way*(min(m.Pull(math.Sqrt(square[i])), geom.OtherLeg(grip, square[i]*p[i].Curvature))-m.Drag*square[i]))
	}
	for k := 2*n - 1; k >= 0; k-- {
		i, next, way := k%n, (k+1)%n, p[k%n].At.Dist(p[(k+1)%n].At)
		square[i] = min(square[i], square[next]+2*way*(geom.OtherLeg(grip, square[next]*p[next].Curvature)+m.Drag*square[next]))
		if k < n {
			seconds += 2 * way / (math.Sqrt(square[i]) + math.Sqrt(square[next]))
		}
	}
	return seconds
}

// unseenLaps has both drivers lap generated circuits. It returns the tuned
// driver's best and worst laps, over those of a point mass on its line.
func unseenLaps(t testing.TB, generate func(seed uint64) *mapfmt.Map, count uint64) (best, worst float64) {
	best = math.Inf(1)
	for seed := range count {
		course := taskOn(generate(seed), "laps=2")
		cleanLap(t, fmt.Sprint("track ", seed), course, basicName)
		lap := cleanLap(t, fmt.Sprint("track ", seed), course, tunedName)
		plan := must.Get(course.enter(sim.Agent{Builtin: tunedName})).plan
		ratio := lap / pointMassLap(plan.Route(), plan.Model())
		best, worst = min(best, ratio), max(worst, ratio)
	}
	if best < 0.99 || worst > 1.04 {
		t.Errorf("tuned takes from %g to %g of a point mass's time", best, worst)
	}
	return best, worst
}

func TestCircuitsThatTheTuningNeverSaw(t *testing.T) {
	unseenLaps(t, randomTrack, 60)
	unseenLaps(t, surveyedTrack, 30)
}

func BenchmarkUnseenCircuits(b *testing.B) {
	for name, generate := range map[string]func(uint64) *mapfmt.Map{"drawn": randomTrack, "surveyed": surveyedTrack} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				best, worst := unseenLaps(b, generate, 1000)
				b.ReportMetric(best, "best/ideal")
				b.ReportMetric(worst, "worst/ideal")
			}
		})
	}
}

func TestFewNodesAndSquareCorners(t *testing.T) {
	var dense []sim.Point
	corners := geom.XYWH(0, 0, 200, 120).Corners()
	for i := range 400 {
		dense = append(dense, corners[i/100].Lerp(corners[(i/100+1)%4], float64(i%100)/100))
	}
	for name, m := range map[string]*mapfmt.Map{"three nodes": trackThrough(5, corners[:3]...), "four nodes": trackThrough(5, corners...), "square corners": trackThrough(6, dense...)} {
		cleanLap(t, name, taskOn(m), basicName)
		cleanLap(t, name, taskOn(m), tunedName)
	}
}

func gridAgents() []sim.Agent {
	scenarios := must.Get(setup.NewWorlds(World{}).Scenarios())
	return scenarios[slices.IndexFunc(scenarios, func(s setup.Scenario) bool { return s.Name == "race-grid" })].Agents
}

func TestEightCarsRaceAndOvertake(t *testing.T) {
	for _, name := range ownTracks {
		r, offTicks := lineUp(taskOn(load(name)), 1, gridAgents()...), 0
		fastest, slowest := &r.cars[0], &r.cars[7]
		if fastest.progress > slowest.progress-50 {
			t.Fatal("the fastest car does not start at the back")
		}
		for !r.Over() {
			r.tick()
			for i := range r.cars {
				if c := &r.cars[i]; !c.done() && r.now > 500 && c.Velocity.Len() < 1 {
					t.Fatalf("%s: car %d has stopped", name, i+1)
				}
			}
		}
		for _, c := range r.cars {
			offTicks += c.offTicks
			if len(c.lapEnds) != 3 {
				t.Errorf("%s: a car made %d laps", name, len(c.lapEnds))
			}
		}
		var out sim.Outcome
		r.Outcome(&out)
		t.Logf("%s: the fastest car passed %d; in all %g overtakes and %g contacts", name, fastest.overtook, out.Measures[8], out.Measures[7])
		if fastest.overtook < 5 || fastest.seconds() > r.cars[4].seconds() || offTicks > 0 {
			t.Errorf("%s: the fastest car overtook %d in %g s; %d ticks were off the road", name, fastest.overtook, fastest.seconds(), offTicks)
		}
	}
}

func TestNoneGetsStuckInTrafficOnRandomCircuits(t *testing.T) {
	agents := append(gridAgents()[1:], sim.Agent{Machine: genome(racer)})
	for seed := range uint64(12) {
		for i, c := range lineUp(taskOn(randomTrack(seed), "laps=2"), seed, agents...).play().cars {
			if !c.finished || c.excursions > 0 && c.contacts == 0 {
				t.Errorf("track %d: car %d retired, or left the road untouched: %+v", seed, i+1, c.record)
			}
		}
	}
}

func TestCarsGetPastOneThatNeverStarts(t *testing.T) {
	still := sim.Agent{Machine: genome("00000,00000,00000,00000,00000")}
	still.Machine.States[still.Machine.Start].Actions = nil
	for _, m := range []*mapfmt.Map{load("circuit"), trackThrough(1.5, geom.XYWH(0, 0, 200, 120).Corners()...)} {
		r := lineUp(taskOn(m, "laps=1"), 1, sim.Agent{Builtin: basicName}, sim.Agent{Builtin: tunedName}, still, still).play()
		if !r.cars[0].finished || !r.cars[1].finished || !r.cars[2].retired || !r.cars[3].retired {
			t.Errorf("the records are %+v and %+v", r.cars[0].record, r.cars[1].record)
		}
	}
}

func TestDriversRecoverFromASpinAndNeverGoBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i := range 64 {
		agent := sim.Agent{Builtin: []string{basicName, tunedName}[i%2]}
		r := lineUp(taskOn(load(ownTracks[i/2%4]), "laps=1"), 1, agent)
		for range 200 + random.IntN(1000) {
			r.tick()
		}
		c := &r.cars[0]
		c.Heading, c.Yaw = c.Heading.Rotate(1+4*random.Float64()), 3*random.NormFloat64()
		furthest, lost := c.progress, 0.0
		for !r.Over() {
			r.tick()
			furthest, lost = max(furthest, c.progress), max(lost, furthest-c.progress)
		}
		if !c.finished || lost > 40 {
			t.Errorf("spin %d: %s went back %g m, and ended as %+v", i, agent.Builtin, lost, c.record)
		}
	}
}

func TestACarThatDoesNotLookHitsTheOneAhead(t *testing.T) {
	blind := sim.Agent{Machine: genome("00000,00000,00000,00000,00000")}
	r := lineUp(taskOn(load("oval"), "laps=1"), 1, blind, sim.Agent{Builtin: tunedName}, sim.Agent{Builtin: tunedName, Own: map[string]float64{"power": 0.1}}).play()
	if r.cars[0].contacts == 0 {
		t.Error("it passed through")
	}
}

func TestAMachineMustBrakeToFinishAndGainsByOvertaking(t *testing.T) {
	score := func(text string) (out sim.Outcome) {
		must.Do(must.Get(taskOn(load("eight"), "rivals=3").NewScorer(sim.Agent{})).Score(genome(text), 1, &out))
		return out
	}
	const time = 4
	flatOut, patient, keen := score("00000,00000,00000,00000,00000"), score("00100,00000,20000,00000,00000"), score(racer)
	if flatOut.Solved || !patient.Solved || !keen.Solved || keen.Measures[time] > patient.Measures[time]-1 {
		t.Errorf("flat out %v, patient %v, keen %v", flatOut, patient, keen)
	}
}

func TestFastEqualsStepwiseAndASnapshotGoesOnAlike(t *testing.T) {
	r, course := rand.New(rand.NewPCG(4, 4)), taskOn(load("eight"), "rivals=2", "laps=1")
	checker := simtest.NewChecker(spec, course)
	for layout := range uint64(25) {
		var resumed sim.Outcome
		m := fsmtest.Machine(r, spec.Vocabulary(), 4)
		want, err := checker.CheckScorer(layout, sim.Agent{Machine: m})
		if err != nil {
			t.Fatal(err)
		}
		played := must.Get(course.NewScene(layout, []sim.Agent{{Machine: m}}))
		for range r.IntN(100) {
			played.Tick()
		}
		twin := played.(sim.Snapshotter).Snapshot()
		for _, s := range []sim.Scene{played, twin} {
			for !s.Over() {
				s.Tick()
			}
		}
		twin.Outcome(&resumed)
		if !reflect.DeepEqual(want, resumed) || !reflect.DeepEqual(played.(*scene).looks, twin.(*scene).looks) {
			t.Fatalf("%v, and from a snapshot %v", want, resumed)
		}
	}
}

func TestAnyAllowedValuesOnAnyTrack(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 60 {
		var points []sim.Point
		for range 3 + r.IntN(6) {
			points = append(points, geom.Pt(float64(r.IntN(5)), float64(r.IntN(5))).Mul(30))
		}
		params := sim.Defaults(spec.Params)
		for _, p := range spec.Params {
			if p.PerAgent && r.IntN(4) == 0 {
				params = must.Get(params.With(p.Name, p.Format([]float64{p.Min, p.Max}[r.IntN(2)])))
			}
		}
		course, err := World{}.NewTask(trackThrough([]float64{0.5, 6, 100}[r.IntN(3)], points...), params)
		if err != nil {
			continue
		}
		played, err := course.NewScene(1, []sim.Agent{{Builtin: tunedName}, {Builtin: basicName}, {Machine: genome(racer)}})
		for tick := 0; err == nil && tick < 600; tick++ {
			if tick == 300 {
				played.(sim.Playable).Steer(sim.Up | sim.Left)
			}
			played.Tick()
			for _, c := range played.(*scene).cars {
				if sum := c.At.Len() + c.progress + c.Yaw; math.IsNaN(sum) || math.IsInf(sum, 0) {
					t.Fatalf("%s is at %v on %v with %+v", c.name, c.At, points, *c.Model)
				}
			}
		}
	}
}

// The keys are worked ten times a second, by what a person could see: the line and its colours.
func TestALapCanBeDrivenWithTheKeys(t *testing.T) {
	s := must.Get(taskOn(load("circuit"), "laps=1").NewScene(1, []sim.Agent{{Builtin: basicName}})).(*scene)
	s.Steer(0)
	guide := s.cars[0].driver
	for c := &s.cars[0]; !s.Over() && s.now < 10_000; s.Tick() {
		if s.now%5 != 0 {
			continue
		}
		guide.Observe(c.State, 5*tickSeconds)
		guide.Look(false)
		bearing := geom.AngleFrom(c.Heading, c.road.Middle.At(c.road.Middle.Ahead(c.driver.Place, 4+c.Speed()/4)).At.Sub(c.At))
		keys := map[bool]sim.Controls{true: sim.Up, false: sim.Down}[c.Speed() < 0.75*guide.Outlook().SafeSpeed]
		if math.Abs(bearing) > 0.04 {
			keys |= map[bool]sim.Controls{true: sim.Left, false: sim.Right}[bearing > 0]
		}
		s.Steer(keys)
	}
	if you := s.cars[0]; len(s.cars) != 2 || !you.finished || you.offTicks > 0 || you.overtook == 0 {
		t.Errorf("the person's record is %+v", you.record)
	}
}

func Example() {
	course, _ := setup.LoadMap([]sim.World{World{}}, "eight", mapfmt.Options{})
	task, _ := World{}.NewTask(course.Map, sim.Defaults(World{}.Spec().Params))
	scorer, _ := sim.NewScorer(task, sim.Agent{Builtin: "tuned"})
	var outcome sim.Outcome
	if err := scorer.Score(nil, 1, &outcome); err == nil {
		fmt.Printf("%g laps, %g s off the road\n", outcome.Measures[0], outcome.Measures[2])
	}
	// Output: 3 laps, 0 s off the road
}

func TestACarThatWaitsOnATimerIsNotStuck(t *testing.T) {
	course, pedals := taskOn(load("eight"), "laps=1"), genome(racer).Clone()
	for wait, finishes := range map[int]bool{1: true, 3 * stuckTicks: true, 0: false} {
		m := fsmtest.Delayed(pedals, max(wait, 5))
		if wait == 0 { // it waits again and again
			m.States[m.Start].Transitions[0].To = m.Start
		}
		if c := &lineUp(course, 1, sim.Agent{Machine: m}).play().cars[0]; c.finished != finishes || !finishes && c.ticks > 2*stuckTicks {
			t.Errorf("after a wait of %d: finished %t in %d ticks", wait, c.finished, c.ticks)
		}
	}
}
