package session

import (
	"slices"

	"github.com/mooreland/mooreland/editor/internal/playback"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// A Comparison is two machines on one layout and clock, and a study of the two
// ways of evolving them.
type Comparison struct {
	Sides   [2]Side
	Seeds   int
	Problem error // why the sides cannot play

	*Study // on show; an empty one if there is none

	layout int
}

// A Side is one of the two things compared.
type Side struct {
	Driver   Driver // not driven while there is none
	Player   *playback.Player
	settings []setup.Setting // where it departs from the session's plan
	chosen   bool            // by the user, and so not replaced by a better one
}

// Players returns the sides that are playing.
func (c *Comparison) Players() (players []*playback.Player) {
	for _, side := range c.Sides {
		if side.Player != nil {
			players = append(players, side.Player)
		}
	}
	return players
}

// SidePlan returns how a side is evolved, which is as the session's plan says.
// Until the user changes it, the left is Moore and the right Mealy, or they are
// the world's built-in agents; the second of those gives way once a machine is evolved.
func (s *Session) SidePlan(side int) plan.Plan {
	settings := []setup.Setting{{Key: "machine", Value: fsm.Kind(side).String()}}
	evolved := slices.ContainsFunc(s.Runs, func(r *Run) bool { return r.Result != nil && r.Result.Builtin == "" })
	if builtins := s.Spec.Builtins; side < len(builtins) && (side == 0 || !evolved) {
		settings = append(settings, setup.Setting{Key: "agent", Value: builtins[side].Name})
	} else if len(builtins) > 0 {
		settings = []setup.Setting{{Key: "agent", Value: "machine"}}
	}
	plan, _ := s.EditedPlan().With(append(settings, s.Comparison.Sides[side].settings...)...) // SetSide checked them
	return plan
}

// SetSide changes one side's search.
func (s *Session) SetSide(side int, key, value string) error {
	setting, own := setup.Setting{Key: key, Value: value}, &s.Comparison.Sides[side].settings
	if _, err := s.Plan.With(setting); err != nil {
		return err
	}
	*own = append(slices.DeleteFunc(*own, func(old setup.Setting) bool { return old.Key == key }), setting)
	s.StageComparison(false)
	return nil
}

// ChooseSide puts a machine on a side.
func (s *Session) ChooseSide(side int, m Driver) {
	for _, run := range s.Runs {
		if run.Result != nil && run.Champion().Name == m.Name {
			m, _ = s.asWeighedNow(run)
		}
	}
	s.Comparison.Sides[side].Driver, s.Comparison.Sides[side].chosen = m, true
	s.StageComparison(false)
}

// bestOfKind returns the fittest champion of a kind, or else the built-in agent
// that it names, or the machine on show. Runs of the task in hand come first, since a score on
// another says little about it.
func (s *Session) bestOfKind(kind string) Driver {
	var best *Run
	sameTask := func(r *Run) bool { return r.Plan.Scenario.Params.Equal(s.Plan.Scenario.Params) }
	fitness := func(r *Run) float64 {
		_, fitness := s.asWeighedNow(r)
		return fitness
	}
	for _, run := range s.Runs {
		if run.Result != nil && run.Role() == s.Role() && Subject(run.Plan) == kind &&
			(best == nil || sameTask(run) && !sameTask(best) || sameTask(run) == sameTask(best) && fitness(run) >= fitness(best)) {
			best = run
		}
	}
	if _, err := setup.Builtin(s.Spec, kind); best == nil && err == nil {
		return Builtin(kind)
	} else if shown := s.Stage.Driver; best == nil && shown.Kind() == kind {
		return shown
	} else if best == nil {
		return Driver{}
	}
	champion, _ := s.asWeighedNow(best)
	return champion
}

// StageComparison plays both sides from the start, on the same or a new layout.
func (s *Session) StageComparison(newLayout bool) {
	c := &s.Comparison
	if newLayout {
		c.layout++
	}
	s.SyncMap()
	c.Problem = s.prepareTask()
	scenario, task := s.amongTeam(s.mapPlan()).Scenario, s.Stage.task
	if c.Problem == nil && s.SceneChanged() && !s.IsLarge() { // the study is of that scene
		scenario = s.EditedPlan().Scenario
		task, c.Problem = s.taskOf(scenario)
	}
	for i := range c.Sides {
		side, kind := &c.Sides[i], Subject(s.SidePlan(i))
		if !side.chosen {
			side.Driver = c.best(i)
			if side.Driver.Kind() != kind {
				side.Driver = s.bestOfKind(kind)
			}
		}
		agent, layout := scenario.Trainee().DrivenAs(side.Driver.Agent), s.Plan.Layout(c.layout)
		side.Player = nil
		if !agent.Driven() {
			agent.Machine = StillMachine(s.SidePlan(i).Settings.Kind)
		}
		if c.Problem == nil {
			side.Player, c.Problem = playback.New(func() (sim.Scene, error) { return task.NewScene(layout, lineup(scenario, layout, agent)) })
		}
	}
}
