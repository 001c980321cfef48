package race

import (
	"math"
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

func trackTools() []sim.MapTool {
	return []sim.MapTool{
		{Term: sim.Term{Name: "Mark curves", Help: "Mark each node as straight, gentle or sharp, from the road's curvature"}, Apply: onTrack(markCurves)},
		{Term: sim.Term{Name: "Wider road", Help: "Add half a metre to every node's radius"}, Apply: onTrack(widenBy(0.5))},
		{Term: sim.Term{Name: "Narrower road", Help: "Take half a metre from every node's radius"}, Apply: onTrack(widenBy(-0.5))},
		{Term: sim.Term{Name: "Reverse", Help: "Race the other way round"}, Apply: onTrack(reverse)},
		{Term: sim.Term{Name: "Fit the map", Help: "Make the map just larger than the track"}, Apply: onTrack(func(m *mapfmt.Map, _ []node, r *road) { fitMap(m, r) })},
		{Term: sim.Term{Name: "Clear the track", Help: "Remove every node, to draw a new track"}, Apply: clearTrack},
	}
}

// onTrack makes a tool of a change to a copy of a map that has a track.
func onTrack(change func(m *mapfmt.Map, nodes []node, r *road)) func(*mapfmt.Map) (*mapfmt.Map, error) {
	return func(m *mapfmt.Map) (*mapfmt.Map, error) {
		nodes, _, err := readNodes(m)
		if err != nil {
			return nil, err
		}
		r, err := newRoad(nodes)
		if err != nil {
			return nil, err
		}
		changed := *m
		changed.Objects = slices.Clone(m.Objects)
		change(&changed, nodes, r)
		return &changed, nil
	}
}

// measureNodes gives each node the sharpest bend of the road that is nearest to it.
func measureNodes(nodes []node, r *road) []bend {
	bends := make([]bend, len(nodes))
	for i, nearest := range r.node {
		bends[nearest] = max(bends[nearest], r.measureBend(i))
	}
	for i := 1; i < len(bends); i++ {
		if bends[i] == unmarked { // it lies between two stations
			bends[i] = bends[i-1]
		}
	}
	return bends
}

func markCurves(m *mapfmt.Map, nodes []node, r *road) {
	for i, kind := range measureNodes(nodes, r) {
		m.Objects[nodes[i].object] = m.Objects[nodes[i].object].With(bendAttr, bendNames()[kind])
	}
}

func widenBy(metres float64) func(*mapfmt.Map, []node, *road) {
	return func(m *mapfmt.Map, nodes []node, _ *road) {
		for _, n := range nodes {
			m.Objects[n.object] = m.Objects[n.object].With(radiusAttr, kit.Rounded(clamp(n.radius+metres, leastRadius, greatestRadius), 3))
		}
	}
}

// reverse keeps the start where it is.
func reverse(m *mapfmt.Map, nodes []node, _ *road) { slices.Reverse(m.Objects[nodes[0].object+1:]) }

// fitMap sets round bounds, and cells that are few, since nothing here uses them.
func fitMap(m *mapfmt.Map, r *road) {
	const unit = 10
	box := r.bounds.Inset(-2 * unit)
	m.Bounds = mapfmt.Rect{
		Min: kit.Pt(math.Floor(box.Min.X/unit), math.Floor(box.Min.Y/unit)).Mul(unit),
		Max: kit.Pt(math.Ceil(box.Max.X/unit), math.Ceil(box.Max.Y/unit)).Mul(unit),
	}
	m.CellSize = unit * math.Ceil(max(box.Dx(), box.Dy())/(500*unit))
}

// clearTrack leaves room for a track, on a map that was made for a smaller world.
func clearTrack(m *mapfmt.Map) (*mapfmt.Map, error) {
	changed := *m
	changed.Objects = slices.DeleteFunc(slices.Clone(m.Objects), func(o mapfmt.Object) bool { return o.Kind == nodeID })
	if max(m.Bounds.Dx(), m.Bounds.Dy()) < 200 {
		changed.Bounds, changed.CellSize = kit.XYWH(0, 0, 600, 400), 10
	}
	return &changed, nil
}
