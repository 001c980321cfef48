package evaluator

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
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

type task struct{ *world }

func (task) NewScene(uint64, []sim.Agent) (sim.Scene, error) {
	return nil, errors.New("an evaluator gives scores, and no scene to step through")
}

var _ sim.FastTask = task{}

func (t task) NewScorer(sim.Agent) (sim.Scorer, error) {
	return &scorer{world: t.world, ctx: context.Background()}, nil
}

type scorer struct {
	*world
	tape *fsm.Tape
	ctx  context.Context
}

var _ sim.Stoppable = (*scorer)(nil)

func (s *scorer) StopWith(ctx context.Context) { s.ctx = ctx }

var _ sim.Recorder = (*scorer)(nil)

func (s *scorer) Record(tape *fsm.Tape) { s.tape = tape }

// judge asks for one episode, and reports a judge that has said otherwise of it.
func (s *scorer) judge(machine []byte, seed uint64) (*answer, verdict, error) {
	sent := request{1, s.pool.requests.Add(1), seed, machine, s.tape != nil}
	line, err := jsonfile.EncodeLine(sent)
	if err == nil {
		line, err = s.pool.ask(s.ctx, line)
	}
	if err != nil {
		return nil, verdict{}, err
	}
	got, err := s.pool.readAnswer(line, sent.ID)
	if err != nil {
		return nil, verdict{}, err
	}
	now := verdict{*got.Fitness, *cmp.Or(got.Goal, got.Fitness), got.Solved}
	earlier, askAgain := s.pool.memory.note(machine, seed, now)
	if earlier != now {
		s.pool.warnf("repeat", "answered the same request differently: for one machine and seed %d, first %s, and then %s. "+
			"Draw all chance from the seed, and keep nothing between episodes, or results cannot be trusted or repeated", seed, earlier, now)
	}
	if askAgain {
		_, _, err = s.judge(machine, seed)
	}
	return got, now, err
}

func (s *scorer) Score(m *fsm.Machine, layout uint64, out *sim.Outcome) error {
	if s.spec.NoTimers && m.Wait() > 0 {
		s.pool.warnf("timers", `is given a machine with timers, such as {"after": 20}, but has not described itself with "timers": true`)
	}
	machine, err := setup.MachineFile(s.spec, m).PlainJSON()
	if err != nil {
		return err
	}
	got, verdict, err := s.judge(machine, layout>>33) // any language keeps 31 bits exact
	if err != nil {
		return err
	}
	out.Set(verdict.solved, nil, verdict.fitness, verdict.goal)
	if got.Senses != nil {
		return s.replay(m, got, out)
	} else if s.tape != nil {
		s.tape.Erase()
	}
	out.State = m.Start
	for _, pair := range got.Fired {
		edge := fsm.Edge{State: int(pair[0]) - 1, Index: int(pair[1]) - 1}
		if edge.State < 0 || edge.State >= len(m.States) || edge.Index < 0 || edge.Index >= len(m.States[edge.State].Transitions) {
			return s.pool.errorf(`says that transition %g of state %g fired, but there is none; both count from 1`, pair[1], pair[0])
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
