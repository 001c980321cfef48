package lab

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
)

// Open returns the plan of a built-in scenario, a scenario file, a script or a
// saved run. For a run, it also returns the result.
func Open(worlds setup.Worlds, name string) (plan.Plan, *Result, error) {
	if scenario, found, err := worlds.Scenario(name); err != nil {
		return plan.Plan{}, nil, err
	} else if found {
		p, err := plan.New(scenario)
		return p, nil, err
	}
	if _, err := os.Stat(name); err != nil && filepath.Base(name) == name && filepath.Ext(name) == "" {
		return plan.Plan{}, nil, unknownScenario(worlds, name)
	}
	data, err := safefile.Read(name)
	if err != nil {
		return plan.Plan{}, nil, err
	}
	return Decode(worlds, name, data)
}

// unknownScenario suggests a name, unless a faulty scenario is why none was found.
func unknownScenario(worlds setup.Worlds, name string) error {
	scenarios, err := worlds.Scenarios()
	if err != nil {
		return err
	}
	var names []string
	for _, scenario := range scenarios {
		names = append(names, scenario.Name)
	}
	return suggest.Unknown("scenario", name, names)
}

// Decode is [Open] for a file's content.
func Decode(worlds setup.Worlds, path string, data []byte) (p plan.Plan, result *Result, err error) {
	if jsonfile.Format(data) != "" {
		p, result, err = decodeRun(worlds, path, data)
	} else {
		p, err = plan.Parse(worlds, path, data)
	}
	p.Origin = []string{path}
	return p, result, err
}

// LoadMachine reads a genome in matrix notation, a machine file, or the
// champion of a saved run, for the plan's world.
func LoadMachine(p plan.Plan, text string) (*fsm.Machine, error) {
	file, err := LoadMachineFile(p, text)
	return file.Machine, err
}

// LoadMachineFile is [LoadMachine], with how the machine was drawn.
func LoadMachineFile(p plan.Plan, text string) (fsm.File, error) {
	if setup.IsGenome(text) {
		m, err := setup.ParseGenome(p.Spec(), text, p.Settings.Policy, p.Settings.Priorities)
		return setup.MachineFile(p.Spec(), m), err
	}
	data, err := safefile.Read(text)
	if err != nil {
		return fsm.File{}, err
	}
	file, err := DecodeRoleMachine(text, data, p.Spec().RoleName())
	if err != nil {
		return fsm.File{}, err
	}
	return setup.Adopt(p.Spec(), text, file)
}

// RolesIn names the role that a machine file was made for, or those of a saved run.
func RolesIn(path string, data []byte) ([]string, error) {
	if jsonfile.Format(data) != RunFormat {
		file, err := fsm.ParseFile(path, data)
		if file.Role == "" {
			return nil, err
		}
		return []string{file.Role}, err
	}
	file, err := ParseRunFile(path, data)
	if err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(file.Roles)), nil
}

// DecodeMachine reads a machine file, or the champion of a saved run.
func DecodeMachine(path string, data []byte) (fsm.File, error) {
	return DecodeRoleMachine(path, data, "")
}

// DecodeRoleMachine is [DecodeMachine]. Of a run with roles, it gives the named one's.
func DecodeRoleMachine(path string, data []byte, role string) (fsm.File, error) {
	if jsonfile.Format(data) != RunFormat {
		return fsm.ParseFile(path, data)
	}
	file, err := ParseRunFile(path, data)
	if err != nil {
		return fsm.File{}, err
	}
	if file.Builtin != "" {
		return fsm.File{}, fmt.Errorf("%s: this run holds no machine, but the numbers of the built-in agent %s", path, file.Builtin)
	}
	if file.Roles == nil {
		return file.Machine, nil
	}
	seen, err := file.SeenBy(role)
	if err != nil {
		return fsm.File{}, fmt.Errorf("%s: %w", path, err)
	}
	return seen.Machine, nil
}
