package firefighter

import (
	"math"
	"strconv"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const (
	water  kit.Color = 0x2b8fd6
	helmet kit.Color = 0xd8342c
	steel  kit.Color = 0xc9ced6

	flameFrames = 6
)

func stroke(c sim.Canvas, width float64, color kit.Color, coordinates ...float64) {
	var points []sim.Point
	for i := 0; i < len(coordinates); i += 2 {
		points = append(points, kit.Pt(coordinates[i], coordinates[i+1]))
	}
	c.Line(points, width, color.Solid())
}

// firefighterSprite faces east. stride is 0 standing, or 1 or 2 for the foot in front.
func firefighterSprite(kind fsm.Kind, stride int) sim.Sprite {
	names := [2][3]string{{"moore-0", "moore-1", "moore-2"}, {"mealy-0", "mealy-1", "mealy-2"}}
	return sim.Sprite{Name: "firefighter/" + names[kind][stride], Paint: func(c sim.Canvas) {
		coat, swing := kit.KindColor(kind), [3]float64{0, 0.36, -0.36}[stride]
		c.Circle(kit.Pt(-0.04, 0), 0.8, kit.Ink.Alpha(0.16))
		stroke(c, 0.26, kit.Ink, swing-0.1, 0.24, swing+0.16, 0.24)
		stroke(c, 0.26, kit.Ink, -swing-0.1, -0.24, 0.16-swing, -0.24)
		for _, layer := range []struct {
			grow       float64
			tank, coat kit.Color
		}{{0.1, kit.Ink, kit.Ink}, {0, steel, coat}} {
			stroke(c, 0.36+layer.grow, layer.tank, -0.52, -0.24, -0.52, 0.24)
			stroke(c, 0.22+layer.grow, layer.coat, 0, 0.56, 0.36, 0.46, 0.56, 0.14)
			stroke(c, 0.22+layer.grow, layer.coat, 0, -0.56, 0.36, -0.46, 0.56, -0.14)
			stroke(c, 0.54+layer.grow, layer.coat, -0.1, -0.44, -0.1, 0.44)
		}
		stroke(c, 0.2, kit.Ink, 0.5, 0, 0.86, 0)
		stroke(c, 0.1, steel, 0.55, 0, 0.86, 0)
		c.Circle(kit.Pt(0, 0), 0.39, kit.Ink.Solid())
		c.Circle(kit.Pt(0, 0), 0.34, helmet.Solid())
		c.Circle(kit.Pt(0.05, 0), 0.22, helmet.Mix(kit.White, 0.22).Solid())
		stroke(c, 0.08, kit.Warning, -0.16, 0, 0.26, 0)
	}}
}

// tongue is a drop shape: a round foot, and a tip that leans.
func tongue(c sim.Canvas, foot sim.Point, radius float64, tip sim.Point, color kit.Color) {
	reach := tip.Sub(foot)
	spread := math.Acos(radius / reach.Len())
	c.Circle(foot, radius, color.Solid())
	c.Polygon([]sim.Point{foot.Add(kit.Polar(radius, reach.Angle()+spread)), tip, foot.Add(kit.Polar(radius, reach.Angle()-spread)), foot}, color.Solid())
}

func flameSprite(frame int) sim.Sprite {
	return sim.Sprite{Name: "firefighter/flame-" + strconv.Itoa(frame), Paint: func(c sim.Canvas) {
		sway := func(offset float64) float64 { return math.Sin(2*math.Pi*float64(frame)/flameFrames + offset) }
		for _, glow := range []float64{0.95, 0.8, 0.68} {
			c.Circle(kit.Pt(0, -0.04), glow, kit.Color(0xff9a2e).Alpha(0.12))
		}
		tongue(c, kit.Pt(-0.24, -0.26), 0.3, kit.Pt(-0.5+0.08*sway(1), 0.4+0.14*sway(3)), 0xd92f1c)
		tongue(c, kit.Pt(0.24, -0.26), 0.3, kit.Pt(0.5+0.08*sway(4), 0.46+0.14*sway(0.5)), 0xd92f1c)
		tongue(c, kit.Pt(0, -0.24), 0.47, kit.Pt(0.16*sway(0), 0.86+0.08*sway(2)), 0xe8431f)
		tongue(c, kit.Pt(0, -0.31), 0.35, kit.Pt(0.12*sway(1), 0.46+0.1*sway(4)), 0xff9420)
		tongue(c, kit.Pt(0, -0.4), 0.21, kit.Pt(0.07*sway(2), 0.1+0.08*sway(5)), 0xffe66b)
	}}
}

func scorchSprite() sim.Sprite {
	return sim.Sprite{Name: "firefighter/scorch", Paint: func(c sim.Canvas) {
		for i := range 7 {
			c.Circle(kit.Polar(0.36, float64(i)*0.9), 0.3+0.06*float64(i%3), kit.Ink.Alpha(0.1))
		}
		c.Circle(kit.Pt(0.1, -0.05), 0.3, water.Alpha(0.25))
	}}
}

func chargerSprite() sim.Sprite {
	return sim.Sprite{Name: "firefighter/charger", Paint: func(c sim.Canvas) {
		c.Circle(kit.Pt(0.05, -0.08), 0.9, kit.Ink.Alpha(0.2))
		c.Circle(kit.Pt(0, 0), 0.86, kit.Ink.Solid())
		c.Circle(kit.Pt(0, 0), 0.8, steel.Solid())
		for i := range 8 {
			c.Circle(kit.Polar(0.71, float64(i)*math.Pi/4), 0.045, kit.WallColor.Solid())
		}
		c.Circle(kit.Pt(0, 0), 0.62, water.Mix(kit.Ink, 0.15).Solid())
		tongue(c, kit.Pt(0, -0.13), 0.27, kit.Pt(0, 0.46), kit.White)
	}}
}
