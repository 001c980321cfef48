// Package steer has Craig Reynolds's steering behaviours.
//
// A behaviour is a method of a [Body] that returns a force, at most the body's
// MaxForce, and changes nothing, except that [Body.Follow] notes how far the body
// has come. [Body.Blend] and [Body.Prioritise] combine forces, and [Body.Move] applies
// one. Time is in ticks and mass is 1, so a force is the change of velocity in one tick.
//
// An [Index] finds a body's neighbours, and [Obstacles] are what it avoids.
// Neither allocates in use.
package steer

import (
	"math"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/mapfmt"
)

// A Point is a position, a velocity or a force, with the fields X and Y.
type Point = mapfmt.Point

// A Body is a disc that steers.
type Body struct {
	At       Point
	Velocity Point // in units a tick
	Heading  Point // of length 1, and kept at rest; zero means east
	Radius   float64
	MaxSpeed float64
	MaxForce float64

	progress progress
}

func limit(p Point, most float64) Point {
	if square := p.Dot(p); square > most*most {
		return p.Mul(most / math.Sqrt(square))
	}
	return p
}

func (b *Body) forward() Point {
	switch {
	case b.Velocity != Point{}:
		return b.Velocity.Unit()
	case b.Heading != Point{}:
		return b.Heading
	}
	return geom.Pt(1, 0)
}

// match steers towards a velocity.
func (b *Body) match(velocity Point) Point { return limit(velocity.Sub(b.Velocity), b.MaxForce) }

// Seek heads for a target at full speed.
func (b *Body) Seek(target Point) Point { return b.match(target.Sub(b.At).Unit().Mul(b.MaxSpeed)) }

// Flee heads away from a threat at full speed.
func (b *Body) Flee(threat Point) Point {
	if threat == b.At {
		return b.match(b.forward().Mul(b.MaxSpeed))
	}
	return b.match(b.At.Sub(threat).Unit().Mul(b.MaxSpeed))
}

// Arrive is Seek that slows within a radius, or sooner if it must, and stops on
// the target. arrived says that the body is at rest there.
func (b *Body) Arrive(target Point, radius float64) (force Point, arrived bool) {
	way := target.Sub(b.At)
	distance := way.Len()
	if rounding := 1e-12 * (1 + target.Len()); distance <= rounding {
		return b.match(Point{}), b.Velocity == Point{}
	}
	// Braking leaves some force spare, for steering.
	brake := 0.8 * b.MaxForce
	speed := min(b.MaxSpeed, distance, (math.Sqrt(float64(brake*brake)+float64(8*brake*distance))-brake)/2)
	if distance < radius {
		speed = min(speed, b.MaxSpeed*math.Sqrt(distance/radius))
	}
	return b.match(way.Mul(speed / distance)), false
}

// foresee returns where another body will be in about the time it takes to meet it.
func (b *Body) foresee(other Body) Point {
	way := other.At.Sub(b.At)
	closing := max(b.MaxSpeed-other.Velocity.Dot(way.Unit()), b.MaxSpeed)
	if closing == 0 {
		return other.At
	}
	return other.At.Add(other.Velocity.Mul(way.Len() / closing))
}

// Pursue seeks where a quarry is going to be.
func (b *Body) Pursue(quarry Body) Point { return b.Seek(b.foresee(quarry)) }

// Evade flees from where a pursuer is going to be.
func (b *Body) Evade(pursuer Body) Point { return b.Flee(b.foresee(pursuer)) }

// Wander seeks a point on a circle ahead of the body, at an angle in radians
// from straight on. Change the angle by a small random amount each tick.
func (b *Body) Wander(angle float64) Point {
	const circle = 0.6 // its radius, over its distance
	forward := b.forward()
	return b.match(forward.Add(forward.Rotate(angle).Mul(circle)).Unit().Mul(b.MaxSpeed))
}

// Separate pushes away from each neighbour, harder the nearer it is: with all
// the body's force when they touch.
func (b *Body) Separate(neighbours []Body) Point {
	var push Point
	for i := range neighbours {
		away, touch := b.At.Sub(neighbours[i].At), b.Radius+neighbours[i].Radius
		if square := away.Dot(away); square > 0 {
			push = push.Add(away.Mul(touch * touch / (square * math.Sqrt(square))))
		} else {
			push = push.Add(b.forward().Left())
		}
	}
	return limit(push, 1).Mul(b.MaxForce)
}

// Align steers towards the neighbours' mean velocity.
func (b *Body) Align(neighbours []Body) Point {
	if len(neighbours) == 0 {
		return Point{}
	}
	var sum Point
	for i := range neighbours {
		sum = sum.Add(neighbours[i].Velocity)
	}
	return b.match(sum.Mul(1 / float64(len(neighbours))))
}

// Cohere seeks the neighbours' centre.
func (b *Body) Cohere(neighbours []Body) Point {
	if len(neighbours) == 0 {
		return Point{}
	}
	var sum Point
	for i := range neighbours {
		sum = sum.Add(neighbours[i].At)
	}
	return b.Seek(sum.Mul(1 / float64(len(neighbours))))
}

// A Weighted is a force and how much it counts.
type Weighted struct {
	Force  Point
	Weight float64
}

// Blend returns the weighted sum of forces, cut to MaxForce.
func (b *Body) Blend(forces ...Weighted) Point {
	var sum Point
	for _, f := range forces {
		sum = sum.Add(f.Force.Mul(f.Weight))
	}
	return limit(sum, b.MaxForce)
}

// Prioritise gives MaxForce to the forces in order, until it is used up.
func (b *Body) Prioritise(forces ...Point) (sum Point) {
	left := b.MaxForce
	for _, force := range forces {
		force = limit(force, left)
		sum, left = sum.Add(force), max(0, left-force.Len())
	}
	return sum
}

// Move applies a force for one tick. The body never enters an obstacle: it
// slides along one that it meets, and then Move reports true. among may be nil.
func (b *Body) Move(force Point, among *Obstacles) (bumped bool) {
	b.Velocity = limit(b.Velocity.Add(limit(force, b.MaxForce)), b.MaxSpeed)
	step := b.Velocity
	for tries := 0; tries < 3 && step != (Point{}); tries++ {
		direction, length := step.Unit(), step.Len()
		first, found := among.sweep(b.At, direction, length, b.Radius)
		if !found {
			b.At = b.At.Add(step)
			break
		}
		along := func(p Point) Point { return p.Sub(first.normal.Mul(min(0, p.Dot(first.normal)) * (1 + 1e-9))) }
		b.At = b.At.Add(direction.Mul(first.distance))
		step, b.Velocity, bumped = along(direction.Mul(length-first.distance)), along(b.Velocity), true
	}
	b.Heading = b.forward()
	return bumped
}
