package art

import (
	"fmt"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// An Icon stands for a goal.
type Icon struct {
	name  string
	color kit.Color
	glyph func(b brush, ink, paper kit.Color)
}

// Sprite returns the icon on a disc: filled for a goal in progress, and hollow for one on the way.
func (i Icon) Sprite(filled bool) sim.Sprite {
	return sim.Sprite{Name: fmt.Sprint("park/icon ", i.name, i.color, filled), Paint: func(c sim.Canvas) {
		ink, paper := i.color, kit.White
		if filled {
			ink, paper = paper, ink
		}
		b := brush{pen: c, size: 1}
		b.dot(ink, 0, 0, 0.98)
		b.dot(paper, 0, 0, 0.88)
		i.glyph(b, ink, paper)
	}}
}

// Deciding is three dots, for someone between two goals.
func Deciding() Icon {
	return Icon{"deciding", 0x74777f, func(b brush, ink, _ kit.Color) {
		for _, x := range [...]float64{-0.44, 0, 0.44} {
			b.dot(ink, x, 0, 0.16)
		}
	}}
}

// Stroll is a pair of footprints.
func Stroll() Icon {
	return Icon{"stroll", 0x5d7f52, func(b brush, ink, _ kit.Color) {
		for _, side := range [2]float64{-1, 1} {
			b.oval(ink, 0.26*side, 0.14+0.16*side, 0.18, 0.28)
			b.dot(ink, 0.26*side, -0.34+0.16*side, 0.14)
		}
	}}
}

// Rest is a snore.
func Rest() Icon {
	return Icon{"rest", 0x4a4fa8, func(b brush, ink, _ kit.Color) { b.zed(ink, 0, 0, 0.36) }}
}

// Meet is a raised hand.
func Meet() Icon {
	return Icon{"meet", 0xc98200, func(b brush, ink, _ kit.Color) {
		b.dot(ink, 0.04, -0.24, 0.36)
		for _, tip := range [...][2]float64{{-0.56, -0.02}, {-0.28, 0.5}, {0.04, 0.6}, {0.38, 0.48}} {
			b.stroke(ink, 0.19, 0.04+tip[0]/3, -0.3, tip[0], tip[1])
		}
	}}
}

// Chat is a speech bubble.
func Chat() Icon {
	return Icon{"chat", 0xc2478f, func(b brush, ink, paper kit.Color) {
		b.oval(ink, 0, 0.1, 0.62, 0.44)
		b.shape(ink, -0.36, -0.1, 0.06, -0.2, -0.42, -0.6)
		for _, x := range [...]float64{-0.3, 0, 0.3} {
			b.dot(paper, x, 0.1, 0.1)
		}
	}}
}

// Read is an open book.
func Read() Icon {
	return Icon{"read", 0x8a5a2b, func(b brush, ink, _ kit.Color) {
		for _, side := range [2]float64{-1, 1} {
			b.shape(ink, 0.06*side, 0.28, 0.6*side, 0.44, 0.6*side, -0.3, 0.06*side, -0.46)
		}
	}}
}

// Watch is an eye.
func Watch() Icon {
	return Icon{"watch", 0x00807a, func(b brush, ink, paper kit.Color) {
		b.shape(ink, -0.74, 0, -0.36, 0.33, 0, 0.42, 0.36, 0.33, 0.74, 0, 0.36, -0.33, 0, -0.42, -0.36, -0.33)
		b.dot(paper, 0, 0, 0.29)
		b.dot(ink, 0, 0, 0.12)
	}}
}

// Chase is a bird.
func Chase() Icon {
	return Icon{"chase", 0x3d4657, func(b brush, ink, _ kit.Color) {
		b.oval(ink, -0.02, -0.1, 0.42, 0.3)
		b.dot(ink, 0.3, 0.26, 0.21)
		b.shape(ink, 0.42, 0.38, 0.74, 0.24, 0.42, 0.14)
		b.shape(ink, -0.2, 0.1, -0.2, -0.3, -0.76, 0.2)
		b.stroke(ink, 0.1, 0, -0.3, 0, -0.6)
	}}
}

// Seesaw is a plank on a pivot.
func Seesaw() Icon {
	return Icon{"seesaw", 0xd55e00, func(b brush, ink, _ kit.Color) {
		b.stroke(ink, 0.18, -0.62, -0.1, 0.62, 0.34)
		b.shape(ink, 0, 0.1, 0.32, -0.52, -0.32, -0.52)
	}}
}

// Roundabout is a wheel.
func Roundabout() Icon {
	return Icon{"roundabout", 0x8a45c0, func(b brush, ink, paper kit.Color) {
		b.dot(ink, 0, 0, 0.62)
		b.dot(paper, 0, 0, 0.44)
		b.stroke(ink, 0.15, -0.35, -0.35, 0.35, 0.35)
		b.stroke(ink, 0.15, -0.35, 0.35, 0.35, -0.35)
	}}
}

// Exercise is a dumbbell.
func Exercise() Icon {
	return Icon{"exercise", 0x1f9440, func(b brush, ink, _ kit.Color) {
		b.stroke(ink, 0.17, -0.62, 0, 0.62, 0)
		b.stroke(ink, 0.26, -0.38, -0.27, -0.38, 0.27)
		b.stroke(ink, 0.26, 0.38, -0.27, 0.38, 0.27)
	}}
}

// Drink is a drop.
func Drink() Icon {
	return Icon{"drink", 0x0b7fd6, func(b brush, ink, _ kit.Color) {
		b.dot(ink, 0, -0.2, 0.4)
		b.shape(ink, 0, 0.68, 0.35, 0, -0.35, 0)
	}}
}

// Eat is three crumbs.
func Eat() Icon {
	return Icon{"eat", 0x9a7b12, func(b brush, ink, _ kit.Color) {
		b.dot(ink, 0, 0.3, 0.23)
		b.dot(ink, -0.31, -0.22, 0.23)
		b.dot(ink, 0.31, -0.22, 0.23)
	}}
}

// Escape is an exclamation mark.
func Escape() Icon {
	return Icon{"escape", 0xd42a2a, func(b brush, ink, _ kit.Color) {
		b.stroke(ink, 0.28, 0, 0.48, 0, -0.02)
		b.dot(ink, 0, -0.48, 0.17)
	}}
}
