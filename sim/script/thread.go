package script

import (
	"errors"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/starbox"
)

// Keys of a thread's locals.
const (
	loaderKey = "loader"
	sceneKey  = "scene"
)

// A thread runs a script's functions, interpreted or compiled.
type thread struct {
	*starbox.Runner
	meter          meter
	compiledCaller *frame // of the call under way, which the interpreter cannot see
}

// A meter is the thread's, as compiled code uses it.
type meter struct{ *starbox.Meter }

func newThread(heapCeiling uint64, print func(line string)) *thread {
	runner := starbox.NewRunner(heapCeiling, print)
	t := &thread{Runner: runner, meter: meter{&runner.Meter}}
	t.Veto = func(function *starlark.Function) error {
		if t.compiledCaller.within(placeOf(function.Position())) {
			return errors.New("recursion") // never shown: the compiled caller gives up
		}
		return nil
	}
	return t
}

// tooLong answers quickly for our own values.
func tooLong(value starlark.Value) bool {
	switch value.(type) {
	case nil, starlark.Float, starlark.Bool, vec, *me:
		return false
	}
	return starbox.TooLong(value)
}

func keepLast(lines []string, line string) []string {
	const most = 50
	return append([]string{line}, lines[:min(len(lines), most-1)]...)
}
