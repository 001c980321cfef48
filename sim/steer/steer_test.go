package steer_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/sim/steer"
)

func Example() {
	body, target := steer.Body{Radius: 0.5, MaxSpeed: 1, MaxForce: 0.1}, steer.Point{X: 30, Y: 40}
	for {
		force, arrived := body.Arrive(target, 10)
		if arrived {
			break
		}
		body.Move(force, nil)
	}
	fmt.Printf("at %.3f, speed %g\n", body.At, body.Velocity.Len())
	// Output: at {30.000 40.000}, speed 0
}

func body(at, velocity steer.Point) steer.Body {
	return steer.Body{At: at, Velocity: velocity, Radius: 0.4, MaxSpeed: 0.5, MaxForce: 0.04}
}

func scatter(r *rand.Rand, count int, side float64) (bodies []steer.Body) {
	for range count {
		bodies = append(bodies, body(geom.Pt(side*r.Float64(), side*r.Float64()), geom.Polar(0.5, 7*r.Float64())))
	}
	return bodies
}

func TestSeekReachesAndFleeLeaves(t *testing.T) {
	seeker, fleer, target, nearest := body(geom.Pt(0, 0), geom.Pt(-0.5, 0)), body(geom.Pt(19, 9), geom.Pt(0.5, 0)), geom.Pt(20, 10), math.Inf(1)
	for range 100 {
		seeker.Move(seeker.Seek(target), nil)
		fleer.Move(fleer.Flee(target), nil)
		nearest = min(nearest, seeker.At.Dist(target))
	}
	if nearest > 0.3 || fleer.At.Dist(target) < 40 {
		t.Errorf("the seeker came within %g, and the fleer got %g away", nearest, fleer.At.Dist(target))
	}
}

func TestArriveStopsOnTheSpotAndStays(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, b := range scatter(r, 500, 60) {
		b.MaxForce = 0.005 + 0.6*r.Float64()*r.Float64()
		target, radius, arrived := geom.Pt(31.7, 29.1), 10*r.Float64(), false
		for tick := 0; tick < 2000 && !arrived; tick++ {
			var force steer.Point
			force, arrived = b.Arrive(target, radius)
			b.Move(force, nil)
		}
		if force, still := b.Arrive(target, radius); !arrived || !still || force != (steer.Point{}) || b.At.Dist(target) > 1e-9 {
			t.Fatalf("%+v has not come to rest", b)
		}
	}
}

func TestArriveSlowsInsideItsRadiusAndDoesNotOvershoot(t *testing.T) {
	b := body(geom.Pt(-40, 0), steer.Point{})
	for range 300 {
		force, _ := b.Arrive(steer.Point{}, 16)
		b.Move(force, nil)
		if x, speed := b.At.X, b.Velocity.Len(); x > 1e-9 || x > -30 && x < -16 && speed < 0.499 || x > -4 && speed > 0.27 {
			t.Fatalf("at %g the speed is %g", x, speed)
		}
	}
}

func TestPursuitBeatsSeekingAndEvasionEscapes(t *testing.T) {
	ticksToCatch := func(chase, run func(self *steer.Body, other steer.Body) steer.Point) int {
		hunter, quarry := body(geom.Pt(10, -30), steer.Point{}), body(geom.Pt(-10, 0), geom.Pt(0.45, 0))
		quarry.MaxSpeed = 0.45
		tick := 0
		for ; tick < 2000 && hunter.At.Dist(quarry.At) > 0.8; tick++ {
			hunter.Move(chase(&hunter, quarry), nil)
			quarry.Move(run(&quarry, hunter), nil)
		}
		return tick
	}
	seek := func(self *steer.Body, other steer.Body) steer.Point { return self.Seek(other.At) }
	ignore := func(*steer.Body, steer.Body) steer.Point { return steer.Point{} }
	sought, pursued, evaded := ticksToCatch(seek, ignore), ticksToCatch((*steer.Body).Pursue, ignore), ticksToCatch((*steer.Body).Pursue, (*steer.Body).Evade)
	if 10*pursued > 8*sought || evaded < 3*pursued {
		t.Errorf("caught after %d ticks by seeking, %d by pursuit, and %d when evading", sought, pursued, evaded)
	}
}

func TestWanderRoamsSmoothly(t *testing.T) {
	r, b, angle, headings := rand.New(rand.NewPCG(2, 2)), body(steer.Point{}, geom.Pt(0.5, 0)), 0.0, map[int]bool{}
	for range 5000 {
		before := b.Velocity
		angle += 0.6 * (r.Float64() - 0.5)
		b.Move(b.Wander(angle), nil)
		headings[int(math.Floor(b.Heading.Angle()*4/math.Pi))] = true
		if b.Velocity.Len() < 0.4 || before.Unit().Dot(b.Heading) < 0.99 {
			t.Fatalf("it went from %v to %v", before, b.Velocity)
		}
	}
	if len(headings) < 8 {
		t.Errorf("it headed only %d of eight ways", len(headings))
	}
}

func TestFollowKeepsToALoopAndStopsAtTheEndOfAPath(t *testing.T) {
	keepsToALoopAndStops(t, (*steer.Body).Follow)
	keepsToALoopAndStops(t, (*steer.Body).FollowNearest)
}

func keepsToALoopAndStops(t *testing.T, follow func(*steer.Body, []steer.Point, float64) steer.Point) {
	loop := []steer.Point{{}, {X: 60}, {X: 80, Y: 25}, {X: 65, Y: 45}, {X: 40, Y: 35}, {X: 15, Y: 50}, {X: -15, Y: 30}, {}}
	b, turned, middle := body(geom.Pt(20, -15), geom.Pt(-0.5, 0)), 0.0, geom.Pt(30, 15)
	for tick := range 3000 {
		before := b.At.Sub(middle).Unit()
		b.Move(follow(&b, loop, 2), nil)
		turned += before.Cross(b.At.Sub(middle).Unit())
		off := math.Inf(1)
		for i := range loop[1:] {
			off = min(off, geom.NearestOnSegment(b.At, loop[i], loop[i+1]).Dist(b.At))
		}
		if tick > 150 && off > 2 {
			t.Fatalf("at tick %d it is %g off the path", tick, off)
		}
	}
	if laps := turned / (2 * math.Pi); laps < 5 {
		t.Errorf("it made %g laps", laps)
	}
	b = body(geom.Pt(5, 5), steer.Point{})
	for range 1000 {
		b.Move(follow(&b, loop[:4], 2), nil)
	}
	if b.At.Dist(loop[3]) > 1e-9 || b.Velocity != (steer.Point{}) {
		t.Errorf("it ended as %+v", b)
	}
}

// flock runs one behaviour, and returns the least gap, the mean speed in common and the spread.
func flock(ticks int, behaviour func(*steer.Body, []steer.Body) steer.Point) (gap, order, spread float64) {
	bodies, room := scatter(rand.New(rand.NewPCG(3, 3)), 40, 20), make([]steer.Body, 40)
	var index steer.Index
	for range ticks {
		index.Build(bodies, 30)
		for i := range bodies {
			bodies[i].Move(behaviour(&bodies[i], index.Near(bodies[i].At, i, room)), nil)
		}
	}
	gap = math.Inf(1)
	var heading steer.Point
	for i, b := range bodies {
		heading = heading.Add(b.Velocity.Unit())
		for _, other := range bodies[:i] {
			gap, spread = min(gap, b.At.Dist(other.At)), max(spread, b.At.Dist(other.At))
		}
	}
	return gap, heading.Len() / 40, spread
}

func TestFlockingBehaviours(t *testing.T) {
	gap, order, spread := flock(0, nil)
	apart, _, _ := flock(200, func(b *steer.Body, near []steer.Body) steer.Point {
		return b.Prioritise(b.Separate(near), b.Velocity.Mul(-1))
	})
	_, aligned, _ := flock(200, (*steer.Body).Align)
	_, _, gathered := flock(200, (*steer.Body).Cohere)
	if gap > 0.8 || apart < 2 || order > 0.3 || aligned < 0.999 || gathered > spread/3 {
		t.Errorf("the gap went from %g to %g, order from %g to %g, and spread from %g to %g", gap, apart, order, aligned, spread, gathered)
	}
	b := body(steer.Point{}, steer.Point{})
	if near, far := b.Separate([]steer.Body{body(geom.Pt(1, 0), b.At)}), b.Separate([]steer.Body{body(geom.Pt(3, 0), b.At)}); near.X >= far.X || far.X >= 0 {
		t.Errorf("a near neighbour pushes with %v, and a far one with %v", near, far)
	}
}

func TestCombining(t *testing.T) {
	b, east, north := steer.Body{MaxForce: 5}, geom.Pt(1, 0), geom.Pt(0, 1)
	for name, pair := range map[string][2]steer.Point{
		"a blend":           {b.Blend(steer.Weighted{Force: east, Weight: 2}, steer.Weighted{Force: north, Weight: 1}), {X: 2, Y: 1}},
		"a blend, cut":      {b.Blend(steer.Weighted{Force: east, Weight: 6}, steer.Weighted{Force: north, Weight: 8}), {X: 3, Y: 4}},
		"by priority":       {b.Prioritise(east.Mul(3), north.Mul(4), east), {X: 3, Y: 2}},
		"all for the first": {b.Prioritise(north.Mul(10), east), {Y: 5}},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s gives %v, not %v", name, pair[0], pair[1])
		}
	}
}

func TestNoForceIsOverTheLimitOrNaN(t *testing.T) {
	r, obstacles := rand.New(rand.NewPCG(4, 4)), field(t, 1)
	pick := func() float64 { return []float64{0, 0, 1, 20, 20 * r.Float64()}[r.IntN(5)] }
	draw := func() steer.Body {
		return steer.Body{At: geom.Pt(pick(), pick()), Velocity: geom.Pt(pick(), -pick()), Radius: pick(), MaxSpeed: pick(), MaxForce: pick()}
	}
	for range 5000 {
		b, others := draw(), []steer.Body{draw(), draw(), draw()}[:1+r.IntN(3)]
		arrive, _ := b.Arrive(others[0].At, pick())
		for i, force := range []steer.Point{
			arrive, b.Seek(others[0].At), b.Flee(others[0].At), b.Pursue(others[0]), b.Evade(others[0]), b.Wander(pick()), b.Avoid(obstacles),
			b.Separate(others), b.Align(others), b.Cohere(others), b.Follow([]steer.Point{draw().At, draw().At, draw().At}[:r.IntN(4)], pick()),
		} {
			if !(force.Len() <= b.MaxForce+1e-9) {
				t.Fatalf("behaviour %d gives %v for %+v", i, force, b)
			}
		}
	}
}

func TestTheIndexFindsWhatAFullSearchDoes(t *testing.T) {
	r, room := rand.New(rand.NewPCG(5, 5)), make([]steer.Body, 300)
	var index steer.Index
	for range 100 {
		bodies, radius := scatter(r, r.IntN(300), math.Pow(10, 4*r.Float64()-1)), 20*r.Float64()
		index.Build(bodies, radius)
		for i, b := range bodies {
			want := -1
			for _, other := range bodies {
				if other.At.Dist(b.At) <= radius {
					want++
				}
			}
			if got, few := len(index.Near(b.At, i, room)), len(index.Near(b.At, i, room[:0:3])); got != want || few != min(want, 3) {
				t.Fatalf("found %d and %d of %d neighbours", got, few, want)
			}
		}
	}
}
