package script

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/starbox"
	"github.com/mooreland/mooreland/sim"
)

const agentID sim.ID = 1

type scene struct {
	*task
	router   *router
	thread   *thread
	me       *me
	args     starlark.Tuple    // only me
	reading  bool              // the function under way may change nothing
	log      func(line string) // for what is printed, or nil
	steering steeringArgs

	progress
	runner  *fsm.Runner
	random  *rand.Rand
	shown   *extent // see Frame; snapshots share it
	drawErr error   // shown, but it ends nothing: drawing must not change an episode
}

var (
	_ fsm.Agent       = (*scene)(nil)
	_ sim.Snapshotter = (*scene)(nil)
)

// progress is the part of a scene that a plain copy snapshots.
type progress struct {
	tick      int
	over      bool
	err       error
	chance    chance
	followers followers
	kept      int64    // bytes put in me since they were last added up
	printed   []string // the latest first
}

func (t *task) blankScene(r *router) *scene {
	s := &scene{task: t, router: r, runner: &fsm.Runner{}, shown: &extent{}}
	s.me, s.random = &me{fields: make([]datum, len(t.fieldSlots), max(len(t.fieldSlots), variablesABlock)), scene: s}, rand.New(&s.chance)
	s.args = starlark.Tuple{s.me}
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

func (s *scene) reset(m *fsm.Machine, layout uint64) {
	s.progress = progress{printed: s.world.printed}
	s.chance.reset(layout, s.byLine)
	clear(s.me.fields)
	s.runner.Load(m)
}

func (s *scene) begin(m *fsm.Machine, layout uint64) {
	s.reset(m, layout)
	s.perform(setupHook)
	s.runner.Start(s)
}

// play plays a whole episode.
func (s *scene) play(m *fsm.Machine, layout uint64, out *sim.Outcome, goOn func(ticks int) bool) {
	s.begin(m, layout)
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

// placed adds the function's place to an error that has none, such as a wrong number of parameters.
func (s *scene) placed(function starlark.Callable, err error) error {
	if _, has := err.(starbox.PlacedError); err != nil && !has && s.thread.Halted() == nil {
		return fmt.Errorf("%s: %w", s.where(function), err)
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
	s.runner.Tick(s)
	s.perform(tickHook)
	s.tick++
	s.followers.age()
	s.over = s.tick >= s.ticks || s.ask(overHook)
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

func (s *scene) Outcome(out *sim.Outcome) {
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
	at, placed := s.place()
	if !placed && !s.usesMap {
		at = s.shown.box.Center()
	}
	return []sim.Thing{{ID: agentID, Kind: sim.AgentKind, Label: s.spec.Title, At: at, Radius: s.grid.CellSize, Runner: s.runner}}
}

// readings are the senses at one moment.
type readings struct {
	conditions []bool
	sensors    []float64
}

func (r readings) Condition(number int) bool { return r.conditions[number-1] }
func (r readings) Sensor(number int) float64 { return r.sensors[number-1] }

func (s *scene) Inspect(agent sim.ID) (insight sim.Insight, ok bool) {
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
	for _, name := range s.me.fieldNames() {
		memory.Rows = append(memory.Rows, []string{"me." + name, shown(s.me.field(name))})
	}
	for _, line := range s.progress.printed {
		printed.Rows = append(printed.Rows, []string{line})
	}
	insight.Senses, insight.Panels = senses, []sim.Panel{memory}
	if printed.Rows != nil {
		insight.Panels = append(insight.Panels, printed)
	}
	s.Outcome(&insight.Outcome)
	return insight, agent == agentID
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
	copied := s.blankScene(s.router)
	copied.progress, copied.runner = s.progress, s.runner.Clone()
	copied.followers.now, copied.shown = maps.Clone(s.followers.now), s.shown
	copy(copied.me.fields, s.me.fields)
	return copied
}
