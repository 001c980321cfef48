// Package script makes worlds from Starlark files. The manual's page
// "Your own agent" describes what such a file declares and may call.
package script

import (
	_ "embed"
	"strings"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

const readerName = "script"

//go:embed starter.star
var starter string

// Language stands for all scripts in a list of worlds. With it there, a .star
// file opens wherever a scenario does.
func Language() sim.World { return setup.Pose(language{}) }

type language struct{}

var _ setup.Language = language{}

func (language) Name() string { return readerName }

func (language) Extension() string { return ".star" }

func (language) Starter(title string) string {
	return strings.Replace(starter, `"Forager"`, starlark.String(title).String(), 1)
}

func (language) ReadWorld(source setup.Source) (sim.World, error) {
	w, err := load(source)
	if err != nil {
		return nil, err
	}
	return w, nil
}

// A world is a script that has run. All its values are frozen, so any number of
// scenes can share it.
type world struct {
	source setup.Source
	spec   sim.Spec

	parts          []part           // by role
	roleValues     []starlark.Value // their names
	hooks          [hookCount]starlark.Callable
	early, printed []string // as it loaded: whole and in order, and as the inspector shows them

	outline
	globals, predeclared starlark.StringDict
}

var (
	_ setup.Sourced = (*world)(nil)
	_ sim.Printer   = (*world)(nil)
)

func (w *world) Spec() sim.Spec { return w.spec }

func (w *world) Source() (setup.Source, string) { return w.source, readerName }

func (w *world) Prints() (early []string, more bool) { return w.early, w.usesPrint }

// HasGoal reports whether any episode could count as solved.
func (w *world) HasGoal() bool { return w.hooks[solvedHook] != nil }

func (w *world) where(function starlark.Callable) string {
	if defined, ok := function.(*starlark.Function); ok {
		return defined.Position().String()
	}
	return w.source.Name
}

// The phases of an action.
const (
	enter = iota
	update
	exit
	phases
)

// The functions that a script may define by name.
const (
	setupHook = iota
	tickHook
	solvedHook
	overHook
	drawHook
	inspectHook
	setupSharedHook // this and the rest, only in a script with roles
	tickSharedHook
	drawSharedHook
	hookCount
)

func hookNames() [hookCount]string {
	return [...]string{"setup", "tick", "solved", "over", "draw", "inspect", "setup_shared", "tick_shared", "draw_shared"}
}
