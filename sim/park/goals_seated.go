package park

import (
	"github.com/mooreland/mooreland/sim/park/internal/art"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/memory"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

// useUntil plans for a goal that is to take a seat, and keep a pose there until something holds.
func useUntil(p pose.Pose, enough func(*scene, *agent, *errand) bool) func(*scene, *agent, *errand) action {
	return func(s *scene, a *agent, e *errand) action {
		switch {
		case !a.settledOn(e.target):
			return s.makeFor(a, e.target)
		case e.spent > 0 && enough(s, a, e):
			return finish()
		}
		return engage(p).keepingSeat()
	}
}

func restGoal() *goal {
	return &goal{
		Term: term("Rest", "Sit on a bench until the energy is back"), roles: people, icon: art.Rest(), needs: []kind{bench}, need: true,
		want: func(_ *scene, a *agent) float64 {
			return truth(a.levels[energy] < a.constant(restBelow)) * (100 - a.levels[energy])
		},
		prospect: atA(bench),
		plan:     useUntil(pose.Resting, func(_ *scene, a *agent, _ *errand) bool { return a.levels[energy] >= a.constant(restUntil) }),
	}
}

func readGoal() *goal {
	return &goal{
		Term: term("Read", "Read on a bench"), roles: adult, icon: art.Read(), needs: []kind{bench},
		want:     func(_ *scene, a *agent) float64 { return a.levels[shyness] * a.share(sociability) },
		prospect: atA(bench),
		plan:     useUntil(pose.Reading, func(_ *scene, a *agent, e *errand) bool { return e.over(a.constant(readSeconds), 15) }),
	}
}

func drinkGoal() *goal {
	return &goal{
		Term: term("Drink", "Drink at a fountain"), roles: people, icon: art.Drink(), needs: []kind{fountain}, cry: "So thirsty!",
		want: func(_ *scene, a *agent) float64 {
			return intent.Full * rising(a.levels[thirst], a.constant(drinkAbove), intent.Full)
		},
		urgency:  func(_ *scene, a *agent) float64 { return a.levels[thirst] },
		prospect: atA(fountain),
		plan:     useUntil(pose.Drinking, func(_ *scene, a *agent, _ *errand) bool { return a.levels[thirst] < a.constant(drinkUntil) }),
	}
}

// hasRidden keeps the dynamic on a ride for longer.
func hasRidden(a *agent, e *errand, seconds constant) bool {
	return e.over(a.constant(seconds)+float64(20*a.share(dynamism)), 8)
}

func roundaboutGoal() *goal {
	return &goal{
		Term: term("Roundabout", "Ride a roundabout, alone or with others"), roles: child, icon: art.Roundabout(), needs: []kind{roundabout},
		want:     playful(roundaboutEnergy),
		prospect: atA(roundabout),
		plan:     useUntil(pose.Riding, func(_ *scene, a *agent, e *errand) bool { return hasRidden(a, e, roundaboutSeconds) }),
	}
}

func seesawGoal() *goal {
	return &goal{
		Term: term("Seesaw", "Ride a seesaw, which takes two"), roles: child, icon: art.Seesaw(), needs: []kind{seesaw},
		want: playful(seesawEnergy), prospect: atA(seesaw), plan: planSeesaw,
	}
}

func planSeesaw(s *scene, a *agent, e *errand) action {
	switch {
	case !a.settledOn(e.target):
		e.waited = 0
		return s.makeFor(a, e.target)
	case s.riders(e.target) == 2 && !hasRidden(a, e, seesawSeconds):
		return engage(pose.Riding).keepingSeat()
	case e.spent > 0 && e.spent >= a.constant(seesawSeconds): // a good ride, even if the other has left first
		return finish()
	case s.use(e.target).others(a.id) > 0:
		return hold(pose.Seated).keepingSeat()
	}
	e.waited += cycleSeconds
	if e.waited == cycleSeconds {
		s.say(a, "Who will play?")
	}
	for _, p := range a.attractions.held() {
		f, n := s.fixture(p.thing), a.recall(p.thing)
		if e.waited >= a.constant(seesawPatience) && p.seen && f.kind == seesaw && p.thing != e.target && s.riders(p.thing) == 1 && n != nil && !isTaken(n) && !isBarred(n) {
			e.target, e.occupied = p.thing, 0
			s.say(a, "Wait for me!")
			s.note(a, event{what: joined, about: p.thing})
			return s.makeFor(a, e.target)
		}
	}
	return hold(pose.Seated).keepingSeat().facing(a.at.Add(terrain.Heading(a.facing + 3)))
}

func (a *agent) settledOn(which id) bool { return a.using == which && !a.moving() }

// makeFor leads to a seat of a fixture, where the agent remembers it. It goes by
// which seats were free when it last saw them.
func (s *scene) makeFor(a *agent, which id) action {
	f, known := s.fixture(which), a.recall(which)
	if a.using == which {
		return hold(a.pose).keepingSeat()
	}
	next, seen := action{verb: walking, pose: pose.Walking}, known.Seen() == s.now
	if f.gone || known.At() != f.at {
		next.aim = terrain.Near(known.At(), 1)
		if next.aim.Met(a.at) {
			known.Learn(memory.There, 0, 1)
		}
		return next
	}
	if f.line != nil {
		if queuing, waits := s.queueFor(a, which, seen); waits {
			return queuing
		}
		next.queue, seen = which, true
	}
	occupied := s.occupied(a, which, seen)
	for i, place := range f.seats {
		for _, door := range place.doors {
			if occupied>>i&1 == 1 {
				break
			}
			next.aim.Add(door)
			if door == a.next && s.use(which).holders[i] == 0 {
				return action{verb: sitting, pose: pose.Walking, thing: which, seat: i, queue: next.queue}
			}
		}
	}
	return next
}

// occupied has a bit for each seat that the agent believes taken. If it forgot them on turning away, it would go to
// and fro wherever the way to another seat leads out of sight.
func (s *scene) occupied(a *agent, which id, seen bool) uint8 {
	e, free := a.errand(), false
	if seen {
		e.occupied = 0
	}
	for i, place := range s.fixture(which).seats {
		if seen && s.use(which).holders[i] != 0 {
			e.occupied |= 1 << i
		}
		free = free || e.occupied>>i&1 == 0 && len(place.doors) > 0
	}
	if !seen && (!free || s.task.firstRules) {
		return 0
	}
	return e.occupied
}
