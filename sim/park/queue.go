package park

import (
	"slices"

	"github.com/mooreland/mooreland/sim/park/internal/memory"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

const maxQueue = 8

// layLine runs the queue's cells eastwards from the last seat, and bends it round what is in the way.
func (f *fixture) layLine(land *terrain.Land) {
	f.line = nil
	var doors []spot
	for _, place := range f.seats {
		doors = append(doors, place.doors...)
	}
	if doors == nil {
		return
	}
	for at, heading := doors[len(doors)-1], 0; len(f.line) < f.queue; {
		turns := []int{heading, heading + 6, heading + 2}
		i := slices.IndexFunc(turns, func(turn int) bool {
			p := at.Add(terrain.Heading(turn))
			return land.Open(p) && !slices.Contains(doors, p) && !slices.Contains(f.line, p)
		})
		if i < 0 && f.line == nil && heading == 0 {
			heading = 4
			continue
		} else if i < 0 {
			return
		}
		heading, at = turns[i], at.Add(terrain.Heading(turns[i]))
		f.line = append(f.line, at)
	}
}

// placeOf is where an agent is in the queue, from 0, or −1.
func (u *use) placeOf(who id) int { return slices.Index(u.queue[:u.waiting], who) }

func (s *scene) leaveQueue(a *agent) {
	if a.queuing != 0 {
		u := s.use(a.queuing)
		u.waiting = len(slices.DeleteFunc(u.queue[:u.waiting], func(who id) bool { return who == a.id }))
		a.queuing = 0
	}
}

// queueFor leads to the end of a fixture's queue, and along it. Whoever's turn it is does not wait.
func (s *scene) queueFor(a *agent, which id, seen bool) (next action, waits bool) {
	f, u, e := s.fixture(which), s.use(which), a.errand()
	walkTo := func(p spot, reach int) action {
		return action{verb: walking, pose: pose.Walking, aim: terrain.Near(p, reach)}
	}
	place := u.placeOf(a.id)
	if !e.bound {
		e.spot, e.bound = f.line[0], true
	}
	if place < 0 && !seen && terrain.Apart(a.at, e.spot) > 2*2 { // it goes to where it last saw the end
		return walkTo(e.spot, 1), true
	}
	pushedAside := e.spent > 0
	if !s.isFull(which, a) && (u.waiting == 0 || place == 0 || pushedAside) {
		return action{}, false
	}
	if place < 0 && u.waiting >= len(f.line) {
		a.recall(which).Learn(memory.Taken, 1, 1)
		return hold(pose.Standing).facing(f.at), true
	} else if place < 0 {
		e.spot = f.line[u.waiting]
		if terrain.Apart(a.next, e.spot) > 1 {
			return walkTo(e.spot, 1), true
		}
		s.leaveQueue(a)
		place, a.queuing, u.queue[u.waiting] = u.waiting, which, a.id
		u.waiting++
		s.note(a, event{what: queued, about: which})
	}
	next = hold(pose.Standing).facing(f.at)
	if cell := f.line[min(place, len(f.line)-1)]; a.next != cell {
		next = walkTo(cell, 0)
	}
	next.queue = which
	return next, true
}

// queueFullness is below what the rules call full for as long as there is room to wait.
func (s *scene) queueFullness(a *agent, which id) float64 {
	f, u := s.fixture(which), s.use(which)
	switch {
	case a.using == which || a.queuing == which:
		return 0
	case u.waiting >= len(f.line):
		return 1
	}
	return 0.6 * float64(u.others(a.id)+u.waiting) / float64(f.room+len(f.line))
}
