package script

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/starbox"
)

// An argument has a name if it is given by one, or else "*" or "**" if it is spread.
type argument struct {
	operand
	name  string
	inner *routine // in place of an operand
}

const (
	spreadItems = "*"
	spreadPairs = "**"
)

func splitArgument(e syntax.Expr) (name string, value syntax.Expr) {
	if pair, ok := e.(*syntax.BinaryExpr); ok && pair.Op == syntax.EQ {
		return pair.X.(*syntax.Ident).Name, pair.Y
	} else if spread, ok := e.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
		return spread.Op.String(), spread.X
	}
	return "", e
}

func isPositional(call *syntax.CallExpr) bool {
	return !slices.ContainsFunc(call.Args, func(arg syntax.Expr) bool {
		name, _ := splitArgument(arg)
		return name != ""
	})
}

func constantBuiltin(callee operand) (*starlark.Builtin, bool) {
	if !callee.constant {
		return nil, false
	}
	builtin, ok := callee.at.ref.(*starlark.Builtin)
	return builtin, ok
}

// builtinName is empty unless the callee is sure to be a built-in function, and no method.
func builtinName(callee operand) string {
	if builtin, ok := constantBuiltin(callee); ok && builtin.Receiver() == nil {
		return builtin.Name()
	}
	return ""
}

func (c *compiler) call(e *syntax.CallExpr) operand {
	c.steps += callSteps
	line := e.Lparen.Line
	if inner, ok := c.innerRoutine(e.Fn); ok {
		return c.mustInline(inner, c.arguments(e))
	}
	var callee operand
	if dot, ok := e.Fn.(*syntax.DotExpr); ok {
		receiver := c.receiver(dot)
		if !receiver.constant {
			return c.methodCall(receiver, dot.Name.Name, c.arguments(e), line)
		}
		callee = c.attribute(receiver, dot.Name.Name)
	} else {
		callee = c.expr(e.Fn)
	}
	if call, ok := c.orderingByKey(builtinName(callee), e.Args); ok {
		return call
	}
	args := c.arguments(e)
	if builtin, ok := constantBuiltin(callee); ok && isPositional(e) {
		if call, ok := c.intrinsic(builtin, c.values(args), line); ok {
			return call
		}
	} else if callee.constant {
		if call, ok := c.inline(c.routineOf(callee.at.ref), args); ok {
			return call
		}
	}
	return c.valueCall(callee, args, line)
}

func (c *compiler) receiver(method *syntax.DotExpr) operand {
	if method.Name.Name == "get" {
		return c.readOnly(method.X)
	}
	return c.expr(method.X)
}

func (c *compiler) arguments(e *syntax.CallExpr) []argument {
	args := make([]argument, len(e.Args))
	for i, arg := range e.Args {
		name, value := splitArgument(arg)
		if inner, ok := c.innerRoutine(value); ok {
			args[i] = argument{inner.whenDefined(), name, inner}
		} else {
			args[i] = argument{operand: c.expr(value), name: name}
		}
	}
	return args
}

// values is for arguments that must each have one.
func (c *compiler) values(args []argument) []operand {
	values := make([]operand, len(args))
	for i, arg := range args {
		values[i] = arg.operand
		if arg.inner != nil {
			values[i] = c.unsupported()
		}
	}
	return values
}

// mostCallees is how many functions are compiled for a call whose function is known only as it runs.
const mostCallees = 16

// valueCall compiles a call that cannot be made in place now. A function of the script is compiled when it turns up.
//
//go:noinline
func (c *compiler) valueCall(callee operand, args []argument, line int32) operand {
	site := c.callSite(args, line)
	if short := c.meter().shortFunction(builtinName(callee)); short != nil {
		return computed(func() datum {
			withFunction := site.load()
			if result := short(site.call); result.ref != nil {
				return result
			}
			return site.finish(callee.at.ref, withFunction, false)
		})
	} else if callee.constant {
		return computed(func() datum { return site.finish(callee.at.box(), site.load(), false) })
	}
	dispatch := c.dispatcher(site)
	return computed(func() datum { return dispatch(callee.get().box(), false) })
}

// dispatcher returns what calls any function at a site.
func (c *compiler) dispatcher(site *callSite) func(function starlark.Value, costly bool) datum {
	var functions []*starlark.Function
	var calls []func() datum // nil for one that is left to the interpreter
	reading, own, thread := c.reading, c.own, c.scene.thread
	compile := func(function *starlark.Function) func() datum {
		c.reading, c.own, c.frame, c.steps = reading, own, site.frame, 0
		call, ok := c.inline(c.routineOf(function), site.args)
		steps := c.steps
		c.frame = nil
		if !ok {
			return nil
		}
		return func() datum {
			thread.charge(steps)
			return call.get()
		}
	}
	return func(callee starlark.Value, costly bool) datum {
		if function, ok := callee.(*starlark.Function); ok {
			i := slices.Index(functions, function)
			if i < 0 && len(functions) < mostCallees && isSettled(function, 3) {
				i, functions, calls = len(functions), append(functions, function), append(calls, compile(function))
			}
			if i >= 0 && calls[i] != nil {
				return calls[i]()
			}
		}
		return site.finish(callee, site.load(), costly)
	}
}

// isSettled reports that nothing in a value can change, looking only so deep. A function's
// free variables cannot be set again, since no interpreted call is under way while compiled code runs.
func isSettled(value starlark.Value, depth int) bool {
	switch value.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set:
		return starbox.IsFrozen(value)
	case starlark.Tuple, *starlark.Function, *starlark.Builtin:
		parts := starbox.Inside(value).Other
		return depth > 0 && len(parts) <= 16 && !slices.ContainsFunc(parts, func(part starlark.Value) bool { return !isSettled(part, depth-1) })
	}
	return true
}

//go:noinline
func (c *compiler) methodCall(receiver operand, name string, args []argument, line int32) operand {
	site, costly := c.callSite(args, line), starbox.IsCostlyMethod(name)
	dispatch, short := c.dispatcher(site), c.shortMethod(name, site)
	return computed(func() datum {
		of := receiver.get()
		if short != nil {
			if result := short(of.ref); result.ref != nil {
				return result
			}
		}
		holder, ok := of.box().(starlark.HasAttrs)
		if !ok {
			giveUp()
		}
		method, err := holder.Attr(name)
		return dispatch(admit(method, err).box(), costly)
	})
}
