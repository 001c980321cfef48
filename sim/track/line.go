package track

import (
	"math"
	"slices"
	"sync"

	"github.com/mooreland/mooreland/internal/base/geom"
)

const lineStep = 3 // metres between stations, about

// A LineStyle is all that a racing line depends on, apart from the road.
type LineStyle struct {
	Margin    float64 // from the car's centre to the edge
	Shortness float64 // what a metre of length costs, against ∫ curvature² ds
	Tightest  float64 // the curvature that the car can steer
	Width     float64 // of the car
}

// A Line is the way round that bends least, and a lane on each side for traffic.
type Line struct {
	Path
	Step  float64
	lanes func() [2]Path
}

// Lanes returns the right lane and the left. Their stations are abreast of the line's.
func (l *Line) Lanes() [2]Path { return l.lanes() }

// newLine relaxes the middle of the road into a racing line. Each pass moves
// stations only sideways, so the next starts from even ones on the result.
func newLine(r *Road, style LineStyle) *Line {
	const passes = 3
	points, near := make([]Point, len(r.Middle)), make([]int, len(r.Middle))
	for i := range points {
		points[i], near[i] = r.Middle[i].At, i
	}
	l := &Line{}
	var room corridor
	for pass := range passes {
		places, _ := Evenly(points, lineStep)
		base, baseNear := make([]Point, len(places)), make([]int, len(places))
		for i, p := range places {
			base[i], baseNear[i] = points[p.Index].Lerp(points[geom.Wrap(p.Index+1, len(points))], p.Share), near[p.Index]
		}
		if pass == 0 {
			base = smoothed(base)
		}
		room = newCorridor(r, newPath(base), baseNear, style.Margin)
		points, near = room.relax(style), baseNear
		for i, at := range points {
			near[i] = r.beside(at, near[i]).Index
		}
	}
	_, length := Evenly(points, lineStep)
	l.Path, l.Step = newPath(points), length/float64(len(points))
	l.lanes = sync.OnceValue(func() (lanes [2]Path) {
		for side := range lanes {
			lanes[side] = newPath(room.half(side, style.Width).relax(style))
		}
		return lanes
	})
	return l
}

// smoothed rounds off kinks, at which neighbouring stations would face each other.
func smoothed(points []Point) []Point {
	for range 3 {
		next := make([]Point, len(points))
		for i, at := range points {
			next[i] = points[geom.Wrap(i-1, len(points))].Lerp(points[geom.Wrap(i+1, len(points))], 0.5).Lerp(at, 0.5)
		}
		points = next
	}
	return points
}

// A corridor says how far to the left each station of a path may move.
type corridor struct {
	base      Path
	low, high []float64
}

// leastRoom keeps a corridor open.
const leastRoom = 0.1

func newCorridor(r *Road, base Path, near []int, margin float64) corridor {
	c := corridor{base, make([]float64, len(base)), make([]float64, len(base))}
	for i, s := range base {
		own := r.beside(s.At, near[i])
		radius := r.radiusAt(own.Place)
		keep := min(margin, 0.75*radius)
		// The inside of a tight bend is a point, which could reach between two stations.
		probes := []float64{0, -lineStep / 2.5, lineStep / 2.5}
		if math.Abs(r.Turning(own.Index))*radius < 0.1 {
			probes = probes[:1]
		}
		fits := func(offset float64) bool {
			return !slices.ContainsFunc(probes, func(on float64) bool {
				return r.beside(s.Aside(offset).Add(s.Along.Mul(on)), own.Index).Clearance < keep
			})
		}
		middle := s.Along.Cross(r.Middle.At(own.Place).At.Sub(s.At))
		edge := func(outside float64) float64 {
			inside := middle
			for range 12 {
				if half := (inside + outside) / 2; fits(half) {
					inside = half
				} else {
					outside = half
				}
			}
			return inside
		}
		c.low[i], c.high[i] = edge(middle-2*radius)-leastRoom/2, edge(middle+2*radius)+leastRoom/2
	}
	return c
}

// half is the right side of the corridor for 0, and the left for 1. Cars in the two do not touch.
func (c corridor) half(side int, width float64) corridor {
	half := corridor{c.base, make([]float64, len(c.low)), make([]float64, len(c.low))}
	for i := range c.low {
		room := math.Max((c.high[i]-c.low[i])/2-width/2-0.6, min(0.4, c.high[i]-c.low[i]))
		half.low[i], half.high[i] = c.low[i], c.low[i]+room
		if side == 1 {
			half.low[i], half.high[i] = c.high[i]-room, c.high[i]
		}
	}
	return half
}

// lines remembers the latest racing lines, since a search asks for most of them again.
type lines struct {
	sync.Mutex
	known map[LineStyle]func() *Line
}

// Line returns the racing line.
func (r *Road) Line(style LineStyle) *Line {
	const most = 24
	l := &r.lines
	l.Lock()
	if l.known[style] == nil {
		if l.known == nil || len(l.known) == most {
			l.known = map[LineStyle]func() *Line{}
		}
		l.known[style] = sync.OnceValue(func() *Line { return newLine(r, style) })
	}
	find := l.known[style]
	l.Unlock()
	return find()
}
