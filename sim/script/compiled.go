package script

import (
	"math"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/starbox"
	"github.com/mooreland/mooreland/sim"
)

// compiled is a script as Go closures that work on one scene. They accept only
// what the interpreter accepts, with the same result, and give up on all else.
type compiled struct {
	scene                   *scene
	parts                   []compiledPart // by role
	setup, tick             statement
	setupShared, tickShared statement
	solved, over            test
	compiler                *compiler
}

// A compiledPart is a [part], for the agent that the scene has turned to.
type compiledPart struct {
	*compiled
	actions           [][phases]statement
	conditions        []test
	sensors, measures []operand
}

var _ fsm.Agent = (*compiledPart)(nil)

// doubt is the panic that leaves compiled code.
type doubt struct{}

func giveUp() { panic(doubt{}) }

// try reports whether run came to its end without giving up.
func try(run func()) (finished bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (doubt{}) {
			panic(cause)
		}
	}()
	run()
	return true
}

// compile takes what runs in each tick first, since there may not be room for all.
func compile(s *scene) *compiled {
	p, c := &compiled{scene: s, parts: make([]compiledPart, len(s.parts))}, &compiler{scene: s, room: mostCompiled}
	self, shared := c.self(), constant(datum{ref: s.common.me})
	act := func(function starlark.Callable) statement { return c.procedure(self, function, starbox.IsCallable) }
	hook := func(holder operand, hook int) statement {
		return c.procedure(holder, s.hooks[hook], func(value starlark.Value) bool { return value != starlark.None })
	}
	p.tick, p.tickShared, p.over = hook(self, tickHook), hook(shared, tickSharedHook), c.question(s.hooks[overHook])
	for i, part := range s.parts {
		made := &p.parts[i]
		made.compiled = p
		for _, function := range part.conditions {
			made.conditions = append(made.conditions, c.question(function))
		}
		for _, function := range part.sensors {
			made.sensors = append(made.sensors, c.entry(function, true))
		}
		for _, steps := range part.actions {
			made.actions = append(made.actions, [phases]statement{act(steps[enter]), act(steps[update]), act(steps[exit])})
		}
	}
	p.setup, p.setupShared, p.solved = hook(self, setupHook), hook(shared, setupSharedHook), c.question(s.hooks[solvedHook])
	for i, part := range s.parts {
		for _, function := range part.measures {
			p.parts[i].measures = append(p.parts[i].measures, c.entry(function, true))
		}
	}
	p.compiler = c
	return p
}

// procedure compiles a call whose result is only checked.
func (c *compiler) procedure(holder operand, function starlark.Callable, wrong func(starlark.Value) bool) statement {
	call := c.entryOn(holder, function, false)
	if function == nil || c.scene.source.FirstRules {
		return call.statement()
	}
	return func() flow {
		result := call.get().ref
		if _, none := result.(starlark.NoneType); !none && (result == nil || wrong(result)) {
			giveUp()
		}
		return onward
	}
}

// question is [scene.holds].
func (c *compiler) question(function starlark.Callable) test {
	call := c.entry(function, true)
	if call.isBool || function == nil || c.scene.source.FirstRules {
		return call.test()
	}
	return func() bool {
		d := call.get()
		if holds, ok := d.ref.(starlark.Bool); ok {
			return bool(holds)
		}
		holds, ok := asTruth(d.box())
		if !ok {
			giveUp()
		}
		return holds
	}
}

func (p *compiledPart) Condition(number int) bool { return p.conditions[number-1]() }
func (p *compiledPart) Sensor(number int) float64 {
	return p.sensors[number-1].get().reading(math.Inf(1))
}
func (p *compiledPart) Enter(action int)  { p.actions[action-1][enter]() }
func (p *compiledPart) Update(action int) { p.actions[action-1][update]() }
func (p *compiledPart) Exit(action int)   { p.actions[action-1][exit]() }

func (d datum) reading(most float64) float64 {
	if d.isNumber() && math.Abs(d.x) <= most {
		return d.x
	}
	f, ok := asReading(d.box(), most)
	if !ok {
		giveUp()
	}
	return f
}

// play is [scene.play], and reports false if it gave up. A lone agent needs no turns.
func (p *compiled) play(m *fsm.Machine, layout uint64, out *sim.Outcome, goOn func(ticks int) bool) bool {
	s, only, runner := p.scene, &p.parts[0], p.scene.runner
	s.unboxes = true
	finished := try(func() {
		s.reset(layout, sim.Agent{Machine: m})
		s.thread.Restart()
		p.setup()
		runner.Start(only)
		for !s.over {
			s.thread.Restart() // a tick's work is at least that of each call in it
			if s.tick%16 == 0 {
				check(s.thread.Halted())
			}
			runner.Tick(only)
			p.tick()
			s.tick++
			if s.followers.now != nil || s.followers.before != nil {
				s.followers.age()
			}
			s.over = s.tick >= s.ticks || p.over()
			if goOn != nil && !s.over && s.tick%sim.GlanceTicks == 0 {
				only.outcome(out)
				s.over = !goOn(s.tick)
			}
		}
		only.outcome(out)
	})
	s.unboxes = false
	if !finished {
		p.recover()
	}
	return finished
}

// recover clears up after giving up.
func (p *compiled) recover() {
	p.scene.thread.Resume()
	for _, variable := range p.compiler.variables {
		*variable = datum{} // or one that grew too long would be found again
	}
}

// turnTo starts the meter afresh, so that one agent's work never counts against another.
func (p *compiled) turnTo(a *agent) *compiledPart {
	p.scene.turnTo(a)
	p.scene.thread.Restart()
	return &p.parts[max(0, a.me.role)]
}

// begin is [scene.begin], after the reset.
func (p *compiled) begin() {
	s := p.scene
	p.turnTo(s.common)
	p.setupShared()
	for i := range s.agents {
		p.turnTo(&s.agents[i])
		p.setup()
	}
	for i := range s.agents {
		a := &s.agents[i]
		a.runner.Start(p.turnTo(a))
	}
}

// tickAll is [scene.Tick].
func (p *compiled) tickAll() {
	s := p.scene
	if s.tick%16 == 0 {
		check(s.thread.Halted())
	}
	for i := range s.agents {
		a := &s.agents[i]
		a.choice = a.runner.Sense(p.turnTo(a))
	}
	for i := range s.agents {
		a := &s.agents[i]
		a.runner.Act(a.choice, p.turnTo(a))
	}
	for i := 0; i < len(s.agents) && s.hooks[tickHook] != nil; i++ {
		p.turnTo(&s.agents[i])
		p.tick()
	}
	p.turnTo(s.common)
	p.tickShared()
	s.tick++
	s.followers.age()
	s.over = s.tick >= s.ticks
	for i := 0; i < len(s.agents) && !s.over && s.hooks[overHook] != nil; i++ {
		p.turnTo(&s.agents[i])
		s.over = p.over()
	}
}

func (p *compiledPart) outcome(out *sim.Outcome) {
	out.Set(p.solved(), p.scene.runner)
	for _, measure := range p.measures {
		out.Measures = append(out.Measures, measure.get().reading(maxNumber))
	}
	p.scene.addCounts(out)
}
