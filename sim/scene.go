package sim

import (
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
)

// A Scene is one episode, tick by tick.
type Scene interface {
	// Tick advances time by one tick. A [Sandbox] is ticked past Over too.
	Tick()
	// Over reports whether a scored episode ends here.
	Over() bool
	// Outcome overwrites out with the sum over the agents so far.
	Outcome(out *Outcome)
	// Things lists what can be clicked, agents first.
	Things() []Thing
	// Inspect looks into an agent. The result is valid until the scene changes.
	Inspect(agent ID) (Insight, bool)
	// Draw paints the scene, and must not change it.
	Draw(c Canvas, v View)
}

// An ID names a thing within its scene. It is above 0, and never used twice.
type ID int

// AgentKind is the Kind of a thing that a machine drives.
const AgentKind = "agent"

// A Thing is an agent or an object in a scene.
type Thing struct {
	ID     ID
	Kind   string
	Label  string
	At     Point
	Radius float64
	Runner *fsm.Runner // of an agent; the same one as the scene ticks on
}

// An Insight is an agent from within.
type Insight struct {
	Senses  fsm.Senses
	Outcome Outcome // its own share
	Fields  []Field
}

// A Field is a line in the inspector.
type Field struct{ Name, Value string }

// A Snapshotter is a Scene that can be copied. Without it, going back in time
// replays from the start.
type Snapshotter interface {
	// Snapshot returns a scene that goes on independently from the same point.
	Snapshot() Scene
}

// A Sandbox is a Scene that never ends on screen, and that the user can
// rearrange. A method that returns an error has changed nothing.
type Sandbox interface {
	Move(thing ID, to Point) error
	AddObject(kind string, at Point) (ID, error)
	AddAgent(agent Agent) (ID, error)
	Remove(thing ID) error
	// Reset starts an agent afresh where it stands, with the given machine.
	Reset(agent ID, m *fsm.Machine) error
	// Retask moves the scene to another task of the same world: an edited map.
	Retask(task Task) error
	// Cast describes the scene as it stands, for saving as a scenario.
	Cast() ([]Agent, []mapfmt.Object)
	// Resting reports that nothing more will happen unless the user steps in.
	Resting() bool
}

// Controls are the keys that a person holds down.
type Controls uint8

const (
	Up Controls = 1 << iota
	Down
	Left
	Right
)

// A Playable is a Scene in which a person can take part.
type Playable interface {
	// Steer brings the person in, if they are not yet, and sets their controls
	// until the next call.
	Steer(held Controls)
}

// Stepwise returns a scorer that ticks a scene, as the window does.
func Stepwise(task Task, agent Agent) Scorer { return stepwise{task, agent} }

type stepwise struct {
	task  Task
	agent Agent
}

func (s stepwise) Score(m *fsm.Machine, layout uint64, out *Outcome) error {
	s.agent.Machine = m
	scene, err := s.task.NewScene(layout, []Agent{s.agent})
	if err != nil {
		return err
	}
	for !scene.Over() {
		scene.Tick()
	}
	scene.Outcome(out)
	return nil
}

// NewScorer returns the task's fastest scorer.
func NewScorer(task Task, agent Agent) (Scorer, error) {
	if fast, ok := task.(FastTask); ok {
		return fast.NewScorer(agent)
	}
	return Stepwise(task, agent), nil
}
