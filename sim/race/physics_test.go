package race

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/driver"
)

const grip, dragOverMass = 12, 0.75 / 1200

func rolling(speed float64, settings ...string) *chassis {
	return &chassis{Model: new(taskOn(load("oval"), settings...).model(sim.Agent{})), State: driver.State{Heading: geom.Pt(1, 0), Velocity: geom.Pt(speed, 0)}}
}

func near(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	t.Logf("%s: %.3f, and by formula %.3f", what, got, want)
	if !(math.Abs(got-want) <= share*want) {
		t.Errorf("%s is %g, not %g", what, got, want)
	}
}

func TestBrakingDistance(t *testing.T) {
	// More force than the tyres can take stops the car no sooner.
	for force, slowing := range map[float64]float64{6000: 5, 14400: grip, 1e9: grip} {
		c := rolling(60)
		for c.Speed() > 0 {
			c.move(driver.Controls{Brake: force}, true)
		}
		near(t, "the distance from 60 m/s", c.At.X, math.Log(1+dragOverMass*60*60/slowing)/(2*dragOverMass), 0.006)
	}
}

func TestTopSpeedAndGears(t *testing.T) {
	flatOut := func(c *chassis, onRoad bool) float64 {
		for range 10_000 {
			c.move(driver.Controls{Pedal: 1000}, onRoad)
			if c.Speed() > c.Gears[c.Gear] || c.Gear > 0 && c.Speed() < 0.9*c.Gears[c.Gear-1] {
				t.Fatalf("%g m/s in gear %d", c.Speed(), c.Gear+1)
			}
		}
		return c.Speed()
	}
	// Drag equals the engine's 2.7 − 0.1 × (v − 60).
	near(t, "the top speed", flatOut(rolling(0), true), (math.Sqrt(0.01+4*dragOverMass*8.7)-0.1)/(2*dragOverMass), 0.001)
	near(t, "the top speed with no drag", flatOut(rolling(0, "drag=0"), true), 70, 1e-9)
	near(t, "the top speed on grass", flatOut(rolling(0, "drag=0"), false), 5.3/grassDrag, 0.01)
}

func TestFastestSteadySpeedRoundACircle(t *testing.T) {
	for _, radius := range []float64{30, 100, 250} {
		holds := func(speed float64) bool {
			c := rolling(speed, "power=10")
			c.At, c.Yaw = geom.Pt(0, -radius), speed/radius
			for tick := range 1500 {
				rear := c.At.Sub(c.Heading.Mul(c.Wheelbase / 2))
				curvature := 1/radius + (rear.Len()-radius)/100 - geom.AngleFrom(rear.Left(), c.Heading)/5
				c.move(driver.Controls{Wheel: math.Atan(c.Wheelbase * curvature), Pedal: 100 * ((speed-c.Speed())/tickSeconds + c.Drag*speed*speed) / c.Pull(speed)}, true)
				if tick > 500 && (math.Abs(c.At.Len()-radius) > 0.3 || c.Speed() < 0.999*speed) {
					return false
				}
			}
			return true
		}
		slow, fast := 5.0, 70.0
		for range 14 {
			if middle := (slow + fast) / 2; holds(middle) {
				slow = middle
			} else {
				fast = middle
			}
		}
		// Grip must meet both the turn and the drag.
		limit := math.Sqrt(grip / math.Hypot(1/radius, dragOverMass))
		near(t, "the speed round a circle", slow, limit, 0.01)
		if slow > limit*math.Sqrt(1+0.3/radius) {
			t.Errorf("%g m/s round %g m is over the limit", slow, radius)
		}
	}
}

// tyres returns the acceleration between two velocities that drag does not account for.
func tyres(before, after sim.Point) float64 {
	return after.Sub(before.Mul(1/(1+dragOverMass*before.Len()*tickSeconds))).Len() / tickSeconds
}

func TestNoControlsGetMoreGripThanTheCarHas(t *testing.T) {
	r, most := rand.New(rand.NewPCG(1, 1)), 0.0
	for range 100 {
		c := rolling(70*r.Float64(), "power=5")
		c.Velocity, c.Yaw = c.Velocity.Rotate(r.NormFloat64()*r.Float64()), 2*r.NormFloat64()*r.Float64()
		for range 20 {
			wish := driver.Controls{Wheel: r.NormFloat64() * r.Float64(), Pedal: 300 * r.NormFloat64(), Brake: 2e4 * r.NormFloat64()}
			for range 10 {
				before := c.Velocity
				c.move(wish, true)
				most = max(most, tyres(before, c.Velocity))
			}
		}
	}
	near(t, "the greatest acceleration", most, grip, 1e-9)
}

func TestNoDriverGetsMoreGripThanTheCarHas(t *testing.T) {
	for _, agent := range []sim.Agent{{Builtin: basicName}, {Builtin: tunedName}, {Machine: genome(racer)}} {
		r := lineUp(taskOn(load("hairpins"), "laps=1"), 1, agent)
		for c := &r.cars[0]; !r.Over(); {
			before, from := c.Velocity, c.At
			r.tick()
			if tyres(before, c.Velocity) > grip+1e-9 || c.At.Dist(from.Add(c.Velocity.Mul(tickSeconds))) > 1e-9 {
				t.Fatalf("%+v went from %v to %v", agent, before, c.Velocity)
			}
		}
	}
}

func TestTooFastItSlidesWide(t *testing.T) {
	radiusAt := func(speed float64) float64 {
		c := rolling(speed)
		for range 25 {
			c.move(driver.Controls{Wheel: 0.15}, true)
		}
		return c.Speed() / c.Yaw
	}
	if slow, fast := radiusAt(8), radiusAt(35); math.Abs(slow-3/math.Tan(0.15)) > 0.3 || fast < 80 {
		t.Errorf("the same wheel angle turns in %g m at 8 m/s, and in %g m at 35", slow, fast)
	}
}

func TestACollisionKeepsMomentumAndLosesEnergy(t *testing.T) {
	r, hits := rand.New(rand.NewPCG(2, 2)), 0
	a, b := rolling(0), rolling(0, "mass=2000")
	state := func() (momentum sim.Point, energy float64) {
		for _, c := range []*chassis{a, b} {
			momentum, energy = momentum.Add(c.Velocity.Mul(c.Mass)), energy+c.Mass*(c.Velocity.Dot(c.Velocity)+c.Yaw*c.Yaw*c.Wheelbase*c.Wheelbase/4)
		}
		return momentum, energy
	}
	for range 1000 {
		a.State = driver.State{Heading: geom.Pt(1, 0), Velocity: geom.Pt(20, 0)}
		b.At, b.Heading, b.Velocity, b.Yaw = geom.Polar(5*r.Float64(), 7*r.Float64()), geom.Polar(1, 7*r.Float64()), geom.Polar(10, 7*r.Float64()), r.NormFloat64()
		momentum, energy := state()
		impact := collide(a, b)
		if now, left := state(); now.Dist(momentum) > 1e-6 || left > energy || impact > 0 && left == energy {
			t.Fatalf("momentum went from %v to %v, and energy from %g to %g", momentum, now, energy, left)
		} else if impact > 0 {
			hits++
		}
	}
	if hits < 200 {
		t.Errorf("only %d hits", hits)
	}
}
