package wumpus

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/mind"
)

// The tiles of what the adventurer knows.
const (
	unknownTile   kit.Color = 0x343843
	safeTile      kit.Color = 0x9fdcc0
	suspectedTile kit.Color = 0xf3d27a
	provedTile    kit.Color = 0xe8826a
	grout         kit.Color = 0x101216
	selection     kit.Color = 0x0072b2
)

// Draw implements [sim.Scene].
func (s *scene) Draw(c sim.Canvas, v sim.View) {
	sh, share := s.sheet(), min(1, 2*v.Blend) // a move is quick, and leaves time to read
	truth, known := easel{sh.truth, c, v.Pixel}, easel{sh.known, c, v.Pixel}
	hidden := s.person && !s.Over()
	titles := [2]string{"The true board", "What the adventurer knows"}
	if s.person {
		titles[1] = "What you know"
	}
	if hidden {
		titles[0] = "What you have seen"
	}
	for i, e := range []easel{truth, known} {
		c.Polygon(e.box().Inset(-0.15*sh.letter).Corners(), grout.Solid())
		e.write(kit.Pt(e.box().Center().X, e.box().Max.Y+sh.letter), sh.letter, titles[i], kit.TextColor)
		e.axes(0.8 * sh.letter)
	}
	if hidden {
		s.drawSeen(truth)
	} else {
		for cell := range s.board.Cells() {
			truth.tile(cell, kit.FloorColor)
		}
		truth.contents(&s.board, s.last.wumpuses, share)
	}
	s.drawKnown(known)
	if v.Ranges && s.arrows > 0 && !s.Over() {
		s.drawBowRange(truth)
	}
	if !s.Over() && !s.person {
		s.drawIntent(known, v.Routes)
	}
	s.drawArrow(truth, share, hidden)
	s.drawAdventurer(truth, share)
	s.drawAdventurer(known, share)
	s.drawKey(truth, sh)
	s.drawCaption(truth, sh)
}

// drawSeen is the cave as a person has found it.
func (s *scene) drawSeen(e easel) {
	for c := range s.board.Cells() {
		if s.agent.Notes[c].Visits == 0 {
			e.tile(c, unknownTile.Mix(grout, 0.5))
		} else {
			e.tile(c, kit.FloorColor)
			s.drawNote(e, c)
		}
	}
}

func (s *scene) drawNote(e easel, c grid.Cell) {
	a := &s.agent
	if a.Notes[c].Glitter && a.Classic { // above its value
		e.mark(treasureSprite(), e.center(c), 0, 0.22, 0.18)
	} else if a.Notes[c].Glitter {
		e.mark(treasureSprite(), e.center(c), 0, 0, 0.27)
	}
	e.corners(c, a.Notes[c].Breeze, a.Reeks(c), c == a.Rules.Entry, c == a.Exit)
}

// drawKnown uses nothing but the agent's knowledge.
func (s *scene) drawKnown(e easel) {
	a := &s.agent
	var value func(grid.Cell) mind.Value
	if a.Classic && valueLetter*e.side >= leastLetter*e.pixel {
		value = a.Values()
	}
	for c := range s.board.Cells() {
		at, pitStatus, wumpusStatus := e.center(c), a.Pit(c), a.Wumpus(c)
		switch worst := max(pitStatus, wumpusStatus); {
		case worst == mind.Proved:
			e.tile(c, provedTile)
			if pitStatus == mind.Proved {
				e.mark(pitSprite(), at, 0, 0, 0.36)
			}
			if wumpusStatus == mind.Proved {
				e.mark(wumpusSprite(true), at, 0, 0, 0.3)
			}
		case worst == mind.Suspected:
			e.tile(c, suspectedTile)
			s.drawSuspicion(e, c, pitStatus == mind.Suspected, wumpusStatus == mind.Suspected)
			if value != nil {
				e.value(at.Sub(kit.Pt(0, 0.12)), value(c), kit.Ink)
			}
		case a.Notes[c].Visits > 0:
			e.tile(c, kit.FloorColor)
			s.drawNote(e, c)
			if value != nil && c != s.at && a.Notes[c].Glitter {
				e.value(at.Sub(kit.Pt(0, 0.12)), value(c), kit.Ink)
			} else if value != nil && c != s.at {
				e.value(at.Add(kit.Pt(0, 0.1)), value(c), stone.Mix(kit.Ink, 0.4))
			}
		case a.Safe(c) && value != nil && slices.Contains(a.Frontier, c):
			e.tile(c, safeTile)
			e.write(at.Add(kit.Pt(0, 0.22)), 0.18, "safe", kit.Ink)
			e.value(at.Sub(kit.Pt(0, 0.12)), value(c), kit.Ink)
		case a.Safe(c):
			e.tile(c, safeTile)
			e.write(at, 0.22, "safe", kit.Ink)
		default:
			e.tile(c, unknownTile)
			if !a.Classic {
				e.write(at, 0.18, mind.Percent(a.Risk(c)), kit.Dim)
			}
		}
	}
}

const valueLetter = 0.22

// value writes F, and below it g and h where there is room.
func (e easel) value(at sim.Point, v mind.Value, ink kit.Color) {
	fitted := func(text string, size float64) float64 { return min(size, 0.88*100/kit.TextWidth(text, 100)) }
	sum, parts := "F "+strconv.Itoa(v.F()), fmt.Sprintf("g %d  h %d", v.G, v.H)
	e.write(at, fitted(sum, valueLetter), sum, ink)
	e.write(at.Sub(kit.Pt(0, 0.21)), fitted(parts, 0.16), parts, ink)
}

func (s *scene) drawSuspicion(e easel, c grid.Cell, ofPit, ofWumpus bool) {
	at, apart := e.center(c), 0.0
	if ofPit && ofWumpus {
		apart = 0.25
	}
	e.write(at.Add(kit.Pt(0.27-apart*1.08, 0.19)), 0.24, "?", kit.Ink)
	if ofPit {
		e.mark(pitSprite(), at, -apart, 0.19, 0.18)
	}
	if ofWumpus {
		e.mark(wumpusSprite(true), at, apart, 0.19, 0.17)
	}
	if !s.agent.Classic {
		e.write(at.Sub(kit.Pt(0, 0.2)), 0.25, mind.Percent(s.agent.Risk(c)), kit.Ink)
	}
}

func heading(way grid.Direction) float64 { return math.Pi / 2 * float64(way) }

func (s *scene) drawBowRange(e easel) {
	for way := range grid.Directions {
		for c := range s.board.Line(s.at, way) {
			e.canvas.Polygon(kit.Around(e.center(c), kit.Pt(1, 1)).Corners(), kit.Danger.Alpha(0.25))
		}
	}
}

// drawIntent shows the move that comes next, and the cell that it is for.
func (s *scene) drawIntent(e easel, withRoute bool) {
	color, width := selection, max(0.05, 1.5*e.pixel)
	if route := s.agent.Route(); len(route) > 0 {
		corners := kit.Around(e.center(route[0]), kit.Pt(0.93, 0.93)).Corners()
		for i, corner := range corners {
			e.canvas.Line([]sim.Point{corner.Lerp(corners[(i+3)%4], 0.28), corner, corner.Lerp(corners[(i+1)%4], 0.28)}, width, color.Solid())
		}
		if withRoute {
			var line []sim.Point
			for _, c := range route {
				line = append(line, e.center(c))
			}
			line = append(line, e.center(s.at))
			line[0] = line[0].Lerp(line[1], 0.45)
			e.canvas.Line(line, width, color.Alpha(0.6))
		}
	}
	ahead := kit.Polar(1, heading(s.next.Way))
	edge := e.center(s.at).Add(ahead.Mul(0.5))
	switch s.next.Act {
	case mind.Step:
		foot, wing := edge.Sub(ahead.Mul(0.08)), ahead.Left().Mul(0.14)
		e.canvas.Polygon([]sim.Point{foot.Add(wing), edge.Add(ahead.Mul(0.11)), foot.Sub(wing)}, color.Solid())
	case mind.Shoot:
		e.canvas.Sprite(arrowSprite(), edge, 0.24, ahead.Angle())
	}
}

// drawArrow shows the last shot; in the dark, only which way it went.
func (s *scene) drawArrow(e easel, share float64, hidden bool) {
	if s.last.Act != mind.Shoot {
		return
	}
	from, to, ahead := e.center(s.last.from), e.center(s.last.to), kit.Polar(1, heading(s.last.Way))
	if hidden {
		to = from.Add(ahead)
	}
	at := from.Lerp(to.Sub(ahead.Mul(0.3)), share)
	e.canvas.Line([]sim.Point{from, at}, 0.03, kit.Danger.Alpha(0.7))
	e.canvas.Sprite(arrowSprite(), at, 0.28, ahead.Angle())
}

func (s *scene) coat() kit.Color {
	switch {
	case s.person:
		return kit.Accent
	case s.runner != nil:
		return kit.KindColor(s.runner.Machine().Kind)
	}
	return kit.BuiltinColor
}

func (s *scene) drawAdventurer(e easel, share float64) {
	at, radius := e.center(s.at), max(0.33, 6*e.pixel)
	died := s.ending == lost || s.last.Act == mind.Step && s.last.to != s.at
	if s.last.Act == mind.Step && (share < 1 || !died) {
		at = e.center(s.last.from).Lerp(e.center(s.last.to), share)
	} else if died {
		grave := e.center(s.last.to)
		for _, slant := range []sim.Point{{X: 0.22, Y: 0.22}, {X: 0.22, Y: -0.22}} {
			e.canvas.Line([]sim.Point{grave.Sub(slant), grave.Add(slant)}, 0.09, kit.White.Solid())
		}
		if s.ending == lost {
			return
		}
	}
	e.canvas.Sprite(adventurerSprite(s.coat()), at, radius, 0)
	if s.loot != grid.Nowhere {
		e.mark(treasureSprite(), at, -0.17, -0.08, 0.16)
	} else if s.agent.Percept.Glitter && share == 1 { // at its feet, where it would be hidden
		e.mark(treasureSprite(), at, 0.22, -0.27, 0.2)
	}
}
