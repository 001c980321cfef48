package park

import (
	"math"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/art"
)

var _ sim.Picker = (*scene)(nil)

// Pick implements [sim.Picker]. It goes from what is drawn last to what is drawn first: speech, icons, figures, objects.
func (s *scene) Pick(point sim.Point, v sim.View) (sim.ID, bool) {
	grid := s.land.Grid
	e, p := art.NewEasel(nil, grid.Origin, grid.CellSize, v), point.Sub(grid.Origin).Mul(1/grid.CellSize)
	for _, b := range s.bubbles(e, v) {
		if b.box.Contains(p) {
			return sim.ID(b.speaker.id), true
		}
	}
	onIcon := func(a *agent) (away float64, hit bool) {
		at, radius := s.iconPlace(e, v, a)
		hit = at.Dist(p) <= radius
		for depth := range a.intent.Stack() {
			stacked, size := stackPlace(at, radius, depth)
			hit = hit || stacked.Dist(p) <= size
		}
		return at.Dist(p), hit && showsIcons(e, v, a)
	}
	onFigure := func(a *agent) (away float64, hit bool) {
		const leastPixels = 14
		at, height := s.centerOf(a, v.Blend)
		return at.Dist(p), kit.Around(at, kit.Pt(max(0.6, leastPixels*e.Pixel), max(height, leastPixels*e.Pixel))).Contains(p)
	}
	for _, test := range []func(*agent) (float64, bool){onIcon, onFigure} {
		found, least := id(0), math.Inf(1)
		for i := range s.agents {
			if away, hit := test(&s.agents[i]); hit && away < least && !s.agents[i].gone {
				found, least = s.agents[i].id, away
			}
		}
		if found != 0 {
			return sim.ID(found), true
		}
	}
	for i := range s.fixtures {
		if f := &s.fixtures[i]; !f.gone && area(f.box).Contains(p) {
			return sim.ID(firstFixture) + sim.ID(i), true
		}
	}
	return 0, false
}

// centerOf is the middle of an agent's figure, in cells.
func (s *scene) centerOf(a *agent, blend float64) (at sim.Point, height float64) {
	height = art.Figure{Child: a.role == child, Bird: a.role == bird}.Height()
	return s.shownAt(a, blend).Add(kit.Pt(0, height/2-art.Sole)), height
}
