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

// react fills in one case, unless that depends on a timer. The op is that of the tests which hold.
func react(r *reaction, m *fsm.Machine, state int, op fsm.Op) (known bool) {
	transitions := m.States[state].Transitions
next:
	for index := range transitions {
		t := &transitions[index]
		for _, test := range t.Guard {
			if test.Timed() {
				return false
			} else if test.Op != op {
				continue next
			}
		}
		// One of the two lists is always empty.
		*r = reaction{edge: fsm.Edge{State: state, Index: index}, to: t.To, action: first(t.Actions) + first(m.States[t.To].Actions), fires: true}
		return true
	}
	*r = reaction{}
	return true
}

func (s *scorer) stepThrough(m *fsm.Machine, out *sim.Outcome) {
	s.reset()
	s.runner.Load(m)
	for !s.Over() {
		s.step()
	}
	s.Outcome(out)
}

// Score implements [sim.Scorer].
func (s *scorer) Score(m *fsm.Machine, _ uint64, out *sim.Outcome) error {
	for state := range m.States {
		if !react(&s.cases[2*state], m, state, fsm.Not) || !react(&s.cases[2*state+1], m, state, fsm.Is) {
			s.stepThrough(m, out)
			return nil
		}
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
