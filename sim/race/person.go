package race

import (
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/driver"
)

// byKeys gives the controls of a person.
func (c *car) byKeys() driver.Controls {
	turn, action := 0.0, driver.Coast
	if c.held&sim.Left != 0 {
		turn++
	}
	if c.held&sim.Right != 0 {
		turn--
	}
	if c.held&sim.Down != 0 {
		action = driver.Brake
	} else if c.held&sim.Up != 0 {
		action = driver.Accelerate
	}
	return c.driver.ByKeys(turn, action)
}
