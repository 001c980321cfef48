package firefighter

import (
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// A scene is the stepwise simulator: any number of agents, acting in turn.
type scene struct {
	site
	crew       []*member
	flameIDs   []sim.ID
	chargerIDs []sim.ID
	lastID     sim.ID
	hired      int
	now        int64
	resting    bool
}

// A member is a body, and what it takes to show one.
type member struct {
	body
	id                     sim.ID
	number                 int
	own                    map[string]float64
	changeLimit, tickLimit int64

	from, to   sim.Point // drawn at the last tick and at this one
	facing     sim.Point
	sprayed    sim.Point
	sprayUntil int64
}

const sprayTicks = 4

// NewScene implements [sim.Task].
func (t *task) NewScene(seed uint64, agents []sim.Agent) (sim.Scene, error) {
	s, err := t.newScene(seed, agents, t)
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (t *task) newScene(seed uint64, agents []sim.Agent, routes planner) (*scene, error) {
	starts, err := t.starts(agents...)
	if err != nil {
		return nil, err
	}
	chargers, flames, starts := t.split(t.layOut(nil, kit.NewStream(seed), starts))
	s := &scene{site: site{task: t, planner: routes, chargers: slices.Clone(chargers)}}
	for range chargers {
		s.chargerIDs = append(s.chargerIDs, s.newID())
	}
	s.findNearestChargers()
	for _, at := range flames {
		s.light(at)
	}
	for i, agent := range agents {
		s.hire(agent, starts[i])
	}
	return s, nil
}

func (s *scene) newID() sim.ID {
	s.lastID++
	return s.lastID
}

func (s *scene) findNearestChargers() {
	s.nearest = nil
	if len(s.chargers) > 1 {
		s.nearest = make([]uint8, len(s.task.region))
		s.task.graph.NewFinder().Nearest(s.nearest, s.chargers)
	}
}

func (s *scene) light(at cell) sim.ID {
	s.flames, s.flameIDs = append(s.flames, flame{at: at}), append(s.flameIDs, s.newID())
	s.burning++
	return s.lastID
}

func (s *scene) hire(agent sim.Agent, at cell) sim.ID {
	s.hired++
	m := &member{id: s.newID(), number: s.hired, own: agent.Own, facing: sim.Point{X: 1}}
	m.site = &s.site
	s.crew = append(s.crew, m)
	m.equip()
	m.begin(agent.Machine, at)
	return m.id
}

func (m *member) equip() {
	m.traits = m.site.task.traitsOf(sim.Agent{Own: m.own})
	m.changeLimit, m.tickLimit = m.site.task.limits(m.stride)
}

func (m *member) begin(machine *fsm.Machine, at cell) {
	m.runner = fsm.NewRunner(machine)
	m.start(at)
	m.plan()
	m.to = m.site.task.grid.Center(at)
	m.from = m.to
}

// Tick implements [sim.Scene].
func (s *scene) Tick() {
	s.now++
	s.resting = true
	timed := s.burning > 0
	for _, m := range s.crew {
		if m.act(s.now) {
			s.resting = false
		}
		if !timed {
			m.ticks-- // waiting for the next fire is no time lost
		}
	}
}

// live is the rules of one tick, and reports whether a transition fired.
func (m *member) live() (fired bool) {
	if held := m.target; (held == noFlame || m.site.flames[held].out) && !m.exhausted() {
		m.target = m.site.claim(0)
		if m.target != held && m.errand == goToFlame {
			m.setOut(goToFlame)
		}
	}
	fired = m.tick()
	if m.exhausted() {
		m.release()
	}
	return fired
}

// act lives one tick to be seen, and reports whether anything happened.
func (m *member) act(now int64) bool {
	grid, held, flamesOut, walked := m.site.task.grid, m.target, m.flamesOut, m.walked
	fired := m.live()
	m.plan()

	m.from = m.to
	if moved := !fired && m.walked != walked; moved {
		m.to = m.place()
	}
	if m.flamesOut > flamesOut {
		m.sprayed, m.sprayUntil = grid.Center(m.doused), now+sprayTicks
		m.face(m.sprayed.Sub(m.to))
	} else if now >= m.sprayUntil-1 {
		m.face(m.to.Sub(m.from))
	}
	return fired || m.from != m.to || m.target != held || now <= m.sprayUntil
}

func (m *member) face(direction sim.Point) {
	if direction != (sim.Point{}) {
		m.facing = direction
	}
}

// place returns where along its route the member has got to.
func (m *member) place() sim.Point {
	grid, costs := m.site.task.grid, m.route.costs
	if m.step+1 >= len(costs) {
		return grid.Center(m.at)
	}
	share := float64(m.walked-costs[m.step]) / float64(costs[m.step+1]-costs[m.step])
	return grid.Center(m.at).Lerp(grid.Center(m.route.cells[m.step+1]), share)
}

// stranded reports whether the member is on an errand that no route serves.
func (m *member) stranded() bool { return m.goal != nowhere && m.planned && len(m.route.cells) == 0 }

// Over implements [sim.Scene].
func (s *scene) Over() bool {
	return s.burning == 0 || !slices.ContainsFunc(s.crew, func(m *member) bool { return m.changes < m.changeLimit && m.ticks < m.tickLimit })
}

// Outcome implements [sim.Scene].
func (s *scene) Outcome(out *sim.Outcome) {
	var sum tally
	var longest int64
	for _, m := range s.crew {
		sum, longest = sum.plus(m.tally, 1), max(longest, m.ticks)
	}
	sum.ticks = longest
	sum.report(out, s.burning == 0, s.crew[0].runner)
}

// Things implements [sim.Scene].
func (s *scene) Things() []sim.Thing {
	grid, radius := s.task.grid, s.radius()
	things := make([]sim.Thing, 0, len(s.crew)+s.burning+len(s.chargers))
	for _, m := range s.crew {
		things = append(things, sim.Thing{ID: m.id, Kind: sim.AgentKind, Label: kit.Numbered("Agent", m.number), At: m.to, Radius: radius, Runner: m.runner})
	}
	for i, f := range s.flames {
		if !f.out {
			things = append(things, sim.Thing{ID: s.flameIDs[i], Kind: flameKind, Label: kit.Numbered("Flame", i+1), At: grid.Center(f.at), Radius: radius})
		}
	}
	for i, at := range s.chargers {
		things = append(things, sim.Thing{ID: s.chargerIDs[i], Kind: chargerKind, Label: "Charger", At: grid.Center(at), Radius: radius})
	}
	return things
}

// radius is how large things are drawn, which the rules do not depend on.
func (s *scene) radius() float64 {
	return 1.3 * math.Max(s.task.grid.CellSize, min(1, s.task.grid.Bounds().Dx()/40))
}

func (s *scene) member(id sim.ID) (*member, bool) {
	index := slices.IndexFunc(s.crew, func(m *member) bool { return m.id == id })
	if index < 0 {
		return nil, false
	}
	return s.crew[index], true
}

// Inspect implements [sim.Scene].
func (s *scene) Inspect(id sim.ID) (sim.Insight, bool) {
	m, ok := s.member(id)
	if !ok {
		return sim.Insight{}, false
	}
	energy := kit.Rounded(float64(m.energy)/energyUnit, 1) + " used"
	if m.battery > 0 {
		energy = fmt.Sprintf("%s of %s left", kit.Rounded(float64(m.battery-m.energy)/energyUnit, 1), kit.Rounded(float64(m.battery)/energyUnit, 1))
	}
	target, way := "none", "none"
	if m.target != noFlame {
		target = kit.Numbered("flame", m.target+1)
	}
	if m.stranded() {
		way = "no route"
	} else if len(m.route.cells) > 0 {
		way = kit.Count(len(m.route.cells)-1-m.step, "cell") + " to go"
	}
	insight := sim.Insight{Senses: &m.body, Fields: []sim.Field{
		{Name: "Tank", Value: fmt.Sprintf("%d of %d", m.charges, m.tank)},
		{Name: "Energy", Value: energy},
		{Name: "Target", Value: target},
		{Name: "Route", Value: way},
	}}
	m.report(&insight.Outcome, s.burning == 0, m.runner)
	return insight, true
}

var _ sim.Snapshotter = (*scene)(nil)

// Snapshot implements [sim.Snapshotter]. Routes and the nearest chargers are
// replaced and never edited, so copies share them.
func (s *scene) Snapshot() sim.Scene {
	c := *s
	c.flames, c.flameIDs = slices.Clone(s.flames), slices.Clone(s.flameIDs)
	c.chargers, c.chargerIDs = slices.Clone(s.chargers), slices.Clone(s.chargerIDs)
	c.crew = make([]*member, len(s.crew))
	for i, m := range s.crew {
		twin := *m
		twin.site, twin.runner = &c.site, m.runner.Clone()
		c.crew[i] = &twin
	}
	return &c
}
