package script

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/starbox"
)

// A call is one to a function of ours.
type call struct {
	thread *starlark.Thread
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

// unpack takes names and pointers in turn, as [starlark.UnpackArgs] does.
func (c call) unpack(pairs ...any) error {
	if c.unpackPlainly(pairs) {
		return nil
	}
	if err := starlark.UnpackArgs("", c.args, c.kwargs, pairs...); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), ": "))
	}
	return nil
}

// unpackPlainly is a short way for the usual call, which gives a good value of ours for each parameter in turn.
func (c call) unpackPlainly(pairs []any) bool {
	if len(c.kwargs) > 0 || 2*len(c.args) != len(pairs) {
		return false
	}
	for i, arg := range c.args {
		switch into := pairs[2*i+1].(type) {
		case starlark.Unpacker:
			if into.Unpack(arg) != nil {
				return false
			}
		case **body:
			b, ok := arg.(*body)
			if !ok {
				return false
			}
			*into = b
		default:
			return false
		}
	}
	return true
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

var _ starlark.Unpacker = (*number)(nil)

const maxNumber = 1e15

func usableNumber(f float64) bool { return math.Abs(f) <= maxNumber }

func (n *number) Unpack(value starlark.Value) error {
	f, ok := starlark.AsFloat(value)
	if !ok {
		return fmt.Errorf("got %s, want a number", value.Type())
	} else if !usableNumber(f) {
		return fmt.Errorf("got %v, want a number within 1e15 of 0", f)
	}
	*n = number(f)
	return nil
}

func text(value starlark.Value) string {
	if s, ok := starlark.AsString(value); ok {
		return s
	}
	return starbox.Brief(value)
}
