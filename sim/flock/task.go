package flock

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/steer"
)

const maxWaypoints = 200

type task struct {
	ground     *mapfmt.Map  // with only this world's objects
	base       *mapfmt.Grid // the ground without its polygons
	grid       *mapfmt.Grid
	region     []int32 // by cell
	largest    int32
	haven      sim.Point // where there is known to be room
	obstacles  *steer.Obstacles
	boulders   []steer.Circle
	route      []sim.Point // closed
	tangled    bool        // the route meets itself
	firstRules bool

	params         sim.Values
	bird           steer.Body // how one is built
	alarm          float64
	byPriority     bool
	catches, ticks int
}

// hunterSize is a hunter's radius over a bird's.
const hunterSize = 1.5

// NewTask implements [sim.World].
func (w World) NewTask(m *mapfmt.Map, params sim.Values) (sim.Task, error) {
	speed := params.Float("bird_speed") * tickSeconds
	t := &task{
		ground: m, grid: m.Grid(), params: params, alarm: params.Float("alarm"), byPriority: params.Text("combine") == "priority",
		bird:    steer.Body{Radius: params.Float("size"), MaxSpeed: speed, MaxForce: speed * params.Float("agility") * tickSeconds},
		catches: params.Int("catches"), ticks: int(math.Round(params.Float("time_limit") / tickSeconds)), firstRules: w.firstRules,
	}
	bare := *m
	bare.Polygons = nil
	t.base = bare.Grid()
	var sizes []int
	t.region, sizes = t.grid.Regions()
	if len(sizes) > 0 {
		t.largest = int32(1 + slices.Index(sizes, slices.Max(sizes)))
	}
	t, err := t.with(m.Objects)
	if err != nil {
		return nil, err
	}
	return t, nil
}

// with returns the task with other objects on its map.
func (t task) with(objects []mapfmt.Object) (*task, error) {
	ground := *t.ground
	ground.Objects, t.ground, t.boulders, t.route = nil, &ground, nil, nil
	for _, object := range objects {
		switch object.Kind {
		case boulderKind:
			values, err := boulder().Values(object)
			if err != nil {
				return nil, fmt.Errorf("the boulder at (%g, %g): %w", object.At.X, object.At.Y, err)
			}
			t.boulders = append(t.boulders, steer.Circle{Center: object.At, Radius: values.Float("radius")})
		case waypointKind:
			t.route = append(t.route, object.At)
		default:
			continue
		}
		ground.Objects = append(ground.Objects, object)
	}
	if len(t.route) > maxWaypoints {
		return nil, fmt.Errorf("there are %d waypoints, over the limit of %d", len(t.route), maxWaypoints)
	} else if len(t.route) > 1 {
		t.route = append(t.route, t.route[0])
	}
	t.tangled = steer.MeetsItself(slices.Compact(slices.Clone(t.route)))
	var err error
	t.obstacles, err = steer.NewObstacles(t.ground, t.boulders...)
	if err != nil {
		return nil, err
	}
	var found bool
	t.haven, found = t.search(kit.NewStream(0).Rand, 20_000, hunterSize*t.bird.Radius)
	if !found {
		return nil, fmt.Errorf("there is no room for a hunter %s units wide; clear some ground, or lower size", kit.Rounded(2*hunterSize*t.bird.Radius, 3))
	}
	return &t, nil
}

// search tries random points of the largest region for room.
func (t *task) search(r *rand.Rand, tries int, radius float64) (sim.Point, bool) {
	for box := t.ground.Bounds; tries > 0; tries-- {
		at := box.Min.Add(kit.Pt(r.Float64()*box.Dx(), r.Float64()*box.Dy()))
		if cell, ok := t.grid.CellAt(at); ok && t.largest > 0 && t.region[cell] == t.largest && !t.obstacles.Touches(at, radius) {
			return at, true
		}
	}
	return sim.Point{}, false
}

func (t *task) freeSpot(r *rand.Rand, radius float64) sim.Point {
	if at, found := t.search(r, 200, radius); found {
		return at
	}
	return t.haven
}

// pace is the share of its speed that a body has at a point.
func (t *task) pace(at sim.Point) float64 {
	if cell, ok := t.grid.CellAt(at); ok && !t.grid.Blocked(cell) {
		return 1 - float64(t.grid.Penalty[cell])/mapfmt.Wall
	}
	return 1
}

// follow keeps a body to the waypoints.
func (t *task) follow(b *steer.Body, radius float64) sim.Point {
	if t.tangled && !t.firstRules {
		return b.Follow(t.route, radius)
	}
	return b.FollowNearest(t.route, radius)
}
