package adapt

import (
	"errors"
	"fmt"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/sim"
)

// A Recorder notes what one agent senses and does, whoever drives it.
type Recorder struct {
	runner  *fsm.Runner
	tape    *fsm.Tape
	actions [][]int
}

// NewRecorder begins at the next tick. The spec is that of the agent's role.
func NewRecorder(spec sim.Spec, runner *fsm.Runner) (*Recorder, error) {
	if runner == nil {
		return nil, errors.New("in this world a player's keys are not a machine's actions, so there can be no trace")
	} else if len(spec.Conditions) > fsm.MaxTaped {
		return nil, fmt.Errorf("the world is over the limit of %d conditions for a trace", fsm.MaxTaped)
	}
	r := &Recorder{runner: runner, tape: fsm.NewLongTape(len(spec.Conditions), len(spec.Sensors))}
	runner.Record(r.tape)
	return r, nil
}

// Note follows each tick of the scene.
func (r *Recorder) Note() {
	r.actions = r.actions[:min(len(r.actions), r.tape.Ticks())] // a world may start its machine again
	for len(r.actions) < r.tape.Ticks() {
		r.actions = append(r.actions, r.runner.Actions())
	}
}

// Episode returns the play so far.
func (r *Recorder) Episode() (episode tracefile.Episode, err error) {
	if !r.tape.Whole() {
		return nil, errors.New("the game is too long to keep all that was sensed in it")
	}
	for tick, actions := range r.actions {
		episode = append(episode, tracefile.Tick{Sensed: r.tape.At(tick), Actions: actions})
	}
	return episode, nil
}
