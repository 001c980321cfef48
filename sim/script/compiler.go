package script

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/starbox"
)

// A compiler turns a script's functions into closures. Starlark has no recursion,
// so each call is compiled in place, with variables of its own at fixed addresses.
// That makes a lone agent's me a constant, and me.x an address too. With roles, one closure serves all of a role's agents in turn.
type compiler struct {
	scene     *scene
	room      int      // for more nodes, since calls in calls can multiply
	variables []*datum // all so far
	spare     []datum
	globals   map[*starlark.Module]starlark.StringDict

	// Of the entry under way.
	reading bool
	steps   uint64    // the most that the interpreter could count, but for the turns of loops
	metered bool      // more steps are counted as it runs
	own     *[]*datum // its variables
	frame   *frame
}

const mostCompiled = 100_000

// Variables made one by one would share cache lines with what other cores read.
const variablesABlock = 256

// Upper bounds of the interpreter's count, which is 10 for entering a function,
// for coming back from one, and for any jump backwards in its bytecode.
const (
	callSteps   = 20
	branchSteps = 20
)

// A frame is one call of a function.
type frame struct {
	caller *frame
	*routine
	names       map[*syntax.Ident]operand  // by their first binding
	inner       map[*syntax.Ident]*routine // those of the names that stand for one
	markers     []*datum                   // of its inner functions
	result      *datum
	unsupported bool
}

// within reports whether the function is this frame's or a caller's.
func (f *frame) within(function place) bool {
	return f != nil && (placeOf(f.definition.Pos) == function || f.caller.within(function))
}

// holder returns the frame that has a local or free variable.
func (f *frame) holder(first *syntax.Ident) *frame {
	if _, has := f.names[first]; has || f.outer == nil {
		return f
	}
	return f.outer.holder(first)
}

// unsupported leaves the function under way to the interpreter.
func (c *compiler) unsupported() operand {
	c.frame.unsupported = true
	return operand{at: &datum{}}
}

// spend reports whether to compile one more node.
func (c *compiler) spend() bool {
	c.room--
	if c.room < 0 {
		c.unsupported()
	}
	return !c.frame.unsupported
}

func (c *compiler) variable() *datum {
	if len(c.spare) == 0 {
		c.spare = make([]datum, variablesABlock)
	}
	variable := &c.spare[0]
	c.spare = c.spare[1:]
	c.variables, *c.own = append(c.variables, variable), append(*c.own, variable)
	return variable
}

// entry compiles a call on me, as [scene.run] makes it.
func (c *compiler) entry(function starlark.Callable, reading bool) operand {
	return c.entryOn(c.self(), function, reading)
}

func (c *compiler) entryOn(holder operand, function starlark.Callable, reading bool) operand {
	if function == nil {
		return constant(noneDatum())
	}
	s, thread := c.scene, c.scene.thread
	c.reading, c.steps, c.metered, c.own = reading, callSteps, false, new([]*datum)
	body, ok := c.inline(c.routineOf(function), []argument{{operand: holder}})
	if !ok {
		return computed(func() datum {
			s.reading = reading
			return admit(thread.Call(function, s.args))
		})
	}
	steps := c.steps + starbox.Unwatched // so that the thread watches all that this leaves to the interpreter
	if !c.metered && steps <= starbox.MaxSteps {
		return body
	}
	return computed(func() datum {
		s.reading, thread.Steps = reading, steps
		result := body.get()
		thread.charge(0)
		return result
	})
}

// charge gives up if the interpreter might have run out of steps.
func (t *thread) charge(steps uint64) {
	const short = 20_000
	t.Steps += steps
	if t.Steps > short {
		t.look()
	}
}

// look also gives up if the work is called off.
func (t *thread) look() {
	if t.Steps > starbox.MaxSteps || t.Halted() != nil {
		giveUp()
	}
}

// check gives up on an error.
func check(err error) {
	if err != nil {
		giveUp()
	}
}

// declare returns the statements that unset some locals, as a call begins.
func (c *compiler) declare(locals []*resolve.Binding) (prologue []statement) {
	for _, local := range locals {
		variable := c.variable()
		c.frame.names[local.First] = operand{at: variable}
		prologue = append(prologue, unset(variable))
	}
	return prologue
}

func unset(variable *datum) statement {
	return func() flow {
		variable.ref = nil
		return onward
	}
}

// body compiles a function's statements into what it returns.
func (c *compiler) body(prologue []statement, statements []syntax.Stmt) operand {
	result, last := c.variable(), constant(noneDatum())
	c.frame.result = result
	final, returns := statements[len(statements)-1].(*syntax.ReturnStmt)
	if returns {
		statements = statements[:len(statements)-1]
	}
	all := append(prologue, c.statements(statements)...)
	if returns && final.Result != nil {
		last = c.expr(final.Result)
	}
	for _, marker := range c.frame.markers {
		all = append([]statement{unset(marker)}, all...)
	}
	if len(all) == 0 {
		return last
	}
	return computed(func() datum {
		for _, run := range all {
			if run() == returned {
				return *result
			}
		}
		return last.get()
	})
}

// frozen compiles a value from loading: a global, a free variable or a default.
func (c *compiler) frozen(value starlark.Value) operand {
	if value == nil || tooLong(value) {
		return c.unsupported()
	}
	return constant(unbox(value))
}

func (c *compiler) name(name *syntax.Ident) operand {
	switch bound := binding(name); bound.Scope {
	case resolve.Global:
		return c.frozen(c.global(name.Name))
	case resolve.Predeclared:
		return c.frozen(c.scene.predeclared[name.Name])
	case resolve.Universal:
		return c.frozen(starlark.Universe[name.Name])
	default:
		holder := c.frame.holder(bound.First)
		if holder.inner[bound.First] != nil { // which has no value here
			return c.unsupported()
		}
		return holder.names[bound.First]
	}
}

// global is one of the file that the function under way is in.
func (c *compiler) global(name string) starlark.Value {
	module := c.frame.module
	if c.globals == nil {
		c.globals = map[*starlark.Module]starlark.StringDict{}
	}
	if c.globals[module] == nil {
		c.globals[module] = module.Globals()
	}
	return c.globals[module][name]
}

func (c *compiler) meter() *meter { return &c.scene.thread.meter }

// growthCheck returns what must follow anything that may have lengthened a value in place.
func (c *compiler) growthCheck() func() {
	variables := c.own
	return func() {
		for _, variable := range *variables {
			switch variable.ref.(type) {
			case *starlark.List, *starlark.Dict, *starlark.Set:
				if tooLong(variable.ref) {
					giveUp()
				}
			}
		}
	}
}
