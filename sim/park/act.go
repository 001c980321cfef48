package park

import (
	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

type verb uint8

const (
	holding verb = iota
	walking
	sitting
	finishing
)

// An action is what a goal's planner asks of the body for the next cycle.
type action struct {
	verb      verb
	pose      pose.Pose
	inEarnest bool // it is the goal itself, and not the way there
	onSeat    bool // without it, the body gets up first
	turns     bool
	towards   spot
	aim       terrain.Aim
	thing     id
	seat      int
	queue     id // without it, the agent gives up its place
}

func hold(p pose.Pose) action   { return action{pose: p} }
func engage(p pose.Pose) action { return hold(p).engaged() }
func finish() action            { return action{verb: finishing} }

func (next action) engaged() action {
	next.inEarnest = true
	return next
}

func (next action) keepingSeat() action {
	next.onSeat = true
	return next
}

func (next action) facing(p spot) action {
	next.turns, next.towards = true, p
	return next
}

// plan is the seventh step of the cycle.
func (s *scene) plan(a *agent) action {
	if a.listening() {
		return s.listen(a)
	}
	if a.intent.Active != intent.None {
		next := a.goal().plan(s, a, a.errand())
		if next.verb != finishing {
			return next
		}
		s.end(a, intent.Achieved)
	}
	next := hold(pose.Standing)
	if a.using != 0 && s.fixture(a.using).kind == bench && a.glances > 0 {
		next = hold(pose.Seated).keepingSeat()
	}
	return next.facing(a.at.Add(terrain.Heading(a.facing + 3)))
}

// act plans, and sets the body to it.
func (s *scene) act(a *agent) {
	next := s.plan(a)
	if next.queue != a.queuing {
		s.leaveQueue(a)
	}
	a.rising = !next.onSeat && s.seated(a)
	if a.rising {
		a.route = nil
		if !a.moving() {
			a.pose = pose.Seated
		}
		return
	} else if !next.onSeat {
		s.leaveSeat(a)
	}
	if next.verb == walking {
		a.pose = next.pose
		s.walk(a, &next.aim)
	} else {
		a.route = nil
		if a.moving() {
			return // it ends its step first
		}
		a.pose = next.pose
		if next.verb == sitting {
			s.takeSeat(a, next.thing, next.seat)
		} else if next.turns {
			a.face(next.towards)
		}
	}
	if next.inEarnest {
		a.intent.Begin()
		a.errand().spent += cycleSeconds
	}
	if next.verb != walking && a.intent.Status == intent.InProgress || next.verb == sitting || next.verb == holding && next.queue != 0 {
		a.stalled, a.trail = 0, trail{} // it has arrived
	}
}

// walk keeps the route for as long as it leads to the aim.
func (s *scene) walk(a *agent, aim *terrain.Aim) {
	end := a.next
	if len(a.route) > 0 {
		end = a.route[len(a.route)-1]
	}
	a.aim = *aim
	if aim.Met(a.next) {
		a.route = nil
	} else if !aim.Met(end) && !s.findRoute(a, nil) {
		e := a.errand()
		a.pose, e.bound = pose.Standing, false
		if e.target != 0 {
			s.part(a)
			a.bar(e.target, 1)
			s.note(a, event{what: noWay, about: e.target})
		}
	}
}
