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
	scene             *scene
	actions           [][phases]statement
	conditions        []test
	sensors, measures []operand
	setup, tick       statement
	solved, over      test
	compiler          *compiler
}

var _ fsm.Agent = (*compiled)(nil)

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

func compile(s *scene) *compiled {
	p, c := &compiled{scene: s}, &compiler{scene: s, room: mostCompiled}
	act := func(function starlark.Callable) statement { return c.procedure(function, starbox.IsCallable) }
	hook := func(hook int) statement {
		return c.procedure(s.hooks[hook], func(value starlark.Value) bool { return value != starlark.None })
	}
	p.tick, p.over = hook(tickHook), c.question(s.hooks[overHook])
	for _, function := range s.conditions {
		p.conditions = append(p.conditions, c.question(function))
	}
	for _, function := range s.sensors {
		p.sensors = append(p.sensors, c.entry(function, true))
	}
	for _, steps := range s.actions {
		p.actions = append(p.actions, [phases]statement{act(steps[enter]), act(steps[update]), act(steps[exit])})
	}
	p.setup, p.solved = hook(setupHook), c.question(s.hooks[solvedHook])
	for _, function := range s.measures {
		p.measures = append(p.measures, c.entry(function, true))
	}
	p.compiler = c
	return p
}

// procedure compiles a call whose result is only checked.
func (c *compiler) procedure(function starlark.Callable, wrong func(starlark.Value) bool) statement {
	call := c.entry(function, false)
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

func (p *compiled) Condition(number int) bool { return p.conditions[number-1]() }
func (p *compiled) Sensor(number int) float64 { return p.sensors[number-1].get().reading(math.Inf(1)) }
func (p *compiled) Enter(action int)          { p.actions[action-1][enter]() }
func (p *compiled) Update(action int)         { p.actions[action-1][update]() }
func (p *compiled) Exit(action int)           { p.actions[action-1][exit]() }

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

// play is [scene.play], and reports false if it gave up.
func (p *compiled) play(m *fsm.Machine, layout uint64, out *sim.Outcome, goOn func(ticks int) bool) bool {
	s := p.scene
	s.me.unboxes = true
	finished := try(func() {
		s.reset(m, layout)
		s.thread.Restart()
		p.setup()
		s.runner.Start(p)
		for !s.over {
			s.thread.Restart() // a tick's work is at least that of each call in it
			if s.tick%16 == 0 {
				check(s.thread.Halted())
			}
			s.runner.Tick(p)
			p.tick()
			s.tick++
			if s.followers.now != nil || s.followers.before != nil {
				s.followers.age()
			}
			s.over = s.tick >= s.ticks || p.over()
			if goOn != nil && !s.over && s.tick%sim.GlanceTicks == 0 {
				p.outcome(out)
				s.over = !goOn(s.tick)
			}
		}
		p.outcome(out)
	})
	s.me.unboxes = false
	if !finished {
		s.thread.Resume()
		for _, variable := range p.compiler.variables {
			*variable = datum{} // or one that grew too long would be found again
		}
	}
	return finished
}

func (p *compiled) outcome(out *sim.Outcome) {
	out.Set(p.solved(), p.scene.runner)
	for _, measure := range p.measures {
		out.Measures = append(out.Measures, measure.get().reading(maxNumber))
	}
	p.scene.addCounts(out)
}
