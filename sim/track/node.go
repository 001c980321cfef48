package track

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// A Point is a position or a direction, in metres. Left is from the x axis towards the y axis.
type Point = geom.Point

// A Node is a point on the middle of the road.
type Node struct {
	At     Point
	Radius float64 // half the road's width
	Bend   Bend
}

// A Bend is a kind of node.
type Bend int

const (
	Unmarked Bend = iota // it goes by the road's curvature
	Straight
	Gentle
	Sharp
)

// String gives "auto", "straight", "gentle" or "sharp".
func (b Bend) String() string { return [...]string{"auto", "straight", "gentle", "sharp"}[b] }

// The radii in metres under which a bend is gentle, and sharp.
const gentleRadius, sharpRadius = 450, 70

// Limits on a track, in metres.
const (
	LeastRadius, GreatestRadius = 0.1, 100
	SamePlace                   = 0.01 // a node must be further from the next
	shortestTrack, longestTrack = 30, 50_000
)

// checkNodes says why nodes make no track.
func checkNodes(nodes []Node) error {
	if len(nodes) < 3 {
		return fmt.Errorf("a track needs at least three nodes in different places, and this one has %d", len(nodes))
	}
	length, along := 0.0, nodes[1].At.Sub(nodes[0].At).Unit()
	for i, n := range nodes {
		link := n.At.Dist(nodes[geom.Wrap(i+1, len(nodes))].At)
		switch {
		case link < SamePlace:
			return fmt.Errorf("node %d is in the same place as the next", i+1)
		case !(n.Radius >= LeastRadius && n.Radius <= GreatestRadius):
			return fmt.Errorf("node %d has a radius of %g m; it must be from %g to %d", i+1, n.Radius, LeastRadius, GreatestRadius)
		case n.Bend < Unmarked || n.Bend > Sharp:
			return fmt.Errorf("node %d has the unknown bend %d", i+1, int(n.Bend))
		}
		length += link
	}
	if !slices.ContainsFunc(nodes, func(n Node) bool { return math.Abs(along.Cross(n.At.Sub(nodes[0].At))) > SamePlace }) {
		return errors.New("the track's nodes all lie on one line")
	}
	if !(length >= shortestTrack && length <= longestTrack) {
		return fmt.Errorf("the track is %.4g m from node to node; it must be from %d to %d m, and its units metres", length, shortestTrack, longestTrack)
	}
	return nil
}

// spline returns the point a share of the way from node i to the next, on a
// centripetal Catmull-Rom curve, which makes no loops between uneven nodes.
func spline(nodes []Node, i int, share float64) Point {
	var points [4]Point
	var knots [4]float64
	for k := range points {
		points[k] = nodes[geom.Wrap(i+k-1, len(nodes))].At
		if k > 0 {
			knots[k] = knots[k-1] + math.Sqrt(points[k].Dist(points[k-1]))
		}
	}
	t := geom.Lerp(knots[1], knots[2], share)
	between := func(a, b Point, from, to int) Point {
		return a.Lerp(b, (t-knots[from])/(knots[to]-knots[from]))
	}
	first, middle, last := between(points[0], points[1], 0, 1), between(points[1], points[2], 1, 2), between(points[2], points[3], 2, 3)
	return between(between(first, middle, 0, 2), between(middle, last, 1, 3), 1, 2)
}
