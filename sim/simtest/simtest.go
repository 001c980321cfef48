// Package simtest checks that a world keeps the promises that searching, replaying
// and the window rely on. Mooreland's own worlds are tested with it.
//
// [CheckWorld] is all that most worlds need. A [Checker] does the same for a task and agents of the test's choice.
package simtest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// CheckWorld checks a world's declaration, and then so many episodes of each of its scenarios
// as [Checker.Check] does: with each built-in agent, and then with random machines, one for each role.
// Settings such as "ticks=100" change its parameters. It returns the first fault.
func CheckWorld(world sim.World, episodes int, settings ...string) error {
	spec := world.Spec()
	if err := spec.Check(); err != nil {
		return err
	} else if len(spec.Scenarios) == 0 {
		return fmt.Errorf("the %s world has no scenario, so nothing can open it", spec.Name)
	} else if episodes < 1 {
		return errors.New("simtest: a check needs at least one episode")
	}
	scenarios, err := setup.NewWorlds(world).Scenarios()
	if err != nil {
		return err
	}
	r := rand.New(rand.NewPCG(1, 2))
	for _, scenario := range scenarios {
		if err := checkScenario(scenario, r, episodes, settings); err != nil {
			return fmt.Errorf("the scenario %s: %w", scenario.Name, err)
		}
	}
	return nil
}

func checkScenario(scenario setup.Scenario, r *rand.Rand, episodes int, settings []string) (err error) {
	defer catch(&err)
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		scenario.Params, err = scenario.Params.With(key, value)
		if err != nil {
			return err
		}
	}
	spec := scenario.World.Spec()
	var checkers []*Checker
	for _, named := range scenario.Maps {
		task, err := scenario.Task(named)
		if err != nil {
			return err
		}
		checkers = append(checkers, NewChecker(spec, task))
	}
	for i := range episodes {
		agents, err := randomAgents(scenario, r, i)
		if err == nil {
			_, err = checkers[i%len(checkers)].Check(r.Uint64(), agents...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// randomAgents has every role play. With no roles the trainee is alone, and in every second episode among all of the scenario's agents.
func randomAgents(scenario setup.Scenario, r *rand.Rand, episode int) ([]sim.Agent, error) {
	spec, together := scenario.World.Spec(), len(scenario.Agents) > 1 && episode%2 == 1
	if len(spec.Roles) > 0 {
		var drivers []sim.Agent
		for role := range spec.Roles {
			drivers = append(drivers, sim.Agent{Role: role, Machine: Machine(r, spec.For(role), 5)})
		}
		company, err := scenario.Company()
		return company.Lineup(nil, drivers, 0), err
	}
	var driver sim.Agent
	switch {
	case episode < len(spec.Builtins) || len(spec.Actions) == 0:
		driver.Builtin = spec.Builtins[episode%len(spec.Builtins)].Name
	case together:
		driver.Machine = Machine(r, scenario.Spec(), 5)
	default:
		driver.Machine = Machine(r, spec, 5)
	}
	if together {
		return scenario.Cast(driver)
	}
	return []sim.Agent{scenario.Trainee().DrivenAs(driver)}, nil
}

// Machine returns a random machine for a world or one of its roles, of 1 to most states. It has joined and negated
// tests, thresholds from the sensors' ranges, timers, and actions in series.
func Machine(r *rand.Rand, spec sim.Spec, most int) *fsm.Machine {
	words := spec.Vocabulary()
	standIn := len(words.Conditions) == 0
	if standIn {
		words.Conditions = []string{"stand-in"}
	}
	m := fsmtest.Machine(r, words, most)
	for _, state := range m.States {
		for i := range state.Transitions {
			var guard fsm.Guard
			for _, test := range state.Transitions[i].Guard {
				if test.Timed() && spec.NoTimers || standIn && !test.Timed() && !test.Numeric() {
					continue
				} else if !test.Timed() && test.Numeric() {
					sensor := spec.Sensors[test.Input-1]
					test.Threshold = sensor.Min + float64(r.Float64()*(sensor.Max-sensor.Min))
				}
				guard = append(guard, test)
			}
			state.Transitions[i].Guard = guard
		}
	}
	return m
}
