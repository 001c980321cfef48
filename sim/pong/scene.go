package pong

import (
	"fmt"
	"strconv"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const (
	paddleID   sim.ID    = 1
	table      kit.Color = 0x1f4d45
	ballRadius float64   = 0.5
)

// A scene is a game, and what it takes to show one.
type scene struct {
	game
	before court
}

// Tick implements [sim.Scene].
func (s *scene) Tick() {
	s.before = s.court
	missed := s.misses + s.personMisses
	s.tick()
	if s.misses+s.personMisses > missed {
		s.before.x, s.before.y = s.x, s.y // a new ball does not fly back from the old one
	}
}

var _ sim.Playable = (*scene)(nil)

// Steer implements [sim.Playable].
func (s *scene) Steer(held sim.Controls) { s.person, s.held = true, held&(sim.Up|sim.Down) }

// place keeps the whole ball inside the court.
func (s *scene) place(x, y int) sim.Point {
	box := s.task.bounds
	return box.Min.Add(kit.Pt(margin+float64(x)/unit, min(max(float64(y)/unit, ballRadius), box.Dy()-ballRadius)))
}

// Things implements [sim.Scene].
func (s *scene) Things() []sim.Thing {
	return []sim.Thing{{ID: paddleID, Kind: sim.AgentKind, Label: "Paddle", At: s.place(-unit, s.paddle), Radius: float64(s.task.reach) / unit, Runner: s.runner}}
}

// Inspect implements [sim.Scene].
func (s *scene) Inspect(id sim.ID) (sim.Insight, bool) {
	insight := sim.Insight{Senses: &s.game, Fields: []sim.Field{
		{Name: "Returned", Value: fmt.Sprintf("%d of %d", s.returns, s.returns+s.misses)},
		{Name: "Paddle at", Value: kit.Rounded(float64(s.paddle)/unit, 1)},
		{Name: "Ball at", Value: kit.Rounded(float64(s.y)/unit, 1)},
		{Name: "Rival missed", Value: strconv.Itoa(s.personMisses)},
	}}
	s.Outcome(&insight.Outcome)
	return insight, id == paddleID
}

var _ sim.Snapshotter = (*scene)(nil)

// Snapshot implements [sim.Snapshotter].
func (s *scene) Snapshot() sim.Scene {
	c := *s
	c.runner = s.runner.Clone()
	return &c
}

// Draw implements [sim.Scene].
func (s *scene) Draw(c sim.Canvas, v sim.View) {
	box, kind := s.task.bounds, kit.KindColor(s.runner.Machine().Kind)
	c.Polygon(box.Corners(), kit.FloorColor.Solid())
	c.Polygon(box.Inset(0.2).Corners(), table.Solid())
	const dashes = 12
	for i := range dashes {
		middle := kit.Pt(box.Center().X, box.Min.Y+box.Dy()*(float64(i)+0.5)/dashes)
		c.Polygon(kit.Around(middle, kit.Pt(0.2, box.Dy()/dashes/2)).Corners(), kit.FloorColor.Alpha(0.4))
	}
	scores := [2][2]string{{strconv.Itoa(s.returns), "returned"}, {strconv.Itoa(s.misses), "missed"}}
	if s.person {
		scores = [2][2]string{{strconv.Itoa(s.personMisses), "machine"}, {strconv.Itoa(s.misses), "you"}}
	}
	for side, score := range scores {
		at := kit.Pt(box.Center().X+box.Dx()*(0.24*float64(side)-0.12), box.Max.Y-0.13*box.Dy())
		c.Text(at, 0.14*box.Dy(), score[0], kit.FloorColor.Alpha(0.75))
		c.Text(at.Sub(kit.Pt(0, 0.11*box.Dy())), 0.05*box.Dy(), score[1], kit.FloorColor.Alpha(0.6))
	}

	between := func(x0, y0, x1, y1 int) sim.Point { return s.place(x0, y0).Lerp(s.place(x1, y1), v.Blend) }
	reach, rivalColor := float64(s.task.reach)/unit, kit.Muted
	paddle := func(at sim.Point, color kit.Color) {
		const thickness = 0.9
		end := kit.Pt(0, max(0, reach-thickness/2))
		c.Polygon(kit.Around(at, kit.Pt(thickness, 2*end.Y)).Corners(), color.Solid())
		c.Circle(at.Add(end), thickness/2, color.Solid())
		c.Circle(at.Sub(end), thickness/2, color.Solid())
	}
	if s.person {
		rivalColor = kit.Accent
	}
	own := between(-unit, s.before.paddle, -unit, s.paddle)
	if v.Ranges {
		c.Polygon(kit.Around(kit.Pt(box.Center().X, own.Y), kit.Pt(box.Dx(), 2*reach/5)).Corners(), kind.Alpha(0.2))
	}
	paddle(own, kind)
	paddle(between(s.task.length+unit, s.before.rival, s.task.length+unit, s.rival), rivalColor)
	ball, velocity := between(s.before.x, s.before.y, s.x, s.y), kit.Pt(float64(s.x-s.before.x), float64(s.y-s.before.y)).Mul(1.0/unit)
	for i := 3.0; i >= 0; i-- {
		if at := ball.Sub(velocity.Mul(0.7 * i)); box.Inset(ballRadius / 2).Contains(at) {
			c.Circle(at, ballRadius*(1-0.15*i), kit.White.Alpha(1/(1+3*i)))
		}
	}
}
