package track

import (
	"math"

	"github.com/mooreland/mooreland/internal/base/geom"
)

const (
	roadStep     = 2  // metres between stations, about
	stretchSteps = 32 // stations in a stretch
)

// A Road is the smooth ribbon through a track's nodes. Its slices go by station, and nothing
// may change them. It is safe for concurrent use.
type Road struct {
	Middle       Path
	Radius       []float64 // half its width
	Bend         []Bend    // as marked, or else as measured
	Node         []int     // the nearest
	Step, Length float64   // between stations, and of a lap
	Bounds       geom.Rect
	stretches    []geom.Rect // round each run of stations, to search by
	toBend       [Sharp + 1][]float64
	lines        lines
}

// New lays a road through three or more nodes. The last joins the first, where a lap starts.
func New(nodes []Node) (*Road, error) {
	if err := checkNodes(nodes); err != nil {
		return nil, err
	}
	var fine []Point
	var sources []Place // among the nodes
	for i, n := range nodes {
		pieces := math.Ceil(n.At.Dist(nodes[geom.Wrap(i+1, len(nodes))].At) / (roadStep / 2))
		for k := range int(pieces) {
			fine, sources = append(fine, spline(nodes, i, float64(k)/pieces)), append(sources, Place{i, float64(k) / pieces})
		}
	}
	places, length := Evenly(fine, roadStep)
	r, points := &Road{Step: length / float64(len(places)), Length: length}, make([]Point, len(places))
	for i, p := range places {
		from, to := sources[p.Index], sources[geom.Wrap(p.Index+1, len(sources))]
		if to.Index != from.Index {
			to.Share = 1
		}
		share, next := geom.Lerp(from.Share, to.Share, p.Share), geom.Wrap(from.Index+1, len(nodes))
		points[i] = spline(nodes, from.Index, share)
		r.Radius = append(r.Radius, geom.Lerp(nodes[from.Index].Radius, nodes[next].Radius, share))
		r.Node = append(r.Node, geom.Wrap(from.Index+int(share+0.5), len(nodes)))
	}
	r.Middle, r.Bounds = newPath(points), geom.Bounds(points[0])
	for i, at := range points {
		r.Bend = append(r.Bend, nodes[r.Node[i]].Bend)
		if r.Bend[i] == Unmarked {
			r.Bend[i] = r.MeasureBend(i)
		}
		box := geom.Bounds(at).Inset(-r.Radius[i] - r.Step)
		r.Bounds = r.Bounds.Union(box)
		if i%stretchSteps == 0 {
			r.stretches = append(r.stretches, box)
		}
		r.stretches[i/stretchSteps] = r.stretches[i/stretchSteps].Union(box)
	}
	for kind := Gentle; kind <= Sharp; kind++ {
		r.toBend[kind] = r.DistancesTo(func(i int) bool { return r.Bend[i] == kind })
	}
	return r, nil
}

// DistancesTo returns, for each station, how far it is to the next one that is wanted.
func (r *Road) DistancesTo(wanted func(station int) bool) []float64 {
	n, distance := len(r.Middle), math.Inf(1)
	distances := make([]float64, n)
	for i := 2*n - 1; i >= 0; i-- {
		distance += r.Step
		if wanted(i % n) {
			distance = 0
		}
		distances[i%n] = distance
	}
	return distances
}

// ToBend is the distance to the next gentle or sharp station: 0 in one, and infinite if there is none.
func (r *Road) ToBend(from Place, kind Bend) float64 {
	return max(0, r.toBend[kind][from.Index]-float64(from.Share*r.Step))
}

// Turning is the curvature over some car lengths, which surveying errors do not sway.
func (r *Road) Turning(i int) float64 {
	const reach = 5
	n := len(r.Middle)
	at := r.Middle[i].At
	return geom.AngleFrom(at.Sub(r.Middle[geom.Wrap(i-reach, n)].At), r.Middle[geom.Wrap(i+reach, n)].At.Sub(at)) / (reach * r.Step)
}

// MeasureBend gives a station's kind by its curvature, however it is marked.
func (r *Road) MeasureBend(i int) Bend {
	switch curvature := math.Abs(r.Turning(i)); {
	case curvature > 1.0/sharpRadius:
		return Sharp
	case curvature > 1.0/gentleRadius:
		return Gentle
	}
	return Straight
}

// A Spot is a point in the road's terms.
type Spot struct {
	Place
	Offset    float64 // to the left of the middle
	Clearance float64 // from the edge; below 0 off the road
}

func (r *Road) radiusAt(where Place) float64 {
	return geom.Lerp(r.Radius[where.Index], r.Radius[geom.Wrap(where.Index+1, len(r.Radius))], where.Share)
}

// distance is how far a place is past the start line.
func (r *Road) distance(where Place) float64 { return (float64(where.Index) + where.Share) * r.Step }

// Between is the short way from one place to another, below 0 backwards.
func (r *Road) Between(from, to Place) float64 {
	switch way := r.distance(to) - r.distance(from); {
	case way > r.Length/2:
		return way - r.Length
	case way < -r.Length/2:
		return way + r.Length
	default:
		return way
	}
}

func (r *Road) spotAt(point Point, where Place) Spot {
	from := &r.Middle[where.Index]
	away := point.Sub(from.At.Lerp(r.Middle[geom.Wrap(where.Index+1, len(r.Middle))].At, where.Share))
	distance := away.Len()
	return Spot{where, math.Copysign(distance, from.Along.Cross(away)), r.radiusAt(where) - distance}
}

// Nearest finds a point wherever it is. Where the road crosses itself, it takes the stretch that runs more nearly the given way.
func (r *Road) Nearest(point, way Point) Spot {
	best, least := 0, math.Inf(1)
	for i, s := range r.Middle {
		if cost := s.At.Dist(point) - r.Radius[i]*s.Along.Dot(way); cost < least {
			best, least = i, cost
		}
	}
	return r.beside(point, best)
}

// beside finds a point against the road near a station.
func (r *Road) beside(point Point, near int) Spot {
	return r.spotAt(point, r.Middle.Locate(point, near))
}

// Follow finds a car of some width, which was last near a station. Over the edge of its own stretch it may be on another,
// which it then grips; but it is counted as there only if that is no short cut.
func (r *Road) Follow(point Point, near int, width float64) Spot {
	own := r.beside(point, near)
	if own.Clearance >= width/2 {
		return own
	}
	best := own
	for stretch, box := range r.stretches {
		if !box.Contains(point) {
			continue
		}
		for i := stretch * stretchSteps; i < min((stretch+1)*stretchSteps, len(r.Middle)); i++ {
			if away, reach := point.Sub(r.Middle[i].At), r.Radius[i]+r.Step; away.Dot(away) > reach*reach {
				continue
			}
			from, to := r.Middle[i].At, r.Middle[geom.Wrap(i+1, len(r.Middle))].At
			share := geom.NearestOnSegment(point, from, to).Dist(from) / max(from.Dist(to), 1e-9)
			if other := r.spotAt(point, Place{i, share}); other.Clearance > max(0, best.Clearance) {
				best = other
			}
		}
	}
	if math.Abs(r.Between(own.Place, best.Place)) > 6*r.Radius[own.Index] {
		own.Clearance = best.Clearance
		return own
	}
	return best
}
