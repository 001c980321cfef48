package pong

import (
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const (
	cloth      kit.Color = 0x1f4d45
	ballRadius float64   = 0.5
)

// A picture is either game between two ticks.
type picture struct {
	*task
	before, now court
	sides       [2]player
}

type player struct {
	score, label string
	color        kit.Color
}

// place keeps the whole ball inside the court.
func (t *task) place(x, y int) sim.Point {
	box := t.bounds
	return box.Min.Add(kit.Pt(margin+float64(x)/unit, min(max(float64(y)/unit, ballRadius), box.Dy()-ballRadius)))
}

func (p picture) draw(c sim.Canvas, v sim.View) {
	box := p.bounds
	c.Polygon(box.Corners(), kit.FloorColor.Solid())
	c.Polygon(box.Inset(0.2).Corners(), cloth.Solid())
	const dashes = 12
	for i := range dashes {
		middle := kit.Pt(box.Center().X, box.Min.Y+box.Dy()*(float64(i)+0.5)/dashes)
		c.Polygon(kit.Around(middle, kit.Pt(0.2, box.Dy()/dashes/2)).Corners(), kit.FloorColor.Alpha(0.4))
	}
	for side, player := range p.sides {
		at := kit.Pt(box.Center().X+box.Dx()*(0.24*float64(side)-0.12), box.Max.Y-0.13*box.Dy())
		c.Text(at, 0.14*box.Dy(), player.score, kit.FloorColor.Alpha(0.75))
		c.Text(at.Sub(kit.Pt(0, 0.11*box.Dy())), 0.05*box.Dy(), player.label, kit.FloorColor.Alpha(0.6))
	}

	between := func(x0, y0, x1, y1 int) sim.Point { return p.place(x0, y0).Lerp(p.place(x1, y1), v.Blend) }
	reach := float64(p.reach) / unit
	paddle := func(at sim.Point, color kit.Color) {
		const thickness = 0.9
		end := kit.Pt(0, max(0, reach-thickness/2))
		c.Polygon(kit.Around(at, kit.Pt(thickness, 2*end.Y)).Corners(), color.Solid())
		c.Circle(at.Add(end), thickness/2, color.Solid())
		c.Circle(at.Sub(end), thickness/2, color.Solid())
	}
	own := between(-unit, p.before.paddle, -unit, p.now.paddle)
	if v.Ranges {
		c.Polygon(kit.Around(kit.Pt(box.Center().X, own.Y), kit.Pt(box.Dx(), 2*reach/5)).Corners(), p.sides[0].color.Alpha(0.2))
	}
	paddle(own, p.sides[0].color)
	paddle(between(p.length+unit, p.before.rival, p.length+unit, p.now.rival), p.sides[1].color)
	ball, velocity := between(p.before.x, p.before.y, p.now.x, p.now.y), kit.Pt(float64(p.now.x-p.before.x), float64(p.now.y-p.before.y)).Mul(1.0/unit)
	for i := 3.0; i >= 0; i-- {
		if at := ball.Sub(velocity.Mul(0.7 * i)); box.Inset(ballRadius / 2).Contains(at) {
			c.Circle(at, ballRadius*(1-0.15*i), kit.White.Alpha(1/(1+3*i)))
		}
	}
}
