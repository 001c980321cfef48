package evaluator

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/mooreland/mooreland/fsm"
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

var errNoScene = errors.New("an evaluator gives scores, and no scene to step through")

func (task) NewScene(uint64, []sim.Agent) (sim.Scene, error) { return nil, errNoScene }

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

// seedOf has 31 bits, which any language keeps exact.
func seedOf(layout uint64) uint64 { return layout >> 33 }

func (p *Pool) encode(spec sim.Spec, m *fsm.Machine) ([]byte, error) {
	if spec.NoTimers && m.Wait() > 0 {
		p.warnf("timers", `is given a machine with timers, such as {"after": 20}, but has not described itself with "timers": true`)
	}
	return setup.MachineFile(spec, m).PlainJSON()
}

func (s *scorer) judge(machine []byte, seed uint64) (*answer, error) {
	sent := request{1, s.pool.requests.Add(1), seed, machine, s.tape != nil}
	line, err := ask(s.ctx, s.pool, sent)
	if err != nil {
		return nil, err
	}
	got, err := s.pool.readAnswer(line, sent.ID)
	if err == nil && s.pool.remember(machine, seed, got.verdict().String()) {
		_, err = s.judge(machine, seed)
	}
	return got, err
}

func (s *scorer) Score(m *fsm.Machine, layout uint64, out *sim.Outcome) error {
	machine, err := s.pool.encode(s.spec, m)
	if err != nil {
		return err
	}
	got, err := s.judge(machine, seedOf(layout))
	if err == nil {
		err = s.pool.checkSenses(s.spec, &got.Score)
	}
	if err != nil {
		return err
	}
	runner := fsm.NewRunner(m)
	runner.Record(s.tape)
	for _, row := range got.Senses {
		runner.Tick(tick{len(s.spec.Conditions), row})
	}
	return s.pool.report(&got.Score, runner, out)
}

// report overwrites an outcome. The runner has been over the score's senses, if it has any.
func (p *Pool) report(got *Score, runner *fsm.Runner, out *sim.Outcome) error {
	m, verdict := runner.Machine(), got.verdict()
	out.Set(verdict.solved, runner, verdict.fitness, verdict.goal)
	if got.Senses != nil {
		return nil
	}
	for _, pair := range got.Fired {
		edge := fsm.Edge{State: int(pair[0]) - 1, Index: int(pair[1]) - 1}
		if edge.State < 0 || edge.State >= len(m.States) || edge.Index < 0 || edge.Index >= len(m.States[edge.State].Transitions) {
			return p.errorf(`says that transition %g of state %g fired, but there is none; both count from 1`, pair[1], pair[0])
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
