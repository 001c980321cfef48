package driver_test

import (
	"fmt"
	"math"

	"github.com/mooreland/mooreland/sim/driver"
	"github.com/mooreland/mooreland/sim/track"
)

// A game's own car, whose tyres never slip, drives a lap at 60 steps a second.
func Example() {
	road, err := track.New([]track.Node{
		{At: track.Point{X: 0, Y: 0}, Radius: 6}, {At: track.Point{X: 200, Y: 0}, Radius: 6},
		{At: track.Point{X: 200, Y: 120}, Radius: 6}, {At: track.Point{X: 0, Y: 120}, Radius: 6},
	})
	if err != nil {
		panic(err)
	}
	model := driver.DefaultModel()
	plan, err := driver.NewTuned(road, model, driver.DefaultTuned())
	if err != nil {
		panic(err)
	}

	const step = 1.0 / 60
	d := plan.Grid(0, 0, 0)
	car, speed, seconds, driven, onRoad := d.State, 0.0, 0.0, 0.0, true
	for ; driven < road.Length; seconds += step {
		controls := d.Drive()

		speed += step * (model.Pull(speed)*controls.Pedal/100 - controls.Brake/model.Mass)
		car.Yaw = speed * math.Tan(controls.Wheel) / model.Wheelbase
		car.Heading = car.Heading.Rotate(step * car.Yaw)
		car.Velocity = car.Heading.Mul(speed).Add(car.Heading.Left().Mul(car.Yaw * model.Wheelbase / 2))
		car.At = car.At.Add(car.Velocity.Mul(step))

		before := d.Place
		d.Observe(car, step)
		driven, onRoad = driven+road.Between(before, d.Place), onRoad && d.OnRoad()
	}
	fmt.Printf("a lap in %.0f s; always on the road: %t\n", seconds, onRoad)
	// Output: a lap in 23 s; always on the road: true
}
