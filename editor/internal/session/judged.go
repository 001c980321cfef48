package session

import (
	"errors"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/evaluator"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
)

var errNoMap = errors.New("your program judges this world, so it has no map; the World menu has those that do")

// Judged reports whether a program scores the world in hand, which then has no map and no scene.
func (s *Session) Judged() bool { return evaluator.Judges(s.Plan.Scenario.World) }

// OpenJudge turns to the world of the judge, as it describes it or as a scenario or a saved run does.
// The name may also be that of a machine file, or empty.
func (s *Session) OpenJudge(name string) error {
	var base *plan.Plan
	var result *lab.Result
	data, _ := safefile.Read(name) // lab.Open says what is wrong with it
	isMachine := jsonfile.Format(data) == fsm.FileFormat
	if name != "" && !isMachine {
		opened, saved, err := lab.Open(s.Worlds, name)
		if err != nil {
			return err
		}
		base, result = &opened, saved
	}
	judged, err := plan.Judged(base, s.Worlds.Judge)
	if err != nil {
		return err
	}
	s.judged = &judged
	if err := s.adopt(judged, false); err != nil {
		return err
	}
	switch {
	case isMachine:
		machine, err := s.LoadMachine(name)
		s.Watch(machine)
		return err
	case result != nil && evaluator.Judges(base.Scenario.World):
		s.addSavedRun(s.Plan, result)
	case result != nil && result.Machine.Machine != nil: // its scores are those of another world
		s.Watch(filed("Champion of "+name, result.Machine))
	}
	return nil
}

// HasJudge reports whether the window was opened on a judge.
func (s *Session) HasJudge() bool { return s.judged != nil }

// ReturnToJudge turns back to its world.
func (s *Session) ReturnToJudge() error { return s.adopt(*s.judged, false) }

// rejoinJudge gives a saved run of the judge's world its judge again.
func (s *Session) rejoinJudge(opened plan.Plan) (plan.Plan, error) {
	if s.judged == nil || !evaluator.Judges(opened.Scenario.World) || worldKey(opened.Spec()) != worldKey(s.judged.Spec()) {
		return opened, nil
	}
	return plan.Judged(&opened, s.Worlds.Judge)
}
