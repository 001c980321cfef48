// Package firefighter is the world of an agent that must put out every flame,
// highest priority first, refilling its extinguisher as seldom as it can.
//
// The rules are in body.go. The scene for the screen and the fast scorer for
// searches both drive that one body.
package firefighter

import (
	"github.com/mooreland/mooreland/assets"
	"github.com/mooreland/mooreland/sim"
)

// Actions, conditions and sensors, as the Spec numbers them.
const (
	goToFlame = 2 + iota
	shoot
	refill
	goToCharger
)

const (
	empty = 1 + iota
	moreFlames
	nearFlame
	nearCharger
)

const (
	chargesLeft = 1 + iota
	flameDistance
	chargerDistance
)

const (
	flameKind   = "flame"
	chargerKind = "charger"

	tickSeconds = 0.1
	maxFlames   = 1000
	maxChargers = 100
	maxAgents   = 500
)

// World is the firefighter.
type World struct{}

// Spec implements [sim.World].
func (World) Spec() sim.Spec {
	term := func(name, help string) sim.Term { return sim.Term{Name: name, Help: help} }
	return sim.Spec{
		Name:    "firefighter",
		Title:   "Firefighter",
		Summary: "Put out every flame, and refill as seldom as you can.",
		Actions: []sim.Term{
			term("Idle", "Stand still"),
			term("GoToFlame", "Plan a route to the target flame, and follow it"),
			term("Shoot", "With a charge left and the target in range, put it out"),
			term("Refill", "In range of the charger, fill the tank"),
			term("GoToCharger", "Plan a route to the charger, and follow it"),
		},
		Conditions: []sim.Term{
			term("Empty", "No charge is left"),
			term("MoreFlames", "There is a flame to put out"),
			term("NearFlame", "The target flame is in range"),
			term("NearCharger", "The charger is in range"),
		},
		Sensors: []sim.Sensor{
			{Term: term("Charges", "Charges left"), Min: 1, Max: 10, Step: 1},
			{Term: term("FlameDistance", "Straight-line distance to the target flame"), Min: 1, Max: 50, Step: 1},
			{Term: term("ChargerDistance", "Straight-line distance to the charger"), Min: 1, Max: 50, Step: 1},
		},
		Params: []sim.Param{
			{Name: "flames", Help: "Flames in a layout, unless the map or scenario places them", Default: 10, Min: 1, Max: maxFlames, Whole: true},
			{Name: "chargers", Help: "Chargers in a layout, unless the map or scenario places them", Default: 1, Min: 1, Max: maxChargers, Whole: true},
			{Name: "tank", Help: "Charges in a full tank", Default: 10, Min: 1, Max: 1000, Whole: true, PerAgent: true},
			{Name: "charges", Help: "Charges at the start, up to a full tank", Default: 10, Max: 1000, Whole: true, PerAgent: true},
			{Name: "speed", Help: "Units a second on free ground", Default: 10, Min: 0.1, Max: 1000, PerAgent: true},
			{Name: "energy", Help: "The battery; the agent stops when it is used up. 0 is unlimited", Max: 1e9, PerAgent: true},
			{Name: "shoot_range", Help: "The extinguisher's reach, in units", Default: 2, Max: 1e6},
			{Name: "refill_range", Help: "The charger's reach, in units", Default: 2, Max: 1e6},
			{Name: "change_limit", Help: "A scored episode ends after this many state changes for each flame", Default: 20, Min: 1, Max: 10000, Whole: true},
			{Name: "time_limit", Help: "A scored episode ends after this × (flames + 2) × a bound on the ticks of the costliest route", Default: 2, Min: 0.01, Max: 1000},
			{Name: "dispatch", Help: "Whether each of several agents is sent to a flame of its own, or all to the highest", Choices: []string{"yes", "no"}},
			sim.WeightParam("k1", "flame put out", 150),
			sim.WeightParam("k2", "transition in the machine", -20),
			sim.WeightParam("k3", "needless refill", 0),
			sim.WeightParam("k4", "state change", -0.5),
			sim.WeightParam("k5", "tick", 0),
			sim.WeightParam("k6", "unit of energy", 0),
		},
		Measures: []sim.Measure{
			{Term: term("flames_out", "Flames put out"), Weight: "k1", Goal: true},
			{Term: term("refills", "Times the tank was filled")},
			{Term: term("needless_refills", "Refills with a charge still left"), Weight: "k3"},
			{Term: term("state_changes", "Transitions fired"), Weight: "k4"},
			{Term: term("ticks", "Ticks until the episode ended"), Weight: "k5"},
			{Term: term("energy", "Energy used"), Weight: "k6"},
		},
		Crew:        crew(),
		SizeWeight:  "k2",
		Objects:     []sim.ObjectKind{{Term: term(flameKind, "A fire to put out")}, {Term: term(chargerKind, "Refills the extinguisher")}},
		TickSeconds: tickSeconds,
		MaxAgents:   maxAgents,
		Scenarios:   assets.Scenarios("fire-moore", "fire-moore-refill", "fire-mealy", "fire-mealy-refill", "fire-timed", "fire-team"),
		Published:   []string{"fire-moore", "fire-moore-refill", "fire-mealy", "fire-mealy-refill"},
	}
}
