package script

import (
	"context"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
)

// A scorer plays an episode on the compiled script, and if that gives up, again
// on the interpreter, which has the last word on errors and limits.
type scorer struct {
	scene    *scene
	compiled *compiled

	// A script that keeps giving up is tried ever more rarely.
	pause, paused int // in episodes: the last pause, and what is left of it
}

var (
	_ sim.Breaker   = (*scorer)(nil)
	_ sim.Stoppable = (*scorer)(nil)
)

const longestPause = 64

func (s *scorer) StopWith(ctx context.Context) { s.scene.heed(ctx) }

func (s *scorer) Record(tape *fsm.Tape) { s.scene.runner.Record(tape) }

func (s *scorer) Score(m *fsm.Machine, layout uint64, out *sim.Outcome) error {
	return s.ScoreWhile(m, layout, out, nil)
}

func (s *scorer) ScoreWhile(m *fsm.Machine, layout uint64, out *sim.Outcome, goOn func(ticks int) bool) error {
	switch {
	case s.scene.log != nil: // an episode that is played twice would print twice
	case s.paused > 0:
		s.paused--
	case s.compiled.play(m, layout, out, goOn):
		s.pause = 0
		return nil
	default:
		s.paused, s.pause = s.pause, min(2*s.pause+1, longestPause)
	}
	s.scene.play(m, layout, out, goOn)
	return out.Err
}
