// Package race is the world of cars that lap a track.
//
// A track is a closed chain of nodes on a map, or a CSV file of a real circuit.
// A car is a bicycle model with a friction circle, and any driver has only its
// wheel, pedal and brake: the built-in basic and tuned drivers, a machine, or a
// person. A seed replays exactly on the same kind of processor.
package race

import (
	"fmt"

	"github.com/mooreland/mooreland/assets"
	"github.com/mooreland/mooreland/sim"
)

const basicName, tunedName = "basic", "tuned"

// World is the race. Of its map it uses only the nodes, in metres.
type World struct{}

// Spec implements [sim.World].
func (World) Spec() sim.Spec {
	var genome []string
	for _, p := range tunedParams() {
		genome = append(genome, p.Name)
	}
	return sim.Spec{
		Name:    "race",
		Title:   "Racing",
		Summary: "Lap a circuit at the limit of grip, then take the wheel yourself.",
		Actions: []sim.Term{
			{Name: "Accelerate", Help: "Press the pedal as far as the tyres allow"},
			{Name: "Coast", Help: "Neither pedal nor brake"},
			{Name: "Brake", Help: "Brake as hard as the tyres allow"},
			{Name: "Overtake", Help: "Accelerate, and pull out beside the car ahead"},
			{Name: "Recover", Help: "Slow down, turn the right way and make for the middle of the road"},
		},
		Conditions: []sim.Term{
			{Name: "TooFast", Help: "The car must brake now for a bend or a car in its way"},
			{Name: "TooSlow", Help: "It could safely go 0.5 m/s faster"},
			{Name: "CarAhead", Help: "It has caught up a car, where the road has room for two"},
			{Name: "RoadClear", Help: "It has not"},
			{Name: "Astray", Help: "It has spun or left the road, and is not yet back in line"},
			{Name: "InLine", Help: "It is not astray"},
			{Name: "CurveAhead", Help: "A sharp curve is within two seconds"},
		},
		Sensors: []sim.Sensor{
			{Term: sim.Term{Name: "Speed", Help: "In m/s"}, Max: 70, Step: 2},
			{Term: sim.Term{Name: "Margin", Help: "How much faster it could safely go, in m/s"}, Min: -4, Max: 4, Step: 0.25},
			{Term: sim.Term{Name: "CurveDistance", Help: "Metres to the next sharp curve"}, Max: 200, Step: 10},
			{Term: sim.Term{Name: "Gap", Help: "Metres to the nearest car in its way"}, Max: 60, Step: 2},
		},
		Params: append(append(append(raceParams(), perAgent(carParams())...), perAgent(basicParams())...), perAgent(tunedParams())...),
		Measures: []sim.Measure{
			{Term: sim.Term{Name: "laps", Help: "Whole laps driven"}},
			{Term: sim.Term{Name: "best_lap", Help: "The fastest lap, in seconds; 0 if there is none"}},
			{Term: sim.Term{Name: "off_track", Help: "Seconds with the car's centre off the road"}, Weight: "k4"},
			{Term: sim.Term{Name: "progress", Help: "Laps driven, with the part of one"}, Weight: "k1", Goal: true},
			{Term: sim.Term{Name: "time", Help: "Seconds until the car finished or retired"}, Weight: "k3"},
			{Term: sim.Term{Name: "excursions", Help: "Times that it left the road"}, Weight: "k5"},
			{Term: sim.Term{Name: "over_edge", Help: "Seconds with a side of the car over the road's edge"}, Weight: "k6"},
			{Term: sim.Term{Name: "contacts", Help: "Times that it and another car hit each other"}, Weight: "k7"},
			{Term: sim.Term{Name: "overtakes", Help: "Places gained on the road"}},
		},
		SizeWeight: "k2",
		Builtins: []sim.Builtin{
			{Term: sim.Term{Name: basicName, Help: "The classic driver: it steers from node to node, and slows for those marked as curves"}},
			{Term: sim.Term{Name: tunedName, Help: "A racing line, a speed plan and look-ahead steering, with evolved numbers"}, Tuned: genome},
		},
		Objects:     []sim.ObjectKind{nodeKind()},
		MapTools:    trackTools(),
		MapNote:     "Nodes make the road, in metres.",
		OnlyObjects: true,
		TickSeconds: tickSeconds,
		MaxAgents:   maxCars,
		Controls:    "Arrow keys: speed up, brake and steer",
		Scenarios:   assets.Scenarios("race", "race-traffic", "race-grid", "race-tuning"),
	}
}

func perAgent(params []sim.Param) []sim.Param {
	for i := range params {
		params[i].PerAgent = true
	}
	return params
}

func raceParams() []sim.Param {
	return []sim.Param{
		{Name: "laps", Help: "Laps in a race", Default: 3, Min: 1, Max: 50, Whole: true},
		{Name: "car", Help: "tenth is for 1:10 circuits: every length, speed and acceleration of a car is a tenth of its parameter", Choices: carSizes()},
		{Name: "off_limit", Help: "Seconds off the road, for each lap begun, after which a machine is out", Default: 5, Max: 10_000},
		{Name: "rivals", Help: "Slower cars that start ahead, and are not scored", Max: maxCars - 1, Whole: true},
		{Name: "rival_pace", Help: "The slowest rival's share of the tuned driver's pace", Default: 0.7, Min: 0.3, Max: 1},
		sim.WeightParam("k1", "lap of progress", 1000),
		sim.WeightParam("k2", "transition in the machine", -1),
		sim.WeightParam("k3", "second", -1),
		sim.WeightParam("k4", "second off the road", -5),
		sim.WeightParam("k5", "excursion from the road", -10),
		sim.WeightParam("k6", "second over the edge", 0),
		sim.WeightParam("k7", "contact with another car", -5),
	}
}

func carParams() []sim.Param {
	params := []sim.Param{
		{Name: "mass", Help: "Of a car, in kg", Default: 1200, Min: 50, Max: 50_000},
		{Name: "length", Help: "Of a car, in m", Default: 4.7, Min: 1, Max: 20},
		{Name: "width", Help: "Of a car, in m", Default: 2, Min: 0.5, Max: 5},
		{Name: "wheelbase", Help: "Between the axles, in m", Default: 3, Min: 1, Max: 10},
		{Name: "wheel_angle", Help: "The most that the front wheels turn, in radians", Default: 0.35, Min: 0.05, Max: 1},
		{Name: "grip", Help: "The most acceleration that the tyres give, in any direction, in m/s²", Default: 12, Min: 1, Max: 50},
		{Name: "drag", Help: "Newtons of drag, over speed squared", Default: 0.75, Max: 100},
		{Name: "top_speed", Help: "Of sixth gear, and so of the car, in m/s", Default: 70, Min: 3, Max: 150},
		{Name: "power", Help: "Multiplies all that the engine gives", Default: 1, Min: 0.1, Max: 10},
	}
	for i, speed := range engineSpeeds() {
		params = append(params, sim.Param{
			Name: engineParam(speed), Help: fmt.Sprintf("The most acceleration that the engine gives at %g m/s, in m/s²", speed),
			Default: [5]float64{5.3, 5, 4.1, 2.7, 1.5}[i], Min: 0.1, Max: 50,
		})
	}
	for gear, top := range [5]float64{18, 28, 38, 48, 59} {
		params = append(params, sim.Param{Name: gearParam(gear), Help: fmt.Sprintf("The top speed of gear %d, in m/s", gear+1), Default: top, Min: 1, Max: 150})
	}
	return params
}

func basicParams() []sim.Param {
	return []sim.Param{
		{Name: "gentle_speed", Help: "basic: its speed in a gentle curve, in m/s", Default: 24, Min: 2, Max: 150},
		{Name: "sharp_speed", Help: "basic: its speed in a sharp curve, in m/s", Default: 9, Min: 2, Max: 150},
		{Name: "brake_distance", Help: "basic: it brakes only for curves within so many metres", Default: 300, Min: 1, Max: 5000},
		{Name: "brake_from", Help: "basic: it brakes once a curve calls for this share of its grip", Default: 0.5, Max: 1},
	}
}

// tunedParams are the tuned driver's genome. Their defaults are the result of
// the command in docs/racing.md: run it again after a change to the car or the line.
func tunedParams() []sim.Param {
	return []sim.Param{
		{Name: "edge_margin", Help: "tuned: metres from its racing line to the edge of the road", Default: 1.635, Min: 0.3, Max: 3},
		{Name: "shortness", Help: "tuned: how much its line prefers being short to being straight", Default: 1.29, Max: 10},
		{Name: "cornering", Help: "tuned: the share of its grip that it plans to use", Default: 0.9997, Min: 0.3, Max: 1.1},
		{Name: "braking", Help: "tuned: the share that it plans to brake with, of the grip that a bend leaves", Default: 0.8847, Min: 0.3, Max: 1.1},
		{Name: "throttle", Help: "tuned: the share that it accelerates with, of the grip that a bend leaves", Default: 1.1, Min: 0.3, Max: 1.1},
		{Name: "look_ahead", Help: "tuned: the metres over which it steers back to its line, at rest", Default: 1.69, Min: 1, Max: 15},
		{Name: "look_time", Help: "tuned: and the seconds that speed adds to those", Default: 0.463, Max: 1},
		{Name: "damping", Help: "tuned: how much it heeds its heading, against its distance from the line", Default: 1.522, Min: 0.8, Max: 2},
		{Name: "preview", Help: "tuned: it steers for the curvature so many seconds on", Default: 0.1585, Max: 0.3},
	}
}
