package race

import (
	"cmp"
	"math"
)

// traffic is what a driver sees of the other cars. A side is 1 for left, −1 for right, or 0.
type traffic struct {
	gap        float64 // to the nearest car in the way
	speedLimit float64 // at which it can still keep behind all those
	pass       float64 // the side on which to overtake a car that it has caught up
	keep       float64 // the side to keep to, for a car alongside
}

func (t traffic) side() float64 { return cmp.Or(t.keep, t.pass) }

// notice is the seconds before a faster car draws level at which the other makes room.
const notice = 1.5

// creep is the speed at which a car closes on one that has stopped, since it can steer only by moving.
const creep = 2

func sign(value float64) float64 { return math.Copysign(1, value) }

// look sees the cars that share the car's stretch of road.
func (c *car) look(cars []car) traffic {
	t := traffic{gap: math.Inf(1), speedLimit: math.Inf(1)}
	speed, nearestAhead, nearestBeside := c.speed(), math.Inf(1), math.Inf(1)
	slowing := 0.4 * c.grip
	for i := range cars {
		other := &cars[i]
		ahead := c.road.between(c.place, other.place)
		if other == c || other.retired || other.clearance < -other.width || ahead < -60 || ahead > 40+speed*speed/(2*slowing) {
			continue
		}
		aside, touching := c.offset-other.offset, (c.width+other.width)/2
		theirs := max(0, other.velocity.Dot(c.road.middle[other.index].along))
		gap := min(math.Abs(ahead), c.at.Dist(other.at)) - (c.length+other.length)/2
		room := 1.5 + 0.08*speed
		if ahead < 0 {
			if gap < 2*room+notice*max(0, theirs-speed) && math.Abs(aside) > touching/3 && gap < nearestBeside {
				t.keep, nearestBeside = sign(aside), gap
			}
			continue
		}
		if gap < 0.5 && gap < nearestBeside {
			t.keep, nearestBeside = sign(aside), gap
		}
		drift := c.drift - other.drift
		if clear := sign(aside)*(aside+0.4*drift) > touching+0.2 && math.Abs(aside) > touching+0.2 && (gap < 0 || c.lane*sign(aside) > 0.3); !clear {
			t.gap = min(t.gap, max(gap, 0))
			limit := math.Sqrt(max(0, float64(theirs*theirs)+float64(2*slowing*max(gap-room, -room))))
			if theirs < creep && gap > 0.3 {
				limit = max(limit, creep)
			}
			t.speedLimit = min(t.speedLimit, limit)
		}
		if gap < 3*room+3*notice*max(0, speed-theirs) && gap < nearestAhead && c.road.radius[other.index] > touching+0.3 {
			nearestAhead, t.pass = gap, -sign(other.offset)
			if math.Abs(aside) > touching {
				t.pass = sign(aside)
			} else if c.traffic.pass*other.offset < touching/2 && c.traffic.pass != 0 {
				t.pass = c.traffic.pass
			}
		}
	}
	return t
}

// changeLane moves towards a side, at a rate in lanes a second.
func (c *car) changeLane(side, rate float64) {
	if step := rate * tickSeconds; math.Abs(side-c.lane) > step {
		side = c.lane + math.Copysign(step, side-c.lane)
	}
	c.lane = side
}
