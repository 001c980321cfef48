package park

import (
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/park/internal/art"
)

// A goal is all that the park knows of one thing to want. None knows of another.
type goal struct {
	sim.Term
	roles role
	icon  art.Icon
	needs []kind

	// want is the desire before Ω, from 0 to 100.
	want func(*agent) float64
	// need says that Ω does not apply. Nor does it to a primary goal that is wanted in full.
	need bool
	// urgency makes a goal primary, and ranks it among others at full desire.
	urgency  func(*agent) float64
	prospect func(*scene, *agent, *errand) prospect
	// plan gives the next action. It may note its own progress in the errand.
	plan func(*scene, *agent, *errand) action
	// leisurely says that the agent will stop for someone who greets it.
	leisurely bool

	number int // in allGoals, from 1; for a person's goal, that of a machine's action too
}

// allGoals lists people's goals before birds'. Every role starts with the one to fall back on.
func allGoals() []*goal {
	goals := []*goal{
		strollGoal(), restGoal(), meetGoal(), chatGoal(), readGoal(), watchGoal(), chaseGoal(),
		seesawGoal(), roundaboutGoal(), exerciseGoal(), drinkGoal(),
		birdStrollGoal(), eatGoal(), escapeGoal(), sleepGoal(),
	}
	for i, g := range goals {
		g.number = i + 1
	}
	return goals
}

const fallback = 0

// An errand is an agent's own notes on one goal. It outlasts an interruption.
type errand struct {
	target id
	why    string  // for the goal's feasibility
	spot   spot    // where it is going, if that is no thing
	bound  bool    // for that spot
	spent  float64 // seconds at it
	waited float64 // seconds
	whim   float64 // from 0 to 1; it varies how long things take
	wanted float64 // before Ω, when it was chosen

	achieved int // the tick when it last was
	retry    int // the tick before which it is not tried again
}

// over reports whether the agent has spent its time, which is between two bounds in seconds.
func (e *errand) over(least, most float64) bool {
	return e.spent >= least+float64((most-least)*e.whim)
}

// share returns a trait or a feeling from 0 to 1.
func (p *psyche) share(n number) float64 { return p.levels[n] / 100 }

// outgoing is the desire to meet or to chat.
func outgoing(a *agent) float64 { return (100 - a.levels[shyness]) * a.share(sociability) }

// playful is the desire for either ride.
func playful(a *agent) float64 {
	return (a.levels[energy] + 100 - a.levels[shyness]) / 2 * (a.levels[dynamism] + a.levels[sociability]) / 200
}
