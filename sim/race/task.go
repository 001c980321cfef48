package race

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const maxCars = 20

type task struct {
	road     *road
	curves   *curves
	params   sim.Values
	enlarged float64 // see enlargement
	laps     int
	offLimit float64
	repairs  []string
	lines    lines
	rivals   func() []entry
	scenery  func() *scenery
}

// NewTask implements [sim.World].
func (World) NewTask(m *mapfmt.Map, params sim.Values) (sim.Task, error) {
	nodes, repairs, err := readNodes(m)
	if err != nil {
		return nil, err
	}
	enlarged := enlargement(params)
	for i, n := range nodes {
		nodes[i].at, nodes[i].radius = n.at.Mul(enlarged), n.radius*enlarged
		if nodes[i].radius > greatestRadius {
			return nil, fmt.Errorf("the road is %g m wide at node %d, too wide for car=%s", 2*n.radius, i+1, params.Text("car"))
		}
	}
	r, err := newRoad(nodes)
	if err != nil && enlarged != 1 {
		return nil, fmt.Errorf("enlarged %g times for car=%s: %w", enlarged, params.Text("car"), err)
	}
	if err != nil {
		return nil, err
	}
	t := &task{road: r, curves: findCurves(r), params: params, enlarged: enlarged, laps: params.Int("laps"), offLimit: params.Float("off_limit"), repairs: repairs}
	t.rivals, t.scenery = sync.OnceValue(t.enterRivals), sync.OnceValue(func() *scenery { return newScenery(r) })
	return t, nil
}

var _ sim.Reviewer = (*task)(nil)

// Warnings implements [sim.Reviewer].
func (t *task) Warnings() []string {
	warnings, m := t.repairs[:len(t.repairs):len(t.repairs)], t.model(sim.Agent{})
	// A model circuit can be just wider than a full-size car, all the way round.
	const roomToSteer = 1.5
	hint := ""
	if t.enlarged == 1 && slices.Max(t.road.radius) < m.width {
		hint = "; for a 1:10 circuit, use --set car=tenth"
	}
	if narrowest := slices.Min(t.road.radius); 2*narrowest < roomToSteer*m.width {
		at, how := t.onMap(t.road.middle[slices.Index(t.road.radius, narrowest)].at), "too narrow for the car"
		if 2*narrowest < m.width {
			how = "narrower than a car"
		}
		return append(warnings, fmt.Sprintf("near (%.0f, %.0f) the road is %s: %.3g m, for a car of %.3g m%s", at.X, at.Y, how, 2*narrowest/t.enlarged, m.width/t.enlarged, hint))
	}
	for _, s := range t.line(sim.Agent{}, m).path {
		if math.Abs(s.curvature) > 1.1*m.tightest {
			return append(warnings, fmt.Sprintf("the bend near (%.0f, %.0f) is tighter than a car can turn; widen it or ease it%s", t.onMap(s.at).X, t.onMap(s.at).Y, hint))
		}
	}
	return warnings
}

func (t *task) model(agent sim.Agent) *model {
	own := func(name string) float64 { return agent.Param(t.params, name) }
	m := &model{mass: own("mass"), length: own("length"), width: own("width"), wheelbase: own("wheelbase"), lock: own("wheel_angle"), grip: own("grip")}
	m.drag, m.tightest = own("drag")/m.mass, math.Tan(m.lock)/m.wheelbase
	for i, speed := range engineSpeeds() {
		m.engine[i] = own("power") * own(engineParam(speed))
	}
	for i := range m.gears {
		m.gears[i] = own("top_speed")
		if i+1 < len(m.gears) {
			m.gears[i] = min(m.gears[i], own(gearParam(i)))
		}
	}
	return m
}

func engineParam(speed float64) string { return "engine_" + strconv.Itoa(int(speed)) }

func gearParam(gear int) string { return "gear_" + strconv.Itoa(gear+1) }

func (t *task) line(agent sim.Agent, m *model) *line {
	const steeringInHand = 0.9
	return t.lines.get(t.road, lineStyle{
		margin: agent.Param(t.params, "edge_margin"), shortness: agent.Param(t.params, "shortness") / 1e4,
		tightest: steeringInHand * m.tightest, width: m.width,
	})
}

// enter makes an agent ready to race, alone or in traffic.
func (t *task) enter(agent sim.Agent, traffic bool) entry {
	own := func(name string) float64 { return agent.Param(t.params, name) }
	e, skill := entry{name: agent.Builtin, model: t.model(agent), driver: machine{}, scored: true}, machineTechnique()
	switch agent.Builtin {
	case basicName:
		e.driver = &basic{
			speeds:    [sharp + 1]float64{straight: e.model.topSpeed(), gentle: own("gentle_speed"), sharp: own("sharp_speed")},
			threshold: own("brake_distance"), brakeFrom: own("brake_from"), curves: t.curves, swing: swingOut(t.road, e.model),
		}
		return e
	case tunedName:
		e.driver, skill = tuned{}, technique{
			lookAhead: own("look_ahead"), lookTime: own("look_time"), damping: own("damping"), preview: own("preview"),
			cornering: own("cornering"), braking: own("braking"), throttle: own("throttle"),
		}
	}
	e.pilot = newPilot(t.line(agent, e.model), e.model, skill, traffic)
	return e
}

// enterRivals returns the world's own cars, the slowest first: the tuned driver with less power and nerve.
func (t *task) enterRivals() (rivals []entry) {
	count := t.params.Int("rivals")
	for i := range count {
		pace := lerp(t.params.Float("rival_pace"), 1, float64(i)/float64(2*count))
		rival := t.enter(sim.Agent{Builtin: tunedName, Own: map[string]float64{
			"power": pace * pace * t.params.Float("power"), "cornering": pace * pace * t.params.Float("cornering"),
		}}, true)
		rival.name, rival.scored = "rival", false
		rivals = append(rivals, rival)
	}
	return rivals
}

// field returns the entries of a race: the agents, and then the rivals.
func (t *task) field(agents []sim.Agent) (entries []entry, err error) {
	count := len(agents) + t.params.Int("rivals")
	for _, agent := range agents {
		entries = append(entries, t.enter(agent, count > 1))
	}
	entries = append(entries, t.rivals()...)
	if need := float64(count+1) * gridSpacing(entries); count > 1 && need > t.road.length {
		return nil, fmt.Errorf("%d cars need a track of %.0f m to line up on, and this one is %.0f m", count, need/t.enlarged, t.road.length/t.enlarged)
	}
	return entries, nil
}

func gridSpacing(entries []entry) (spacing float64) {
	for _, e := range entries {
		spacing = max(spacing, 1.5*e.model.length+2)
	}
	return spacing
}

// start lines the cars up behind the line: the rivals first, and then the agents
// from the last to the first. The layout moves each a little.
func (r *race) start(entries []entry, machines []*fsm.Machine, layout uint64) {
	t, count, spacing := r.task, len(entries), gridSpacing(entries)
	r.now, r.cars, r.led = 0, make([]car, count), make([]bool, count*count)
	for i, e := range entries {
		slot := count - 1 - i
		if !e.scored {
			slot = i - (count - len(t.rivals()))
		}
		jitter := func(k uint64) float64 { return float64(kit.DeriveSeed(layout, uint64(i), k)>>11) / (1 << 53) }
		c := &r.cars[i]
		*c = car{task: t, road: t.road, entry: e, traffic: traffic{gap: math.Inf(1), speedLimit: math.Inf(1)}}
		c.chassis.model = e.model
		if count > 1 {
			c.lane = float64(1 - 2*(slot%2))
		}
		c.park(e.model.length/2+float64((float64(slot)+0.2*jitter(0))*spacing), 0.2*(jitter(1)-0.5))
		if i < len(machines) && machines[i] != nil {
			c.runner = fsm.NewRunner(machines[i])
			c.runner.Start(c)
		}
	}
	for i := range r.cars {
		for j := range i {
			r.led[i*count+j] = r.cars[i].progress > r.cars[j].progress
		}
	}
}

// park puts the car on its own line, so far behind the start and to the left.
func (c *car) park(behind, aside float64) {
	where := c.road.middle.ahead(place{}, -behind/c.road.step)
	s := c.road.middle.at(where)
	s.at = s.aside(c.lane * c.laneOffset(where.index))
	if c.pilot != nil {
		// The line's stations are not abreast of the road's, so it walks there from the start.
		onLine := c.pilot.line.locate(c.road.middle[0].at, 0)
		for i := len(c.road.middle) - 1; i >= where.index; i-- {
			onLine = c.pilot.line.locate(c.road.middle[i].at, onLine.index)
		}
		onLine = c.pilot.line.locate(s.at, onLine.index)
		s, c.onLine = c.pilot.station(onLine, c.lane), onLine.index
	}
	c.pose = pose{s.aside(aside), s.along.Unit()}
	if c.heading == (sim.Point{}) {
		c.heading = kit.Pt(1, 0)
	}
	c.spot = c.road.follow(c.at, where.index, c.width)
	c.progress = c.road.between(where, c.place) - behind
	c.mark = c.progress
}

// laneOffset is how far from the middle a car with no racing line keeps to a side.
func (c *car) laneOffset(station int) float64 { return min(0.45*c.road.radius[station], 1.5*c.width) }

type scorer struct {
	sim.Halt
	race
	entries []entry
	tape    *fsm.Tape
}

var _ sim.FastTask = (*task)(nil)

// NewScorer implements [sim.FastTask]. It keeps the speed plans, and records no traces.
func (t *task) NewScorer(agent sim.Agent) (sim.Scorer, error) {
	entries, err := t.field([]sim.Agent{agent})
	return &scorer{race: race{task: t}, entries: entries}, err
}

var _ sim.Recorder = (*scorer)(nil)

// Record implements [sim.Recorder].
func (s *scorer) Record(tape *fsm.Tape) { s.tape = tape }

// Score implements [sim.Scorer].
func (s *scorer) Score(m *fsm.Machine, layout uint64, out *sim.Outcome) error {
	s.start(s.entries, []*fsm.Machine{m}, layout)
	if m != nil {
		s.cars[0].runner.Record(s.tape)
	}
	for !s.Over() && s.Halted() == nil {
		s.tick()
	}
	s.Outcome(out)
	return s.Halted()
}
