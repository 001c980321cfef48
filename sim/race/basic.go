package race

import (
	"math"

	"github.com/mooreland/mooreland/sim"
)

// The basic driver's nodes are every so many stations of the road, however
// dense or sparse the track's own are.
const nodeStations = 2

// basic is the classic driver: an angle, an accelerator and a brake.
type basic struct {
	speeds    [sharp + 1]float64 // desired, by bend
	threshold float64            // the distance within which it brakes for a curve
	brakeFrom float64            // the share of its grip that a curve must call for first
	curves    *curves
	swing     []float64 // by station, how far to the left of the middle its node is
}

// swingOut moves nodes to the outside of a hairpin whose middle is too tight to steer round.
func swingOut(r *road, m *model) []float64 {
	n, swing := len(r.middle), make([]float64, len(r.middle))
	wanted := 1.5 / m.tightest
	reach := min(int(wanted/r.step)+1, n/8) // in stations
	for i := range swing {
		turn := 0.0
		for k := -reach; k <= reach; k++ {
			turn += r.middle[wrap(i+k, n)].curvature / float64(2*reach+1)
		}
		for k, need := -3*reach, wanted-1/math.Abs(turn); k <= 3*reach && need > 0; k++ {
			j := wrap(i+k, n)
			out := min(need, r.radius[j]/2) * min(1, 2-2*math.Abs(float64(k))/float64(3*reach))
			if out > math.Abs(swing[j]) {
				swing[j] = math.Copysign(out, -turn)
			}
		}
	}
	return swing
}

// curves holds, for each station, the distance to the next gentle one and the next sharp one.
type curves [sharp + 1][]float64

func findCurves(r *road) *curves {
	var found curves
	for kind := gentle; kind <= sharp; kind++ {
		n, distance := len(r.bend), math.Inf(1)
		found[kind] = make([]float64, n)
		for i := 2*n - 1; i >= 0; i-- {
			distance += r.step
			if r.bend[i%n] == kind {
				distance = 0
			}
			found[kind][i%n] = distance
		}
	}
	return &found
}

func (f *curves) distance(r *road, from place, kind bend) float64 {
	return max(0, f[kind][from.index]-float64(from.share*r.step))
}

func (b *basic) drive(c *car) controls {
	if c.lost() {
		return c.rejoin()
	}
	c.changeLane(c.traffic.side(), 0.6)
	// The target is the first node whose radius the car has not reached.
	n, speed := len(c.road.middle), c.speed()
	reach := clamp(c.road.radius[c.index], c.wheelbase, 2*c.wheelbase) + 0.12*speed
	target := c.road.middle.ahead(c.place, reach/c.road.step+nodeStations-1).index
	target -= target % nodeStations
	wish := controls{wheel: c.steer(math.Tan(b.angle(c, wrap(target-nodeStations, n), target)) / c.wheelbase)}
	wish.brake = b.brake(c)
	if speed > c.traffic.speedLimit {
		wish.brake = c.mass * min((speed-c.traffic.speedLimit)/tickSeconds+wish.brake/c.mass, 0.8*c.grip)
	}
	if wish.brake == 0 {
		wish.pedal = b.accelerator(c, target)
	}
	return wish
}

func (b *basic) angle(c *car, current, target int) float64 {
	const leastRatio = 0.7
	node := func(i int) sim.Point {
		return c.road.middle[i].aside(lerp(b.swing[i], sign(c.lane)*c.laneOffset(i), math.Abs(c.lane)))
	}
	way := node(target).Sub(c.at)
	bearing := angleFrom(c.heading, way)
	angle := math.Copysign(min(math.Abs(angleFrom(c.heading, node(target).Sub(node(current)))), math.Abs(bearing)), bearing)
	if miss := math.Abs(c.heading.Cross(way)); miss+c.width/2 > min(c.road.radius[target], c.width) {
		angle = bearing
	}
	return clamp(angle*clamp(c.speed()/b.speeds[c.road.bend[target]], leastRatio, 1), -c.lock, c.lock)
}

func (b *basic) accelerator(c *car, target int) float64 {
	const leastPedal = 40
	switch speed := c.speed(); {
	case speed >= min(b.speeds[c.road.bend[target]], b.speeds[c.road.bend[c.index]]):
		return 0
	case speed < 1:
		return 100
	default:
		return max(leastPedal, 100*speed/c.gears[c.gear])
	}
}

func (b *basic) brake(c *car) (force float64) {
	speed := c.speed()
	for kind := gentle; kind <= sharp; kind++ {
		if distance, safe := b.curves.distance(c.road, c.place, kind), b.speeds[kind]; distance < b.threshold && speed > safe {
			force = max(force, c.mass*(float64(speed*speed)-float64(safe*safe))/(2*max(distance, c.road.step)))
		}
	}
	if force < b.brakeFrom*c.mass*c.grip {
		return 0
	}
	return min(force, 0.8*c.mass*c.grip)
}
