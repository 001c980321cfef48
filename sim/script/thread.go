package script

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/suggest"
)

// Limits on one call into a script.
const (
	maxSteps  = 2_000_000 // a call or a turn of a loop is ten
	maxLength = 100_000   // of a string, a list or a range, and of a number in bits
	unwatched = 200       // steps before lengths are checked, which most calls never reach
)

// Keys of a thread's locals.
const (
	loaderKey = "loader"
	sceneKey  = "scene"
)

// A thread runs a script's functions, and stops one that runs away.
type thread struct {
	starlark.Thread
	stopped error // why
}

func newThread(print func(line string)) *thread {
	t := &thread{}
	t.Print = func(_ *starlark.Thread, line string) { print(suggest.Shorten(line)) }
	t.Load = func(*starlark.Thread, string) (starlark.StringDict, error) {
		return nil, errors.New("a script cannot read other files")
	}
	t.OnMaxSteps = func(*starlark.Thread) { t.watch() }
	t.SetMaxExecutionSteps(unwatched)
	return t
}

// watch is called at every step of a long call. It catches a value that doubles
// in a loop, which would fill the memory long before the steps ran out.
func (t *thread) watch() {
	if t.Steps > maxSteps {
		t.stopped = fmt.Errorf("stopped after %d steps in one call; is this loop endless?", maxSteps)
	}
	frame := t.DebugFrame(0)
	for i := 0; i < frame.NumLocals() && t.stopped == nil; i++ {
		if binding, value := frame.Local(i); tooLong(value) {
			t.stopped = fmt.Errorf("%s has grown past the limit of %d", binding.Name, maxLength)
		}
	}
	if t.stopped != nil {
		t.Cancel(t.stopped.Error())
	}
}

func tooLong(value starlark.Value) bool {
	if whole, ok := value.(starlark.Int); ok {
		_, small := whole.Int64()
		return !small && whole.BigInt().BitLen() > maxLength
	}
	return value != nil && starlark.Len(value) > maxLength
}

func (t *thread) call(function starlark.Callable, args starlark.Tuple) (starlark.Value, error) {
	t.Steps = 0
	value, err := starlark.Call(&t.Thread, function, args, nil)
	if err != nil {
		return starlark.None, t.explain(err)
	}
	return value, nil
}

// explain puts the file and the line first.
func (t *thread) explain(err error) error {
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return err
	}
	message := failure.Msg
	if t.stopped != nil {
		message, t.stopped = t.stopped.Error(), nil
		t.Uncancel()
	} else if strings.Contains(message, "frozen") {
		message += "; what me or a global holds cannot change in place, so assign a new value, as in me.list = me.list + [item]"
	}
	for _, frame := range slices.Backward(failure.CallStack) {
		if frame.Pos.Line > 0 {
			return fmt.Errorf("%s: %s", frame.Pos, message)
		}
	}
	return errors.New(message)
}

func keepLast(lines []string, line string) []string {
	const most = 50
	return append([]string{line}, lines[:min(len(lines), most-1)]...)
}

// A call is one to a function of ours.
type call struct {
	thread *starlark.Thread
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

// unpack takes names and pointers in turn, as [starlark.UnpackArgs] does.
func (c call) unpack(pairs ...any) error {
	if err := starlark.UnpackArgs("", c.args, c.kwargs, pairs...); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), ": "))
	}
	return nil
}

func builtin(name string, do func(call) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		value, err := do(call{t, args, kwargs})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return value, nil
	})
}

// A number is a finite int or float.
type number float64

func (n *number) Unpack(value starlark.Value) error {
	f, ok := starlark.AsFloat(value)
	if !ok {
		return fmt.Errorf("got %s, want a number", value.Type())
	} else if !(math.Abs(f) <= 1e15) {
		return fmt.Errorf("got %v, want a number within 1e15 of 0", f)
	}
	*n = number(f)
	return nil
}

func text(value starlark.Value) string {
	if s, ok := starlark.AsString(value); ok {
		return s
	}
	return value.String()
}

func boundedRange() *starlark.Builtin {
	return starlark.NewBuiltin("range", func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		value, err := starlark.Universe["range"].(*starlark.Builtin).CallInternal(t, args, kwargs)
		if err == nil && tooLong(value) {
			return nil, fmt.Errorf("range: it is longer than the limit of %d", maxLength)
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
	return builtin(repeatName, func(c call) (starlark.Value, error) {
		if count, _ := starlark.AsFloat(c.args[0]); count > maxLength {
			return nil, fmt.Errorf("that is more repeats than the limit of %d", maxLength)
		}
		return c.args[0], nil
	})
}
