package session

import "github.com/mooreland/mooreland/sim"

// openingLayout returns the layout to show first. A game of turns can be over
// before anyone has looked, so there it is the first that lasts and goes well.
func (s *Session) openingLayout() int {
	const tries, shortest, longest = 40, 20, 60
	if !s.Spec.Turns || s.prepareTask() != nil {
		return 0
	}
	for layout := range tries {
		scene, err := s.Stage.task.NewScene(s.Plan.Layout(layout), s.Cast())
		if err != nil {
			return 0 // the stage tells of it
		}
		ticks := 0
		for ; ticks < longest && !scene.Over(); ticks++ {
			scene.Tick()
		}
		var outcome sim.Outcome
		scene.Outcome(&outcome)
		if !scene.Over() || outcome.Solved && ticks >= shortest {
			return layout
		}
	}
	return 0
}
