package race

import (
	"math"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const tickSeconds = 0.02

// Off the road a car has a share of its grip, and slows by a share of its speed each second.
const grassGrip, grassDrag = 0.55, 0.22

// A model is what a car is built like, in SI units.
type model struct {
	mass, length, width, wheelbase float64
	lock                           float64 // the greatest wheel angle
	tightest                       float64 // the curvature of the rear axle's path at that angle
	grip                           float64
	drag                           float64    // deceleration, over speed squared
	engine                         [5]float64 // acceleration at engineSpeeds
	gears                          [6]float64 // each one's top speed
}

func engineSpeeds() [5]float64 { return [5]float64{36, 44, 52, 60, 72} }

// pull is the most acceleration that the engine gives at a speed.
func (m *model) pull(speed float64) float64 {
	speeds := engineSpeeds()
	if speed <= speeds[0] {
		return m.engine[0]
	}
	for i := 1; i < len(speeds); i++ {
		if speed < speeds[i] {
			return lerp(m.engine[i-1], m.engine[i], (speed-speeds[i-1])/(speeds[i]-speeds[i-1]))
		}
	}
	return m.engine[len(speeds)-1]
}

func (m *model) topSpeed() float64 { return m.gears[len(m.gears)-1] }

// spare is what a circle of grip leaves beside an acceleration.
func spare(grip, used float64) float64 {
	return math.Sqrt(max(0, float64(grip*grip)-float64(used*used)))
}

// Controls are all the hold that any driver has on a car.
type controls struct {
	wheel float64 // in radians, to the left
	pedal float64 // from 0 to 100
	brake float64 // in newtons
}

// A pose is where a car's centre is, and which way it points.
type pose struct{ at, heading sim.Point }

// A chassis is a bicycle model: half the mass on each axle, whose tyres roll
// without slip until they have used up their circle of grip.
type chassis struct {
	*model
	pose
	velocity sim.Point
	yaw      float64 // in radians a second, to the left
	gear     int     // from 0
	controls         // as last applied
	sliding  bool
}

// speed is along the heading.
func (c *chassis) speed() float64 { return c.velocity.Dot(c.heading) }

// shift is an automatic gearbox. It changes down late, so as not to hunt.
func (c *chassis) shift(speed float64) {
	for c.gear+1 < len(c.gears) && speed >= 0.99*c.gears[c.gear] {
		c.gear++
	}
	for c.gear > 0 && speed < 0.9*c.gears[c.gear-1] {
		c.gear--
	}
}

// move plays one tick. Changes of velocity are those of one axle, which has half the mass.
func (c *chassis) move(wish controls, onRoad bool) {
	c.controls = controls{clamp(wish.wheel, -c.lock, c.lock), clamp(wish.pedal, 0, 100), max(wish.brake, 0)}
	most, loss := c.grip*tickSeconds, c.drag*c.velocity.Len()
	if !onRoad {
		most, loss = most*grassGrip, loss+grassDrag
	}
	c.velocity = c.velocity.Mul(1 / (1 + float64(loss*tickSeconds)))
	forward, sideways, swing := c.speed(), c.heading.Cross(c.velocity), c.yaw*c.wheelbase/2
	front, rear := sideways+swing, sideways-swing
	c.shift(forward)
	drive := clamp(c.gears[c.gear]-forward, 0, c.pull(forward)*c.pedal/100*tickSeconds)
	braking := c.brake / c.mass * tickSeconds
	push := drive - clamp(forward+drive, -braking, braking)

	// The rear holds its line before it pushes, and the front pushes before it
	// steers. A car at the limit then runs wide, and it takes a knock to spin it.
	rearHold := clamp(-rear, -most, most)
	rearPush := clamp(push, -spare(most, rearHold), spare(most, rearHold))
	frontPush, wheel := clamp(push, -most, most), kit.Polar(1, c.wheel)
	c.sliding = rearHold != -rear
	rear += rearHold
	forward += (rearPush + float64(frontPush*wheel.X)) / 2
	front += float64(frontPush * wheel.Y)
	needed := -wheel.Cross(kit.Pt(forward, front)) / (1 - float64(wheel.Y*wheel.Y)/2)
	frontHold := clamp(needed, -spare(most, frontPush), spare(most, frontPush))
	c.sliding = c.sliding || math.Abs(needed-frontHold) > most
	forward -= float64(frontHold*wheel.Y) / 2
	front += float64(frontHold * wheel.X)

	c.velocity, c.yaw = c.heading.Mul(forward).Add(c.heading.Left().Mul((front+rear)/2)), (front-rear)/c.wheelbase
	c.at, c.heading = c.at.Add(c.velocity.Mul(tickSeconds)), c.heading.Add(c.heading.Left().Mul(c.yaw*tickSeconds)).Unit()
}

// spine returns the ends of the line that the body is half a width round.
func (c *chassis) spine() [2]sim.Point {
	half := c.heading.Mul(max(0, c.length-c.width) / 2)
	return [2]sim.Point{c.at.Sub(half), c.at.Add(half)}
}

// collide parts two cars that overlap, and returns the speed at which they met.
func collide(a, b *chassis) (impact float64) {
	const bounce = 0.2
	ours, theirs := a.spine(), b.spine()
	from, to := a.at, b.at
	for i := range 2 {
		if p := kit.NearestOnSegment(ours[i], theirs[0], theirs[1]); p.Dist(ours[i]) < from.Dist(to) {
			from, to = ours[i], p
		}
		if p := kit.NearestOnSegment(theirs[i], ours[0], ours[1]); p.Dist(theirs[i]) < from.Dist(to) {
			from, to = p, theirs[i]
		}
	}
	overlap, normal, touch := (a.width+b.width)/2-from.Dist(to), to.Sub(from).Unit(), from.Lerp(to, 0.5)
	if overlap <= 0 {
		return 0
	} else if from == to {
		normal = a.heading.Left()
	}
	inertia := func(c *chassis) float64 { return c.mass * c.wheelbase * c.wheelbase / 4 }
	armA, armB := touch.Sub(a.at).Cross(normal), touch.Sub(b.at).Cross(normal)
	impact = max(0, a.velocity.Sub(b.velocity).Dot(normal)+float64(a.yaw*armA)-float64(b.yaw*armB))
	impulse := (1 + bounce) * impact / (1/a.mass + 1/b.mass + armA*armA/inertia(a) + armB*armB/inertia(b))
	knock := func(c *chassis, impulse, arm, apart float64) {
		c.velocity, c.yaw, c.at = c.velocity.Add(normal.Mul(impulse/c.mass)), c.yaw+impulse*arm/inertia(c), c.at.Add(normal.Mul(apart))
	}
	knock(a, -impulse, armA, -overlap*b.mass/(a.mass+b.mass))
	knock(b, impulse, armB, overlap*a.mass/(a.mass+b.mass))
	return impact
}
