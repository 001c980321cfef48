package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/base/suggest"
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
	stopped        error  // why
	compiledCaller *frame // of the call under way, which the interpreter cannot see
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
	if function, ok := frame.Callable().(*starlark.Function); ok && t.compiledCaller.within(function) {
		t.stopped = errors.New("recursion") // never shown: the compiled caller gives up
	}
	for i := 0; i < frame.NumLocals() && t.stopped == nil; i++ {
		if binding, value := frame.Local(i); tooLong(value) {
			t.stopped = fmt.Errorf("%s has grown past the limit of %d", binding.Name, maxLength)
		}
	}
	if t.stopped != nil {
		t.Cancel(t.stopped.Error())
	}
}

// resume makes a stopped thread usable again.
func (t *thread) resume() {
	t.stopped = nil
	t.Uncancel()
}

func tooLong(value starlark.Value) bool {
	switch value := value.(type) {
	case nil, starlark.Float, starlark.Bool, vec, *me:
		return false
	case starlark.Int:
		_, small := value.Int64()
		return !small && value.BigInt().BitLen() > maxLength
	}
	return starlark.Len(value) > maxLength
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
		message = t.stopped.Error()
		t.resume()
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
