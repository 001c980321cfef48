package steer

import (
	"math"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// progress is how far a body has come along a path. Its place alone cannot tell that where the path meets itself.
type progress struct {
	link     int   // from path[link-1] to path[link]; 0 before the body has followed any
	from, to Point // of that link, by which the path is known again
	seenAt   Point // where the body last followed
}

// Follow travels along a path, link by link, and slows for a corner that would carry the body more
// than radius from it. A path that ends where it starts is a loop; on any other the body arrives at the end.
//
// The body remembers the link that it is on, so the path may cross itself or double back.
// With a new path, or after it has been elsewhere, the body joins where the path is nearest.
func (b *Body) Follow(path []Point, radius float64) Point {
	switch len(path) {
	case 0:
		return Point{}
	case 1:
		force, _ := b.Arrive(path[0], radius)
		return force
	}
	radius = max(radius, 0)
	link := b.progress.link
	if link == 0 || link >= len(path) || path[link-1] != b.progress.from || path[link] != b.progress.to {
		link = b.join(path, radius, 0)
	} else if b.At.Dist(b.progress.seenAt) > 2*b.MaxSpeed {
		link = b.join(path, radius, link)
	}
	for range len(path) - 1 {
		next, more := after(path, link)
		if !more || !b.hasPassed(path[link-1], path[link], radius) {
			break
		}
		link = next
	}
	b.progress = progress{link, path[link-1], path[link], b.At}

	from, to := path[link-1], path[link]
	nearest := geom.NearestOnSegment(b.At, from, to)
	left, lead := nearest.Dist(to), max(b.reach()/3, radius, b.Velocity.Len())
	if _, more := after(path, link); !more && left <= lead {
		force, _ := b.Arrive(to, radius)
		return force
	}
	aim := to
	if left > lead {
		aim = nearest.Lerp(to, lead/left)
	}
	way := aim.Sub(b.At).Unit()
	if left > lead && b.At.Dist(nearest) < radius/2 { // the middle of the path is no better than the rest
		way = to.Sub(from).Unit()
	}
	return b.match(way.Mul(b.safeSpeed(path, link, radius)))
}

// after returns the next link, if there is one.
func after(path []Point, link int) (next int, more bool) {
	if link < len(path)-1 {
		return link + 1, true
	}
	return 1, path[0] == path[link]
}

// join picks a link about as near as any: the first from the one that the body was on, or
// for a body that is new to the path and past its start, the first that leads its way.
func (b *Body) join(path []Point, radius float64, was int) int {
	away := func(link int) float64 { return geom.NearestOnSegment(b.At, path[link-1], path[link]).Dist(b.At) }
	least := math.Inf(1)
	for link := 1; link < len(path); link++ {
		least = min(least, away(link))
	}
	near := least + max(radius, b.Radius)
	if b.At.Dist(path[0]) <= near && (was == 0 || away(was) > near) {
		return 1
	}
	best, agreement := 1, math.Inf(-1)
	for i := range len(path) - 1 {
		link := 1 + (max(was-1, 0)+i)%(len(path)-1)
		if away(link) > near {
			continue
		} else if was > 0 {
			return link
		}
		const clearlyBetter = 0.5
		if along := path[link].Sub(path[link-1]).Unit().Dot(b.Velocity.Unit()); along > agreement+clearlyBetter {
			best, agreement = link, along
		}
	}
	return best
}

// hasPassed reports whether the body is at a link's end, or beside and beyond it.
func (b *Body) hasPassed(from, to Point, radius float64) bool {
	distance := b.At.Dist(to)
	return distance <= max(radius/2, b.Velocity.Len()) || distance <= 2*(radius+b.Radius) && b.At.Sub(to).Dot(to.Sub(from)) >= 0
}

// safeSpeed is the most from which the body can slow for each corner ahead, and for the path's end.
func (b *Body) safeSpeed(path []Point, link int, radius float64) float64 {
	// Braking leaves some force spare, for steering.
	brake, room := float64(0.8*b.MaxForce), max(radius, b.MaxForce)
	heading, distance := path[link].Sub(b.At).Unit(), b.At.Dist(path[link])
	if path[link] != path[link-1] {
		heading = path[link].Sub(path[link-1]).Unit()
	}
	speed := b.MaxSpeed
	for range len(path) {
		braked := float64(2 * brake * max(0, distance-b.Velocity.Len()-radius/2)) // what the square of the speed can lose by then
		next, more := after(path, link)
		if braked >= speed*speed {
			break
		} else if !more {
			return min(speed, math.Sqrt(braked+float64(brake*room)))
		}
		way := path[next].Sub(path[next-1])
		// The share of the speed that is to be lost, while the body swings wide.
		if swing := min(1, heading.Dist(way.Unit())); swing > 0 && way != (Point{}) {
			speed = min(speed, math.Sqrt(braked+float64(brake*room)/float64(swing*swing)))
		}
		link, distance = next, distance+way.Len()
	}
	return speed
}

// FollowNearest keeps to whichever part of a path is nearest, at full speed, and steers back well before the body
// would stray more than radius from it. It remembers nothing, which suits a crowd that joins and leaves a loop anywhere,
// but the body may take a wrong turn on a path that [MeetsItself].
func (b *Body) FollowNearest(path []Point, radius float64) Point {
	if len(path) == 0 {
		return Point{}
	}
	lead := b.reach() / 3
	future := b.At.Add(b.forward().Mul(lead))
	link, nearest, least := 0, path[0], math.Inf(1)
	for i := 1; i < len(path); i++ {
		p := geom.NearestOnSegment(future, path[i-1], path[i])
		if away := p.Sub(future); away.Dot(away) <= least {
			link, nearest, least = i, p, away.Dot(away)
		}
	}
	target, last := nearest, len(path)-1
	for i, steps := link, 0; steps < len(path); i, steps = i+1, steps+1 {
		if i > last && path[0] != path[last] {
			break
		}
		next := path[i%len(path)]
		if gap := target.Dist(next); gap < lead {
			target, lead = next, lead-gap
		} else if nearest.Dist(future) < radius/2 {
			return b.match(target.Add(next.Sub(target).Unit().Mul(lead)).Sub(nearest).Unit().Mul(b.MaxSpeed))
		} else {
			return b.Seek(target.Add(next.Sub(target).Unit().Mul(lead)))
		}
	}
	force, _ := b.Arrive(path[last], radius)
	return force
}

// MeetsItself reports whether a path crosses itself, touches itself or doubles back.
func MeetsItself(path []Point) bool {
	on := func(p Point, link int) bool {
		from, to := path[link-1], path[link]
		return geom.NearestOnSegment(p, from, to).Dist(p) <= 1e-9*from.Dist(to)
	}
	parts := func(link, other int) bool {
		from, way := path[link-1], path[link].Sub(path[link-1])
		return way.Cross(path[other-1].Sub(from))*way.Cross(path[other].Sub(from)) < 0
	}
	for i := 1; i < len(path); i++ {
		next, more := after(path, i)
		if more && next != i && (on(path[next], i) || on(path[i-1], next)) {
			return true
		}
		for j := i + 2; j < len(path); j++ {
			if next, more := after(path, j); more && next == i {
				continue
			}
			if parts(i, j) && parts(j, i) || on(path[i-1], j) || on(path[i], j) || on(path[j-1], i) || on(path[j], i) {
				return true
			}
		}
	}
	return false
}
