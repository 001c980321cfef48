package race

import (
	"fmt"
	"strconv"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/driver"
)

func carParams() []sim.Param {
	m := driver.DefaultModel()
	params := []sim.Param{
		{Name: "mass", Help: "Of a car, in kg", Default: m.Mass, Min: 50, Max: 50_000},
		{Name: "length", Help: "Of a car, in m", Default: m.Length, Min: 1, Max: 20},
		{Name: "width", Help: "Of a car, in m", Default: m.Width, Min: 0.5, Max: 5},
		{Name: "wheelbase", Help: "Between the axles, in m", Default: m.Wheelbase, Min: 1, Max: 10},
		{Name: "wheel_angle", Help: "The most that the front wheels turn, in radians", Default: m.Lock, Min: 0.05, Max: 1},
		{Name: "grip", Help: "The most acceleration that the tyres give, in any direction, in m/s²", Default: m.Grip, Min: 1, Max: 50},
		{Name: "drag", Help: "Newtons of drag, over speed squared", Default: m.Drag * m.Mass, Max: 100},
		{Name: "top_speed", Help: "Of sixth gear, and so of the car, in m/s", Default: m.TopSpeed(), Min: 3, Max: 150},
		{Name: "power", Help: "Multiplies all that the engine gives", Default: 1, Min: 0.1, Max: 10},
	}
	for _, power := range m.Engine {
		params = append(params, sim.Param{
			Name: engineParam(power.Speed), Help: fmt.Sprintf("The most acceleration that the engine gives at %g m/s, in m/s²", power.Speed),
			Default: power.Acceleration, Min: 0.1, Max: 50,
		})
	}
	for gear, top := range m.Gears[:len(m.Gears)-1] {
		params = append(params, sim.Param{Name: gearParam(gear), Help: fmt.Sprintf("The top speed of gear %d, in m/s", gear+1), Default: top, Min: 1, Max: 150})
	}
	return params
}

func engineParam(speed float64) string { return "engine_" + strconv.Itoa(int(speed)) }

func gearParam(gear int) string { return "gear_" + strconv.Itoa(gear+1) }

func (t *task) model(agent sim.Agent) driver.Model {
	own, m := func(name string) float64 { return agent.Param(t.params, name) }, driver.DefaultModel()
	m.Mass, m.Length, m.Width, m.Wheelbase = own("mass"), own("length"), own("width"), own("wheelbase")
	m.Lock, m.Grip, m.Drag = own("wheel_angle"), own("grip"), own("drag")/m.Mass
	for i, power := range m.Engine {
		m.Engine[i].Acceleration = own("power") * own(engineParam(power.Speed))
	}
	for i := range m.Gears {
		m.Gears[i] = own("top_speed")
		if i+1 < len(m.Gears) {
			m.Gears[i] = min(m.Gears[i], own(gearParam(i)))
		}
	}
	return m
}

// A gene ties a parameter to one of a driver's numbers.
type gene struct {
	number   *float64
	name     string
	min, max float64
	help     string
}

func basicGenes(b *driver.Basic) []gene {
	return []gene{
		{&b.GentleSpeed, "gentle_speed", 2, 150, "basic: its speed in a gentle curve, in m/s"},
		{&b.SharpSpeed, "sharp_speed", 2, 150, "basic: its speed in a sharp curve, in m/s"},
		{&b.BrakeDistance, "brake_distance", 1, 5000, "basic: it brakes only for curves within so many metres"},
		{&b.BrakeFrom, "brake_from", 0, 1, "basic: it brakes once a curve calls for this share of its grip"},
		{&b.BrakeMost, "brake_most", 0.3, 1, "basic: the greatest share of its grip that it brakes with for a curve"},
		{&b.LeastPedal, "least_pedal", 10, 100, "basic: the least that it presses the pedal, while under its desired speed"},
	}
}

func tunedGenes(t *driver.Tuned) []gene {
	return []gene{
		{&t.EdgeMargin, "edge_margin", 0.3, 3, "tuned: metres from its racing line to the edge of the road"},
		{&t.Shortness, "shortness", 0, 10, "tuned: how much its line prefers being short to being straight"},
		{&t.Cornering, "cornering", 0.3, 1.1, "tuned: the share of its grip that it plans to use"},
		{&t.Braking, "braking", 0.3, 1.1, "tuned: the share that it plans to brake with, of the grip that a bend leaves"},
		{&t.Throttle, "throttle", 0.3, 1.1, "tuned: the share that it accelerates with, of the grip that a bend leaves"},
		{&t.LookAhead, "look_ahead", 1, 15, "tuned: the metres over which it steers back to its line, at rest"},
		{&t.LookTime, "look_time", 0, 1, "tuned: and the seconds that speed adds to those"},
		{&t.Damping, "damping", 0.8, 2, "tuned: how much it heeds its heading, against its distance from the line"},
		{&t.Preview, "preview", 0, 0.3, "tuned: it steers for the curvature so many seconds on"},
	}
}

// params takes the genes' present numbers for defaults.
func params(genes []gene) (params []sim.Param) {
	for _, g := range genes {
		params = append(params, sim.Param{Name: g.name, Help: g.help, Default: *g.number, Min: g.min, Max: g.max})
	}
	return params
}

// enter makes an agent ready to race.
func (t *task) enter(agent sim.Agent) (e entry, err error) {
	var basic driver.Basic
	var tuned driver.Tuned
	for _, g := range append(basicGenes(&basic), tunedGenes(&tuned)...) {
		*g.number = agent.Param(t.params, g.name)
	}
	e = entry{name: agent.Builtin, scored: true}
	switch agent.Builtin {
	case basicName:
		e.plan, err = driver.NewBasic(t.road, t.model(agent), basic)
	case tunedName:
		e.plan, err = driver.NewTuned(t.road, t.model(agent), tuned)
	default:
		e.plan, err = driver.NewTuned(t.road, t.model(agent), forMachine(tuned))
	}
	if err == nil && t.firstRules {
		e.plan = e.plan.Unyielding()
	}
	return e, err
}
