package session

import (
	"cmp"
	"errors"
	"slices"

	"github.com/mooreland/mooreland/editor/internal/playback"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A Stage is the scene on show.
type Stage struct {
	Player   *playback.Player // nil if the map does not suit the world
	Problem  error            // why not
	Clock    playback.Clock
	Driver   Driver // of the first agent; not driven before there is any
	Selected sim.ID
	Playing  bool // a person is in the game

	task   sim.Task
	ground *mapfmt.Map // that the task was made from
	params sim.Values
	layout int
	alone  bool // the driver plays as it is scored: with no other agent, and none of the edits
	edits  []lastingEdit
	held   sim.Controls
}

// A lastingEdit is made again after a restart.
type lastingEdit struct {
	apply   playback.Edit
	tick    int    // when it was made, since the last restart
	assigns Driver // that it gives an agent, if it is driven
}

func newClock(world sim.World) playback.Clock {
	spec := world.Spec()
	spec.TickSeconds = cmp.Or(spec.TickSeconds, 1)                    // a judge need not say
	if _, scripted := world.(setup.Sourced); scripted || spec.Turns { // its author chose the pace, or each tick is there to be read
		return playback.Clock{Speed: 1 / spec.TickSeconds}
	}
	return playback.Clock{Speed: max(20, 1/spec.TickSeconds)}
}

// prepareTask makes the task for the map as edited, unless the last one still holds.
func (s *Session) prepareTask() error {
	st, scenario := &s.Stage, s.EditedPlan().Scenario
	if st.task != nil && st.ground == s.Editor.Map() && st.params.Equal(scenario.Params) {
		return nil
	}
	st.ground, st.params = s.Editor.Map(), scenario.Params
	st.task, st.Problem = scenario.Task(scenario.Maps[0])
	return st.Problem
}

// Restart plays from the beginning, on the same or a new layout. What the user
// moved, added or removed stays so.
func (s *Session) Restart(newLayout bool) {
	st := &s.Stage
	if newLayout {
		st.layout, st.alone = st.layout+1, false
	}
	st.Player, st.Playing = nil, false
	if s.prepareTask() != nil {
		return
	}
	agents := s.Cast()
	task, layout := st.task, s.Plan.Layout(st.layout)
	st.Player, st.Problem = playback.New(func() (sim.Scene, error) { return task.NewScene(layout, agents) })
	if st.Problem != nil {
		return
	}
	var out sim.Outcome
	st.Player.Scene().Outcome(&out)
	if err := s.Spec.CheckOutcome(&out); err != nil && len(out.Measures) > 0 {
		st.Player, st.Problem = nil, err
		return
	}
	st.Clock.Settle()
	if st.alone {
		return
	}
	var kept []lastingEdit
	for _, edit := range st.edits {
		edit.tick = 0
		if st.Player.Edit(edit.apply) == nil { // a new wall may be in its way
			kept = append(kept, edit)
		}
	}
	st.edits = kept
}

// Watch restarts with another machine.
func (s *Session) Watch(m Driver) {
	s.Stage.edits = slices.DeleteFunc(s.Stage.edits, func(e lastingEdit) bool { return e.assigns.Driven() })
	s.Stage.Driver, s.Stage.Clock.Paused, s.Stage.alone = m, false, false
	s.Restart(false)
	if s.Run != nil {
		s.Run.followed = false
	}
}

// ClearScene undoes all that the user moved, added or removed.
func (s *Session) ClearScene() {
	s.Stage.edits, s.Stage.Selected = nil, 0
	s.Restart(false)
}

// SyncMap brings the scene onto the map as edited. Where it can, it goes on from
// where it was.
func (s *Session) SyncMap() {
	st := &s.Stage
	before := st.ground
	if before == s.Editor.Map() {
		return
	}
	sameObjects := before != nil && slices.EqualFunc(before.Objects, s.Editor.Map().Objects, mapfmt.Object.Equal)
	if st.Player != nil && sameObjects && s.prepareTask() == nil {
		if task := st.task; s.sandbox(false, Driver{}, func(b sim.Sandbox) error { return b.Retask(task) }) == nil {
			return
		}
	}
	s.Restart(false)
}

// IsSandbox reports whether the user can rearrange the scene.
func (s *Session) IsSandbox() bool {
	if s.Stage.Player == nil {
		return false
	}
	_, ok := s.Stage.Player.Scene().(sim.Sandbox)
	return ok
}

func (s *Session) sandbox(lasting bool, assigns Driver, change func(sim.Sandbox) error) error {
	if !s.IsSandbox() {
		return errors.New("nothing can be rearranged in this world")
	}
	st, edit := &s.Stage, func(scene sim.Scene) error { return change(scene.(sim.Sandbox)) }
	if err := st.Player.Edit(edit); err != nil {
		return err
	}
	now := st.Player.Tick()
	st.edits = slices.DeleteFunc(st.edits, func(e lastingEdit) bool { return e.tick > now })
	if lasting {
		st.edits, st.alone = append(st.edits, lastingEdit{edit, now, assigns}), false
	}
	return nil
}

// Move puts a thing somewhere else.
func (s *Session) Move(id sim.ID, to sim.Point) error {
	return s.sandbox(true, Driver{}, func(b sim.Sandbox) error { return b.Move(id, to) })
}

// Add places an object, or an agent with the machine on show, and selects it.
func (s *Session) Add(kind string, at sim.Point) error {
	var id sim.ID
	err := s.sandbox(true, Driver{}, func(b sim.Sandbox) (err error) {
		if kind == sim.AgentKind {
			// The machine on show changes only with a restart, so scrubbing sees the same one.
			id, err = b.AddAgent(sim.Agent{At: &at}.DrivenAs(s.driver()))
		} else {
			id, err = b.AddObject(kind, at)
		}
		return err
	})
	if err == nil && kind == sim.AgentKind {
		s.Stage.Selected = id
	}
	return err
}

// Remove takes a thing out of the scene.
func (s *Session) Remove(id sim.ID) error {
	return s.sandbox(true, Driver{}, func(b sim.Sandbox) error { return b.Remove(id) })
}

// Reset starts one agent afresh where it stands.
func (s *Session) Reset(id sim.ID, driver sim.Agent) error {
	return s.sandbox(false, Driver{}, func(b sim.Sandbox) error { return b.Reset(id, driver) })
}

// Assign gives one agent another machine. In a world with only one, it restarts.
func (s *Session) Assign(id sim.ID, m Driver) error {
	if !s.IsSandbox() {
		s.Watch(m)
		return nil
	}
	return s.sandbox(true, m, func(b sim.Sandbox) error { return b.Reset(id, m.Agent) })
}

// Join restarts with a person in the game, or without.
func (s *Session) Join(playing bool) {
	s.Restart(playing)
	if playing {
		s.seatPerson()
	}
}

// Replay restarts, and keeps a person who plays by turns in the game.
func (s *Session) Replay(newLayout bool) {
	stays := s.Stage.Playing && s.Spec.Turns
	s.Restart(newLayout)
	if stays {
		s.seatPerson()
	}
}

func (s *Session) seatPerson() {
	if st := &s.Stage; st.Player != nil {
		st.Playing, st.held, st.Clock = true, ^sim.Controls(0), playback.Clock{Speed: 1 / s.Spec.TickSeconds}
		s.Steer(0)
	}
}

// Steer passes on the keys that the person holds. They go on the timeline like any edit.
func (s *Session) Steer(held sim.Controls) {
	if st := &s.Stage; st.Playing && held != st.held {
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

// Adjust changes an agent's dial, or with the ID 0 a live parameter, as the scene runs.
func (s *Session) Adjust(agent sim.ID, name string, value float64) error {
	if s.Stage.Player == nil {
		return s.Stage.Problem
	}
	return s.Stage.Player.Edit(func(scene sim.Scene) error {
		adjustable, ok := scene.(sim.Adjustable)
		if !ok {
			return errors.New("nothing can be changed in this world as it runs")
		}
		return adjustable.Adjust(agent, name, value)
	})
}
