package firefighter

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

var errGone = errors.New("that thing is no longer there")

// Resting implements [sim.Sandbox].
func (s *scene) Resting() bool { return s.resting }

// replan has each walking member that is affected set out again.
func (s *scene) replan(affected func(*member) bool) {
	s.resting = false
	for _, m := range s.crew {
		if m.errand != 0 && affected(m) {
			m.setOut(m.errand)
			m.plan()
		}
	}
}

func (s *scene) chargersChanged() {
	s.findNearestChargers()
	s.replan(func(m *member) bool { return m.errand == goToCharger })
}

func (s *scene) burningFlame(id sim.ID) (int, bool) {
	index := slices.Index(s.flameIDs, id)
	return index, index >= 0 && !s.flames[index].out
}

var _ sim.Sandbox = (*scene)(nil)

// Move implements [sim.Sandbox].
func (s *scene) Move(id sim.ID, to sim.Point) error {
	at, err := s.task.standingCell(to)
	if err != nil {
		return fmt.Errorf("the spot %w", err)
	}
	if m, ok := s.member(id); ok {
		m.put(at)
		s.replan(func(other *member) bool { return other == m })
	} else if index, ok := s.burningFlame(id); ok {
		s.flames[index].at = at
		s.replan(func(m *member) bool { return m.target == index && m.errand == goToFlame })
	} else if index := slices.Index(s.chargerIDs, id); index >= 0 {
		s.chargers[index] = at
		s.chargersChanged()
	} else {
		return errGone
	}
	return nil
}

func (m *member) put(at cell) {
	m.at, m.to, m.sprayUntil = at, m.site.task.grid.Center(at), 0
	m.from = m.to
}

// AddObject implements [sim.Sandbox].
func (s *scene) AddObject(kind string, p sim.Point) (sim.ID, error) {
	at, err := s.task.standingCell(p)
	switch {
	case err != nil:
		return 0, fmt.Errorf("the spot %w", err)
	case kind == flameKind && s.burning < maxFlames:
		s.resting = false
		return s.light(at), nil
	case kind == chargerKind && len(s.chargers) < maxChargers:
		s.chargers, s.chargerIDs = append(s.chargers, at), append(s.chargerIDs, s.newID())
		s.chargersChanged()
		return s.lastID, nil
	}
	return 0, fmt.Errorf("there can be no more of %q", kind)
}

// AddAgent implements [sim.Sandbox].
func (s *scene) AddAgent(agent sim.Agent) (sim.ID, error) {
	if len(s.crew) == maxAgents || agent.At == nil {
		return 0, fmt.Errorf("a new agent needs a place, and there can be at most %d", maxAgents)
	}
	at, err := s.task.standingCell(*agent.At)
	if err != nil {
		return 0, fmt.Errorf("the spot %w", err)
	}
	s.resting = false
	return s.hire(agent, at), nil
}

// Remove implements [sim.Sandbox].
func (s *scene) Remove(id sim.ID) error {
	if m, ok := s.member(id); ok {
		if len(s.crew) == 1 {
			return errors.New("the last agent stays")
		}
		m.release()
		s.crew, s.resting = slices.DeleteFunc(s.crew, func(other *member) bool { return other == m }), false
	} else if index, ok := s.burningFlame(id); ok {
		s.flames[index].out, s.flames[index].removed = true, true
		s.burning--
		for _, m := range s.crew {
			if m.target == index {
				m.target = s.claim(0)
				s.replan(func(other *member) bool { return other == m && m.errand == goToFlame })
			}
		}
	} else if index := slices.Index(s.chargerIDs, id); index < 0 {
		return errGone
	} else if len(s.chargers) == 1 {
		return errors.New("the last charger stays")
	} else {
		s.chargers, s.chargerIDs = slices.Delete(s.chargers, index, index+1), slices.Delete(s.chargerIDs, index, index+1)
		s.chargersChanged()
	}
	return nil
}

// Reset implements [sim.Sandbox].
func (s *scene) Reset(id sim.ID, driver sim.Agent) error {
	machine := driver.Machine
	m, ok := s.member(id)
	if !ok {
		return errGone
	}
	m.release()
	m.begin(machine, m.at)
	s.resting = false
	return nil
}

// Retask implements [sim.Sandbox]. What a new wall covers moves to the nearest open cell.
func (s *scene) Retask(next sim.Task) error {
	t, ok := next.(*task)
	if !ok {
		return errors.New("that task is of another world")
	}
	old := s.task.grid
	carried := func(c cell) cell {
		if at, err := t.standingCell(old.Center(c)); err == nil {
			return at
		}
		return t.nearestOpen(old.Center(c))
	}
	s.task, s.planner = t, t
	for i := range s.flames {
		s.flames[i].at = carried(s.flames[i].at)
	}
	for i := range s.chargers {
		s.chargers[i] = carried(s.chargers[i])
	}
	for _, m := range s.crew {
		m.equip()
		m.put(carried(m.at))
	}
	s.findNearestChargers()
	s.replan(func(*member) bool { return true })
	return nil
}

// Arrangement implements [sim.Sandbox].
func (s *scene) Arrangement(params sim.Values) (agents []sim.Agent, objects []mapfmt.Object, _ sim.Values) {
	for _, m := range s.crew {
		at := s.task.grid.Center(m.at)
		agents = append(agents, sim.Agent{Machine: m.runner.Machine(), At: &at, Own: m.own})
	}
	for _, thing := range s.Things()[len(s.crew):] {
		objects = append(objects, mapfmt.Object{Kind: thing.Kind, At: thing.At})
	}
	return agents, objects, params
}
