package driver

import (
	"math"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/sim/track"
)

// converge returns the curvature that brings the rear axle onto a path, within about a distance.
func (d *Driver) converge(aim track.Station, distance, damping float64) float64 {
	const steepest, sidewaysBraking = 0.7, 2.5
	offset := aim.Along.Cross(d.rear().Sub(aim.At))
	// It closes no faster than it can stop closing, nor more steeply than it can turn back from.
	closing := math.Sqrt(math.Abs(offset) * min(d.plan.tightest/2, 2*sidewaysBraking/max(1, d.Velocity.Dot(d.Velocity))))
	approach := math.Copysign(min(math.Abs(offset)/(2*damping*distance), closing, steepest), -offset)
	return aim.Curvature + 2*damping*(approach-geom.AngleFrom(aim.Along, d.Heading))/distance
}

// slipSeconds sets how far the front tyres may slip. It is not the step, or a quicker game would steer less.
const slipSeconds = 0.02

// steer returns the wheel angle for a curvature. It stays near the way that the
// front axle is going, which catches a slide.
func (d *Driver) steer(curvature float64) float64 {
	wheel, speed := math.Atan(d.Wheelbase*curvature), d.Speed()
	if speed < 3 {
		return wheel
	}
	going, useful := math.Atan((d.Heading.Cross(d.Velocity)+d.Yaw*d.Wheelbase/2)/speed), 0.02+3*d.Grip*slipSeconds/speed
	return geom.Clamp(wheel, going-useful, going+useful)
}

// leftOver is the grip that a curvature leaves for the pedals.
func (d *Driver) leftOver(curvature float64) float64 {
	grip, speed := d.Grip, d.Speed()
	if !d.OnRoad() {
		grip *= d.GrassGrip
	}
	return geom.OtherLeg(grip, min(math.Abs(curvature), d.plan.tightest)*speed*speed)
}

// leastBraking is a share of grip that is always worth braking with, since less speed needs less grip.
const leastBraking = 0.3

// fulfil turns a wish into controls, using a share of the grip left over to accelerate.
func (d *Driver) fulfil(w wish, throttle float64) Controls {
	speed := d.Speed()
	if !d.OnRoad() {
		w.braking *= d.GrassGrip
	}
	change := (w.speed-speed)/d.step + float64(d.Drag*speed*speed)
	if change < 0 {
		return Controls{Wheel: d.steer(w.curvature), Brake: d.Mass * min(-change, max(w.braking, d.leftOver(w.curvature), leastBraking*d.Grip))}
	}
	return Controls{Wheel: d.steer(w.curvature), Pedal: 100 * min(change, throttle*d.leftOver(w.curvature)) / d.Pull(speed)}
}

// spun reports that the car points away from the way round, or from where it is going.
func (d *Driver) spun() bool {
	return d.Heading.Dot(d.Way()) < -0.2 || math.Abs(d.Heading.Cross(d.Velocity)) > 3+0.5*math.Abs(d.Speed())
}

// lost reports whether a built-in driver is to recover. It goes on until the car is back in line.
func (d *Driver) lost() bool {
	inLine := d.Clearance > 0 && d.Heading.Dot(d.Way()) > 0.85
	d.recovering = d.spun() || d.Clearance < -d.Width/2 || d.recovering && !inLine
	return d.recovering
}

// rejoin slows, turns the right way, and makes for the road ahead.
func (d *Driver) rejoin() Controls {
	const distance = 6
	// The speed at which full lock holds on grass.
	speed := 0.9 * math.Sqrt(d.GrassGrip*d.Grip/d.plan.tightest)
	aim := d.road.Middle.At(d.Place)
	aim.Curvature, d.lane = 0, 0
	curvature := d.converge(aim, distance, 1)
	if d.Speed() < -1 {
		return Controls{Brake: d.Mass * d.Grip}
	}
	return d.fulfil(wish{curvature, min(speed, d.traffic.speedLimit), 0.8 * d.Grip}, 1)
}
