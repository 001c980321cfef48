package fsm_test

import (
	"testing"

	"github.com/mooreland/mooreland/fsm"
)

// clock senses the tick, and its one condition holds in tick 7 alone.
type clock int

func (c clock) Condition(int) bool { return c == 7 }
func (c clock) Sensor(int) float64 { return float64(c) }
func (clock) Enter(int)            {}
func (clock) Update(int)           {}
func (clock) Exit(int)             {}

func TestATapeIsBoundedAndKeepsAnEvenSample(t *testing.T) {
	for _, sensors := range []int{1, 3, 64} {
		tape := fsm.NewTape(1, sensors)
		for _, ticks := range []int{20_000, 50} {
			runner := fsm.NewRunner(&fsm.Machine{States: []fsm.State{{Transitions: []fsm.Transition{{Guard: fsm.Guard{{Input: 1}}}}}}})
			runner.Record(tape)
			for tick := range ticks {
				runner.Tick(clock(tick))
			}
			kept := tape.Clone()
			if bytes := 8 * (1 + sensors) * kept.Len(); kept.Whole() != (ticks == 50) || bytes > 64<<10 || !kept.Whole() && bytes > 4<<10 {
				t.Errorf("%d ticks of %d sensors take %d bytes; whole: %v", ticks, sensors, bytes, kept.Whole())
			}
			stride := int(kept.At(1).Sensor(sensors))
			if rose, fell := kept.Changed(); kept.Ticks() != ticks || kept.Changes() != 1 || rose != 1 || fell != 1 || kept.Len() != (ticks+stride-1)/stride {
				t.Errorf("%d ticks, %d moments with a stride of %d; changes %b and %b", kept.Ticks(), kept.Len(), stride, rose, fell)
			}
			for i := range kept.Len() {
				if at := kept.At(i); at.Sensor(1) != float64(i*stride) || at.Condition(1) != (i*stride == 7) {
					t.Fatalf("moment %d of %d is tick %v", i, kept.Len(), at.Sensor(1))
				}
			}
		}
	}
}
