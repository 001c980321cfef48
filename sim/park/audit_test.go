package park

import (
	"errors"
	"fmt"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
)

// An audit follows a scene, and checks it by other means than the scene's own measures.
type audit struct {
	*scene
	watched  []watch
	achieved map[int]bool // by a goal's number
	closest  float64      // that two people came
	stall    int          // the most ticks
}

type watch struct {
	perceived []bool    // by fixture
	anchor    sim.Point // where it was when it last made progress
	stalled   int
	choices   []choice // since it last achieved anything
	successes int
	busySince int
}

type choice struct {
	goal *goal
	tick int
}

func newAudit(s *scene) *audit {
	u := &audit{scene: s, achieved: map[int]bool{}, closest: 1}
	for range s.agents {
		u.watched = append(u.watched, watch{perceived: make([]bool, len(s.fixtures))})
	}
	return u
}

func (u *audit) follow(ticks int) error {
	for range ticks {
		u.Tick()
		if err := u.check(); err != nil {
			return fmt.Errorf("at %s: %w", clock(u.now), err)
		}
	}
	return nil
}

func (u *audit) check() error {
	if err := u.checkBodies(); err != nil {
		return err
	}
	for i := (u.now - 1) % cycleTicks; i < len(u.agents); i += cycleTicks {
		if a := &u.agents[i]; !a.gone {
			if err := u.checkMind(a, &u.watched[i]); err != nil {
				return fmt.Errorf("%s at %v %w\n%s", a.name, a.at, err, u.storyOf(a))
			}
		}
	}
	return nil
}

func (u *audit) checkBodies() error {
	var room [64]sim.Point
	places := room[:0]
	for i := range u.agents {
		a := &u.agents[i]
		if a.gone {
			continue
		}
		if a.using != 0 {
			if f := u.fixture(a.using); a.seat >= len(f.seats) || u.use(a.using).holders[a.seat] != a.id {
				return fmt.Errorf("%s shares seat %d of %s", a.name, a.seat, f.name())
			}
		}
		if !u.land.Open(a.at) && (a.using == 0 || a.at != u.fixture(a.using).seats[a.seat].at) {
			return fmt.Errorf("%s is inside something at %v", a.name, a.at)
		}
		if a.role == bird {
			continue
		}
		for _, other := range places {
			if gap := other.Sub(a.place); gap.Dot(gap) < u.closest*u.closest {
				u.closest = gap.Len()
				if u.closest < bodyWidth {
					return fmt.Errorf("%s overlaps someone at %v", a.name, a.place)
				}
			}
		}
		places = append(places, a.place)
	}
	return nil
}

func (u *audit) checkMind(a *agent, w *watch) error {
	for _, p := range a.attractions.held() {
		w.perceived[p.thing-firstFixture] = true
	}
	if a.target() >= firstFixture && !w.perceived[a.target()-firstFixture] {
		return fmt.Errorf("heads for %s, and has never perceived it", u.nameOf(a.target()))
	}
	if a.place.Dist(w.anchor) >= 2 || len(a.route) == 0 && a.intent.Status == intent.InProgress || a.using != 0 {
		w.anchor, w.stalled = a.place, 0
	} else if len(a.route) > 0 {
		w.stalled += cycleTicks
	}
	u.stall = max(u.stall, w.stalled, a.longestStall)
	if u.stall > 30*second {
		return errors.New("has stalled for 30 s")
	}
	return u.checkChoices(a, w)
}

// checkChoices calls it a flip to go from one goal to another, back and forth again within a minute, and achieve neither.
func (u *audit) checkChoices(a *agent, w *watch) error {
	if a.achieved > w.successes {
		w.successes, w.choices = a.achieved, w.choices[:0]
		for _, g := range a.goals {
			u.achieved[g.number] = u.achieved[g.number] || a.kinds>>g.number&1 == 1
		}
	}
	g, n := a.goal(), len(w.choices)
	if g == nil {
		w.busySince = u.now
	} else if u.now-w.busySince > 5*minute {
		return fmt.Errorf("has been at %s for five minutes", g.Name)
	}
	if g == nil || n > 0 && w.choices[n-1].goal == g {
		return nil
	}
	w.choices, w.busySince = append(w.choices, choice{g, u.now}), u.now
	if c := w.choices; n >= 3 && c[n-2].goal == g && c[n-3].goal == c[n-1].goal && u.now-c[n-3].tick <= minute {
		return fmt.Errorf("flips between %s and %s", g.Name, c[n-1].goal.Name)
	}
	return nil
}
