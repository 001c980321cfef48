package mind

import (
	"math"

	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
)

const unreached = math.MaxInt

// A survey finds cheapest routes over visited cells, and one step beyond them.
type survey struct {
	cost    []int
	via     []grid.Cell
	queue   []grid.Cell
	nearest []grid.Cell
}

// find returns the wanted cells that are cheapest to reach.
func (s *survey) find(k *Knowledge, toll func(grid.Cell) int, wanted func(grid.Cell) bool) []grid.Cell {
	g, best := k.Rules.Grid, unreached
	s.cost, s.via = grid.Filled(g, s.cost, unreached), grid.Filled(g, s.via, grid.Nowhere)
	s.cost[k.At], s.queue, s.nearest = 0, append(s.queue[:0], k.At), s.nearest[:0]
	if wanted(k.At) {
		return append(s.nearest, k.At)
	}
	for i := 0; i < len(s.queue); i++ {
		from := s.queue[i]
		for _, c := range g.Beside(from) {
			cost := s.cost[from] + toll(c)
			if cost >= s.cost[c] || cost > best {
				continue
			}
			s.cost[c], s.via[c] = cost, from
			if wanted(c) {
				if cost < best {
					best, s.nearest = cost, s.nearest[:0]
				}
				s.nearest = append(s.nearest, c)
			} else if k.Notes[c].Visits > 0 {
				s.queue = append(s.queue, c)
			}
		}
	}
	return s.nearest
}

// trace appends the route to a cell that find returned, last step first.
func (s *survey) trace(route []grid.Cell, to grid.Cell) []grid.Cell {
	for c := to; s.via[c] != grid.Nowhere; c = s.via[c] {
		route = append(route, c)
	}
	return route
}
