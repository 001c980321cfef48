package diagram

import (
	"context"
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/rng"
)

// crowded is the number of arrows past which less effort goes into a layout,
// since none will read well and the search grows with their square.
const crowded = 60

// packed is the number past which arrows no longer look out for each other at all.
const packed = 320

// A seating puts each state on a slot of a grid.
type seating struct {
	columns, rows int
	slots         []int
}

func (s seating) at(state int) geom.Point {
	return geom.Pt(float64(s.slots[state]%s.columns), float64(s.slots[state]/s.columns))
}

// arrange tries a few grids at a growing size, and returns the layout that needs
// the least shrinking to fit the room, among those with the fewest collisions.
func (d *Diagram) arrange(ctx context.Context, room geom.Point) *Diagram {
	seatings := d.seatings(ctx, room)
	first, growth, tries := 1.0, 1.12, 14
	if len(d.arrows) > packed {
		first, tries = math.Sqrt(float64(len(d.arrows)))/3, 1
	} else if len(d.arrows) > crowded {
		growth, tries = 1.8, 3
	}
	var best *Diagram
	excess := func(d *Diagram) float64 { return max(1, d.Bounds.Dx()/room.X, d.Bounds.Dy()/room.Y) }
	for try, scale := 0, first; try < tries && (best == nil || best.collisions > 0); try, scale = try+1, scale*growth {
		for _, s := range seatings {
			if best != nil && ctx.Err() != nil {
				return best
			}
			next := d.spread(s, room.Mul(scale), scale)
			next.route(ctx)
			if best == nil || next.collisions < best.collisions || next.collisions == best.collisions && excess(next) < excess(best)-0.02 {
				best = next
			}
		}
	}
	return best
}

// seatings returns up to four grids, the one that best suits the room first.
func (d *Diagram) seatings(ctx context.Context, room geom.Point) (seatings []seating) {
	const slotAspect = 2.1
	n := len(d.states)
	ideal := min(max(1, int(math.Round(math.Sqrt(float64(n)*room.Y*slotAspect/room.X)))), n)
	for _, rows := range []int{ideal, ideal + 1, ideal + 2, ideal - 1} {
		if rows >= 1 && rows <= n && (seatings == nil || len(d.arrows) <= crowded) {
			seatings = append(seatings, d.seat(ctx, seating{columns: (n + n/5 + rows - 1) / rows, rows: rows}))
		}
	}
	return seatings
}

// seat anneals the states into slots, for short arrows that cross little.
func (d *Diagram) seat(ctx context.Context, s seating) seating {
	var links [][2]int
	for _, a := range d.arrows {
		if link := [2]int{min(a.from, a.to), max(a.from, a.to)}; a.from != a.to && !slices.Contains(links, link) {
			links = append(links, link)
		}
	}
	for slot := range s.columns * s.rows {
		s.slots = append(s.slots, slot)
	}
	steps := min(150*len(d.states), 4_000_000/(1+len(links)*(len(links)+len(d.states))))
	r, cost := rng.New(1), d.tangle(s, links)
	for step := 0; step < steps && ctx.Err() == nil; step++ {
		i, j := r.IntN(len(d.states)), r.IntN(len(s.slots))
		s.slots[i], s.slots[j] = s.slots[j], s.slots[i]
		if next := d.tangle(s, links); next <= cost+3*r.Float64()*(1-float64(step)/(0.8*float64(steps))) || next <= cost {
			cost = next
		} else {
			s.slots[i], s.slots[j] = s.slots[j], s.slots[i]
		}
	}
	s.slots = s.slots[:len(d.states)]
	return s
}

func (d *Diagram) tangle(s seating, links [][2]int) float64 {
	start := s.at(d.machine.Start)
	cost := 0.8*start.X + 0.2*start.Y
	for state := range d.states {
		cost += 0.15 * s.at(state).Dist(start) // keeps states with no arrow from drifting off
	}
	for _, members := range d.groups {
		cost += d.scatter(s, members)
	}
	for i, link := range links {
		a, b := s.at(link[0]), s.at(link[1])
		cost += a.Dist(b)
		for other := range d.states {
			if p := s.at(other); other != link[0] && other != link[1] && geom.NearestOnSegment(p, a, b).Dist(p) < 0.3 {
				cost += 2.5
			}
		}
		for _, earlier := range links[:i] {
			if crosses(a, b, s.at(earlier[0]), s.at(earlier[1])) {
				cost += 2
			}
		}
	}
	return cost
}

// scatter prices the size of a superstate's frame, and the strangers that it would take in.
func (d *Diagram) scatter(s seating, members []int) float64 {
	var box geom.Rect
	for i, member := range members {
		if seat := geom.Around(s.at(member), geom.Pt(1, 1)); i == 0 {
			box = seat
		} else {
			box = box.Union(seat)
		}
	}
	inside := 0
	for state := range d.states {
		if box.Contains(s.at(state)) {
			inside++
		}
	}
	return box.Dx() + box.Dy() + 12*float64(inside-len(members))
}

func crosses(a, b, c, d geom.Point) bool {
	return b.Sub(a).Cross(c.Sub(a))*b.Sub(a).Cross(d.Sub(a)) < 0 && d.Sub(c).Cross(a.Sub(c))*d.Sub(c).Cross(b.Sub(c)) < 0
}

// spread returns a copy with its states placed to fill the room, but no
// further apart than their labels can use.
func (d *Diagram) spread(s seating, room geom.Point, scale float64) *Diagram {
	next := &Diagram{machine: d.machine, states: slices.Clone(d.states), arrows: slices.Clone(d.arrows)}
	var widest float64
	var label geom.Point
	var seats []geom.Point
	for i, state := range d.states {
		widest, seats = max(widest, state.box.Dx()), append(seats, s.at(i))
	}
	loops := 0.0
	for _, a := range d.arrows {
		label = geom.Pt(max(label.X, a.size.X), max(label.Y, a.size.Y))
		if a.from == a.to {
			loops = 2 * (loopHeight + lineHeight)
		}
	}
	span := geom.Bounds(seats...).Size()
	pitch := geom.Pt(
		min(max((room.X-max(widest, label.X)-startLength-2*margin)/max(1, span.X), widest+24), (widest+label.X+64)*scale),
		min(max((room.Y-stateHeight-loops-label.Y-2*margin)/max(1, span.Y), stateHeight+label.Y+26), (stateHeight+label.Y+70)*scale))
	for i := range next.states {
		next.states[i].box = geom.Around(geom.Pt(seats[i].X*pitch.X, seats[i].Y*pitch.Y), d.states[i].box.Size())
	}
	return next
}
