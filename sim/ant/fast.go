package ant

import (
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
)

// A scorer looks transitions up in a table: with one condition, a state has
// only two cases. A machine with timers is stepped as on screen.
type scorer struct {
	ant
	cases [2 * fsm.MaxStates]reaction // by state, without and with food ahead
}

type reaction struct {
	edge   fsm.Edge
	to     int
	action int // 0 for none
	fires  bool
	fired  bool
}

// sight is senses that always give one answer.
type sight bool

func (s sight) Condition(int) bool { return bool(s) }
func (sight) Sensor(int) float64   { return 0 }

var _ sim.FastTask = (*task)(nil)

// NewScorer implements [sim.FastTask].
func (t *task) NewScorer(sim.Agent) (sim.Scorer, error) {
	return &scorer{ant: ant{task: t, runner: &fsm.Runner{}}}, nil
}

func first(actions []int) int {
	if len(actions) == 0 {
		return 0
	}
	return actions[0]
}

func react(m *fsm.Machine, state int, food sight) reaction {
	for index, t := range m.States[state].Transitions {
		if t.Guard.Holds(food, 0) {
			// One of the two lists is always empty.
			return reaction{edge: fsm.Edge{State: state, Index: index}, to: t.To, action: first(t.Actions) + first(m.States[t.To].Actions), fires: true}
		}
	}
	return reaction{}
}

// Score implements [sim.Scorer].
func (s *scorer) Score(m *fsm.Machine, _ uint64, out *sim.Outcome) error {
	if m.Wait() > 0 {
		s.reset()
		s.runner.Load(m)
		for !s.Over() {
			s.step()
		}
		s.Outcome(out)
		return nil
	}
	for state := range m.States {
		s.cases[2*state], s.cases[2*state+1] = react(m, state, false), react(m, state, true)
	}
	state, action, fired := m.Start, first(m.States[m.Start].Actions), out.Fired[:0]
	s.reset()
	for ; !s.Over(); s.steps++ {
		index := 2 * state
		if s.Condition(1) {
			index++
		}
		if r := &s.cases[index]; r.fires {
			if twin := &s.cases[index^1]; !r.fired && !(twin.fired && twin.edge == r.edge) {
				fired = append(fired, r.edge)
			}
			state, action, r.fired = r.to, r.action, true
		}
		s.act(action)
	}
	*out = sim.Outcome{Measures: append(out.Measures[:0], float64(s.eaten), float64(s.steps)), Solved: s.eaten == s.task.food, Fired: fired, State: state}
	return nil
}
