package session

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// unsavedMachine stands in a command for a machine that is in no file.
const unsavedMachine = "EDITED-MACHINE.json"

// EvolveFromEdited starts a search from the workshop's machine.
func (s *Session) EvolveFromEdited() error {
	seeded, err := s.startingFrom(*s.Workshop.Design, s.Workshop.Keep)
	if err == nil {
		s.start(seeded, s.Wish, false)
	}
	return err
}

// NextPlan returns what Evolve would run. If the settings start from a machine,
// that is the scenario's own, or else the one on show.
func (s *Session) NextPlan() (plan.Plan, error) {
	next := s.EditedPlan()
	if s.Plan.League() {
		return s.nextLeague()
	}
	for role, d := range s.Team() {
		if !d.Driven() && role != s.Role() {
			return next, fmt.Errorf("the role %s has no machine to evolve against; choose one under Who plays, or tick together", s.Spec.Roles[role].Name)
		}
	}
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

// nextLeague starts, if the settings say so, from the machines on the stage.
func (s *Session) nextLeague() (next plan.Plan, err error) {
	next = s.mapPlan()
	for role, d := range s.Team() {
		if start := s.Plan.Settings.Start; start != plan.FromRandom && d.Driven() && err == nil {
			design := *cmp.Or(d.Design, &fsm.Design{Machine: d.Machine})
			next, err = next.RoleStartingFrom(role, design, start)
			next.Origin = append(next.Origin, "--machine", s.Spec.Roles[role].Name+"="+s.fileWith(s.Spec.For(role), design))
		}
	}
	return next, err
}

func (s *Session) startingFrom(design fsm.Design, start plan.Start) (plan.Plan, error) {
	seeded, err := s.EditedPlan().StartingFrom(design, start)
	file := s.fileWith(s.Spec, design)
	if role := s.Spec.RoleName(); role != "" {
		file = role + "=" + file
	}
	seeded.Origin = append(seeded.Origin, "--machine", file)
	return seeded, err
}

// identity is equal for designs that differ only in their places.
func identity(spec sim.Spec, design fsm.Design) string {
	design.Places = nil
	file := setup.MachineFile(spec, design.Flatten())
	file.Design = &design
	data, _ := file.MarshalJSON() // every design in hand has been checked
	return string(data)
}

// fileWith names a file that holds a design.
func (s *Session) fileWith(spec sim.Spec, design fsm.Design) string {
	wanted := identity(spec, design)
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
		words := slices.Clone(run.Plan.Origin)
		for at := 1; at < len(words); at++ {
			if words[at-1] != "--machine" {
				continue
			}
			seen, prefix := run.Plan, ""
			name, _, _ := strings.Cut(words[at], "=")
			if role, err := seen.Spec().FindRole(name); err == nil {
				seen, prefix = seen.SeenBy(role), name+"="
			}
			words[at] = prefix + s.fileWith(seen.Spec(), seen.Scenario.TraineeDesign())
		}
		run.Plan.Origin = words
	}
}

// UnsavedStart returns the machine that a plan starts from, if its command names no real file for it.
func UnsavedStart(p plan.Plan) (Driver, bool) {
	d := Machine("", p.StartMachine())
	d.Design = new(p.Scenario.TraineeDesign())
	return d, d.Driven() && (slices.Contains(p.Origin, unsavedMachine) || slices.Contains(p.Origin, p.Spec().RoleName()+"="+unsavedMachine))
}
