package script

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/sim"
)

const agentID sim.ID = 1

type scene struct {
	*task
	router  *router
	thread  *thread
	me      *me
	args    starlark.Tuple // only me
	reading bool           // the function under way may change nothing

	progress
	runner  *fsm.Runner
	random  *rand.Rand
	drawErr error // shown, but it ends nothing: drawing must not change an episode
}

var (
	_ fsm.Agent       = (*scene)(nil)
	_ sim.Snapshotter = (*scene)(nil)
)

// progress is the part of a scene that a plain copy snapshots.
type progress struct {
	tick    int
	over    bool
	err     error
	chance  chance
	printed []string // the latest first
}

func (t *task) blankScene(r *router) *scene {
	s := &scene{task: t, router: r, runner: &fsm.Runner{}}
	s.me, s.random = &me{fields: make([]datum, len(t.fieldSlots), max(len(t.fieldSlots), variablesABlock)), scene: s}, rand.New(&s.chance)
	s.args = starlark.Tuple{s.me}
	s.thread = newThread(func(line string) {
		if !s.reading {
			s.progress.printed = keepLast(s.progress.printed, fmt.Sprint("Tick ", s.tick, ": ", line))
		}
	})
	s.thread.SetLocal(sceneKey, s)
	return s
}

func (s *scene) reset(m *fsm.Machine, layout uint64) {
	s.progress = progress{printed: s.world.printed}
	s.chance.reset(layout, s.byLine)
	clear(s.me.fields)
	s.runner.Load(m)
}

func (s *scene) begin(m *fsm.Machine, layout uint64) {
	s.reset(m, layout)
	s.act(s.hooks[setupHook])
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
	value, err := s.thread.call(function, s.args)
	s.err = s.placed(function, err)
	return value
}

// placed adds the function's place to an error that has none, such as a wrong number of parameters.
func (s *scene) placed(function starlark.Callable, err error) error {
	if err != nil && !strings.HasPrefix(err.Error(), s.source.Name) {
		return fmt.Errorf("%s: %w", s.where(function), err)
	}
	return err
}

func (s *scene) where(function starlark.Callable) string {
	if defined, ok := function.(*starlark.Function); ok {
		return defined.Position().String()
	}
	return s.source.Name
}

func (s *scene) act(function starlark.Callable) { s.run(function, false) }

func (s *scene) holds(function starlark.Callable) bool { return bool(s.run(function, true).Truth()) }

// asReading takes a truth for 0 or 1.
func asReading(value starlark.Value, most float64) (float64, bool) {
	switch value {
	case starlark.False:
		return 0, true
	case starlark.True:
		return 1, true
	}
	f, ok := starlark.AsFloat(value)
	return f, ok && math.Abs(f) <= most
}

func (s *scene) read(function starlark.Callable, kind, name string, most float64) float64 {
	value := s.run(function, true)
	if f, ok := asReading(value, most); ok {
		return f
	}
	s.err = cmp.Or(s.err, fmt.Errorf("%s: the %s %q gave %s, which is no usable number", s.where(function), kind, name, suggest.Shorten(value.String())))
	return 0
}

func (s *scene) Condition(number int) bool { return s.holds(s.conditions[number-1]) }

func (s *scene) Sensor(number int) float64 {
	return s.read(s.sensors[number-1], "sensor", s.spec.Sensors[number-1].Name, math.Inf(1))
}

func (s *scene) Enter(action int)  { s.act(s.actions[action-1][enter]) }
func (s *scene) Update(action int) { s.act(s.actions[action-1][update]) }
func (s *scene) Exit(action int)   { s.act(s.actions[action-1][exit]) }

func (s *scene) Tick() {
	if s.Over() {
		return
	}
	s.runner.Tick(s)
	s.act(s.hooks[tickHook])
	s.tick++
	s.over = s.tick >= s.ticks || s.holds(s.hooks[overHook])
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
		out.Set(s.holds(s.hooks[solvedHook]), s.runner)
		for i, measure := range s.measures {
			out.Measures = append(out.Measures, s.read(measure, "measure", s.spec.Measures[i].Name, maxNumber))
		}
	})
	s.addCounts(out)
	out.Err = cmp.Or(err, s.drawErr)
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
	at, _ := s.place()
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
		if fields, ok := s.run(s.hooks[inspectHook], true).(*starlark.Dict); ok {
			for _, item := range fields.Items()[:min(fields.Len(), maxDeclared)] {
				insight.Fields = append(insight.Fields, sim.Field{Name: shown(item[0]), Value: shown(item[1])})
			}
		}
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

func shown(value starlark.Value) string {
	if f, ok := value.(starlark.Float); ok {
		return textfile.Rounded(float64(f), 2)
	}
	return suggest.Shorten(text(value))
}

func (s *scene) Snapshot() sim.Scene {
	copied := s.blankScene(s.router)
	copied.progress, copied.runner = s.progress, s.runner.Clone()
	copy(copied.me.fields, s.me.fields)
	return copied
}
