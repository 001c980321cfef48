package park

import (
	"github.com/mooreland/mooreland/sim/park/internal/art"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

func birdStrollGoal() *goal {
	return &goal{
		Term: term(stroll, "Hop about"), roles: bird, icon: art.Stroll(),
		want: func(_ *scene, a *agent) float64 { return 0.2 * a.levels[energy] }, prospect: always, plan: wander(7, strolled(hopSeconds)),
	}
}

func eatGoal() *goal {
	feed := useUntil(pose.Pecking, func(_ *scene, a *agent, _ *errand) bool { return a.levels[hunger] < a.constant(eatUntil) })
	return &goal{
		Term: term("Eat", "Peck at food"), roles: bird, icon: art.Eat(), needs: []kind{food}, need: true,
		want: func(_ *scene, a *agent) float64 {
			return truth(a.levels[hunger] >= a.constant(eatAbove)) * a.levels[hunger]
		},
		prospect: atA(food),
		plan: func(s *scene, a *agent, e *errand) action {
			next, meal := feed(s, a, e), a.recall(e.target).At()
			switch {
			case next.verb != walking:
			case s.clearance(a, meal) <= 3*3 && a.tameness < 25: // it would only be put to flight again
				return hold(pose.Standing).facing(meal)
			case terrain.Apart(a.at, meal) > 3*3:
				next.pose = pose.Flying
			}
			return next
		},
	}
}

// clearance is the square of a cell's distance from the nearest person that a bird perceives.
func (s *scene) clearance(a *agent, p spot) int {
	nearest := 4 * terrain.Range * terrain.Range
	for _, percept := range a.company.held() {
		if other := s.agent(percept.thing); other.role != bird {
			nearest = min(nearest, terrain.Apart(p, other.next))
		}
	}
	return nearest
}

func escapeGoal() *goal {
	return &goal{
		Term: term("Escape", "Fly from people"), roles: bird, icon: art.Escape(),
		want:     func(_ *scene, a *agent) float64 { return truth(a.fear >= intent.Full) * intent.Full },
		urgency:  func(_ *scene, a *agent) float64 { return a.fear },
		prospect: always,
		plan: func(s *scene, a *agent, e *errand) action {
			if a.fear >= intent.Full && !e.bound {
				e.waited = 0
				e.spot, e.bound = s.pickSpot(a, 7, func(p spot) float64 { return float64(s.clearance(a, p)) })
			}
			if next, going := e.goTo(a, 0, pose.Flying); going && (s.holder(a, e.spot) == nil || terrain.Apart(a.at, e.spot) > 4) {
				return next.engaged()
			}
			e.bound, e.waited = false, e.waited+cycleSeconds
			if e.waited > a.constant(escapeSeconds) {
				return finish()
			}
			return engage(pose.Standing).facing(a.at.Add(terrain.Heading(a.facing + 3)))
		},
	}
}

func sleepGoal() *goal {
	return &goal{
		Term: term("Sleep", "Sleep where it is"), roles: bird, icon: art.Rest(), need: true,
		want: func(_ *scene, a *agent) float64 {
			return truth(a.levels[energy] < a.constant(sleepBelow)) * (100 - a.levels[energy])
		},
		prospect: func(s *scene, a *agent, _ *errand) prospect {
			if calm := rising(float64(s.clearance(a, a.at)), 3*3, 6*6); calm < 1 {
				return prospect{10 + float64(90*calm), "people are near", 0}
			}
			return prospect{intent.Full, "nobody is near", 0}
		},
		plan: func(_ *scene, a *agent, _ *errand) action {
			if a.levels[energy] >= a.constant(sleepUntil) {
				return finish()
			}
			return engage(pose.Sleeping)
		},
	}
}
