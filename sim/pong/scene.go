package pong

import (
	"fmt"
	"strconv"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const paddleID sim.ID = 1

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

// Things implements [sim.Scene].
func (s *scene) Things() []sim.Thing {
	return []sim.Thing{{ID: paddleID, Kind: sim.AgentKind, Label: "Paddle", At: s.task.place(-unit, s.paddle), Radius: float64(s.task.reach) / unit, Runner: s.runner}}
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
	kind := kit.KindColor(s.runner.Machine().Kind)
	sides := [2]player{{strconv.Itoa(s.returns), "returned", kind}, {strconv.Itoa(s.misses), "missed", kit.Muted}}
	if s.person {
		sides = [2]player{{strconv.Itoa(s.personMisses), "machine", kind}, {strconv.Itoa(s.misses), "you", kit.Accent}}
	}
	picture{s.task, s.before, s.court, sides}.draw(c, v)
}
