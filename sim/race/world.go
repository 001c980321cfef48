// Package race is the world of cars that lap a track.
//
// A track is a closed chain of nodes on a map, or a CSV file of a real circuit.
// A car is a bicycle model with a friction circle, and any driver has only its
// wheel, pedal and brake: the built-in basic and tuned drivers, a machine, or a
// person. All drive through package driver. A seed replays exactly on the same kind of processor.
package race

import (
	"slices"

	"github.com/mooreland/mooreland/assets"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/driver"
)

const basicName, tunedName = "basic", "tuned"

// World is the race. Of its map it uses only the nodes, in metres.
type World struct{ firstRules bool }

var _ sim.Revised = World{}

// FirstRules implements [sim.Revised]. Under those, cars do not yield, and the basic driver has no genome.
func (World) FirstRules() sim.World { return World{firstRules: true} }

// Spec implements [sim.World].
func (w World) Spec() sim.Spec {
	basic, tuned := params(basicGenes(new(driver.DefaultBasic()))), params(tunedGenes(new(driver.DefaultTuned())))
	classic := sim.Builtin{Term: sim.Term{Name: basicName, Help: "The classic driver: it steers from node to node, and slows for those marked as curves"}}
	if !w.firstRules {
		classic.Tuned = sim.Defaults(basic).Names()
		classic.Likely = map[string][2]float64{"gentle_speed": {20, 50}, "sharp_speed": {6, 20}, "brake_distance": {100, 500}}
	}
	return sim.Spec{
		Name:    "race",
		Title:   "Racing",
		Summary: "Lap a circuit at the limit of grip, then take the wheel yourself.",
		Actions: actions(),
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
		Params: slices.Concat(raceParams(), perAgent(carParams()), perAgent(basic), perAgent(tuned)),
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
			classic,
			{Term: sim.Term{Name: tunedName, Help: "A racing line, a speed plan and look-ahead steering, with evolved numbers"}, Tuned: sim.Defaults(tuned).Names()},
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

func actions() []sim.Term {
	return []sim.Term{
		{Name: "Accelerate", Help: "Press the pedal as far as the tyres allow"},
		{Name: "Coast", Help: "Neither pedal nor brake"},
		{Name: "Brake", Help: "Brake as hard as the tyres allow"},
		{Name: "Overtake", Help: "Accelerate, and pull out beside the car ahead"},
		{Name: "Recover", Help: "Slow down, turn the right way and make for the middle of the road"},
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
