package sim

import (
	"image/color"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/mapfmt"
)

// A Scene is one episode, tick by tick.
type Scene interface {
	// Tick advances time by one tick. A [Sandbox] is ticked past Over too.
	Tick()
	// Over reports whether a scored episode ends here.
	Over() bool
	// Outcome overwrites out with the sum over the agents so far; in a [Teamed] scene, with the first agent's.
	Outcome(out *Outcome)
	// Things lists what can be clicked, agents first.
	Things() []Thing
	// Inspect looks into an agent, or an object that has something to tell. The result is valid until the scene changes.
	Inspect(agent ID) (Insight, bool)
	// Draw paints the scene, and must not change it.
	Draw(c Canvas, v View)
}

// An ID names a thing within its scene. It is above 0, and never used twice.
type ID int

// AgentKind is the Kind of a thing that can be inspected.
const AgentKind = "agent"

// A Thing is an agent or an object in a scene.
type Thing struct {
	ID     ID
	Kind   string
	Label  string
	At     Point
	Radius float64
	Role   int         // of an agent, in a world with roles
	Runner *fsm.Runner // of an agent with a machine; the same one as the scene ticks on
	Action int         // of a built-in agent: the one most like what it is doing, or 0
}

// An Insight is an agent from within.
type Insight struct {
	Senses  fsm.Senses // nil if it has none to show
	Outcome Outcome    // its own share
	Fields  []Field
	Panels  []Panel
	Dials   []Dial // for an [Adjustable] scene
}

// A Field is a line in the inspector.
type Field struct{ Name, Value string }

// A Panel is a table or a chart, on a tab beside the state diagram.
type Panel struct {
	Title string

	Columns []string   // the table's headings; with none, each row is one paragraph
	Rows    [][]string // the first are in sight
	Lit     int        // a row to mark, from 1

	Series []Series // with any, the panel is a chart
	XLabel string
}

// A Series is a curve on a chart whose x axis starts at 0.
type Series struct {
	Name   string
	Color  color.NRGBA
	Points []Point
	Dots   bool
}

// A Dial is a number of one agent's that the user can change as the scene runs.
type Dial struct {
	Param
	Value float64
}

// An Adjustable is a Scene whose numbers can change as it runs.
type Adjustable interface {
	// Adjust sets an agent's [Dial], or with the ID 0 a Live parameter. The value
	// is within its range.
	Adjust(agent ID, name string, value float64) error
}

// A Framed is a Scene that is not seen best within its map's bounds.
type Framed interface {
	// Frame returns what the camera shows until the user moves it.
	Frame(v View) mapfmt.Rect
}

// A Picker is a Scene in which more can be clicked than its things' own circles.
type Picker interface {
	// Pick returns the thing that what is drawn at a point belongs to. Without one, the nearest thing is taken.
	Pick(at Point, v View) (ID, bool)
}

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
	// Reset starts an agent afresh where it stands, driven as driver is.
	Reset(agent ID, driver Agent) error
	// Retask moves the scene to another task of the same world: an edited map.
	Retask(task Task) error
	// Arrangement returns the agents and objects as they stand, for saving, and
	// params with any change that goes with them.
	Arrangement(params Values) ([]Agent, []mapfmt.Object, Values)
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
	Shift
	Enter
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
	TickWhile(scene, out, nil)
	return out.Err
}

// TickWhile plays a scene to its end, or until goOn says no, as a [Breaker] does. goOn may be nil.
func TickWhile(scene Scene, out *Outcome, goOn func(ticks int) bool) {
	var worker browser.Worker
	for ticks := 1; !scene.Over(); ticks++ {
		scene.Tick()
		worker.Yield()
		if goOn != nil && !scene.Over() && ticks%GlanceTicks == 0 {
			scene.Outcome(out)
			if out.Err == nil && !goOn(ticks) {
				return
			}
		}
	}
	scene.Outcome(out)
}

// NewScorer returns the task's fastest scorer.
func NewScorer(task Task, agent Agent) (Scorer, error) {
	if fast, ok := task.(FastTask); ok {
		return fast.NewScorer(agent)
	}
	return Stepwise(task, agent), nil
}
