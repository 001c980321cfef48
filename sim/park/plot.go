package park

import (
	"slices"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
)

// A plot is what one agent must go through, in order, for a scene to have happened. Plots only watch.
type plot []func(*scene, *agent) bool

// A part is how far an agent has come in each of a scene's plots, and what it has to remember for that.
type part struct {
	reached    [2]uint8
	home, away id
	game       *goal
	chosen     int
}

func storyParam() sim.Param {
	return sim.Param{
		Name: "story", Help: "The scene that must happen for an episode to be solved; with none, that takes a wellbeing of 60",
		Choices: []string{"none", "seesaws", "bird", "thirst", "bench"},
	}
}

// plotsOf takes the index of one of storyParam's choices.
func plotsOf(story int) []plot {
	return [...][]plot{nil, {turningBack(), leftOver()}, {fleeing()}, {thirsting()}, {findingItTaken()}}[story]
}

func (s *scene) followPlots() {
	for number, p := range s.task.plots {
		for i := range s.agents {
			a := &s.agents[i]
			if reached := &a.part.reached[number]; !a.gone && int(*reached) < len(p) && p[*reached](s, a) {
				*reached++
			}
		}
	}
}

// solved wants a hero of its own for each plot.
func (s *scene) solved(wellbeing float64) bool {
	if s.task.plots == nil {
		return wellbeing >= content
	}
	heroes := map[id]bool{}
	for number, p := range s.task.plots {
		found := false
		for i := range s.agents {
			if a := &s.agents[i]; int(a.part.reached[number]) == len(p) {
				heroes[a.id], found = true, true
			}
		}
		if !found {
			return false
		}
	}
	return len(heroes) >= len(s.task.plots)
}

func (a *agent) pursues(name string) bool { return a.goal() != nil && a.goal().Name == name }

func (s *scene) isOn(a *agent, k kind, p pose.Pose) bool {
	return a.using != 0 && s.fixture(a.using).kind == k && a.pose == p
}

// brokeOff reports whether a goal is the latest on the stack.
func (a *agent) brokeOff(name string) bool {
	stack := a.intent.Stack()
	return len(stack) > 0 && a.goals[stack[len(stack)-1].Goal].Name == name
}

func (s *scene) isFull(which id, but *agent) bool {
	return s.use(which).others(but.id) >= s.fixture(which).room
}

func turningBack() plot {
	return plot{
		func(s *scene, a *agent) bool {
			a.part.home = a.using
			return s.isOn(a, seesaw, pose.Seated) && s.riders(a.using) == 1
		},
		func(s *scene, a *agent) bool {
			a.part.away = a.target()
			return a.pursues("Seesaw") && a.using == 0 && a.part.away >= firstFixture && a.part.away != a.part.home && s.riders(a.part.away) == 1
		},
		func(s *scene, a *agent) bool { return s.isFull(a.part.away, a) },
		func(_ *scene, a *agent) bool { return a.using == a.part.home && a.pose == pose.Riding },
	}
}

func leftOver() plot {
	return plot{
		func(s *scene, _ *agent) bool {
			return !slices.ContainsFunc(s.agents, func(a agent) bool { return a.role == child && !a.gone && !a.pursues("Seesaw") })
		},
		func(s *scene, a *agent) bool {
			for i, f := range s.fixtures {
				if f.kind == seesaw && !f.gone && s.riders(firstFixture+id(i)) < f.room {
					return false
				}
			}
			return s.isOn(a, roundabout, pose.Riding)
		},
	}
}

func fleeing() plot {
	return plot{
		func(s *scene, a *agent) bool {
			a.part.home = a.using
			return s.isOn(a, food, pose.Pecking)
		},
		func(_ *scene, a *agent) bool {
			return a.pursues("Escape") && a.brokeOff("Eat") && a.pose == pose.Flying
		},
		func(s *scene, a *agent) bool { return a.place.Dist(s.fixture(a.part.home).middle()) > 3 },
		func(s *scene, a *agent) bool { return a.using == a.part.home && a.pose == pose.Pecking },
		func(_ *scene, a *agent) bool { return a.levels[hunger] < a.constant(eatUntil) },
	}
}

func thirsting() plot {
	rides := func(a *agent) bool { return a.using != 0 && a.pose == pose.Riding && a.intent.Active != intent.None }
	return plot{
		func(_ *scene, a *agent) bool { return rides(a) },
		func(_ *scene, a *agent) bool {
			if rides(a) && !a.pursues("Drink") {
				a.part.game, a.part.chosen = a.goal(), a.intent.Goals()[a.intent.Active].Chosen
			}
			return a.part.game != nil && a.pursues("Drink") && a.brokeOff(a.part.game.Name)
		},
		func(s *scene, a *agent) bool { return s.isOn(a, fountain, pose.Drinking) },
		func(_ *scene, a *agent) bool { // the same goal, and not a new choice of it
			return rides(a) && a.goal() == a.part.game && a.intent.Goals()[a.intent.Active].Chosen == a.part.chosen
		},
	}
}

func findingItTaken() plot {
	sees := func(s *scene, a *agent) bool { return a.view.Touches(s.fixture(a.part.home).box) }
	return plot{
		func(s *scene, a *agent) bool {
			a.part.home = a.target()
			return a.pursues("Rest") && a.part.home >= firstFixture && a.moving() && !sees(s, a) && s.isFull(a.part.home, a)
		},
		func(s *scene, a *agent) bool { return sees(s, a) && s.isFull(a.part.home, a) },
		func(s *scene, a *agent) bool { return s.isOn(a, bench, pose.Resting) && a.using != a.part.home },
	}
}
