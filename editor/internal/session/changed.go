package session

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/mooreland/mooreland/editor/internal/playback"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/variant"
	"github.com/mooreland/mooreland/sim"
)

// changedScene stands in a command for a scene that is in no file yet.
const changedScene = "CHANGED-SCENE.xml"

// An arrangement is the start of the scene on show, with all that the user moved, added or removed.
type arrangement struct {
	of       *playback.Player // that it was made for
	edits    int
	scenario setup.Scenario
}

// SceneChanged reports whether the user has rearranged the scene.
func (s *Session) SceneChanged() bool {
	return s.IsSandbox() && !s.Stage.Playing && slices.ContainsFunc(s.Stage.edits, func(e lastingEdit) bool { return !e.assigns.Driven() })
}

// asChanged returns the plan on the scene as the user has changed it. Everything then has a fixed place.
func (s *Session) asChanged(p plan.Plan) plan.Plan {
	st := &s.Stage
	if !s.SceneChanged() {
		return p
	}
	if made := &st.arranged; made.of != st.Player || made.edits != st.editCount {
		scene, err := st.task.NewScene(s.Plan.Layout(st.layout), s.Cast())
		if err != nil {
			return p
		}
		for _, edit := range st.edits {
			_ = edit.apply(scene) // a restart drops the same ones
		}
		*made = arrangement{st.Player, st.editCount, p.Scenario.ArrangedAs(scene.(sim.Sandbox))}
		for i := range made.scenario.Agents {
			made.scenario.Agents[i].Machine = nil // they take the one that is scored
		}
	}
	p.Scenario.Agents, p.Scenario.Objects, p.Scenario.Params = st.arranged.scenario.Agents, st.arranged.scenario.Objects, st.arranged.scenario.Params
	p.Origin = []string{changedScene}
	return p
}

// OnChangedScene reports whether the run trained on a scene that the user had rearranged.
func (r *Run) OnChangedScene() bool { return slices.Contains(r.Plan.Origin, changedScene) }

// followCrew takes on the names that agents gain by being several, before a search makes use of them,
// and gives them up once the scenario's own agent is alone again.
func (s *Session) followCrew(p plan.Plan) {
	if spec := p.Spec(); len(spec.Roles) == 0 && len(spec.Actions)+len(spec.Conditions)+len(spec.Sensors) > len(s.Spec.Actions)+len(s.Spec.Conditions)+len(s.Spec.Sensors) {
		s.turnShelves(spec)
		s.Spec = spec
		s.Tell(Advice, "These agents train together, with actions and senses that a lone one lacks. The lone agent's runs come back when it is alone again.")
	} else if key := worldKey(spec); len(spec.Roles) == 0 && key != worldKey(s.Spec) && key == worldKey(s.Plan.Spec()) {
		s.turnShelves(spec)
		s.Spec = spec
		var lone Driver
		for _, run := range s.Runs {
			if run.Result != nil {
				s.Run, lone = run, run.Champion()
			}
		}
		s.Comparison.Study = &Study{}
		for i, side := range s.Comparison.Sides {
			s.Comparison.Sides[i] = Side{settings: side.settings}
		}
		s.Watch(lone) // the crew's machine has names that the lone agent lacks
		s.Tell(Advice, "The agent is alone again. The crew's runs come back when you evolve a crew.")
	}
}

// A Vigil is Keep adapting: it scores the machine on show after each change, and starts a search from it if it then fails.
type Vigil struct {
	On bool

	seen, scored scoredOn
	since        time.Time   // that seen has held
	usual        *lab.Report // of the machine on show, before the change
	stop         context.CancelFunc
	run          *Run
	failed       lab.Report // that started the run
}

// Watching reports whether the latest change has been scored.
func (v *Vigil) Watching() bool { return v.usual != nil && v.seen == v.scored && v.stop == nil }

func (s *Session) keepAdapting() {
	const settling, layouts = 400 * time.Millisecond, lab.UnseenEpisodes
	v, m := &s.Vigil, s.Lead().Machine
	if !v.On || m == nil || s.Stage.Player == nil || s.Stage.Playing {
		v.seen, v.scored = scoredOn{}, scoredOn{}
		return
	}
	edited := s.EditedPlan()
	now := scoredOn{m, s.Editor.Map(), fmt.Sprint(s.watched.stamps, s.Stage.editCount, edited.Scenario.Params, edited.Scenario.Agents)}
	if now != v.seen {
		v.seen, v.since = now, time.Now()
	}
	if now == v.scored || now.machine == v.scored.machine && time.Since(v.since) < settling {
		return
	}
	if now.machine != v.scored.machine {
		v.usual = nil
	}
	if v.stop != nil {
		v.stop()
	}
	v.scored = now
	v.stop = background(s, func(ctx context.Context) (lab.Report, error) { return lab.Score(ctx, edited, m, layouts) }, func(report lab.Report, err error) {
		v.stop = nil
		if err != nil || v.scored != now { // the stage says what is wrong with the scene
			return
		} else if v.usual == nil || !fails(report, *v.usual) {
			v.usual = &report
			return
		}
		s.adaptFrom(s.FileOf(Machine("", m)).Drawn(), report)
	})
}

func fails(now, usual lab.Report) bool {
	return now.Solved < usual.Solved-0.05 || now.Solved < 1 && now.Fitness < usual.Fitness-0.1*math.Abs(usual.Fitness)
}

func (s *Session) adaptFrom(design fsm.Design, failed lab.Report) {
	v := &s.Vigil
	if s.Run.Active() && s.Run != v.run { // the user's own search goes first
		return
	}
	seeded, err := s.startingFrom(design, plan.FromMachine)
	if !s.Report(err) {
		return
	}
	seeded.Settings.Search, seeded.Settings.UntilSolved = plan.Auto, v.usual.Solved > 0.9
	seeded.Settings.States = max(seeded.Settings.States, min(len(design.Machine.States)+2, fsm.MaxStates))
	s.start(seeded, variant.Wish{}, false)
	v.run, v.failed, s.Run.followed, s.Run.adapting = s.Run, failed, false, true
	text := "The machine now has fitness " + textfile.Rounded(failed.Fitness, 1)
	if s.HasGoal() {
		text += fmt.Sprintf(", and meets its goal in %.0f %% of layouts", 100*failed.Solved)
	}
	s.Tell(Info, fmt.Sprintf("%s. Run %d searches from it.", text, s.Run.Number))
}

// takeAdapted gives the agents the machine that a search has found, where they stand, if it is better.
func (s *Session) takeAdapted(run *Run) {
	v, old, found := &s.Vigil, s.Lead().Machine, run.Champion()
	if run != v.run || s.Stage.Player == nil || s.Stage.Playing {
		return
	} else if run.Result.Fitness <= v.failed.Fitness {
		s.Tell(Info, fmt.Sprintf("Run %d found nothing better for the changed scene.", run.Number))
		return
	}
	s.Tell(Info, fmt.Sprintf("Run %d has adapted the machine: fitness %s, from %s.", run.Number, textfile.Rounded(run.Result.Fitness, 1), textfile.Rounded(v.failed.Fitness, 1)))
	if !s.IsSandbox() {
		s.Watch(found)
		return
	}
	s.Stage.Driver = found
	for _, thing := range s.Stage.Player.Scene().Things() {
		if thing.Runner != nil && thing.Runner.Machine() == old {
			s.Report(s.Reset(thing.ID, found.Agent))
		}
	}
}
