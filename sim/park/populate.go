package park

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/art"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/memory"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

var errFull = errors.New("the park is full")

// NewScene implements [sim.Task]. The people whom the cast does not list are
// driven as its first agent is, so a machine is judged by a whole crowd.
func (t *task) NewScene(layout uint64, cast []sim.Agent) (sim.Scene, error) {
	return t.NewSceneContext(context.Background(), layout, cast)
}

var _ sim.SlowTask = (*task)(nil)

// NewSceneContext implements [sim.SlowTask].
func (t *task) NewSceneContext(ctx context.Context, layout uint64, cast []sim.Agent) (sim.Scene, error) {
	s := &scene{task: t, site: t.site, ctx: ctx, layout: layout, uses: make([]use, len(t.site.fixtures))}
	for _, p := range t.settings {
		s.settings = append(s.settings, t.params.Float(p.Name))
	}
	wantedPeople, wantedBirds := min(t.params.Int("people"), t.room()), min(t.params.Int("birds"), t.room())
	s.agents = make([]agent, 0, len(cast)+wantedPeople+wantedBirds)
	for i, listed := range cast {
		if _, err := s.admit(listed, s.roleOf(listed)); err != nil {
			return nil, fmt.Errorf("agent %d: %w", i+1, err)
		}
	}
	extra := sim.Agent{Machine: cast[0].Machine}
	for s.people < wantedPeople && s.roleOf(extra) != bird && len(s.agents) < maxAgents {
		if _, err := s.admit(extra, s.roleOf(extra)); err != nil {
			return nil, err
		}
	}
	for s.birds < wantedBirds && len(s.agents) < maxAgents {
		if _, err := s.admit(sim.Agent{}, bird); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *scene) roleOf(listed sim.Agent) role {
	params := s.task.params
	switch choice := int(listed.Param(params, "role")); {
	case choice > 0:
		return 1 << (choice - 1)
	case len(s.agents) == 0 && params.Int("people") == 0 && params.Int("birds") > 0:
		return bird
	case s.people%5%2 == 1:
		return child
	}
	return adult
}

// admit brings an agent into the park.
func (s *scene) admit(listed sim.Agent, r role) (*agent, error) {
	a := agent{id: id(len(s.agents) + 1), role: r, mind: &mind{goals: s.task.repertoires[r], settings: s.settings}}
	a.dice = kit.DeriveSeed(s.layout, uint64(a.id))
	a.outfit = int((kit.DeriveSeed(s.layout)%art.Outfits + uint64(a.id)) % art.Outfits)
	a.endow(listed, s.task)
	parent := s.parentFor(&a)
	at, err := s.startOf(&a, listed.At, parent)
	if err != nil {
		return nil, err
	}
	if r == bird {
		s.birds++
		a.name = kit.Numbered("Bird", s.birds)
	} else {
		s.people++
		a.name = personName(s.people)
	}
	s.crowd() // before the newcomer is in the list that it is built from
	s.agents = append(s.agents, a)
	admitted := s.agent(a.id)
	s.put(admitted, at)
	admitted.drive(listed.Machine)
	s.scratch.byX = nil
	if parent != 0 {
		s.relate(s.agent(parent), admitted)
	}
	return admitted, nil
}

// endow sets traits and feelings. It throws the dice for each, set or not, so
// that setting one leaves the others as they were.
func (a *agent) endow(listed sim.Agent, t *task) {
	params := t.params
	ranges := [numbers + maxFeelings][2]float64{sociability: {20, 95}, dynamism: {10, 85}, energy: {15, 100}, shyness: {15, 80}, thirst: {0, 85}, hunger: {20, 90}}
	if a.role == child {
		ranges[dynamism] = [2]float64{35, 100}
	}
	for i, f := range t.feelings {
		ranges[int(numbers)+i] = [2]float64{float64(f.start[0]), float64(f.start[1])}
	}
	for n := range t.numbers() {
		a.levels[n] = math.Round(a.between(ranges[n][0], ranges[n][1]))
		if level := listed.Param(params, t.numberNames[n]); level >= 0 {
			a.levels[n] = level
		}
	}
	a.pace, a.cheer, a.family = a.between(0.92, 1.08), 40, int(listed.Param(params, "family"))
	a.turn(a.pick(8))
	if facing := int(listed.Param(params, "facing")); facing > 0 {
		a.turn(facing - 1)
	}
}

// drive gives an agent a fresh mind: a machine, or with none the engine. Birds take no machine.
func (a *agent) drive(machine *fsm.Machine) {
	a.intent, a.errands, a.runner, a.glances = intent.New(len(a.goals)), [intent.MaxGoals]errand{}, nil, lookRound
	for i, g := range a.goals {
		a.intent.Goals()[i].Primary = g.urgency != nil
	}
	if machine != nil && a.role != bird {
		a.runner = fsm.NewRunner(machine)
	}
}

// parentFor returns the latest adult, for a child of no family.
func (s *scene) parentFor(a *agent) id {
	for i := len(s.agents) - 1; i >= 0 && a.role == child && a.family == 0; i-- {
		if other := &s.agents[i]; other.role == adult && !other.gone {
			return other.id
		}
	}
	return 0
}

func (s *scene) relate(parent, young *agent) {
	for number := 1; parent.family == 0; number++ {
		parent.family = number
		for i := range s.agents {
			if other := &s.agents[i]; other != parent && other.family == number {
				parent.family = 0
				break
			}
		}
	}
	young.family = parent.family
	parent.faces.Notice(young.id, uint8(child), young.at).Learn(memory.There, 1, 1)
}

func (s *scene) startOf(a *agent, given *sim.Point, parent id) (spot, error) {
	if given != nil {
		at, err := s.standingCell(*given)
		if err != nil {
			return at, err
		}
		return s.nearestVacant(a, at)
	}
	var at spot
	for try := range 40 {
		if parent != 0 && try < 8 {
			beside := s.agent(parent).at
			at = beside.Add(terrain.Heading(a.pick(8)))
			if !s.land.CanStep(beside, at) {
				continue
			}
		} else {
			at.X, at.Y = s.land.Grid.XY(s.task.starts[a.pick(len(s.task.starts))])
		}
		if s.vacant(a, at) {
			return at, nil
		}
	}
	return s.nearestVacant(a, at)
}

// standingCell refuses a point that is in a wall or off the map.
func (s *scene) standingCell(p sim.Point) (spot, error) {
	at, inside := cellAt(s.land.Grid, p)
	place := "the spot " + kit.Rounded(p.X, 2) + ", " + kit.Rounded(p.Y, 2)
	if !inside {
		return at, errors.New(place + " is off the map")
	} else if !s.task.bare.Open(at) {
		return at, errors.New(place + " is inside a wall")
	}
	return at, nil
}

func (s *scene) vacant(a *agent, p spot) bool { return s.land.Open(p) && s.holder(a, p) == nil }

// nearestVacant searches ever larger squares about a cell.
func (s *scene) nearestVacant(a *agent, near spot) (spot, error) {
	if s.vacant(a, near) {
		return near, nil
	}
	for radius := 1; radius <= max(s.land.Bounds.Dx(), s.land.Bounds.Dy()); radius++ {
		for i := range 8 * radius {
			side, along := i&3, (i/4+1)/2*(1-i/4&1*2) // from the middle of each side outwards
			if p := near.Add(terrain.Heading(2 * side).Mul(radius)).Add(terrain.Heading(2*side + 2).Mul(along)); s.vacant(a, p) {
				return p, nil
			}
		}
	}
	return near, errFull
}
