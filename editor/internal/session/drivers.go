package session

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// A Driver is a machine or a built-in agent, and where it came from.
type Driver struct {
	Name string
	sim.Agent
	Design *fsm.Design // of a machine that was drawn

	team      []Driver           // by role, if it brings the other roles' machines to the stage
	madeBy    *plan.Plan         // nil unless a search found it
	tuned     map[string]float64 // the world's parameters that go with it
	crewed    bool               // it was trained for all of a crew, and so drives them all
	reweighed bool               // the score in its name is under the weights in hand
}

// Machine returns a machine as a driver.
func Machine(name string, m *fsm.Machine) Driver {
	return Driver{Name: name, Agent: sim.Agent{Machine: m}}
}

func filed(name string, file fsm.File) Driver {
	return Driver{Name: name, Agent: sim.Agent{Machine: file.Machine}, Design: file.Design}
}

// LoadMachine reads a machine file, or a saved run's champion, for the world in hand.
func (s *Session) LoadMachine(path string) (Driver, error) {
	file, err := lab.LoadMachineFile(s.Plan, path)
	if err != nil {
		return Driver{}, err
	}
	return s.read(path, file), nil
}

// read takes in the machine of a file, and tells of what is wrong with it.
func (s *Session) read(path string, file fsm.File) Driver {
	s.noteMachineFile(path, identity(s.Spec, file.Drawn()))
	for _, warning := range file.Warnings {
		s.Tell(Warning, warning)
	}
	if breaches := s.Spec.ActionRules().Breaches(file.Drawn(), file.Vocabulary); len(breaches) > 1 {
		s.Tell(Warning, filepath.Base(path)+": "+breaches[0]+" (and more; the Machine tab lists them)")
	} else if breaches != nil {
		s.Tell(Warning, filepath.Base(path)+": "+breaches[0])
	}
	return filed(filepath.Base(path), file)
}

// DesignOf returns how a machine that is being edited or played was drawn, or nil.
func (s *Session) DesignOf(m *fsm.Machine) *fsm.Design {
	if w := s.Workshop; w != nil && w.Flat == m {
		return w.Design
	}
	drivers := []Driver{s.Stage.Driver, s.Comparison.Sides[0].Driver, s.Comparison.Sides[1].Driver}
	drivers = append(drivers, s.Stage.team...)
	for _, edit := range s.Stage.edits {
		drivers = append(drivers, edit.assigns)
	}
	for _, d := range drivers {
		if d.Machine == m && d.Design != nil {
			return d.Design
		}
	}
	if scenario := s.Plan.Scenario; m != nil && m == scenario.Trainee().Machine && scenario.TraineeDesign().Machine != m {
		return new(scenario.TraineeDesign())
	}
	return nil
}

// FileOf returns a driver's machine ready to be saved, with its design.
func (s *Session) FileOf(d Driver) fsm.File {
	file := setup.MachineFile(s.Spec, d.Machine)
	file.Design = cmp.Or(s.DesignOf(d.Machine), d.Design)
	return file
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
	if len(s.Spec.Roles) > 0 {
		var drivers []sim.Agent
		for role, d := range s.Team() {
			drivers = append(drivers, sim.Agent{Role: role, Machine: cmp.Or(d.Machine, s.still)})
		}
		return lineup(s.Plan.Scenario, 0, drivers...)
	} else if s.Stage.alone {
		return lineup(s.Plan.Scenario, 0, s.Plan.Scenario.Trainee().DrivenAs(s.driver()))
	}
	agents, _ := s.Plan.Scenario.Cast(s.driver()) // it fails only without a driver
	if s.Stage.Driver.Driven() {
		agents[0] = agents[0].DrivenAs(s.Stage.Driver.Agent)
	}
	if s.Stage.Driver.crewed {
		return lineup(s.Plan.Scenario, 0, agents[0])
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
			d.team = nil // the other roles keep theirs
			drivers = append(drivers, d)
		}
	}
	add(s.Stage.Driver)
	if w := s.Workshop; w != nil {
		add(w.driver())
	}
	for _, reference := range s.references(s.Role()) {
		add(reference)
	}
	for _, builtin := range s.Spec.Builtins {
		add(Builtin(builtin.Name))
	}
	for _, run := range slices.Backward(s.Runs) {
		if run.Result != nil && run.Role() == s.Role() {
			add(run.Champion())
		}
	}
	if s.Run != nil && s.Run.Result != nil {
		for i := range s.Run.Result.Variants {
			add(s.Run.Variant(i))
		}
		for i := 1; i < len(s.Run.Result.Leaders); i++ {
			add(s.Run.Leader(i))
		}
	}
	return drivers
}
