// Package pose lists what a body can be doing: it is what others see of an
// agent, what is drawn, and what tires it.
package pose

// A Pose is one such thing.
type Pose uint8

const (
	Standing Pose = iota
	Walking
	Running
	Resting
	Reading
	Talking
	Watching
	Exercising
	Seated // on a bench or a ride, and doing nothing more
	Riding
	Drinking
	Pecking
	Flying
	Sleeping
)

func (p Pose) String() string {
	return [...]string{
		"standing", "walking", "running", "resting", "reading", "talking", "watching",
		"exercising", "sitting", "riding", "drinking", "pecking", "flying", "sleeping",
	}[p]
}

// Busy reports whether someone in this pose is plainly not to be spoken to.
func (p Pose) Busy() bool { return p != Standing && p != Walking && p != Watching }

// An Effect is how a pose changes feelings, in a second.
type Effect struct {
	Energy, Thirst, Boredom float64
	Quiet                   bool // it bores the dynamic sooner
}

// Effect returns the pose's.
func (p Pose) Effect() Effect {
	switch p {
	case Walking:
		return Effect{Energy: -0.2, Thirst: 0.2, Boredom: 1}
	case Running, Flying:
		return Effect{Energy: -0.6, Thirst: 0.5, Boredom: 1}
	case Resting, Sleeping:
		return Effect{Energy: 2.2, Thirst: 0.1, Boredom: 0.8, Quiet: true}
	case Reading, Watching:
		return Effect{Energy: 0.1, Thirst: 0.1, Boredom: 1.2, Quiet: true}
	case Talking, Pecking, Drinking:
		return Effect{Thirst: 0.2, Boredom: 1}
	case Exercising:
		return Effect{Energy: -1.2, Thirst: 0.8, Boredom: 1}
	case Riding:
		return Effect{Energy: -0.5, Thirst: 0.5, Boredom: 1}
	}
	return Effect{Energy: 0.1, Thirst: 0.1, Boredom: 3}
}

// Sitting reports whether the pose is kept on a seat.
func (p Pose) Sitting() bool { return p == Resting || p == Reading || p == Seated || p == Riding }
