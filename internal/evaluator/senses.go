package evaluator

import (
	"slices"

	"github.com/mooreland/mooreland/sim"
)

// A tick is what the judge's agent could sense before it.
type tick struct {
	conditions int
	readings   []reading // the conditions, then the sensors
}

func (t tick) Condition(number int) bool { return t.readings[number-1] != 0 }
func (t tick) Sensor(number int) float64 { return float64(t.readings[t.conditions+number-1]) }
func (tick) Enter(int)                   {}
func (tick) Update(int)                  {}
func (tick) Exit(int)                    {}

func (p *Pool) checkSenses(spec sim.Spec, got *Score) error {
	width := len(spec.Conditions) + len(spec.Sensors)
	wrong := slices.IndexFunc(got.Senses, func(row []reading) bool { return len(row) != width })
	if wrong < 0 {
		return nil
	}
	whose := ""
	if role := spec.RoleName(); role != "" {
		whose = " of the role " + role
	}
	return p.errorf(`has %d values in row %d of "senses"%s, but there are %d: the conditions, then the sensors`, len(got.Senses[wrong]), wrong+1, whose, width)
}
