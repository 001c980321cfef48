package worlds

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/pong"
	"github.com/mooreland/mooreland/sim/race"
)

// replay follows a machine along a tape.
func replay(m *fsm.Machine, tape *fsm.Tape) (fired []fsm.Edge, state int) {
	cursor := fsm.Cursor{State: m.Start}
	for tick := range tape.Len() {
		state = cursor.State
		index := cursor.Step(m, tape.At(tick))
		if index >= 0 {
			if edge := (fsm.Edge{State: state, Index: index}); !slices.Contains(fired, edge) {
				fired = append(fired, edge)
			}
		}
	}
	return fired, cursor.State
}

func TestRecordingChangesNothingAndMissesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, world := range []sim.World{pong.World{}, race.World{}} {
		spec, scenario := world.Spec(), must.Get(setup.NewWorlds(world).Scenarios())[0]
		task, tape := must.Get(scenario.Task(scenario.Maps[0])), fsm.NewTape(len(spec.Conditions), len(spec.Sensors))
		scorer, whole := must.Get(sim.NewScorer(task, sim.Agent{})), 0
		for layout := range uint64(30) {
			m := fsmtest.Machine(r, spec.Vocabulary(), 4)
			var taped, plain sim.Outcome
			scorer.(sim.Recorder).Record(tape)
			must.Do(scorer.Score(m, layout, &taped))
			if fired, state := replay(m, tape); tape.Whole() && (!slices.Equal(fired, taped.Fired) || state != taped.State) {
				t.Fatalf("%s: the tape gives %v and state %d, but the episode %+v", spec.Name, fired, state, taped)
			} else if tape.Whole() {
				whole++
			}
			tape.Erase()
			scorer.(sim.Recorder).Record(nil)
			must.Do(scorer.Score(m, layout, &plain))
			if !reflect.DeepEqual(taped, plain) || tape.Len() > 0 {
				t.Fatalf("%s: %+v with a tape, but %+v and %d moments without", spec.Name, taped, plain, tape.Len())
			}
		}
		if whole < 5 {
			t.Errorf("%s: only %d tapes were whole", spec.Name, whole)
		}
	}
}
