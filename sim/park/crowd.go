package park

import (
	"cmp"
	"slices"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

// bodyWidth is a person's, in cells. Two can just pass each other within one.
const bodyWidth = 0.44

// A crowd is who holds each cell. One who is in mid-step holds two. People and
// birds are on separate layers, and never in each other's way.
type crowd struct {
	width   int
	holders [2][]uint16
	held    [2]terrain.Bits
}

func (a *agent) layer() int { return int(a.role / bird) }

func (s *scene) crowd() *crowd {
	if s.scratch.crowd != nil {
		return s.scratch.crowd
	}
	size := s.land.Bounds.Size()
	c := &crowd{width: size.X}
	for layer := range c.holders {
		c.holders[layer], c.held[layer] = make([]uint16, size.X*size.Y), terrain.NewBits(size)
	}
	for i := range s.agents {
		if a := &s.agents[i]; !a.gone {
			c.hold(a, a.at)
			if !a.squeezing {
				c.hold(a, a.next)
			}
		}
	}
	s.scratch.crowd = c
	return c
}

func (c *crowd) holder(layer int, p spot) id { return id(c.holders[layer][p.Y*c.width+p.X]) }

func (c *crowd) hold(a *agent, p spot) {
	c.holders[a.layer()][p.Y*c.width+p.X] = uint16(a.id)
	c.held[a.layer()].Put(p, true)
}

// release leaves a cell alone if another has taken it over.
func (c *crowd) release(a *agent, p spot) {
	if c.holder(a.layer(), p) == a.id {
		c.holders[a.layer()][p.Y*c.width+p.X] = 0
		c.held[a.layer()].Put(p, false)
	}
}

// holder returns who holds a cell on an agent's layer, or nil.
func (s *scene) holder(a *agent, p spot) *agent {
	if which := s.crowd().holder(a.layer(), p); which != 0 {
		return s.agent(which)
	}
	return nil
}

func middle(p spot) sim.Point { return kit.Pt(float64(p.X)+0.5, float64(p.Y)+0.5) }

// put stands an agent on a vacant cell.
func (s *scene) put(a *agent, at spot) {
	a.body = body{at: at, next: at, facing: a.facing, leftward: a.leftward, pace: a.pace, place: middle(at), before: middle(at)}
	a.looked = false
	s.crowd().hold(a, at)
}

// countOverlaps checks the bodies themselves, and not the cells that should keep them apart.
func (s *scene) countOverlaps() {
	order := s.scratch.byX
	if order == nil {
		for i := range s.agents {
			if a := &s.agents[i]; a.role != bird && !a.gone {
				order = append(order, a.id)
			}
		}
		slices.SortFunc(order, func(a, b id) int { return cmp.Compare(s.agent(a).place.X, s.agent(b).place.X) })
		s.scratch.byX = order
	}
	for i, which := range order { // nearly sorted already
		x := s.agent(which).place.X
		for ; i > 0 && s.agent(order[i-1]).place.X > x; i-- {
			order[i], order[i-1] = order[i-1], which
		}
	}
	for i, which := range order {
		a := s.agent(which)
		for _, next := range order[i+1:] {
			gap := s.agent(next).place.Sub(a.place)
			if gap.X >= bodyWidth {
				break
			}
			if gap.Dot(gap) < bodyWidth*bodyWidth {
				s.agent(min(which, next)).overlaps++
			}
		}
	}
}
