package race

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/track"
)

const maxCars = 20

type task struct {
	road       *track.Road
	params     sim.Values
	enlarged   float64 // see enlargement
	laps       int
	offLimit   float64
	repairs    []string
	firstRules bool
	rivals     func() ([]entry, error)
	scenery    func() *scenery
}

// NewTask implements [sim.World].
func (w World) NewTask(m *mapfmt.Map, params sim.Values) (sim.Task, error) {
	chain, err := readChain(m)
	if err != nil {
		return nil, err
	}
	nodes, enlarged := chain.nodes, enlargement(params)
	for i, n := range nodes {
		nodes[i].At, nodes[i].Radius = n.At.Mul(enlarged), n.Radius*enlarged
		if nodes[i].Radius > track.GreatestRadius {
			return nil, fmt.Errorf("the road is %g m wide at node %d, too wide for car=%s", 2*n.Radius, i+1, params.Text("car"))
		}
	}
	r, err := chain.road()
	if err != nil && enlarged != 1 {
		return nil, fmt.Errorf("enlarged %g times for car=%s: %w", enlarged, params.Text("car"), err)
	}
	if err != nil {
		return nil, err
	}
	t := &task{road: r, firstRules: w.firstRules, params: params, enlarged: enlarged, laps: params.Int("laps"), offLimit: params.Float("off_limit"), repairs: chain.repairs}
	t.rivals, t.scenery = sync.OnceValues(t.enterRivals), sync.OnceValue(func() *scenery { return newScenery(r) })
	return t, nil
}

var _ sim.Reviewer = (*task)(nil)

// Warnings implements [sim.Reviewer].
func (t *task) Warnings() []string {
	warnings, m := t.repairs[:len(t.repairs):len(t.repairs)], t.model(sim.Agent{})
	// A model circuit can be just wider than a full-size car, all the way round.
	const roomToSteer = 1.5
	hint := ""
	if t.enlarged == 1 && slices.Max(t.road.Radius) < m.Width {
		hint = "; for a 1:10 circuit, use --set car=tenth"
	}
	if narrowest := slices.Min(t.road.Radius); 2*narrowest < roomToSteer*m.Width {
		at, how := t.onMap(t.road.Middle[slices.Index(t.road.Radius, narrowest)].At), "too narrow for the car"
		if 2*narrowest < m.Width {
			how = "narrower than a car"
		}
		return append(warnings, fmt.Sprintf("near (%.0f, %.0f) the road is %s: %.3g m, for a car of %.3g m%s", at.X, at.Y, how, 2*narrowest/t.enlarged, m.Width/t.enlarged, hint))
	}
	tuned, err := t.enter(sim.Agent{Builtin: tunedName})
	if err != nil {
		return append(warnings, err.Error())
	}
	for _, s := range tuned.plan.Route() {
		if math.Abs(s.Curvature) > 1.1*m.Tightest() {
			return append(warnings, fmt.Sprintf("the bend near (%.0f, %.0f) is tighter than a car can turn; widen it or ease it%s", t.onMap(s.At).X, t.onMap(s.At).Y, hint))
		}
	}
	return warnings
}

// enterRivals returns the world's own cars, the slowest first: the tuned driver with less power and nerve.
func (t *task) enterRivals() (rivals []entry, err error) {
	count := t.params.Int("rivals")
	for i := range count {
		pace := kit.Lerp(t.params.Float("rival_pace"), 1, float64(i)/float64(2*count))
		rival, err := t.enter(sim.Agent{Builtin: tunedName, Own: map[string]float64{
			"power": pace * pace * t.params.Float("power"), "cornering": pace * pace * t.params.Float("cornering"),
		}})
		if err != nil {
			return nil, err
		}
		rival.name, rival.scored = "rival", false
		rivals = append(rivals, rival)
	}
	return rivals, nil
}

// field returns the entries of a race: the agents, and then the rivals.
func (t *task) field(agents []sim.Agent) (entries []entry, err error) {
	count := len(agents) + t.params.Int("rivals")
	for _, agent := range agents {
		e, err := t.enter(agent)
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	rivals, err := t.rivals()
	if err != nil {
		return nil, err
	}
	entries = append(entries, rivals...)
	if need := float64(count+1) * gridSpacing(entries); count > 1 && need > t.road.Length {
		return nil, fmt.Errorf("%d cars need a track of %.0f m to line up on, and this one is %.0f m", count, need/t.enlarged, t.road.Length/t.enlarged)
	}
	return entries, nil
}

func gridSpacing(entries []entry) (spacing float64) {
	for _, e := range entries {
		spacing = max(spacing, 1.5*e.plan.Model().Length+2)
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
			slot = i - (count - t.params.Int("rivals"))
		}
		jitter := func(k uint64) float64 { return float64(kit.DeriveSeed(layout, uint64(i), k)>>11) / (1 << 53) }
		c := &r.cars[i]
		lane, behind := 0, e.plan.Model().Length/2+float64((float64(slot)+0.2*jitter(0))*spacing)
		if count > 1 {
			lane = 1 - 2*(slot%2)
		}
		*c = car{task: t, road: t.road, entry: e, driver: *e.plan.Grid(behind, lane, 0.2*(jitter(1)-0.5))}
		c.chassis = chassis{Model: c.driver.Model, State: c.driver.State}
		c.progress = t.road.Between(t.road.Middle.Ahead(track.Place{}, -behind/t.road.Step), c.driver.Place) - behind
		c.mark = c.progress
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
