// Package starbox runs users' Starlark within limits on time and memory, and
// words its errors with the file and the line first.
package starbox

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
	MaxSteps  = 2_000_000 // a call or a turn of a loop is ten
	MaxLength = 100_000   // of a string, a list or a range, and of a number in bits
	Unwatched = 200       // steps before lengths are checked, which most calls never reach
)

const meterKey = "meter" // of a thread's locals

// A Runner runs a script's functions, and stops one that runs away.
type Runner struct {
	starlark.Thread
	Meter
	// Veto may stop a long call for the function that it has come to.
	Veto    func(*starlark.Function) error
	stopped error // why
}

// NewRunner takes a [HeapCeiling].
func NewRunner(heapCeiling uint64, print func(line string)) *Runner {
	t := &Runner{Meter: Meter{ceiling: heapCeiling}}
	t.SetLocal(meterKey, &t.Meter)
	t.Print = func(_ *starlark.Thread, line string) { print(line) }
	t.OnMaxSteps = func(*starlark.Thread) { t.watch() }
	t.SetMaxExecutionSteps(Unwatched)
	return t
}

func meterOf(t *starlark.Thread) *Meter { return t.Local(meterKey).(*Meter) }

// watch is called at every step of a long call. It catches a value that doubles
// in a loop, which would fill the memory long before the steps ran out.
func (t *Runner) watch() {
	t.stopped = t.Halted()
	if t.Steps > MaxSteps {
		t.stopped = fmt.Errorf("stopped after %d steps in one call; is this loop endless?", MaxSteps)
	}
	frame := t.DebugFrame(0)
	if function, ok := frame.Callable().(*starlark.Function); ok && t.Veto != nil {
		t.stopped = cmp.Or(t.Veto(function), t.stopped)
	}
	for i := 0; i < frame.NumLocals() && t.stopped == nil; i++ {
		if binding, value := frame.Local(i); TooLong(value) && !strings.HasPrefix(binding.Name, temporary) {
			t.stopped = fmt.Errorf("%s has grown past the limit of %d", binding.Name, MaxLength)
		}
	}
	if t.stopped != nil {
		t.Cancel(t.stopped.Error())
	}
}

// Resume makes a stopped thread usable again.
func (t *Runner) Resume() {
	t.stopped = nil
	t.Uncancel()
}

func TooLong(value starlark.Value) bool {
	switch value := value.(type) {
	case nil, starlark.Float, starlark.Bool:
		return false
	case starlark.Int:
		_, small := value.Int64()
		return !small && value.BigInt().BitLen() > MaxLength
	}
	return starlark.Len(value) > MaxLength
}

// Call gives a function the whole of each limit.
func (t *Runner) Call(function starlark.Callable, args starlark.Tuple) (starlark.Value, error) {
	t.Steps = 0
	t.Restart()
	value, err := starlark.Call(&t.Thread, function, args, nil)
	if err != nil {
		return starlark.None, t.explain(err)
	}
	return value, nil
}

// A PlacedError starts with the file and the line.
type PlacedError struct{ error }

// explain puts the file and the line first. Being called off is no fault of any line.
func (t *Runner) explain(err error) error {
	stopped := t.stopped
	t.Resume()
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
			return PlacedError{fmt.Errorf("%s: %s", frame.Pos, message)}
		}
	}
	return errors.New(message)
}
