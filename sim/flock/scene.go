package flock

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/steer"
)

// firstBird is the ID of bird 0. Hunters and objects count from 1.
const firstBird sim.ID = 1 << 30

type scene struct {
	task    *task
	source  *rand.PCG
	random  *rand.Rand
	weights [urgeCount]float64
	view    float64

	bodies      []steer.Body // of the birds
	birds       []bird
	spareBodies []steer.Body // for regroup
	spareBirds  []bird
	index       steer.Index
	hunters     []*hunter
	objects     []sim.ID // of the task's
	lastID      sim.ID

	now, caught, bumps int
	strikes            [8]strike // the latest
}

// A strike is where and when a bird was caught.
type strike struct {
	at   sim.Point
	tick int
}

// NewScene implements [sim.Task].
func (t *task) NewScene(layout uint64, agents []sim.Agent) (sim.Scene, error) {
	s := &scene{task: t, source: rand.NewPCG(kit.DeriveSeed(layout, 0), kit.DeriveSeed(layout, 1)), view: t.params.Float("view")}
	s.random = rand.New(s.source)
	for k, urge := range urges() {
		s.weights[k] = t.params.Float(urge.name)
	}
	count := t.params.Int("birds")
	s.bodies, s.birds = make([]steer.Body, count), make([]bird, count)
	s.spareBodies, s.spareBirds = slices.Clone(s.bodies), slices.Clone(s.birds)
	for i := range s.bodies {
		s.birds[i].id = firstBird + sim.ID(i)
		s.hatch(i)
	}
	for i, agent := range agents {
		at := t.freeSpot(s.random, hunterSize*t.bird.Radius)
		if agent.At != nil {
			at = *agent.At
		}
		if _, err := s.hire(agent, at); err != nil {
			return nil, fmt.Errorf("agent %d: %w", i+1, err)
		}
	}
	for range t.ground.Objects {
		s.objects = append(s.objects, s.newID())
	}
	s.sense()
	return s, nil
}

func (s *scene) newID() sim.ID {
	s.lastID++
	return s.lastID
}

// hatch puts a bird at a random spot, out of the hunters' sight if one is soon found.
func (s *scene) hatch(i int) {
	b := s.task.bird
	for range 8 {
		b.At = s.task.freeSpot(s.random, b.Radius)
		if !slices.ContainsFunc(s.hunters, func(h *hunter) bool { return h.At.Dist(b.At) < h.sight }) {
			break
		}
	}
	b.Heading = kit.Polar(1, 2*math.Pi*s.random.Float64())
	s.bodies[i], s.birds[i] = b, bird{id: s.birds[i].id, before: b.At}
}

func (s *scene) room(at sim.Point, radius float64) error {
	if s.task.obstacles.Touches(at, radius) {
		return fmt.Errorf("there is no room at (%s, %s)", kit.Rounded(at.X, 2), kit.Rounded(at.Y, 2))
	}
	return nil
}

func (s *scene) hire(agent sim.Agent, at sim.Point) (sim.ID, error) {
	if err := s.room(at, 0); err != nil {
		return 0, err
	}
	h := &hunter{Body: steer.Body{At: at, Heading: kit.Pt(1, 0)}, id: s.newID(), agent: agent}
	h.begin(s)
	s.hunters = append(s.hunters, h)
	return h.id, nil
}

// sense brings what everyone sees up to date.
func (s *scene) sense() {
	s.index.Build(s.bodies, s.view)
	for _, h := range s.hunters {
		h.look(s)
	}
}

// Tick implements [sim.Scene].
func (s *scene) Tick() {
	s.now++
	s.fly()
	for _, h := range s.hunters {
		h.tick(s)
		if !h.sprinting || h.prey < 0 {
			continue
		}
		// They may pass through each other within a tick.
		from, to := s.birds[h.prey].before.Sub(h.before), s.bodies[h.prey].At.Sub(h.At)
		if kit.NearestOnSegment(sim.Point{}, from, to).Len() < h.Radius+s.task.bird.Radius {
			s.strikes[s.caught%len(s.strikes)] = strike{s.bodies[h.prey].At, s.now}
			h.caught, s.caught = h.caught+1, s.caught+1
			s.hatch(h.prey)
		}
	}
	if s.now%16 == 0 {
		s.regroup()
	}
	s.sense()
}

// Over implements [sim.Scene].
func (s *scene) Over() bool { return s.caught >= s.task.catches || s.now >= s.task.ticks }

// Outcome implements [sim.Scene].
func (s *scene) Outcome(out *sim.Outcome) { s.share(out, s.hunters[0], s.caught) }

func (s *scene) share(out *sim.Outcome, h *hunter, caught int) {
	out.Set(caught >= s.task.catches, h.runner, float64(caught), float64(s.now)*tickSeconds, s.order(), float64(s.bumps))
}

// Things implements [sim.Scene].
func (s *scene) Things() []sim.Thing {
	things := make([]sim.Thing, 0, len(s.hunters)+len(s.objects)+len(s.bodies))
	for i, h := range s.hunters {
		things = append(things, sim.Thing{ID: h.id, Kind: sim.AgentKind, Label: kit.Numbered("Hunter", i+1), At: h.At, Radius: 2.5 * h.Radius, Runner: h.runner, Action: h.action})
	}
	boulders := s.task.boulders
	for i, object := range s.task.ground.Objects {
		thing := sim.Thing{ID: s.objects[i], Kind: object.Kind, Label: "Waypoint", At: object.At}
		if object.Kind == boulderKind {
			thing.Label, thing.Radius, boulders = "Boulder", boulders[0].Radius, boulders[1:]
		}
		things = append(things, thing)
	}
	for i := range s.bodies {
		things = append(things, sim.Thing{ID: s.birds[i].id, Kind: birdKind, Label: "Bird", At: s.bodies[i].At, Radius: 2 * s.bodies[i].Radius})
	}
	return things
}

func (s *scene) hunter(id sim.ID) (*hunter, bool) {
	for _, h := range s.hunters {
		if h.id == id {
			return h, true
		}
	}
	return nil, false
}

func (s *scene) bird(id sim.ID) (int, bool) {
	i := slices.IndexFunc(s.birds, func(b bird) bool { return b.id == id })
	return i, i >= 0
}

// Inspect implements [sim.Scene].
func (s *scene) Inspect(id sim.ID) (sim.Insight, bool) {
	if i, ok := s.bird(id); ok {
		return s.inspectBird(i), true
	}
	h, ok := s.hunter(id)
	if !ok {
		return sim.Insight{}, false
	}
	insight := sim.Insight{Senses: h, Fields: []sim.Field{
		{Name: "Speed", Value: kit.Rounded(h.Velocity.Len()/tickSeconds, 1)},
		{Name: "Caught", Value: strconv.Itoa(h.caught)},
	}, Panels: []sim.Panel{s.flockPanel()}}
	s.share(&insight.Outcome, h, h.caught)
	return insight, true
}

func (s *scene) inspectBird(i int) sim.Insight {
	var room [mostNeighbours]steer.Body
	return sim.Insight{Fields: []sim.Field{
		{Name: "Speed", Value: kit.Rounded(s.bodies[i].Velocity.Len()/tickSeconds, 1)},
		{Name: "Neighbours", Value: strconv.Itoa(len(s.index.Near(s.bodies[i].At, i, room[:])))},
		{Name: "Alarmed", Value: map[bool]string{false: "no", true: "yes"}[s.birds[i].alarmed]},
	}, Panels: []sim.Panel{s.flockPanel()}}
}

// flockPanel averages the urges over a sample of the birds.
func (s *scene) flockPanel() sim.Panel {
	var room [mostNeighbours]steer.Body
	var strength, felt [urgeCount]float64
	count := 0.0
	for i := 0; i < len(s.bodies); i, count = i+1+len(s.bodies)/200, count+1 {
		for k, force := range s.urgesOf(i, new(s.bodies[i]), s.index.Near(s.bodies[i].At, i, room[:])) {
			strength[k] += force.Len() / s.task.bird.MaxForce
			if force != (sim.Point{}) {
				felt[k]++
			}
		}
	}
	panel := sim.Panel{Title: "Flock", Columns: []string{"Urge", "Weight", "Felt by", "Force"}}
	for k, urge := range urges() {
		panel.Rows = append(panel.Rows, []string{urge.name, kit.FormatNumber(s.weights[k]), fmt.Sprintf("%.0f %%", 100*felt[k]/count), fmt.Sprintf("%.0f %%", 100*strength[k]/count)})
	}
	return panel
}

var _ sim.Adjustable = (*scene)(nil)

// Adjust implements [sim.Adjustable].
func (s *scene) Adjust(agent sim.ID, name string, value float64) error {
	all := urges()
	switch k := slices.IndexFunc(all[:], func(u urge) bool { return u.name == name }); {
	case agent == 0 && k >= 0:
		s.weights[k] = value
	case agent == 0 && name == "view":
		s.view = value
		s.sense()
	default:
		return fmt.Errorf("%s cannot change as the flock flies", name)
	}
	return nil
}

var _ sim.Snapshotter = (*scene)(nil)

// Snapshot implements [sim.Snapshotter].
func (s *scene) Snapshot() sim.Scene {
	twin := *s
	twin.source, twin.index, twin.hunters, twin.spareBodies, twin.spareBirds = new(*s.source), steer.Index{}, nil, nil, nil
	twin.random = rand.New(twin.source)
	twin.bodies, twin.birds, twin.objects = slices.Clone(s.bodies), slices.Clone(s.birds), slices.Clone(s.objects)
	for _, h := range s.hunters {
		h = new(*h)
		if h.runner != nil {
			h.runner = h.runner.Clone()
		}
		twin.hunters = append(twin.hunters, h)
	}
	twin.index.Build(twin.bodies, twin.view)
	return &twin
}
