package view

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

func (a *App) askOpen() {
	a.askFile("Open a map, scenario, script, run or machine", session.AnyFile, a.openFile)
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
		o, err = examine(a.s, name)
	}
	if err == nil {
		a.openIfRead(o, nil)
	}
	return err
}

func examine(s *session.Session, path string) (*session.Opening, error) {
	data, err := safefile.Read(path)
	if err != nil {
		return nil, err
	}
	return s.Examine(path, data)
}

func (a *App) openFile(path string) error {
	return a.openSlowly(path, func(reader *session.Session) (*session.Opening, error) { return examine(reader, path) })
}

func (a *App) openSlowly(path string, read func(*session.Session) (*session.Opening, error)) error {
	var o *session.Opening
	reader := a.s.Reader()
	return a.slowly("Reading "+filepath.Base(path), func() (err error) {
		o, err = read(reader)
		return err
	}, func() { a.openIfRead(o, nil) })
}

func (a *App) openPath(path string) { a.s.Report(a.openFile(path)) }

func (a *App) openRecent(path string) {
	if !a.s.Report(home.Recall(path)) {
		return
	} else if browser.Inside {
		a.s.Tell(session.Advice, "This is the browser's copy of "+path+". If you have changed the file since, open it again.")
	}
	a.openPath(path)
}

// openDropped opens one of the files. The others are there for it to name.
func (a *App) openDropped(dropped fs.FS) {
	entries, err := fs.ReadDir(dropped, ".")
	if !a.s.Report(err) || len(entries) == 0 {
		return
	}
	var paths []string
	contents := map[string][]byte{}
	for _, entry := range entries {
		path := entry.Name()
		if real, ok := entry.(ebiten.AbsPather); ok {
			path = real.AbsPath()
		}
		if entry.IsDir() && len(entries) > 1 {
			continue
		}
		data, err := readDropped(dropped, entry.Name(), path)
		if !a.s.Report(err) {
			return
		}
		paths, contents[path] = append(paths, path), data
	}
	if paths == nil {
		a.s.Tell(session.Warning, "Drop files, not folders.")
		return
	}
	held(contents)
	path := a.s.MainFile(paths, func(path string) []byte { return contents[path] })
	if len(paths) > 1 {
		a.s.Tell(session.Info, "Of the files that were dropped, "+filepath.Base(path)+" is opened.")
	}
	a.s.Report(a.openSlowly(path, func(reader *session.Session) (*session.Opening, error) { return reader.Examine(path, contents[path]) }))
}

func readDropped(dropped fs.FS, name, path string) ([]byte, error) {
	file, err := dropped.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return safefile.ReadFile(path, file)
}

// openIfRead asks what the file leaves open, and about unsaved work, then opens it.
func (a *App) openIfRead(o *session.Opening, err error) {
	if !a.s.Report(err) {
		return
	}
	open := func() {
		if a.s.Report(a.s.Open(o)) {
			// The Maps menu changes the ground under what is on show.
			a.opened(o.Decoded != nil && (!o.Builtin() || a.screen == startScreen || a.screen == editScreen))
		}
	}
	finish := func() {
		if a.s.ReplacesMap(o) {
			a.afterSaving(open)
		} else {
			open()
		}
	}
	if placing := a.s.Place(o); placing != nil {
		a.askVenue(o, placing, finish)
		return
	} else if o.Decoded == nil {
		finish()
		return
	}
	a.askWorld(o, func() { a.askOnes(o, func() { a.askImport(o, finish) }) })
}

// opened shows what has just been opened.
func (a *App) opened(toEdit bool) {
	if toEdit {
		a.screen = editScreen
	} else if a.screen == startScreen || a.screen == editScreen {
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
		act("1 is a wall", func() { a.s.Report(a.reread(o, (*session.Opening).ReadOneAsWall, then)) }), act("1 is a penalty", then), cancel())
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
