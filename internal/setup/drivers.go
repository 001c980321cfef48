package setup

import (
	"cmp"
	"fmt"
	"os"
	"reflect"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/sim"
)

// Builtin returns the built-in agent of that name.
func Builtin(s sim.Spec, name string) (sim.Builtin, error) {
	var names []string
	for _, builtin := range s.Builtins {
		names = append(names, builtin.Name)
		if strings.EqualFold(builtin.Name, name) {
			return builtin, nil
		}
	}
	if names == nil {
		return sim.Builtin{}, fmt.Errorf("the %s world has no built-in agent", s.Name)
	}
	return sim.Builtin{}, suggest.Unknown("built-in agent", name, names)
}

// PolicyParam is the setting that chooses an [fsm.Policy].
func PolicyParam() sim.Param {
	return sim.Param{Name: "policy", Help: "How a matrix row is ordered: by the conditions' priorities, or by target state", Choices: []string{"priority", "first", "last"}}
}

// IsGenome tells a genome in matrix notation from the name of a file.
func IsGenome(text string) bool {
	_, err := os.Stat(text)
	return err != nil && fsm.LooksLikeMatrix(text)
}

// ParseGenome decodes a genome in matrix notation, and checks that it fits the world.
func ParseGenome(s sim.Spec, text string, policy fsm.Policy, priorities []int) (*fsm.Machine, error) {
	matrix, err := fsm.ParseMatrix(text)
	if err != nil {
		return nil, err
	}
	m := matrix.Machine(policy, priorities)
	if matrix.Kind == fsm.Moore && matrix.States > len(s.Actions) {
		err = fmt.Errorf("it has %d rows, but a Moore genome has at most one for each of the %d actions", matrix.States, len(s.Actions))
	} else {
		err = m.Check(s.Vocabulary())
	}
	if err != nil && len(s.Roles) > 0 {
		return nil, fmt.Errorf("genome %q does not fit the role %s: %w", suggest.Shorten(text), s.RoleName(), err)
	} else if err != nil {
		return nil, fmt.Errorf("genome %q does not fit the %s world: %w", suggest.Shorten(text), s.Name, err)
	}
	return m, nil
}

// Adopt returns a saved machine in this world's numbering.
func Adopt(s sim.Spec, name string, file fsm.File) (fsm.File, error) {
	adopted, err := file.For(s.Vocabulary())
	if err != nil && file.World != "" && file.World != s.Name {
		return fsm.File{}, fmt.Errorf("%s: this machine is for the %s world, not %s (%w)", name, file.World, s.Name, err)
	}
	if err := fitsRole(s, file, err); err != nil {
		return fsm.File{}, fmt.Errorf("%s: %w", name, err)
	}
	adopted.World, adopted.Role, adopted.TickSeconds = s.Name, s.RoleName(), cmp.Or(s.TickSeconds, file.TickSeconds)
	return adopted, nil
}

// fitsRole words a misfit by the roles. Two roles with the same names for everything can swap machines.
func fitsRole(s sim.Spec, file fsm.File, misfit error) error {
	if len(s.Roles) == 0 {
		if _, err := file.For(s.AsCrew().Vocabulary()); misfit != nil && err == nil {
			return fmt.Errorf("this machine is for a scenario with several agents (%w)", misfit)
		}
		return misfit
	}
	if meant, err := s.FindRole(file.Role); err == nil && !reflect.DeepEqual(s.For(meant).Vocabulary(), s.Vocabulary()) {
		return fmt.Errorf("this machine is for the role %s, not %s", s.Roles[meant].Name, s.RoleName())
	}
	if misfit == nil {
		return nil
	}
	for role, other := range s.Roles {
		if _, err := file.For(s.For(role).Vocabulary()); err == nil {
			return fmt.Errorf("this machine fits the role %s, not %s (%w)", other.Name, s.RoleName(), misfit)
		}
	}
	return fmt.Errorf("this machine does not fit the role %s: %w", s.RoleName(), misfit)
}

// MachineFile returns m ready to be saved.
func MachineFile(s sim.Spec, m *fsm.Machine) fsm.File {
	return fsm.File{World: s.Name, Role: s.RoleName(), TickSeconds: s.TickSeconds, Vocabulary: s.Vocabulary(), Machine: m}
}
