package diagram

import (
	"context"
	"math"

	"github.com/mooreland/mooreland/internal/base/geom"
)

const (
	loopHeight = 22
	margin     = 8
	collision  = 1000 // the cost of one, against which all else is taste
)

// route gives each arrow in turn its best course given the others, a few times over.
func (d *Diagram) route(ctx context.Context) {
	passes := 4
	if len(d.arrows) > crowded {
		passes = 1
	}
	for pass, settled := 0, false; pass < passes && !settled; pass++ {
		settled = pass > 0
		for i := range d.arrows {
			a, least := &d.arrows[i], math.Inf(1)
			var best course
			hurried := len(d.arrows) > packed || ctx.Err() != nil
			d.courses(a, func(c course, cost float64) {
				if !hurried {
					cost += d.clashes(i, c, least-cost)
				}
				if cost < least {
					best, least = c, cost
				}
			})
			a.course, settled = best, settled && least < collision
		}
	}
	d.Bounds = d.start()
	for _, state := range d.states {
		d.Bounds = d.Bounds.Union(state.box)
	}
	for i, a := range d.arrows {
		d.Bounds = d.Bounds.Union(a.reach).Union(a.label)
		if len(d.arrows) <= packed && ctx.Err() == nil {
			d.collisions += int(d.clashes(i, a.course, math.Inf(1)) / collision)
		}
	}
	d.Bounds = d.Bounds.Inset(-margin)
}

// courses offers the ways to draw an arrow, the plainest first.
func (d *Diagram) courses(a *arrow, offer func(c course, ugliness float64)) {
	from, to := d.states[a.from].box, d.states[a.to].box
	if a.from == a.to {
		for i, direction := range []geom.Point{{Y: -1}, {Y: 1}, {X: 1}, {X: -1}, {X: 1, Y: -1}, {X: -1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
			offer(loop(from, direction, a.size), float64(i))
		}
		return
	}
	bends, places := []float64{0, 14, -14, 26, -26, 42, -42, 62, -62, 90, -90, 130, -130}, []float64{0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8}
	if len(d.arrows) > crowded {
		bends, places = []float64{14, 62, -62}, []float64{0.5, 0.3}
	}
	for _, bend := range bends {
		path := arc(from, to, bend)
		reach, tip := geom.Bounds(path...), path[len(path)-1]
		for _, place := range places {
			middle := path[int(math.Round(place*float64(len(path)-1)))]
			across := to.Center().Sub(from.Center()).Unit().Left()
			beside := math.Copysign(math.Abs(across.X)*a.size.X/2+math.Abs(across.Y)*a.size.Y/2-2, bend)
			for i, shift := range []float64{0, beside} {
				if label := geom.Around(middle.Add(across.Mul(shift)), a.size); !label.Inset(-9).Contains(tip) || bend == bends[len(bends)-1] {
					offer(course{path, reach, label}, math.Abs(bend)/8+20*math.Abs(place-0.5)+4*float64(i))
				}
			}
		}
	}
}

// arc curves from the edge of one box to the edge of another, bend off the straight line.
func arc(from, to geom.Rect, bend float64) []geom.Point {
	a, b := from.Center(), to.Center()
	control := a.Lerp(b, 0.5).Add(b.Sub(a).Unit().Left().Mul(2 * bend))
	at := func(t float64) geom.Point { return a.Lerp(control, t).Lerp(control.Lerp(b, t), t) }
	leaves := func(box geom.Rect, inside, outside float64) float64 {
		// The box's ends are round.
		left, right := geom.Pt(box.Min.X+stateHeight/2, box.Center().Y), geom.Pt(box.Max.X-stateHeight/2, box.Center().Y)
		for range 12 {
			if p := at((inside + outside) / 2); geom.NearestOnSegment(p, left, right).Dist(p) < stateHeight/2+1 {
				inside = (inside + outside) / 2
			} else {
				outside = (inside + outside) / 2
			}
		}
		return outside
	}
	const segments = 10
	first, last, path := leaves(from, 0, 1), leaves(to, 1, 0), make([]geom.Point, segments+1)
	for i := range path {
		path[i] = at(first + (last-first)*float64(i)/segments)
	}
	return path
}

// loop leaves a box on one side and comes back, with its label beyond.
func loop(box geom.Rect, side, label geom.Point) course {
	out := side.Unit()
	root := box.Center().Add(geom.Pt(side.X*(box.Dx()-stateHeight)/2, 0)).Add(out.Mul(stateHeight/2 - 1))
	const segments = 10
	path := make([]geom.Point, segments+1)
	for i := range path {
		sin, cos := math.Sincos(math.Pi * float64(i) / segments)
		path[i] = root.Add(out.Mul(loopHeight * sin)).Add(out.Left().Mul(cos * (7 + 7*sin)))
	}
	tip := root.Add(out.Mul(loopHeight + 1))
	return course{path, geom.Bounds(path...), geom.Around(tip.Add(geom.Pt(side.X*label.X/2, side.Y*label.Y/2)), label)}
}

// clashes prices what a course of one arrow runs into. It may stop at the limit.
func (d *Diagram) clashes(self int, c course, limit float64) (cost float64) {
	own := &d.arrows[self]
	if start := d.start(); start.Overlaps(c.label) || c.enters(start) {
		cost += collision
	}
	for i := 0; i < len(d.states) && cost < limit; i++ {
		if box := d.states[i].box.Inset(-3); box.Overlaps(c.label) || i != own.from && i != own.to && c.enters(box) {
			cost += collision
		}
	}
	for i := 0; i < len(d.arrows) && cost < limit; i++ {
		switch other := &d.arrows[i]; {
		case i == self || other.path == nil:
		case other.label.Inset(-2).Overlaps(c.label) || c.enters(other.label) || other.enters(c.label):
			cost += collision
		case c.reach.Inset(-4).Overlaps(other.reach):
			cost += c.tangles(other.course)
		}
	}
	return cost
}

// enters reports whether the path touches a box.
func (c course) enters(box geom.Rect) bool {
	if !c.reach.Overlaps(box) {
		return false
	}
	for i := 1; i < len(c.path); i++ {
		a, b := c.path[i-1], c.path[i]
		if box.Contains(a) || box.Contains(b) || crosses(a, b, box.Min, box.Max) || crosses(a, b, geom.Pt(box.Min.X, box.Max.Y), geom.Pt(box.Max.X, box.Min.Y)) {
			return true
		}
	}
	return false
}

// tangles prices crossing another path, and running along it.
func (c course) tangles(other course) (cost float64) {
	for i := 2; i < len(c.path); i += 2 {
		for j := 2; j < len(other.path); j += 2 {
			a, b := other.path[j-2], other.path[j]
			if crosses(c.path[i-2], c.path[i], a, b) {
				cost += 5
			}
			if away := geom.NearestOnSegment(c.path[i], a, b).Sub(c.path[i]); away.Dot(away) < 36 {
				cost += 6
			}
		}
	}
	return cost
}
