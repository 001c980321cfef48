package firefighter

import "github.com/mooreland/mooreland/sim/nav"

// A route is cells, and the cost of reaching each from the first.
type route struct {
	cells []cell
	costs []nav.Cost
}

// reached returns the last step that a cost pays for, looking from a step on.
func (r *route) reached(step int, paid nav.Cost) int {
	last := len(r.costs) - 1
	// No step costs less than a unit, so only slow ground and diagonals are counted back.
	step += int(min((paid-r.costs[step])/nav.Unit, nav.Cost(last-step)))
	for r.costs[step] > paid {
		step--
	}
	return step
}

// appendCosts appends the cost of reaching each of the cells.
func (t *task) appendCosts(costs []nav.Cost, cells []cell) []nav.Cost {
	var total nav.Cost
	for i, c := range cells {
		if i > 0 {
			total += t.graph.Step(cells[i-1], c)
		}
		costs = append(costs, total)
	}
	return costs
}

// A planner finds routes. It returns no cells where there is no way.
type planner interface {
	plan(from, to cell) route
}

// plan searches afresh each time.
func (t *task) plan(from, to cell) route {
	cells := t.graph.Route(from, to)
	return route{cells, t.appendCosts(make([]nav.Cost, 0, len(cells)), cells)}
}

// A routeCache keeps routes end to end in two long slices, and starts over when
// they are full.
type routeCache struct {
	task   *task
	finder *nav.Finder
	known  map[[2]cell]span
	recent [256]span // by a hash of the ends; most routes are found here, without the map
	all    route
	room   int  // in cells
	shared bool // by several bodies
}

// A span is where in a cache a route lies.
type span struct {
	from, to   cell
	first, end int32
}

func (t *task) newRouteCache() routeCache {
	// Routes are of little use once their layout is gone. The auto search keeps up to 128 in play.
	const mostCells, roomyLayouts = 1 << 19, 256
	room := min(mostCells, roomyLayouts*int64(t.flames+t.chargers)*int64(t.costliest/nav.Unit))
	return routeCache{task: t, finder: t.graph.NewChartingFinder(), known: map[[2]cell]span{}, room: int(room)}
}

func (c *routeCache) plan(from, to cell) route {
	s := &c.recent[(uint32(from)*0x9e3779b1+uint32(to)*0x85ebca6b)>>24]
	if s.from != from || s.to != to || s.end == 0 {
		*s = c.find(from, to)
	}
	return route{c.all.cells[s.first:s.end], c.all.costs[s.first:s.end]}
}

func (c *routeCache) find(from, to cell) span {
	if s, ok := c.known[[2]cell{from, to}]; ok {
		return s
	}
	if len(c.all.cells) > c.room {
		clear(c.known)
		clear(c.recent[:])
		c.all = route{c.all.cells[:0], c.all.costs[:0]} // a lone body has dropped its last route before it asks for another
		if c.shared {
			c.all = route{}
		}
	}
	first := len(c.all.cells)
	c.all.cells = c.finder.AppendRoute(c.all.cells, from, to)
	c.all.costs = c.task.appendCosts(c.all.costs, c.all.cells[first:])
	s := span{from, to, int32(first), int32(len(c.all.cells))}
	c.known[[2]cell{from, to}] = s
	return s
}
