package park

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/park/internal/memory"
)

var errGone = errors.New("that thing is no longer there")

// Resting implements [sim.Sandbox]. A park does only after a fault in its script.
func (s *scene) Resting() bool { return s.err != nil }

func (s *scene) standing(thing sim.ID) (index int, ok bool) {
	index = int(thing) - int(firstFixture)
	return index, index >= 0 && index < len(s.fixtures) && !s.fixtures[index].gone
}

var _ sim.Sandbox = (*scene)(nil)

// Move implements [sim.Sandbox]. Others remember a fixture where it was, until they look.
func (s *scene) Move(thing sim.ID, to sim.Point) error {
	if index, ok := s.standing(thing); ok {
		return s.build(index, s.fixtures[index], to)
	}
	a, ok := s.present(thing)
	if !ok {
		return errGone
	}
	at, err := s.standingCell(to)
	if err == nil && (at != a.at || !s.land.Open(at)) {
		at, err = s.nearestVacant(a, at)
	}
	if err == nil {
		s.lift(a)
		s.put(a, at)
	}
	return err
}

// lift takes an agent off the ground, and out of any seat, talk or squeeze.
func (s *scene) lift(a *agent) {
	crowd := s.crowd()
	if other := s.holder(a, a.next); a.squeezing && other != nil && other != a {
		s.put(other, other.at)
	}
	crowd.release(a, a.at)
	crowd.release(a, a.next)
	s.leaveSeat(a)
	s.leaveQueue(a)
	s.part(a)
}

// AddObject implements [sim.Sandbox].
func (s *scene) AddObject(name string, at sim.Point) (sim.ID, error) {
	f, ours, _ := s.task.readFixture(mapfmt.Object{Kind: name}, s.land.Grid) // it has no attribute to be wrong
	if !ours {
		return 0, fmt.Errorf("the park has no object called %q", name)
	} else if len(s.fixtures) == maxFixtures {
		return 0, errCluttered
	}
	f.number = 1
	for _, other := range s.fixtures {
		if other.kind == f.kind {
			f.number++
		}
	}
	index := len(s.fixtures)
	if err := s.build(index, f, at); err != nil {
		return 0, err
	}
	return sim.ID(firstFixture) + sim.ID(index), nil
}

// build puts one like another at a point, in some place of the list or just past its end.
func (s *scene) build(index int, like fixture, to sim.Point) error {
	at, _ := cellAt(s.land.Grid, to)
	f, fixtures := s.task.newFixture(like.kind, at, len(like.seats)), slices.Clone(s.fixtures)
	if index == len(fixtures) {
		fixtures = append(fixtures, f)
	}
	fixtures[index].gone, f.number = true, like.number
	if err := (&site{land: s.task.bare, fixtures: fixtures}).checkRoom(&f, len(fixtures)); err != nil {
		return fmt.Errorf("the %s cannot go there: %w", f.Name, err)
	}
	fixtures[index] = f
	return s.rebuild(s.task, fixtures)
}

// rebuild moves everyone onto a new site. Whoever has lost a seat or their footing steps aside.
func (s *scene) rebuild(t *task, fixtures []fixture) error {
	next := s.clone()
	next.task, next.site = t, newSite(t.bare, fixtures)
	next.uses = append(next.uses, make([]use, len(fixtures)-len(next.uses))...)
	var displaced []*agent
	for i := range next.agents {
		a := &next.agents[i]
		if a.gone {
			continue
		}
		if a.using != 0 && (a.moving() || !next.fixture(a.using).keeps(s.fixture(a.using), a.seat)) {
			next.leaveSeat(a)
		}
		a.looked, a.route, a.next, a.squeezing = false, nil, a.at, false
		a.place = middle(a.at)
		if a.using == 0 && !next.land.Open(a.at) {
			a.gone, displaced = true, append(displaced, a) // the crowd is built without them
		}
	}
	next.crowd()
	for _, a := range displaced {
		at, err := next.nearestVacant(a, a.at)
		if err != nil {
			return err
		}
		a.gone = false
		next.put(a, at)
	}
	*s = *next
	return nil
}

// keeps reports whether a seat is where it was, with a way off it.
func (f *fixture) keeps(before *fixture, seat int) bool {
	return !f.gone && f.at == before.at && len(f.seats[seat].doors) > 0
}

// AddAgent implements [sim.Sandbox].
func (s *scene) AddAgent(listed sim.Agent) (sim.ID, error) {
	if len(s.agents) >= maxAgents {
		return 0, errFull
	}
	a, err := s.admit(listed, s.roleOf(listed))
	if err != nil {
		return 0, err
	}
	return sim.ID(a.id), nil
}

// Remove implements [sim.Sandbox].
func (s *scene) Remove(thing sim.ID) error {
	if index, ok := s.standing(thing); ok {
		fixtures := slices.Clone(s.fixtures)
		fixtures[index].gone = true
		return s.rebuild(s.task, fixtures)
	}
	a, ok := s.present(thing)
	if !ok {
		return errGone
	}
	if cast, _ := s.cast(); len(cast) == 1 {
		return errors.New("the last one in the park stays")
	}
	s.lift(a)
	a.route, a.next, a.hailed, a.gone, s.scratch.byX = nil, a.at, 0, true, nil
	for i := range s.agents {
		if other := &s.agents[i]; other.hailed == a.id {
			other.hailed = 0
		}
	}
	return nil
}

// Reset implements [sim.Sandbox]. The agent keeps its traits and feelings, and forgets all it knew.
func (s *scene) Reset(thing sim.ID, driver sim.Agent) error {
	a, ok := s.present(thing)
	if !ok {
		return errGone
	} else if a.role == bird && driver.Machine != nil {
		return errors.New("a machine chooses among people's goals, so a bird cannot have one")
	}
	s.part(a)
	a.drive(driver.Machine)
	a.places, a.faces, a.senses, a.story, a.route = memory.Net{}, memory.Net{}, senses{}, story{}, nil
	return nil
}

// Retask implements [sim.Sandbox].
func (s *scene) Retask(next sim.Task) error {
	t, ok := next.(*task)
	if !ok || len(t.settings) != len(s.settings) || len(t.models) != len(s.task.models) {
		return errors.New("that task is of another world")
	}
	if from, to := s.land.Grid, t.bare.Grid; from.Bounds() != to.Bounds() || from.CellSize != to.CellSize {
		return errors.New("the park's cells have moved")
	}
	fixtures := slices.Clone(s.fixtures)
	for i, f := range t.site.fixtures { // one that a wall had shut out may now have room
		if i < len(s.task.site.fixtures) && s.task.site.fixtures[i].gone {
			fixtures[i] = f
		}
	}
	return s.rebuild(t, fixtures)
}

// cast lists the agents and objects as they stand.
func (s *scene) cast() (agents []sim.Agent, objects []mapfmt.Object) {
	for i := range s.agents {
		a := &s.agents[i]
		if a.gone {
			continue
		}
		listed := sim.Agent{At: new(s.inWorld(middle(a.at))), Own: map[string]float64{
			"role": float64(a.role/2 + 1), "family": float64(a.family), "facing": float64(a.facing + 1),
		}}
		for _, n := range s.task.dials(a.role) {
			listed.Own[s.task.numberNames[n]] = math.Round(a.levels[n])
		}
		if a.runner != nil {
			listed.Machine = a.runner.Machine()
		}
		agents = append(agents, listed)
	}
	for _, f := range s.fixtures {
		object := mapfmt.Object{Kind: f.Name, At: s.inWorld(middle(f.at))}
		if f.kind == bench {
			object = object.With("seats", strconv.Itoa(len(f.seats)))
		}
		if !f.gone {
			objects = append(objects, object)
		}
	}
	return agents, objects
}

// Arrangement implements [sim.Sandbox].
func (s *scene) Arrangement(params sim.Values) ([]sim.Agent, []mapfmt.Object, sim.Values) {
	agents, objects := s.cast()
	// Or newcomers would take the places of those who were removed.
	for _, name := range []string{"people", "birds"} {
		params, _ = params.With(name, "0") // it is within the range
	}
	return agents, objects, params
}
