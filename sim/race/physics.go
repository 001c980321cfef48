package race

import (
	"math"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/driver"
	"github.com/mooreland/mooreland/sim/kit"
)

const tickSeconds = 0.02

// Off the road a car has less grip, and slows by a share of its speed each second.
const grassDrag = 0.22

// A chassis is a bicycle model: half the mass on each axle, whose tyres roll
// without slip until they have used up their circle of grip.
type chassis struct {
	*driver.Model
	driver.State
	driver.Controls // as last applied
	sliding         bool
}

// shift is an automatic gearbox. It changes down late, so as not to hunt.
func (c *chassis) shift(speed float64) {
	for c.Gear+1 < len(c.Gears) && speed >= 0.99*c.Gears[c.Gear] {
		c.Gear++
	}
	for c.Gear > 0 && speed < 0.9*c.Gears[c.Gear-1] {
		c.Gear--
	}
}

// move plays one tick. Changes of velocity are those of one axle, which has half the mass.
func (c *chassis) move(wish driver.Controls, onRoad bool) {
	c.Controls = driver.Controls{Wheel: kit.Clamp(wish.Wheel, -c.Lock, c.Lock), Pedal: kit.Clamp(wish.Pedal, 0, 100), Brake: max(wish.Brake, 0)}
	most, loss := c.Grip*tickSeconds, c.Drag*c.Velocity.Len()
	if !onRoad {
		most, loss = most*c.GrassGrip, loss+grassDrag
	}
	c.Velocity = c.Velocity.Mul(1 / (1 + float64(loss*tickSeconds)))
	forward, sideways, swing := c.Speed(), c.Heading.Cross(c.Velocity), c.Yaw*c.Wheelbase/2
	front, rear := sideways+swing, sideways-swing
	c.shift(forward)
	drive := kit.Clamp(c.Gears[c.Gear]-forward, 0, c.Pull(forward)*c.Pedal/100*tickSeconds)
	braking := c.Brake / c.Mass * tickSeconds
	push := drive - kit.Clamp(forward+drive, -braking, braking)

	// The rear holds its line before it pushes, and the front pushes before it
	// steers. A car at the limit then runs wide, and it takes a knock to spin it.
	rearHold := kit.Clamp(-rear, -most, most)
	rearPush := kit.Clamp(push, -kit.OtherLeg(most, rearHold), kit.OtherLeg(most, rearHold))
	frontPush, wheel := kit.Clamp(push, -most, most), kit.Polar(1, c.Wheel)
	c.sliding = rearHold != -rear
	rear += rearHold
	forward += (rearPush + float64(frontPush*wheel.X)) / 2
	front += float64(frontPush * wheel.Y)
	needed := -wheel.Cross(kit.Pt(forward, front)) / (1 - float64(wheel.Y*wheel.Y)/2)
	frontHold := kit.Clamp(needed, -kit.OtherLeg(most, frontPush), kit.OtherLeg(most, frontPush))
	c.sliding = c.sliding || math.Abs(needed-frontHold) > most
	forward -= float64(frontHold*wheel.Y) / 2
	front += float64(frontHold * wheel.X)

	c.Velocity, c.Yaw = c.Heading.Mul(forward).Add(c.Heading.Left().Mul((front+rear)/2)), (front-rear)/c.Wheelbase
	c.At, c.Heading = c.At.Add(c.Velocity.Mul(tickSeconds)), c.Heading.Add(c.Heading.Left().Mul(c.Yaw*tickSeconds)).Unit()
}

// spine returns the ends of the line that the body is half a width round.
func (c *chassis) spine() [2]sim.Point {
	half := c.Heading.Mul(max(0, c.Length-c.Width) / 2)
	return [2]sim.Point{c.At.Sub(half), c.At.Add(half)}
}

// collide parts two cars that overlap, and returns the speed at which they met.
func collide(a, b *chassis) (impact float64) {
	const bounce = 0.2
	ours, theirs := a.spine(), b.spine()
	from, to := a.At, b.At
	for i := range 2 {
		if p := kit.NearestOnSegment(ours[i], theirs[0], theirs[1]); p.Dist(ours[i]) < from.Dist(to) {
			from, to = ours[i], p
		}
		if p := kit.NearestOnSegment(theirs[i], ours[0], ours[1]); p.Dist(theirs[i]) < from.Dist(to) {
			from, to = p, theirs[i]
		}
	}
	overlap, normal, touch := (a.Width+b.Width)/2-from.Dist(to), to.Sub(from).Unit(), from.Lerp(to, 0.5)
	if overlap <= 0 {
		return 0
	} else if from == to {
		normal = a.Heading.Left()
	}
	inertia := func(c *chassis) float64 { return c.Mass * c.Wheelbase * c.Wheelbase / 4 }
	armA, armB := touch.Sub(a.At).Cross(normal), touch.Sub(b.At).Cross(normal)
	impact = max(0, a.Velocity.Sub(b.Velocity).Dot(normal)+float64(a.Yaw*armA)-float64(b.Yaw*armB))
	impulse := (1 + bounce) * impact / (1/a.Mass + 1/b.Mass + armA*armA/inertia(a) + armB*armB/inertia(b))
	knock := func(c *chassis, impulse, arm, apart float64) {
		c.Velocity, c.Yaw, c.At = c.Velocity.Add(normal.Mul(impulse/c.Mass)), c.Yaw+impulse*arm/inertia(c), c.At.Add(normal.Mul(apart))
	}
	knock(a, -impulse, armA, -overlap*b.Mass/(a.Mass+b.Mass))
	knock(b, impulse, armB, overlap*a.Mass/(a.Mass+b.Mass))
	return impact
}
