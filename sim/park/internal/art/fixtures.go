package art

import (
	"math"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const (
	wood  kit.Color = 0xb9793a
	iron  kit.Color = 0x39404d
	stone kit.Color = 0x9aa3ad

	squash = 0.8 // of a disc on the ground
)

// DrawBench draws one of so many seats about a point.
func DrawBench(e Easel, at sim.Point, seats int) {
	b, half := brush{pen: e, at: at, size: 1}, float64(seats)/2-0.04
	b.shadow(0, -0.34, half+0.08, 0.15)
	for _, x := range [2]float64{0.14 - half, half - 0.14} {
		b.stroke(iron, 0.1, x, 0.56, x, -0.34)
	}
	for i, y := range [...]float64{0.44, 0.21, -0.14} {
		top := y + 0.17 + 0.1*float64(i/2)
		b.shape(wood.Mix(kit.Ink, 0.4), -half, y-0.04, half, y-0.04, half, top, -half, top)
		b.shape(wood.Mix(kit.White, 0.15*float64(i/2)), -half, y, half, y, half, top, -half, top)
	}
}

// SeesawSeat returns where a seat is from the pivot, at some point of the ride.
func SeesawSeat(seat int, tilt float64) sim.Point {
	return kit.Pt(1, 0.34*tilt).Mul(float64(1 - 2*seat)).Add(kit.Pt(0, 0.2))
}

// DrawSeesaw draws one whose east end is tilted up by −1 to 1.
func DrawSeesaw(e Easel, at sim.Point, tilt float64) {
	b, rise := brush{pen: e, at: at, size: 1}, 0.34*tilt
	b.shadow(0, -0.36, 1.4, 0.16)
	b.shape(0x1f5f9e, 0, 0.26, 0.34, -0.4, -0.34, -0.4)
	for _, x := range [2]float64{-0.66, 0.66} {
		b.stroke(iron, 0.07, x, 0.14+x*rise, x, 0.5+x*rise)
	}
	b.stroke(0x8f2f12, 0.22, -1.34, 0.14-1.34*rise, 1.34, 0.14+1.34*rise)
	b.stroke(0xee6a24, 0.15, -1.34, 0.15-1.34*rise, 1.34, 0.15+1.34*rise)
	b.dot(kit.Warning, 0, 0.14, 0.08)
}

// RoundaboutSeat returns where a seat is from the hub.
func RoundaboutSeat(seat int, angle float64) sim.Point {
	return rim(0.95, angle+float64(seat)*math.Pi/2)
}

func rim(radius, angle float64) sim.Point {
	return kit.Pt(radius*math.Cos(angle), squash*radius*math.Sin(angle))
}

// DrawRoundabout draws one that has turned by an angle.
func DrawRoundabout(e Easel, at sim.Point, angle float64) {
	b := brush{pen: e, at: at.Sub(kit.Pt(0, 0.1)), size: 1}
	b.shadow(0.05, -0.2, 1.5, 1.5*squash)
	b.oval(iron, 0, -0.12, 1.44, 1.44*squash)
	b.oval(0xe8e8e8, 0, 0, 1.44, 1.44*squash)
	for quarter, color := range [...]kit.Color{0xe0675a, 0xf2cf5b, 0x62aee0, 0xa784d6} {
		sector := []sim.Point{b.at}
		for k := range 9 {
			sector = append(sector, b.at.Add(rim(1.34, angle+(float64(quarter)-0.5+float64(k)/8)*math.Pi/2)))
		}
		e.Polygon(sector, color.Solid())
	}
	for quarter := range 4 {
		end := rim(1.25, angle+(float64(quarter)+0.5)*math.Pi/2)
		b.stroke(iron, 0.06, 0, 0.3, end.X, end.Y+0.3, end.X, end.Y)
	}
	b.stroke(iron, 0.16, 0, 0, 0, 0.3)
}

// DrawFountain draws a drinking fountain.
func DrawFountain(e Easel, at sim.Point) {
	e.Sprite(sim.Sprite{Name: "park/fountain", Paint: func(c sim.Canvas) {
		b := brush{pen: c, size: 1}
		b.shadow(0, -0.8, 0.6, 0.17)
		b.shape(stone.Mix(kit.Ink, 0.3), -0.2, 0, 0.2, 0, 0.34, -0.82, -0.34, -0.82)
		b.oval(stone.Mix(kit.Ink, 0.45), 0, -0.1, 0.72, 0.34)
		b.oval(stone.Mix(kit.White, 0.5), 0, 0, 0.72, 0.3)
		b.oval(spray, 0, 0, 0.57, 0.2)
		for _, side := range [2]float64{-1, 1} {
			b.stroke(spray, 0.11, 0, 0, 0.04*side, 0.6, 0.2*side, 0.78, 0.38*side, 0.62, 0.46*side, 0.34)
		}
		b.stroke(kit.White, 0.06, 0, 0.02, 0, 0.56)
	}}, at.Add(kit.Pt(0, 0.2)), 0.75)
}

// DrawFood draws a heap of crumbs.
func DrawFood(e Easel, at sim.Point) {
	e.Sprite(sim.Sprite{Name: "park/food", Paint: func(c sim.Canvas) {
		b := brush{pen: c, size: 1}
		for k := range 18 {
			p := rim(0.21*math.Sqrt(float64(k)), 2.4*float64(k))
			b.dot(0x8a5a1c, p.X, p.Y-0.03, 0.11)
			b.dot(0xf7d774, p.X, p.Y, 0.085)
		}
	}}, at.Sub(kit.Pt(0, 0.1)), 0.7)
}
