package park

import (
	"os"
	"slices"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

func TestTheEvolvedMachineBeatsTheEngineAtWellbeing(t *testing.T) {
	const path, seeds = "../../examples/park/evolved.json", 10
	evolved := must.Get(setup.Adopt(World{}.Spec(), path, must.Get(fsm.ParseFile(path, must.Get(os.ReadFile(path)))))).Machine
	var wellbeing, kinds [2]float64
	for i, driver := range [2]sim.Agent{{Builtin: engine}, {Machine: evolved}} {
		scenario := shipped("park")
		scenario.Agents = []sim.Agent{driver}
		newScene := scenes(scenario)
		for seed := range seeds {
			s := newScene(seed).run(5 * minute)
			if slices.ContainsFunc(s.agents, func(a agent) bool { return (a.runner != nil) != (driver.Machine != nil && a.role != bird) }) {
				t.Fatal("a machine must drive every person, and no bird")
			}
			wellbeing[i], kinds[i] = wellbeing[i]+s.measure("wellbeing")/seeds, kinds[i]+s.measure("goal_kinds")/seeds
		}
	}
	if wellbeing[0] < content || wellbeing[1] < wellbeing[0]+2 || kinds[1] > kinds[0]-3 {
		t.Errorf("the engine and the machine have the wellbeing %.1f, and %.1f kinds of goal", wellbeing, kinds)
	}
}

func TestNothingInterruptsAMachine(t *testing.T) {
	scenario := staged("1....f.", "facing=e", "thirst=100")
	scenario.Agents[0].Machine = must.Get(setup.ParseGenome(World{}.Spec(), "00,00", 0, nil)) // it only strolls
	if a := scenes(scenario)(1).run(minute).agent(1); a.levels[thirst] < 100 || a.achieved == 0 {
		t.Errorf("its thirst is %v, after %d goals", a.levels[thirst], a.achieved)
	}
}
