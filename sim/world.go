// Package sim says what a world is.
//
// To write a world, implement three things:
//
//   - a [World] declares itself in a [Spec], and binds a map and parameter
//     values into a [Task];
//   - a [Task] lays out a [Scene] for a seed;
//   - a [Scene] ticks, measures, and draws itself on a [Canvas].
//
// The commands, the panel, the inspector and the pictures all work from those.
// The rest is optional:
//
//   - a World may be a [MapReader], with a file format of its own, a
//     [MapArtist], which draws its objects in the editor, a [Printer] and [Revised];
//     package dialect lets it take scripts;
//   - a Task may be a [FastTask], with a quicker simulator, an [Aligner], a
//     [Reviewer], an [Exporter] and a [SlowTask]; that simulator may be a [Recorder], a
//     [Breaker] and [Stoppable];
//   - a Scene may be a [Snapshotter] for quick scrubbing, a [Sandbox] with things
//     that the user can move, [Playable], [Adjustable], [Framed] and a [Picker];
//   - a world may have several kinds of agent, each a [Role]. Its scenes are then
//     [Teamed], and its Task may be a [Stager].
package sim

import (
	"maps"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
)

// A Point is a position in world units, y up.
type Point = mapfmt.Point

// A World is a set of rules. It holds no state.
type World interface {
	Spec() Spec
	// NewTask says why not, if the map or the values do not suit the world.
	NewTask(m *mapfmt.Map, params Values) (Task, error)
}

// A Revised is a World whose rules have changed since runs were saved in format version 1.
type Revised interface {
	// FirstRules returns the world on which such a run replays as it did.
	FirstRules() World
}

// A Task is a world on one map with fixed parameters. It never changes, and is
// safe for concurrent use.
type Task interface {
	// NewScene lays out an episode. Equal arguments give equal scenes. There is
	// at least one agent, and each is built in or has a machine that fits.
	NewScene(layout uint64, agents []Agent) (Scene, error)
}

// A FastTask has a simulator for searches, which must give exactly the outcomes
// that ticking a scene does.
type FastTask interface {
	// NewScorer returns a scorer for the agent, whose machine it ignores.
	NewScorer(agent Agent) (Scorer, error)
}

// An Aligner is a Task in which what an agent does can shift all the chance that follows.
type Aligner interface {
	// Aligned returns a task with the same odds, in which two machines on one layout
	// meet the same luck as far as they can. The auto search compares machines there.
	Aligned() Task
}

// A Scorer plays whole episodes for one goroutine.
type Scorer interface {
	// Score overwrites out, reusing its slices. For a built-in agent m is nil.
	Score(m *fsm.Machine, layout uint64, out *Outcome) error
}

// A Recorder is a Scorer that can tell what its machine sensed. From that, a
// search draws guards, and foresees episodes in place of playing them. So an
// outcome must depend on the machine only through the calls that it makes, and
// the ticks in which a transition fires.
type Recorder interface {
	// Record has each later episode overwrite the tape. Nil ends that.
	Record(tape *fsm.Tape)
}

// A Breaker is a [Recorder] that can break off an episode which is going nowhere.
type Breaker interface {
	Recorder
	// ScoreWhile is Score, but ends when goOn says no. That is asked every
	// [GlanceTicks], with out as it stands, unless that cannot be told
	// yet. The questions may start over.
	ScoreWhile(m *fsm.Machine, layout uint64, out *Outcome, goOn func(ticks int) bool) error
}

// GlanceTicks are those between two looks at an episode under way.
const GlanceTicks = 2

// An Outcome is what an episode has come to.
type Outcome struct {
	Measures []float64 // in the order of the Spec's
	Solved   bool
	Fired    []fsm.Edge // by first firing; see [fsm.Runner.Fired]
	State    int        // that the machine is in
	Err      error      // why the episode broke off, if it did
}

// Set overwrites the outcome, reusing its slices. A built-in agent has no runner.
func (o *Outcome) Set(solved bool, runner *fsm.Runner, measures ...float64) {
	*o = Outcome{Measures: append(o.Measures[:0], measures...), Solved: solved, Fired: o.Fired[:0]}
	if runner != nil {
		o.Fired, o.State = append(o.Fired, runner.Fired()...), runner.State()
	}
}

// NoteFired adds the transitions that it lacks.
func (o *Outcome) NoteFired(fired []fsm.Edge) {
	for _, edge := range fired {
		if !slices.Contains(o.Fired, edge) {
			o.Fired = append(o.Fired, edge)
		}
	}
}

// An Agent is a body and what drives it: a machine, or a built-in agent.
type Agent struct {
	Role    int // among the Spec's, if it has any
	Machine *fsm.Machine
	Builtin string             // one of the Spec's, in place of a Machine
	At      *Point             // nil to let the layout place it
	Own     map[string]float64 // its own values of PerAgent parameters
}

// Driven reports whether the agent has a machine or is built in.
func (a Agent) Driven() bool { return a.Machine != nil || a.Builtin != "" }

// DrivenAs returns the agent with another's machine or built-in agent, and with
// that one's own values over its own.
func (a Agent) DrivenAs(driver Agent) Agent {
	a.Machine, a.Builtin = driver.Machine, driver.Builtin
	if len(driver.Own) > 0 {
		own := map[string]float64{}
		maps.Copy(own, a.Own)
		maps.Copy(own, driver.Own)
		a.Own = own
	}
	return a
}

// Transitions counts those of its machine; a built-in agent has none.
func (a Agent) Transitions() int {
	if a.Machine == nil {
		return 0
	}
	return a.Machine.Transitions()
}

// Param returns the agent's own value of a parameter, or else the shared one.
func (a Agent) Param(shared Values, name string) float64 {
	if value, ok := a.Own[name]; ok {
		return value
	}
	return shared.Float(name)
}
