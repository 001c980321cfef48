package park

import (
	"slices"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
)

// A condition is something that a machine may know of its agent.
type condition struct {
	sim.Term
	holds func(*scene, *agent) bool
}

func allConditions() []condition {
	// A goal is within sight when the rules rate it above anything that is only remembered.
	inSight := func(goals ...*goal) func(*scene, *agent) bool {
		return func(s *scene, a *agent) bool {
			return slices.ContainsFunc(goals, func(g *goal) bool { return g.roles&a.role != 0 && g.prospect(s, a, &errand{}).feasibility > 50 })
		}
	}
	return []condition{
		{term("Free", "No goal is active: the last has ended, or was infeasible"), func(_ *scene, a *agent) bool { return a.intent.Active == intent.None }},
		{term("Tired", "Energy is below 15"), func(_ *scene, a *agent) bool { return a.levels[energy] < tired }},
		{term("Thirsty", "Thirst is 75 or more"), func(_ *scene, a *agent) bool { return a.levels[thirst] >= 75 }},
		{term("IsChild", "The agent is a child"), func(_ *scene, a *agent) bool { return a.role == child }},
		{term("SeesBench", "A bench with room is in sight"), inSight(restGoal())},
		{term("SeesRide", "The agent is a child, and a ride with room is in sight"), inSight(seesawGoal(), roundaboutGoal())},
		{term("SeesStranger", "Someone to meet is in sight"), inSight(meetGoal())},
		{term("SeesBird", "The agent is a child, and a bird is in sight"), inSight(chaseGoal())},
	}
}

// A pilot is an agent as its machine sees it. It notes the goal that the machine asks for.
type pilot struct {
	scene *scene
	agent *agent
	asked int
	looks bool // for an onlooker
}

func (p *pilot) Condition(number int) (holds bool) {
	test := p.scene.task.conditions[number-1].holds
	if !p.looks {
		return test(p.scene, p.agent)
	}
	_ = p.scene.looking(func() { holds = test(p.scene, p.agent) }) // the episode ends with it, if the machine asks
	return holds
}

func (p *pilot) Sensor(int) float64 { return 0 } // the park declares none
func (p *pilot) Enter(action int)   { p.asked = action }
func (p *pilot) Update(action int)  { p.asked = action }
func (p *pilot) Exit(int)           {}

// obey lets the machine choose. Asking for another goal drops the active one,
// and one that is infeasible, or not for this agent's age, leaves it idle.
func (s *scene) obey(a *agent) {
	p := &s.scratch.pilot
	*p = pilot{scene: s, agent: a}
	a.runner.Tick(p)
	index := slices.IndexFunc(a.goals, func(g *goal) bool { return g.number == p.asked })
	if index == a.intent.Active {
		return
	}
	if a.intent.Active != intent.None {
		s.end(a, intent.Dropped)
	}
	if index != intent.None && s.appraise(a, index).feasibility > 0 {
		s.adopt(a, index, obeyed)
	}
}
