package art

import (
	"fmt"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
)

const (
	// Outfits is how many looks there are. Each costs a set of sprites.
	Outfits = 8

	// Sole is how far below the middle of its cell a figure's feet are.
	Sole = 0.3

	spray kit.Color = 0x2f9be0
	snore kit.Color = 0x4a4fa8
)

// A Figure is a person or a bird, as it looks at one moment.
type Figure struct {
	Child, Bird bool
	Outfit      int
	Pose        pose.Pose
	Offbeat     bool // the second of a movement's two frames
	Leftward    bool
}

// Height is in cells.
func (f Figure) Height() float64 {
	switch {
	case f.Bird:
		return 0.7
	case f.Child:
		return 1.3
	}
	return 1.75
}

// Draw stands the figure at a point.
func (f Figure) Draw(e Easel, at sim.Point) {
	radius := f.Height() / 1.7
	if f.Bird {
		radius, f.Outfit = 0.58, f.Outfit%2
	}
	e.Sprite(sim.Sprite{Name: fmt.Sprint("park/figure ", f), Paint: func(c sim.Canvas) {
		if b := (brush{pen: c, size: 1, mirrored: f.Leftward}); f.Bird {
			f.paintBird(b)
		} else {
			f.paintPerson(b)
		}
	}}, at.Add(kit.Pt(0, 0.88*radius-Sole)), radius)
}

// A limb is its middle joint and its end, each as x and y.
type limb [4]float64

// A stance places the joints of someone who faces right. The far limbs come first.
type stance struct {
	hip, neck  sim.Point
	legs, arms [2]limb
}

func (f Figure) stance() stance {
	s := stance{
		hip: kit.Pt(0, -0.28), neck: kit.Pt(0, 0.2),
		legs: [2]limb{{0.09, -0.55, 0.1, -0.84}, {-0.09, -0.55, -0.1, -0.84}},
		arms: [2]limb{{0.22, -0.02, 0.25, -0.24}, {-0.22, -0.02, -0.25, -0.24}},
	}
	beat := 0.0
	if f.Offbeat {
		beat = 1
	}
	if f.Pose.Sitting() {
		s.hip, s.neck = kit.Pt(-0.05, -0.44), kit.Pt(-0.05, 0.04)
		s.legs = [2]limb{{0.3, -0.44, 0.32, -0.78}, {0.2, -0.48, 0.2, -0.82}}
		s.arms = [2]limb{{0.14, -0.18, 0.28, -0.34}, {-0.14, -0.22, 0.1, -0.36}}
	}
	switch swing := 1 - 0.75*beat; f.Pose {
	case pose.Walking:
		s.legs = [2]limb{{0.17 * swing, -0.55, 0.24 * swing, -0.84}, {-0.08 * swing, -0.56, -0.27 * swing, -0.82}}
		s.arms = [2]limb{{-0.18 * swing, -0.02, -0.3 * swing, -0.2}, {0.1 * swing, -0.05, 0.3 * swing, -0.2}}
	case pose.Running:
		s.neck = kit.Pt(0.17, 0.18)
		s.legs = [2]limb{{0.33, -0.42, 0.46 * swing, -0.74}, {-0.16 * swing, -0.56, -0.5, -0.52 - 0.2*beat}}
		s.arms = [2]limb{{0.38, -0.02, 0.58, 0.14 * swing}, {-0.2, 0.06, -0.3 * swing, -0.16}}
	case pose.Resting:
		s.neck = kit.Pt(-0.24, 0)
		s.legs = [2]limb{{0.3, -0.5, 0.58, -0.72}, {0.22, -0.54, 0.48, -0.8}}
		s.arms = [2]limb{{0.02, -0.14, 0.1, -0.3}, {-0.58, 0.1, -0.4, 0.3}}
	case pose.Reading:
		s.arms = [2]limb{{0.2, -0.24, 0.5, -0.16}, {-0.08, -0.26, 0.1, -0.2}}
	case pose.Riding:
		s.arms = [2]limb{{0.2, -0.1, 0.42, -0.14}, {-0.34, 0.14, -0.46 + 0.08*beat, 0.42}}
	case pose.Talking:
		s.arms[0] = limb{0.28, -0.04, 0.5, 0.04 + 0.2*beat}
	case pose.Watching:
		s.arms = [2]limb{{0.46, 0.22, 0.26, 0.54}, {-0.36, -0.02, -0.14, -0.2}}
	case pose.Exercising:
		s.hip.Y, s.neck.Y = s.hip.Y+0.08*beat, s.neck.Y+0.08*beat
		for i, side := range [2]float64{1, -1} {
			s.legs[i] = limb{(0.12 + 0.12*beat) * side, -0.52, (0.14 + 0.36*beat) * side, -0.84 + 0.12*beat}
			s.arms[i] = limb{0.38 * side, 0.12 + 0.28*beat, (0.68 - 0.1*beat) * side, 0.08 + 0.62*beat}
		}
	case pose.Drinking:
		s.neck = kit.Pt(0.3, 0.06)
		s.arms = [2]limb{{0.42, -0.16, 0.62, -0.16}, {0.28, -0.22, 0.52, -0.26}}
	}
	return s
}

func (f Figure) paintPerson(b brush) {
	shirt := [Outfits]kit.Color{0xd9482b, 0x1f78c1, 0xf0b323, 0x8a55c4, 0x0f9a86, 0xe673a8, 0xf4f1e8, 0xee8422}[f.Outfit]
	skin := [...]kit.Color{0xf3c9a2, 0xa9703f, 0xe0a878, 0x7a4b2a, 0xf6d7b8}[f.Outfit%5]
	hair := [...]kit.Color{0x5a3418, 0x1f1a17, 0xb5541c, 0x1f1a17, 0xd9ad45, 0x3a2a20}[f.Outfit%6]
	const trousers kit.Color = 0x33405e
	s, skull := f.stance(), 0.24
	if f.Child {
		skull = 0.3
	}
	head := s.neck.Add(s.neck.Sub(s.hip).Unit().Mul(skull + 0.05))
	if !f.Pose.Sitting() {
		b.shadow(0, -0.87, 0.38, 0.11)
	}
	arm := func(l limb) {
		b.stroke(shirt.Mix(kit.Ink, 0.25), 0.14, s.neck.X, s.neck.Y-0.05, l[0], l[1], l[2], l[3])
		b.dot(skin, l[2], l[3], 0.085)
	}
	arm(s.arms[0])
	for _, l := range s.legs {
		b.stroke(trousers, 0.16, s.hip.X, s.hip.Y, l[0], l[1], l[2], l[3])
	}
	for layer, color := range [2]kit.Color{shirt.Mix(kit.Ink, 0.6), shirt} {
		b.stroke(color, 0.42-0.07*float64(layer), s.hip.X, s.hip.Y+0.08, s.neck.X, s.neck.Y-0.12)
	}
	arm(s.arms[1])
	if f.Outfit%2 == 1 {
		b.oval(hair, head.X-0.8*skull, head.Y-0.3*skull, 0.45*skull, 0.85*skull)
	}
	b.dot(hair, head.X-0.02, head.Y+0.03, skull+0.025)
	b.dot(skin, head.X+0.17*skull, head.Y-0.17*skull, 0.83*skull)
	if x, y := head.X+0.5*skull, head.Y-0.05*skull; f.Pose == pose.Resting {
		b.stroke(kit.Ink, 0.035, x-0.07, y, x+0.04, y)
	} else {
		b.dot(kit.Ink, x, y, 0.04)
	}
	f.paintProps(b, head)
}

// paintProps adds what tells one activity from another.
func (f Figure) paintProps(b brush, head sim.Point) {
	switch f.Pose {
	case pose.Reading:
		b.shape(0x8c1f1f, 0.02, 0.12, 0.68, 0.12, 0.68, -0.3, 0.02, -0.3)
		b.shape(kit.White, 0.06, 0.16, 0.33, 0.08, 0.33, -0.26, 0.06, -0.2)
		b.shape(kit.White, 0.64, 0.16, 0.37, 0.08, 0.37, -0.26, 0.64, -0.2)
	case pose.Resting:
		f.paintSnore(b, 0.25, 0.3, 0.1)
	case pose.Talking:
		if f.Offbeat {
			b.dot(0x7a1f1f, head.X+0.15, head.Y-0.14, 0.055)
		}
	case pose.Running:
		b.stroke(kit.White, 0.06, -0.8, 0.2, -0.42, 0.2)
		b.stroke(kit.White, 0.06, -0.9, -0.08, -0.55, -0.08)
	case pose.Drinking:
		b.stroke(spray, 0.08, 0.62, 0.12, 0.76, 0.2, 0.88, 0.08, 0.92, -0.14)
	}
}

// paintSnore is never mirrored, since it is writing.
func (f Figure) paintSnore(b brush, x, y, size float64) {
	b.at, b.mirrored = b.point(x, y), false
	b.zed(snore, 0, 0, size)
	if f.Offbeat {
		b.zed(snore, 0, 3.2*size, 1.3*size)
	}
}

func (f Figure) paintBird(b brush) {
	coat := [2]kit.Color{0x66758f, 0x8d6a4b}[f.Outfit]
	dark, body, head := coat.Mix(kit.Ink, 0.45), kit.Pt(0, -0.4), kit.Pt(0.36, -0.02)
	tail := kit.Pt(-0.82, -0.3)
	b.shadow(0, -0.86, 0.42, 0.11)
	switch {
	case f.Pose == pose.Flying:
		body, head, tail = kit.Pt(0, 0.2), kit.Pt(0.5, 0.34), kit.Pt(-0.9, 0.2)
	case f.Pose == pose.Sleeping:
		body, head, tail = kit.Pt(0, -0.58), kit.Pt(0.26, -0.38), kit.Pt(-0.8, -0.66)
		f.paintSnore(b, 0.62, 0.08, 0.15)
	case f.Pose == pose.Pecking && f.Offbeat:
		head, tail = kit.Pt(0.52, -0.62), kit.Pt(-0.72, 0.1)
	case f.Pose == pose.Walking && f.Offbeat:
		body.Y, head.Y = body.Y+0.14, head.Y+0.14
	}
	if f.Pose != pose.Flying && f.Pose != pose.Sleeping {
		b.stroke(0xc9562b, 0.07, -0.1, body.Y, -0.1, body.Y-0.46)
		b.stroke(0xc9562b, 0.07, 0.12, body.Y, 0.12, body.Y-0.46)
	}
	b.shape(dark, -0.2, body.Y+0.2, -0.2, body.Y-0.2, tail.X, tail.Y)
	b.oval(coat, 0, body.Y, 0.48, 0.32)
	b.shape(0xf0a020, head.X+0.14, head.Y+0.08, head.X+0.44, head.Y-0.06, head.X+0.14, head.Y-0.12)
	b.dot(dark, head.X, head.Y, 0.23)
	if f.Pose != pose.Sleeping {
		b.dot(kit.White, head.X+0.07, head.Y+0.04, 0.06)
	}
	switch {
	case f.Pose != pose.Flying:
		b.oval(coat.Mix(kit.White, 0.45), -0.1, body.Y+0.02, 0.3, 0.16)
	case f.Offbeat:
		b.shape(dark, 0.25, 0.2, -0.3, 0.2, -0.45, -0.55, 0.05, -0.25)
	default:
		b.shape(dark, 0.25, 0.3, -0.3, 0.3, -0.5, 0.98, 0.05, 0.8)
	}
}
