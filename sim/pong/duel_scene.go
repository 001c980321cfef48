package pong

import (
	"strconv"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

func (d *duel) court() court { return court{d.x, d.y, d.paddles[0].y, d.paddles[1].y} }

var _ sim.Playable = (*duel)(nil)

// Steer implements [sim.Playable]. The person has the right paddle, and the same actions as a machine.
func (d *duel) Steer(held sim.Controls) {
	action := idle
	switch held & (sim.Up | sim.Down) {
	case sim.Up:
		action = moveUp
	case sim.Down:
		action = moveDown
	}
	d.paddles[1].runner.Command(action)
}

func (p *paddle) label() string {
	if p.runner.Commanded() {
		return "you"
	}
	return [2]string{"left", "right"}[p.side]
}

// Things implements [sim.Scene].
func (d *duel) Things() []sim.Thing {
	things, t := make([]sim.Thing, 2), d.table
	for side, label := range [2]string{"Left", "Right"} {
		p := &d.paddles[side]
		things[side] = sim.Thing{
			ID: paddleID + sim.ID(side), Kind: sim.AgentKind, Label: label, Role: side,
			At: t.place(side*(t.length+2*unit)-unit, p.y), Radius: float64(t.reach) / unit, Runner: p.runner,
		}
	}
	return things
}

// Inspect implements [sim.Scene].
func (d *duel) Inspect(id sim.ID) (sim.Insight, bool) {
	side := int(id - paddleID)
	if side < 0 || side > 1 {
		return sim.Insight{}, false
	}
	insight := sim.Insight{Senses: &d.paddles[side], Fields: []sim.Field{
		{Name: "Rally", Value: kit.Count(d.rally, "return")},
		{Name: "Ball speed", Value: kit.Rounded(float64(max(d.dx, -d.dx))/unit, 2)},
	}}
	d.AgentOutcome(side, &insight.Outcome)
	return insight, true
}

var _ sim.Snapshotter = (*duel)(nil)

// Snapshot implements [sim.Snapshotter].
func (d *duel) Snapshot() sim.Scene {
	c := *d
	for side := range c.paddles {
		c.paddles[side].duel, c.paddles[side].runner = &c, d.paddles[side].runner.Clone()
	}
	return &c
}

// Draw implements [sim.Scene].
func (d *duel) Draw(c sim.Canvas, v sim.View) {
	picture := picture{task: d.table, before: d.before, now: d.court()}
	for side := range d.paddles {
		p := &d.paddles[side]
		picture.sides[side] = player{strconv.Itoa(p.points), p.label(), kit.RoleColor(side).Mix(kit.White, 0.15)}
	}
	picture.draw(c, v)
}
