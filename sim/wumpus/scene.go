package wumpus

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/mind"
)

const (
	adventurerID sim.ID = 1

	// The panels hold no more rows than this; the timeline leads to older turns.
	mostRows = 60
)

// A scene is a game, and what it takes to show one.
type scene struct {
	game
	person bool
	held   sim.Controls
	doomed bool // the person cannot win

	journal []turn // the latest last
	last    lastMove
}

// A turn is the adventurer's reasoning after some moves.
type turn struct {
	moves                  int
	sensed, deduced, chose string
}

func sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// A lastMove is for drawing the way from the tick before.
type lastMove struct {
	mind.Move
	from, to grid.Cell // of the adventurer, even if it died there, or of the arrow
	wumpuses []grid.Cell
}

func (s *scene) open() {
	s.last = lastMove{from: s.at, to: s.at}
	s.reflect(true)
}

// reflect chooses the next move, and writes down the turn.
func (s *scene) reflect(moved bool) {
	if moved {
		s.journal = append(s.journal[max(0, len(s.journal)+1-mostRows):], turn{s.moves, s.agent.Sensed(), s.agent.Deduced(), ""})
	}
	if !s.person {
		s.choose()
	} else if !s.Over() && (!moved || s.last.Act == mind.Shoot || s.agent.Percept.KilledBy != mind.Nothing) {
		s.doomed = s.fewestFromHere() == 0
	}
	s.journal[len(s.journal)-1].chose = s.verdict()
}

func (s *scene) verdict() string {
	switch {
	case s.ending == won && s.deaths == 0:
		return fmt.Sprintf("Out with the treasure: won in %s, without dying.", kit.Count(s.moves, "move")) + s.par()
	case s.ending == won:
		return fmt.Sprintf("Out with the treasure: won in %s, with %s.", kit.Count(s.moves, "move"), kit.Count(s.deaths, "death")) + s.par()
	case s.ending == lost:
		return "That was the last life: the game is lost."
	case s.ending == stalled && s.passes > 0:
		return s.agent.Why(s.next) + " The machine is stuck, so the game ends."
	case s.ending == stalled:
		return fmt.Sprintf("It has learnt nothing in %d moves, so the game ends.", s.patience())
	case s.doomed:
		return s.doom()
	case s.person && s.agent.Carrying:
		return "Your move: take it to the exit."
	case s.person && s.agent.Percept.Glitter:
		return "Your move: Enter takes the treasure."
	case s.person:
		return "Your move."
	}
	return s.agent.Why(s.next)
}

// par sets a win beside the best there is.
func (s *scene) par() string {
	switch {
	case s.fewest == 0:
		return ""
	case s.fewest == s.moves:
		return " None could do it in fewer."
	case s.task.rules.Roaming:
		return fmt.Sprintf(" With no wumpus in the way, the fewest possible is %d.", s.fewest)
	}
	return fmt.Sprintf(" The fewest possible is %d.", s.fewest)
}

// doom tells a person why they cannot win, which they might take long to find out.
func (s *scene) doom() string {
	why, advice := "the arrows are too few for the wumpuses in the way", "Stop playing shows it"
	if !s.solvable {
		why = "pits bar the way"
	}
	if s.fewest > 0 {
		return "The board is hopeless now: " + why + ". R starts it again."
	} else if s.task.rules.Dealt {
		advice += ", and N deals another"
	}
	return "This board is hopeless: " + why + ". " + advice + "."
}

// Tick implements [sim.Scene].
func (s *scene) Tick() {
	if s.Over() {
		return
	}
	if s.person {
		s.next = keyedMove(s.held)
	}
	s.last = lastMove{from: s.at, to: s.at}
	moves := s.allows(s.next)
	if moves {
		s.last.Move, s.last.wumpuses = s.next, slices.Clone(s.board.wumpuses)
	}
	switch s.last.Act {
	case mind.Step:
		s.last.to = s.board.Step(s.at, s.next.Way)
	case mind.Shoot:
		s.last.to = s.flight(s.next.Way)
		s.last.wumpuses = slices.DeleteFunc(s.last.wumpuses, func(c grid.Cell) bool { return c == s.last.to })
	}
	if s.person && s.next.Act != mind.Pass {
		s.journal[len(s.journal)-1].chose = s.personDid(moves)
		if !moves && s.doomed {
			s.journal[len(s.journal)-1].chose += " " + s.doom()
		}
		if !moves {
			return
		}
	}
	s.play()
	s.reflect(moves)
}

func keyedMove(held sim.Controls) mind.Move {
	for way, key := range [grid.Directions]sim.Controls{sim.Right, sim.Up, sim.Left, sim.Down} {
		if held&key != 0 && held&sim.Shift != 0 {
			return mind.Move{Act: mind.Shoot, Way: grid.Direction(way)}
		} else if held&key != 0 {
			return mind.Move{Act: mind.Step, Way: grid.Direction(way)}
		}
	}
	if held&sim.Enter != 0 {
		return mind.Move{Act: mind.Take}
	}
	return mind.Move{}
}

func (s *scene) personDid(allowed bool) string {
	switch act := s.next.Act; {
	case allowed && act == mind.Take:
		return "You take the treasure."
	case allowed && act == mind.Shoot:
		return "You shoot " + s.next.Way.String() + "."
	case allowed:
		return "You step " + s.next.Way.String() + "."
	case act == mind.Take && s.agent.Carrying:
		return "You have a treasure, and one is enough."
	case act == mind.Take:
		return "There is no treasure here."
	case act == mind.Shoot && s.arrows == 0:
		return "You have no arrow."
	}
	return "There is a wall to the " + s.next.Way.String() + "."
}

var _ sim.Playable = (*scene)(nil)

// Steer implements [sim.Playable]. The person takes the agent's place.
func (s *scene) Steer(held sim.Controls) {
	s.held = held
	if s.person {
		return
	}
	if s.ending == hopeless || s.ending == stalled {
		s.ending = goingOn
	}
	s.person, s.runner, s.next, s.agent.Classic = true, nil, mind.Move{}, false
	s.agent.DropPlan()
	s.reflect(false)
}

var _ sim.Snapshotter = (*scene)(nil)

// Snapshot implements [sim.Snapshotter].
func (s *scene) Snapshot() sim.Scene {
	c := *s
	c.game, c.journal = s.clone(), slices.Clone(s.journal)
	return &c
}

// Things implements [sim.Scene].
func (s *scene) Things() []sim.Thing {
	thing := sim.Thing{ID: adventurerID, Kind: sim.AgentKind, Label: "Adventurer", At: s.sheet().truth.center(s.shownAt()), Radius: 0.36, Runner: s.runner}
	if s.runner == nil {
		thing.Action = int(s.agent.Errand())
	}
	return []sim.Thing{thing}
}

// shownAt leaves an adventurer with no life left where it died.
func (s *scene) shownAt() grid.Cell {
	if s.ending == lost {
		return s.last.to
	}
	return s.at
}

// Inspect implements [sim.Scene].
func (s *scene) Inspect(id sim.ID) (sim.Insight, bool) {
	lives := "no limit"
	if most := s.task.rules.Lives; most > 0 {
		lives = fmt.Sprintf("%d of %d", most-s.deaths, most)
	}
	insight := sim.Insight{
		Senses: senses{&s.agent.Knowledge},
		Fields: []sim.Field{{Name: "At", Value: s.board.Name(s.shownAt())}, {Name: "Lives", Value: lives}},
		Panels: []sim.Panel{s.reasoning(), s.frontier()},
	}
	s.Outcome(&insight.Outcome)
	return insight, id == adventurerID
}

func (s *scene) reasoning() sim.Panel {
	panel := sim.Panel{Title: "Reasoning", Lit: 1}
	for _, t := range slices.Backward(s.journal) {
		panel.Rows = append(panel.Rows, []string{sentences(strconv.Itoa(t.moves)+".", t.sensed, t.deduced, t.chose)})
	}
	return panel
}

// frontier lists the unvisited cells within reach, the best first.
func (s *scene) frontier() sim.Panel {
	a := &s.agent
	panel := sim.Panel{Title: "Frontier", Columns: []string{"Cell", "Pit", "Live wumpus", "Risk"}}
	if a.Estimated() {
		panel.Columns[3] = "Risk (estimated)"
	}
	rank, figures := a.Risk, func(grid.Cell) []string { return nil }
	if a.Classic {
		value := a.Values()
		panel.Columns = append(panel.Columns, "g", "h", "F")
		figures = func(c grid.Cell) []string {
			return []string{strconv.Itoa(value(c).G), strconv.Itoa(value(c).H), strconv.Itoa(value(c).F())}
		}
		rank = func(c grid.Cell) float64 {
			if max(a.Pit(c), a.Wumpus(c)) == mind.Proved {
				return math.Inf(1)
			}
			return float64(value(c).F())
		}
	}
	cells := slices.SortedStableFunc(slices.Values(a.Frontier), func(c, d grid.Cell) int { return cmp.Compare(rank(c), rank(d)) })
	describe := func(status mind.Status, chance float64) string {
		return [...]string{mind.Unknown: mind.Percent(chance), mind.RuledOut: "ruled out", mind.Suspected: "suspected, " + mind.Percent(chance), mind.Proved: "proved"}[status]
	}
	for i, c := range cells[:min(len(cells), mostRows)] {
		pit, wumpus := a.Chances(c)
		panel.Rows = append(panel.Rows, append([]string{s.board.Name(c), describe(a.Pit(c), pit), describe(a.Wumpus(c), wumpus), mind.Percent(a.Risk(c))}, figures(c)...))
		if route := a.Route(); len(route) > 0 && route[0] == c && !s.Over() {
			panel.Lit = i + 1
		}
	}
	return panel
}
