package firefighter

import (
	"context"

	"github.com/mooreland/mooreland/sim"
)

// What agents gain in a crew, as its Spec numbers them.
const (
	otherFlame = goToCharger + 1
	flameTaken = nearCharger + 1
)

func crew() sim.Role {
	return sim.Role{
		Actions:    []sim.Term{{Name: "OtherFlame", Help: "Make the nearest flame that no other agent has the target"}},
		Conditions: []sim.Term{{Name: "FlameTaken", Help: "Another agent has the same target flame"}},
	}
}

// release leaves the agent's flame to the others.
func (b *body) release() {
	if b.target != noFlame {
		b.site.flames[b.target].takers--
		b.target = noFlame
	}
}

// turnToOtherFlame keeps the target if all the others are taken.
func (b *body) turnToOtherFlame() {
	s, held, least := b.site, b.target, int64(-1)
	b.release()
	for i, f := range s.flames {
		if away := s.task.apart(b.at, f.at); !f.out && f.takers == 0 && (least < 0 || away < least) {
			b.target, least = i, away
		}
	}
	if b.target == noFlame {
		b.target = held
	}
	if b.target != noFlame {
		s.flames[b.target].takers++
	}
	if b.target != held && b.errand == goToFlame {
		b.setOut(goToFlame)
	}
}

// A stage keeps the routes that a crew has walked.
type stage struct {
	task   *task
	routes routeCache
}

var _ sim.Stager = (*task)(nil)

// NewStage implements [sim.Stager].
func (t *task) NewStage() (sim.Stage, error) {
	s := &stage{t, t.newRouteCache()}
	s.routes.shared = true
	return s, nil
}

func (s *stage) Scene(_ context.Context, layout uint64, agents []sim.Agent) (sim.Scene, error) {
	laid, err := s.task.newScene(layout, agents, &s.routes)
	if err != nil {
		return nil, err
	}
	return unseen{laid}, nil
}

// An unseen scene leaves out what only drawing needs.
type unseen struct{ *scene }

func (s unseen) Tick() {
	for _, m := range s.crew {
		m.live()
	}
}
