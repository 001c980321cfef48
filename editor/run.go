// Package editor is Mooreland's window: the map editor, the live view and the
// evolution panel, for any list of worlds.
package editor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/editor/internal/view"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

const withoutWindow = "These commands need no window: list, evolve, run, explain, check, study, report, render, export and map.\nTry: mooreland evolve fire-moore"

// Run opens the window, and returns when it closes or ctx ends. name is a file,
// a built-in scenario or a built-in map to open, or "" for the start screen.
// Call Run once, from the main goroutine.
func Run(ctx context.Context, worlds []sim.World, name string) error {
	work, stop := context.WithCancel(ctx)
	defer stop()
	app, err := view.NewApp(work, setup.NewWorlds(worlds...), home.Default(), name)
	if err != nil {
		return err
	}
	if usesX11 := runtime.GOOS != "windows" && runtime.GOOS != "darwin" && runtime.GOOS != "js"; usesX11 && os.Getenv("DISPLAY") == "" {
		return errors.Join(fmt.Errorf("there is no display to open a window on (DISPLAY is not set).\n%s", withoutWindow), app.Close())
	}
	defer app.Close() // a panic must not cost unsaved work either
	if err := view.RunWindow(app); err != nil && !app.Started() {
		return fmt.Errorf("cannot open a window on this display: %w\n%s", err, withoutWindow)
	} else if err != nil {
		return err
	}
	return errors.Join(app.Close(), ctx.Err())
}
