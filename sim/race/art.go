package race

import (
	"fmt"
	"math"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// carScale leaves room round a car's sprite for its wheels and lights.
const carScale = 1.25

// carSprite faces east. aspect is its width over its length.
func carSprite(livery kit.Color, braking bool, aspect float64) sim.Sprite {
	aspect = math.Round(20*kit.Clamp(aspect, 0.15, 1)) / 20
	return sim.Sprite{Name: fmt.Sprint("race/car ", livery, braking, aspect), Paint: func(c sim.Canvas) {
		// part takes one side's x and y from nose to tail, with the body from −1 to 1 both ways.
		part := func(color kit.Color, middle float64, side ...float64) {
			var outline []sim.Point
			for i := 0; i < len(side); i += 2 {
				x, y := side[i]/carScale, side[i+1]
				outline = append(append([]sim.Point{{X: x, Y: (middle + y) * aspect / carScale}}, outline...), kit.Pt(x, (middle-y)*aspect/carScale))
			}
			c.Polygon(outline, color.Solid())
		}
		for _, side := range [2]float64{-0.9, 0.9} {
			part(kit.Ink, side, 0.78, 0.25, 0.44, 0.25)
			part(kit.Ink, side, -0.42, 0.27, -0.8, 0.27)
		}
		part(kit.Ink, 0, 1.05, 0.55, 0.85, 0.97, -0.9, 1.05, -1.04, 0.85)
		part(livery, 0, 1, 0.5, 0.82, 0.87, -0.88, 0.95, -1, 0.78)
		part(livery.Mix(kit.White, 0.6), 0, 1, 0.16, -1, 0.16)
		part(0x1c2733, 0, 0.42, 0.45, 0.3, 0.72, -0.5, 0.68, -0.62, 0.45)
		part(livery.Mix(kit.White, 0.12), 0, 0.14, 0.55, -0.4, 0.55)
		part(livery.Mix(kit.Ink, 0.65), 0, -0.8, 1, -0.98, 1)
		for _, side := range [2]float64{-0.58, 0.58} {
			part(0xfff6c8, side, 0.92, 0.1, 0.8, 0.18)
			if braking {
				part(0xff2a1a, side, -0.94, 0.32, -1.2, 0.42)
			}
		}
	}}
}

func treeSprite() sim.Sprite {
	return sim.Sprite{Name: "race/tree", Paint: func(c sim.Canvas) {
		const leaves kit.Color = 0x2c6238
		c.Circle(kit.Pt(0.16, -0.16), 0.76, kit.Ink.Alpha(0.2))
		for i := range 6 {
			c.Circle(kit.Polar(0.4, float64(i)*1.05), 0.38, leaves.Solid())
		}
		c.Circle(kit.Pt(-0.1, 0.1), 0.46, leaves.Mix(verge, 0.25).Solid())
		c.Circle(kit.Pt(-0.2, 0.2), 0.22, leaves.Mix(verge, 0.5).Solid())
	}}
}
