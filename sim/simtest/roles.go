package simtest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
)

// specOf returns the Spec as one of some agents has it.
func (c *Checker) specOf(agents []sim.Agent, agent int) sim.Spec {
	machines := slices.DeleteFunc(slices.Clone(agents), func(a sim.Agent) bool { return a.Machine == nil })
	if len(c.spec.Roles) == 0 && len(machines) > 1 {
		return c.spec.AsCrew()
	}
	return c.spec.For(agents[agent].Role)
}

// keepsRoles checks what a [sim.Teamed] scene promises.
func (c *Checker) keepsRoles(e episode, want ending) error {
	if len(c.spec.Roles) == 0 {
		return nil
	} else if want.each == nil {
		return errors.New("the world has roles, so its scenes must have the method AgentOutcome")
	}
	scene := e.begin()
	things := scene.Things()
	for i, agent := range e.agents {
		who := fmt.Sprintf("agent %d, of the role %s", i, c.spec.Roles[agent.Role].Name)
		if i >= len(things) || things[i].Kind != sim.AgentKind || things[i].Role != agent.Role || things[i].Runner == nil || things[i].Runner.Machine() != agent.Machine {
			return fmt.Errorf("%s, is not in its place among the scene's Things, with its Role and a Runner of its machine", who)
		} else if slices.ContainsFunc(things[:i], func(other sim.Thing) bool { return other.Runner == things[i].Runner }) {
			return fmt.Errorf("%s, shares its Runner with another", who)
		} else if _, ok := scene.Inspect(things[i].ID); !ok {
			return fmt.Errorf("%s, cannot be inspected", who)
		} else if err := soundOutcome(c.specOf(e.agents, i), want.each[i]); err != nil {
			return fmt.Errorf("%s: %w", who, err)
		}
	}
	if !sameOutcome(want.outcome, want.each[0]) {
		return fmt.Errorf("the scene's Outcome is not its first agent's:\n%+v, against\n%+v", want.outcome, want.each[0])
	}
	return nil
}

// stagesAlike plays on the task's stage as a search does: first onto tapes, and then without.
func (c *Checker) stagesAlike(e episode, want ending) (err error) {
	stager, ok := c.task.(sim.Stager)
	if !ok {
		return nil
	}
	if c.stage == nil {
		c.stage, err = stager.NewStage()
		if err != nil {
			return err
		}
	}
	staged := func() sim.Scene {
		scene, err := c.stage.Scene(context.Background(), e.layout, slices.Clone(e.agents))
		if err != nil {
			panic(fault{fmt.Errorf("the stage failed: %w", err)})
		}
		return scene
	}
	_, wantTapes := c.taped(e, e.begin())
	got, tapes := c.taped(e, staged())
	if err := got.against(want, "the stage differs from the scene while it records"); err != nil {
		return err
	} else if !reflect.DeepEqual(tapes, wantTapes) {
		return errors.New("the agents sensed other things on the stage than in the scene")
	}
	for _, tape := range tapes {
		tape.Erase()
	}
	if err := e.finish(staged(), nil).against(want, "the stage differs from the scene"); err != nil {
		return err
	} else if slices.ContainsFunc(tapes, func(tape *fsm.Tape) bool { return tape.Ticks() > 0 }) {
		return errors.New("the stage went on recording onto a tape of the episode before")
	}
	return nil
}

// taped finishes a scene with a tape for each machine, and asks for the outcome as it goes.
func (c *Checker) taped(e episode, scene sim.Scene) (end ending, tapes []*fsm.Tape) {
	things := scene.Things()
	for i := range min(len(things), len(e.agents)) {
		if spec := c.specOf(e.agents, i); things[i].Runner != nil && len(spec.Conditions) <= fsm.MaxTaped {
			tapes = append(tapes, fsm.NewTape(len(spec.Conditions), len(spec.Sensors)))
			things[i].Runner.Record(tapes[len(tapes)-1])
		}
	}
	var soFar sim.Outcome
	return e.finish(scene, func(ticks int) {
		if teamed, ok := scene.(sim.Teamed); ok && len(c.spec.Roles) > 0 {
			teamed.AgentOutcome(ticks%len(e.agents), &soFar)
		} else {
			scene.Outcome(&soFar)
		}
	}), tapes
}
