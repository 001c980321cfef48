package script

import (
	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim/nav"
)

// A router remembers first steps. Each is what a search for it alone would find,
// so what is remembered never changes a result.
type router struct {
	task   *task
	finder *nav.Finder
	cells  []mapfmt.Cell
	table  *stepTable
	first  map[[2]mapfmt.Cell]mapfmt.Cell // in place of a table, on a large map
	near   map[errand]mapfmt.Cell
}

// An errand is the way to a goal that cannot be reached.
type errand struct {
	start mapfmt.Cell
	goal  geom.Point
}

// ends returns the cells of two points, if both are open.
func (r *router) ends(from, to geom.Point) (start, goal mapfmt.Cell, open bool) {
	grid := r.task.grid
	start, startsInside := grid.CellAt(from)
	goal, endsInside := grid.CellAt(to)
	return start, goal, startsInside && endsInside && !grid.Blocked(start) && !grid.Blocked(goal)
}

func (r *router) workspace() *nav.Finder {
	if r.finder == nil {
		r.finder = r.task.graph().NewFinder()
	}
	return r.finder
}

// route is valid until the next call.
func (r *router) route(start, goal mapfmt.Cell) []mapfmt.Cell {
	r.cells = r.workspace().AppendRoute(r.cells[:0], start, goal)
	return r.cells
}

// approach is [nav.Finder.Approach], remembered.
func (r *router) approach(start mapfmt.Cell, goal geom.Point) mapfmt.Cell {
	const mostRemembered = 50_000
	cell, known := r.near[errand{start, goal}]
	if !known {
		if r.near == nil || len(r.near) == mostRemembered {
			r.near = map[errand]mapfmt.Cell{}
		}
		cell = r.workspace().Approach(start, goal)
		r.near[errand{start, goal}] = cell
	}
	return cell
}

// search returns the first step of a route, or the start itself where there is no way.
func (r *router) search(start, goal mapfmt.Cell) mapfmt.Cell {
	if route := r.route(start, goal); len(route) > 1 {
		return route[1]
	}
	return start
}

// step is search, remembered.
func (r *router) step(start, goal mapfmt.Cell) mapfmt.Cell {
	if r.table == nil && r.first == nil {
		r.table, r.first = r.task.stepTable(), map[[2]mapfmt.Cell]mapfmt.Cell{}
	}
	if r.table == nil {
		return r.stepOnLargeMap(start, goal)
	}
	next, known := r.table.get(start, goal)
	if !known {
		next = r.search(start, goal)
		r.table.add(start, goal, next)
	}
	return next
}

func (r *router) stepOnLargeMap(start, goal mapfmt.Cell) mapfmt.Cell {
	const mostRemembered = 500_000
	next, known := r.first[[2]mapfmt.Cell{start, goal}]
	if known {
		return next
	}
	if len(r.first) == mostRemembered {
		clear(r.first)
	}
	next = r.search(start, goal)
	r.first[[2]mapfmt.Cell{start, goal}] = next
	return next
}

// routeSteps is what a search for a route counts against the step limit.
const routeSteps = 200

func route(s *scene, c call) (starlark.Value, error) {
	var from, to vec
	if err := c.unpack("start", &from, "goal", &to); err != nil {
		return nil, err
	}
	var places points
	if start, goal, open := s.router.ends(from.Point, to.Point); open {
		for _, cell := range s.router.route(start, goal) {
			places = append(places, s.grid.Center(cell))
		}
	}
	s.thread.Steps += routeSteps
	return places.list(), nil
}

func walk(s *scene, c call) (starlark.Value, error) {
	var from, to vec
	var distance number
	if err := c.unpack("start", &from, "goal", &to, "distance", &distance); err != nil {
		return nil, err
	}
	return newVec(s.walk(from.Point, to.Point, float64(distance))), nil
}

// walk goes some way along a cheapest route, less far on slow ground. It goes as near as it can to a goal that it cannot reach.
func (s *scene) walk(at, to geom.Point, left float64) geom.Point {
	s.thread.Steps += 10
	cell, inside := s.grid.CellAt(at)
	if !inside || s.grid.Blocked(cell) {
		return at
	}
	goal, inside := s.grid.CellAt(to)
	if !inside || s.regions[goal] != s.regions[cell] {
		if s.source.FirstRules {
			return at
		}
		goal = s.router.approach(cell, to)
		if goal == cell && at.Dist(to) <= s.grid.Center(goal).Dist(to) {
			return at
		}
		to = s.grid.Center(goal)
	}
	for left > 0 && at != to {
		next := to
		if cell != goal {
			ahead := s.router.step(cell, goal)
			if s.router.table == nil && s.thread.Halted() != nil { // on a large map each step may be a long search
				break
			}
			cell, next = ahead, s.grid.Center(ahead)
		}
		cost := at.Dist(next) * mapfmt.Wall / float64(mapfmt.Wall-s.grid.Penalty[cell])
		if cost > left {
			next = at.Lerp(next, left/cost)
		}
		at, left = next, left-cost
	}
	return at
}
