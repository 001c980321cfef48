package ant

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const (
	antID sim.ID = 1

	leaf kit.Color = 0x2f9e5b
	soil kit.Color = 0xb08d57
)

// A scene is an ant, and what it takes to show one.
type scene struct {
	ant
	before  pose
	trodden []bool
}

// Tick implements [sim.Scene].
func (s *scene) Tick() {
	s.before = s.pose
	s.step()
	s.trodden[s.at] = true
}

// Things implements [sim.Scene].
func (s *scene) Things() []sim.Thing {
	return []sim.Thing{{ID: antID, Kind: sim.AgentKind, Label: "Ant", At: s.task.grid.Center(s.at), Radius: s.task.grid.CellSize, Runner: s.runner}}
}

// Inspect implements [sim.Scene].
func (s *scene) Inspect(id sim.ID) (sim.Insight, bool) {
	insight := sim.Insight{Senses: &s.ant, Fields: []sim.Field{
		{Name: "Eaten", Value: fmt.Sprintf("%d of %d", s.eaten, s.task.food)},
		{Name: "Steps", Value: fmt.Sprintf("%d of %d", s.steps, s.task.steps)},
		{Name: "Facing", Value: [4]string{"east", "north", "west", "south"}[s.heading]},
	}}
	s.Outcome(&insight.Outcome)
	return insight, id == antID
}

var _ sim.Snapshotter = (*scene)(nil)

// Snapshot implements [sim.Snapshotter].
func (s *scene) Snapshot() sim.Scene {
	c := *s
	c.runner, c.cells, c.trodden = s.runner.Clone(), slices.Clone(s.cells), slices.Clone(s.trodden)
	return &c
}

// Draw implements [sim.Scene].
func (s *scene) Draw(c sim.Canvas, v sim.View) {
	g := s.task.grid
	box, square := g.Bounds(), kit.Pt(g.CellSize, g.CellSize)
	c.Polygon(box.Corners(), kit.FloorColor.Solid())
	for cell := range mapfmt.Cell(len(s.cells)) {
		at := g.Center(cell)
		if s.trodden[cell] && v.Routes {
			c.Polygon(kit.Around(at, square.Mul(0.92)).Corners(), kit.FloorColor.Mix(soil, 0.4).Solid())
		}
		switch {
		case s.cells[cell] == mapfmt.Wall:
			c.Sprite(leafSprite(), at, 0.55*g.CellSize, float64(cell)*2.1)
		case g.Blocked(cell):
			c.Circle(at, 0.14*g.CellSize, soil.Mix(kit.Ink, 0.3).Solid())
		case g.CellSize > 8*v.Pixel:
			c.Circle(at, v.Pixel, soil.Alpha(0.5))
		}
	}
	if v.Ranges {
		c.Polygon(kit.Around(g.Center(s.next()), square).Corners(), kit.KindColor(s.runner.Machine().Kind).Alpha(0.45))
	}
	at := g.Center(s.at)
	if from := g.Center(s.before.at); from.Dist(at) < 1.5*g.CellSize { // not across the edge
		at = from.Lerp(at, v.Blend)
	}
	turn := float64((s.heading-s.before.heading+1)&3) - 1
	c.Sprite(antSprite(s.runner.Machine().Kind, s.steps%2), at, max(g.CellSize, 10*v.Pixel), (float64(s.before.heading)+turn*v.Blend)*math.Pi/2)
}

func leafSprite() sim.Sprite {
	return sim.Sprite{Name: "ant/leaf", Paint: func(c sim.Canvas) {
		var outline []sim.Point
		for i := range 16 {
			p := kit.Polar(1, float64(i)*math.Pi/8)
			outline = append(outline, kit.Pt(0.9*p.X, 0.55*math.Copysign(1-p.X*p.X, p.Y)))
		}
		c.Polygon(outline, leaf.Solid())
		c.Line([]sim.Point{{X: -0.9}, {X: 0.6}}, 0.1, leaf.Mix(kit.White, 0.5).Solid())
	}}
}

// antSprite faces east, with one or the other three legs forward.
func antSprite(kind fsm.Kind, stride int) sim.Sprite {
	return sim.Sprite{Name: "ant/" + kind.String() + strconv.Itoa(stride), Paint: func(c sim.Canvas) {
		for side, y := range []float64{1, -1} {
			for leg, x := range []float64{-0.3, 0.05, 0.35} {
				swing := 0.2*float64((side+leg+stride)%2) - 0.1
				c.Line([]sim.Point{{X: 0.05}, {X: x + swing/2, Y: 0.4 * y}, {X: 1.6*x + swing, Y: 0.66 * y}}, 0.07, kit.Ink.Solid())
			}
			c.Line([]sim.Point{{X: 0.55}, {X: 0.72, Y: 0.26 * y}, {X: 0.92, Y: 0.22 * y}}, 0.05, kit.Ink.Solid())
		}
		for _, part := range [][2]float64{{-0.48, 0.34}, {0.04, 0.2}, {0.46, 0.24}} {
			c.Circle(kit.Pt(part[0], 0), part[1]+0.05, kit.Ink.Solid())
			c.Circle(kit.Pt(part[0], 0), part[1], kit.KindColor(kind).Solid())
		}
	}}
}
