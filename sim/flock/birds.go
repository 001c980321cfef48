package flock

import (
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/steer"
)

// A bird's urges, in order of priority.
const (
	avoidance = iota
	evasion
	separation
	alignment
	cohesion
	following
	wandering
	urgeCount
)

type urge struct {
	name, help string
	weight     float64
	color      kit.Color
}

func urges() [urgeCount]urge {
	return [urgeCount]urge{
		{"avoid", "steers round obstacles", 1, 0xd55e00},
		{"evade", "flees a hunter", 3, 0x882255},
		{"separation", "keeps away from its neighbours", 2, 0xb8860b},
		{"alignment", "matches their velocity", 1.5, 0x0072b2},
		{"cohesion", "makes for their centre", 0.3, 0x009e73},
		{"follow", "follows the waypoints", 0.15, 0x7b5ea7},
		{"wander", "roams", 0.3, 0x5c5f66},
	}
}

const (
	mostNeighbours = 32
	panicSpeed     = 1.3
	wanderStep     = 0.7 // radians a tick, at most
)

// A bird is what goes with its body.
type bird struct {
	id      sim.ID
	before  sim.Point
	wander  float64
	alarmed bool
}

// threat returns the nearest hunter that alarms a bird.
func (s *scene) threat(at sim.Point) (nearest *hunter) {
	least := s.task.alarm * s.task.alarm
	for _, h := range s.hunters {
		away := h.At.Sub(at)
		if square := away.Dot(away); square < least && (h.sprinting || 9*square < s.task.alarm*s.task.alarm) {
			nearest, least = h, square
		}
	}
	return nearest
}

// urgesOf returns each of a bird's forces, weighted. Following changes the body, so an onlooker gives a copy.
func (s *scene) urgesOf(i int, b *steer.Body, neighbours []steer.Body) (forces [urgeCount]sim.Point) {
	forces[avoidance], forces[wandering] = b.Avoid(s.task.obstacles), b.Wander(s.birds[i].wander)
	forces[separation], forces[alignment], forces[cohesion] = b.Separate(neighbours), b.Align(neighbours), b.Cohere(neighbours)
	if h := s.threat(b.At); h != nil {
		forces[evasion] = b.Evade(h.Body)
	}
	if s.weights[following] > 0 {
		forces[following] = s.task.follow(b, s.view)
	}
	for k := range forces {
		forces[k] = forces[k].Mul(s.weights[k])
	}
	return forces
}

func (s *scene) combine(b *steer.Body, forces *[urgeCount]sim.Point) sim.Point {
	if s.task.byPriority {
		return b.Prioritise(forces[:]...)
	}
	var sum sim.Point
	for _, force := range forces[avoidance+1:] {
		sum = sum.Add(force)
	}
	return b.Prioritise(forces[avoidance], sum)
}

// fly moves every bird. Each sees the others as they were, in the index.
func (s *scene) fly() {
	var room [mostNeighbours]steer.Body
	for i := range s.bodies {
		b, own := &s.bodies[i], &s.birds[i]
		forces := s.urgesOf(i, b, s.index.Near(b.At, i, room[:]))
		own.before, own.alarmed = b.At, forces[evasion] != sim.Point{}
		own.wander += float64(wanderStep * (2*s.random.Float64() - 1))
		speed := s.task.bird.MaxSpeed * s.task.pace(b.At)
		if own.alarmed {
			speed *= panicSpeed
		}
		easeSpeed(b, speed)
		if b.Move(s.combine(b, &forces), s.task.obstacles) {
			s.bumps++
		}
	}
}

// regroup stores near birds together, so that a large flock stays in the processor's cache.
func (s *scene) regroup() {
	s.spareBodies, s.spareBirds = s.spareBodies[:0], s.spareBirds[:0]
	for _, i := range s.index.Order() {
		s.spareBodies, s.spareBirds = append(s.spareBodies, s.bodies[i]), append(s.spareBirds, s.birds[i])
	}
	s.bodies, s.birds, s.spareBodies, s.spareBirds = s.spareBodies, s.spareBirds, s.bodies, s.birds
}

// easeSpeed changes a body's top speed, and lowers it no faster than the body could brake.
func easeSpeed(b *steer.Body, speed float64) { b.MaxSpeed = max(speed, b.MaxSpeed-b.MaxForce) }

// order is the length of the birds' mean heading.
func (s *scene) order() float64 {
	var sum sim.Point
	for i := range s.bodies {
		sum = sum.Add(s.bodies[i].Heading)
	}
	return sum.Len() / float64(len(s.bodies))
}
