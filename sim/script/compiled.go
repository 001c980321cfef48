package script

import (
	"math"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/fsm"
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
	variables         []*datum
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
	act := func(function starlark.Callable) statement { return c.entry(function, false).statement() }
	read := func(function starlark.Callable) operand { return c.entry(function, true) }
	p.tick, p.over = act(s.hooks[tickHook]), read(s.hooks[overHook]).test()
	for _, function := range s.conditions {
		p.conditions = append(p.conditions, read(function).test())
	}
	for _, function := range s.sensors {
		p.sensors = append(p.sensors, read(function))
	}
	for _, steps := range s.actions {
		p.actions = append(p.actions, [phases]statement{act(steps[enter]), act(steps[update]), act(steps[exit])})
	}
	p.setup, p.solved = act(s.hooks[setupHook]), read(s.hooks[solvedHook]).test()
	for _, function := range s.measures {
		p.measures = append(p.measures, read(function))
	}
	p.variables = c.variables
	return p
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
		p.setup()
		s.runner.Start(p)
		for !s.over {
			s.runner.Tick(p)
			p.tick()
			s.tick++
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
		s.thread.resume()
		for _, variable := range p.variables {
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
