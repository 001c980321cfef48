package driver

import (
	"cmp"
	"math"

	"github.com/mooreland/mooreland/sim/track"
)

// traffic is what a driver sees of the other cars. A side is 1 for left, −1 for right, or 0.
type traffic struct {
	gap        float64 // to the nearest car in the way
	speedLimit float64 // at which it can still keep behind all those
	pass       float64 // the side on which to overtake a car that it has caught up
	keep       float64 // the side to keep to, for a car alongside
	yields     bool    // it is dropping behind a car alongside
}

func openRoad() traffic { return traffic{gap: math.Inf(1), speedLimit: math.Inf(1)} }

func (t traffic) side() float64 { return cmp.Or(t.keep, t.pass) }

// notice is the seconds before a faster car draws level at which the other makes room.
const notice = 1.5

// creep is the speed at which a car closes on one that has stopped, since it can steer only by moving.
const creep = 2

// dropBack is how much slower a car goes than the one that it yields to.
const dropBack = 5

// findSqueezes returns, for each station, the distance to the next at which two such
// cars cannot run abreast: the road is too narrow, or its inner lane too tight.
func findSqueezes(road *track.Road, m *Model) []float64 {
	tightest := m.Tightest()
	return road.DistancesTo(func(i int) bool {
		return road.Radius[i] < m.Width+0.7 || 2*math.Abs(road.Turning(i)) > tightest
	})
}

// look sees the cars that share the car's stretch of road.
func (d *Driver) look(others []*Car) traffic {
	t := openRoad()
	speed, nearestAhead, nearestBeside := d.Speed(), math.Inf(1), math.Inf(1)
	slowing, room := 0.4*d.Grip, 1.5+0.08*speed
	for _, other := range others {
		ahead := d.road.Between(d.Place, other.Place)
		if other == &d.Car || other.Clearance < -other.Width || ahead < -60 || ahead > 40+speed*speed/(2*slowing) {
			continue
		}
		aside, touching := d.Offset-other.Offset, (d.Width+other.Width)/2
		theirs := max(0, other.Velocity.Dot(other.Way()))
		gap := min(math.Abs(ahead), d.At.Dist(other.At)) - (d.Length+other.Length)/2
		// They go in single file from as far before a squeeze as it takes to drop behind.
		single := !d.plan.pushy && d.plan.toSqueeze()[d.Index] < 15+3*speed
		if ahead < 0 {
			near := 2 * room
			if single {
				near = 1
			}
			if gap < near+notice*max(0, theirs-speed) && math.Abs(aside) > touching/3 && gap < nearestBeside {
				t.keep, nearestBeside = sign(aside), gap
			}
			continue
		}
		limit := math.Sqrt(max(0, float64(theirs*theirs)+float64(2*slowing*max(gap-room, -room))))
		single = single && theirs > creep // one that has stopped is passed wherever it can be
		if (gap < 0.5 || single && speed > limit+1 && math.Abs(aside) > touching/2) && gap < nearestBeside {
			t.keep, nearestBeside = sign(aside), gap
		}
		drift := d.drift - other.drift
		apart := sign(aside)*(aside+0.4*drift) > touching+0.2 && math.Abs(aside) > touching+0.2 && (gap < 0 || d.lane*sign(aside) > 0.3)
		if single || !apart {
			yields := !d.plan.pushy && gap < 0.3 && theirs > creep
			if yields {
				limit = min(limit, max(0, theirs-dropBack))
			} else if theirs < creep && gap > 0.3 {
				limit = max(limit, creep)
			}
			t.gap = min(t.gap, max(gap, 0))
			if limit < t.speedLimit {
				t.speedLimit, t.yields = limit, yields
			}
		}
		if !single && gap < 3*room+3*notice*max(0, speed-theirs) && gap < nearestAhead && d.road.Radius[other.Index] > touching+0.3 {
			nearestAhead, t.pass = gap, -sign(other.Offset)
			if math.Abs(aside) > touching {
				t.pass = sign(aside)
			} else if d.traffic.pass*other.Offset < touching/2 && d.traffic.pass != 0 {
				t.pass = d.traffic.pass
			}
		}
	}
	return t
}

// changeLane moves towards a side, at a rate in lanes a second.
func (d *Driver) changeLane(side, rate float64) {
	d.lane = towards(d.lane, side, rate*d.step)
}
