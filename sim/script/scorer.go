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
	patience
}

var (
	_ sim.Breaker   = (*scorer)(nil)
	_ sim.Stoppable = (*scorer)(nil)
)

// patience has a script that keeps giving up tried ever more rarely.
type patience struct {
	pause, paused int // in episodes: the last pause, and what is left of it
}

// tries is asked once for each episode.
func (p *patience) tries() bool {
	waiting := p.paused > 0
	if waiting {
		p.paused--
	}
	return !waiting
}

func (p *patience) succeeded() { p.pause = 0 }

func (p *patience) failed() {
	const longestPause = 64
	p.paused, p.pause = p.pause, min(2*p.pause+1, longestPause)
}

func (s *scorer) StopWith(ctx context.Context) { s.scene.heed(ctx) }

func (s *scorer) Record(tape *fsm.Tape) { s.scene.runner.Record(tape) }

func (s *scorer) Score(m *fsm.Machine, layout uint64, out *sim.Outcome) error {
	return s.ScoreWhile(m, layout, out, nil)
}

func (s *scorer) ScoreWhile(m *fsm.Machine, layout uint64, out *sim.Outcome, goOn func(ticks int) bool) error {
	switch {
	case s.scene.log != nil: // an episode that is played twice would print twice
	case !s.tries():
	case s.compiled.play(m, layout, out, goOn):
		s.succeeded()
		return nil
	default:
		s.failed()
	}
	s.scene.play(m, layout, out, goOn)
	return out.Err
}
