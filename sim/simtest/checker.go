package simtest

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"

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
	stage  sim.Stage // kept like the scorer
}

// NewChecker returns a checker for a task of the world that has this Spec.
func NewChecker(spec sim.Spec, task sim.Task) *Checker { return &Checker{spec: spec, task: task} }

// Check plays an episode several times over, and returns its outcome, or the first of these that does not hold:
//
//   - it ends, with a finite number for each measure that is declared;
//   - the same layout gives the same result, also while another scene is played;
//   - drawing, inspecting and asking for the outcome change nothing;
//   - a snapshot and its scene both go on as the scene would have;
//   - for one agent, the fast simulator gives the scene's outcome, also while it records;
//   - for several, the task's stage gives the scene's outcomes and tapes;
//   - with roles, each agent has its own Thing, runner and outcome, and the above holds for every one.
//
// In a world with roles it takes all the agents, role by role.
func (c *Checker) Check(layout uint64, agents ...sim.Agent) (sim.Outcome, error) {
	return c.inEpisode(layout, agents, func(e episode, want ending) error {
		if err := c.keepsRoles(e, want); err != nil {
			return err
		}
		for _, check := range []func(ending) error{e.repeats, e.ignoresOnlookers, e.snapshotsAlike} {
			if err := check(want); err != nil {
				return err
			}
		}
		if len(agents) > 1 || e.roles {
			return c.stagesAlike(e, want)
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
			err = fmt.Errorf("%w\non layout %d, with %s", err, layout, c.describe(agents))
		}
	}()
	defer catch(&err)
	e := episode{c.task, layout, agents, len(c.spec.Roles) > 0}
	want := e.finish(e.begin(), nil)
	if err := soundOutcome(c.specOf(agents, 0), want.outcome); err != nil {
		return want.outcome, err
	}
	return want.outcome, check(e, want)
}

func soundOutcome(spec sim.Spec, out sim.Outcome) error {
	if err := cmp.Or(out.Err, spec.CheckOutcome(&out)); err != nil {
		return err
	}
	if bad := slices.IndexFunc(out.Measures, func(x float64) bool { return math.IsNaN(x - x) }); bad >= 0 {
		return fmt.Errorf("the measure %q is %v", spec.Measures[bad].Name, out.Measures[bad])
	}
	return nil
}

// describe tells what drives the first agent of each role.
func (c *Checker) describe(agents []sim.Agent) string {
	var drivers []string
	for i, agent := range agents {
		switch spec := c.specOf(agents, i); {
		case i > 0 && agent.Role == agents[i-1].Role:
		case agent.Machine == nil:
			drivers = append(drivers, "the built-in agent "+agent.Builtin)
		case len(spec.Roles) == 0:
			drivers = append(drivers, "this machine:\n"+spec.Vocabulary().Describe(agent.Machine))
		default:
			drivers = append(drivers, "this machine for the role "+spec.RoleName()+":\n"+spec.Vocabulary().Describe(agent.Machine))
		}
	}
	return strings.Join(drivers, "and ")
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
