package evaluator

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/sim"
)

// A description is what the machines may use.
type description struct {
	Actions     []action `json:"actions"`
	Conditions  []string `json:"conditions,omitempty"`
	Sensors     []sensor `json:"sensors,omitempty"`
	Timers      bool     `json:"timers,omitempty"` // the judge knows "after"
	TickSeconds float64  `json:"tick_seconds,omitempty"`

	Protocol json.RawMessage `json:"protocol,omitempty"` // it may be echoed, but with no roles it is 1
}

// An action is written as its name or, with rules, as an object.
type action struct{ ruledAction }

type ruledAction struct {
	Name     string   `json:"name"`
	Requires []string `json:"requires,omitempty"`
	MinTicks float64  `json:"min_ticks,omitempty"`
}

func (a action) ruled() bool { return len(a.Requires) > 0 || a.MinTicks != 0 }

func (a action) MarshalJSON() ([]byte, error) {
	if a.ruled() {
		return jsonfile.EncodeLine(a.ruledAction)
	}
	return jsonfile.EncodeLine(a.Name)
}

func (a *action) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &a.Name)
	} else if data[0] != '{' {
		return fmt.Errorf(`an action is a name in quotes or an object with a "name", not %s`, suggest.Shorten(string(data)))
	}
	ruled, err := jsonfile.ParseExact[ruledAction](`(in "actions")`, string(data))
	if err == nil {
		a.ruledAction = *ruled
	}
	return err
}

type sensor struct {
	Name string  `json:"name"`
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Step float64 `json:"step,omitempty"`
}

func descriptionOf(spec sim.Spec) description {
	d := description{Conditions: spec.Vocabulary().Conditions}
	for _, term := range spec.Actions {
		a := action{ruledAction{Name: term.Name}}
		for _, rule := range spec.Rules {
			if rule.Action == a.Name {
				a.Requires, a.MinTicks = append(a.Requires, rule.Requires...), max(a.MinTicks, float64(rule.MinTicks))
			}
		}
		d.Actions = append(d.Actions, a)
	}
	for _, s := range spec.Sensors {
		d.Sensors = append(d.Sensors, sensor{s.Name, s.Min, s.Max, s.Step})
	}
	return d
}

// declare adds all that is described to a spec. A judge that has never heard of timers gets none.
func (d *description) declare(spec *sim.Spec) error {
	if d.TickSeconds < 0 || d.TickSeconds > 3600 {
		return errors.New(`"tick_seconds" must be above 0, and at most 3600`)
	}
	spec.NoTimers, spec.TickSeconds = !d.Timers, d.TickSeconds
	for _, a := range d.Actions {
		spec.Actions = append(spec.Actions, sim.Term{Name: a.Name})
		if err := d.checkRules(a); err != nil {
			return fmt.Errorf("the action %q: %w", a.Name, err)
		}
		if a.ruled() {
			spec.Rules = append(spec.Rules, sim.ActionRule{Action: a.Name, Requires: a.Requires, MinTicks: int(a.MinTicks)})
			spec.NoTimers = spec.NoTimers && a.MinTicks == 0
		}
	}
	for _, name := range d.Conditions {
		spec.Conditions = append(spec.Conditions, sim.Term{Name: name})
	}
	for _, s := range d.Sensors {
		s.Step = cmp.Or(s.Step, (s.Max-s.Min)/20)
		if !(s.Min < s.Max && s.Step >= 1e-9 && s.Max-s.Min < 1e15) {
			return fmt.Errorf(`the sensor %q needs a "max" above its "min", and a "step" above 0`, s.Name)
		}
		spec.Sensors = append(spec.Sensors, sim.Sensor{Term: sim.Term{Name: s.Name}, Min: s.Min, Max: s.Max, Step: s.Step})
	}
	v := spec.Vocabulary()
	for _, names := range [][]string{v.Actions, slices.Concat(v.Conditions, v.Sensors)} {
		distinct := slices.Compact(slices.Sorted(slices.Values(strings.Split(strings.ToLower(strings.Join(names, "\x00")), "\x00"))))
		if len(names) > 64 || len(distinct) != len(names) || distinct[0] == "" {
			return errors.New(`it needs 1 to 64 "actions", and 1 to 64 "conditions" and "sensors", each with a name of its own`)
		}
	}
	return nil
}

func (d *description) checkRules(a action) error {
	if a.MinTicks != math.Round(a.MinTicks) || a.MinTicks < 0 || a.MinTicks > fsm.MaxTimer {
		return fmt.Errorf(`"min_ticks" must be a whole number from 0 to %d, not %g`, fsm.MaxTimer, a.MinTicks)
	}
	for _, name := range a.Requires {
		if !slices.Contains(d.Conditions, name) {
			return suggest.Unknown("condition", name, d.Conditions)
		}
	}
	return nil
}
