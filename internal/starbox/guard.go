package starbox

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// The interpreter has no hook for operators, so its syntax tree is rewritten to
// call these. They are no identifiers, so a script cannot define them.
const (
	keyGuard    = "<key>"
	madeGuard   = "<made>"
	methodGuard = "<method>"
	temporary   = "<"
)

func operatorGuard(op syntax.Token) string { return "<" + op.String() + ">" }

func isComparison(op syntax.Token) bool {
	return slices.Contains([]syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE}, op)
}

func costlyOperators() []syntax.Token {
	return []syntax.Token{syntax.PLUS, syntax.MINUS, syntax.STAR, syntax.SLASHSLASH, syntax.PERCENT, syntax.AMP, syntax.PIPE, syntax.CIRCUMFLEX}
}

// inPlace gives += for +.
func inPlace(op syntax.Token) syntax.Token { return op - syntax.PLUS + syntax.PLUS_EQ }

// guards returns what a rewritten tree calls, and Starlark's costly functions, metered.
func guards() starlark.StringDict {
	names := starlark.StringDict{}
	define := func(name string, do func(m *Meter, args starlark.Tuple) (starlark.Value, error)) {
		names[name] = starlark.NewBuiltin(name, func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			t.Steps -= 10 // which the interpreter is about to count for a call that the script did not make
			return do(meterOf(t), args)
		})
	}
	define(keyGuard, func(m *Meter, args starlark.Tuple) (starlark.Value, error) { return args[0], m.Key(args[0]) })
	define(madeGuard, func(m *Meter, args starlark.Tuple) (starlark.Value, error) { return args[0], m.Note(args[0]) })
	define(methodGuard, func(_ *Meter, args starlark.Tuple) (starlark.Value, error) { return MeteredMethod(args[0]), nil })
	for _, op := range append(costlyOperators(), syntax.IN) {
		define(operatorGuard(op), func(m *Meter, args starlark.Tuple) (starlark.Value, error) { return m.Binary(op, args[0], args[1]) })
	}
	for _, op := range costlyOperators() {
		define(operatorGuard(inPlace(op)), func(m *Meter, args starlark.Tuple) (starlark.Value, error) {
			return args[1], m.BeforeChange(op, args[0], args[1])
		})
	}
	for _, op := range []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE} {
		define(operatorGuard(op), func(m *Meter, args starlark.Tuple) (starlark.Value, error) {
			holds, err := m.Compare(op, args[0], args[1])
			return starlark.Bool(holds), err
		})
	}
	for _, name := range costlyFunctions() {
		names[name] = metered(starlark.Universe[name].(*starlark.Builtin))
	}
	names["getattr"] = starlark.NewBuiltin("getattr", func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		value, err := starlark.Universe["getattr"].(*starlark.Builtin).CallInternal(t, args, kwargs)
		return MeteredMethod(value), err
	})
	return names
}

// addGuards rewrites a tree so that each operation which may be large is metered.
func addGuards(tree *syntax.File) {
	g := &guarder{}
	tree.Stmts = g.statements(tree.Stmts)
}

type guarder struct{ temporaries int }

func guarded(guard string, at syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: guard}, Lparen: at, Args: args, Rparen: at}
}

func (g *guarder) statements(list []syntax.Stmt) (all []syntax.Stmt) {
	for _, s := range list {
		switch s := s.(type) {
		case *syntax.ExprStmt:
			g.rewrite(&s.X)
		case *syntax.ReturnStmt:
			g.rewrite(&s.Result)
		case *syntax.AssignStmt:
			all = append(all, g.assignment(s)...)
		case *syntax.DefStmt:
			g.rewriteAll(s.Params)
			s.Body = g.statements(s.Body)
		case *syntax.IfStmt:
			g.rewrite(&s.Cond)
			s.True, s.False = g.statements(s.True), g.statements(s.False)
		case *syntax.WhileStmt:
			g.rewrite(&s.Cond)
			s.Body = g.statements(s.Body)
		case *syntax.ForStmt:
			g.target(s.Vars)
			g.rewrite(&s.X)
			s.Body = g.statements(s.Body)
		}
		all = append(all, s)
	}
	return all
}

// assignment returns the statements that must come before it.
func (g *guarder) assignment(s *syntax.AssignStmt) (before []syntax.Stmt) {
	harmless := !slices.Contains(costlyOperators(), s.Op-syntax.PLUS_EQ+syntax.PLUS) || isHarmless(s.Op-syntax.PLUS_EQ+syntax.PLUS, s.LHS, s.RHS)
	g.target(s.LHS)
	g.rewrite(&s.RHS)
	if s.Op == syntax.EQ || harmless {
		return nil
	}
	// The guard reads the target a second time, so each of its parts is worked out once, before.
	again := func(part *syntax.Expr) syntax.Expr {
		name, plain := (*part).(*syntax.Ident)
		if !plain {
			g.temporaries++
			name = &syntax.Ident{NamePos: s.OpPos, Name: fmt.Sprint(temporary, g.temporaries)}
			before = append(before, &syntax.AssignStmt{OpPos: s.OpPos, Op: syntax.EQ, LHS: new(*name), RHS: *part})
			*part = name
		}
		return new(*name)
	}
	var old syntax.Expr
	switch target := Unparen(s.LHS).(type) {
	case *syntax.Ident:
		old = new(*target)
	case *syntax.DotExpr:
		old = &syntax.DotExpr{X: again(&target.X), Dot: target.Dot, NamePos: target.NamePos, Name: target.Name}
	case *syntax.IndexExpr:
		old = &syntax.IndexExpr{X: again(&target.X), Lbrack: target.Lbrack, Y: again(&target.Y), Rbrack: target.Rbrack}
	default:
		return nil
	}
	s.RHS = guarded(operatorGuard(s.Op), s.OpPos, old, s.RHS)
	return before
}

func (g *guarder) target(e syntax.Expr) {
	switch e := Unparen(e).(type) {
	case *syntax.DotExpr:
		g.rewrite(&e.X)
	case *syntax.IndexExpr:
		g.rewrite(&e.X)
		g.key(&e.Y, e.Lbrack)
	default:
		items, _ := SequenceItems(e)
		for _, item := range items {
			g.target(item)
		}
	}
}

func (g *guarder) key(e *syntax.Expr, at syntax.Position) {
	small := isSmall(*e)
	g.rewrite(e)
	if !small {
		*e = guarded(keyGuard, at, *e)
	}
}

func (g *guarder) rewriteAll(list []syntax.Expr) {
	for i := range list {
		g.rewrite(&list[i])
	}
}

// longLiteral is the number of items from which a list, a tuple or a dict that is written out is metered.
const longLiteral = 16

func (g *guarder) rewrite(place *syntax.Expr) {
	made := func(at syntax.Position, counts bool) {
		if counts {
			*place = guarded(madeGuard, at, *place)
		}
	}
	switch e := (*place).(type) {
	case *syntax.ParenExpr:
		g.rewrite(&e.X)
	case *syntax.UnaryExpr:
		g.rewrite(&e.X)
	case *syntax.BinaryExpr:
		g.binary(place, e)
	case *syntax.CondExpr:
		g.rewrite(&e.Cond)
		g.rewrite(&e.True)
		g.rewrite(&e.False)
	case *syntax.DotExpr:
		g.rewrite(&e.X)
		if IsCostlyMethod(e.Name.Name) {
			*place = guarded(methodGuard, e.Dot, e)
		}
	case *syntax.IndexExpr:
		g.target(e)
	case *syntax.SliceExpr:
		g.rewrite(&e.X)
		g.rewrite(&e.Lo)
		g.rewrite(&e.Hi)
		g.rewrite(&e.Step)
		made(e.Lbrack, true)
	case *syntax.CallExpr:
		g.call(e)
	case *syntax.LambdaExpr:
		g.rewriteAll(e.Params)
		g.rewrite(&e.Body)
	case *syntax.TupleExpr:
		g.rewriteAll(e.List)
		if len(e.List) >= longLiteral {
			made(syntax.Start(e), true)
		}
	case *syntax.ListExpr:
		g.rewriteAll(e.List)
		made(e.Lbrack, len(e.List) >= longLiteral)
	case *syntax.DictExpr:
		g.rewriteAll(e.List)
		made(e.Lbrace, len(e.List) >= longLiteral)
	case *syntax.DictEntry:
		g.key(&e.Key, e.Colon)
		g.rewrite(&e.Value)
	case *syntax.Comprehension:
		g.comprehension(e)
	}
}

func (g *guarder) call(e *syntax.CallExpr) {
	g.rewrite(&e.Fn)
	g.rewriteAll(e.Args)
	for _, arg := range e.Args {
		if spread, ok := arg.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
			spread.X = guarded(madeGuard, spread.OpPos, spread.X)
		}
	}
}

func (g *guarder) comprehension(e *syntax.Comprehension) {
	g.rewrite(&e.Body)
	for _, clause := range e.Clauses {
		switch clause := clause.(type) {
		case *syntax.ForClause:
			g.target(clause.Vars)
			g.rewrite(&clause.X)
		case *syntax.IfClause:
			g.rewrite(&clause.Cond)
		}
	}
}

func (g *guarder) binary(place *syntax.Expr, e *syntax.BinaryExpr) {
	harmless := isHarmless(e.Op, e.X, e.Y)
	g.rewrite(&e.X)
	g.rewrite(&e.Y)
	switch {
	case harmless:
	case e.Op == syntax.NOT_IN:
		*place = &syntax.UnaryExpr{OpPos: e.OpPos, Op: syntax.NOT, X: guarded(operatorGuard(syntax.IN), e.OpPos, e.X, e.Y)}
	default:
		*place = guarded(operatorGuard(e.Op), e.OpPos, e.X, e.Y)
	}
}

// isHarmless reports that the text of an operation shows it to be small.
func isHarmless(op syntax.Token, x, y syntax.Expr) bool {
	switch {
	case isComparison(op):
		return isSmall(x) || isSmall(y)
	case op == syntax.IN || op == syntax.NOT_IN:
		items, written := SequenceItems(y)
		return written && !slices.ContainsFunc(items, func(item syntax.Expr) bool { return !isSmall(item) })
	case op == syntax.STAR:
		return isLiteral(x, syntax.FLOAT) || isLiteral(y, syntax.FLOAT)
	case op == syntax.PERCENT:
		return isLiteral(y, syntax.INT, syntax.FLOAT)
	}
	return !slices.Contains(costlyOperators(), op) || isLiteral(x, syntax.INT, syntax.FLOAT) || isLiteral(y, syntax.INT, syntax.FLOAT)
}

func isSmall(e syntax.Expr) bool { return isLiteral(e, syntax.INT, syntax.FLOAT, syntax.STRING) }

// isLiteral allows a sign.
func isLiteral(e syntax.Expr, kinds ...syntax.Token) bool {
	e = Unparen(e)
	if signed, ok := e.(*syntax.UnaryExpr); ok && signed.Op == syntax.MINUS {
		e = signed.X
	}
	literal, ok := e.(*syntax.Literal)
	return ok && slices.Contains(kinds, literal.Token)
}

func Unparen(e syntax.Expr) syntax.Expr {
	if inner, ok := e.(*syntax.ParenExpr); ok {
		return Unparen(inner.X)
	}
	return e
}

// SequenceItems returns the items of a tuple or a list that is written out.
func SequenceItems(e syntax.Expr) ([]syntax.Expr, bool) {
	switch e := Unparen(e).(type) {
	case *syntax.TupleExpr:
		return e.List, true
	case *syntax.ListExpr:
		return e.List, true
	}
	return nil, false
}
