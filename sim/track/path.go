package track

import (
	"math"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// A Station is a point of a closed path.
type Station struct {
	At        Point
	Along     Point   // of length 1
	Curvature float64 // in 1/m, above 0 to the left
}

// Lerp returns the station a share of the way to another.
func (s *Station) Lerp(to *Station, t float64) Station {
	return Station{s.At.Lerp(to.At, t), s.Along.Lerp(to.Along, t), geom.Lerp(s.Curvature, to.Curvature, t)}
}

// Aside returns the point so far to the left.
func (s *Station) Aside(offset float64) Point { return s.At.Add(s.Along.Left().Mul(offset)) }

// A Path is a closed curve, by stations that are about equally far apart.
type Path []Station

func newPath(points []Point) Path {
	p, n := make(Path, len(points)), len(points)
	for i, at := range points {
		in, out := at.Sub(points[geom.Wrap(i-1, n)]), points[geom.Wrap(i+1, n)].Sub(at)
		p[i] = Station{at, in.Unit().Add(out.Unit()).Unit(), 2 * geom.AngleFrom(in, out) / max(in.Len()+out.Len(), 1e-3)}
		if p[i].Along == (Point{}) { // it doubles back
			p[i].Along = Point{X: 1}
		}
	}
	return p
}

// A Place is a share of the way from one station to the next.
type Place struct {
	Index int
	Share float64
}

// At returns the path at a place.
func (p Path) At(where Place) Station {
	return p[where.Index].Lerp(&p[geom.Wrap(where.Index+1, len(p))], where.Share)
}

// Ahead returns the place so many stations on, or back.
func (p Path) Ahead(from Place, stations float64) Place {
	whole := math.Floor(from.Share + stations)
	return Place{geom.Wrap((from.Index+int(whole))%len(p), len(p)), from.Share + stations - whole}
}

// Locate finds the place abreast of a point by walking from a station near it,
// and so never jumps to another stretch where the path crosses itself.
func (p Path) Locate(point Point, from int) Place {
	const longestWalk = 24
	past := func(i int) float64 { return point.Sub(p[i].At).Dot(p[i].Along) }
	for range longestWalk {
		next := geom.Wrap(from+1, len(p))
		switch here, there := past(from), past(next); {
		case here < 0:
			from = geom.Wrap(from-1, len(p))
		case there >= 0:
			from = next
		default:
			return Place{from, here / (here - there)}
		}
	}
	return Place{Index: from}
}

// Evenly divides a closed chain of points into steps of about a length.
func Evenly(points []Point, step float64) (places []Place, length float64) {
	const fewest = 32
	link := func(i int) float64 { return points[i].Dist(points[geom.Wrap(i+1, len(points))]) }
	for i := range points {
		length += link(i)
	}
	places = make([]Place, max(fewest, int(length/step)))
	index, passed := 0, 0.0
	for i := range places {
		distance := length * float64(i) / float64(len(places))
		for index+1 < len(points) && passed+link(index) <= distance {
			index, passed = index+1, passed+link(index)
		}
		places[i] = Place{index, (distance - passed) / max(link(index), 1e-9)}
	}
	return places, length
}
