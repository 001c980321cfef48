package session

import (
	"maps"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
)

// A Driver is a machine or a built-in agent, and where it came from.
type Driver struct {
	Name string
	sim.Agent
	Design *fsm.Design // of a machine that was drawn
}

// Machine returns a machine as a driver.
func Machine(name string, m *fsm.Machine) Driver {
	return Driver{Name: name, Agent: sim.Agent{Machine: m}}
}

// Builtin returns a built-in agent as a driver.
func Builtin(name string) Driver {
	return Driver{Name: "Built in: " + name, Agent: sim.Agent{Builtin: name}}
}

// Is reports whether both are the very same machine, or an equal built-in agent.
func (d Driver) Is(other sim.Agent) bool {
	return d.Machine == other.Machine && d.Builtin == other.Builtin && maps.Equal(d.Own, other.Own)
}

// Kind says "Moore", "Mealy" or the built-in agent's name.
func (d Driver) Kind() string {
	if d.Machine == nil {
		return d.Builtin
	}
	return d.Machine.Kind.String()
}

// StillMachine returns a machine that does nothing, for an agent that has none yet.
func StillMachine(kind fsm.Kind) *fsm.Machine {
	return &fsm.Machine{Kind: kind, States: []fsm.State{{}}}
}

// StandIn returns what drives an agent in a world before there is a machine.
func StandIn(spec sim.Spec, kind fsm.Kind) sim.Agent {
	if len(spec.Builtins) > 0 {
		return sim.Agent{Builtin: spec.Builtins[0].Name}
	}
	return sim.Agent{Machine: StillMachine(kind)}
}

func (s *Session) driver() sim.Agent {
	if s.Stage.Driver.Driven() {
		return s.Stage.Driver.Agent
	}
	return StandIn(s.Spec, s.Plan.Settings.Kind)
}

// Cast returns the agents that a restart puts on the stage.
func (s *Session) Cast() []sim.Agent {
	agents, _ := s.Plan.Scenario.Cast(s.driver()) // it fails only without a driver
	if s.Stage.Driver.Driven() {
		agents[0] = agents[0].DrivenAs(s.Stage.Driver.Agent)
	}
	return agents
}

// Lead returns the first agent, which is not driven if only a stand-in plays.
func (s *Session) Lead() sim.Agent {
	if s.Stage.Driver.Driven() {
		return s.Stage.Driver.Agent
	}
	return s.Plan.Scenario.Trainee()
}

// Drivers lists those at hand: the one on show, the gallery's reference, the built-in
// agents, each run's champion, newest first, and the leaders of the run on show.
func (s *Session) Drivers() (drivers []Driver) {
	add := func(d Driver) {
		if d.Driven() && !slices.ContainsFunc(drivers, func(other Driver) bool { return other.Is(d.Agent) }) {
			drivers = append(drivers, d)
		}
	}
	add(s.Stage.Driver)
	if w := s.Workshop; w != nil {
		add(Driver{Name: "Edited machine", Agent: sim.Agent{Machine: w.Flat}, Design: w.Design})
	}
	add(s.reference())
	for _, builtin := range s.Spec.Builtins {
		add(Builtin(builtin.Name))
	}
	for _, run := range slices.Backward(s.Runs) {
		if run.Result != nil {
			add(run.Champion())
		}
	}
	if s.Run != nil && s.Run.Result != nil {
		for i := 1; i < len(s.Run.Result.Leaders); i++ {
			add(s.Run.Leader(i))
		}
	}
	return drivers
}
