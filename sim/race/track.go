package race

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// A bend is a kind of node.
type bend int

const (
	unmarked bend = iota
	straight
	gentle
	sharp
)

// The radii in metres under which a bend is gentle, and sharp.
const gentleRadius, sharpRadius = 450, 70

// Limits on a track, in metres.
const (
	defaultRadius                = 6
	leastRadius, greatestRadius  = 0.1, 100
	shortestTrack, longestTrack  = 30, 50_000
	samePlace                    = 0.01
	radiusAttr, bendAttr, nodeID = "radius", "curve", "node"
)

func bendNames() []string { return []string{"auto", "straight", "gentle", "sharp"} }

func nodeKind() sim.ObjectKind {
	return sim.ObjectKind{
		Term: sim.Term{Name: nodeID, Help: "A point on the middle of the road"}, OffGrid: true, Chain: true, Radius: radiusAttr,
		Attrs: []sim.Param{
			{Name: radiusAttr, Help: "Half the road's width, in metres", Default: defaultRadius, Min: leastRadius, Max: greatestRadius},
			{Name: bendAttr, Help: "How much the basic driver slows here; auto goes by the curvature", Choices: bendNames()},
		},
	}
}

type node struct {
	at     sim.Point
	radius float64
	bend   bend
	object int // in the map
}

// readNodes returns a map's nodes without repeats, and says what it repaired.
func readNodes(m *mapfmt.Map) (nodes []node, repairs []string, err error) {
	kind, number, repeats := nodeKind(), 0, []int(nil)
	for i, object := range m.Objects {
		if object.Kind != kind.Name {
			continue
		}
		number++
		values, err := kind.Values(object)
		if err != nil {
			return nil, nil, fmt.Errorf("node %d: %w", number, err)
		}
		if len(nodes) > 0 && nodes[len(nodes)-1].at.Dist(object.At) < samePlace {
			repeats = append(repeats, number)
		} else {
			nodes = append(nodes, node{object.At, values.Float(radiusAttr), bend(values.Int(bendAttr)), i})
		}
	}
	for ; len(nodes) > 1 && nodes[0].at.Dist(nodes[len(nodes)-1].at) < samePlace; nodes = nodes[:len(nodes)-1] {
		repeats = append(repeats, number)
	}
	if repeats != nil {
		repairs = []string{fmt.Sprintf("left out %s, from node %d on", kit.Count(len(repeats), "repeated point"), repeats[0])}
	}
	return nodes, repairs, nil
}

// checkNodes says why nodes make no track.
func checkNodes(nodes []node) error {
	if len(nodes) == 0 {
		return errors.New("this map has no track; place three or more nodes, or read a CSV file with the columns x_m, y_m, w_tr_right_m and w_tr_left_m")
	} else if len(nodes) < 3 {
		return fmt.Errorf("a track needs at least three nodes in different places, and this one has %d", len(nodes))
	}
	length, along := 0.0, nodes[1].at.Sub(nodes[0].at).Unit()
	for i, n := range nodes {
		length += n.at.Dist(nodes[wrap(i+1, len(nodes))].at)
	}
	if !slices.ContainsFunc(nodes, func(n node) bool { return math.Abs(along.Cross(n.at.Sub(nodes[0].at))) > samePlace }) {
		return errors.New("the track's nodes all lie on one line")
	}
	if !(length >= shortestTrack && length <= longestTrack) {
		return fmt.Errorf("the track is %.4g m from node to node; it must be from %d to %d m, and its units metres", length, shortestTrack, longestTrack)
	}
	return nil
}

// spline returns the point a share of the way from node i to the next, on a
// centripetal Catmull-Rom curve, which makes no loops between uneven nodes.
func spline(nodes []node, i int, share float64) sim.Point {
	var points [4]sim.Point
	var knots [4]float64
	for k := range points {
		points[k] = nodes[wrap(i+k-1, len(nodes))].at
		if k > 0 {
			knots[k] = knots[k-1] + math.Sqrt(points[k].Dist(points[k-1]))
		}
	}
	t := lerp(knots[1], knots[2], share)
	between := func(a, b sim.Point, from, to int) sim.Point {
		return a.Lerp(b, (t-knots[from])/(knots[to]-knots[from]))
	}
	first, middle, last := between(points[0], points[1], 0, 1), between(points[1], points[2], 1, 2), between(points[2], points[3], 2, 3)
	return between(between(first, middle, 0, 2), between(middle, last, 1, 3), 1, 2)
}
