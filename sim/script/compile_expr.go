package script

import (
	"math/big"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/starbox"
)

func (c *compiler) expr(e syntax.Expr) operand {
	if !c.spend() {
		return c.unsupported()
	}
	switch e := starbox.Unparen(e).(type) {
	case *syntax.Ident:
		return c.name(e)
	case *syntax.Literal:
		return c.frozen(literal(e))
	case *syntax.UnaryExpr:
		if e.X != nil && e.Op != syntax.STAR && e.Op != syntax.STARSTAR {
			return unary(e.Op, c.expr(e.X))
		}
	case *syntax.BinaryExpr:
		return c.binary(e)
	case *syntax.CondExpr:
		c.steps += branchSteps
		holds, yes, no := c.expr(e.Cond).test(), c.expr(e.True), c.expr(e.False)
		return computed(func() datum {
			if holds() {
				return yes.get()
			}
			return no.get()
		})
	case *syntax.DotExpr:
		return c.attribute(c.expr(e.X), e.Name.Name)
	case *syntax.IndexExpr:
		return c.meter().index(c.readOnly(e.X), c.expr(e.Y))
	case *syntax.SliceExpr:
		return c.meter().slice(c.expr(e.X), c.optional(e.Lo), c.optional(e.Hi), c.optional(e.Step))
	case *syntax.CallExpr:
		return c.call(e)
	case *syntax.TupleExpr:
		items := c.exprs(e.List)
		return c.meter().tuple(items).folded(items...)
	case *syntax.ListExpr:
		return c.meter().list(c.exprs(e.List))
	case *syntax.DictExpr:
		return c.meter().dict(c.entries(e))
	case *syntax.Comprehension:
		if e.Curly {
			return c.dictComprehension(e)
		}
		return c.comprehension(e)
	}
	return c.unsupported()
}

func (c *compiler) exprs(list []syntax.Expr) []operand {
	operands := make([]operand, len(list))
	for i, e := range list {
		operands[i] = c.expr(e)
	}
	return operands
}

func (c *compiler) optional(e syntax.Expr) operand {
	if e == nil {
		return constant(noneDatum())
	}
	return c.expr(e)
}

// entries returns keys and values in turn.
func (c *compiler) entries(e *syntax.DictExpr) (operands []operand) {
	for _, item := range e.List {
		entry := item.(*syntax.DictEntry)
		operands = append(operands, c.expr(entry.Key), c.expr(entry.Value))
	}
	return operands
}

// readOnly compiles what is only looked into, so a list or a dict need not be made anew each time.
func (c *compiler) readOnly(e syntax.Expr) operand {
	switch e := starbox.Unparen(e).(type) {
	case *syntax.ListExpr:
		items := c.exprs(e.List)
		return c.meter().tuple(items).folded(items...)
	case *syntax.DictExpr:
		entries := c.entries(e)
		return c.meter().dict(entries).folded(entries...)
	}
	return c.expr(e)
}

func literal(e *syntax.Literal) starlark.Value {
	switch value := e.Value.(type) {
	case int64:
		return starlark.MakeInt64(value)
	case *big.Int:
		return starlark.MakeBigInt(value)
	case float64:
		return starlark.Float(value)
	case string:
		if e.Token == syntax.BYTES {
			return starlark.Bytes(value)
		}
		return starlark.String(value)
	}
	return nil
}

func (c *compiler) binary(e *syntax.BinaryExpr) operand {
	switch e.Op {
	case syntax.AND, syntax.OR:
		c.steps += branchSteps
		return logical(e.Op, c.expr(e.X), c.expr(e.Y))
	case syntax.EQL, syntax.NEQ:
		return c.meter().equality(e.Op, c.expr(e.X), c.expr(e.Y))
	case syntax.LT, syntax.LE, syntax.GT, syntax.GE:
		return c.meter().ordering(e.Op, c.expr(e.X), c.expr(e.Y))
	case syntax.IN:
		return c.meter().membership(c.expr(e.X), c.readOnly(e.Y))
	case syntax.NOT_IN:
		return unary(syntax.NOT, c.meter().membership(c.expr(e.X), c.readOnly(e.Y)))
	}
	return c.meter().arithmetic(e.Op, c.expr(e.X), c.expr(e.Y))
}

func (c *compiler) comprehension(e *syntax.Comprehension) operand {
	var items []starlark.Value
	fill := c.clauses(e.Clauses, func() statement {
		item := c.expr(e.Body)
		return func() flow {
			items = append(items, item.get().box())
			return onward
		}
	})
	const mostReused = 256
	return computed(func() datum {
		defer func() {
			clear(items) // or they would fill the memory after giving up
			items = items[:0]
			if cap(items) > mostReused {
				items = nil
			}
		}()
		fill()
		return admit(starlark.NewList(slices.Clone(items)), nil)
	})
}

func (c *compiler) dictComprehension(e *syntax.Comprehension) operand {
	var made *starlark.Dict
	m := c.meter()
	fill := c.clauses(e.Clauses, func() statement {
		entry := e.Body.(*syntax.DictEntry)
		key, value := c.expr(entry.Key), c.expr(entry.Value)
		return func() flow {
			check(made.SetKey(m.boxKey(key.get()), value.get().box()))
			return onward
		}
	})
	return computed(func() datum {
		made = &starlark.Dict{}
		defer func() { made = nil }()
		fill()
		return admit(made, nil)
	})
}

func (c *compiler) clauses(clauses []syntax.Node, innermost func() statement) statement {
	if len(clauses) == 0 {
		return innermost()
	}
	rest := func() statement { return c.clauses(clauses[1:], innermost) }
	if loop, ok := clauses[0].(*syntax.ForClause); ok {
		return c.forLoop(loop.Vars, loop.X, rest)
	}
	c.steps += branchSteps
	return branch(c.expr(clauses[0].(*syntax.IfClause).Cond).test(), rest(), nil)
}
