package evaluator

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/sim"
)

const (
	teamProtocol = 2
	mostRoles    = 16
)

// A teamDescription is one of protocol 2. The names outside its roles belong to them all.
type teamDescription struct {
	Protocol    float64           `json:"protocol,omitempty"`
	Roles       []roleDescription `json:"roles"`
	Timers      bool              `json:"timers,omitempty"`
	TickSeconds float64           `json:"tick_seconds,omitempty"`
	Vocabulary
}

type roleDescription struct {
	Name  string   `json:"name"`
	Count *float64 `json:"count,omitempty"`
	Vocabulary
}

// A Vocabulary is the names of one role, or of all.
type Vocabulary struct {
	Actions    []action `json:"actions,omitempty"`
	Conditions []string `json:"conditions,omitempty"`
	Sensors    []sensor `json:"sensors,omitempty"`
}

// describesRoles leaves a judge of protocol 1 free to have a key "roles" of its own.
func describesRoles(text string) bool {
	var keys struct{ Roles, Actions json.RawMessage }
	_ = json.Unmarshal([]byte(text), &keys) // the description's reader says what is wrong
	return keys.Roles != nil && (asksForRoles(text) || keys.Actions == nil)
}

func asksForRoles(text string) bool {
	var keys struct{ Protocol float64 }
	_ = json.Unmarshal([]byte(text), &keys) // one that is no number asks for nothing
	return keys.Protocol >= teamProtocol
}

func teamDescriptionOf(spec sim.Spec, params sim.Values) (teamDescription, error) {
	d := teamDescription{Protocol: teamProtocol}
	counts, err := spec.Counts(params)
	for role, count := range counts {
		own := descriptionOf(spec.For(role))
		d.Roles = append(d.Roles, roleDescription{spec.Roles[role].Name, new(float64(count)), Vocabulary{own.Actions, own.Conditions, own.Sensors}})
	}
	return d, err
}

func declareRoles(name, text string, spec *sim.Spec) error {
	d, err := jsonfile.Parse[teamDescription](name, text)
	if err != nil {
		return err
	} else if err := d.declare(spec); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (d *teamDescription) declare(spec *sim.Spec) error {
	if d.Protocol > teamProtocol {
		return fmt.Errorf("it is of protocol %g, and this Mooreland knows only 1 and 2", d.Protocol)
	} else if len(d.Roles) == 0 || len(d.Roles) > mostRoles {
		return fmt.Errorf(`it needs 1 to %d "roles"`, mostRoles)
	}
	spec.NoTimers = true
	for _, role := range d.Roles {
		if err := d.addRole(role, spec); err != nil {
			return fmt.Errorf("the role %q: %w", role.Name, err)
		}
	}
	_, err := spec.Counts(sim.Defaults(spec.Params))
	return err
}

func (d *teamDescription) addRole(role roleDescription, spec *sim.Spec) error {
	own := description{
		Actions: slices.Concat(d.Actions, role.Actions), Conditions: slices.Concat(d.Conditions, role.Conditions), Sensors: slices.Concat(d.Sensors, role.Sensors),
		Timers: d.Timers, TickSeconds: d.TickSeconds,
	}
	count := *cmp.Or(role.Count, new(1.0))
	_, unknown := spec.FindRole(role.Name)
	switch {
	case !regexp.MustCompile(`^[A-Za-z]\w{0,99}$`).MatchString(role.Name):
		return errors.New(`its "name" must be letters, digits and _, and start with a letter`)
	case unknown == nil:
		return errors.New("it is declared twice")
	case count < 1 || count > sim.MostAgents || count != math.Round(count):
		return fmt.Errorf(`its "count" must be a whole number from 1 to %d, not %g`, sim.MostAgents, count)
	case len(own.Actions) == 0:
		return errors.New(`it has no "actions"`)
	}
	var alone sim.Spec
	err := own.declare(&alone)
	counter := sim.Param{Name: "count_" + role.Name, Help: "Agents of the role " + role.Name, Default: count, Min: 1, Max: sim.MostAgents, Whole: true}
	spec.NoTimers, spec.TickSeconds, spec.Params = spec.NoTimers && alone.NoTimers, alone.TickSeconds, append(spec.Params, counter)
	spec.Roles = append(spec.Roles, sim.Role{
		Term: sim.Term{Name: role.Name}, Count: counter.Name, Actions: alone.Actions, Conditions: alone.Conditions, Sensors: alone.Sensors, Rules: alone.Rules,
	})
	return err
}
