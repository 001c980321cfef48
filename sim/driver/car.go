package driver

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/sim/track"
)

// A Point is a position or a direction.
type Point = track.Point

// A Model is what a car is built like.
type Model struct {
	Mass, Length, Width, Wheelbase float64
	Lock                           float64   // the greatest wheel angle
	Grip                           float64   // the most acceleration that the tyres give, in any direction
	GrassGrip                      float64   // the share of that which is left off the road
	Drag                           float64   // deceleration, over speed squared
	Engine                         []Power   // by rising speed; it is level before the first and after the last
	Gears                          []float64 // each one's top speed; one will do
}

// Power is the most acceleration that an engine gives at a speed, before drag.
type Power struct{ Speed, Acceleration float64 }

// DefaultModel is the car that [DefaultTuned] was found for.
func DefaultModel() Model {
	return Model{
		Mass: 1200, Length: 4.7, Width: 2, Wheelbase: 3, Lock: 0.35, Grip: 12, GrassGrip: 0.55, Drag: 0.75 / 1200,
		Engine: []Power{{36, 5.3}, {44, 5}, {52, 4.1}, {60, 2.7}, {72, 1.5}}, Gears: []float64{18, 28, 38, 48, 59, 70},
	}
}

// Pull is the most acceleration that the engine gives at a speed.
func (m *Model) Pull(speed float64) float64 {
	from := m.Engine[0]
	if speed <= from.Speed {
		return from.Acceleration
	}
	for _, to := range m.Engine[1:] {
		if speed < to.Speed {
			return geom.Lerp(from.Acceleration, to.Acceleration, (speed-from.Speed)/(to.Speed-from.Speed))
		}
		from = to
	}
	return from.Acceleration
}

// TopSpeed is that of the last gear.
func (m *Model) TopSpeed() float64 { return m.Gears[len(m.Gears)-1] }

// Tightest is the curvature of the rear axle's path at full lock.
func (m *Model) Tightest() float64 { return math.Tan(m.Lock) / m.Wheelbase }

// A figure is a number with the name that an error calls it by.
type figure struct {
	name  string
	value float64
}

func above(least float64, figures ...figure) error {
	for _, f := range figures {
		if !(f.value > least) || math.IsInf(f.value, 0) {
			return fmt.Errorf("%s must be a number above %g, not %g", f.name, least, f.value)
		}
	}
	return nil
}

func notNegative(figures ...figure) error {
	return above(0, slices.DeleteFunc(figures, func(f figure) bool { return f.value == 0 })...)
}

func (m *Model) check() error {
	switch {
	case len(m.Engine) == 0 || len(m.Gears) == 0:
		return errors.New("a model needs at least one entry in Engine, and one in Gears")
	case m.Lock >= math.Pi/2:
		return fmt.Errorf("a model's Lock is in radians, and must be under a quarter turn, not %g", m.Lock)
	}
	figures := []figure{{"Mass", m.Mass}, {"Length", m.Length}, {"Width", m.Width}, {"Wheelbase", m.Wheelbase}, {"Lock", m.Lock}, {"Grip", m.Grip}, {"GrassGrip", m.GrassGrip}}
	for i, power := range m.Engine {
		if i > 0 && !(power.Speed > m.Engine[i-1].Speed) {
			return errors.New("the speeds of a model's Engine must rise")
		}
		figures = append(figures, figure{"an Acceleration of Engine", power.Acceleration})
	}
	for _, top := range m.Gears {
		figures = append(figures, figure{"a speed of Gears", top})
	}
	return errors.Join(above(0, figures...), notNegative(figure{"Drag", m.Drag}))
}

// A State is where a car is, and how it moves.
type State struct {
	At       Point // midway between the axles
	Heading  Point // of length 1
	Velocity Point
	Yaw      float64 // in radians a second, to the left
	Gear     int     // from 0; only the basic driver reads it
}

// Speed is along the heading.
func (s *State) Speed() float64 { return s.Velocity.Dot(s.Heading) }

// Controls are all the hold that a driver has on a car.
type Controls struct {
	Wheel float64 // the front wheels' angle, to the left
	Pedal float64 // from 0 to 100, in percent of what the engine gives
	Brake float64 // in newtons
}

// A Car is a car as drivers see it: its state, and where that is on the road.
type Car struct {
	*Model
	State
	track.Spot
	road  *track.Road
	drift float64 // how fast its offset grows
	step  float64 // the seconds until it is next observed
}

// firstStep stands for the length of a step until one has passed.
const firstStep = 0.02

// NewCar finds a car anywhere on a road.
func NewCar(road *track.Road, m *Model, state State) *Car {
	return &Car{Model: m, State: state, Spot: road.Nearest(state.At, state.Heading), road: road, step: firstStep}
}

// Observe notes the car's state, so many seconds after the last. It follows the car along the
// road, and so is not misled where that crosses itself; after a jump, make a new car or driver.
func (c *Car) Observe(state State, seconds float64) {
	before := c.Offset
	c.State, c.Spot = state, c.road.Follow(state.At, c.Index, c.Width)
	if seconds > 0 {
		c.drift, c.step = (c.Offset-before)/seconds, seconds
	}
}

// OnRoad goes by the car's centre.
func (c *Car) OnRoad() bool { return c.Clearance >= 0 }

// Way is the road's direction where the car is.
func (c *Car) Way() Point { return c.road.Middle[c.Index].Along }

func (c *Car) rear() Point { return c.At.Sub(c.Heading.Mul(c.Wheelbase / 2)) }
