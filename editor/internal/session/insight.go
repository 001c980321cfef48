package session

import (
	"context"
	"fmt"

	"github.com/mooreland/mooreland/internal/explain"
	"github.com/mooreland/mooreland/internal/lab"
)

// An Insight is what each part of the workshop's machine does for its score.
type Insight struct {
	Wanted      bool
	Explanation *explain.Explanation // of the machine as it is; nil while that is worked out
	Problem     error

	stop context.CancelFunc // nil until it has been asked for
}

func (in *Insight) forget() {
	if in.stop != nil {
		in.stop()
	}
	*in = Insight{Wanted: in.Wanted}
}

// PauseExplaining calls off an explanation that is not ready, until edits are next tried.
func (s *Session) PauseExplaining() {
	if w := s.Workshop; w != nil && w.Insight.Explanation == nil {
		w.Insight.forget()
	}
}

func (s *Session) explainEdits() {
	w := s.Workshop
	switch in := &w.Insight; {
	case !in.Wanted:
		in.forget()
	case in.stop == nil:
		edited, file := s.EditedPlan(), s.FileOf(Machine("", w.Flat))
		in.stop = background(s, func(ctx context.Context) (*explain.Explanation, error) {
			return explain.Machine(ctx, edited, file, lab.UnseenEpisodes)
		}, func(e *explain.Explanation, err error) {
			if in.Problem = err; err == nil {
				in.Explanation = e
			}
		})
	}
}

// WatchLayout plays the workshop's machine on a layout of its explanation, just as it was scored.
func (s *Session) WatchLayout(which string, layout explain.Layout) error {
	if layout.Place.Map != 0 {
		return fmt.Errorf("the %s layout is on the map %s, which is not the one on show", which, layout.Map)
	}
	d := Machine(fmt.Sprintf("Edited machine, on its %s layout", which), s.Workshop.Flat)
	d.Design = s.Workshop.Design
	s.Watch(d)
	s.Stage.layout, s.Stage.alone = layout.Episode-1, true
	s.Restart(false)
	return nil
}
