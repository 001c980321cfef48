package race

import "math"

// Actions, conditions and sensors, as the Spec numbers them.
const (
	accelerate = 1 + iota
	coast
	brake
	overtake
	rejoin
)

const (
	tooFast = 1 + iota
	tooSlow
	carAhead
	roadClear
	astray
	inLine
	curveAhead
)

const (
	speedSensor = 1 + iota
	marginSensor
	curveSensor
)

// machine is the driver whose state machine works the pedals. A pilot steers.
type machine struct{}

// machineTechnique leaves grip spare, for pedals that are either down or up.
func machineTechnique() technique {
	return technique{lookAhead: 3, lookTime: 0.2, damping: 1, preview: 0.02, cornering: 0.85, braking: 0.85, throttle: 0.9}
}

func (machine) drive(c *car) controls {
	side := c.traffic.keep
	if c.passing {
		side = c.traffic.side()
	}
	w := c.pilot.guide(c, side)
	c.safeSpeed, c.action, c.passing = min(w.speed, c.traffic.speedLimit), coast, false
	c.lost()
	c.runner.Tick(c)
	switch c.action {
	case accelerate, overtake:
		w.speed = math.Inf(1)
	case brake:
		w.speed = 0
	case rejoin:
		return c.rejoin()
	default:
		return controls{wheel: c.steer(w.curvature)}
	}
	return c.fulfil(w, c.pilot.throttle)
}

// Enter implements [fsm.Agent]. An action works from its first tick.
func (c *car) Enter(action int) { c.Update(action) }

// Update implements [fsm.Agent]. Of actions in series, the last has the pedals.
func (c *car) Update(action int) {
	c.action = action
	if action == overtake {
		c.passing = true
	}
}

// Exit implements [fsm.Agent].
func (c *car) Exit(int) {}

// Condition implements [fsm.Senses].
func (c *car) Condition(number int) bool {
	switch number {
	case tooFast:
		return c.Sensor(marginSensor) < 0
	case tooSlow:
		return c.Sensor(marginSensor) > 0.5
	case carAhead:
		return c.traffic.pass != 0
	case roadClear:
		return c.traffic.pass == 0
	case astray:
		return c.recovering
	case inLine:
		return !c.recovering
	default:
		return c.Sensor(curveSensor) < 2*c.speed()
	}
}

// Sensor implements [fsm.Senses].
func (c *car) Sensor(number int) float64 {
	switch number {
	case speedSensor:
		return c.speed()
	case marginSensor:
		return c.safeSpeed - c.speed()
	case curveSensor:
		return c.task.curves.distance(c.road, c.place, sharp)
	default:
		return c.traffic.gap
	}
}
