package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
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
	meterKey  = "meter"
)

// A thread runs a script's functions, and stops one that runs away.
type thread struct {
	starlark.Thread
	meter
	stopped        error  // why
	compiledCaller *frame // of the call under way, which the interpreter cannot see
}

func newThread(heapCeiling uint64, print func(line string)) *thread {
	t := &thread{meter: meter{ceiling: heapCeiling}}
	t.SetLocal(meterKey, &t.meter)
	t.Print = func(_ *starlark.Thread, line string) { print(line) }
	t.OnMaxSteps = func(*starlark.Thread) { t.watch() }
	t.SetMaxExecutionSteps(unwatched)
	return t
}

func meterOf(t *starlark.Thread) *meter { return t.Local(meterKey).(*meter) }

// watch is called at every step of a long call. It catches a value that doubles
// in a loop, which would fill the memory long before the steps ran out.
func (t *thread) watch() {
	t.stopped = t.Halted()
	if t.Steps > maxSteps {
		t.stopped = fmt.Errorf("stopped after %d steps in one call; is this loop endless?", maxSteps)
	}
	frame := t.DebugFrame(0)
	if function, ok := frame.Callable().(*starlark.Function); ok && t.compiledCaller.within(placeOf(function.Position())) {
		t.stopped = errors.New("recursion") // never shown: the compiled caller gives up
	}
	for i := 0; i < frame.NumLocals() && t.stopped == nil; i++ {
		if binding, value := frame.Local(i); tooLong(value) && !strings.HasPrefix(binding.Name, temporary) {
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
	t.restart()
	value, err := starlark.Call(&t.Thread, function, args, nil)
	if err != nil {
		return starlark.None, t.explain(err)
	}
	return value, nil
}

// A placedError starts with the file and the line.
type placedError struct{ error }

// explain puts the file and the line first. Being called off is no fault of any line.
func (t *thread) explain(err error) error {
	stopped := t.stopped
	t.resume()
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if halted := t.Halted(); halted != nil || !ok {
		return cmp.Or(halted, err)
	}
	message := failure.Msg
	if stopped != nil {
		message = stopped.Error()
	} else if strings.Contains(message, "frozen") {
		message += "; what me or a global holds cannot change in place, so assign a new value, as in me.list = me.list + [item]"
	}
	const longest = 1000
	if len(message) > longest {
		message = strings.ToValidUTF8(message[:longest], "") + "…"
	}
	for _, frame := range slices.Backward(failure.CallStack) {
		if frame.Pos.Line > 0 {
			return placedError{fmt.Errorf("%s: %s", frame.Pos, message)}
		}
	}
	return errors.New(message)
}

func keepLast(lines []string, line string) []string {
	const most = 50
	return append([]string{line}, lines[:min(len(lines), most-1)]...)
}
