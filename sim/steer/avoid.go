package steer

import (
	"math"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// A hit is where a moving disc first touches an obstacle.
type hit struct {
	distance float64
	normal   Point // out of the obstacle
}

// A probe is a disc moving along a line, and the nearest hit so far.
type probe struct {
	from, direction Point
	radius          float64
	hit
}

func (p *probe) offer(distance float64, normal Point) {
	if distance < p.distance {
		p.hit = hit{distance, normal}
	}
}

// sweep moves a disc for a length. One that already touches an obstacle hits it
// at once, unless it is leaving.
func (o *Obstacles) sweep(from, direction Point, length, radius float64) (first hit, found bool) {
	if o == nil {
		return hit{}, false
	}
	p := probe{from, direction, max(radius, 1e-6), hit{distance: length}}
	box := geom.Bounds(from, from.Add(direction.Mul(length))).Inset(-p.radius)
	if !o.bounds.Contains(box.Min) || !o.bounds.Contains(box.Max) {
		for i, inward := range [4]Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			if closing := -direction.Dot(inward); closing > 0 {
				p.offer(max(0, from.Sub([2]Point{o.bounds.Min, o.bounds.Max}[i/2]).Dot(inward)-p.radius)/closing, inward)
			}
		}
	}
	o.within(box, p.meet)
	return p.hit, p.distance < length
}

// meet tries a shape, widened by the disc's radius.
func (p *probe) meet(s *shape) {
	wide := p.radius + s.radius
	if away := p.from.Sub(s.nearest(p.from)); away.Len() <= wide*(1+1e-9) {
		if away.Dot(p.direction) < 0 {
			p.offer(0, away.Unit())
		}
		return
	}
	before := s.outline[len(s.outline)-1]
	for _, corner := range s.outline {
		way := corner.Sub(p.from)
		if ahead, aside := way.Dot(p.direction), p.direction.Cross(way); ahead > 0 && math.Abs(aside) < wide {
			distance := max(0, ahead-math.Sqrt(float64(wide*wide)-float64(aside*aside)))
			p.offer(distance, p.direction.Mul(distance).Sub(way).Unit())
		}
		edge := corner.Sub(before)
		normal := edge.Unit().Left()
		if closing, height := -p.direction.Dot(normal), -way.Dot(normal)-wide; closing > 0 && height >= 0 {
			if back := way.Sub(p.direction.Mul(height / closing)).Dot(edge); back >= 0 && back <= edge.Dot(edge) {
				p.offer(height/closing, normal)
			}
		}
		before = corner
	}
}

// stopping is the distance that the body needs to stop in.
func (b *Body) stopping() float64 {
	if b.MaxForce == 0 {
		return 0
	}
	return b.Velocity.Dot(b.Velocity)/(2*b.MaxForce) + b.Velocity.Len()
}

// reach is how far ahead the body looks.
func (b *Body) reach() float64 { return float64(2*b.Radius) + float64(2*b.stopping()) + b.MaxForce }

// Sight returns the box in which Avoid looks: a little wider than the body, and
// longer with speed.
func (b *Body) Sight() [4]Point {
	ahead, aside := b.forward().Mul(b.reach()), b.forward().Left().Mul(berth*b.Radius)
	return [4]Point{b.At.Add(aside), b.At.Add(aside).Add(ahead), b.At.Sub(aside).Add(ahead), b.At.Sub(aside)}
}

// berth is the room that a body gives an obstacle, in radii.
const berth = 1.5

// Avoid steers aside from the nearest obstacle in [Body.Sight], and brakes, both
// harder the nearer it is. It works best as the first of [Body.Prioritise].
func (b *Body) Avoid(obstacles *Obstacles) Point {
	forward, reach := b.forward(), b.reach()
	first, found := obstacles.sweep(b.At, forward, reach, berth*b.Radius)
	if !found || b.MaxForce == 0 {
		return Point{}
	}
	aside := forward.Left()
	if aside.Dot(first.normal) < 0 {
		aside = aside.Mul(-1)
	}
	// From here on, all the force is needed.
	critical := 1.2 * b.stopping()
	urgency := min(1, (reach-first.distance)/(reach-critical))
	brake := -forward.Dot(first.normal) * urgency
	if first.distance < critical {
		// In a corner there is no way round, and only braking helps.
		if _, cornered := obstacles.sweep(b.At, forward.Add(aside).Unit(), critical, berth*b.Radius); cornered {
			brake = 4
		}
	}
	brake = min(brake, 2*b.Velocity.Len()/b.MaxForce)
	return aside.Sub(forward.Mul(brake)).Unit().Mul(urgency * b.MaxForce)
}
