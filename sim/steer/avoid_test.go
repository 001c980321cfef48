package steer_test

import (
	"math/rand/v2"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/maptest"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim/steer"
)

func obstaclesOf(t *testing.T, m *mapfmt.Map, circles ...steer.Circle) *steer.Obstacles {
	obstacles, err := steer.NewObstacles(m, circles...)
	if err != nil {
		t.Fatal(err)
	}
	return obstacles
}

// field has 24 circles and 24 polygons between two clear strips.
func field(t *testing.T, seed uint64) *steer.Obstacles {
	r, m := rand.New(rand.NewPCG(seed, 7)), mapfmt.New(140, 84)
	var circles []steer.Circle
	for i := range 48 {
		plot, radius := geom.XYWH(19+float64(i%8)*14, 5+float64(i/8)*14, 4, 4), 1.5+2.5*r.Float64()
		if polygon := maptest.Polygon(r, plot, radius); (i+i/8)%2 == 0 {
			polygon.Penalty = mapfmt.Wall
			m.Polygons = append(m.Polygons, polygon)
		} else {
			circles = append(circles, steer.Circle{Center: polygon.Points[0].Lerp(plot.Center(), 0.6), Radius: radius})
		}
	}
	return obstaclesOf(t, m, circles...)
}

// Nothing but steering keeps these bodies out: Move is not told of the obstacles.
func TestAvoidanceAloneKeepsACrowdOutOfObstacles(t *testing.T) {
	cross := func(avoid float64) (inside, fewestCrossings int) {
		r, obstacles := rand.New(rand.NewPCG(1, 1)), field(t, 1)
		fewestCrossings = 5000
		for range 200 {
			b, crossings := body(geom.Pt(5, 2+80*r.Float64()), steer.Point{}), 0
			target := geom.Pt(135, 2+80*r.Float64())
			for range 5000 {
				b.Move(b.Prioritise(b.Avoid(obstacles).Mul(avoid), b.Seek(target)), nil)
				if obstacles.Touches(b.At, 0) {
					inside++
				}
				if b.At.Dist(target) < 4 {
					target, crossings = geom.Pt(140-target.X, 2+80*r.Float64()), crossings+1
				}
			}
			fewestCrossings = min(fewestCrossings, crossings)
			if avoid == 0 && inside > 0 {
				break
			}
		}
		return inside, fewestCrossings
	}
	inside, crossings := cross(1)
	t.Logf("bodies were inside for %d ticks, and the slowest crossed %d times", inside, crossings)
	if inside > 0 || crossings < 10 {
		t.Fail()
	}
	if inside, _ := cross(0); inside == 0 {
		t.Error("the field stops nobody, even with no avoidance")
	}
}

func TestAvoidLooksOnlyAheadAndFurtherAtSpeed(t *testing.T) {
	obstacles := obstaclesOf(t, mapfmt.New(100, 100), steer.Circle{Center: geom.Pt(50, 50.5), Radius: 2})
	fast, slow, past := body(geom.Pt(43, 50), geom.Pt(0.5, 0)), body(geom.Pt(43, 50), geom.Pt(0.1, 0)), body(geom.Pt(53, 50), geom.Pt(0.5, 0))
	if force := fast.Avoid(obstacles); force.X >= 0 || force.Y >= 0 {
		t.Errorf("%v does not brake and steer right", force)
	}
	if slow.Avoid(obstacles) != (steer.Point{}) || past.Avoid(obstacles) != (steer.Point{}) {
		t.Error("it avoids what is far off or behind")
	}
	if sight := fast.Sight(); !geom.Contains(sight[:], geom.Pt(48.1, 50.5)) {
		t.Errorf("the obstacle is not in %v", sight)
	}
}

func TestNoForcePushesABodyIntoAWall(t *testing.T) {
	r, bumps := rand.New(rand.NewPCG(2, 2)), 0
	for range 300 {
		m := maptest.Map(r)
		obstacles := obstaclesOf(t, m)
		b := steer.Body{At: m.Bounds.Center(), Radius: 0.05 + 0.4*r.Float64(), MaxSpeed: 5 * r.Float64(), MaxForce: 1}
		if obstacles.Touches(b.At, b.Radius) {
			continue
		}
		for tick := range 300 {
			if b.Move(geom.Polar(1, float64(tick/20*tick/20)), obstacles) {
				bumps++
			}
			if obstacles.Touches(b.At, 0.999*b.Radius) {
				t.Fatalf("%+v is in a wall", b)
			}
		}
	}
	if bumps < 1000 {
		t.Errorf("only %d bumps", bumps)
	}
}

func TestADoorCutIntoAWallIsOpen(t *testing.T) {
	m := mapfmt.New(20, 20)
	m.Polygons = []mapfmt.Polygon{{Penalty: mapfmt.Wall, Points: geom.XYWH(9, 0, 2, 20).Corners()}, {Points: geom.XYWH(8, 8, 4, 4).Corners()}}
	if obstacles := obstaclesOf(t, m); obstacles.Touches(geom.Pt(10, 10), 1) || !obstacles.Touches(geom.Pt(10, 4), 0) || !obstacles.Touches(geom.Pt(-1, 4), 0) {
		t.Error("the door is shut, or the wall or the edge is open")
	}
	if obstacles := obstaclesOf(t, m); obstacles.Hides(geom.Pt(2, 9), geom.Pt(18, 11)) || !obstacles.Hides(geom.Pt(2, 9), geom.Pt(18, 2)) {
		t.Error("the door hides, or the wall does not")
	}
}
