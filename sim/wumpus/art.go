package wumpus

import (
	"math"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const (
	wind   kit.Color = 0x1f78c1
	reek   kit.Color = 0x6b8e14
	fur    kit.Color = 0x8a4fb0
	gold   kit.Color = 0xf5c428
	wood   kit.Color = 0x8a5a2b
	skin   kit.Color = 0xf2c9a0
	maw    kit.Color = 0x4a0d1c
	stone  kit.Color = 0x8d8674
	abyss  kit.Color = 0x0b0c10
	escape kit.Color = 0x009e73
)

func path(coordinates ...float64) []sim.Point {
	points := make([]sim.Point, len(coordinates)/2)
	for i := range points {
		points[i] = kit.Pt(coordinates[2*i], coordinates[2*i+1])
	}
	return points
}

func oval(x, y, width, height float64) []sim.Point {
	points := make([]sim.Point, 28)
	for i := range points {
		unit := kit.Polar(1, 2*math.Pi*float64(i)/float64(len(points)))
		points[i] = kit.Pt(x+width*unit.X, y+height*unit.Y)
	}
	return points
}

// inked fills an oval, with a dark rim.
func inked(c sim.Canvas, x, y, width, height float64, fill kit.Color) {
	c.Polygon(oval(x, y, width+0.06, height+0.06), kit.Ink.Solid())
	c.Polygon(oval(x, y, width, height), fill.Solid())
}

func pitSprite() sim.Sprite {
	return sim.Sprite{Name: "wumpus/pit", Paint: func(c sim.Canvas) {
		for i := range 11 {
			at := kit.Polar(0.76, float64(i)*2*math.Pi/11)
			c.Circle(kit.Pt(at.X, 0.88*at.Y), 0.17+0.025*float64(i%3), stone.Mix(kit.Ink, 0.12*float64(i%2)).Solid())
		}
		for i := range 5 {
			depth := float64(i) / 4
			c.Polygon(oval(0, -0.14*depth, 0.76-0.24*depth, 0.66-0.22*depth), kit.WallColor.Mix(abyss, 0.35+0.65*depth).Solid())
		}
	}}
}

func wumpusSprite(alive bool) sim.Sprite {
	name, coat := "wumpus/alive", fur
	if !alive {
		name, coat = "wumpus/dead", fur.Mix(stone, 0.75)
	}
	return sim.Sprite{Name: name, Paint: func(c sim.Canvas) {
		for _, side := range []float64{-1, 1} {
			c.Polygon(path(0.16*side, 0.5, 0.74*side, 0.98, 0.64*side, 0.2), kit.Ink.Solid())
			c.Polygon(path(0.26*side, 0.5, 0.66*side, 0.84, 0.58*side, 0.3), kit.FloorColor.Solid())
			inked(c, 0.42*side, -0.72, 0.26, 0.14, coat.Mix(kit.Ink, 0.25))
		}
		inked(c, 0, -0.06, 0.76, 0.68, coat)
		for _, side := range []float64{-1, 1} {
			if x := 0.28 * side; alive {
				c.Circle(kit.Pt(x, 0.18), 0.17, kit.Warning.Solid())
				c.Circle(kit.Pt(0.9*x, 0.15), 0.08, kit.Ink.Solid())
				c.Line(path(0.08*side, 0.27, 0.5*side, 0.42), 0.1, kit.Ink.Solid())
			} else {
				c.Line(path(x-0.13, 0.05, x+0.13, 0.31), 0.09, kit.Ink.Solid())
				c.Line(path(x-0.13, 0.31, x+0.13, 0.05), 0.09, kit.Ink.Solid())
			}
		}
		if !alive {
			inked(c, 0.14, -0.42, 0.09, 0.11, kit.Danger)
			c.Line(path(-0.36, -0.28, 0.36, -0.28), 0.09, kit.Ink.Solid())
			return
		}
		c.Polygon(path(-0.5, -0.12, 0.5, -0.12, 0.38, -0.42, 0.14, -0.55, -0.14, -0.55, -0.38, -0.42), maw.Solid())
		for _, x := range []float64{-0.33, -0.11, 0.11, 0.33} {
			c.Polygon(path(x-0.1, -0.12, x+0.1, -0.12, x, -0.35), kit.White.Solid())
		}
	}}
}

func treasureSprite() sim.Sprite {
	return sim.Sprite{Name: "wumpus/treasure", Paint: func(c sim.Canvas) {
		c.Circle(kit.Pt(0, 0), 0.98, gold.Alpha(0.22))
		for _, coin := range path(-0.44, 0.1, 0.44, 0.1, -0.22, 0.32, 0.24, 0.34, 0, 0.5, 0, 0.14) {
			inked(c, coin.X, coin.Y, 0.2, 0.18, gold)
		}
		c.Polygon(path(-0.78, 0.1, 0.78, 0.1, 0.68, -0.7, -0.68, -0.7), kit.Ink.Solid())
		c.Polygon(path(-0.7, 0.03, 0.7, 0.03, 0.62, -0.63, -0.62, -0.63), wood.Solid())
		for _, x := range []float64{-0.44, 0.44} {
			c.Line(path(x, 0.03, 0.94*x, -0.63), 0.13, gold.Solid())
		}
		inked(c, 0, -0.24, 0.11, 0.13, gold)
	}}
}

func adventurerSprite(coat kit.Color) sim.Sprite {
	return sim.Sprite{Name: "wumpus/adventurer" + coat.Hex(), Paint: func(c sim.Canvas) {
		for _, side := range []float64{-1, 1} {
			inked(c, 0.18*side, -0.82, 0.15, 0.1, wood.Mix(kit.Ink, 0.4))
		}
		c.Line(path(0.3, -0.3, 0.6, -0.2), 0.2, kit.Ink.Solid())
		c.Line(path(0.56, -0.42, 0.68, 0.18), 0.1, wood.Solid())
		c.Circle(kit.Pt(0.7, 0.32), 0.29, gold.Alpha(0.35))
		c.Polygon(oval(0.7, 0.34, 0.13, 0.2), kit.MealyColor.Solid())
		c.Polygon(oval(0.7, 0.29, 0.07, 0.11), kit.White.Solid())
		inked(c, -0.42, -0.38, 0.09, 0.2, coat)
		inked(c, 0, -0.38, 0.35, 0.38, coat)
		c.Line(path(-0.33, -0.52, 0.33, -0.52), 0.09, kit.Ink.Solid())
		inked(c, 0, 0.24, 0.33, 0.31, skin)
		for _, x := range []float64{-0.12, 0.12} {
			c.Circle(kit.Pt(x, 0.17), 0.05, kit.Ink.Solid())
		}
		inked(c, 0, 0.64, 0.27, 0.22, wood)
		inked(c, 0, 0.49, 0.47, 0.07, wood.Mix(kit.White, 0.15))
	}}
}

func wave(point func(along, across float64) sim.Point) []sim.Point {
	points := make([]sim.Point, 17)
	for i := range points {
		along := float64(i)/8 - 1
		points[i] = point(0.82*along, 0.14*math.Sin(math.Pi*along))
	}
	return points
}

// warningSprite is level waves for a breeze, and rising ones for a stench.
func warningSprite(of content) sim.Sprite {
	name, color, turn := "wumpus/breeze", wind, 0.0
	if of != pit {
		name, color, turn = "wumpus/stench", reek, math.Pi/2
	}
	return sim.Sprite{Name: name, Paint: func(c sim.Canvas) {
		for _, offset := range []float64{-0.55, 0, 0.55} {
			c.Line(wave(func(along, across float64) sim.Point { return kit.Pt(along, across+offset).Rotate(turn) }), 0.24, color.Solid())
		}
	}}
}

// doorSprite is a doorway, dark for the way in and lit for the way out.
func doorSprite(kind string) sim.Sprite {
	return sim.Sprite{Name: "wumpus/" + kind, Paint: func(c sim.Canvas) {
		inside, sign := kit.WallColor, -1.0
		if kind == exitKind {
			inside, sign = escape, 1
		}
		for i, color := range []kit.Color{kit.Ink, inside} {
			half := 0.8 - 0.14*float64(i)
			c.Circle(kit.Pt(0, 0.16), half, color.Solid())
			c.Polygon(path(-half, 0.16, half, 0.16, half, -0.9, -half, -0.9), color.Solid())
		}
		c.Line(path(0, -0.1-0.5*sign, 0, -0.1), 0.26, kit.White.Solid())
		c.Polygon(path(-0.44, -0.1, 0.44, -0.1, 0, -0.1+0.58*sign), kit.White.Solid())
	}}
}

// arrowSprite points east.
func arrowSprite() sim.Sprite {
	return sim.Sprite{Name: "wumpus/arrow", Paint: func(c sim.Canvas) {
		c.Line(path(-0.9, 0, 0.6, 0), 0.13, wood.Solid())
		c.Polygon(path(0.5, 0.22, 0.98, 0, 0.5, -0.22), kit.WallColor.Solid())
		for _, side := range []float64{-1, 1} {
			c.Polygon(path(-0.4, 0, -0.64, 0.24*side, -0.98, 0.24*side, -0.8, 0), kit.Danger.Solid())
		}
	}}
}
