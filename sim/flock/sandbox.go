package flock

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/steer"
)

var errGone = errors.New("that thing is no longer there")

// Resting implements [sim.Sandbox]. A flock never does.
func (s *scene) Resting() bool { return false }

// rearrange moves the scene onto a task with these objects. Whoever is then in an obstacle goes elsewhere.
func (s *scene) rearrange(t *task, objects []mapfmt.Object) error {
	t, err := t.with(objects)
	if err != nil {
		return err
	}
	s.task = t
	free := func(b *steer.Body, before *sim.Point) {
		if t.obstacles.Touches(b.At, 0) {
			b.At = t.freeSpot(s.random, b.Radius)
			*before = b.At
		}
	}
	for i := range s.bodies {
		free(&s.bodies[i], &s.birds[i].before)
	}
	for _, h := range s.hunters {
		free(&h.Body, &h.before)
	}
	s.sense()
	return nil
}

var _ sim.Sandbox = (*scene)(nil)

// Move implements [sim.Sandbox].
func (s *scene) Move(id sim.ID, to sim.Point) error {
	if !s.task.ground.Bounds.Contains(to) {
		return errors.New("that spot is off the map")
	}
	if index := slices.Index(s.objects, id); index >= 0 {
		objects := slices.Clone(s.task.ground.Objects)
		objects[index].At = to
		return s.rearrange(s.task, objects)
	}
	if err := s.room(to, 0); err != nil {
		return err
	}
	if h, ok := s.hunter(id); ok {
		h.At, h.before, h.spot = to, to, to
	} else if i, ok := s.bird(id); ok {
		s.bodies[i].At, s.birds[i].before = to, to
	} else {
		return errGone
	}
	s.sense()
	return nil
}

// AddObject implements [sim.Sandbox]. A waypoint joins the end of the loop.
func (s *scene) AddObject(kind string, at sim.Point) (sim.ID, error) {
	if kind != boulderKind && kind != waypointKind || !s.task.ground.Bounds.Contains(at) {
		return 0, fmt.Errorf("a %s cannot go there", kind)
	}
	if err := s.rearrange(s.task, append(slices.Clone(s.task.ground.Objects), mapfmt.Object{Kind: kind, At: at})); err != nil {
		return 0, err
	}
	s.objects = append(s.objects, s.newID())
	return s.lastID, nil
}

// AddAgent implements [sim.Sandbox].
func (s *scene) AddAgent(agent sim.Agent) (sim.ID, error) {
	if len(s.hunters) == maxHunters || agent.At == nil {
		return 0, fmt.Errorf("a new hunter needs a place, and there can be at most %d", maxHunters)
	}
	return s.hire(agent, *agent.At)
}

// Remove implements [sim.Sandbox].
func (s *scene) Remove(id sim.ID) error {
	h, isHunter := s.hunter(id)
	_, isBird := s.bird(id)
	switch index := slices.Index(s.objects, id); {
	case isBird:
		return errors.New("the birds setting says how many there are")
	case isHunter && len(s.hunters) == 1:
		return errors.New("the last hunter stays")
	case isHunter:
		s.hunters = slices.DeleteFunc(s.hunters, func(other *hunter) bool { return other == h })
	case index < 0:
		return errGone
	default:
		if err := s.rearrange(s.task, slices.Delete(slices.Clone(s.task.ground.Objects), index, index+1)); err != nil {
			return err
		}
		s.objects = slices.Delete(s.objects, index, index+1)
	}
	return nil
}

// Reset implements [sim.Sandbox].
func (s *scene) Reset(id sim.ID, driver sim.Agent) error {
	h, ok := s.hunter(id)
	if !ok {
		return errGone
	}
	h.agent = h.agent.DrivenAs(driver)
	h.begin(s)
	return nil
}

// Retask implements [sim.Sandbox].
func (s *scene) Retask(next sim.Task) error {
	t, ok := next.(*task)
	if !ok {
		return errors.New("that task is of another world")
	}
	return s.rearrange(t, s.task.ground.Objects)
}

// Arrangement implements [sim.Sandbox].
func (s *scene) Arrangement(params sim.Values) (agents []sim.Agent, _ []mapfmt.Object, _ sim.Values) {
	for _, h := range s.hunters {
		agent := h.agent
		agent.At = new(h.At)
		agents = append(agents, agent)
	}
	return agents, slices.Clone(s.task.ground.Objects), params
}
