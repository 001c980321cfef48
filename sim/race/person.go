package race

import (
	"math"

	"github.com/mooreland/mooreland/sim"
)

// person is the driver at the keys.
type person struct{}

func (c *car) isPerson() bool { return c.driver == person{} }

// drive turns the wheel by degrees, and no further than the tyres can use,
// since a key is only down or up.
func (person) drive(c *car) (wish controls) {
	const turnSeconds, centreSeconds = 0.3, 0.12
	turn := 0.0
	if c.held&sim.Left != 0 {
		turn++
	}
	if c.held&sim.Right != 0 {
		turn--
	}
	if turn*c.lane < 0 || turn == 0 {
		c.changeLane(turn, 1/centreSeconds)
	} else {
		c.changeLane(turn, 1/turnSeconds)
	}
	curvature := c.lane * math.Min(c.tightest, 0.95*c.grip/max(1, c.speed()*c.speed()))
	wish.wheel = c.steer(curvature)
	if c.held&sim.Down != 0 {
		wish.brake = c.mass * max(c.leftOver(curvature), 0.7*c.grip)
	} else if c.held&sim.Up != 0 {
		wish.pedal = 100
	}
	return wish
}
