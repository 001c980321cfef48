// Package script makes worlds from Starlark files. The manual's page
// "Your own agent" describes what such a file declares and may call.
package script

import (
	_ "embed"
	"errors"
	"strings"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

const readerName = "script"

//go:embed starter.star
var starter string

// Language implements [sim.Language]. With it in a list of worlds, a .star file
// works wherever a scenario does.
type Language struct{}

// Spec implements [sim.World].
func (Language) Spec() sim.Spec { return sim.Spec{Name: readerName, Title: "Script"} }

// NewTask implements [sim.World], and always fails: a script is needed first.
func (Language) NewTask(*mapfmt.Map, sim.Values) (sim.Task, error) {
	return nil, errors.New("a scripted world needs its script")
}

// Extension implements [sim.Language].
func (Language) Extension() string { return ".star" }

// Starter implements [sim.Language].
func (Language) Starter(title string) string {
	return strings.Replace(starter, `"Forager"`, starlark.String(title).String(), 1)
}

// ReadWorld implements [sim.WorldReader].
func (Language) ReadWorld(source sim.Source) (sim.World, error) {
	w, err := load(source)
	if err != nil {
		return nil, err
	}
	return w, nil
}

// A world is a script that has run. All its values are frozen, so any number of
// scenes can share it.
type world struct {
	source sim.Source
	spec   sim.Spec

	actions                       [][phases]starlark.Callable // nil where the script gives none
	conditions, sensors, measures []starlark.Callable
	hooks                         [hookCount]starlark.Callable
	printed                       []string // as it loaded
}

func (w *world) Spec() sim.Spec { return w.spec }

func (w *world) Source() (sim.Source, string) { return w.source, readerName }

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
	hookCount
)

func hookNames() [hookCount]string {
	return [...]string{"setup", "tick", "solved", "over", "draw", "inspect"}
}
