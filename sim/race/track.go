package race

import (
	"errors"
	"fmt"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/track"
)

const (
	defaultRadius                = 6 // in metres
	radiusAttr, bendAttr, nodeID = "radius", "curve", "node"
)

func bendNames() (names []string) {
	for bend := range track.Sharp + 1 {
		names = append(names, bend.String())
	}
	return names
}

func nodeKind() sim.ObjectKind {
	return sim.ObjectKind{
		Term: sim.Term{Name: nodeID, Help: "A point on the middle of the road"}, OffGrid: true, Chain: true, Radius: radiusAttr,
		Attrs: []sim.Param{
			{Name: radiusAttr, Help: "Half the road's width, in metres", Default: defaultRadius, Min: track.LeastRadius, Max: track.GreatestRadius},
			{Name: bendAttr, Help: "How much the basic driver slows here; auto goes by the curvature", Choices: bendNames()},
		},
	}
}

// A chain is a map's nodes, without repeats.
type chain struct {
	nodes   []track.Node
	objects []int // each node's, in the map
	repairs []string
}

func readChain(m *mapfmt.Map) (chain, error) {
	var nodes []track.Node
	var objects []int
	var repairs []string
	kind, number, repeats := nodeKind(), 0, []int(nil)
	for i, object := range m.Objects {
		if object.Kind != kind.Name {
			continue
		}
		number++
		values, err := kind.Values(object)
		if err != nil {
			return chain{}, fmt.Errorf("node %d: %w", number, err)
		}
		if len(nodes) > 0 && nodes[len(nodes)-1].At.Dist(object.At) < track.SamePlace {
			repeats = append(repeats, number)
		} else {
			nodes = append(nodes, track.Node{At: object.At, Radius: values.Float(radiusAttr), Bend: track.Bend(values.Int(bendAttr))})
			objects = append(objects, i)
		}
	}
	for ; len(nodes) > 1 && nodes[0].At.Dist(nodes[len(nodes)-1].At) < track.SamePlace; nodes = nodes[:len(nodes)-1] {
		repeats = append(repeats, number)
	}
	if repeats != nil {
		repairs = []string{fmt.Sprintf("left out %s, from node %d on", kit.Count(len(repeats), "repeated point"), repeats[0])}
	}
	return chain{nodes, objects, repairs}, nil
}

func (c chain) road() (*track.Road, error) {
	if len(c.nodes) == 0 {
		return nil, errors.New("this map has no track; place three or more nodes, or read a CSV file with the columns x_m, y_m, w_tr_right_m and w_tr_left_m")
	}
	return track.New(c.nodes)
}
