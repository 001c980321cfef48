package flock

import (
	"fmt"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const (
	plumage kit.Color = 0x27496d
	fright  kit.Color = 0xd55e00

	wingFrames   = 4
	boulderScale = 1.15 // leaves room for its shadow
)

// mirrored fills a convex outline, given as x and y in turn, and its image across the x axis.
func mirrored(c sim.Canvas, color kit.Color, coordinates ...float64) {
	for _, side := range [2]float64{1, -1} {
		var outline []sim.Point
		for i := 0; i < len(coordinates); i += 2 {
			outline = append(outline, kit.Pt(coordinates[i], side*coordinates[i+1]))
		}
		c.Polygon(outline, color.Solid())
	}
}

// birdSprites face east: calm and alarmed, through a wingbeat.
func birdSprites() (sprites [2][wingFrames]sim.Sprite) {
	for mood, color := range [2]kit.Color{plumage, fright} {
		for frame, span := range [wingFrames]float64{0.95, 0.75, 0.5, 0.75} {
			sprites[mood][frame] = sim.Sprite{Name: fmt.Sprint("flock/bird ", mood, span), Paint: func(c sim.Canvas) {
				mirrored(c, color, 0.35, 0, 0.3, 0.45*span, -0.3, span, -0.15, 0)
				mirrored(c, color, -0.3, -0.03, -0.3, 0.08, -0.85, 0.25, -0.6, -0.03)
				mirrored(c, color.Mix(kit.Ink, 0.35), 0.8, -0.02, 0.5, 0.15, 0, 0.17, -0.5, 0.05, -0.5, -0.02)
			}}
		}
	}
	return sprites
}

// hunterSprite is a hawk that faces east, and folds its wings to sprint.
func hunterSprite(color kit.Color, sprinting bool) sim.Sprite {
	return sim.Sprite{Name: fmt.Sprint("flock/hunter ", color, sprinting), Paint: func(c sim.Canvas) {
		span, sweep := 0.92, 0.0
		if sprinting {
			span, sweep = 0.55, 0.35
		}
		for _, layer := range []struct {
			grow  float64
			color kit.Color
		}{{0.06, kit.Ink}, {0, color}} {
			g := layer.grow
			mirrored(c, layer.color, 0.3+g, 0, 0.4+g-sweep/2, 0.5*span, 0.1+g-1.6*sweep, span+g, -0.15-g-1.4*sweep, 0.9*span+g, -0.22-g, 0)
			mirrored(c, layer.color, -0.2, -0.03, -0.2, 0.1+g, -0.76-g, 0.24+g, -0.84-g, -0.03)
			mirrored(c, layer.color.Mix(kit.Ink, 0.3), 0.7+g, -0.03, 0.56+g, 0.12+g, 0.1, 0.17+g, -0.45, 0.07, -0.45, -0.03)
		}
		c.Circle(kit.Pt(0.52, 0), 0.12, kit.White.Solid())
		mirrored(c, kit.Warning, 0.8, -0.01, 0.62, 0.06, 0.62, -0.01)
	}}
}

func boulderSprite() sim.Sprite {
	return sim.Sprite{Name: "flock/boulder", Paint: func(c sim.Canvas) {
		const radius = 1 / boulderScale
		c.Circle(kit.Pt(0.07, -0.07), radius, kit.Ink.Alpha(0.2))
		c.Circle(kit.Pt(0, 0), radius, kit.WallColor.Solid())
		c.Circle(kit.Pt(-0.08, 0.08), 0.8*radius, kit.WallColor.Mix(kit.White, 0.14).Solid())
		c.Polygon([]sim.Point{{X: -0.55, Y: 0.15}, {X: -0.35, Y: 0.5}, {X: 0.05, Y: 0.55}, {X: 0.15, Y: 0.2}, {X: -0.2, Y: -0.1}}, kit.WallColor.Mix(kit.White, 0.28).Solid())
	}}
}
