package evaluator

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

type request struct {
	Protocol int             `json:"protocol"`
	ID       int64           `json:"id"`
	Seed     uint64          `json:"seed"`
	Machine  json.RawMessage `json:"machine"`
	Senses   bool            `json:"senses,omitempty"` // they would be of use
}

type reply struct {
	ID      int64       `json:"id"`
	Fitness *float64    `json:"fitness"`
	Solved  bool        `json:"solved"`
	Goal    *float64    `json:"goal"`
	Fired   [][2]int    `json:"fired"`
	Senses  [][]reading `json:"senses"`
	Error   string      `json:"error"`
}

type task struct{ *world }

func (task) NewScene(uint64, []sim.Agent) (sim.Scene, error) {
	return nil, errors.New("an evaluator gives scores, and no scene to step through")
}

var _ sim.FastTask = task{}

func (t task) NewScorer(sim.Agent) (sim.Scorer, error) { return &scorer{world: t.world}, nil }

type scorer struct {
	*world
	tape *fsm.Tape
}

var _ sim.Recorder = (*scorer)(nil)

func (s *scorer) Record(tape *fsm.Tape) { s.tape = tape }

func (s *scorer) Score(m *fsm.Machine, layout uint64, out *sim.Outcome) error {
	machine, err := setup.MachineFile(s.spec, m).PlainJSON()
	if err != nil {
		return err
	}
	// Any language keeps 31 bits exact.
	sent := request{1, s.pool.requests.Add(1), layout >> 33, machine, s.tape != nil}
	line, err := jsonfile.EncodeLine(sent)
	if err != nil {
		return err
	}
	line, err = s.pool.ask(line)
	if err != nil {
		return err
	}
	var got reply
	switch err := json.Unmarshal(line, &got); {
	case err != nil && got.Senses != nil:
		return s.pool.errorf(`answered %s, whose "senses" must be rows of numbers, true and false: %v`, quoted(line), err)
	case err != nil:
		return s.pool.errorf("answered %s, which is not a JSON object with a numeric \"fitness\" (JSON has no NaN); print anything else to stderr", quoted(line))
	case got.Error != "":
		return s.pool.errorf("reported: %s", got.Error)
	case got.ID != sent.ID:
		return s.pool.errorf(`answered %s to the request with "id" %d`, quoted(line), sent.ID)
	case got.Fitness == nil || math.Abs(*got.Fitness) > 1e15 || got.Goal != nil && math.Abs(*got.Goal) > 1e15:
		return s.pool.errorf(`answered %s, which lacks a "fitness" within 1e15 of 0`, quoted(line))
	}
	out.Set(got.Solved, nil, *got.Fitness, *cmp.Or(got.Goal, got.Fitness))
	if got.Senses != nil {
		return s.replay(m, got, out)
	} else if s.tape != nil {
		s.tape.Erase()
	}
	out.State = m.Start
	for _, pair := range got.Fired {
		edge := fsm.Edge{State: pair[0] - 1, Index: pair[1] - 1}
		if edge.State < 0 || edge.State >= len(m.States) || edge.Index < 0 || edge.Index >= len(m.States[edge.State].Transitions) {
			return s.pool.errorf(`says that transition %d of state %d fired, but there is none; both count from 1`, pair[1], pair[0])
		}
		out.State = m.States[edge.State].Transitions[edge.Index].To
		if !slices.Contains(out.Fired, edge) {
			out.Fired = append(out.Fired, edge)
		}
	}
	if got.Fired == nil { // any may have
		for _, state := range m.Reachable() {
			for index := range m.States[state].Transitions {
				out.Fired, out.State = append(out.Fired, fsm.Edge{State: state, Index: index}), state
			}
		}
	}
	return nil
}
