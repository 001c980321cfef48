package park

import (
	"slices"

	"github.com/mooreland/mooreland/sim/park/internal/intent"
)

const (
	lookRound = 3      // cycles between two goals, which show the agent all that is around it
	retryTime = minute // before a goal that was given up is feasible again, unless another is achieved first
	flipTime  = minute
	letDown   = 10 // anxiety for each person lost, so that nobody turns on the spot from one to the next for long
)

// goal returns the active goal, or nil.
func (a *agent) goal() *goal {
	if a.intent.Active == intent.None {
		return nil
	}
	return a.goals[a.intent.Active]
}

func (a *agent) errand() *errand { return &a.errands[a.intent.Active] }

// target returns what the active goal is after, or 0.
func (a *agent) target() id {
	if a.intent.Active == intent.None {
		return 0
	}
	return a.errand().target
}

// desire is the fifth step of the cycle, for an inactive goal.
func (s *scene) desire(a *agent, index int) float64 {
	g := a.goals[index]
	want := s.want(a, g)
	if g.need || want == 0 || g.urgency != nil && want >= intent.Full {
		return within(want)
	} else if g.urgency != nil {
		return min(intent.Full-1, want*a.intent.Omega(index, s.now)) // waiting long does not make it urgent
	}
	return within(want * a.intent.Omega(index, s.now))
}

func (s *scene) prospect(a *agent, index int) prospect {
	p := a.goals[index].prospect(s, a, &a.errands[index])
	if p.feasibility > 0 && s.now < a.errands[index].retry {
		return prospect{why: "just given up"}
	}
	return p
}

// appraise brings a goal's record up to date, and returns its prospect. A cycle
// appraises only the goals whose records can change what it does.
func (s *scene) appraise(a *agent, index int) prospect {
	p, record := s.prospect(a, index), &a.intent.Goals()[index]
	record.Feasibility = p.feasibility
	if index != a.intent.Active {
		record.Desire = s.desire(a, index)
	}
	if record.Primary {
		record.Urgency = a.goals[index].urgency(s, a)
	}
	return p
}

// intend is the sixth step of the cycle.
func (s *scene) intend(a *agent) {
	if a.hailed != 0 {
		s.answer(a)
	}
	if a.runner == nil && s.interrupt(a) {
		return
	}
	if a.listening() {
		return
	}
	if a.intent.Active != intent.None {
		s.review(a)
	}
	for a.intent.Active == intent.None && len(a.intent.Stack()) > 0 {
		a.intent.Resume()
		a.glances, a.errand().bound = 0, false
		s.note(a, event{what: resumed, goal: a.goal()})
		s.review(a)
	}
	switch {
	case a.glances > 0:
		a.glances--
	case a.runner != nil:
		s.obey(a)
	case a.intent.Active == intent.None:
		s.compete(a)
	}
}

// interrupt lets a primary goal at full desire take over.
func (s *scene) interrupt(a *agent) bool {
	if !slices.ContainsFunc(a.goals, func(g *goal) bool { return g.urgency != nil && s.want(a, g) >= intent.Full }) {
		return false
	}
	for i, g := range a.goals {
		if g.urgency != nil {
			s.appraise(a, i)
		}
	}
	urgent := a.intent.Urgent()
	if urgent == intent.None {
		return false
	}
	s.part(a)
	if a.intent.Active != intent.None {
		s.note(a, event{what: suspended, goal: a.goal()})
		a.intent.Suspend()
	}
	s.adopt(a, urgent, compelled)
	if cry := a.goal().cry; cry != "" {
		s.say(a, cry)
	}
	return true
}

// review looks at the active goal anew, and ends it if it is due.
func (s *scene) review(a *agent) {
	e, p := a.errand(), s.appraise(a, a.intent.Active)
	if lost := a.recall(e.target); e.target >= firstFixture && lost != nil && isTaken(lost) {
		s.note(a, event{what: foundTaken, about: e.target})
		if a.role != bird {
			s.say(a, "Oh, it's taken")
		}
	}
	if p.target != e.target && p.feasibility > 0 {
		if e.target < firstFixture {
			a.bar(e.target, 0.9) // or it would dither between two who move about
		}
		if e.target < firstFixture && a.intent.Status == intent.Candidate && !s.task.firstRules {
			a.intent.Strain(letDown)
		}
		e.target, e.occupied, e.bound = p.target, 0, e.bound && p.target < firstFixture
		s.note(a, event{what: turnedTo, about: p.target})
	}
	e.why = p.why
	if a.intent.Due() != intent.Never {
		s.end(a, a.intent.Due())
	}
}

// compete takes the best of all goals. An agent that wants nothing it can have strolls.
func (s *scene) compete(a *agent) {
	for i := range a.goals {
		s.appraise(a, i)
	}
	if best := a.intent.Best(); best != intent.None {
		s.adopt(a, best, chose)
	} else {
		s.adopt(a, fallback, fellBack)
	}
}

func (s *scene) adopt(a *agent, index int, how happening) {
	e, record := &a.errands[index], a.intent.Goals()[index]
	p := s.prospect(a, index)
	*e = errand{
		target: p.target, why: p.why, whim: a.chance(), wanted: s.want(a, a.goals[index]), achieved: e.achieved,
		how: how, feasibility: float32(record.Feasibility), desire: float32(record.Desire),
	}
	s.note(a, event{what: how, goal: a.goals[index], about: p.target, feasibility: e.feasibility, desire: e.desire})
	a.intent.Adopt(index, s.now)
	a.glances = 0
	s.forgetTrail(a)
	if f := &a.failures; f[1].goal == a.goal() && f[0].goal == f[2].goal && f[0].goal != f[1].goal && s.now-f[2].chosen <= flipTime {
		a.flips++
	}
}

// A failure is a goal that was not achieved, and when it had been chosen.
type failure struct {
	goal   *goal
	chosen int
}

func (s *scene) end(a *agent, how intent.Ending) {
	g, e := a.goal(), a.errand()
	s.note(a, event{what: ended, goal: g, about: e.target, ending: how, why: e.why})
	if how == intent.Achieved {
		s.rejoice(a, e)
		if g.counted > 0 {
			a.counts[g.counted-1]++
		}
		if g.then.Function != nil {
			s.perform(g.then, a, e)
		}
		a.achieved, a.kinds, a.failures, e.achieved = a.achieved+1, a.kinds|1<<g.number, [3]failure{}, s.now
		for i := range a.goals {
			a.errands[i].retry = 0
		}
	} else {
		a.givenUp++
		a.failures = [3]failure{{g, a.intent.Goals()[a.intent.Active].Chosen}, a.failures[0], a.failures[1]}
	}
	if how == intent.Anxious {
		a.bar(e.target, 0.6)
	}
	if how != intent.Achieved && how != intent.Dropped && a.intent.Active != fallback && a.fear < intent.Full {
		e.retry = s.now + retryTime
	}
	s.part(a)
	e.target, e.bound, e.step, a.glances = 0, false, 0, lookRound
	a.intent.End(how)
}
