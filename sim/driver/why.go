package driver

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/sim/track"
)

// A Waypoint is a point of a driver's route.
type Waypoint struct {
	track.Station
	Brakes bool       // on a flying lap of the tuned driver
	Bend   track.Bend // that the basic driver takes it for
}

// Route returns the tuned driver's racing line, or the basic driver's nodes. It must not be changed.
func (p *Plan) Route() []Waypoint { return p.route() }

func (p *Plan) findRoute() (route []Waypoint) {
	if p.basic != nil {
		for i := 0; i < len(p.road.Middle); i += nodeStations {
			s := p.road.Middle[i]
			s.At = s.Aside(p.basic.swing[i])
			route = append(route, Waypoint{Station: s, Bend: p.road.Bend[i]})
		}
		return route
	}
	square := p.pilot.racing.reached(p.model)
	for i, s := range p.pilot.racing.Path {
		route = append(route, Waypoint{Station: s, Brakes: square[geom.Wrap(i+1, len(square))] < 0.985*square[i]})
	}
	return route
}

// reached is the plan, less what the engine cannot get up to.
func (l lane) reached(m *Model) []float64 {
	square, n := slices.Clone(l.planned), len(l.planned)
	for k := range 2 * n {
		i, next := k%n, (k+1)%n
		gain := m.Pull(math.Sqrt(square[i])) - m.Drag*square[i]
		square[next] = min(square[next], max(0, square[i]+2*gain*l.Path[i].At.Dist(l.Path[next].At)))
	}
	return square
}

// Target returns the node that the basic driver aims at. The tuned one has none.
func (d *Driver) Target() (Point, bool) {
	if d.plan.basic == nil {
		return Point{}, false
	}
	return d.plan.basic.node(d, d.target()), true
}

// Why gives the reason for what [Driver.Drive] last did, such as "braking to 9 m/s for the
// sharp curve in 40 m". It multiplies lengths and speeds by a scale, which is 1 at full size.
func (d *Driver) Why(scale float64) string {
	say := func(value float64) string {
		return strconv.FormatFloat(value*scale, 'f', max(0, int(math.Round(-math.Log10(scale)))), 64)
	}
	t, sides := d.traffic, map[float64]string{-1: "right", 1: "left"}
	held := d.Speed() > t.speedLimit-0.5
	switch {
	case d.recovering && d.OnRoad():
		return "recovering: turning the right way"
	case d.recovering:
		return "recovering: making for the road"
	case held && t.yields:
		return "yielding, since there is no room for two"
	case held && t.speedLimit <= creep:
		return "waiting for the car ahead"
	}
	reason := ""
	switch curve := d.curve(); {
	case held:
		reason = fmt.Sprintf("keeping to %s m/s behind the car %s m ahead", say(t.speedLimit), say(t.gap))
	case curve.braking && curve.distance > d.Length:
		reason = fmt.Sprintf("braking to %s m/s for the %s in %s m", say(curve.speed), curve.name(), say(curve.distance))
	case curve.braking:
		reason = fmt.Sprintf("braking to %s m/s for the %s", say(curve.speed), curve.name())
	case curve.holding && d.Speed() > curve.speed+0.5:
		reason = fmt.Sprintf("easing to %s m/s for the %s", say(curve.speed), curve.name())
	case curve.holding:
		reason = fmt.Sprintf("holding %s m/s for the %s", say(curve.speed), curve.name())
	case d.Speed() > 0.99*d.TopSpeed():
		reason = "at top speed"
	default:
		reason = fmt.Sprintf("accelerating, since %s m/s is safe here", say(curve.speed))
	}
	if t.keep != 0 {
		return reason + "; leaving room on the " + sides[-t.keep]
	} else if t.pass != 0 {
		return reason + "; overtaking on the " + sides[t.pass]
	}
	return reason
}

// A limit is the bend that sets a driver's speed.
type limit struct {
	bend             track.Bend
	speed, distance  float64
	braking, holding bool
}

func (l limit) name() string {
	if l.bend < track.Gentle {
		return "bend"
	}
	return l.bend.String() + " curve"
}

func (d *Driver) curve() limit {
	if b := d.plan.basic; b != nil {
		if force, bend := b.brake(d); force > 0 {
			return limit{bend, b.speeds[bend], d.road.ToBend(d.Place, bend), true, false}
		}
		bend := d.road.Bend[d.target()]
		if here := d.road.Bend[d.Index]; b.speeds[here] < b.speeds[bend] {
			bend = here
		}
		return limit{bend: bend, speed: b.speeds[bend], holding: bend != track.Straight && d.Speed() > 0.97*b.speeds[bend]}
	}
	p := d.plan.pilot
	if d.controls.Brake < 0.1*d.Mass*d.Grip {
		speed := p.planned(track.Place{Index: d.onLine}, d.lane)
		return limit{bend: d.road.Bend[d.Index], speed: speed, holding: speed < d.TopSpeed() && d.Speed() > 0.97*speed}
	}
	// It brakes for the next place at which the plan stops falling.
	slowest, stations := track.Place{Index: d.onLine}, 0.0
	for next := p.line.Ahead(slowest, 1); p.planned(next, d.lane) < p.planned(slowest, d.lane); next = p.line.Ahead(next, 1) {
		slowest, stations = next, stations+1
	}
	distance := stations * p.line.Step
	bend := d.road.Bend[d.road.Middle.Ahead(d.Place, distance/d.road.Step).Index]
	return limit{bend, min(d.wish.speed, p.planned(slowest, d.lane)), distance, true, false}
}
