package script

import (
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/starbox"
)

func (c *compiler) statements(list []syntax.Stmt) (all []statement) {
	for _, s := range list {
		all = append(all, c.statement(s))
	}
	return all
}

// block returns nil for no statements.
func (c *compiler) block(list []syntax.Stmt) statement {
	if len(list) == 0 {
		return nil
	}
	return sequence(c.statements(list)...)
}

func (c *compiler) statement(s syntax.Stmt) statement {
	if !c.spend() {
		return pass
	}
	switch s := s.(type) {
	case *syntax.ExprStmt:
		return c.expr(s.X).statement()
	case *syntax.DefStmt:
		return c.define(s.Name, s.Function)
	case *syntax.AssignStmt:
		name, named := s.LHS.(*syntax.Ident)
		if lambda, ok := starbox.Unparen(s.RHS).(*syntax.LambdaExpr); ok && named && s.Op == syntax.EQ {
			return c.define(name, lambda.Function)
		} else if s.Op == syntax.EQ {
			return c.assignment(s.LHS, s.RHS)
		}
		return c.augmented(s)
	case *syntax.IfStmt:
		c.steps += branchSteps
		return branch(c.expr(s.Cond).test(), c.block(s.True), c.block(s.False))
	case *syntax.ForStmt:
		return c.forLoop(s.Vars, s.X, func() statement { return c.block(s.Body) })
	case *syntax.WhileStmt:
		return c.whileLoop(s)
	case *syntax.BranchStmt:
		next := map[syntax.Token]flow{syntax.PASS: onward, syntax.CONTINUE: continued, syntax.BREAK: broken}[s.Token]
		return func() flow { return next }
	case *syntax.ReturnStmt:
		result, value := c.frame.result, c.optional(s.Result)
		return func() flow {
			*result = value.get()
			return returned
		}
	}
	return c.unsupported().statement()
}

func sequence(all ...statement) statement {
	if len(all) == 1 {
		return all[0]
	} else if len(all) == 2 {
		first, second := all[0], all[1]
		return func() flow {
			next := first()
			if next != onward {
				return next
			}
			return second()
		}
	}
	return func() flow {
		for _, run := range all {
			next := run()
			if next != onward {
				return next
			}
		}
		return onward
	}
}

// branch takes nil for no else.
func branch(holds test, yes, no statement) statement {
	return func() flow {
		if holds() {
			return yes()
		} else if no != nil {
			return no()
		}
		return onward
	}
}

//go:noinline
func store(variable *datum, value operand) statement {
	return func() flow {
		*variable = value.get().defined()
		return onward
	}
}

// held returns a statement that works a value out once, and where it is then.
func (c *compiler) held(value operand) (hold []statement, at operand) {
	if c.isSteady(value) {
		return nil, value
	}
	variable := c.variable()
	return []statement{store(variable, value)}, operand{at: variable}
}

func (c *compiler) assignment(target, source syntax.Expr) statement {
	targets, _ := starbox.SequenceItems(target)
	sources, _ := starbox.SequenceItems(source)
	if len(targets) == 0 || len(targets) != len(sources) {
		return c.assign(target, c.expr(source))
	}
	// a, b = x, y needs no tuple.
	var holds, assigns []statement
	for i := range targets {
		hold, value := c.held(c.expr(sources[i]))
		holds, assigns = append(holds, hold...), append(assigns, c.assign(targets[i], value))
	}
	return sequence(append(holds, assigns...)...)
}

// assign works the value out before anything in the target.
func (c *compiler) assign(target syntax.Expr, value operand) statement {
	switch target := starbox.Unparen(target).(type) {
	case *syntax.Ident:
		return store(c.name(target).at, value)
	case *syntax.DotExpr:
		return c.setField(c.expr(target.X), target.Name.Name, value)
	case *syntax.IndexExpr:
		return c.setIndex(c.expr(target.X), c.expr(target.Y), value)
	}
	targets, _ := starbox.SequenceItems(target)
	items := make([]*datum, len(targets))
	all := []statement{func() flow {
		unpackInto(items, value.get())
		return onward
	}}
	for i, target := range targets {
		items[i] = c.variable()
		all = append(all, c.assign(target, operand{at: items[i]}))
	}
	return sequence(all...)
}

//go:noinline
func (c *compiler) setIndex(of, key, value operand) statement {
	m := c.meter()
	return func() flow {
		item := value.get().box()
		m.setItem(of.get(), key.get(), item)
		return onward
	}
}

func (c *compiler) augmented(s *syntax.AssignStmt) statement {
	change := func(old operand) operand {
		switch s.Op {
		case syntax.PLUS_EQ:
			return c.meter().addInPlace(old, c.expr(s.RHS))
		case syntax.PIPE_EQ:
			return c.meter().uniteInPlace(old, c.expr(s.RHS))
		}
		return c.meter().arithmetic(s.Op-syntax.PLUS_EQ+syntax.PLUS, old, c.expr(s.RHS))
	}
	if field, ok := starbox.Unparen(s.LHS).(*syntax.DotExpr); ok {
		hold, of := c.held(c.expr(field.X))
		return sequence(append(hold, c.setField(of, field.Name.Name, change(c.attribute(of, field.Name.Name))))...)
	}
	target, indexed := starbox.Unparen(s.LHS).(*syntax.IndexExpr)
	if !indexed {
		return c.assign(s.LHS, change(c.expr(s.LHS)))
	}
	holdOf, of := c.held(c.expr(target.X))
	holdKey, key := c.held(c.expr(target.Y))
	return sequence(append(append(holdOf, holdKey...), c.setIndex(of, key, change(c.meter().index(of, key))))...)
}
