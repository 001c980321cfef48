package session

import (
	"errors"
	"maps"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
)

// unsavedMachine stands in a command for a machine that is in no file.
const unsavedMachine = "EDITED-MACHINE.json"

// EvolveFromEdited starts a search from the workshop's machine.
func (s *Session) EvolveFromEdited() error {
	seeded, err := s.startingFrom(*s.Workshop.Design, s.Workshop.Keep)
	if err == nil {
		s.start(seeded, false)
	}
	return err
}

// NextPlan returns what Evolve would run. If the settings start from a machine,
// that is the scenario's own, or else the one on show.
func (s *Session) NextPlan() (plan.Plan, error) {
	next := s.EditedPlan()
	switch start := next.Settings.Start; {
	case start == plan.FromRandom || next.StartMachine() != nil && next.Check() == nil:
		return next, nil
	case next.StartMachine() != nil:
		return next.StartingFrom(next.Scenario.TraineeDesign(), start)
	case s.Stage.Driver.Machine != nil:
		return s.startingFrom(s.FileOf(s.Stage.Driver).Drawn(), start)
	}
	return next, errors.New("there is no machine on show to start from; draw or open one, or set start to random under Search settings")
}

func (s *Session) startingFrom(design fsm.Design, start plan.Start) (plan.Plan, error) {
	seeded, err := s.EditedPlan().StartingFrom(design, start)
	seeded.Origin = append(seeded.Origin, "--machine", s.fileWith(design))
	return seeded, err
}

// identity is equal for designs that differ only in their places.
func (s *Session) identity(design fsm.Design) string {
	design.Places = nil
	file := setup.MachineFile(s.Spec, design.Flatten())
	file.Design = &design
	data, _ := file.MarshalJSON() // every design in hand has been checked
	return string(data)
}

// fileWith names a file that holds a design.
func (s *Session) fileWith(design fsm.Design) string {
	wanted := s.identity(design)
	for _, path := range slices.Sorted(maps.Keys(s.machineFiles)) {
		if s.machineFiles[path] == wanted {
			return path
		}
	}
	return unsavedMachine
}

// noteMachineFile keeps the commands of runs true, as files gain and lose the machines that they started from.
// The identity is empty if the file now holds something else.
func (s *Session) noteMachineFile(path, identity string) {
	s.machineFiles[absolute(path)] = identity
	for _, run := range s.Runs {
		if at := slices.Index(run.Plan.Origin, "--machine"); at >= 0 {
			run.Plan.Origin = slices.Clone(run.Plan.Origin)
			run.Plan.Origin[at+1] = s.fileWith(*run.Plan.Scenario.Drawn)
		}
	}
}

// UnsavedStart returns the machine that a plan starts from, if its command names no real file for it.
func UnsavedStart(p plan.Plan) (Driver, bool) {
	d := Machine("", p.StartMachine())
	d.Design = p.Scenario.Drawn
	return d, slices.Contains(p.Origin, unsavedMachine)
}
