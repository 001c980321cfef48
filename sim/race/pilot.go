package race

import (
	"math"

	"github.com/mooreland/mooreland/sim/kit"
)

// A technique is the numbers by which a pilot follows a line.
type technique struct {
	lookAhead, lookTime float64 // an error is mended over this distance, and this time
	damping             float64
	preview             float64 // it steers for the curvature this many seconds on
	cornering           float64 // the share of grip that it plans to use
	braking, throttle   float64 // the shares that it uses of what a bend leaves
}

// A pilot steers along a racing line, and knows how fast each place can be
// taken. It never changes.
type pilot struct {
	technique
	line  *line
	lanes [3]lane // right, the racing line, and left; the outer two only in traffic
}

// A lane is a path and the square of the speed planned at each station.
type lane struct {
	path
	planned []float64
}

// laneGrip is the share of its cornering that a pilot plans on beside another car.
const laneGrip = 0.88

func newPilot(l *line, m *model, t technique, traffic bool) *pilot {
	p := &pilot{technique: t, line: l}
	p.lanes[1] = planSpeeds(l.path, m, t.cornering, t.braking)
	for side := 0; side < 2 && traffic; side++ {
		p.lanes[2*side] = planSpeeds(l.lanes()[side], m, laneGrip*t.cornering, t.braking)
	}
	return p
}

// planSpeeds finds how fast each bend can be taken, and works back from it by braking.
func planSpeeds(p path, m *model, cornering, braking float64) lane {
	n, grip, planned := len(p), cornering*m.grip, make([]float64, len(p))
	// The front axle is in a bend about a station before the rear, and works harder for being turned.
	bend := func(i int) float64 {
		curvature := min(max(math.Abs(p[i].curvature), math.Abs(p[wrap(i+1, n)].curvature)), 2*m.tightest)
		return curvature * (1 + m.wheelbase*m.wheelbase*curvature*curvature)
	}
	for i := range planned {
		planned[i] = min(m.topSpeed()*m.topSpeed(), grip/kit.Pt(bend(i), m.drag).Len())
	}
	for k := 2*n - 1; k >= 0; k-- {
		i, next := k%n, (k+1)%n
		slowing := float64(braking*spare(grip, planned[next]*bend(i))) + float64(m.drag*planned[next])
		planned[i] = min(planned[i], planned[next]+float64(2*slowing*p[i].at.Dist(p[next].at)))
	}
	return lane{p, planned}
}

func (l *lane) plannedAt(where place) float64 {
	return lerp(l.planned[where.index], l.planned[wrap(where.index+1, len(l.planned))], where.share)
}

// outer returns the lane on a side.
func (p *pilot) outer(side float64) *lane { return &p.lanes[1+int(math.Copysign(1, side))] }

// station returns a place on the racing line, moved a share of the way to a lane.
func (p *pilot) station(where place, side float64) station {
	if side == 0 {
		return p.line.at(where)
	}
	inner, outer := p.line.at(where), p.outer(side).at(where)
	return inner.lerp(&outer, math.Abs(side))
}

func (l *lane) curvatureAt(where place) float64 {
	return lerp(l.path[where.index].curvature, l.path[wrap(where.index+1, len(l.path))].curvature, where.share)
}

// curvature is that of station, alone.
func (p *pilot) curvature(where place, side float64) float64 {
	if side == 0 {
		return p.lanes[1].curvatureAt(where)
	}
	return lerp(p.lanes[1].curvatureAt(where), p.outer(side).curvatureAt(where), math.Abs(side))
}

// planned is the speed that goes with station.
func (p *pilot) planned(where place, side float64) float64 {
	square := p.lanes[1].plannedAt(where)
	if side != 0 {
		square = 1 / lerp(1/square, 1/p.outer(side).plannedAt(where), math.Abs(side))
	}
	return math.Sqrt(square)
}

// A wish is what a pilot would have the car do.
type wish struct {
	curvature float64
	speed     float64 // the most, a tick from now
	braking   float64 // that it may use, whatever that leaves for steering
}

// guide follows the line, or moves over to the lane on a side.
func (p *pilot) guide(c *car, side float64) wish {
	speed, rear := max(0, c.speed()), c.at.Sub(c.heading.Mul(c.wheelbase/2))
	where := p.line.locate(rear, c.onLine)
	c.onLine = where.index
	soon := p.line.ahead(where, speed*tickSeconds/p.line.step)
	const sidewaysSpeed, caution, settleTicks = 2, 0.95, 100
	limit, t := p.planned(soon, c.lane), p.technique
	c.settling = max(0, c.settling-1)
	if c.settling > 0 {
		// Numbers that hold a line best may be slow to find it again.
		t.lookAhead, t.lookTime, t.damping, t.preview = 4, 0.2, 0.8, 0.08
		if side == 0 && c.lane == 0 {
			limit *= caution
		}
	}
	if side != c.lane {
		// Changing lane takes grip, so the car slows first.
		c.settling = settleTicks
		limit = caution * min(limit, p.planned(soon, side))
		if speed < 1.03*limit {
			width := p.station(where, side).at.Dist(p.station(where, c.lane).at) / math.Abs(side-c.lane)
			c.changeLane(side, min(sidewaysSpeed, 0.25*speed+0.5)/max(width, 1))
		}
	}
	aim := p.station(where, c.lane)
	aim.curvature = p.curvature(p.line.ahead(where, speed*t.preview/p.line.step), c.lane)
	// The line curves outside the chord between its stations.
	bulge := aim.curvature * where.share * (1 - where.share) * p.line.step * p.line.step / 2
	aim.at = aim.aside(-bulge)
	curvature := c.converge(aim, t.lookAhead+float64(t.lookTime*speed), t.damping)
	// A car that runs wide slows a little, to have the grip to come back.
	limit = clamp(math.Sqrt(c.grip/math.Abs(curvature)), 0.95*limit, limit)
	return wish{curvature, limit, spare(c.grip, aim.curvature*min(speed, limit)*min(speed, limit))}
}

// converge returns the curvature that brings the rear axle onto a path, within about a distance.
func (c *car) converge(aim station, distance, damping float64) float64 {
	const steepest, sidewaysBraking = 0.7, 2.5
	offset := aim.along.Cross(c.at.Sub(c.heading.Mul(c.wheelbase / 2)).Sub(aim.at))
	// It closes no faster than it can stop closing, nor more steeply than it can turn back from.
	closing := math.Sqrt(math.Abs(offset) * min(c.tightest/2, 2*sidewaysBraking/max(1, c.velocity.Dot(c.velocity))))
	approach := math.Copysign(min(math.Abs(offset)/(2*damping*distance), closing, steepest), -offset)
	return aim.curvature + 2*damping*(approach-angleFrom(aim.along, c.heading))/distance
}

// steer returns the wheel angle for a curvature. It stays near the way that the
// front axle is going, which catches a slide.
func (c *car) steer(curvature float64) float64 {
	wheel, speed := math.Atan(c.wheelbase*curvature), c.speed()
	if speed < 3 {
		return wheel
	}
	going, useful := math.Atan((c.heading.Cross(c.velocity)+c.yaw*c.wheelbase/2)/speed), 0.02+3*c.grip*tickSeconds/speed
	return clamp(wheel, going-useful, going+useful)
}

// leftOver is the grip that a curvature leaves for the pedals.
func (c *car) leftOver(curvature float64) float64 {
	grip, speed := c.grip, c.speed()
	if !c.onRoad() {
		grip *= grassGrip
	}
	return spare(grip, min(math.Abs(curvature), c.tightest)*speed*speed)
}

// leastBraking is a share of grip that is always worth braking with, since less speed needs less grip.
const leastBraking = 0.3

// fulfil turns a wish into controls, using a share of the grip left over to accelerate.
func (c *car) fulfil(w wish, throttle float64) controls {
	speed := c.speed()
	if !c.onRoad() {
		w.braking *= grassGrip
	}
	change := (w.speed-speed)/tickSeconds + float64(c.drag*speed*speed)
	if change < 0 {
		return controls{wheel: c.steer(w.curvature), brake: c.mass * min(-change, max(w.braking, c.leftOver(w.curvature), leastBraking*c.grip))}
	}
	return controls{wheel: c.steer(w.curvature), pedal: 100 * min(change, throttle*c.leftOver(w.curvature)) / c.pull(speed)}
}

// spun reports that the car points away from the way round, or from where it is going.
func (c *car) spun() bool {
	return c.heading.Dot(c.road.middle[c.index].along) < -0.2 || math.Abs(c.heading.Cross(c.velocity)) > 3+0.5*math.Abs(c.speed())
}

// lost reports whether a built-in driver is to recover. It goes on until the car is back in line.
func (c *car) lost() bool {
	inLine := c.clearance > 0 && c.heading.Dot(c.road.middle[c.index].along) > 0.85
	c.recovering = c.spun() || c.clearance < -c.width/2 || c.recovering && !inLine
	return c.recovering
}

// rejoin slows, turns the right way, and makes for the road ahead.
func (c *car) rejoin() controls {
	const distance = 6
	// The speed at which full lock holds on grass.
	speed := 0.9 * math.Sqrt(grassGrip*c.grip/c.tightest)
	aim := c.road.middle.at(c.place)
	aim.curvature, c.lane = 0, 0
	curvature := c.converge(aim, distance, 1)
	if c.speed() < -1 {
		return controls{brake: c.mass * c.grip}
	}
	return c.fulfil(wish{curvature, min(speed, c.traffic.speedLimit), 0.8 * c.grip}, 1)
}

// tuned is the driver that keeps to its pilot's plan.
type tuned struct{}

func (tuned) drive(c *car) controls {
	w := c.pilot.guide(c, c.traffic.side())
	if c.lost() {
		return c.rejoin()
	}
	w.speed = min(w.speed, c.traffic.speedLimit)
	return c.fulfil(w, c.pilot.throttle)
}
