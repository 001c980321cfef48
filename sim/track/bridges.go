package track

import (
	"math"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// Bridges returns the first and last stations of the upper stretch at each crossing.
func (r *Road) Bridges() (found [][2]int) {
	const most = 50
	n := len(r.Middle)
	end := func(stretch int) int { return min((stretch+1)*stretchSteps, n) }
	for upper, box := range r.stretches {
		for lower := 0; lower < upper && len(found) < most; lower++ {
			for i := upper * stretchSteps; i < end(upper) && box.Overlaps(r.stretches[lower]); i++ {
				a, way := r.Middle[i].At, r.Middle[geom.Wrap(i+1, n)].At.Sub(r.Middle[i].At)
				for j := lower * stretchSteps; j < end(lower) && j+1 < i && (j > 0 || i+1 < n); j++ {
					b, across := r.Middle[j].At, r.Middle[j+1].At.Sub(r.Middle[j].At)
					slant := way.Cross(across)
					if s, t := b.Sub(a).Cross(across)/slant, b.Sub(a).Cross(way)/slant; s >= 0 && s < 1 && t >= 0 && t < 1 {
						half := int((r.Radius[i]+r.Radius[j])/max(math.Abs(slant)/r.Step, r.Step/3)) + 1
						found = append(found, [2]int{i - half%n + n, i + half%n + n})
					}
				}
			}
		}
	}
	return found
}
