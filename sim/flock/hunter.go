package flock

import (
	"math"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/steer"
)

// Actions, conditions and sensors, as the Spec numbers them.
const (
	wander = 1 + iota
	seek
	pursue
	arrive
	flee
	follow
)

const (
	preyInSight = 1 + iota
	noPrey
	preyNear
	tired
	rested
)

const distanceSensor = 1

// What a second gives back, in seconds of sprinting.
const strollRecovery, restRecovery = 0.35, 1.5

type hunter struct {
	steer.Body
	id     sim.ID
	agent  sim.Agent
	runner *fsm.Runner // nil for the chaser

	sprint, sight, lungs, near float64

	before    sim.Point
	action    int
	wander    float64
	spot      sim.Point // that it arrives at
	stamina   float64   // in seconds of sprinting
	sprinting bool
	winded    bool // from when its stamina runs out until a quarter is back
	prey      int  // a bird, or −1
	distance  float64
	caught    int
}

// begin starts the hunter afresh where it stands.
func (h *hunter) begin(s *scene) {
	own := func(name string) float64 { return h.agent.Param(s.task.params, name) }
	*h = hunter{
		Body: steer.Body{At: h.At, Heading: h.Heading, Radius: hunterSize * s.task.bird.Radius}, id: h.id, agent: h.agent, before: h.At,
		sprint: own("speed") * tickSeconds, sight: own("sight"), lungs: own("stamina"), stamina: own("stamina"), near: s.task.alarm / 2,
	}
	h.MaxSpeed, h.MaxForce = h.sprint/2, h.sprint*s.task.params.Float("agility")*tickSeconds*0.75
	h.look(s)
	if h.agent.Machine != nil {
		h.runner = fsm.NewRunner(h.agent.Machine)
		h.runner.Start(h)
	}
}

// look finds the nearest bird that no obstacle hides.
func (h *hunter) look(s *scene) {
	least := h.sight * h.sight
	h.prey, h.distance = -1, math.Inf(1)
	for i := range s.bodies {
		if way := s.bodies[i].At.Sub(h.At); way.Dot(way) < least && !s.task.obstacles.Hides(h.At, s.bodies[i].At) {
			h.prey, h.distance, least = i, way.Len(), way.Dot(way)
		}
	}
}

// wish is the force of the behaviour in hand. With no bird in sight, one that needs a bird is none.
func (h *hunter) wish(s *scene) sim.Point {
	switch sees := h.prey >= 0; {
	case h.action == seek && sees:
		return h.Seek(s.bodies[h.prey].At)
	case h.action == pursue && sees:
		return h.Pursue(s.bodies[h.prey])
	case h.action == flee && sees:
		return h.Flee(s.bodies[h.prey].At)
	case h.action == follow && s.task.route != nil:
		return s.task.follow(&h.Body, 2*h.Radius)
	case h.action == follow, h.action == wander:
		return h.Wander(h.wander)
	case h.action == arrive:
		force, _ := h.Arrive(h.spot, 0)
		return force
	}
	return h.Velocity.Mul(-1)
}

// avoid is nothing for a hunter that stands still beside an obstacle.
func (h *hunter) avoid(s *scene) sim.Point {
	if h.Velocity == (sim.Point{}) {
		return sim.Point{}
	}
	return h.Avoid(s.task.obstacles)
}

func (h *hunter) tick(s *scene) {
	switch {
	case h.runner != nil:
		h.runner.Tick(h)
	case h.prey >= 0 && !h.winded:
		h.action = pursue
	default:
		h.action = wander
	}
	h.wander += float64(wanderStep * (2*s.random.Float64() - 1))
	chases, speed := h.action == pursue && h.prey >= 0, h.sprint/2
	if chases && !h.winded {
		speed = h.sprint
	}
	// It is the speed that costs and alarms, so flickering between actions gains nothing.
	h.sprinting = speed == h.sprint || h.Velocity.Len() > 0.55*h.sprint
	switch {
	case chases || h.sprinting:
		h.stamina = max(0, h.stamina-tickSeconds)
	case h.Velocity == sim.Point{}:
		h.stamina = min(h.lungs, h.stamina+restRecovery*tickSeconds)
	default:
		h.stamina = min(h.lungs, h.stamina+strollRecovery*tickSeconds)
	}
	h.winded = h.stamina == 0 || h.winded && h.stamina < h.lungs/4
	easeSpeed(&h.Body, speed*s.task.pace(h.At))
	h.before = h.At
	h.Move(h.Prioritise(h.avoid(s), h.wish(s)), s.task.obstacles)
}

// Enter implements [fsm.Agent].
func (h *hunter) Enter(action int) {
	h.action = action
	h.spot = h.At.Add(h.Velocity.Mul(h.Velocity.Len() / h.MaxForce))
}

// Update implements [fsm.Agent]. Of actions in series, the last steers.
func (h *hunter) Update(action int) { h.action = action }

// Exit implements [fsm.Agent].
func (h *hunter) Exit(int) { h.action = 0 }

// Condition implements [fsm.Senses].
func (h *hunter) Condition(number int) bool {
	switch number {
	case preyInSight:
		return h.prey >= 0
	case noPrey:
		return h.prey < 0
	case preyNear:
		return h.distance < h.near
	case tired:
		return h.winded
	default:
		return h.stamina >= h.lungs/2
	}
}

// Sensor implements [fsm.Senses].
func (h *hunter) Sensor(number int) float64 {
	if number == distanceSensor {
		return h.distance
	}
	return 100 * h.stamina / h.lungs
}
