package park

import (
	"math"

	"github.com/mooreland/mooreland/sim/park/internal/art"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/memory"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

func always(*scene, *agent, *errand) prospect { return prospect{intent.Full, "needs nothing", 0} }

// pickSpot looks at some open cells in view, within a radius, and returns the one of most worth above 0.
func (s *scene) pickSpot(a *agent, radius int, worth func(spot) float64) (best spot, found bool) {
	most := 0.0
	for try, tried := 0, 0; try < 60 && tried < 8; try++ {
		if try == 40 {
			radius = min(radius, 2) // little is in view
		}
		width := 2*radius + 1
		n := a.pick(width * width)
		if p := a.at.Add(spot{X: n%width - radius, Y: n/width - radius}); a.view.Has(p) && s.land.Open(p) && p != a.at {
			tried++
			if value := worth(p); value > most {
				best, most = p, value
			}
		}
	}
	return best, most > 0
}

// goTo leads to the errand's spot, and reports when there is none to go to.
func (e *errand) goTo(a *agent, reach int, gait pose.Pose) (next action, going bool) {
	aim := terrain.Near(e.spot, reach)
	e.bound = e.bound && !aim.Met(a.next)
	return action{verb: walking, pose: gait, aim: aim}, e.bound
}

func strollGoal() *goal {
	return &goal{
		Term: term(stroll, "Walk to places not lately visited"), roles: people, icon: art.Stroll(), leisurely: true,
		want: func(_ *scene, a *agent) float64 {
			return (float64(a.constant(strollEnergy)*a.levels[energy]) + float64(a.constant(strollShyness)*a.levels[shyness])) * a.share(sociability)
		},
		prospect: always, plan: wander(terrain.Range, strolled(strollSeconds)),
	}
}

func strolled(seconds constant) func(*agent, *errand) bool {
	return func(a *agent, e *errand) bool { return e.over(a.constant(seconds), 8) }
}

// wander walks from one spot in view to the next, away from the last few, and on easy ground by choice.
func wander(radius int, enough func(*agent, *errand) bool) func(*scene, *agent, *errand) action {
	return func(s *scene, a *agent, e *errand) action {
		if next, going := e.goTo(a, 0, pose.Walking); going && s.holder(a, e.spot) == nil || going && terrain.Apart(a.at, e.spot) > 4 {
			return next.engaged()
		}
		e.bound = false
		if enough(a, e) {
			return finish()
		}
		if a.pose == pose.Walking { // it stops to look about
			return hold(pose.Standing).facing(a.at.Add(terrain.Heading(a.facing + a.pick(5) - 2)))
		}
		e.spot, e.bound = s.pickSpot(a, radius, func(p spot) float64 {
			nearest := terrain.Apart(p, a.at)
			for _, visited := range a.visited {
				nearest = min(nearest, terrain.Apart(p, visited)+2)
			}
			pace := float64(s.land.Pace(p))
			return math.Sqrt(float64(nearest)) * pace * pace * truth(pace > 25 || s.land.Pace(a.at) == 25)
		})
		if !e.bound {
			return hold(pose.Standing).facing(a.at.Add(terrain.Heading(a.facing + 3)))
		}
		copy(a.visited[1:], a.visited[:])
		a.visited[0] = a.at
		next, _ := e.goTo(a, 0, pose.Walking)
		return next.engaged()
	}
}

func exerciseGoal() *goal {
	return &goal{
		Term: term("Exercise", "Jog to an open place, and do star jumps"), roles: adult, icon: art.Exercise(),
		want: func(_ *scene, a *agent) float64 {
			return truth(a.levels[energy] >= a.constant(exerciseAbove)) * a.levels[energy] * a.share(dynamism)
		},
		prospect: func(s *scene, a *agent, e *errand) prospect {
			if _, found := s.clearing(a); found || e.bound {
				return prospect{intent.Full, "there is room", 0}
			}
			return prospect{why: "no room here"}
		},
		plan: func(s *scene, a *agent, e *errand) action {
			if !e.bound && e.spent == 0 && e.waited == 0 {
				e.spot, e.bound = s.clearing(a)
				e.waited = cycleSeconds
			}
			if next, going := e.goTo(a, 0, pose.Running); going {
				return next
			}
			if e.over(a.constant(exerciseSeconds)+float64(10*a.share(dynamism)), 4) {
				return finish()
			}
			return engage(pose.Exercising)
		},
	}
}

// clearing returns a cell in view with open ground all round, a short jog away if it can be.
func (s *scene) clearing(a *agent) (spot, bool) {
	for distance := 4; distance >= 0; distance -= 2 {
		for _, turn := range [...]int{0, 1, -1} {
			p := a.at.Add(terrain.Heading(a.facing + turn).Mul(distance))
			if a.view.Has(p) && s.land.Clear(around(p, 1, 1)) && s.land.Pace(p) > 25 && (p == a.at || s.holder(a, p) == nil) {
				return p, true
			}
		}
	}
	return spot{}, false
}

func chaseGoal() *goal {
	return &goal{
		Term: term("ChaseBirds", "Run after birds"), roles: child, icon: art.Chase(),
		want: func(_ *scene, a *agent) float64 {
			return min(100, math.Exp(a.constant(chaseRate)*a.levels[energy]*a.levels[dynamism]/10000))
		},
		prospect: func(s *scene, a *agent, e *errand) prospect {
			return s.survey(a, &a.faces, e.target, true, "no bird about", func(n *memory.Neuron) bool { return role(n.Kind) == bird })
		},
		plan: func(s *scene, a *agent, e *errand) action {
			known, next := a.recall(e.target), s.seek(a, e.target, 1, pose.Running)
			switch {
			case e.over(a.constant(chaseSeconds), 4):
				s.say(a, "Ha ha!")
				return finish()
			case s.inSight(known) < 1 || terrain.Apart(a.at, known.At()) > 8*8:
				return next
			case e.spent == 0:
				s.say(a, "Birdie!")
			}
			return next.engaged()
		},
	}
}
