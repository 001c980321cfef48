package wumpus

import (
	"slices"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/wumpus/internal/mind"
)

// pointParams are the heuristic agent's numbers, in the order of the fields of [mind.Points].
func pointParams() []sim.Param {
	points := func(name, help string, value, least, most float64) sim.Param {
		return sim.Param{Name: name + "_points", Help: "heuristic: " + help, Default: value, Min: least, Max: most, Whole: true, PerAgent: true}
	}
	return []sim.Param{
		points("step", "what each step of the way adds to a cell's cost g", 1, 0, 100),
		points("visit", "what each earlier visit adds to a cell's danger h, and to the cost of a way through it", 1, 0, 100),
		points("breeze", "what each breeze beside a cell adds to its danger h", 20, 0, 1000),
		points("stench", "what each stench beside a cell adds to its danger h", 30, 0, 1000),
		points("treasure", "what a treasure adds to its cell's danger h", -100, -1000, 1000),
	}
}

// styleOf returns how an agent weighs cells.
func (t *task) styleOf(agent sim.Agent) mind.Style {
	var points [5]int
	for i, name := range t.pointNames {
		points[i] = int(agent.Param(t.points, name))
	}
	return mind.Style{
		Classic: agent.Machine == nil && agent.Builtin == heuristic, DangerOnly: t.firstRules,
		Points: mind.Points{Step: points[0], Visit: points[1], Breeze: points[2], Stench: points[3], Treasure: points[4]},
	}
}

var _ sim.Revised = World{}

// FirstRules implements [sim.Revised]. Under those the heuristic agent has fixed
// points and takes risks by danger alone, and a death always brings the arrows back.
func (World) FirstRules() sim.World { return World{firstRules: true} }

// asAtFirst takes out of the Spec what the first rules lacked.
func asAtFirst(spec sim.Spec) sim.Spec {
	spec.Params = slices.DeleteFunc(spec.Params, func(p sim.Param) bool { return p.PerAgent || p.Name == "restock" })
	spec.Measures = slices.DeleteFunc(spec.Measures, func(m sim.Measure) bool { return m.Name == "fewest_moves" || m.Name == "extra_moves" })
	for i := range spec.Builtins {
		spec.Builtins[i].Tuned = nil
	}
	return spec
}
