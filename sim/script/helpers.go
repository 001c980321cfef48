package script

import (
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/starbox"
	"github.com/mooreland/mooreland/mapfmt"
)

// A helper needs the episode under way.
type helper func(*scene, call) (starlark.Value, error)

func (h helper) named(name string) *starlark.Builtin {
	return builtin(name, func(c call) (starlark.Value, error) {
		s, ok := c.thread.Local(sceneKey).(*scene)
		if !ok {
			return nil, errNoEpisode
		}
		if err := s.thread.Spend(starbox.TotalLength(c.args, c.kwargs)); err != nil {
			return nil, err
		}
		value, err := h(s, c)
		if err != nil {
			return nil, err
		}
		return value, s.thread.Note(value)
	})
}

// drawing keeps chance out of what only reads, or looking at a scene would change it.
func drawing(h helper) helper {
	return func(s *scene, c call) (starlark.Value, error) {
		if s.reading {
			return nil, errors.New("only setup, tick and actions may use chance; keep the result in me")
		}
		if s.byLine && c.thread.CallStackDepth() > 1 { // compiled code has no frame, and sets the line itself
			s.chance.line = c.thread.CallFrame(1).Pos.Line
		}
		return h(s, c)
	}
}

func helpers() starlark.StringDict {
	names := starlark.StringDict{
		"vec": builtin("vec", func(c call) (starlark.Value, error) {
			var x, y number
			err := c.unpack("x", &x, "y", &y)
			return newVec(geom.Pt(float64(x), float64(y))), err
		}),
		"polar": builtin("polar", func(c call) (starlark.Value, error) {
			var length, angle number
			err := c.unpack("length", &length, "angle", &angle)
			return newVec(geom.Polar(float64(length), float64(angle))), err
		}),
		"distance": builtin("distance", func(c call) (starlark.Value, error) {
			var a, b vec
			err := c.unpack("a", &a, "b", &b)
			return starlark.Float(a.Dist(b.Point)), err
		}),
		"body": builtin("body", newBody), "agents": builtin("agents", agentsOf), "role_color": builtin("role_color", roleColor),
	}
	for name, h := range map[string]helper{
		"random": drawing(random), "random_int": drawing(randomInt), "random_place": drawing(randomPlace),
		"bounds": bounds, "ground": ground, "objects": objects, "route": route, "walk": walk, "sees": sees, "ray": ray,
	} {
		names[name] = h.named(name)
	}
	return names
}

func random(s *scene, c call) (starlark.Value, error) {
	return starlark.Float(s.random.Float64()), c.unpack()
}

func randomInt(s *scene, c call) (starlark.Value, error) {
	var low, high int32
	if err := c.unpack("low", &low, "high", &high); err != nil {
		return nil, err
	} else if high < low {
		return nil, fmt.Errorf("high is %d, which is under low", high)
	}
	return starlark.MakeInt64(s.randomInt(low, high)), nil
}

func (s *scene) randomInt(low, high int32) int64 {
	return int64(low) + s.random.Int64N(int64(high)-int64(low)+1)
}

func randomPlace(s *scene, c call) (starlark.Value, error) {
	return newVec(s.randomPlace()), c.unpack()
}

func (s *scene) randomPlace() geom.Point { return s.grid.Center(s.open[s.random.IntN(len(s.open))]) }

func bounds(s *scene, c call) (starlark.Value, error) {
	return starlark.Tuple{newVec(s.ground.Bounds.Min), newVec(s.ground.Bounds.Max)}, c.unpack()
}

func (t *task) penalty(at geom.Point) int {
	if cell, inside := t.grid.CellAt(at); inside {
		return int(t.grid.Penalty[cell])
	}
	return mapfmt.Wall
}

func ground(s *scene, c call) (starlark.Value, error) {
	var at vec
	err := c.unpack("at", &at)
	return starlark.MakeInt(s.penalty(at.Point)), err
}

func objects(s *scene, c call) (starlark.Value, error) {
	var kind string
	if err := c.unpack("kind", &kind); err != nil {
		return nil, err
	}
	if _, ok := s.spec.ObjectKind(kind); !ok {
		return nil, fmt.Errorf("declare %q with map_object() first", suggest.Shorten(kind))
	}
	var places points
	for _, object := range s.ground.Objects {
		if object.Kind == kind {
			places = append(places, object.At)
		}
	}
	return places.list(), nil
}

func sees(s *scene, c call) (starlark.Value, error) {
	var from, to vec
	if err := c.unpack("a", &from, "b", &to); err != nil {
		return nil, err
	}
	return starlark.Bool(s.sees(from.Point, to.Point)), nil
}

func (s *scene) sees(from, to geom.Point) bool {
	length := from.Dist(to)
	return s.penalty(from) < mapfmt.Wall && s.clearFor(from, to.Sub(from).Unit(), length) >= length
}

func ray(s *scene, c call) (starlark.Value, error) {
	var from vec
	var angle, reach number
	if err := c.unpack("start", &from, "angle", &angle, "reach", &reach); err != nil {
		return nil, err
	}
	return starlark.Float(s.ray(from.Point, float64(angle), float64(reach))), nil
}

func (s *scene) ray(from geom.Point, angle, reach float64) float64 {
	return s.clearFor(from, geom.Polar(1, angle), max(0, reach))
}

// clearFor returns how far a line goes before a wall or the map's edge, up to reach.
func (s *scene) clearFor(from, direction geom.Point, reach float64) float64 {
	grid := s.grid
	cell, inside := grid.CellAt(from)
	if !inside || grid.Blocked(cell) {
		return 0
	}
	x, y := grid.XY(cell)
	// axis gives the step along one, the distance to its next border, and that between borders.
	axis := func(offset, speed float64) (step int, next, each float64) {
		if speed == 0 {
			return 0, math.Inf(1), 0
		}
		step = int(math.Copysign(1, speed))
		return step, (math.Copysign(grid.CellSize/2, speed) - offset) / speed, grid.CellSize / math.Abs(speed)
	}
	offset := from.Sub(grid.Center(cell))
	stepX, nextX, eachX := axis(offset.X, direction.X)
	stepY, nextY, eachY := axis(offset.Y, direction.Y)
	for gone := min(nextX, nextY); gone < reach; gone = min(nextX, nextY) {
		s.thread.Steps++
		if nextX < nextY {
			x, nextX = x+stepX, nextX+eachX
		} else {
			y, nextY = y+stepY, nextY+eachY
		}
		if x < 0 || y < 0 || x >= grid.Width || y >= grid.Height || grid.Blocked(grid.Cell(x, y)) {
			return gone
		}
	}
	return reach
}
