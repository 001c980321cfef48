package driver

import (
	"math"
	"sync"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/sim/track"
)

// Tuned are the numbers of the driver that finds a racing line, plans a speed
// for each point of it, and steers for the curvature ahead.
type Tuned struct {
	EdgeMargin          float64 // from its line to the edge of the road
	Shortness           float64 // how much its line prefers being short to being straight, up to about 10
	Cornering           float64 // the share of its grip that it plans to use
	Braking, Throttle   float64 // the shares that it uses of what a bend leaves
	LookAhead, LookTime float64 // it steers back to its line over this distance, and this time
	Damping             float64 // how much it heeds its heading, against its distance from the line
	Preview             float64 // it steers for the curvature so many seconds on
}

// DefaultTuned are the numbers that a search found for [DefaultModel], which leave no grip to
// spare. Lower Cornering and Braking for a car whose tyres slip before their limit.
func DefaultTuned() Tuned {
	return Tuned{EdgeMargin: 1.635, Shortness: 1.29, Cornering: 0.9997, Braking: 0.8847, Throttle: 1.1, LookAhead: 1.69, LookTime: 0.463, Damping: 1.522, Preview: 0.1585}
}

// NewTuned finds the line and plans the speeds.
func NewTuned(road *track.Road, m Model, t Tuned) (*Plan, error) {
	const steeringInHand = 0.9
	plan, err := newPlan(road, m,
		above(0, figure{"Cornering", t.Cornering}, figure{"Braking", t.Braking}, figure{"Throttle", t.Throttle}, figure{"LookAhead", t.LookAhead}, figure{"Damping", t.Damping}),
		notNegative(figure{"EdgeMargin", t.EdgeMargin}, figure{"Shortness", t.Shortness}, figure{"LookTime", t.LookTime}, figure{"Preview", t.Preview}))
	if err != nil {
		return nil, err
	}
	line := road.Line(track.LineStyle{Margin: t.EdgeMargin, Shortness: t.Shortness / 1e4, Tightest: steeringInHand * plan.tightest, Width: m.Width})
	plan.pilot = &pilot{Tuned: t, line: line, racing: planSpeeds(line.Path, plan.model, t.Cornering, t.Braking)}
	plan.pilot.sides = sync.OnceValue(func() *[2]lane {
		var sides [2]lane
		for i, path := range line.Lanes() {
			sides[i] = planSpeeds(path, plan.model, laneGrip*t.Cornering, t.Braking)
		}
		return &sides
	})
	return plan, nil
}

// A pilot steers along a racing line, and knows how fast each place can be taken.
type pilot struct {
	Tuned
	line   *track.Line
	racing lane
	sides  func() *[2]lane // right and left, which only traffic calls for
}

// A lane is a path and the square of the speed planned at each station.
type lane struct {
	track.Path
	planned []float64
}

// laneGrip is the share of its cornering that a pilot plans on beside another car.
const laneGrip = 0.88

// abreast finds a point on the line, given its station of the road. The two have different stations, so it walks back from the start.
func (p *pilot) abreast(road *track.Road, station int, point Point) track.Place {
	where := p.line.Locate(road.Middle[0].At, 0)
	for i := len(road.Middle) - 1; i >= station; i-- {
		where = p.line.Locate(road.Middle[i].At, where.Index)
	}
	return p.line.Locate(point, where.Index)
}

// planSpeeds finds how fast each bend can be taken, and works back from it by braking.
func planSpeeds(p track.Path, m *Model, cornering, braking float64) lane {
	n, grip, tightest, planned := len(p), cornering*m.Grip, m.Tightest(), make([]float64, len(p))
	// The front axle is in a bend about a station before the rear, and works harder for being turned.
	bend := func(i int) float64 {
		curvature := min(max(math.Abs(p[i].Curvature), math.Abs(p[geom.Wrap(i+1, n)].Curvature)), 2*tightest)
		return curvature * (1 + m.Wheelbase*m.Wheelbase*curvature*curvature)
	}
	for i := range planned {
		planned[i] = min(m.TopSpeed()*m.TopSpeed(), grip/geom.Pt(bend(i), m.Drag).Len())
	}
	for k := 2*n - 1; k >= 0; k-- {
		i, next := k%n, (k+1)%n
		slowing := float64(braking*geom.OtherLeg(grip, planned[next]*bend(i))) + float64(m.Drag*planned[next])
		planned[i] = min(planned[i], planned[next]+float64(2*slowing*p[i].At.Dist(p[next].At)))
	}
	return lane{p, planned}
}

func (l *lane) plannedAt(where track.Place) float64 {
	return geom.Lerp(l.planned[where.Index], l.planned[geom.Wrap(where.Index+1, len(l.planned))], where.Share)
}

// outer returns the lane on a side.
func (p *pilot) outer(side float64) *lane { return &p.sides()[(1+int(sign(side)))/2] }

// station returns a place on the racing line, moved a share of the way to a lane.
func (p *pilot) station(where track.Place, side float64) track.Station {
	if side == 0 {
		return p.line.At(where)
	}
	inner, outer := p.line.At(where), p.outer(side).At(where)
	return inner.Lerp(&outer, math.Abs(side))
}

func (l *lane) curvatureAt(where track.Place) float64 {
	return geom.Lerp(l.Path[where.Index].Curvature, l.Path[geom.Wrap(where.Index+1, len(l.Path))].Curvature, where.Share)
}

// curvature is that of station, alone.
func (p *pilot) curvature(where track.Place, side float64) float64 {
	if side == 0 {
		return p.racing.curvatureAt(where)
	}
	return geom.Lerp(p.racing.curvatureAt(where), p.outer(side).curvatureAt(where), math.Abs(side))
}

// planned is the speed that goes with station.
func (p *pilot) planned(where track.Place, side float64) float64 {
	square := p.racing.plannedAt(where)
	if side != 0 {
		square = 1 / geom.Lerp(1/square, 1/p.outer(side).plannedAt(where), math.Abs(side))
	}
	return math.Sqrt(square)
}

// A wish is what a pilot would have the car do.
type wish struct {
	curvature float64
	speed     float64 // the most, a step from now
	braking   float64 // that it may use, whatever that leaves for steering
}

// guide follows the line, or moves over to the lane on a side.
func (p *pilot) guide(d *Driver, side float64) wish {
	speed, rear := max(0, d.Speed()), d.rear()
	where := p.line.Locate(rear, d.onLine)
	d.onLine = where.Index
	soon := p.line.Ahead(where, speed*d.step/p.line.Step)
	const sidewaysSpeed, caution, settleSeconds = 2, 0.95, 2
	limit, t := p.planned(soon, d.lane), p.Tuned
	d.settling = max(0, d.settling-d.step)
	if d.settling > d.step/2 {
		// Numbers that hold a line best may be slow to find it again.
		t.LookAhead, t.LookTime, t.Damping, t.Preview = 4, 0.2, 0.8, 0.08
		if side == 0 && d.lane == 0 {
			limit *= caution
		}
	}
	if side != d.lane {
		// Changing lane takes grip, so the car slows first.
		d.settling = settleSeconds
		limit = caution * min(limit, p.planned(soon, side))
		if speed < 1.03*limit {
			width := p.station(where, side).At.Dist(p.station(where, d.lane).At) / math.Abs(side-d.lane)
			d.changeLane(side, min(sidewaysSpeed, 0.25*speed+0.5)/max(width, 1))
		}
	}
	aim := p.station(where, d.lane)
	aim.Curvature = p.curvature(p.line.Ahead(where, speed*t.Preview/p.line.Step), d.lane)
	// The line curves outside the chord between its stations.
	bulge := aim.Curvature * where.Share * (1 - where.Share) * p.line.Step * p.line.Step / 2
	aim.At = aim.Aside(-bulge)
	curvature := d.converge(aim, t.LookAhead+float64(t.LookTime*speed), t.Damping)
	// A car that runs wide slows a little, to have the grip to come back.
	limit = geom.Clamp(math.Sqrt(d.Grip/math.Abs(curvature)), 0.95*limit, limit)
	return wish{curvature, limit, geom.OtherLeg(d.Grip, aim.Curvature*min(speed, limit)*min(speed, limit))}
}
