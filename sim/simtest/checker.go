package simtest

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"runtime/debug"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
)

// mostTicks is where an episode is taken to be endless.
const mostTicks = 10_000_000

// A Checker checks episodes of one task. It serves one goroutine.
type Checker struct {
	spec   sim.Spec
	task   sim.Task
	scorer sim.Scorer // kept, so that what one episode leaves behind meets the next
	body   sim.Agent  // that the scorer was made for
	scored sim.Outcome
}

// NewChecker returns a checker for a task of the world that has this Spec.
func NewChecker(spec sim.Spec, task sim.Task) *Checker { return &Checker{spec: spec, task: task} }

// Check plays an episode several times over, and returns its outcome, or the first of these that does not hold:
//
//   - it ends, with a finite number for each measure that is declared;
//   - the same layout gives the same result, also while another scene is played;
//   - drawing, inspecting and asking for the outcome change nothing;
//   - a snapshot and its scene both go on as the scene would have;
//   - for one agent, the fast simulator gives the scene's outcome, also while it records.
func (c *Checker) Check(layout uint64, agents ...sim.Agent) (sim.Outcome, error) {
	return c.inEpisode(layout, agents, func(e episode, want ending) error {
		for _, check := range []func(ending) error{e.repeats, e.ignoresOnlookers, e.snapshotsAlike} {
			if err := check(want); err != nil {
				return err
			}
		}
		if len(agents) > 1 {
			return nil
		}
		return c.scoresAlike(e, want.outcome, true)
	})
}

// CheckScorer is the quick part of Check, for thousands of episodes: the fast simulator gives the scene's outcome.
func (c *Checker) CheckScorer(layout uint64, agent sim.Agent) (sim.Outcome, error) {
	return c.inEpisode(layout, []sim.Agent{agent}, func(e episode, want ending) error { return c.scoresAlike(e, want.outcome, false) })
}

func (c *Checker) inEpisode(layout uint64, agents []sim.Agent, check func(episode, ending) error) (out sim.Outcome, err error) {
	defer func() {
		if err != nil && len(agents) > 0 {
			err = fmt.Errorf("%w\non layout %d, with %s", err, layout, c.describe(agents[0]))
		}
	}()
	defer catch(&err)
	e := episode{c.task, layout, agents}
	want := finish(e.begin(), nil)
	if err := cmp.Or(want.outcome.Err, c.spec.CheckOutcome(&want.outcome)); err != nil {
		return want.outcome, err
	}
	if bad := slices.IndexFunc(want.outcome.Measures, func(x float64) bool { return math.IsNaN(x - x) }); bad >= 0 {
		return want.outcome, fmt.Errorf("the measure %q is %v", c.spec.Measures[bad].Name, want.outcome.Measures[bad])
	}
	return want.outcome, check(e, want)
}

func (c *Checker) describe(agent sim.Agent) string {
	if agent.Machine == nil {
		return "the built-in agent " + agent.Builtin
	}
	return "this machine:\n" + c.spec.Vocabulary().Describe(agent.Machine)
}

// A fault is the panic with which a check gives up.
type fault struct{ error }

// catch turns a panic, the world's or ours, into an error.
func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case fault:
		*err = cause.error
	default:
		*err = fmt.Errorf("the world panicked: %v\n%s", cause, debug.Stack())
	}
}

func (c *Checker) scoresAlike(e episode, want sim.Outcome, thoroughly bool) (err error) {
	fast, ok := c.task.(sim.FastTask)
	if !ok {
		return nil
	}
	body, m := e.agents[0], e.agents[0].Machine
	body.Machine = nil
	if c.scorer == nil || !reflect.DeepEqual(body, c.body) {
		c.body = body
		c.scorer, err = fast.NewScorer(body)
		if err != nil {
			return err
		}
	}
	score := func(how string) error {
		if err := c.scorer.Score(m, e.layout, &c.scored); err != nil {
			return fmt.Errorf("the fast simulator failed%s: %w", how, err)
		} else if !sameOutcome(c.scored, want) {
			return fmt.Errorf("the fast simulator differs from the scene%s:\nfast     %+v\nstepwise %+v", how, c.scored, want)
		}
		return nil
	}
	if err := score(""); err != nil || !thoroughly {
		return err
	}
	if recorder, ok := c.scorer.(sim.Recorder); ok && m != nil && len(c.spec.Conditions) <= fsm.MaxTaped {
		recorder.Record(fsm.NewTape(len(c.spec.Conditions), len(c.spec.Sensors)))
		defer recorder.Record(nil)
		return score(" while it records")
	}
	return score(" the second time")
}

func sameOutcome(a, b sim.Outcome) bool {
	return slices.Equal(a.Measures, b.Measures) && a.Solved == b.Solved && slices.Equal(a.Fired, b.Fired) && a.State == b.State && a.Err == nil && b.Err == nil
}
