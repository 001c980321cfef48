package race

import (
	"math"
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/track"
)

func trackTools() []sim.MapTool {
	return []sim.MapTool{
		{Term: sim.Term{Name: "Mark curves", Help: "Mark each node as straight, gentle or sharp, from the road's curvature"}, Apply: onTrack(markCurves)},
		{Term: sim.Term{Name: "Wider road", Help: "Add half a metre to every node's radius"}, Apply: onTrack(widenBy(0.5))},
		{Term: sim.Term{Name: "Narrower road", Help: "Take half a metre from every node's radius"}, Apply: onTrack(widenBy(-0.5))},
		{Term: sim.Term{Name: "Reverse", Help: "Race the other way round"}, Apply: onTrack(reverse)},
		{Term: sim.Term{Name: "Fit the map", Help: "Make the map just larger than the track"}, Apply: onTrack(func(m *mapfmt.Map, _ chain, r *track.Road) { fitMap(m, r) })},
		{Term: sim.Term{Name: "Clear the track", Help: "Remove every node, to draw a new track"}, Apply: clearTrack},
	}
}

// onTrack makes a tool of a change to a copy of a map that has a track.
func onTrack(change func(m *mapfmt.Map, c chain, r *track.Road)) func(*mapfmt.Map) (*mapfmt.Map, error) {
	return func(m *mapfmt.Map) (*mapfmt.Map, error) {
		c, err := readChain(m)
		if err != nil {
			return nil, err
		}
		r, err := c.road()
		if err != nil {
			return nil, err
		}
		changed := *m
		changed.Objects = slices.Clone(m.Objects)
		change(&changed, c, r)
		return &changed, nil
	}
}

// measureNodes gives each node the sharpest bend of the road that is nearest to it.
func measureNodes(nodes []track.Node, r *track.Road) []track.Bend {
	bends := make([]track.Bend, len(nodes))
	for i, nearest := range r.Node {
		bends[nearest] = max(bends[nearest], r.MeasureBend(i))
	}
	for i := 1; i < len(bends); i++ {
		if bends[i] == track.Unmarked { // it lies between two stations
			bends[i] = bends[i-1]
		}
	}
	return bends
}

func markCurves(m *mapfmt.Map, c chain, r *track.Road) {
	for i, kind := range measureNodes(c.nodes, r) {
		m.Objects[c.objects[i]] = m.Objects[c.objects[i]].With(bendAttr, kind.String())
	}
}

func widenBy(metres float64) func(*mapfmt.Map, chain, *track.Road) {
	return func(m *mapfmt.Map, c chain, _ *track.Road) {
		for i, n := range c.nodes {
			m.Objects[c.objects[i]] = m.Objects[c.objects[i]].With(radiusAttr, kit.Rounded(kit.Clamp(n.Radius+metres, track.LeastRadius, track.GreatestRadius), 3))
		}
	}
}

// reverse keeps the start where it is.
func reverse(m *mapfmt.Map, c chain, _ *track.Road) { slices.Reverse(m.Objects[c.objects[0]+1:]) }

// fitMap sets round bounds, and cells that are few, since nothing here uses them.
func fitMap(m *mapfmt.Map, r *track.Road) {
	const unit = 10
	box := r.Bounds.Inset(-2 * unit)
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
