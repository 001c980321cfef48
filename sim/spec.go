package sim

import (
	"github.com/mooreland/mooreland/fsm"
)

// A Spec is all that a world declares about itself.
type Spec struct {
	Name    string // in files and commands
	Title   string
	Summary string

	Actions    []Term
	Conditions []Term
	Sensors    []Sensor
	Rules      []ActionRule
	Params     []Param
	Measures   []Measure
	SizeWeight string    // the parameter that weighs a machine's transitions
	Builtins   []Builtin // the first plays until there is a machine

	// Roles are the kinds of agent that play together, in a world that has such. [Spec.For] gives what one of them has.
	Roles []Role
	// Crew holds, in a world with no roles, the lists that agents gain where a scenario has several who train together.
	Crew Role

	Objects     []ObjectKind
	MapTools    []MapTool
	MapNote     string // for the editor, if walls and slow ground mean something else here
	OnlyObjects bool   // the ground means nothing here, so the editor offers only objects
	Board       bool   // the map is a board, sized in cells, and scenes draw those themselves
	NoRoutes    bool   // scenes draw nothing for [View.Routes], so the window has no button for it
	NoRanges    bool   // likewise for [View.Ranges]
	OwnGround   bool   // scenes tint the ground, so the window shows no key to its colours

	TickSeconds float64
	SingleMoves bool   // each tick takes one action, whether it is entered or updated
	NoTimers    bool   // its machines run where timers are unknown, so a search makes none
	MaxAgents   int    // that a scenario may list in a world with no roles; 0 means 1
	Controls    string // how a person plays, for a [Playable] scene
	Turns       bool   // a person's game waits for each key, and then ticks once

	Scenarios []string // built in, as XML; the first is the default
	Published []string // names of those that repeat a published experiment; the window opens them on the classic search

	role   int
	shared *Role // the lists as they were declared, once a role's have been added
}

// A Term is a name and what it means.
type Term struct {
	Name string `json:"name"`
	Help string `json:"help"`
}

// An ActionRule says when an action may start and end. A search makes only machines that keep it.
type ActionRule struct {
	Action   string   `json:"action"`
	Requires []string `json:"requires,omitempty"`  // conditions that every transition which starts it must test
	MinTicks int      `json:"min_ticks,omitempty"` // the least timer on every transition that ends it
}

// A Builtin is an agent that the world itself supplies.
type Builtin struct {
	Term
	// Tuned names the PerAgent parameters that a search may choose for it, within
	// their ranges. They are its genome.
	Tuned []string `json:"tuned,omitempty"`
	// Likely gives, for any of those whose range is far wider than is useful, the least and the greatest
	// value that a search starts from. It takes steps to suit, and may go beyond.
	Likely map[string][2]float64 `json:"-"`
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
