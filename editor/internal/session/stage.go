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
	Playing  bool   // a person is in the game
	Person   sim.ID // their agent

	team       []Driver // by role; Driver stands for that of the role in hand
	live       []liveChange
	arranged   arrangement
	untuned    map[string]float64 // the parameters that the variant on show has tuned, as they were
	kept       *playback.Player   // whose game is among the person's
	playedRole int
	editCount  int // of lasting edits made or undone
	task       sim.Task
	ground     *mapfmt.Map // that the task was made from
	params     sim.Values
	layout     int
	alone      bool // the driver plays as it is scored: with the others that a score has
	edits      []lastingEdit
	held       sim.Controls
}

// A lastingEdit is made again after a restart.
type lastingEdit struct {
	apply   playback.Edit
	tick    int    // when it was made, since the last restart
	assigns Driver // that it gives an agent, if it is driven
}

// A liveChange is the parameters from a tick on.
type liveChange struct {
	tick   int
	params sim.Values
}

func (st *Stage) noteLive(params sim.Values) {
	st.forgetLater()
	st.live = append(st.live, liveChange{st.Player.Tick(), params})
}

// forgetLater drops the changes that an edit has taken off the timeline.
func (st *Stage) forgetLater() {
	st.live = slices.DeleteFunc(st.live, func(c liveChange) bool { return c.tick > st.Player.Tick() })
}

// InForce returns the parameters as they are at the tick on show.
func (s *Session) InForce() sim.Values {
	params := s.Plan.Scenario.Params
	for _, change := range s.Stage.live {
		if s.Stage.Player != nil && change.tick <= s.Stage.Player.Tick() {
			params = change.params
		}
	}
	return params
}

// tickSeconds is 1 for a judge that does not say.
func tickSeconds(spec sim.Spec) float64 { return cmp.Or(spec.TickSeconds, 1) }

func newClock(world sim.World) playback.Clock {
	spec := world.Spec()
	spec.TickSeconds = tickSeconds(spec)
	if _, scripted := world.(setup.Sourced); scripted || spec.Turns { // its author chose the pace, or each tick is there to be read
		return playback.Clock{Speed: 1 / spec.TickSeconds}
	}
	return playback.Clock{Speed: max(20, 1/spec.TickSeconds)}
}

// prepareTask makes the task for the map as edited, unless the last one still holds.
func (s *Session) prepareTask() error {
	st, scenario := &s.Stage, s.mapPlan().Scenario
	if st.task != nil && st.ground == s.Editor.Map() && st.params.Equal(scenario.Params) {
		return nil
	}
	st.ground, st.params = s.Editor.Map(), scenario.Params
	st.task = nil
	_, st.Problem = scenario.Company()
	if st.Problem == nil {
		st.task, st.Problem = s.taskOf(scenario)
	}
	return st.Problem
}

// Restart plays from the beginning, on the same or a new layout. What the user
// moved, added, removed or adjusted stays so, and a person who plays stays in the game.
func (s *Session) Restart(newLayout bool) {
	st := &s.Stage
	s.keepGame()
	defer func() {
		st.Playing = st.Playing && st.Player != nil
		if st.Playing {
			s.seatPerson()
		}
	}()
	if newLayout {
		st.layout, st.alone = st.layout+1, false
	}
	st.Player, st.live = nil, []liveChange{{0, s.Plan.Scenario.Params}}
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
	if err := new(s.Spec.For(0)).CheckOutcome(&out); err != nil && len(out.Measures) > 0 {
		st.Player, st.Problem = nil, err
		return
	}
	st.Clock.Settle()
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
	s.keepGame()
	s.retune(m.tuned)
	s.Parade = nil
	if m.team != nil {
		s.Stage.team, m = m.team, m.team[s.Role()]
	}
	s.Stage.Driver, s.Stage.Clock.Paused, s.Stage.alone = m, false, false
	s.Restart(false)
	if s.Run != nil {
		s.Run.followed = false
	}
}

// ClearScene undoes all that the user moved, added or removed.
func (s *Session) ClearScene() {
	s.Stage.edits, s.Stage.Selected = nil, 0
	s.Stage.editCount++
	s.followCrew(s.Plan)
	s.Parade = nil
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
	st.forgetLater()
	st.edits = slices.DeleteFunc(st.edits, func(e lastingEdit) bool { return e.tick > now })
	if lasting {
		st.edits, st.alone = append(st.edits, lastingEdit{edit, now, assigns}), false
		st.editCount++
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

// Assign gives one agent another machine. In a world with only one, it restarts; with roles, so does all of its role.
func (s *Session) Assign(agent sim.Thing, m Driver) error {
	if len(s.Spec.Roles) > 0 {
		s.Meet(agent.Role, m)
		return nil
	} else if !s.IsSandbox() {
		s.Watch(m)
		return nil
	}
	return s.sandbox(true, m, func(b sim.Sandbox) error { return b.Reset(agent.ID, m.Agent) })
}

// Adjust changes an agent's dial, or with the ID 0 a live parameter, as the scene runs.
func (s *Session) Adjust(agent sim.ID, name string, value float64) error {
	if s.Stage.Player == nil {
		return s.Stage.Problem
	}
	edit := func(scene sim.Scene) error {
		adjustable, ok := scene.(sim.Adjustable)
		if !ok {
			return errors.New("nothing can be changed in this world as it runs")
		}
		return adjustable.Adjust(agent, name, value)
	}
	if agent != 0 && s.IsSandbox() { // a parameter lasts through the plan
		return s.sandbox(true, Driver{}, func(b sim.Sandbox) error { return edit(b.(sim.Scene)) })
	}
	return s.Stage.Player.Edit(edit)
}
