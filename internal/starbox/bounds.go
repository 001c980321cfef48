package starbox

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

func boundedRange() *starlark.Builtin {
	return starlark.NewBuiltin("range", func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		value, err := starlark.Universe["range"].(*starlark.Builtin).CallInternal(t, args, kwargs)
		if err == nil && TooLong(value) {
			return nil, fmt.Errorf("range: it is longer than the limit of %d", MaxLength)
		}
		return value, err
	})
}

// repeatName is no identifier, so a script cannot define it.
const repeatName = "*"

// boundRepeats passes the count in [0] * n and its kin through boundedRepeat,
// since that one step could take gigabytes.
func boundRepeats(tree *syntax.File) {
	isSequence := func(e syntax.Expr) bool {
		if inner, ok := e.(*syntax.ParenExpr); ok {
			e = inner.X
		}
		switch e := e.(type) {
		case *syntax.ListExpr, *syntax.TupleExpr, *syntax.Comprehension:
			return true
		case *syntax.Literal:
			return e.Token == syntax.STRING || e.Token == syntax.BYTES
		}
		return false
	}
	syntax.Walk(tree, func(node syntax.Node) bool {
		if product, ok := node.(*syntax.BinaryExpr); ok && product.Op == syntax.STAR && isSequence(product.X) != isSequence(product.Y) {
			count := map[bool]*syntax.Expr{true: &product.Y, false: &product.X}[isSequence(product.X)]
			*count = &syntax.CallExpr{Fn: &syntax.Ident{NamePos: product.OpPos, Name: repeatName}, Lparen: product.OpPos, Args: []syntax.Expr{*count}, Rparen: product.OpPos}
		}
		return true
	})
}

func boundedRepeat() *starlark.Builtin {
	return starlark.NewBuiltin(repeatName, func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		count, _ := starlark.AsFloat(args[0])
		if count > MaxLength {
			return nil, fmt.Errorf("*: that is more repeats than the limit of %d", MaxLength)
		}
		// Counted as steps, or a list of many such rows would fill the memory just as well.
		if count > 0 {
			t.Steps += uint64(count) / 4
		}
		return args[0], nil
	})
}
