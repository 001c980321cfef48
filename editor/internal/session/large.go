package session

import (
	"errors"
	"time"

	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

var errUnprepared = errors.New("the map is still being prepared")

// A preparation is the task of a large map, made off the drawing thread and only once a scene is wanted.
type preparation struct {
	ground  *mapfmt.Map
	params  sim.Values
	began   time.Time
	done    bool
	task    sim.Task
	problem error
}

// IsLarge reports whether a world may need more than a moment to take in the map in hand.
func (s *Session) IsLarge() bool {
	width, height := s.Editor.Map().Cells()
	return width*height > 600*600
}

func (p *preparation) isOf(scenario setup.Scenario) bool {
	return p != nil && p.ground == scenario.Maps[0].Map && p.params.Equal(scenario.Params)
}

// taskOf never takes long: for a large map it has only what [Session.Prepare] made.
func (s *Session) taskOf(scenario setup.Scenario) (sim.Task, error) {
	if !s.IsLarge() {
		s.prepared = nil
		return scenario.Task(scenario.Maps[0])
	}
	if p := s.prepared; p.isOf(scenario) && p.done {
		return p.task, p.problem
	}
	return nil, errUnprepared
}

// Prepare works towards a scene on the map in hand. Until there is one, it says since when.
func (s *Session) Prepare() (since time.Time, ready bool) {
	if !s.IsLarge() {
		return time.Time{}, true
	}
	s.SyncMap()
	if !errors.Is(s.Stage.Problem, errUnprepared) {
		return time.Time{}, true
	}
	// A world cannot be interrupted, and one task at a time takes memory enough.
	if s.preparing == nil {
		s.startPreparing()
	}
	return s.preparing.began, false
}

func (s *Session) startPreparing() {
	scenario, agents, layout := s.mapPlan().Scenario, s.Cast(), s.Plan.Layout(s.Stage.layout)
	p := &preparation{ground: scenario.Maps[0].Map, params: scenario.Params, began: time.Now()}
	s.prepared, s.preparing = p, p
	go func() {
		task, problem := scenario.Task(scenario.Maps[0])
		if problem == nil {
			// The first scene fills the task's tables of routes. The stage tells of its faults.
			if scene, err := sim.NewScene(s.ctx, task, layout, agents); err == nil && !scene.Over() {
				scene.Tick()
			}
		}
		s.Post(func() {
			p.task, p.problem, p.done, s.preparing = task, problem, true, nil
			if errors.Is(s.Stage.Problem, errUnprepared) {
				s.Restart(false)
			}
			if errors.Is(s.Comparison.Problem, errUnprepared) {
				s.StageComparison(false)
			}
		})
	}()
}

// StopWaiting ends the search that would go on unseen when the user gives up on [Session.Prepare].
func (s *Session) StopWaiting() { s.stopRuns() }
