package race

import (
	"github.com/mooreland/mooreland/sim/driver"
	"github.com/mooreland/mooreland/sim/track"
)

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

// forMachine keeps a line, and leaves grip spare for pedals that are either down or up.
func forMachine(t driver.Tuned) driver.Tuned {
	return driver.Tuned{EdgeMargin: t.EdgeMargin, Shortness: t.Shortness, LookAhead: 3, LookTime: 0.2, Damping: 1, Preview: 0.02, Cornering: 0.85, Braking: 0.85, Throttle: 0.9}
}

// byMachine has the driver steer, and the machine work the pedals.
func (c *car) byMachine(others []*driver.Car) driver.Controls {
	c.driver.Look(c.passing, others...)
	c.action, c.passing = coast, false
	c.runner.Tick(c)
	return c.driver.Do([...]driver.Action{accelerate: driver.Accelerate, overtake: driver.Accelerate, brake: driver.Brake, rejoin: driver.Recover}[c.action])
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
		return c.driver.Outlook().CarAhead
	case roadClear:
		return !c.driver.Outlook().CarAhead
	case astray:
		return c.driver.Outlook().Astray
	case inLine:
		return !c.driver.Outlook().Astray
	default:
		return c.Sensor(curveSensor) < 2*c.Speed()
	}
}

// Sensor implements [fsm.Senses].
func (c *car) Sensor(number int) float64 {
	switch number {
	case speedSensor:
		return c.Speed()
	case marginSensor:
		return c.driver.Outlook().SafeSpeed - c.Speed()
	case curveSensor:
		return c.road.ToBend(c.driver.Place, track.Sharp)
	default:
		return c.driver.Outlook().Gap
	}
}
