package evaluator

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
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

// replay runs the machine over what was sensed, which tells what fired and fills the tape.
func (s *scorer) replay(m *fsm.Machine, got *answer, out *sim.Outcome) error {
	conditions, sensors := len(s.spec.Conditions), len(s.spec.Sensors)
	if wrong := slices.IndexFunc(got.Senses, func(row []reading) bool { return len(row) != conditions+sensors }); wrong >= 0 {
		return s.pool.errorf(`has %d values in row %d of "senses", but there are %d: the conditions, then the sensors`, len(got.Senses[wrong]), wrong+1, conditions+sensors)
	}
	runner := fsm.NewRunner(m)
	runner.Record(s.tape)
	for _, row := range got.Senses {
		runner.Tick(tick{conditions, row})
	}
	out.Fired, out.State = append(out.Fired, runner.Fired()...), runner.State()
	return nil
}
