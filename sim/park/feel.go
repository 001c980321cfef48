package park

import (
	"cmp"
	"math"

	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

// tired is the energy below which the body slows.
const tired = 15

// feel is the fourth step of the cycle. Its rates are for a second.
func (s *scene) feel(a *agent) {
	effect := a.pose.Effect()
	drift := func(n number, rate float64) { a.change(n, float64(rate*cycleSeconds)) }
	drift(energy, effect.Energy)
	if a.intent.Active != intent.None && !a.listening() {
		a.intent.Strain(float64(a.strain(effect) * cmp.Or(a.goal().haste, 1) * cycleSeconds))
	}
	for i := range s.task.feelings {
		if f := &s.task.feelings[i]; f.roles&a.role != 0 {
			drift(numbers+number(i), s.evaluate(f.rate, a, nil))
		}
	}
	if a.role == bird {
		drift(hunger, 0.8)
		if a.pose == pose.Pecking {
			drift(hunger, -4.8)
		}
		a.tameness = within(a.tameness + float64((float64(5*truth(a.fear >= intent.Full))-0.5)*cycleSeconds))
		a.fear = max(s.alarm(a), a.fear-40*cycleSeconds)
		return
	}
	drift(thirst, effect.Thirst)
	drift(shyness, 0.01*(85-a.levels[sociability]/2-a.levels[shyness]))
	switch a.pose {
	case pose.Drinking:
		drift(thirst, -20)
	case pose.Talking:
		drift(shyness, -1)
		a.talking += cycleSeconds
	case pose.Riding, pose.Running, pose.Exercising:
		a.playing += cycleSeconds
		if a.using != 0 && s.riders(a.using) > 1 {
			drift(shyness, -0.5)
		}
	}
	a.cheer *= 1 - math.Ln2*cycleSeconds/90
	a.tally.wellbeing, a.cycles = a.tally.wellbeing+a.wellbeing(), a.cycles+1
}

// strain is how fast the active goal's anxiety or boredom grows.
func (a *agent) strain(effect pose.Effect) float64 {
	switch {
	case a.intent.Status == intent.Candidate && a.moving():
		return 1.4
	case a.intent.Status == intent.Candidate:
		return 3
	case effect.Quiet:
		return effect.Boredom * (1 + a.levels[dynamism]/50)
	}
	return effect.Boredom
}

// alarm is 100 with a person too close to a bird, which is further for one who runs.
// A bird that is often frightened gets used to the others, and so can live in a crowd.
func (s *scene) alarm(a *agent) (alarm float64) {
	for _, p := range a.company.held() {
		other := s.agent(p.thing)
		limit := 1.5 + truth(other.moving()) - float64(0.04*a.tameness)
		if other.pose == pose.Running {
			limit = 3.5
		}
		if other.role != bird {
			alarm = max(alarm, intent.Full*(1-rising(math.Sqrt(float64(terrain.Apart(a.at, other.at))), limit, limit+2)))
		}
	}
	return alarm
}

// wellbeing is the mean of cheer and of being at ease.
func (a *agent) wellbeing() float64 {
	distress := intent.Full * max(1-rising(a.levels[energy], 0, 25), rising(a.levels[thirst], 60, intent.Full))
	if a.intent.Active != intent.None {
		distress = max(distress, a.intent.Goals()[a.intent.Active].Desire)
	}
	return (a.cheer + intent.Full - distress) / 2
}

// rejoice cheers an agent for an achieved goal: by how much it was wanted, and less if it is no novelty.
func (s *scene) rejoice(a *agent, e *errand) {
	novelty := 1.0
	if e.achieved != 0 {
		novelty = rising(float64(s.now-e.achieved), 0, 120*second)
	}
	a.cheer += float64((intent.Full - a.cheer) * e.wanted / intent.Full * novelty * 0.8)
}
