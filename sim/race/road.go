package race

import (
	"math"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const (
	roadStep     = 2  // metres between stations, about
	stretchSteps = 32 // stations in a stretch
)

// A road is the smooth ribbon through a track's nodes. Its slices go by station.
type road struct {
	middle       path
	radius       []float64
	bend         []bend // as marked, or else as measured
	node         []int  // the nearest
	step, length float64
	stretches    []mapfmt.Rect // round each run of stations, to search by
	bounds       mapfmt.Rect
}

func newRoad(nodes []node) (*road, error) {
	if err := checkNodes(nodes); err != nil {
		return nil, err
	}
	var fine []sim.Point
	var sources []place // among the nodes
	for i, n := range nodes {
		pieces := math.Ceil(n.at.Dist(nodes[wrap(i+1, len(nodes))].at) / (roadStep / 2))
		for k := range int(pieces) {
			fine, sources = append(fine, spline(nodes, i, float64(k)/pieces)), append(sources, place{i, float64(k) / pieces})
		}
	}
	places, length := evenly(fine, roadStep)
	r, points := &road{step: length / float64(len(places)), length: length}, make([]sim.Point, len(places))
	for i, p := range places {
		from, to := sources[p.index], sources[wrap(p.index+1, len(sources))]
		if to.index != from.index {
			to.share = 1
		}
		share, next := lerp(from.share, to.share, p.share), wrap(from.index+1, len(nodes))
		points[i] = spline(nodes, from.index, share)
		r.radius = append(r.radius, lerp(nodes[from.index].radius, nodes[next].radius, share))
		r.node = append(r.node, wrap(from.index+int(share+0.5), len(nodes)))
	}
	r.middle, r.bounds = newPath(points), kit.Bounds(points[0])
	for i, at := range points {
		r.bend = append(r.bend, nodes[r.node[i]].bend)
		if r.bend[i] == unmarked {
			r.bend[i] = r.measureBend(i)
		}
		box := kit.Bounds(at).Inset(-r.radius[i] - r.step)
		r.bounds = r.bounds.Union(box)
		if i%stretchSteps == 0 {
			r.stretches = append(r.stretches, box)
		}
		r.stretches[i/stretchSteps] = r.stretches[i/stretchSteps].Union(box)
	}
	return r, nil
}

// turning is the curvature over some car lengths, which surveying errors do not sway.
func (r *road) turning(i int) float64 {
	const reach = 5
	n := len(r.middle)
	at := r.middle[i].at
	return angleFrom(at.Sub(r.middle[wrap(i-reach, n)].at), r.middle[wrap(i+reach, n)].at.Sub(at)) / (reach * r.step)
}

func (r *road) measureBend(i int) bend {
	switch curvature := math.Abs(r.turning(i)); {
	case curvature > 1.0/sharpRadius:
		return sharp
	case curvature > 1.0/gentleRadius:
		return gentle
	}
	return straight
}

// A spot is a point in the road's terms.
type spot struct {
	place
	offset    float64 // to the left of the middle
	clearance float64 // from the edge; below 0 off the road
}

func (r *road) radiusAt(where place) float64 {
	return lerp(r.radius[where.index], r.radius[wrap(where.index+1, len(r.radius))], where.share)
}

// distance is how far a place is past the start line.
func (r *road) distance(where place) float64 { return (float64(where.index) + where.share) * r.step }

// between is the short way from one place to another, below 0 backwards.
func (r *road) between(from, to place) float64 {
	switch way := r.distance(to) - r.distance(from); {
	case way > r.length/2:
		return way - r.length
	case way < -r.length/2:
		return way + r.length
	default:
		return way
	}
}

func (r *road) spotAt(point sim.Point, where place) spot {
	from := &r.middle[where.index]
	away := point.Sub(from.at.Lerp(r.middle[wrap(where.index+1, len(r.middle))].at, where.share))
	distance := away.Len()
	return spot{where, math.Copysign(distance, from.along.Cross(away)), r.radiusAt(where) - distance}
}

// beside finds a point against the road near a station.
func (r *road) beside(point sim.Point, near int) spot {
	return r.spotAt(point, r.middle.locate(point, near))
}

// follow is beside for a car. Over the edge of its own stretch it may be on another,
// which it then grips; but it is counted as there only if that is no short cut.
func (r *road) follow(point sim.Point, near int, width float64) spot {
	own := r.beside(point, near)
	if own.clearance >= width/2 {
		return own
	}
	best := own
	for stretch, box := range r.stretches {
		if !box.Contains(point) {
			continue
		}
		for i := stretch * stretchSteps; i < min((stretch+1)*stretchSteps, len(r.middle)); i++ {
			if away, reach := point.Sub(r.middle[i].at), r.radius[i]+r.step; away.Dot(away) > reach*reach {
				continue
			}
			from, to := r.middle[i].at, r.middle[wrap(i+1, len(r.middle))].at
			share := kit.NearestOnSegment(point, from, to).Dist(from) / max(from.Dist(to), 1e-9)
			if other := r.spotAt(point, place{i, share}); other.clearance > max(0, best.clearance) {
				best = other
			}
		}
	}
	if math.Abs(r.between(own.place, best.place)) > 6*r.radius[own.index] {
		own.clearance = best.clearance
		return own
	}
	return best
}
