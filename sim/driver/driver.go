package driver

import (
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/sim/track"
)

// A Plan is all that a driver works out before a race, for one track and one
// model. It never changes, so any number of drivers may share it.
type Plan struct {
	road      *track.Road
	model     *Model
	tightest  float64
	basic     *basic // either this,
	pilot     *pilot // or this
	pushy     bool
	toSqueeze func() []float64
	route     func() []Waypoint
}

func newPlan(road *track.Road, m Model, faults ...error) (*Plan, error) {
	if err := errors.Join(append(faults, m.check())...); err != nil {
		return nil, err
	}
	m.Engine, m.Gears = slices.Clone(m.Engine), slices.Clone(m.Gears)
	p := &Plan{road: road, model: &m, tightest: m.Tightest()}
	p.toSqueeze = sync.OnceValue(func() []float64 { return findSqueezes(road, &m) })
	p.route = sync.OnceValue(p.findRoute)
	return p, nil
}

// Model returns the plan's own copy, which must not be changed.
func (p *Plan) Model() *Model { return p.model }

// Unyielding returns the plan of a driver that holds its place beside another car, however little room there is.
func (p *Plan) Unyielding() *Plan {
	pushy := *p
	pushy.pushy = true
	return &pushy
}

// A Driver drives one car. A copy of it goes on independently.
type Driver struct {
	Car
	plan       *Plan
	traffic    traffic
	lane       float64 // from −1, right, to 1, left
	onLine     int     // the station of the racing line that it is at
	settling   float64 // seconds for which it is still wary, after changing lane
	recovering bool
	wish       wish     // the pilot's latest
	keyed      float64  // how far keys have turned the wheel, from −1 to 1
	controls   Controls // the latest
}

// Driver returns a driver for a car that is anywhere on the track.
func (p *Plan) Driver(state State) *Driver {
	d := &Driver{Car: *NewCar(p.road, p.model, state), plan: p, traffic: openRoad()}
	if p.pilot != nil {
		d.onLine = p.pilot.abreast(p.road, d.Index, state.At).Index
	}
	return d
}

// Grid returns a driver whose State is at rest, so many metres behind the start. It is on
// its own line for the lane 0, or in the right lane for −1 or the left for 1, and then aside to the left.
func (p *Plan) Grid(behind float64, lane int, aside float64) *Driver {
	d := &Driver{Car: Car{Model: p.model, road: p.road, step: firstStep}, plan: p, traffic: openRoad(), lane: float64(max(-1, min(lane, 1)))}
	where := p.road.Middle.Ahead(track.Place{}, -behind/p.road.Step)
	s := p.road.Middle.At(where)
	s.At = s.Aside(d.lane * d.laneOffset(where.Index))
	if p.pilot != nil {
		onLine := p.pilot.abreast(p.road, where.Index, s.At)
		s, d.onLine = p.pilot.station(onLine, d.lane), onLine.Index
	}
	d.At, d.Heading = s.Aside(aside), s.Along.Unit()
	if d.Heading == (Point{}) {
		d.Heading = Point{X: 1}
	}
	d.Spot = p.road.Follow(d.At, where.Index, d.Width)
	return d
}

// Drive returns the controls for the next step. The others are the cars to keep clear of; its own may be among them.
func (d *Driver) Drive(others ...*Car) Controls {
	d.traffic = d.look(others)
	if d.plan.pilot != nil {
		d.wish = d.plan.pilot.guide(d, d.traffic.side())
	}
	switch {
	case d.lost():
		return d.give(d.rejoin())
	case d.plan.basic != nil:
		return d.give(d.plan.basic.drive(d))
	}
	w := d.wish
	w.speed = min(w.speed, d.traffic.speedLimit)
	return d.give(d.fulfil(w, d.plan.pilot.Throttle))
}

func (d *Driver) give(c Controls) Controls {
	d.controls = Controls{geom.Clamp(c.Wheel, -d.Lock, d.Lock), geom.Clamp(c.Pedal, 0, 100), max(c.Brake, 0)}
	return d.controls
}

// An Outlook is what a driver made of the road when it last looked.
type Outlook struct {
	SafeSpeed float64 // for the bends and cars ahead
	Gap       float64 // to the nearest car in its way, or infinite
	CarAhead  bool    // it has caught up a car, where the road has room for two
	Waiting   bool    // a car in its way keeps it to a crawl
	Astray    bool    // it has spun or left the road, and is not yet back in line
}

// Outlook follows [Driver.Drive] or [Driver.Look].
func (d *Driver) Outlook() Outlook {
	t := &d.traffic
	return Outlook{min(d.wish.speed, t.speedLimit), t.gap, t.pass != 0, t.speedLimit <= creep, d.recovering}
}

// An Action is what to do with the pedals, while the driver steers.
type Action int

const (
	Coast      Action = iota
	Accelerate        // as hard as the tyres allow
	Brake             // likewise
	Recover           // slow down, turn the right way and make for the middle of the road
)

// Look is the first half of a step in which something else chooses the [Action]. The
// driver pulls out beside a car ahead only if it is to pass.
func (d *Driver) Look(pass bool, others ...*Car) {
	d.traffic = d.look(others)
	side := d.traffic.keep
	if pass {
		side = d.traffic.side()
	}
	if d.plan.basic != nil {
		d.wish = d.plan.basic.guide(d, side)
	} else {
		d.wish = d.plan.pilot.guide(d, side)
	}
	d.lost()
}

// Do is the second half.
func (d *Driver) Do(action Action) Controls {
	w := d.wish
	switch action {
	case Accelerate:
		w.speed = math.Inf(1)
	case Brake:
		w.speed = 0
	case Recover:
		return d.give(d.rejoin())
	default:
		return d.give(Controls{Wheel: d.steer(w.curvature)})
	}
	if d.plan.basic != nil {
		return d.give(d.fulfil(w, 1))
	}
	return d.give(d.fulfil(w, d.plan.pilot.Throttle))
}

// ByKeys is a step for a person, who turns by 1 for left, −1 for right, or 0. Since a key is only
// down or up, it turns the wheel by degrees, and no further than the tyres can use.
func (d *Driver) ByKeys(turn float64, action Action) Controls {
	const turnSeconds, centreSeconds = 0.3, 0.12
	rate := 1 / turnSeconds
	if turn*d.keyed < 0 || turn == 0 {
		rate = 1 / centreSeconds
	}
	d.keyed = towards(d.keyed, turn, rate*d.step)
	curvature := d.keyed * math.Min(d.plan.tightest, 0.95*d.Grip/max(1, d.Speed()*d.Speed()))
	c := Controls{Wheel: d.steer(curvature)}
	switch action {
	case Brake:
		c.Brake = d.Mass * max(d.leftOver(curvature), 0.7*d.Grip)
	case Accelerate:
		c.Pedal = 100
	}
	return d.give(c)
}

func towards(from, to, most float64) float64 {
	if math.Abs(to-from) > most {
		return from + math.Copysign(most, to-from)
	}
	return to
}

func sign(value float64) float64 { return math.Copysign(1, value) }
