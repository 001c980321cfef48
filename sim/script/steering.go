package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/starbox"
	"github.com/mooreland/mooreland/sim/steer"
)

// A body is a [steer.Body] that never changes: move returns another.
type body struct {
	opaque
	steer.Body
}

var _ starlark.HasAttrs = (*body)(nil)

func newBody(c call) (starlark.Value, error) {
	var at, velocity vec
	speed, force, radius := number(1), number(0.1), number(0.4)
	if err := c.unpack("pos", &at, "max_speed?", &speed, "max_force?", &force, "radius?", &radius, "velocity?", &velocity); err != nil {
		return nil, err
	}
	if min(speed, force, radius) <= 0 || max(speed, force, radius) > 1e6 {
		return nil, errors.New("max_speed, max_force and radius must be above 0, and at most 1e6")
	}
	return &body{Body: steer.Body{
		At: at.Point, Velocity: velocity.Point, Heading: velocity.Unit(), MaxSpeed: float64(speed), MaxForce: float64(force), Radius: float64(radius),
	}}, nil
}

func (b *body) Type() string   { return "body" }
func (b *body) String() string { return "body at " + newVec(b.At).String() }

type bodies []steer.Body

var _ starlark.Unpacker = (*bodies)(nil)

func (list *bodies) Unpack(value starlark.Value) error {
	*list = slices.Grow((*list)[:0], int(starbox.Length(value)))
	return each(value, func(item starlark.Value) error {
		b, ok := item.(*body)
		if !ok {
			return fmt.Errorf("got a list with a %s, want one of bodies", item.Type())
		}
		*list = append(*list, b.Body)
		return nil
	})
}

func bodyMethods() []string {
	return []string{"align", "arrive", "avoid", "cohere", "evade", "flee", "follow", "move", "prioritise", "pursue", "seek", "separate", "wander"}
}

func isBodyMethod(name string) bool { return slices.Contains(bodyMethods(), name) }

func (b *body) AttrNames() []string {
	return slices.Sorted(slices.Values(append(bodyMethods(), "heading", "pos", "velocity")))
}

func (b *body) Attr(name string) (starlark.Value, error) {
	switch name {
	case "pos":
		return newVec(b.At), nil
	case "velocity":
		return newVec(b.Velocity), nil
	case "heading":
		return starlark.Float(b.Heading.Angle()), nil
	case "move":
		return helper(b.move).named(name), nil
	}
	if !isBodyMethod(name) {
		return nil, nil
	}
	return helper(func(s *scene, c call) (starlark.Value, error) {
		force, err := b.force(name, s, c)
		return newVec(force), err
	}).named(name), nil
}

// steeringArgs are where a behaviour's arguments are unpacked, so that a call allocates none.
type steeringArgs struct {
	target vec
	amount number
	other  *body
	others bodies
	path   points
}

func (b *body) force(behaviour string, s *scene, c call) (force geom.Point, err error) {
	in := &s.steering
	in.other = b // until one is unpacked
	switch behaviour {
	case "seek":
		err = c.unpack("target", &in.target)
		force = b.Seek(in.target.Point)
	case "flee":
		err = c.unpack("target", &in.target)
		force = b.Flee(in.target.Point)
	case "arrive":
		err = c.unpack("target", &in.target, "radius", &in.amount)
		force, _ = b.Arrive(in.target.Point, float64(in.amount))
	case "pursue":
		err = c.unpack("other", &in.other)
		force = b.Pursue(in.other.Body)
	case "evade":
		err = c.unpack("other", &in.other)
		force = b.Evade(in.other.Body)
	case "separate":
		err = c.unpack("neighbours", &in.others)
		force = b.Separate(in.others)
	case "align":
		err = c.unpack("neighbours", &in.others)
		force = b.Align(in.others)
	case "cohere":
		err = c.unpack("neighbours", &in.others)
		force = b.Cohere(in.others)
	case "wander":
		err = c.unpack("angle", &in.amount)
		force = b.Wander(float64(in.amount))
	case "follow":
		err = c.unpack("path", &in.path, "radius", &in.amount)
		if err == nil && len(in.path) > 0 {
			force = s.follow(b, in.path, float64(in.amount))
		}
	case "prioritise":
		err = c.unpack("forces", &in.path)
		force = b.Prioritise(in.path...)
	case "avoid":
		obstacles, errMap := s.obstacles()
		force, err = b.Avoid(obstacles), cmp.Or(c.unpack(), errMap)
	}
	return force, err
}

func (b *body) move(s *scene, c call) (starlark.Value, error) {
	force := &s.steering.target
	obstacles, err := s.obstacles()
	if err := cmp.Or(c.unpack("force", force), err); err != nil {
		return nil, err
	}
	moved := body{Body: s.followers.recall(b)}
	moved.Move(force.Point, obstacles)
	return &moved, nil
}

func (s *scene) follow(b *body, path points, radius float64) geom.Point {
	if s.source.FirstRules {
		return b.FollowNearest(path, radius)
	}
	follower := b.Body
	force := follower.Follow(path, radius)
	if !s.reading {
		s.followers.note(b, follower)
	}
	return force
}

// followers hand what Follow has noted from a body, which never changes, to the one that move makes of it.
// A force may be kept for a tick before it is used.
type followers struct{ now, before map[*body]steer.Body }

func (f *followers) note(b *body, follower steer.Body) {
	if f.now == nil {
		f.now = map[*body]steer.Body{}
	}
	f.now[b] = follower
}

func (f *followers) recall(b *body) steer.Body {
	if follower, ok := f.now[b]; ok {
		return follower
	} else if follower, ok := f.before[b]; ok {
		return follower
	}
	return b.Body
}

// age is called after each tick. What is in before never changes, so snapshots share it.
func (f *followers) age() { f.now, f.before = nil, f.now }
