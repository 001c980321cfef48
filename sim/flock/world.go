// Package flock is the world of birds that steer together, and of a hunter whose
// machine chooses among steering behaviours. A seed replays exactly on the same
// kind of processor.
package flock

import (
	"github.com/mooreland/mooreland/assets"
	"github.com/mooreland/mooreland/sim"
)

const (
	tickSeconds = 0.05
	maxBirds    = 10_000
	maxHunters  = 20

	boulderKind, waypointKind, birdKind = "boulder", "waypoint", "bird"
)

// World is the flock. Walls, boulders and the map's edge are its obstacles.
type World struct{ firstRules bool }

var _ sim.Revised = World{}

// FirstRules implements [sim.Revised]. Under those, followers lose their way where the waypoints' loop meets itself.
func (World) FirstRules() sim.World { return World{firstRules: true} }

func boulder() sim.ObjectKind {
	return sim.ObjectKind{
		Term: sim.Term{Name: boulderKind, Help: "A round obstacle"}, OffGrid: true, Radius: "radius",
		Attrs: []sim.Param{{Name: "radius", Help: "In units", Default: 2, Min: 0.1, Max: 1000}},
	}
}

// Spec implements [sim.World].
func (World) Spec() sim.Spec {
	var params []sim.Param
	for _, urge := range urges() {
		params = append(params, sim.Param{Name: urge.name, Help: "How much a bird " + urge.help, Default: urge.weight, Max: 4, Live: true})
	}
	return sim.Spec{
		Name:    "flock",
		Title:   "Flock",
		Summary: "Weigh the urges that make a flock, and evolve its hunter.",
		Actions: []sim.Term{
			{Name: "Wander", Help: "Stroll about"},
			{Name: "Seek", Help: "Stroll towards the nearest bird in sight"},
			{Name: "Pursue", Help: "Sprint to where that bird is going to be, which uses stamina"},
			{Name: "Arrive", Help: "Come to a stop just ahead, and rest"},
			{Name: "Flee", Help: "Stroll away from the nearest bird in sight"},
			{Name: "Follow", Help: "Stroll along the waypoints, or wander if there are none"},
		},
		Conditions: []sim.Term{
			{Name: "PreyInSight", Help: "It sees a bird"},
			{Name: "NoPrey", Help: "It sees none"},
			{Name: "PreyNear", Help: "It sees a bird within half the alarm distance"},
			{Name: "Tired", Help: "Its stamina ran out, and it cannot sprint until a quarter is back"},
			{Name: "Rested", Help: "It has at least half its stamina"},
		},
		Sensors: []sim.Sensor{
			{Term: sim.Term{Name: "PreyDistance", Help: "To the nearest bird in sight"}, Max: 20, Step: 1},
			{Term: sim.Term{Name: "Stamina", Help: "In percent"}, Max: 100, Step: 10},
		},
		Params: append(params, []sim.Param{
			{Name: "view", Help: "How far a bird sees its neighbours, in units", Default: 4, Min: 0.1, Max: 20, Live: true},
			{Name: "birds", Help: "Birds in the flock; one that is caught comes back elsewhere", Default: 50, Min: 1, Max: maxBirds, Whole: true},
			{Name: "combine", Help: "How a bird's urges share the force that avoidance leaves: summed by weight, or in order of priority", Choices: []string{"weight", "priority"}},
			{Name: "size", Help: "A bird's radius, in units; a hunter's is half as much again", Default: 0.35, Min: 0.01, Max: 20},
			{Name: "bird_speed", Help: "Units a second; an alarmed bird flies 30 % faster", Default: 8, Min: 0.1, Max: 200},
			{Name: "agility", Help: "How often in a second a bird's force could take it from rest to its speed", Default: 3, Min: 0.2, Max: 20},
			{Name: "alarm", Help: "Birds flee a sprinting hunter within so many units, and any other within a third of that", Default: 9, Max: 1000},
			{Name: "speed", Help: "A hunter's sprint, in units a second; it strolls at half that", Default: 15, Min: 0.1, Max: 400, PerAgent: true},
			{Name: "sight", Help: "How far a hunter sees, in units", Default: 25, Min: 0.1, Max: 10_000, PerAgent: true},
			{Name: "stamina", Help: "Seconds that a hunter can sprint for", Default: 2, Min: 0.05, Max: 1000, PerAgent: true},
			{Name: "catches", Help: "Birds to catch in an episode", Default: 4, Min: 1, Max: 1000, Whole: true},
			{Name: "time_limit", Help: "Seconds in an episode", Default: 20, Min: 1, Max: 600},
			sim.WeightParam("k1", "bird caught", 100),
			sim.WeightParam("k2", "transition in the machine", -5),
			sim.WeightParam("k3", "second", -5),
		}...),
		Measures: []sim.Measure{
			{Term: sim.Term{Name: "caught", Help: "Birds caught"}, Weight: "k1", Goal: true},
			{Term: sim.Term{Name: "time", Help: "Seconds until the episode ended"}, Weight: "k3"},
			{Term: sim.Term{Name: "order", Help: "How alike the birds' headings are, from 0 to 1"}},
			{Term: sim.Term{Name: "bumps", Help: "Ticks in which a bird touched an obstacle, summed over the birds"}},
		},
		SizeWeight: "k2",
		Builtins:   []sim.Builtin{{Term: sim.Term{Name: "chaser", Help: "Pursues any bird that it sees, and wanders while it is tired"}}},
		Objects: []sim.ObjectKind{
			boulder(),
			{Term: sim.Term{Name: waypointKind, Help: "A point of the loop that the flock follows"}, OffGrid: true, Chain: true},
		},
		TickSeconds: tickSeconds,
		MaxAgents:   maxHunters,
		Scenarios:   assets.Scenarios("flock"),
	}
}
