package park

import (
	"math"
	"slices"

	"github.com/mooreland/mooreland/sim/park/internal/pose"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

const (
	squeezeTicks = 10
	lean         = 0.24 // how far each of two who squeeze past keeps to the right
)

// move ends steps before it starts any, so a cell is free as soon as it is left.
// Those who get off a seat then go first, and next those who have been held up
// longest, so nobody starves at a door.
func (s *scene) move() {
	waiting := s.scratch.waiting[:0]
	for i := range s.agents {
		a := &s.agents[i]
		a.before = a.place
		if len(a.route) > 0 {
			a.stalled++
			a.longestStall = max(a.longestStall, a.stalled)
		}
		if a.moving() {
			s.stride(a)
		}
		if !a.moving() && (a.rising || len(a.route) > 0) {
			waiting = append(waiting, a.id)
		}
	}
	for _, which := range waiting {
		if a := s.agent(which); a.rising {
			s.getUp(a)
		}
	}
	slices.SortStableFunc(waiting, func(a, b id) int { return s.agent(b).stalled - s.agent(a).stalled })
	for _, which := range waiting {
		if a := s.agent(which); !a.moving() && len(a.route) > 0 {
			s.tryStep(a)
		}
	}
	s.scratch.waiting = waiting
}

func (s *scene) stride(a *agent) {
	a.done++
	share, from, to := float64(a.done)/float64(a.whole), middle(a.at), middle(a.next)
	a.place = from.Lerp(to, share)
	if a.squeezing {
		a.place = a.place.Sub(to.Sub(from).Left().Mul(lean * min(1, 3.5*min(share, 1-share))))
	}
	// Coming back to a cell of the last few is no progress, so going to and fro counts as a stall.
	if cell := s.land.Grid.Cell(a.next.X, a.next.Y) + 1; a.done == 1 && !slices.Contains(a.trail[:], cell) {
		copy(a.trail[1:], a.trail[:])
		a.trail[0], a.stalled = cell, 0
	}
	if a.done < a.whole {
		return
	}
	s.crowd().release(a, a.at)
	s.crowd().hold(a, a.next)
	a.at, a.squeezing, a.arrived = a.next, false, s.now
	if s.seated(a) && a.at != s.fixture(a.using).seats[a.seat].at {
		s.leaveSeat(a)
	}
}

// forgetTrail makes it progress to go back the same way: out of a dead end, or for a new goal.
func (s *scene) forgetTrail(a *agent) {
	if !s.task.firstRules {
		a.trail = trail{}
	}
}

// speed is in cells a second, on free ground.
func (a *agent) speed() float64 {
	speed := 1.3
	switch {
	case a.pose == pose.Flying:
		return 5
	case a.role == bird:
		speed = 0.9
	case a.pose == pose.Running:
		speed = 2.6
	case a.role == child:
		speed = 1.6
	}
	if a.levels[energy] < tired {
		speed *= 0.75
	}
	return speed * a.pace
}

// step starts a step to a vacant neighbour.
func (s *scene) step(a *agent, to spot) {
	seconds := math.Sqrt(float64(terrain.Apart(a.at, to))) / a.speed()
	if a.pose != pose.Flying {
		seconds *= 100 / float64(s.land.Pace(to))
	}
	s.crowd().hold(a, to)
	a.setOff(to, int(math.Round(seconds*second)))
}

func (b *body) setOff(to spot, ticks int) {
	b.face(to)
	b.next, b.done, b.whole, b.waited, b.rerouted = to, 0, ticks, 0, false
	if len(b.route) > 0 && b.route[0] == to {
		b.route = b.route[1:]
	} else {
		b.route = nil // it was made to step aside, and plans again from there
	}
}

// tryStep checks the next step for a collision, and takes it or deals with what is in the way.
func (s *scene) tryStep(a *agent) {
	a.face(a.route[0])
	if s.look(a) && a.chart.Blocks(s.land, a.at, a.route) || !s.land.CanStep(a.at, a.route[0]) {
		s.forgetTrail(a)
		if !s.findRoute(a, nil) || len(a.route) == 0 {
			return
		}
	}
	to := a.route[0]
	left, right := terrain.Corners(a.at, to)
	other := s.holder(a, to)
	if crossing := s.holder(a, left); other == nil && crossing != a && crossing == s.holder(a, right) {
		other = crossing
	}
	if other == nil {
		s.step(a, to)
		return
	}
	a.waited++
	if other.moving() {
		if a.waited%(3*second) == 0 { // a stream of others
			s.findRoute(a, other)
		}
		return
	}
	still, headOn := len(other.route) == 0, len(other.route) > 0 && other.route[0] == a.at
	switch {
	case !a.rerouted && a.stalled < 3*second && (still || headOn || a.waited > second):
		a.rerouted = true
		s.findRoute(a, other)
	case !headOn && a.waited < second/2:
	case still && s.now-other.arrived <= cycleTicks: // it may be about to take a seat there
	case left != a.at && right != a.at: // two can pass each other only on a straight step
		if s.holder(a, left) != nil {
			left = right
		}
		a.route = append([]spot{left}, a.route...)
	case still || headOn || a.stalled > other.stalled+2*second:
		s.squeeze(a, other)
	case a.waited > 3*second && a.stalled >= other.stalled: // in a ring of those who wait, one is always the longest
		s.squeeze(a, other)
	}
}

// squeeze has two neighbours change places.
func (s *scene) squeeze(a, other *agent) {
	if a.role != bird && len(other.route) == 0 {
		s.say(a, "Excuse me")
	}
	s.leaveSeat(other)
	a.setOff(other.at, squeezeTicks)
	other.setOff(a.at, squeezeTicks)
	a.squeezing, other.squeezing = true, true
}

// findRoute plans to the agent's aim, around those whom it perceives standing
// still and the one in its way.
func (s *scene) findRoute(a *agent, inTheWay *agent) (found bool) {
	var room [maxPercepts + 1]spot
	standing := room[:0]
	for _, p := range a.company.held() {
		if other := s.agent(p.thing); other.layer() == a.layer() && !other.moving() && len(other.route) == 0 {
			standing = append(standing, other.at)
		}
	}
	if inTheWay != nil {
		standing = append(standing, inTheWay.at)
	}
	a.route, found = s.scratch.finder.Route(s.land, &a.chart, a.next, &a.aim, standing)
	return found
}

// takeSeat takes a free seat that is beside the agent, or under it.
func (s *scene) takeSeat(a *agent, which id, seat int) {
	s.leaveQueue(a)
	a.using, a.seat, s.use(which).holders[seat] = which, seat, a.id
	if f := s.fixture(which); f.mounted {
		s.step(a, f.seats[seat].at)
	} else {
		a.face(f.at)
	}
}

func (s *scene) leaveSeat(a *agent) {
	if a.using != 0 {
		s.use(a.using).holders[a.seat], a.using, a.rising = 0, 0, false
	}
}

// getUp steps off a seat. If every way off is taken, it asks someone to step aside.
func (s *scene) getUp(a *agent) {
	doors := s.fixture(a.using).seats[a.seat].doors
	for _, door := range slices.Backward(doors) { // the front first
		if s.holder(a, door) == nil {
			a.pose = pose.Walking
			s.step(a, door)
			return
		}
	}
	for _, door := range doors {
		other := s.holder(a, door)
		for _, aside := range sides(door) {
			if !other.moving() && s.vacant(a, aside) {
				s.say(a, "Excuse me")
				s.leaveSeat(other)
				s.step(other, aside)
				return
			}
		}
	}
}
