package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"sort"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/evaluator"
	"github.com/mooreland/mooreland/internal/farm"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/variant"
)

// Pace slows a search down so that it can be watched.
type Pace struct {
	On      bool
	Seconds int // for a whole run
}

// A Run is a search in the list: under way, or finished.
type Run struct {
	Number  int
	Plan    plan.Plan
	Overlay bool // on the plot of the run on show

	track     // of the role in hand, in a league
	Matchups  []lab.Matchup
	Wish      variant.Wish
	Making    variant.Progress // of the variants
	Diversity []float64        // classic only
	Breeding  *evolve.Breeding[genome.Genome]
	Scoring   bool        // the last generation is made
	Result    *lab.Result // nil until it ends

	role     int
	tracks   []track // by role, in a league
	adapting bool    // it was started by Keep adapting
	saved    bool
	paused   bool
	followed bool // the stage shows its best so far
	shownAt  time.Time
	shown    int // machines, so far

	checkpoint *checkpoint // the latest, while it is under way
	piece      string      // of the recovery copy

	// Shared with the search's goroutine.
	allowed atomic.Int64 // generations that it may have made
	delay   atomic.Int64 // between generations
	wake    chan struct{}
	stop    context.CancelFunc
}

const unlimited = 1 << 62

// Active reports whether the search has yet to end.
func (r *Run) Active() bool { return r != nil && r.Result == nil }

// Paused reports whether an active search is being held.
func (r *Run) Paused() bool { return r.Active() && r.paused }

// Label names the run in a list.
func (r *Run) Label() string {
	subject := Subject(r.Plan)
	if r.Plan.Settings.OneRole {
		subject = r.Plan.Spec().RoleName() + ", " + subject
	}
	return fmt.Sprintf("%d. %s, %s, seed %d", r.Number, subject, r.Plan.Settings.Search, r.Plan.Seed)
}

// Details says on what and how the run was made.
func (r *Run) Details() string {
	changes := slices.DeleteFunc(r.Plan.Changes(), func(change string) bool { return strings.HasPrefix(change, "machine=") })
	task := r.Plan.Scenario.Name
	if !evaluator.Judges(r.Plan.Scenario.World) {
		task += " on " + filepath.Base(r.Plan.Scenario.Maps[0].Name)
	}
	if r.OnChangedScene() {
		task += ", changed scene"
	}
	return strings.Join(append([]string{task}, changes...), ", ")
}

func (r *Run) named(what string, fitness float64, found lab.Driver) Driver {
	return r.amid(-1, what, fitness, found)
}

// amid has a driver bring the other roles' machines of a generation.
func (r *Run) amid(generation int, what string, fitness float64, found lab.Driver) Driver {
	d := r.driverOf(r.role, fmt.Sprintf("%s (%s, %s)", what, Subject(r.Plan), textfile.Rounded(fitness, 1)), found)
	company, _ := r.Plan.Scenario.Company() // it was checked when the run began
	d.crewed, d.madeBy = company.Crew() > 1, &r.Plan
	if team := r.teamOf(generation); team != nil {
		team[r.role] = d
		d.team = team
	}
	return d
}

// Subject says what a plan works on: "Moore", "Mealy" or a built-in agent.
func Subject(plan plan.Plan) string { return cmp.Or(plan.Builtin().Name, plan.Settings.Kind.String()) }

// Champion returns a finished run's result.
func (r *Run) Champion() Driver {
	return r.named("champion", r.Result.Fitness, r.Result.Driver)
}

// Leader returns one of a finished run's best machines.
func (r *Run) Leader(index int) Driver {
	c := r.Result.Leaders[index]
	return r.named(fmt.Sprint("no. ", index+1), c.Fitness, c.Driver)
}

// OnFront returns a machine from a finished run's trade-off of size and score.
func (r *Run) OnFront(index int) Driver {
	c := r.Result.Front[index]
	return r.named(textfile.Count(c.Transitions, "transition"), c.Fitness, c.Driver)
}

// BestOf returns a generation's best machine.
func (r *Run) BestOf(generation int) (Driver, bool) {
	found, ok := r.at(generation)
	if !ok {
		return Driver{}, false
	}
	return r.amid(generation, fmt.Sprint("generation ", generation, " in training"), r.Best[generation], found), true
}

func (t *track) at(generation int) (lab.Driver, bool) {
	index := sort.Search(len(t.Milestones), func(i int) bool { return t.Milestones[i].Generation > generation }) - 1
	if index < 0 || generation >= len(t.Best) {
		return lab.Driver{}, false
	}
	return t.Milestones[index].Driver, true
}

func (t *track) advance(p lab.Progress) {
	t.Best, t.Mean = append(t.Best, p.Best), append(t.Mean, p.Mean)
	if n := len(t.Milestones); n == 0 || !reflect.DeepEqual(p.Driver, t.Milestones[n-1].Driver) {
		t.Milestones = append(t.Milestones, lab.Milestone{Generation: p.Generation, Driver: p.Driver})
	}
}

func (r *Run) allow(generations int64) {
	r.allowed.Store(generations)
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// SetPaused holds the search after the generation under way, or lets it go on.
func (r *Run) SetPaused(paused bool) {
	r.paused = paused
	if paused {
		r.allow(0)
	} else {
		r.allow(unlimited)
	}
}

// Stop ends the search, which still yields its best machine so far.
func (r *Run) Stop() {
	if r.Active() {
		r.stop()
	}
}

func (s *Session) stopRuns() {
	for _, run := range s.Runs {
		run.Stop()
	}
}

// Evolve starts a search on the map as edited. With the same settings as the
// run before, it takes the next seed, since the same one would only repeat it.
func (s *Session) Evolve(paused bool) {
	if next, err := s.NextPlan(); s.Report(err) && s.Report(s.checkWish(next)) {
		s.start(s.untuned(next), s.Wish, paused)
	}
}

func (s *Session) start(plan plan.Plan, wish variant.Wish, paused bool) {
	s.stopRuns()
	s.SyncMap()
	s.followCrew(plan)
	for slices.ContainsFunc(s.Runs, func(r *Run) bool {
		return r.Plan.Same(plan) && reflect.DeepEqual(r.Wish, wish) && r.Result != nil && r.Result.Stopped != "user"
	}) {
		plan.Seed++
	}
	s.Plan.Seed = plan.Seed
	run := s.addRun(plan)
	run.Wish = wish
	s.launch(run, paused)
	s.followRun()
}

// launch sets a run's search going, from its checkpoint if it has one.
func (s *Session) launch(run *Run, paused bool) {
	ctx, stop := context.WithCancel(s.ctx)
	run.stop, run.wake, run.followed, run.paused = stop, make(chan struct{}, 1), true, paused
	run.allow(unlimited)
	if paused {
		run.allow(1)
	}
	plan, from := run.Plan, run.checkpoint
	go func() {
		defer stop()
		result, err := s.search(ctx, run, plan, from)
		s.Post(func() { s.finish(run, result, err) })
	}()
}

// StepGeneration makes one more generation, of a new search if none is under way.
func (s *Session) StepGeneration() {
	if run := s.Run; run.Active() {
		if !run.paused {
			run.SetPaused(true)
		}
		run.allow(max(run.allowed.Load(), int64(len(run.Best))) + 1)
	} else {
		s.Evolve(true)
	}
}

func (s *Session) addRun(plan plan.Plan) *Run {
	const most, mostWithPopulation = 50, 3 // a population is most of a run's memory
	if len(s.Runs) >= most {
		if !s.Runs[0].saved {
			s.Tell(Info, fmt.Sprintf("The list keeps %d runs, so run %d has left it. This repeats it: %s", most, s.Runs[0].Number, s.Runs[0].Command()))
		}
		s.Runs = slices.Clone(s.Runs[1:])
	}
	s.runCount++
	s.Run = &Run{Number: s.runCount, Plan: plan, role: s.Role()}
	s.Runs = append(s.Runs, s.Run)
	for _, older := range s.Runs[:max(0, len(s.Runs)-mostWithPopulation)] {
		older.Breeding = nil
	}
	return s.Run
}

const checkpointEvery = 2 * time.Second

func (r *Run) noteCheckpoint(file []byte) {
	r.checkpoint = &checkpoint{string(file), r.track, slices.Clone(r.tracks), r.Diversity, r.Matchups}
}

// search runs off the drawing thread, and touches the run only through Post.
func (s *Session) search(ctx context.Context, run *Run, plan plan.Plan, from *checkpoint) (*lab.Result, error) {
	var made int64
	var state []byte
	if from != nil {
		made, state = int64(len(from.Track.Best)), []byte(from.File)
	}
	search, release, err := farm.Start(ctx, s.Pool, plan, state)
	defer release()
	if err == nil {
		err = search.CheckWish(ctx, run.Wish)
	}
	if err != nil {
		return nil, err
	}
	keepAt := time.Now().Add(checkpointEvery)
	for due := time.Now(); !search.Done() && run.wait(ctx, made, due); made++ {
		due = time.Now().Add(time.Duration(run.delay.Load()))
		progress, err := search.Step(ctx)
		if ctx.Err() != nil && err != nil {
			break
		} else if err != nil {
			return nil, err
		}
		breeding := search.Breeding()
		variety := diversity(breeding, plan.Settings.States)
		s.Post(func() { run.advance(progress, breeding, variety) })
		if began := time.Now(); began.After(keepAt) || run.allowed.Load() != unlimited {
			if file, err := search.Checkpoint(); err == nil { // the search is worth more than its copy
				s.Post(func() { run.noteCheckpoint(file) })
			}
			keepAt = time.Now().Add(max(checkpointEvery, 50*time.Since(began)))
		}
	}
	s.Post(func() { run.Scoring = true })
	result, err := search.Champion(s.ctx)
	if err != nil {
		return nil, err
	}
	// In a slow world the runners-up take minutes, which a stopped search must not.
	const grace = time.Second / 2
	scoring, giveUp := context.WithCancel(s.ctx)
	defer giveUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, giveUp) })()
	if err := search.AddRunnersUp(scoring, result); err != nil && scoring.Err() == nil {
		return nil, err
	}
	var told time.Time
	err = search.AddVariants(ctx, result, run.Wish, func(progress variant.Progress) {
		if time.Since(told) > 100*time.Millisecond {
			told = time.Now()
			s.Post(func() { run.Making = progress })
		}
	})
	if err != nil && ctx.Err() == nil { // the champion is not lost over that
		result.Warnings = append(result.Warnings, "there are no variants: "+err.Error())
	}
	return result, nil
}

// wait reports whether to make another generation, once it is allowed and due.
func (r *Run) wait(ctx context.Context, made int64, due time.Time) bool {
	for ctx.Err() == nil {
		var later <-chan time.Time
		if made < r.allowed.Load() {
			if !time.Now().Before(due) || r.allowed.Load() != unlimited {
				return true
			}
			later = time.After(time.Until(due))
		}
		select {
		case <-ctx.Done():
		case <-r.wake:
		case <-later:
		}
	}
	return false
}

func (r *Run) advance(p lab.Progress, breeding *evolve.Breeding[genome.Genome], variety float64) {
	r.Breeding, r.Matchups = breeding, p.Matchups
	if breeding != nil {
		r.Diversity = append(r.Diversity, variety)
	}
	r.tracks = append(r.tracks, make([]track, len(p.Roles)-len(r.tracks))...)
	for role, own := range p.Roles {
		r.tracks[role].advance(own)
	}
	if p.Roles == nil {
		r.track.advance(p)
	}
	r.see(r.role)
}

func (s *Session) finish(run *Run, result *lab.Result, err error) {
	if err != nil {
		if s.Run == run {
			s.Run = nil
		}
		for _, shelf := range s.shelves {
			shelf.Runs = slices.DeleteFunc(shelf.Runs, func(r *Run) bool { return r == run })
		}
		if !errors.Is(err, lab.ErrNoGeneration) {
			s.Report(err)
		}
		return
	}
	run.Result, run.Matchups, run.Wish, run.checkpoint = result, result.Matchups, result.Wish, nil
	run.see(run.role)
	for _, warning := range result.Warnings {
		s.Tell(Warning, fmt.Sprintf("Run %d: %s.", run.Number, warning))
	}
	if run.adapting {
		s.takeAdapted(run)
	} else if s.Run == run && s.Stage.Playing {
		s.SetRole(run.role)
		s.Tell(Info, fmt.Sprintf("Run %d has ended. Your game goes on; its champion is under Best machines.", run.Number))
	} else if s.Run == run {
		s.Show(run)
	}
}

// followRun keeps the pace, and shows the best machine so far now and then.
func (s *Session) followRun() {
	run := s.Run
	if !run.Active() {
		return
	}
	var delay time.Duration
	if s.Pace.On && !run.adapting {
		delay = time.Duration(s.Pace.Seconds) * time.Second / time.Duration(1+run.Plan.Settings.Generations)
	}
	run.delay.Store(int64(delay))
	best, ok := run.BestOf(len(run.Best) - 1)
	if ok && run.followed && !s.Stage.Playing && !s.onStage(best) && (run.paused || time.Since(run.shownAt) > s.turnOnStage(run)) {
		s.Watch(best)
		run.followed, run.shownAt, run.shown = true, time.Now(), run.shown+1
	}
}

// turnOnStage grows as a search goes on, or a long one would only ever show the first second of an episode.
func (s *Session) turnOnStage(run *Run) time.Duration {
	const brief, longest = 2, 10
	if s.Stage.Player == nil || s.Stage.Player.Ended() {
		return time.Second
	}
	return time.Duration(min(max(1, 2*(run.shown-brief)), longest)) * time.Second
}

func (s *Session) onStage(d Driver) bool {
	if d.team == nil {
		return d.Is(s.Stage.Driver.Agent)
	}
	return slices.EqualFunc(d.team, s.Team(), func(a, b Driver) bool { return a.Is(b.Agent) })
}

// Show puts a run on show, and plays its champion.
func (s *Session) Show(run *Run) {
	s.SetRole(run.role)
	s.Run = run
	if run.Result != nil {
		s.Watch(run.Champion())
	}
	if run.Result != nil && len(run.Result.Variants) > 1 && !s.Judged() && !s.Stage.Playing {
		s.StageParade(run, false)
	}
}

// take fills a run from the result in its file.
func (r *Run) take(result *lab.Result) {
	r.Wish = result.Wish
	r.track, r.Result, r.Matchups = track{result.Best, result.Mean, result.Milestones}, result, result.Matchups
	for _, name := range r.Plan.Spec().RoleNames() {
		if own := result.Roles[name]; r.Plan.League() {
			r.tracks = append(r.tracks, track{own.Best, own.Mean, own.Milestones})
		}
	}
}

func (s *Session) addSavedRun(plan plan.Plan, result *lab.Result) {
	run := s.addRun(plan)
	run.take(result)
	run.saved = true
	run.see(s.Role())
	s.Show(run)
	if why := result.Unrepeatable(plan); why != "" {
		s.Tell(Info, "The run replays as it was, but "+why+".")
	}
}
