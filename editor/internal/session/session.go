// Package session is the app's state without its drawing: the plan, the map
// being edited, the runs, and the scene on show. It is for one goroutine; work
// in the background reports back through Update.
package session

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/editor/internal/mapdoc"
	"github.com/mooreland/mooreland/editor/internal/playback"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/adapt"
	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/internal/base/remote"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/variant"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A Session is one window's work.
type Session struct {
	Worlds    setup.Worlds
	Pool      remote.Pool // that does the searches, or nil
	Scenarios []setup.Scenario
	Gallery   []Exhibit
	Plan      plan.Plan
	Spec      sim.Spec
	Editor    *mapdoc.Editor
	File      MapFile
	Art       *mapfmt.Art // of the level that the map came from, or nil
	Recent    []string
	Notices   []Notice
	// WorldChanges counts the times that the machines at hand stopped fitting.
	WorldChanges int

	Stage      Stage
	*Shelf          // of this world
	Run        *Run // on show, or nil
	Pace       Pace
	Comparison Comparison
	Vigil      Vigil
	Adapting   Adapting
	Wish       variant.Wish // for the next run
	Parade     *Parade      // on show in place of the stage, or nil
	Workshop   *Workshop    // nil until a machine of this world is edited

	ctx          context.Context
	home         home.Folder
	origin       []string          // what names the scenario on a command line
	judged       *plan.Plan        // of the program that the window was opened on, or nil
	machineFiles map[string]string // by path, the identity of what was read or written there
	chosenSearch string            // by the user, or empty
	options      *mapdoc.Options
	shelves      map[string]*Shelf    // by the worldKey of the first role
	workshops    map[string]*Workshop // by worldKey
	watched      watchedSource
	level        watchedLevel
	plays        map[string]*Play // by worldKey
	prepared     *preparation     // the latest
	preparing    *preparation     // the one under way
	runCount     int
	still        *fsm.Machine // stands in for a role with no machine
	autosave     autosave
	finished     chan func() // from background work, to run in Update
}

// A Notice is something to tell the user.
type Notice struct {
	Text  string
	Level Level
	Time  time.Time
}

// A Level says how bad a notice is.
type Level int

const (
	Info   Level = iota
	Advice       // is no worse, and takes longer to read
	Warning
	Error
)

// New opens the first built-in scenario. Background work ends with ctx.
func New(ctx context.Context, worlds setup.Worlds, folder home.Folder) (*Session, error) {
	scenarios, err := worlds.Scenarios()
	if err != nil {
		return nil, err
	}
	if len(scenarios) == 0 {
		return nil, errors.New("no world has a scenario to open")
	}
	worlds.Reading.Context = ctx
	s := &Session{
		Worlds: worlds, Pool: browser.Workers(), Scenarios: scenarios, Recent: folder.Recent(), Pace: Pace{On: true, Seconds: 3},
		ctx: ctx, home: folder, options: mapdoc.DefaultOptions(), machineFiles: map[string]string{}, still: StillMachine(fsm.Moore),
		plays: map[string]*Play{}, Adapting: Adapting{Percent: 50, Games: adapt.GamesARound},
		Shelf: &Shelf{}, shelves: map[string]*Shelf{}, workshops: map[string]*Workshop{},
		autosave: autosave{copy: folder.NewRecovery(), tried: map[string]edition{}, failed: map[string]bool{}}, finished: make(chan func(), 256),
	}
	s.Gallery, err = readGallery(scenarios)
	if err != nil {
		return nil, err
	}
	s.Comparison.Seeds = 20
	return s, s.OpenScenario(scenarios[0])
}

// Tell adds a notice, or renews an equal one.
func (s *Session) Tell(level Level, text string) {
	const most = 4
	s.Notices = append(slices.DeleteFunc(s.Notices, func(n Notice) bool { return n.Text == text }), Notice{text, level, time.Now()})
	s.Notices = s.Notices[max(0, len(s.Notices)-most):]
}

// Report tells of an error, if there is one, and returns whether all went well.
func (s *Session) Report(err error) bool {
	if err != nil {
		s.Tell(Error, err.Error())
	}
	return err == nil
}

func (s *Session) warn(warnings []string) {
	const most = 3
	for i, warning := range warnings[:min(len(warnings), most)] {
		if i == most-1 && len(warnings) > most {
			warning += " (and more; 'mooreland map info' lists them)"
		}
		s.Tell(Warning, warning)
	}
}

// Post hands a function to the next Update. Any goroutine may call it.
func (s *Session) Post(f func()) {
	select {
	case s.finished <- f:
	case <-s.ctx.Done():
	}
}

// background does work off the drawing thread, and hands its result to Update unless it has been called off.
func background[T any](s *Session, work func(context.Context) (T, error), then func(T, error)) (callOff context.CancelFunc) {
	ctx, stop := context.WithCancel(s.ctx)
	go func() {
		result, err := work(ctx)
		s.Post(func() {
			defer stop()
			if ctx.Err() == nil {
				then(result, err)
			}
		})
	}()
	return stop
}

// Update takes in what background work has done, and keeps unsaved work safe.
func (s *Session) Update() {
	for range len(s.finished) {
		(<-s.finished)()
	}
	s.followRun()
	s.keepAdapting()
	s.followPlay()
	s.followAdapting()
	s.reloadIfSaved()
	s.reloadLevelIfSaved()
	s.keepUnsavedWork()
}

// KeepsMap reports whether opening a built-in scenario keeps the map in hand.
// It does when the world stays, and the map is the user's own.
func (s *Session) KeepsMap(scenario setup.Scenario) bool {
	return s.Editor != nil && scenario.World.Spec().Name == s.Spec.Name && (s.File.Chosen || s.Editor.CanUndo())
}

// OpenScenario turns to a built-in scenario.
func (s *Session) OpenScenario(scenario setup.Scenario) error {
	own, err := plan.New(scenario)
	if err != nil {
		return err
	}
	err = s.adopt(own, s.KeepsMap(scenario))
	if err == nil {
		s.playReference()
	}
	return err
}

// adopt makes a plan the session's. Unless it or the user has named a search, a
// published experiment gets the classic one, as it had, and all else gets auto.
func (s *Session) adopt(plan plan.Plan, keepMap bool) error {
	if !slices.ContainsFunc(plan.Scenario.Search, func(setting setup.Setting) bool { return setting.Key == "search" }) {
		search := cmp.Or(s.chosenSearch, "auto")
		if s.chosenSearch == "" && slices.Contains(plan.Spec().Published, plan.Scenario.Name) {
			search = "classic"
		}
		var err error
		plan, err = plan.With(setup.Setting{Key: "search", Value: search})
		if err != nil {
			return err
		}
	}
	plan.Workers = max(1, runtime.GOMAXPROCS(0)-1) // the window needs a core too
	s.SetRole(0)                                   // under which a world's runs are shelved
	s.keepGame()
	defer s.SetRole(plan.Scenario.Role)
	plan = plan.SeenBy(0)
	spec := plan.Spec()
	if worldKey(spec) != worldKey(s.Spec) {
		s.turnShelves(spec)
		s.Stage = Stage{Clock: playback.Clock{Paused: s.Stage.Clock.Paused && spec.Name == s.Spec.Name}}
	}
	s.Adapting.Stop()
	s.Adapting, s.Parade, s.Stage.untuned = Adapting{Percent: s.Adapting.Percent, Games: s.Adapting.Games}, nil, nil
	s.Vigil.scored = scoredOn{}
	if s.Stage.Clock.Speed == 0 || spec.TickSeconds != s.Spec.TickSeconds {
		s.Stage.Clock.Speed = newClock(plan.Scenario.World).Speed
	}
	if _, has := spec.ObjectKind(s.options.Kind); !has {
		s.options.Kind = append(slices.Clip(spec.Objects), sim.ObjectKind{})[0].Name
	}
	s.options.Kinds = spec.Objects
	s.Plan, s.Spec, s.origin = plan, spec, plan.Origin
	s.watchSource()
	s.resetComparison()
	s.prepared = nil
	s.Stage.alone, s.Stage.Playing = false, false
	s.Stage.edits, s.Stage.layout, s.Stage.task, s.Stage.Selected = nil, 0, nil, 0
	if first := plan.Scenario.Maps[0]; !keepMap {
		s.setDocument(first, MapFile{Name: filepath.Base(first.Name)})
	}
	s.warn(plan.Scenario.Warnings)
	s.Stage.layout = s.openingLayout()
	s.Comparison.layout = s.Stage.layout
	s.Restart(false)
	s.reviewScript()
	return nil
}

// HasGoal is false for a script that has only a score, and so is never solved.
func (s *Session) HasGoal() bool {
	script, tells := s.Plan.Scenario.World.(interface{ HasGoal() bool })
	return !tells || script.HasGoal()
}

// reviewScript tells of objects that a script cannot reach. It would only seem to do nothing.
func (s *Session) reviewScript() {
	scenario := s.mapPlan().Scenario
	if _, scripted := scenario.World.(setup.Sourced); scripted && !s.IsLarge() { // the editor reviews a large one
		warnings, _ := scenario.Review(scenario.Maps[0]) // the stage shows the error
		s.warn(warnings)
	}
}

func (s *Session) setDocument(named setup.NamedMap, file MapFile) {
	m := named.Map
	s.useLevel(named.Level)
	s.Editor, s.File = mapdoc.NewEditor(mapdoc.New(m), s.options), file
	s.File.opened, s.options.Step, s.options.Thickness = m, m.CellSize, m.CellSize
	if s.Spec.OnlyObjects {
		s.Editor.SetTool(mapdoc.Object)
	}
}

// Set changes a parameter of the world or of the search, or the seed.
func (s *Session) Set(key, value string) error {
	plan := s.Plan
	live := slices.ContainsFunc(s.Spec.Params, func(p sim.Param) bool { return p.Name == key && p.Live })
	if live {
		plan.Scenario.Params = s.InForce()
	}
	plan, err := plan.With(setup.Setting{Key: key, Value: value})
	if err == nil {
		_, err = plan.Scenario.Company()
	}
	if err != nil {
		return err
	}
	if key == "search" {
		s.chosenSearch = value
	}
	s.Plan = plan
	delete(s.Stage.untuned, key)
	if !plan.Scenario.Params.Has(key) {
		return nil
	}
	s.Parade = nil // it plays under its run's settings
	if !live || s.Adjust(0, key, plan.Scenario.Params.Float(key)) != nil {
		s.Restart(false)
	} else {
		s.Stage.noteLive(plan.Scenario.Params)
	}
	return nil
}

// EditedPlan returns the plan of what is on show, saved or not: the map as edited,
// the scene as changed, and the other roles' machines.
func (s *Session) EditedPlan() plan.Plan { return s.amongTeam(s.asChanged(s.mapPlan())) }

func (s *Session) mapPlan() plan.Plan {
	plan, m := s.Plan, s.Editor.Map()
	plan.Origin = slices.Clone(s.origin)
	if first := plan.Scenario.Maps[0]; m == first.Map {
		return plan
	}
	plan.Scenario.Maps = []setup.NamedMap{{Name: s.File.Name, Map: m}}
	if m == s.File.opened && s.File.words != nil {
		plan.Origin = append(plan.Origin, s.File.words...)
	} else {
		plan.Origin = append(plan.Origin, "--map", unsavedMap)
	}
	return plan
}

// unsavedMap stands in a command for a map that is in no file yet.
const unsavedMap = "UNSAVED-MAP.mp"
