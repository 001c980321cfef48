package script

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A compiler turns a script's functions into closures. Starlark has no recursion,
// so each call is compiled in place, with variables of its own at fixed addresses.
// That makes me a constant, and me.x an address too.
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
	caller      *frame
	function    *starlark.Function
	definition  *resolve.Function
	names       map[*syntax.Ident]operand // by their first binding
	result      *datum
	unsupported bool
}

// within reports whether the function is this frame's or a caller's.
func (f *frame) within(function *starlark.Function) bool {
	return f != nil && (f.function.Position() == function.Position() || f.caller.within(function))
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
	if function == nil {
		return constant(noneDatum())
	}
	s, thread := c.scene, c.scene.thread
	c.reading, c.steps, c.metered, c.own = reading, callSteps, false, new([]*datum)
	body, ok := c.inline(function, []argument{{operand: constant(datum{ref: s.me})}})
	if !ok {
		return computed(func() datum {
			s.reading = reading
			return admit(thread.call(function, s.args))
		})
	}
	steps := c.steps + unwatched // so that the thread watches all that this leaves to the interpreter
	if !c.metered && steps <= maxSteps {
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
	if t.Steps > maxSteps || t.Halted() != nil {
		giveUp()
	}
}

// check gives up on an error.
func check(err error) {
	if err != nil {
		giveUp()
	}
}

// inline compiles a call of one of the script's functions, if it can.
func (c *compiler) inline(callee starlark.Value, args []argument) (operand, bool) {
	function, ok := callee.(*starlark.Function)
	if !ok || c.room < 0 || function.HasVarargs() || function.HasKwargs() || function.NumKwonlyParams() > 0 || c.frame.within(function) {
		return operand{}, false
	}
	f := &frame{caller: c.frame, function: function, definition: c.scene.definitions[placeOf(function.Position())], names: map[*syntax.Ident]operand{}}
	c.frame = f
	defer func() { c.frame = f.caller }()
	prologue := c.bindArguments(function, args)
	for i := range function.NumFreeVars() { // guards may have changed their order
		captured, value := function.FreeVar(i)
		index := slices.IndexFunc(f.definition.FreeVars, func(free *resolve.Binding) bool { return free.First.Name == captured.Name })
		f.names[f.definition.FreeVars[index].First] = c.frozen(value)
	}
	prologue = append(prologue, c.declare(f.definition.Locals[function.NumParams():])...)
	call := c.body(prologue, f.definition.Body)
	return call, !f.unsupported
}

// declare returns the statements that unset some locals, as a call begins.
func (c *compiler) declare(locals []*resolve.Binding) (prologue []statement) {
	for _, local := range locals {
		variable := c.variable()
		c.frame.names[local.First] = operand{at: variable}
		prologue = append(prologue, func() flow {
			variable.ref = nil
			return onward
		})
	}
	return prologue
}

// bindArguments returns the statements that set the parameters, in the order of the arguments.
func (c *compiler) bindArguments(function *starlark.Function, args []argument) (prologue []statement) {
	params := c.frame.definition.Locals[:function.NumParams()]
	bind := func(param *syntax.Ident, value operand) {
		if _, twice := c.frame.names[param]; twice {
			c.unsupported()
		}
		if !value.constant || c.scene.assigned[param] {
			variable := c.variable()
			prologue, value = append(prologue, store(variable, value)), operand{at: variable}
		}
		c.frame.names[param] = value
	}
	for i, arg := range args {
		if arg.name != "" {
			i = slices.IndexFunc(params, func(param *resolve.Binding) bool { return param.First.Name == arg.name })
		}
		if i < 0 || i >= len(params) {
			c.unsupported()
			return nil
		}
		bind(params[i].First, arg.operand)
	}
	for i, param := range params {
		if _, given := c.frame.names[param.First]; !given {
			bind(param.First, c.frozen(function.ParamDefault(i)))
		}
	}
	return prologue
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
		return c.frame.names[bound.First]
	}
}

// global is one of the file that the function under way is in.
func (c *compiler) global(name string) starlark.Value {
	module := c.frame.function.Module()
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
