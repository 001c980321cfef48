// Package sim says what a world is, and reads scenarios.
//
// To write a world, implement three things:
//
//   - a [World] declares itself in a [Spec], and binds a map and parameter
//     values into a [Task];
//   - a [Task] lays out a [Scene] for a seed;
//   - a [Scene] ticks, measures, and draws itself on a [Canvas].
//
// The commands, the panel, the inspector and the pictures all work from those.
// The rest is optional: [FastTask] for a quicker simulator, [Snapshotter] for
// quick scrubbing, [Sandbox] for things that the user can move, [Playable] for
// a human player, and [MapReader] for a file format of the world's own.
//
// A [Scenario] is a world with its map, parameters, agents and search settings.
package sim

import (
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

// A MapReader is a World with a file format of its own.
type MapReader interface {
	// ReadMap returns nil and no error for a file that is not of that format.
	ReadMap(name string, data []byte) (*mapfmt.Map, error)
}

// A Task is a world on one map with fixed parameters. It never changes, and is
// safe for concurrent use.
type Task interface {
	// NewScene lays out an episode. Equal arguments give equal scenes. There is
	// at least one agent, and each has a machine that fits the world.
	NewScene(layout uint64, agents []Agent) (Scene, error)
}

// A FastTask has a simulator for searches, which must give exactly the outcomes
// that ticking a scene does.
type FastTask interface {
	// NewScorer returns a scorer for the agent, whose machine it ignores.
	NewScorer(agent Agent) (Scorer, error)
}

// A Scorer plays whole episodes for one goroutine.
type Scorer interface {
	// Score overwrites out, reusing its slices.
	Score(m *fsm.Machine, layout uint64, out *Outcome) error
}

// An Outcome is what an episode has come to.
type Outcome struct {
	Measures []float64 // in the order of the Spec's
	Solved   bool
	Fired    []fsm.Edge // by first firing; see [fsm.Runner.Fired]
	State    int        // that the machine is in
}

// Set overwrites the outcome, reusing its slices.
func (o *Outcome) Set(solved bool, runner *fsm.Runner, measures ...float64) {
	*o = Outcome{append(o.Measures[:0], measures...), solved, append(o.Fired[:0], runner.Fired()...), runner.State()}
}

// An Agent is a machine and the body that it drives.
type Agent struct {
	Machine *fsm.Machine
	At      *Point             // nil to let the layout place it
	Own     map[string]float64 // its own values of PerAgent parameters
}

// Param returns the agent's own value of a parameter, or else the shared one.
func (a Agent) Param(shared Values, name string) float64 {
	if value, ok := a.Own[name]; ok {
		return value
	}
	return shared.Float(name)
}

// A Spec is all that a world declares about itself.
type Spec struct {
	Name    string // in files and commands
	Title   string
	Summary string

	Actions    []Term
	Conditions []Term
	Sensors    []Sensor
	Params     []Param
	Measures   []Measure
	SizeWeight string // the parameter that weighs a machine's transitions
	Objects    []Term // the kinds that a [Sandbox] can add

	TickSeconds float64
	SingleMoves bool   // each tick takes one action, whether it is entered or updated
	MaxAgents   int    // 0 means 1
	MapNote     string // for the editor, if walls and slow ground mean something else here
	Controls    string // how a person plays, for a [Playable] scene

	Scenarios []string // built in, as XML; the first is the default
}

// A Term is a name and what it means.
type Term struct {
	Name string `json:"name"`
	Help string `json:"help"`
}

// A Sensor is a number that guards can compare. Evolved thresholds are
// multiples of Step from Min to Max.
type Sensor struct {
	Term
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Step float64 `json:"step"`
}

// A Measure is a number that an episode yields. Fitness is the sum of the
// weighted measures and the machine's weighted size.
type Measure struct {
	Term
	Weight string `json:"weight,omitempty"` // the parameter that weighs it, if one does
	Goal   bool   `json:"goal,omitempty"`   // more of it is nearer to solving; other weighted measures are costs
}

// Vocabulary returns the names that machines for this world use.
func (s Spec) Vocabulary() fsm.Vocabulary {
	var v fsm.Vocabulary
	for _, action := range s.Actions {
		v.Actions = append(v.Actions, action.Name)
	}
	for _, condition := range s.Conditions {
		v.Conditions = append(v.Conditions, condition.Name)
	}
	for _, sensor := range s.Sensors {
		v.Sensors = append(v.Sensors, sensor.Name)
	}
	return v
}

// Weights turn measures into fitness.
type Weights struct {
	Measures []float64 // in the order of the Spec's
	Size     float64   // for each transition
}

// Weights reads the weights from parameter values.
func (s Spec) Weights(params Values) Weights {
	w := Weights{Measures: make([]float64, len(s.Measures))}
	for i, measure := range s.Measures {
		if measure.Weight != "" {
			w.Measures[i] = params.Float(measure.Weight)
		}
	}
	if s.SizeWeight != "" {
		w.Size = params.Float(s.SizeWeight)
	}
	return w
}

// Fitness weighs the measures of a machine with so many transitions.
func (w Weights) Fitness(measures []float64, transitions int) float64 {
	fitness := float64(w.Size * float64(transitions))
	for i, weight := range w.Measures {
		fitness += float64(weight * measures[i]) // the conversion forbids a fused multiply-add
	}
	return fitness
}
