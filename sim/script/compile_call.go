package script

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// An argument has a name if it is given by one.
type argument struct {
	operand
	name string
}

func splitArgument(e syntax.Expr) (name string, value syntax.Expr) {
	if pair, ok := e.(*syntax.BinaryExpr); ok && pair.Op == syntax.EQ {
		return pair.X.(*syntax.Ident).Name, pair.Y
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
	callee := c.callee(e.Fn)
	if call, ok := c.extremeByKey(builtinName(callee), e.Args); ok {
		return call
	}
	args, values := make([]argument, len(e.Args)), make([]operand, len(e.Args))
	for i, arg := range e.Args {
		name, value := splitArgument(arg)
		values[i] = c.expr(value)
		args[i] = argument{values[i], name}
	}
	if builtin, ok := constantBuiltin(callee); ok && isPositional(e) {
		if call, ok := c.intrinsic(builtin, values, e.Lparen.Line); ok {
			return call
		}
	} else if callee.constant {
		if call, ok := c.inline(callee.at.ref, args); ok {
			return call
		}
	}
	return c.libraryCall(callee, args, e.Lparen.Line)
}

func (c *compiler) callee(e syntax.Expr) operand {
	if method, ok := e.(*syntax.DotExpr); ok && method.Name.Name == "get" {
		return c.attribute(c.readOnly(method.X), "get")
	}
	return c.expr(e)
}

//go:noinline
func (c *compiler) libraryCall(callee operand, args []argument, line int32) operand {
	c.metered = true
	thread, chance, frame, checkGrowth := c.scene.thread, &c.scene.chance, c.frame, c.growthCheck()
	return computed(func() datum {
		function := callee.get().box()
		positional := make(starlark.Tuple, 0, len(args))
		var named []starlark.Tuple
		for _, arg := range args {
			value := arg.get().box()
			if arg.name == "" {
				positional = append(positional, value)
			} else {
				named = append(named, starlark.Tuple{starlark.String(arg.name), value})
			}
		}
		thread.compiledCaller, chance.line = frame, line
		result, err := starlark.Call(&thread.Thread, function, positional, named)
		thread.compiledCaller = nil
		checkGrowth()
		check(thread.Halted())
		return admit(result, err)
	})
}

// extremeByKey compiles min(items, key = lambda item: ...) and max as loops. No other lambda is compiled in a function.
func (c *compiler) extremeByKey(name string, args []syntax.Expr) (operand, bool) {
	if name != "min" && name != "max" || len(args) != 2 {
		return operand{}, false
	}
	first, items := splitArgument(args[0])
	second, function := splitArgument(args[1])
	lambda, ok := function.(*syntax.LambdaExpr)
	if !ok || first != "" || second != "key" || len(lambda.Params) != 1 {
		return operand{}, false
	}
	param, ok := lambda.Params[0].(*syntax.Ident)
	if !ok {
		return operand{}, false
	}
	item, best, bestKey, op := c.variable(), c.variable(), c.variable(), extremeOrder(name)
	c.frame.names[param] = operand{at: item}
	m := c.meter()
	search := c.loop(item, items, func() statement {
		prologue := c.declare(lambda.Function.(*resolve.Function).Locals[1:])
		key := c.expr(lambda.Body)
		return sequence(append(prologue, func() flow {
			k := key.get().defined()
			if !k.isNumber() {
				check(m.sweep(comparing, k.ref, 1))
			}
			if best.ref == nil || m.ordered(op, k, *bestKey) {
				*best, *bestKey = *item, k
			}
			return onward
		})...)
	})
	return computed(func() datum {
		best.ref = nil
		search()
		return best.defined()
	}), true
}
