package setup

import (
	"errors"
	"fmt"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// Probe lays out one scene of a world in Go, to see that it reports the measures that it declares.
// A map or a value that does not suit the world is no fault here, since the user may yet change it.
func (s Scenario) Probe() error {
	if _, sourced := s.World.(Sourced); sourced {
		return nil
	}
	task, err := s.Task(s.Maps[0])
	if isUndeclared(err) {
		return err
	} else if err != nil {
		return nil
	}
	spec, driver := s.Spec().For(0), sim.Agent{Machine: &fsm.Machine{States: []fsm.State{{}}}}
	if len(spec.Builtins) > 0 {
		driver = sim.Agent{Builtin: spec.Builtins[0].Name}
	}
	agents := []sim.Agent{s.Trainee().DrivenAs(driver)}
	if len(spec.Roles) > 0 {
		agents, err = s.Cast(driver)
		if err != nil {
			return nil
		}
	}
	scene, err := task.NewScene(0, agents)
	if err != nil {
		return nil
	}
	var out sim.Outcome
	scene.Outcome(&out)
	if len(out.Measures) == 0 { // it may report only at the end, and is checked then
		return nil
	}
	return spec.CheckOutcome(&out)
}

func isUndeclared(err error) bool {
	_, ok := errors.AsType[sim.UndeclaredError](err)
	return ok
}

// newTask has an error where the world asks for a parameter that it has not declared.
func newTask(world sim.World, m *mapfmt.Map, params sim.Values) (task sim.Task, err error) {
	defer func() {
		cause := recover()
		if undeclared, ok := cause.(sim.UndeclaredError); ok {
			err = fmt.Errorf("the %s world: %w", world.Spec().Name, undeclared)
		} else if cause != nil {
			panic(cause)
		}
	}()
	return world.NewTask(m, params)
}
