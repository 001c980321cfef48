package script

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/starbox"
	"github.com/mooreland/mooreland/sim"
)

// agentID is that of the first agent. The others follow.
const agentID sim.ID = 1

type scene struct {
	*task
	router   *router
	thread   *thread
	reading  bool              // the function under way may change nothing
	unboxes  bool              // fields, for compiled code; the interpreter would have to box one at every read
	log      func(line string) // for what is printed, or nil
	steering steeringArgs

	*agent                    // whose function is under way; see turnTo
	self     datum            // its me
	everyone []agent          // the agents, and then common
	agents   []agent          // role by role
	common   *agent           // holds the shared fields
	teams    []*starlark.List // by role
	memories []datum          // of everyone

	progress
	chance  chance
	random  *rand.Rand
	shown   *extent // see Frame; snapshots share it
	drawErr error   // shown, but it ends nothing: drawing must not change an episode
}

var (
	_ fsm.Agent       = (*scene)(nil)
	_ sim.Snapshotter = (*scene)(nil)
	_ sim.Teamed      = (*scene)(nil)
)

// progress is the part of a scene that a plain copy snapshots.
type progress struct {
	tick      int
	over      bool
	err       error
	followers followers
	kept      int64    // bytes put in fields since they were last added up
	printed   []string // the latest first
}

// blankScene has one agent.
func (t *task) blankScene(r *router) *scene { return t.sceneOf(r, []int{0}) }

// sceneOf takes the role of each agent.
func (t *task) sceneOf(r *router, roles []int) *scene {
	s := &scene{task: t, router: r, shown: &extent{}}
	s.populate(roles)
	s.random = rand.New(&s.chance)
	s.thread = newThread(t.heapCeiling, func(line string) {
		if s.log != nil {
			s.log(fmt.Sprint("Tick ", s.tick, ": ", line))
		}
		if !s.reading {
			s.progress.printed = keepLast(s.progress.printed, fmt.Sprint("Tick ", s.tick, ": ", suggest.Shorten(line)))
		}
	})
	s.thread.SetLocal(sceneKey, s)
	return s
}

// heed has the scene end with a context, and print to its log.
func (s *scene) heed(ctx context.Context) {
	s.thread.StopWith(ctx)
	if s.usesPrint {
		s.log = sim.Log(ctx)
	}
}

func (s *scene) reset(layout uint64, agents ...sim.Agent) {
	s.progress = progress{printed: s.world.printed}
	s.chance.reset(layout, s.byLine, len(s.everyone))
	clear(s.memories)
	for i := range s.agents {
		s.agents[i].runner.Load(agents[i].Machine)
	}
}

// each turns to every agent.
func (s *scene) each(do func()) {
	for i := range s.agents {
		s.turnTo(&s.agents[i])
		do()
	}
}

func (s *scene) begin(layout uint64, agents ...sim.Agent) {
	s.reset(layout, agents...)
	s.performShared(setupSharedHook)
	s.each(func() { s.perform(setupHook) })
	s.each(func() { s.runner.Start(s) })
}

// play plays a whole episode of one agent.
func (s *scene) play(m *fsm.Machine, layout uint64, out *sim.Outcome, goOn func(ticks int) bool) {
	s.begin(layout, sim.Agent{Machine: m})
	sim.TickWhile(s, out, goOn)
}

// run calls a function on me. After an error nothing more is called.
func (s *scene) run(function starlark.Callable, reading bool) starlark.Value {
	if function == nil || s.err != nil {
		return starlark.None
	}
	s.reading = reading
	value, err := s.thread.Call(function, s.args)
	s.err = s.placed(function, err)
	return value
}

// placed adds the function's place to an error that has none, such as a wrong number of parameters, and says which agent met it.
func (s *scene) placed(function starlark.Callable, err error) error {
	if err == nil || s.thread.Halted() != nil {
		return err
	}
	if _, has := err.(starbox.PlacedError); !has {
		err = fmt.Errorf("%s: %w", s.where(function), err)
	}
	if s.hasRoles() && s.agent != s.common {
		return fmt.Errorf("%w (me is %s)", err, s.me)
	}
	return err
}

func (s *scene) Enter(action int)  { s.act(action, enter) }
func (s *scene) Update(action int) { s.act(action, update) }
func (s *scene) Exit(action int)   { s.act(action, exit) }

func (s *scene) Tick() {
	if s.Over() {
		return
	}
	s.each(func() { s.choice = s.runner.Sense(s) })
	s.each(func() { s.runner.Act(s.choice, s) })
	s.each(func() { s.perform(tickHook) })
	s.performShared(tickSharedHook)
	s.tick++
	s.followers.age()
	s.over = s.tick >= s.ticks
	s.each(func() { s.over = s.over || s.ask(overHook) })
	s.err = cmp.Or(s.err, s.thread.Halted())
}

func (s *scene) Over() bool { return s.over || s.err != nil }

// looking runs what only looks at the scene. Its error is returned, and does not end the episode.
func (s *scene) looking(look func()) error {
	before := s.err
	look()
	err := s.err
	s.err = before
	return err
}

func (s *scene) Outcome(out *sim.Outcome) { s.AgentOutcome(0, out) }

func (s *scene) AgentOutcome(agent int, out *sim.Outcome) {
	s.turnTo(&s.agents[agent])
	err := s.looking(func() {
		out.Set(s.ask(solvedHook), s.runner)
		for i := range s.measures {
			out.Measures = append(out.Measures, s.measure(i))
		}
	})
	s.addCounts(out)
	out.Err = cmp.Or(s.withOtherWrongAnswers(err), s.drawErr)
}

// addCounts adds the measures that every script has.
func (s *scene) addCounts(out *sim.Outcome) {
	out.Measures = append(out.Measures, float64(s.tick), float64(s.runner.Changes()))
}

// place is me.pos, or else the middle of the map.
func (s *scene) place() (sim.Point, bool) {
	if at, ok := s.me.field("pos").(vec); ok && usablePoint(at.Point) {
		return at.Point, true
	}
	return s.ground.Bounds.Center(), false
}

func (s *scene) Things() []sim.Thing {
	things := make([]sim.Thing, 0, len(s.agents))
	s.each(func() {
		thing := sim.Thing{ID: agentID + sim.ID(s.number), Kind: sim.AgentKind, Label: s.spec.Title, Radius: s.grid.CellSize, Role: s.me.role, Runner: s.runner}
		at, placed := s.place()
		if !placed && !s.usesMap {
			at = s.shown.box.Center()
		}
		if s.hasRoles() {
			thing.Label = s.me.String()
		}
		thing.At = at
		things = append(things, thing)
	})
	return things
}

// readings are the senses at one moment.
type readings struct {
	conditions []bool
	sensors    []float64
}

func (r readings) Condition(number int) bool { return r.conditions[number-1] }
func (r readings) Sensor(number int) float64 { return r.sensors[number-1] }

func (s *scene) Inspect(agent sim.ID) (insight sim.Insight, ok bool) {
	number := int(agent - agentID)
	if number < 0 || number >= len(s.agents) {
		return insight, false
	}
	s.turnTo(&s.agents[number])
	var senses readings
	s.drawErr = cmp.Or(s.drawErr, s.looking(func() {
		for i := range s.conditions {
			senses.conditions = append(senses.conditions, s.Condition(i+1))
		}
		for i := range s.sensors {
			senses.sensors = append(senses.sensors, s.Sensor(i+1))
		}
		insight.Fields = s.inspectorFields()
	}))
	memory, printed := sim.Panel{Title: "Memory", Columns: []string{"Field", "Value"}}, sim.Panel{Title: "Printed"}
	for _, holder := range []*me{s.me, s.common.me} {
		for _, name := range holder.fieldNames() {
			memory.Rows = append(memory.Rows, []string{holder.called() + "." + name, shown(holder.field(name))})
		}
	}
	for _, line := range s.progress.printed {
		printed.Rows = append(printed.Rows, []string{line})
	}
	insight.Senses, insight.Panels = senses, []sim.Panel{memory}
	if printed.Rows != nil {
		insight.Panels = append(insight.Panels, printed)
	}
	s.AgentOutcome(number, &insight.Outcome)
	return insight, true
}

func (s *scene) inspectorFields() (fields []sim.Field) {
	inspect := s.hooks[inspectHook]
	value := s.run(inspect, true)
	lines, ok := value.(*starlark.Dict)
	if !ok {
		if inspect != nil && !s.source.FirstRules {
			s.refuse(inspect, "inspect", value, "which is no dict")
		}
		return nil
	}
	for _, item := range lines.Items()[:min(lines.Len(), maxDeclared)] {
		fields = append(fields, sim.Field{Name: shown(item[0]), Value: shown(item[1])})
	}
	return fields
}

func shown(value starlark.Value) string {
	if f, ok := value.(starlark.Float); ok {
		return textfile.Rounded(float64(f), 2)
	}
	return suggest.Shorten(text(value))
}

func (s *scene) Snapshot() sim.Scene {
	roles := make([]int, len(s.agents))
	for i := range s.agents {
		roles[i] = s.agents[i].me.role
	}
	copied := s.sceneOf(s.router, roles)
	copied.progress, copied.chance, copied.shown = s.progress, s.chance, s.shown
	copied.followers.now, copied.chance.drawn = maps.Clone(s.followers.now), slices.Clone(s.chance.drawn)
	copy(copied.memories, s.memories)
	for i := range s.agents {
		copied.agents[i].runner = s.agents[i].runner.Clone()
	}
	if s.hasRoles() { // see reclaim
		copied.teams = s.teams
		for i, a := range s.everyone {
			copied.everyone[i].me, copied.everyone[i].args = a.me, a.args
		}
	}
	return copied
}
