package script

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/starbox"
)

// turn compiles the body of a loop, and returns the steps to charge before each turn.
func (c *compiler) turn(compile func() statement) (body statement, steps uint64) {
	before := c.steps
	body = compile()
	steps = c.steps - before + branchSteps
	c.steps, c.metered = before+branchSteps, true
	return body, steps
}

// afterLoop is where to go when a turn has ended the loop.
func (f flow) afterLoop() flow {
	if f == returned {
		return returned
	}
	return onward
}

func (f flow) endsLoop() bool { return f >= broken }

func (c *compiler) whileLoop(s *syntax.WhileStmt) statement {
	body, steps := c.turn(func() statement {
		return branch(c.expr(s.Cond).test(), c.block(s.Body), func() flow { return broken })
	})
	thread := c.scene.thread
	return func() flow {
		for {
			thread.charge(steps)
			next := body()
			if next.endsLoop() {
				return next.afterLoop()
			}
		}
	}
}

func (c *compiler) forLoop(target, over syntax.Expr, compile func() statement) statement {
	if loop, ok := c.pairLoop(target, over, compile); ok {
		return loop
	}
	item := c.variable()
	return c.loop(item, over, func() statement { return sequence(c.assign(target, operand{at: item}), compile()) })
}

// loop runs a body with each of some items in a variable.
func (c *compiler) loop(item *datum, over syntax.Expr, compile func() statement) statement {
	turn := c.turnWith(item, compile)
	if start, stop, step, ok := c.rangeCall(over); ok {
		return rangeLoop(start, stop, step, turn)
	}
	iterable := c.readOnly(over)
	if items, ok := constantItems(iterable); ok {
		return func() flow {
			for _, d := range items {
				next := turn(d)
				if next.endsLoop() {
					return next.afterLoop()
				}
			}
			return onward
		}
	}
	each := eachItem(turn)
	return func() flow { return each(iterable.get()) }
}

// turnWith compiles a turn of a loop, which begins by setting a variable.
func (c *compiler) turnWith(item *datum, compile func() statement) func(datum) flow {
	body, steps := c.turn(compile)
	thread := c.scene.thread
	return func(d datum) flow {
		thread.charge(steps)
		*item = d
		return body()
	}
}

//go:noinline
func eachItem(turn func(datum) flow) func(items datum) flow {
	var value starlark.Value // here, or it would be allocated at each run
	return func(items datum) flow {
		if fixed, ok := unchanging(items.ref); ok {
			for i := range fixed.Len() {
				next := turn(admit(fixed.At(i), nil))
				if next.endsLoop() {
					return next.afterLoop()
				}
			}
			return onward
		}
		iterator := iterate(items)
		defer iterator.Done()
		for iterator.Next(&value) {
			next := turn(admit(value, nil))
			if next.endsLoop() {
				return next.afterLoop()
			}
		}
		return onward
	}
}

// unchanging gives what needs no iterator to guard it.
func unchanging(value starlark.Value) (starbox.Contents, bool) {
	switch items := value.(type) {
	case starlark.Tuple:
		return starbox.Contents{Other: items}, true
	case *starlark.List:
		return starbox.Contents{List: items}, starbox.IsFrozen(value)
	}
	return starbox.Contents{}, false
}

func (c *compiler) rangeCall(e syntax.Expr) (start, stop, step operand, ok bool) {
	call, ok := starbox.Unparen(e).(*syntax.CallExpr)
	if !ok || len(call.Args) < 1 || len(call.Args) > 3 || !isPositional(call) {
		return start, stop, step, false
	}
	if name, ok := call.Fn.(*syntax.Ident); !ok || builtinName(c.name(name)) != "range" {
		return start, stop, step, false
	}
	c.steps += callSteps
	args := append(c.exprs(call.Args), constant(intDatum(1)))
	if len(call.Args) == 1 {
		return constant(intDatum(0)), args[0], args[1], true
	}
	return args[0], args[1], args[2], true
}

//go:noinline
func rangeLoop(start, stop, step operand, turn func(datum) flow) statement {
	return func() flow {
		from, to, by := int64(start.get().asInt32()), int64(stop.get().asInt32()), int64(step.get().asInt32())
		if by == 0 || (to-from)/by >= starbox.MaxLength {
			giveUp()
		}
		for i := from; by > 0 && i < to || by < 0 && i > to; i += by {
			next := turn(intDatum(i))
			if next.endsLoop() {
				return next.afterLoop()
			}
		}
		return onward
	}
}
