package session

import (
	"errors"
	"slices"

	"github.com/mooreland/mooreland/editor/internal/playback"
	"github.com/mooreland/mooreland/sim"
)

// Join restarts with a person in the game, or without. In a world with no
// controls of its own, they take over the selected agent, and choose its actions.
func (s *Session) Join(playing bool) {
	st := &s.Stage
	s.keepGame()
	st.Clock.Paused = st.Clock.Paused && !st.Playing // a game that waited must not hold the machine up
	st.Playing, st.Person, s.Parade = playing, st.Selected, nil
	if playing {
		st.Clock = playback.Clock{Speed: 1 / tickSeconds(s.Spec), Paused: s.Spec.Controls == ""} // there are actions to read first
	} else {
		s.Adapting.Stop()
	}
	s.Restart(playing)
}

// CanPlay reports whether a person can take part in the scene on show.
func (s *Session) CanPlay() bool {
	if s.Spec.Controls != "" || s.Stage.Player == nil {
		return s.Stage.Player != nil
	}
	return slices.ContainsFunc(s.Stage.Player.Scene().Things(), func(t sim.Thing) bool { return t.Runner != nil })
}

// PersonsAgent returns the agent that the person plays.
func (s *Session) PersonsAgent() (sim.Thing, bool) {
	if st := &s.Stage; st.Playing && st.Player != nil {
		things := st.Player.Scene().Things()
		if i := slices.IndexFunc(things, func(t sim.Thing) bool { return t.ID == st.Person }); i >= 0 {
			return things[i], true
		}
	}
	return sim.Thing{}, false
}

// PersonHasWon reports whether the person's agent has met its goal, in a world with roles.
func (s *Session) PersonHasWon() bool {
	return hasWon(s.Stage.Player.Scene(), s.Stage.Person)
}

func hasWon(scene sim.Scene, agent sim.ID) bool {
	var outcome sim.Outcome
	index := slices.IndexFunc(scene.Things(), func(t sim.Thing) bool { return t.ID == agent })
	if teamed, ok := scene.(sim.Teamed); ok && index >= 0 {
		teamed.AgentOutcome(index, &outcome)
	}
	return outcome.Solved
}

func (s *Session) seatPerson() {
	st := &s.Stage
	if s.Spec.Controls != "" {
		st.held = ^sim.Controls(0)
		s.Steer(0)
	}
	things := st.Player.Scene().Things()
	seat := slices.IndexFunc(things, func(t sim.Thing) bool { return t.Runner != nil && t.Runner.Commanded() })
	if s.Spec.Controls == "" {
		seat = slices.IndexFunc(things, func(t sim.Thing) bool { return t.ID == st.Person && t.Runner != nil })
		if seat < 0 {
			seat = slices.IndexFunc(things, func(t sim.Thing) bool { return t.Runner != nil && t.Role == s.Role() })
		}
		if seat < 0 {
			st.Playing = false
			s.Tell(Info, "A built-in agent has the stage now, so your game has ended.")
			return
		}
	}
	st.Person = things[max(seat, 0)].ID
	st.Selected = st.Person
	if s.Spec.Controls == "" {
		s.Choose(1)
	}
}

// Choose has the person's agent turn to an action. That goes on the timeline like any edit.
func (s *Session) Choose(action int) {
	st := &s.Stage
	if !st.Playing || st.Player == nil || st.Player.Ended() && !s.IsSandbox() {
		return
	}
	person := st.Person
	s.Report(st.Player.Edit(func(scene sim.Scene) error {
		for _, thing := range scene.Things() {
			if thing.ID == person && thing.Runner != nil {
				thing.Runner.Command(action)
				return nil
			}
		}
		return errors.New("your agent is no longer there")
	}))
}

// Steer passes on the keys that the person holds. They go on the timeline like any edit.
func (s *Session) Steer(held sim.Controls) {
	if st := &s.Stage; st.Playing && s.Spec.Controls != "" && held != st.held {
		st.held = held
		s.Report(st.Player.Edit(func(scene sim.Scene) error {
			playable, ok := scene.(sim.Playable)
			if !ok {
				return errors.New("a person cannot play in this world")
			}
			playable.Steer(held)
			return nil
		}))
	}
}

// Turn plays one tick of a game that waits for the person.
func (s *Session) Turn(keys sim.Controls) {
	if st := &s.Stage; st.Playing && !st.Player.Scene().Over() {
		st.held = ^keys
		s.Steer(keys)
		st.Player.Step()
		s.Steer(0)
	}
}
