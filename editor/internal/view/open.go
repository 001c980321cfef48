package view

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

func (a *App) askOpen() {
	a.askFile("Open a map, scenario, script, run or machine", func(path string) error {
		o, err := a.examine(path)
		if err == nil {
			a.openIfRead(o, nil)
		}
		return err
	})
}

// openNamed opens what the command line names: a file, or else something built in.
func (a *App) openNamed(name string) (err error) {
	var o *session.Opening
	var known []string
	_, missing := os.Stat(name)
	for _, scenario := range a.s.Scenarios {
		known = append(known, scenario.Name)
		if scenario.Name == name && missing != nil {
			a.openScenario(scenario)
			return nil
		}
	}
	switch {
	case missing != nil && slices.Contains(library.MapNames(), name):
		o, err = a.s.ExamineBuiltin(name)
	case missing != nil && !strings.ContainsAny(name, `./\`):
		err = fmt.Errorf("%s: no such file, and %w", name, suggest.Unknown("scenario or map", name, append(known, library.MapNames()...)))
	default:
		o, err = a.examine(name)
	}
	if err == nil {
		a.openIfRead(o, nil)
	}
	return err
}

func (a *App) examine(path string) (*session.Opening, error) {
	data, err := safefile.Read(path)
	if err != nil {
		return nil, err
	}
	return a.s.Examine(path, data)
}

func (a *App) openPath(path string) { a.openIfRead(a.examine(path)) }

func (a *App) openDropped(dropped fs.FS) {
	entries, err := fs.ReadDir(dropped, ".")
	if !a.s.Report(err) || len(entries) == 0 {
		return
	}
	path := entries[0].Name()
	if real, ok := entries[0].(ebiten.AbsPather); ok {
		path = real.AbsPath()
	}
	if len(entries) > 1 {
		a.s.Tell(session.Warning, "Several files were dropped; only "+filepath.Base(path)+" is opened.")
	}
	file, err := dropped.Open(entries[0].Name())
	if !a.s.Report(err) {
		return
	}
	defer file.Close()
	if data, err := safefile.ReadFile(path, file); a.s.Report(err) {
		held(path, data)
		a.openIfRead(a.s.Examine(path, data))
	}
}

// openIfRead asks what the file leaves open, and about unsaved work, then opens it.
func (a *App) openIfRead(o *session.Opening, err error) {
	if !a.s.Report(err) {
		return
	}
	finish := func() {
		if a.s.Report(a.s.Open(o)) {
			a.opened(o.Decoded != nil)
		}
	}
	if a.s.ReplacesMap(o) {
		open := finish
		finish = func() { a.afterSaving(open) }
	}
	if o.Decoded == nil {
		finish()
		return
	}
	a.askWorld(o, func() { a.askOnes(o, func() { a.askLayers(o, finish) }) })
}

// opened shows what has just been opened. A map stays in the editor if that is in use.
func (a *App) opened(isMap bool) {
	if a.screen == startScreen || a.screen == editScreen && !isMap {
		a.screen = watchScreen
	}
	a.goTo(a.screen)
}

func (a *App) askWorld(o *session.Opening, then func()) {
	if o.World != nil {
		then()
		return
	}
	use := func(world sim.World) choice {
		return act(world.Spec().Title, func() {
			o.World = world
			then()
		})
	}
	a.ask("Which world is this map for?", filepath.Base(o.Path)+" does not say.", use(a.s.Worlds.List[0]), use(a.s.Plan.Scenario.World), cancel())
}

func (a *App) askOnes(o *session.Opening, then func()) {
	if !o.Decoded.Binary {
		then()
		return
	}
	a.ask("Does 1 mean a wall?", filepath.Base(o.Path)+" holds only 0 and 1. As a penalty, 1 is ground that is barely slow.",
		act("1 is a wall", func() {
			o.Options.OneWall = true
			then()
		}), act("1 is a penalty", then), cancel())
}

func (a *App) askLayers(o *session.Opening, then func()) {
	layers := slices.Clone(o.Decoded.Layers)
	if len(layers) == 0 || len(layers) == 1 && layers[0].Picked {
		then()
		return
	}
	var offset float64
	height := 24 * float64(len(layers))
	a.open(&dialog{
		title: "Which layers count?", text: "Shapes become polygons, and tiles become walls.", size: geom.Pt(420, min(height, 300)),
		body: func(box geom.Rect) {
			a.u.Scroll("layers", box, height, &offset, func(content geom.Rect) {
				a.u.Rows(content, len(layers), 24, func(i int, row geom.Rect) {
					kind := map[bool]string{true: " (tiles)", false: " (shapes)"}[layers[i].Tiles]
					a.u.Checkbox(fmt.Sprint("layer ", i), row, layers[i].Name+kind, &layers[i].Picked, "")
				})
			})
		},
		choices: []choice{act("Import", func() {
			o.Options.Layers = []string{}
			for _, layer := range layers {
				if layer.Picked {
					o.Options.Layers = append(o.Options.Layers, layer.Name)
				}
			}
			then()
		}), cancel()},
	})
}

func (a *App) openScenario(scenario setup.Scenario) {
	open := func() {
		if a.s.Report(a.s.OpenScenario(scenario)) {
			a.opened(false)
		}
	}
	if a.s.KeepsMap(scenario) {
		open()
	} else {
		a.afterSaving(open)
	}
}
