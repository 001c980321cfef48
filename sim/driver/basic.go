package driver

import (
	"math"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/sim/track"
)

// The basic driver's nodes are every so many stations of the road, however
// dense or sparse the track's own are.
const nodeStations = 2

// Basic are the numbers of the classic driver, which steers from node to node and slows for those marked as curves.
type Basic struct {
	GentleSpeed, SharpSpeed float64
	BrakeDistance           float64 // it brakes only for curves within this
	BrakeFrom, BrakeMost    float64 // the share of its grip that a curve must call for first, and the most that it uses
	LeastPedal              float64 // while it is under its desired speed
}

// DefaultBasic are numbers that are slow enough for any track.
func DefaultBasic() Basic {
	return Basic{GentleSpeed: 24, SharpSpeed: 9, BrakeDistance: 300, BrakeFrom: 0.5, BrakeMost: 0.8, LeastPedal: 40}
}

// NewBasic plans for the classic driver.
func NewBasic(road *track.Road, m Model, b Basic) (*Plan, error) {
	plan, err := newPlan(road, m,
		above(0, figure{"GentleSpeed", b.GentleSpeed}, figure{"SharpSpeed", b.SharpSpeed}, figure{"BrakeDistance", b.BrakeDistance}, figure{"BrakeMost", b.BrakeMost}),
		notNegative(figure{"BrakeFrom", b.BrakeFrom}, figure{"LeastPedal", b.LeastPedal}))
	if err != nil {
		return nil, err
	}
	plan.basic = &basic{b, [...]float64{track.Straight: m.TopSpeed(), track.Gentle: b.GentleSpeed, track.Sharp: b.SharpSpeed}, swingOut(road, plan.model)}
	return plan, nil
}

// basic is an angle, an accelerator and a brake.
type basic struct {
	Basic
	speeds [track.Sharp + 1]float64 // desired, by bend
	swing  []float64                // by station, how far to the left of the middle its node is
}

// laneOffset is how far from the middle a car with no racing line keeps to a side.
func (c *Car) laneOffset(station int) float64 { return min(0.45*c.road.Radius[station], 1.5*c.Width) }

// swingOut moves nodes to the outside of a hairpin whose middle is too tight to steer round.
func swingOut(r *track.Road, m *Model) []float64 {
	n, swing := len(r.Middle), make([]float64, len(r.Middle))
	wanted := 1.5 / m.Tightest()
	reach := min(int(wanted/r.Step)+1, n/8) // in stations
	for i := range swing {
		turn := 0.0
		for k := -reach; k <= reach; k++ {
			turn += r.Middle[geom.Wrap(i+k, n)].Curvature / float64(2*reach+1)
		}
		for k, need := -3*reach, wanted-1/math.Abs(turn); k <= 3*reach && need > 0; k++ {
			j := geom.Wrap(i+k, n)
			out := min(need, r.Radius[j]/2) * min(1, 2-2*math.Abs(float64(k))/float64(3*reach))
			if out > math.Abs(swing[j]) {
				swing[j] = math.Copysign(out, -turn)
			}
		}
	}
	return swing
}

// target is the first node whose radius the car has not reached.
func (c *Car) target() int {
	reach := geom.Clamp(c.road.Radius[c.Index], c.Wheelbase, 2*c.Wheelbase) + 0.12*c.Speed()
	target := c.road.Middle.Ahead(c.Place, reach/c.road.Step+nodeStations-1).Index
	return target - target%nodeStations
}

// guide steers for the target, in the lane on a side.
func (b *basic) guide(d *Driver, side float64) wish {
	d.changeLane(side, 0.6)
	target := d.target()
	w := wish{
		curvature: math.Tan(b.angle(d, geom.Wrap(target-nodeStations, len(d.road.Middle)), target)) / d.Wheelbase,
		speed:     min(b.speeds[d.road.Bend[target]], b.speeds[d.road.Bend[d.Index]]),
	}
	if force, curve := b.brake(d); force > 0 {
		w.speed = b.speeds[curve]
	}
	return w
}

func (b *basic) drive(d *Driver) Controls {
	d.wish = b.guide(d, d.traffic.side())
	speed, c := d.Speed(), Controls{Wheel: d.steer(d.wish.curvature)}
	c.Brake, _ = b.brake(d)
	if speed > d.traffic.speedLimit {
		c.Brake = d.Mass * min((speed-d.traffic.speedLimit)/d.step+c.Brake/d.Mass, 0.8*d.Grip)
	}
	if c.Brake == 0 {
		c.Pedal = b.accelerator(d)
	}
	return c
}

// node is where the driver aims at a station, in its lane.
func (b *basic) node(d *Driver, i int) Point {
	return d.road.Middle[i].Aside(geom.Lerp(b.swing[i], sign(d.lane)*d.laneOffset(i), math.Abs(d.lane)))
}

func (b *basic) angle(d *Driver, current, target int) float64 {
	const leastRatio = 0.7
	way := b.node(d, target).Sub(d.At)
	bearing := geom.AngleFrom(d.Heading, way)
	angle := math.Copysign(min(math.Abs(geom.AngleFrom(d.Heading, b.node(d, target).Sub(b.node(d, current)))), math.Abs(bearing)), bearing)
	if miss := math.Abs(d.Heading.Cross(way)); miss+d.Width/2 > min(d.road.Radius[target], d.Width) {
		angle = bearing
	}
	return geom.Clamp(angle*geom.Clamp(d.Speed()/b.speeds[d.road.Bend[target]], leastRatio, 1), -d.Lock, d.Lock)
}

func (b *basic) accelerator(d *Driver) float64 {
	switch speed := d.Speed(); {
	case speed >= d.wish.speed:
		return 0
	case speed < 1:
		return 100
	default:
		return max(b.LeastPedal, 100*speed/d.Gears[max(0, min(d.Gear, len(d.Gears)-1))])
	}
}

// brake returns the force, and the kind of curve that calls for most.
func (b *basic) brake(d *Driver) (force float64, curve track.Bend) {
	speed := d.Speed()
	for kind := track.Gentle; kind <= track.Sharp; kind++ {
		distance, safe := d.road.ToBend(d.Place, kind), b.speeds[kind]
		needed := d.Mass * (float64(speed*speed) - float64(safe*safe)) / (2 * max(distance, d.road.Step))
		if distance < b.BrakeDistance && speed > safe && needed > force {
			force, curve = needed, kind
		}
	}
	if force < b.BrakeFrom*d.Mass*d.Grip {
		return 0, track.Unmarked
	}
	return min(force, b.BrakeMost*d.Mass*d.Grip), curve
}
