package race

import (
	"math"

	"github.com/mooreland/mooreland/sim"
)

// A station is a point of a closed path.
type station struct {
	at        sim.Point
	along     sim.Point // of length 1
	curvature float64   // in 1/m, above 0 to the left
}

func (s *station) lerp(to *station, t float64) station {
	return station{s.at.Lerp(to.at, t), s.along.Lerp(to.along, t), lerp(s.curvature, to.curvature, t)}
}

// aside returns the point so far to the left.
func (s *station) aside(offset float64) sim.Point { return s.at.Add(s.along.Left().Mul(offset)) }

// A path is a closed curve, by stations that are about equally far apart.
type path []station

func lerp(from, to, t float64) float64 { return from + float64((to-from)*t) }

// clamp is quicker than min and max, which must mind NaN.
func clamp(value, low, high float64) float64 {
	switch {
	case value < low:
		return low
	case value > high:
		return high
	}
	return value
}

// wrap brings an index that is less than a lap out into 0 to n − 1.
func wrap(i, n int) int {
	switch {
	case i >= n:
		return i - n
	case i < 0:
		return i + n
	}
	return i
}

// angleFrom returns the turn from one direction to another, above 0 to the left.
func angleFrom(from, to sim.Point) float64 { return math.Atan2(from.Cross(to), from.Dot(to)) }

func newPath(points []sim.Point) path {
	p, n := make(path, len(points)), len(points)
	for i, at := range points {
		in, out := at.Sub(points[wrap(i-1, n)]), points[wrap(i+1, n)].Sub(at)
		p[i] = station{at, in.Unit().Add(out.Unit()).Unit(), 2 * angleFrom(in, out) / max(in.Len()+out.Len(), 1e-3)}
		if p[i].along == (sim.Point{}) { // it doubles back
			p[i].along = sim.Point{X: 1}
		}
	}
	return p
}

// A place is a share of the way from one station to the next.
type place struct {
	index int
	share float64
}

func (p path) at(where place) station {
	return p[where.index].lerp(&p[wrap(where.index+1, len(p))], where.share)
}

// ahead returns the place so many stations on, or back.
func (p path) ahead(from place, stations float64) place {
	whole := math.Floor(from.share + stations)
	return place{wrap((from.index+int(whole))%len(p), len(p)), from.share + stations - whole}
}

// locate finds the place abreast of a point by walking from a station near it,
// and so never jumps to another stretch where the path crosses itself.
func (p path) locate(point sim.Point, from int) place {
	const longestWalk = 24
	past := func(i int) float64 { return point.Sub(p[i].at).Dot(p[i].along) }
	for range longestWalk {
		next := wrap(from+1, len(p))
		switch here, there := past(from), past(next); {
		case here < 0:
			from = wrap(from-1, len(p))
		case there >= 0:
			from = next
		default:
			return place{from, here / (here - there)}
		}
	}
	return place{index: from}
}

// evenly divides a closed chain of points into steps of about a length.
func evenly(points []sim.Point, step float64) (places []place, length float64) {
	const fewest = 32
	link := func(i int) float64 { return points[i].Dist(points[wrap(i+1, len(points))]) }
	for i := range points {
		length += link(i)
	}
	places = make([]place, max(fewest, int(length/step)))
	index, passed := 0, 0.0
	for i := range places {
		distance := length * float64(i) / float64(len(places))
		for index+1 < len(points) && passed+link(index) <= distance {
			index, passed = index+1, passed+link(index)
		}
		places[i] = place{index, (distance - passed) / max(link(index), 1e-9)}
	}
	return places, length
}
