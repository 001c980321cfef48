package steer_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/sim/steer"
)

func TestFollowPassesEachPointInOrderOnAnyPath(t *testing.T) {
	r, meeting := rand.New(rand.NewPCG(7, 7)), 0
	pick := func(from ...float64) float64 { return from[r.IntN(len(from))] }
	for range 600 {
		// Few places, so that most paths cross, repeat a point or go back the way that they came.
		path, scale := make([]steer.Point, 2+r.IntN(9)), pick(0.7, 4, 15)
		for i := range path {
			path[i] = geom.Pt(float64(r.IntN(4)), float64(r.IntN(4))).Mul(scale)
		}
		if steer.MeetsItself(path) {
			meeting++
		}
		radius, loop := pick(0, 0.3, 1, 3), path[0] == path[len(path)-1]
		b := steer.Body{At: path[0], Radius: pick(0.1, 0.4), MaxSpeed: pick(0.3, 1, 2), MaxForce: pick(0.02, 0.1, 1)}
		b.Velocity = geom.Polar(pick(0, 0.1), 7*r.Float64())
		wanted := path
		if loop {
			wanted = append(append([]steer.Point{}, path...), path...)
		}
		near, passed := max(radius, b.MaxSpeed)+b.Radius, 0
		for tick := 0; tick < 20_000 && (passed < len(wanted) || !loop && (b.Velocity != steer.Point{} || b.At.Dist(path[len(path)-1]) > 1e-9)); tick++ {
			b.Move(b.Follow(path, radius), nil)
			for passed < len(wanted) && b.At.Dist(wanted[passed]) <= near+b.Velocity.Len() {
				passed++
			}
			off := math.Inf(1)
			for i := range path[1:] {
				off = min(off, geom.NearestOnSegment(b.At, path[i], path[i+1]).Dist(b.At))
			}
			if off > near+0.3 {
				t.Fatalf("%+v is %g off %v, with radius %g", b, off, path, radius)
			}
		}
		if passed < len(wanted) || !loop && (b.Velocity != steer.Point{} || b.At.Dist(path[len(path)-1]) > 1e-9) {
			t.Fatalf("%+v passed %d points of %v, with radius %g", b, passed, path, radius)
		}
	}
	if meeting < 300 {
		t.Errorf("only %d paths met themselves", meeting)
	}
}

func TestAFollowerThatWasAwayGoesOnFromWhereItLeft(t *testing.T) {
	spur := []steer.Point{{}, {X: 20}, {X: 20, Y: 30}, {X: 20}, {X: 40}}
	b := steer.Body{Radius: 0.4, MaxSpeed: 0.5, MaxForce: 0.1}
	for b.Velocity.Y > -0.4 {
		b.Move(b.Follow(spur, 1), nil)
	}
	b.At, b.Velocity = geom.Pt(24, 15), geom.Pt(0, 0.2)
	for range 300 {
		b.Move(b.Follow(spur, 1), nil)
		if b.At.Y > 17 {
			t.Fatal("it went up the spur again")
		}
	}
	if b.At.Dist(spur[4]) > 1e-9 {
		t.Errorf("it ended at %v", b.At)
	}
}

func TestMeetsItself(t *testing.T) {
	for want, paths := range map[bool][][]steer.Point{
		false: {nil, {{}, {X: 1}}, {{}, {X: 1}, {X: 2}}, {{}, {X: 1}, {Y: 1}, {}}, {{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}, {}}},
		true:  {{{}, {X: 1}, {}}, {{}, {X: 2}, {X: 1}}, {{}, {X: 1, Y: 1}, {X: 1}, {Y: 1}, {}}, {{}, {X: 2}, {X: 2, Y: 1}, {X: 1}}},
	} {
		for _, path := range paths {
			if steer.MeetsItself(path) != want {
				t.Errorf("%v", path)
			}
		}
	}
}
