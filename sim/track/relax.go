package track

import (
	"math"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// overTight weighs curvature that the car cannot steer, against any other.
const overTight = 300

// A relaxation minimises ∫ (curvature² + shortness) ds within a corridor, by
// Gauss-Newton steps inside a primal-dual barrier.
type relaxation struct {
	corridor
	style  LineStyle
	points []Point
	links  []link
	system *ring
}

// A link joins a point to the next. Its pairs are derivatives by the offsets of the two.
type link struct {
	way             Point
	length          float64
	stretch, swivel [2]float64
}

// relax returns the points of the best path in the corridor.
func (c corridor) relax(style LineStyle) []Point {
	const firstBarrier, lastBarrier, mostSteps = 1e-4, 1e-9, 60
	n := len(c.base)
	x := relaxation{c, style, make([]Point, n), make([]link, n), newRing(n)}
	offset, trial := make([]float64, n), make([]float64, n)
	pushUp, pushDown := make([]float64, n), make([]float64, n) // the walls' multipliers
	barrier := firstBarrier
	for i := range offset {
		inset := min(0.3, (c.high[i]-c.low[i])/4)
		offset[i] = geom.Clamp(0, c.low[i]+inset, c.high[i]-inset)
		pushUp[i], pushDown[i] = barrier/(offset[i]-c.low[i]), barrier/(c.high[i]-offset[i])
	}
	for step := 0; step < mostSteps && barrier > lastBarrier; step++ {
		x.system.clear()
		before := x.cost(offset, true) + x.walls(offset, barrier)
		for i := range offset {
			below, above := offset[i]-c.low[i], c.high[i]-offset[i]
			x.system.stiffen(i, pushUp[i]/below+pushDown[i]/above)
			x.system.push(i, barrier/below-barrier/above)
		}
		move, share := x.system.solve(), 1.0
		for i, d := range move {
			share = min(share, 0.99/max(-d/(offset[i]-c.low[i]), d/(c.high[i]-offset[i])))
		}
		for ; share > 1e-4; share /= 2 {
			for i := range trial {
				trial[i] = offset[i] + share*move[i]
			}
			if x.cost(trial, false)+x.walls(trial, barrier) < before {
				break
			}
		}
		if !(share > 1e-4) {
			barrier /= 4
			continue
		}
		for i, d := range move {
			pushUp[i] = max(pushUp[i]/100, geom.Lerp(pushUp[i], (barrier-pushUp[i]*d)/(offset[i]-c.low[i]), share))
			pushDown[i] = max(pushDown[i]/100, geom.Lerp(pushDown[i], (barrier+pushDown[i]*d)/(c.high[i]-offset[i]), share))
		}
		offset, trial, barrier = trial, offset, barrier*(1-0.75*share)
	}
	x.lay(offset)
	return x.points
}

// walls is the barrier's cost. One logarithm serves for a run of stations.
func (x *relaxation) walls(offset []float64, barrier float64) (cost float64) {
	product := 1.0
	for i, o := range offset {
		product *= (o - x.low[i]) * (x.high[i] - o)
		if i%8 == 0 {
			cost, product = cost-math.Log(product), 1
		}
	}
	return barrier * (cost - math.Log(product))
}

func (x *relaxation) lay(offset []float64) {
	for i, s := range x.base {
		x.points[i] = s.Aside(offset[i])
	}
}

// cost returns the path's cost and, if asked, adds its slope and curvature to the system.
func (x *relaxation) cost(offset []float64, derive bool) (cost float64) {
	n := len(offset)
	x.lay(offset)
	for i := range x.links {
		l, next := &x.links[i], geom.Wrap(i+1, n)
		l.way = x.points[next].Sub(x.points[i])
		l.length = max(l.way.Len(), 1e-3)
		cost += x.style.Shortness * l.length
		if !derive {
			continue
		}
		from, to, inverse := x.base[i].Along.Left().Mul(-1), x.base[next].Along.Left(), 1/l.length
		unit := l.way.Mul(inverse)
		l.stretch, l.swivel = [2]float64{unit.Dot(from), unit.Dot(to)}, [2]float64{unit.Cross(from) * inverse, unit.Cross(to) * inverse}
		x.system.push(i, -x.style.Shortness*l.stretch[0])
		x.system.push(next, -x.style.Shortness*l.stretch[1])
		x.system.square(i, [3]float64{0, l.swivel[0], l.swivel[1]}, 0, x.style.Shortness*l.length)
	}
	for i := range x.links {
		in, out := &x.links[geom.Wrap(i-1, n)], &x.links[i]
		turn, length := geom.AngleFrom(in.way, out.way), (in.length+out.length)/2
		// A term is weight × (turn − allowed × length)² ÷ length.
		term := func(allowed, weight float64) {
			excess := turn - allowed*length
			cost += weight * excess * excess / length
			if derive {
				byLength := -(allowed + excess/(2*length)) / 2
				x.system.square(i, [3]float64{
					-in.swivel[0] + byLength*in.stretch[0],
					out.swivel[0] - in.swivel[1] + byLength*(in.stretch[1]+out.stretch[0]),
					out.swivel[1] + byLength*out.stretch[1],
				}, excess, 2*weight/length)
			}
		}
		term(0, 1)
		if math.Abs(turn) > x.style.Tightest*length {
			term(math.Copysign(x.style.Tightest, turn), overTight)
		}
	}
	return cost
}
