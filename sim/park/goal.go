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

	// want is the desire before Ω and the goal's factor.
	want func(*scene, *agent) float64
	// need says that Ω does not apply. Nor does it to a primary goal that is wanted in full.
	need bool
	// urgency makes a goal primary, and ranks it among others at full desire.
	urgency  func(*scene, *agent) float64
	cry      string // on being compelled
	prospect func(*scene, *agent, *errand) prospect
	// plan gives the next action. It may note its own progress in the errand.
	plan func(*scene, *agent, *errand) action
	// leisurely says that the agent will stop for someone who greets it.
	leisurely bool

	// Only a script sets these.
	steps stepList
	then  callback // when it is achieved
	haste float64  // multiplies anxiety and boredom, if it is above 0

	number  int // among the rules' goals, from 1; for a person's goal, that of a machine's action too
	factor  int // which of the settings multiplies its desire
	counted int // among a script's new goals, from 1
}

// allGoals lists people's goals before birds'. Every role starts with the one to fall back on.
func allGoals() []*goal {
	return []*goal{
		strollGoal(), restGoal(), meetGoal(), chatGoal(), readGoal(), watchGoal(), chaseGoal(),
		seesawGoal(), roundaboutGoal(), exerciseGoal(), drinkGoal(),
		birdStrollGoal(), eatGoal(), escapeGoal(), sleepGoal(),
	}
}

const (
	fallback = 0
	stroll   = "Stroll"
)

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
	step   int     // of a scripted goal

	occupied            uint8     // a bit for each of the target's seats that was taken when last seen
	how                 happening // it came to be chosen
	feasibility, desire float32   // at that time

	achieved int // the tick when it last was
	retry    int // the tick before which it is not tried again
}

// over reports whether the agent has spent its time: the least, and by its whim up to some seconds more.
func (e *errand) over(least, more float64) bool { return e.spent >= least+float64(more*e.whim) }

// want is the desire for a goal before Ω, from 0 to 100.
func (s *scene) want(a *agent, g *goal) float64 { return within(g.want(s, a) * a.settings[g.factor]) }

// share returns a trait or a feeling from 0 to 1.
func (p *psyche) share(n number) float64 { return p.levels[n] / 100 }

// outgoing is the desire to meet or to chat.
func outgoing(_ *scene, a *agent) float64 { return (100 - a.levels[shyness]) * a.share(sociability) }

// playful is the desire for either ride.
func playful(weight constant) func(*scene, *agent) float64 {
	return func(_ *scene, a *agent) float64 {
		w := a.constant(weight)
		return (float64(w*a.levels[energy]) + float64((1-w)*100) - float64((1-w)*a.levels[shyness])) * (a.levels[dynamism] + a.levels[sociability]) / 200
	}
}
