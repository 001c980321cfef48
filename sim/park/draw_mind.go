package park

import (
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/art"
	"github.com/mooreland/mooreland/sim/park/internal/memory"
)

const (
	sightColor  kit.Color = 0xfff7b0
	memoryColor kit.Color = 0x0072b2
	takenColor  kit.Color = 0xd55e00
)

// drawSenses lights the cells that the selected agent sees, or with Ranges those that anyone does.
func (s *scene) drawSenses(e art.Easel, v sim.View, a *agent) {
	opacity := 0.15
	if sim.ID(a.id) == v.Selected {
		opacity = 0.5
	} else if !v.Ranges {
		return
	}
	for strip := range a.view.Strips() {
		e.Polygon(area(strip).Corners(), sightColor.Alpha(opacity))
	}
	if v.Ranges {
		e.Ring(s.shownAt(a, v.Blend), footsteps, 1, kit.Ink.Alpha(0.3))
	}
}

func (s *scene) drawRoute(e art.Easel, v sim.View, a *agent) {
	selected := sim.ID(a.id) == v.Selected
	if len(a.route) == 0 || !selected && !v.Routes {
		return
	}
	line, ink := []sim.Point{s.shownAt(a, v.Blend), middle(a.next)}, kit.Ink.Alpha(0.3+0.45*truth(selected))
	for _, p := range a.route {
		line = append(line, middle(p))
	}
	e.Line(line, 2*e.Pixel, ink)
	e.Circle(line[len(line)-1], 3.5*e.Pixel, ink)
}

// drawMemory dots the charted ground, and rings each thing where it is believed to be.
func (s *scene) drawMemory(e art.Easel, a *agent) {
	for _, p := range a.chart.Cells() {
		e.Polygon(kit.Around(middle(p), kit.Pt(0.16, 0.16)).Corners(), kit.White.Alpha(0.6))
	}
	for _, n := range a.memories() {
		color, at, radius := memoryColor, middle(n.At()), 0.3
		if isTaken(&n) || isBarred(&n) {
			color = takenColor
		}
		if n.Thing >= firstFixture {
			f := s.fixture(n.Thing)
			at, radius = at.Add(f.middle().Sub(middle(f.at))), float64(f.box.Dx())/2+0.3
		} else if n.Seen() > s.now-cycleTicks {
			continue // they are in plain sight
		}
		e.Ring(at, radius, 2, color.Alpha(0.9*n.Recall(memory.There)))
	}
}
